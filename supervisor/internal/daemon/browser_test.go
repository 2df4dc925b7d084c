package daemon

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"html"
	"log"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/browsertest"
	"github.com/flightwarden/flightwarden/supervisor/internal/check"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/replay"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	hostileZone = "<script>"
	hostileText = "</script><img src=x onerror=alert(1)>\x1b[2J\r"
)

// shownFlight is the puppet, a core and its page, with a tlog of what the puppet sent.
type shownFlight struct {
	puppet
	given setup.Setup
	core  *core.Core
	page  status.Page
	now   time.Duration
	tlog  []byte
}

func newShownFlight(t testing.TB, authority config.Authority) *shownFlight {
	path := filepath.Join(t.TempDir(), "field.geojson")
	require.NoError(t, os.WriteFile(path, []byte(`{"type":"Feature","properties":{"name":"`+hostileZone+`"},"geometry":`+field+`}`), 0o600))
	cfg := config.Default()
	cfg.Authority, cfg.Fence.KeepIn = authority, config.ZoneFiles(path)
	cfg.LandingZones = []config.LandingZone{{Name: "<img src=y>", Lat: 47.001, Lon: 8.0005, RadiusM: 3}}
	given, err := setup.Load(cfg)
	require.NoError(t, err)
	options := given.CoreOptions()
	options.BuildsMaps = true
	c, err := core.New(options)
	require.NoError(t, err)
	return &shownFlight{given: given, core: c}
}

func (f *shownFlight) take(frames []wire.Frame) {
	f.now += puppetPeriod
	for _, frame := range frames {
		f.tlog = append(binary.BigEndian.AppendUint64(f.tlog, uint64(1.7e15+f.now.Microseconds())), frame.Raw...)
	}
	out := f.core.Step(core.Input{Now: f.now, Frames: frames})
	f.show(frames, out.Events)
	for _, frame := range new(wire.Scanner).Scan(nil, out.Bytes) {
		f.hear(frame)
	}
}

func (f *shownFlight) show(frames []wire.Frame, events []core.Event) {
	f.page.Show(time.Now(), web.Number(f.now.Seconds()), new(f.core.View()), frames, events, func(*web.State) {})
}

func (f *shownFlight) fly(d time.Duration) {
	for range d / puppetPeriod {
		f.take(f.step())
	}
}

func (f *shownFlight) fallSilent(d time.Duration) {
	for range d / puppetPeriod {
		f.take(nil)
	}
}

func hostileFlight(t *testing.T) *shownFlight {
	f := newShownFlight(t, config.Command)
	f.fly(2 * time.Second)
	f.armed, f.wantedMPS = true, 10
	f.fly(20 * time.Second)
	f.answers = append(f.answers, &common.MessageStatustext{Severity: common.MAV_SEVERITY_CRITICAL, Text: hostileText})
	f.fly(time.Second)
	return f
}

// serve shows the flight as it stands until the context ends, and serves until the test does.
func (f *shownFlight) serve(ctx context.Context, t *testing.T) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	stop := make(chan struct{}) // closed after the tab, which would log a refused request
	t.Cleanup(func() { close(stop) })
	go web.Serve(listener, &f.page.Board, log.Default(), stop)
	time.Sleep(time.Second) // for a state to be due
	f.show(nil, nil)
	go func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			f.show(nil, nil)
		}
	}()
	return listener.Addr().String()
}

// requireOnlyText waits for the parts of a page, and for the hostile names to show as text.
func requireOnlyText(t *testing.T, url string, parts ...string) {
	for _, text := range []string{"m from " + hostileZone, "<img src=y>", hostileText[:37]} {
		parts = append(parts, regexp.QuoteMeta(html.EscapeString(text)))
	}
	require.NotRegexp(t, "<img|<script", browsertest.Open(t, url).AwaitHTML(parts...))
}

// report writes the report on a tlog, and returns its address.
func (f *shownFlight) report(t *testing.T, tlog []byte) string {
	dir := t.TempDir()
	path, file := filepath.Join(dir, "<img src=z>.tlog"), filepath.Join(dir, "report.html")
	require.NoError(t, os.WriteFile(path, tlog, 0o600))
	var page bytes.Buffer
	require.NoError(t, replay.Report(&page, f.given, path))
	require.NoError(t, os.WriteFile(file, page.Bytes(), 0o600))
	return "file://" + file
}

