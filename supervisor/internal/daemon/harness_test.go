package daemon

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/replay"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	puppetPeriod = 100 * time.Millisecond
	puppetSystem = 7
	// Its northern edge is 200 m from the puppet's home.
	field = `{"type":"Polygon","coordinates":[[[7.99,46.99],[8.01,46.99],[8.01,47.0018],[7.99,47.0018],[7.99,46.99]]]}`
)

// puppet is a PX4 that goes where a test puts it, and obeys nothing.
type puppet struct {
	armed                       bool
	northM, northMPS, wantedMPS float64
	homeDropM                   int32

	steps   int
	encoder wire.Encoder
	answers []message.Message
}

func (p *puppet) step() []wire.Frame {
	p.steps++
	p.northMPS = min(p.northMPS+0.2, p.wantedMPS)
	p.northM += p.northMPS * puppetPeriod.Seconds()
	beat := &common.MessageHeartbeat{Autopilot: common.MAV_AUTOPILOT_PX4, Type: common.MAV_TYPE_QUADROTOR, CustomMode: 4<<24 | 4<<16}
	phase, upMM := common.MAV_LANDED_STATE_ON_GROUND, int32(0)
	if p.armed {
		beat.BaseMode, phase, upMM = common.MAV_MODE_FLAG_SAFETY_ARMED, common.MAV_LANDED_STATE_IN_AIR, 30e3
	}
	p.answers = append(p.answers, &common.MessageGlobalPositionInt{
		TimeBootMs: uint32(p.steps * 100), Lat: 47e7 + int32(p.northM*89.95), Lon: 8e7, Alt: 400e3 + upMM, RelativeAlt: upMM + 1e3*p.homeDropM, Vx: int16(p.northMPS * 100),
	})
	if p.steps%5 == 1 {
		p.answers = append(p.answers, beat, &common.MessageExtendedSysState{LandedState: phase},
			&common.MessageHomePosition{Latitude: 47e7, Longitude: 8e7, Altitude: 400e3 - 1e3*p.homeDropM},
			&common.MessageGpsRawInt{FixType: common.GPS_FIX_TYPE_3D_FIX, SatellitesVisible: 14, Eph: 80})
	}
	p.encoder.System, p.encoder.Component = puppetSystem, 1
	var data []byte
	for _, m := range p.answers {
		data = p.encoder.Append(data, m)
	}
	p.answers = nil
	return new(wire.Scanner).Scan(nil, data)
}

func (p *puppet) hear(frame wire.Frame) {
	if m, asks := frame.Message.(*common.MessageMissionRequestList); asks {
		p.answers = append(p.answers, &common.MessageMissionCount{TargetSystem: frame.System, TargetComponent: frame.Component, MissionType: m.MissionType})
	}
}

// harness is the daemon's loop with real files and a puppet for a link, on synctest's clock.
type harness struct {
	*testing.T
	puppet
	dir     string
	cfg     config.Config
	nodes   []policy.Node
	daemon  *daemon
	before  func(*daemon) // its first step
	hangups chan os.Signal
	events  chan link.Event
	stop    func() error

	mu   sync.Mutex
	sent []wire.Frame
	log  strings.Builder
}

func testDaemon(t *testing.T, test func(*harness)) {
	synctest.Test(t, func(t *testing.T) {
		r := &harness{T: t, dir: t.TempDir(), cfg: config.Default(), hangups: make(chan os.Signal), events: make(chan link.Event, 100)}
		r.cfg.Authority, r.cfg.StateDir, r.cfg.Fence.KeepIn = config.Command, t.TempDir(), config.ZoneFiles(r.write("field.geojson", field))
		defer func() {
			_ = r.stop()
			t.Log(r.logged())
		}()
		test(r)
	})
}

func (r *harness) write(name, text string) string {
	path := filepath.Join(r.dir, name)
	require.NoError(r, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (r *harness) load() (setup.Setup, error) { return setup.Load(r.cfg, r.nodes...) }

func (r *harness) start() {
	given, err := r.load()
	require.NoError(r, err)
	r.startWith(given)
}

func (r *harness) startWith(given setup.Setup) {
	d := newDaemon(slog.New(slog.NewTextHandler(r, nil)), Options{Service: &Service{Load: r.load, Reload: r.hangups}})
	r.daemon, d.send = d, func(data []byte) error {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.sent = new(wire.Scanner).Scan(r.sent, data)
		return nil
	}
	d.turns.newTimer = runtimeTimer // the kernel knows nothing of the test's clock
	if r.before != nil {
		r.before(d)
	}
	ctx, cancel := context.WithCancel(r.Context())
	done, stopWorkers := make(chan error, 1), d.start(given, time.Now())
	go func() { done <- d.loop(ctx) }()
	go worker.Serve(r.events, d.turns.ended, d.receive) // as the link's reader
	r.stop = sync.OnceValue(func() error {
		cancel()
		defer stopWorkers()
		return <-done
	})
}

func (r *harness) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

func (r *harness) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

func (d *daemon) state(now time.Time) web.State {
	state := status.State(&d.current.view)
	d.amend(now, &state)
	return state
}

func (r *harness) warnings() string { return strings.Join(r.daemon.state(time.Now()).Warnings, "\n") }

// pass lets time go by, and returns what the daemon sent in it.
func (r *harness) pass(d time.Duration) (sent []wire.Frame) {
	for ; d > 0; d -= puppetPeriod {
		select {
		case r.events <- link.Event{Frames: r.step()}:
		default:
		}
		time.Sleep(puppetPeriod)
		synctest.Wait()
		r.mu.Lock()
		for _, frame := range r.sent {
			r.hear(frame)
		}
		sent, r.sent = append(sent, r.sent...), nil
		r.mu.Unlock()
	}
	return sent
}

// flyAtFence flies from home to 195 m north, which calls for a hold.
func (r *harness) flyAtFence() []wire.Frame {
	r.armed, r.northM, r.wantedMPS = true, 0, 10
	return r.pass(22 * time.Second)
}

func (r *harness) land() []wire.Frame {
	r.armed, r.northM, r.wantedMPS = false, 0, 0
	return r.pass(15 * time.Second)
}

func (r *harness) records() []string {
	paths, err := filepath.Glob(filepath.Join(r.cfg.StateDir, recordsName, "[0-9]*"))
	require.NoError(r, err)
	return paths
}

func (r *harness) requireExactReplay(record string) (events []core.Event) {
	summary, err := replay.Record(record, func(e core.Event) { events = append(events, e) }, r.nodes...)
	require.NoError(r, err)
	require.Nil(r, summary.Difference, "%v", summary.Difference)
	flown, err := os.ReadFile(filepath.Join(record, "decisions.jsonl"))
	require.NoError(r, err)
	require.Equal(r, string(flown), string(jsonLines(events)))
	return events
}

func messages[M message.Message](frames []wire.Frame) (found []M) {
	for _, frame := range frames {
		if m, is := frame.Message.(M); is {
			found = append(found, m)
		}
	}
	return found
}

func timesSaid(frames []wire.Frame, text string) int {
	var said strings.Builder
	for _, m := range messages[*common.MessageStatustext](frames) {
		fmt.Fprintln(&said, m.Text)
	}
	return strings.Count(said.String(), text)
}

// On PX4 a hold is a reposition, and nothing else of ours is a COMMAND_INT.
func holds(frames []wire.Frame) int { return len(messages[*common.MessageCommandInt](frames)) }
