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
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/missions"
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
	go web.Serve(listener, &f.page.Board, log.Default(), t.Context().Done())
	time.Sleep(time.Second) // for a state to be due
	f.show(nil, nil)
	go func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			f.show(nil, nil)
		}
	}()
	return listener.Addr().String()
}

// render returns a page's DOM once its scripts have run. They must not log an error.
func render(t *testing.T, url string) string {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("no chromium on PATH")
	}
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--no-proxy-server", "--user-data-dir=" + t.TempDir(), "--enable-logging=stderr", "--window-size=1180,820",
		"--virtual-time-budget=400", "--dump-dom",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var console bytes.Buffer
	command := exec.CommandContext(ctx, browser, append(flags, url)...)
	command.Stderr = &console
	dom, err := command.Output()
	require.NoError(t, err, console.String())
	require.NotContains(t, console.String(), ":CONSOLE")
	return string(dom)
}

func requireOnlyText(t *testing.T, dom string) {
	scripts := regexp.MustCompile(`(?s)<script.*?</script>`)
	require.Len(t, scripts.FindAllString(dom, -1), 2, "only our own")
	require.NotContains(t, dom, "<img")
	shown := scripts.ReplaceAllString(dom, "")
	for _, text := range []string{"m from " + hostileZone, "<img src=y>", hostileText[:37]} {
		require.Contains(t, shown, html.EscapeString(text))
	}
}

func TestThePageInABrowser(t *testing.T) {
	t.Run("a hold, among hostile names", func(t *testing.T) {
		t.Parallel()
		dom := render(t, "http://"+hostileFlight(t).serve(t.Context(), t))
		for _, part := range []string{">Holding position</h1>", `<body class="live">`, "✕ FAIL", ">EmergencyStop<", `class="keep-in" d="M`, `class="track" d="M`, `class="route" d="M`} {
			require.Contains(t, dom, part)
		}
		requireOnlyText(t, dom)
	})
	t.Run("a lost link", func(t *testing.T) {
		t.Parallel()
		f := hostileFlight(t)
		f.fallSilent(6 * time.Second)
		dom := render(t, "http://"+f.serve(t.Context(), t))
		for _, part := range []string{">Autopilot link lost</h1>", `<body class="live stale">`, "STALE: 0:0"} {
			require.Contains(t, dom, part)
		}
		require.NotContains(t, dom, "✓ OK")
	})
	t.Run("a tick that has stopped", func(t *testing.T) {
		t.Parallel()
		stopped, stop := context.WithCancel(t.Context())
		stop()
		address := hostileFlight(t).serve(stopped, t)
		time.Sleep(2600 * time.Millisecond)
		dom := render(t, "http://"+address)
		require.Contains(t, dom, ">The supervisor has stopped</h1>")
		require.NotContains(t, dom, "✓ OK")
	})
	t.Run("a report", func(t *testing.T) {
		t.Parallel()
		f, dir := hostileFlight(t), t.TempDir()
		tlog, file := filepath.Join(dir, "<img src=z>.tlog"), filepath.Join(dir, "report.html")
		require.NoError(t, os.WriteFile(tlog, f.tlog, 0o600))
		var page bytes.Buffer
		require.NoError(t, replay.Report(&page, f.given, tlog))
		require.NoError(t, os.WriteFile(file, page.Bytes(), 0o600))
		dom := render(t, "file://"+file)
		for _, part := range []string{">Would have chosen to hold</h1>", `class="curve" d="M`, `class="keep-in" d="M`, "<dt>Fence, at rest</dt>"} {
			require.Contains(t, dom, part)
		}
		requireOnlyText(t, dom)
	})
}

func TestStatusKeepsHostileTextFromTheTerminal(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	require.NoError(t, status.Write(t.Context(), &out, hostileFlight(t).serve(t.Context(), t), false))
	require.Contains(t, out.String(), "HOLDING POSITION\nFence ahead.")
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

	dom := regexp.MustCompile(`(?s)<script.*?</script>`).ReplaceAllString(render(t, "file://"+path), "")
	require.NotContains(t, dom, "<img")
	for _, want := range []string{
		`<h1 id="headline">NO-GO`, `<b>1 · Fence: </b>item 2 to item 3 breaks the boundary of ` + regexp.QuoteMeta(html.EscapeString(hostileZone)),
		`(?s)id="map".*class="keep-out.*class="track".*class="decision".*id="legend"`, `(?s)id="energy".*class="curve".*class="limit".*class="moment".*id="energy-legend"`,
	} {
		require.Regexp(t, want, dom)
	}
}