func TestThePageInABrowser(t *testing.T) {
	t.Run("a hold that is never heard, among hostile names", func(t *testing.T) {
		t.Parallel()
		requireOnlyText(t, "http://"+hostileFlight(t).serve(t.Context(), t), ">Not obeying: flying the mission</h1>", `<body class="live">`,
			"✕ FAIL", ">EmergencyStop<", `class="keep-in" d="M`, `class="track" d="M`, `class="route" d="M`)
	})
	t.Run("a lost link", func(t *testing.T) {
		t.Parallel()
		f := hostileFlight(t)
		f.fallSilent(6 * time.Second)
		dom := browsertest.Open(t, "http://"+f.serve(t.Context(), t)).AwaitHTML(">Autopilot link lost</h1>", `<body class="live stale">`, "STALE: 0:0")
		require.NotContains(t, dom, "✓ OK")
	})
	t.Run("a tick that has stopped", func(t *testing.T) {
		t.Parallel()
		stopped, stop := context.WithCancel(t.Context())
		stop()
		dom := browsertest.Open(t, "http://"+hostileFlight(t).serve(stopped, t)).AwaitHTML(">The supervisor has stopped</h1>")
		require.NotContains(t, dom, "✓ OK")
	})
	t.Run("a report that ends in the air", func(t *testing.T) {
		t.Parallel()
		f := hostileFlight(t)
		requireOnlyText(t, f.report(t, f.tlog), `>Would have chosen to hold \(part of a flight\)</h1>`, "This ends in the air",
			`class="curve" d="M`, `class="keep-in" d="M`, "<dt>Fence, at rest</dt>")
	})
	t.Run("a report that begins in the air, with no battery", func(t *testing.T) {
		t.Parallel()
		f := newShownFlight(t, config.Command)
		f.armed = true
		f.fly(5 * time.Second)
		browsertest.Open(t, f.report(t, f.tlog)).AwaitHTML(`>No reason to act in what could be judged \(part of a flight\)</h1>`, "This begins in the air")
	})
	t.Run("a report with no position", func(t *testing.T) {
		t.Parallel()
		f := newShownFlight(t, config.Command)
		f.armed = true
		for range 50 {
			f.take(slices.DeleteFunc(f.step(), func(frame wire.Frame) bool {
				_, isPosition := frame.Message.(*common.MessageGlobalPositionInt)
				return isPosition
			}))
		}
		browsertest.Open(t, f.report(t, f.tlog)).AwaitText("#headline", "^This flight could not be judged$")
	})
}

func TestStatusKeepsHostileTextFromTheTerminal(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	require.NoError(t, status.Write(t.Context(), &out, hostileFlight(t).serve(t.Context(), t), false))
	require.Contains(t, out.String(), "NOT OBEYING: FLYING THE MISSION\nFence ahead.")
	require.Contains(t, out.String(), "alert(1)>?[2J?")
	require.NotRegexp(t, `[\x00-\x09\x0b-\x1f]`, out.String())
}

func TestARecordsReportHasTheFlightsOwnDecisions(t *testing.T) {
	testDaemon(t, func(h *harness) {
		record := h.recordAFlight()
		var page strings.Builder
		require.NoError(t, replay.ReportRecord(&page, record))
		require.Contains(t, page.String(), `"headline":"Chose to hold`)
		require.NotContains(t, page.String(), "curves may not be")

		path := filepath.Join(record, "decisions.jsonl")
		flown, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, bytes.Replace(flown, []byte(`"action":"hold"`), []byte(`"action":"land"`), 1), 0o600))
		require.NoError(t, replay.ReportRecord(&page, record))
		require.Contains(t, page.String(), `"headline":"Chose to land`)
		require.Contains(t, page.String(), "curves may not be")
	})
}

func TestAPlansPagePutsEachFindingAtItsPlace(t *testing.T) {
	name, _ := json.Marshal(hostileZone)
	cfg := config.Default()
	cfg.Battery.Endurance, cfg.Fence.KeepOut = 20*time.Minute, config.ZoneFiles(savedZones(t, square(`"name":`+string(name), 8.006, 47.006, 0.0002)))
	given, err := setup.Load(cfg)
	require.NoError(t, err)
	plan, err := missions.LoadPlan("../../../missions/testdata/mission.waypoints")
	require.NoError(t, err)
	list, err := check.Run(t.Context(), given, preflight.Flight{Plan: &plan, Traced: true}, check.Offline)
	require.NoError(t, err)
	var page bytes.Buffer
	require.NoError(t, web.WritePlan(&page, "<img src=y>", &list))
	path := filepath.Join(t.TempDir(), "plan.html")
	require.NoError(t, os.WriteFile(path, page.Bytes(), 0o600))

	dom := browsertest.Open(t, "file://"+path).AwaitHTML(
		`<h1 id="headline">NO-GO`, `<b>1 · Fence: </b>item 2 to item 3 breaks the boundary of `+regexp.QuoteMeta(html.EscapeString(hostileZone)),
		`(?s)id="map".*class="keep-out.*class="track".*class="decision".*id="legend"`, `(?s)id="energy".*class="curve".*class="limit".*class="moment".*id="energy-legend"`,
	)
	require.NotContains(t, dom, "<img")
}
