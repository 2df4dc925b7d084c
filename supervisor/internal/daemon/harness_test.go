package daemon

import (
	"context"
	"fmt"
	"log/slog"
	"math"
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
	pack                        *puppetPack // nil for no monitor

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
	if p.pack != nil && p.steps%5 == 1 {
		p.answers = append(p.answers, p.pack.report(p.armed, 5*puppetPeriod))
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
	if m, asks := frame.Message.(*common.MessageParamRequestRead); asks && p.pack != nil && m.ParamId == "BAT1_CAPACITY" {
		p.answers = append(p.answers, &common.MessageParamValue{ParamId: m.ParamId, ParamValue: puppetMAh, ParamType: common.MAV_PARAM_TYPE_REAL32})
	}
	if m, asks := frame.Message.(*common.MessageMissionRequestList); asks {
		p.answers = append(p.answers, &common.MessageMissionCount{TargetSystem: frame.System, TargetComponent: frame.Component, MissionType: m.MissionType})
	}
}

const puppetMAh = 1000

// puppetPack is a 4-cell pack that lasts five minutes.
type puppetPack struct{ drawnMAh float64 }

func (p *puppetPack) report(loaded bool, step time.Duration) message.Message {
	amps := 0.0
	if loaded {
		amps = 12
	}
	p.drawnMAh += amps * step.Seconds() / 3.6
	m := &common.MessageBatteryStatus{CurrentBattery: int16(100 * amps), CurrentConsumed: int32(p.drawnMAh), BatteryRemaining: int8(100 - 100*p.drawnMAh/puppetMAh)}
	for i := range m.Voltages {
		m.Voltages[i] = math.MaxUint16
	}
	m.Voltages[0] = uint16(4000 * (4.2 - 0.9*p.drawnMAh/puppetMAh - amps/100))
	return m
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
		h := &harness{T: t, dir: t.TempDir(), cfg: config.Default(), hangups: make(chan os.Signal), events: make(chan link.Event, 100)}
		h.cfg.Authority, h.cfg.StateDir, h.cfg.Fence.KeepIn = config.Command, t.TempDir(), config.ZoneFiles(h.write("field.geojson", field))
		defer func() {
			_ = h.stop()
			t.Log(h.logged())
		}()
		test(h)
	})
}

func (h *harness) write(name, text string) string {
	path := filepath.Join(h.dir, name)
	require.NoError(h, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (h *harness) load() (setup.Setup, error) { return setup.Load(h.cfg, h.nodes...) }

func (h *harness) start() {
	given, err := h.load()
	require.NoError(h, err)
	h.startWith(given)
}

func (h *harness) startWith(given setup.Setup) {
	d := newDaemon(slog.New(slog.NewTextHandler(h, nil)), Options{Service: &Service{Load: h.load, Reload: h.hangups}})
	h.daemon, d.send = d, func(data []byte) error {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.sent = new(wire.Scanner).Scan(h.sent, data)
		return nil
	}
	d.turns.newTimer = runtimeTimer // the kernel knows nothing of the test's clock
	if h.before != nil {
		h.before(d)
	}
	ctx, cancel := context.WithCancel(h.Context())
	done, stopWorkers := make(chan error, 1), d.start(given, time.Now())
	go func() { done <- d.loop(ctx) }()
	go worker.Serve(h.events, d.turns.ended, d.receive) // as the link's reader
	h.stop = sync.OnceValue(func() error {
		cancel()
		defer stopWorkers()
		return <-done
	})
}

func (h *harness) Write(line []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.log.Write(line)
}

func (h *harness) logged() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.log.String()
}

func (d *daemon) state(now time.Time) web.State {
	state := status.State(&d.current.view)
	d.amend(now, &state)
	return state
}

func (h *harness) warnings() string { return strings.Join(h.daemon.state(time.Now()).Warnings, "\n") }

// pass lets time go by, and returns what the daemon sent in it.
func (h *harness) pass(d time.Duration) (sent []wire.Frame) {
	for ; d > 0; d -= puppetPeriod {
		select {
		case h.events <- link.Event{Frames: h.step()}:
		default:
		}
		time.Sleep(puppetPeriod)
		synctest.Wait()
		h.mu.Lock()
		for _, frame := range h.sent {
			h.hear(frame)
		}
		sent, h.sent = append(sent, h.sent...), nil
		h.mu.Unlock()
	}
	return sent
}

// flyAtFence flies from home to 195 m north, which calls for a hold.
func (h *harness) flyAtFence() []wire.Frame {
	h.armed, h.northM, h.wantedMPS = true, 0, 10
	return h.pass(22 * time.Second)
}

func (h *harness) land() []wire.Frame {
	h.armed, h.northM, h.wantedMPS = false, 0, 0
	return h.pass(15 * time.Second)
}

func (h *harness) records() []string {
	paths, err := filepath.Glob(filepath.Join(h.cfg.StateDir, recordsName, "[0-9]*"))
	require.NoError(h, err)
	return paths
}

func (h *harness) requireExactReplay(record string) (events []core.Event) {
	summary, err := replay.Record(record, func(e core.Event) { events = append(events, e) }, h.nodes...)
	require.NoError(h, err)
	require.Nil(h, summary.Difference, "%v", summary.Difference)
	flown, err := os.ReadFile(filepath.Join(record, "decisions.jsonl"))
	require.NoError(h, err)
	require.Equal(h, string(flown), string(jsonLines(events)))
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
