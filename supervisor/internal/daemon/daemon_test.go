package daemon

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/replay"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

func TestEachFlightLeavesOneRecordAndIdlingLeavesNone(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.LandingZones = []config.LandingZone{{Name: "far", Lat: 48, Lon: 8, RadiusM: 3}}
		h.start()
		sent := h.pass(3 * time.Second)
		for range 2 {
			sent = slices.Concat(sent, h.flyAtFence(), h.land())
		}
		require.Len(t, h.records(), 3)
		require.Equal(t, 2, timesSaid(sent, "Fence ahead: holding"))
		require.Equal(t, 1, timesSaid(sent, "Site outside the fence"), "each new core repeats it")
		for _, frame := range sent[1:] { // the first heartbeat precedes the autopilot's
			require.EqualValues(t, puppetSystem, frame.System)
		}

		idle := h.records()[2]
		h.cfg.Recorder.MaxSizeMB = 11
		h.hangups <- syscall.SIGHUP
		h.pass(10 * time.Second)
		require.Len(t, h.records(), 3)
		require.NoDirExists(t, idle)

		require.NoError(t, h.stop())
		require.NoError(t, os.Remove(h.cfg.Fence.KeepIn[0].Path))
		for i, record := range h.records() {
			events := h.requireExactReplay(record)
			hold := slices.IndexFunc(events, func(e core.Event) bool { return e.Action == "hold" })
			if require.Equal(t, i < 2, hold >= 0); hold >= 0 {
				require.InDelta(t, 10, events[hold].Values["speed_mps"], 0.01)
				require.Less(t, events[hold].Values["fence_at_rest_m"], events[hold].Values["fence_distance_m"])
			}
		}
	})
}

func TestACoreIsReplacedAfterTenIdleMinutes(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Recorder.Enabled = false
		h.start()
		h.pass(maxIdle - time.Second)
		first := h.daemon.current
		h.pass(10 * time.Second)
		require.NotSame(t, first, h.daemon.current)
		require.Empty(t, h.records())
	})
}

func TestAFlightArmedAtAnyMomentOfAHandoverIsGuardedAtOnce(t *testing.T) {
	for delay := time.Duration(0); delay < 5*time.Second; delay += 700 * time.Millisecond {
		testDaemon(t, func(h *harness) {
			h.northM = 188
			h.start()
			h.pass(4 * time.Second)
			h.hangups <- syscall.SIGHUP
			h.pass(delay)
			h.armed, h.wantedMPS = true, 5
			require.Positive(t, holds(h.pass(800*time.Millisecond)), "armed %v after the reload", delay)
			require.NoError(t, h.stop())
			require.Len(t, h.records(), 1)
			h.requireExactReplay(h.records()[0])
		})
	}
}

func TestAReloadWaitsForLandingAndABadOneIsRefused(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		h.armed = true
		h.pass(3 * time.Second)
		good := h.cfg
		for says, spoil := range map[string]func(){
			"absent.geojson":  func() { h.cfg.Fence.KeepOut = config.ZoneFiles("absent.geojson") },
			"needs a restart": func() { h.cfg.Link = "udpin://127.0.0.1:1" },
		} {
			spoil()
			h.hangups <- syscall.SIGHUP
			h.pass(time.Second)
			require.Regexp(t, "reload refused.*"+says, h.logged())
			require.Contains(t, h.warnings(), "The new config was refused")
			require.Contains(t, h.daemon.statusLine(time.Now()), "reload refused")
			h.cfg = good
		}
		h.cfg.Authority = config.Observe
		h.hangups <- syscall.SIGHUP
		require.Positive(t, holds(h.flyAtFence()), "the old config flies")
		require.NotContains(t, h.warnings(), "refused")
		require.NotContains(t, h.logged(), "in force")
		h.land()
		require.Regexp(t, "level=WARN.*lowers authority", h.logged())
		sent := h.flyAtFence()
		require.Zero(t, holds(sent))
		require.Equal(t, 1, timesSaid(sent, "would hold"))
	})
}

func TestTheFlightIsRememberedUntilItEnds(t *testing.T) {
	testDaemon(t, func(h *harness) {
		path := filepath.Join(h.cfg.StateDir, checkpointName)
		require.NoError(t, os.WriteFile(path, []byte(`{"version": 1, "sys`), 0o600))
		h.start()
		require.Positive(t, holds(h.flyAtFence()))
		require.Contains(t, h.logged(), "the stored state is damaged")
		require.NoError(t, h.stop())
		require.Empty(t, h.sent, "sent on the way out")

		h.start()
		h.pass(4 * time.Second)
		require.Contains(t, h.logged(), "a restart")
		h.land()
		flight, err := loadFlight(h.cfg.StateDir)
		require.NoError(t, err)
		require.Nil(t, flight.Checkpoint)
		require.NoError(t, h.stop())
		for _, record := range h.records() {
			h.requireExactReplay(record)
		}
	})
}

func TestADiskThatFailsCostsOneAlertAndNoCommand(t *testing.T) {
	testDaemon(t, func(h *harness) {
		obstacle := filepath.Join(h.cfg.StateDir, recordsName)
		require.NoError(t, os.WriteFile(obstacle, nil, 0o600))
		h.start()
		sent := h.flyAtFence()
		require.Positive(t, holds(sent))
		require.Equal(t, 1, timesSaid(sent, "Recorder failing"))
		require.Contains(t, h.daemon.statusLine(time.Now()), "recorder failing")

		require.NoError(t, os.Remove(obstacle))
		h.pass(3 * time.Second)
		require.Contains(t, h.logged(), "being recorded again")
		require.NotContains(t, h.daemon.statusLine(time.Now()), "recorder failing")
		require.NotContains(t, h.daemon.state(time.Now()).Warnings, "The flight is not being recorded")
		h.land()
		summary, err := replay.Record(h.records()[0], func(core.Event) {})
		require.NoError(t, err)
		require.Contains(t, summary.Difference.Reason, "gap")
		summary, err = replay.RecordWith(h.daemon.current.setup, h.records()[0], func(core.Event) {})
		require.NoError(t, err)
		require.Contains(t, summary.Difference.Reason, "gap")
		require.LessOrEqual(t, summary.DurationS, summary.Difference.T, "another config is not judged past the gap")
	})
}

func TestADeletedRecordsFolderIsReportedAndMadeAgain(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		h.pass(3 * time.Second)
		require.NoError(t, os.RemoveAll(filepath.Join(h.cfg.StateDir, recordsName)))
		require.Equal(t, 1, timesSaid(h.pass(3*time.Second), "Recorder failing"))
		require.Contains(t, h.warnings(), "not being recorded")

		h.reload()
		h.flyAtFence()
		require.NotContains(t, h.warnings(), "not being recorded")
		require.NoError(t, h.stop())
		require.Len(t, h.records(), 1)
		h.requireExactReplay(h.records()[0])
	})
}

func TestAPanicInANodeIsRecordedAndStopsTheHeartbeat(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.nodes = []policy.Node{{ID: "IsBroken", NewCondition: func(*bt.Spec, *bt.Blackboard) func(time.Duration) bool {
			return func(now time.Duration) bool {
				if now > 4*time.Second {
					panic("out of range")
				}
				return false
			}
		}}}
		h.cfg.Tree = h.write("tree.xml", `<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback><SubTree ID="Landings"/>
			<Sequence><IsBroken/><SubTree ID="Divert"/></Sequence><SubTree ID="ContinueFlight"/></ReactiveFallback></BehaviorTree></root>`)
		h.cfg.Authority, h.armed = config.Observe, true
		h.start()
		require.NotEmpty(t, messages[*common.MessageHeartbeat](h.pass(4200*time.Millisecond)))
		require.Empty(t, h.pass(3*time.Second))
		require.EqualError(t, h.stop(), "panic in the tick: out of range")

		require.Contains(t, h.logged(), "daemon_test.go")
		report, err := os.ReadFile(filepath.Join(h.records()[0], "panic.txt"))
		require.NoError(t, err)
		require.Contains(t, string(report), "daemon_test.go")
		require.NoError(t, os.Remove(h.cfg.Tree))
		h.requireExactReplay(h.records()[0])
	})
}

func TestAPanicInAWorkerCostsTheDaemonOnlyIfItIsEssential(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		h.daemon.workers.Go("page", func(<-chan struct{}) { panic("nil map") })
		sent := h.flyAtFence()
		require.Positive(t, holds(sent))
		require.Equal(t, 1, timesSaid(sent, "lost its page"))

		h.daemon.workers.GoEssential("map builder", func(<-chan struct{}) { panic("nil map") })
		h.pass(200 * time.Millisecond)
		require.Empty(t, h.pass(2*time.Second))
		require.ErrorContains(t, h.stop(), "panic in the map builder")
		h.requireExactReplay(h.records()[0])
	})
}

func TestASecondDaemonOnAStateFolderRefusesToStart(t *testing.T) {
	cfg := config.Default()
	cfg.StateDir, cfg.Link = t.TempDir(), "udpin://127.0.0.1:0"
	lock, err := statedir.Lock(cfg.StateDir)
	require.NoError(t, err)
	defer lock.Close()
	require.ErrorContains(t, Run(t.Context(), setup.Setup{Config: cfg, Tree: policy.Shipped()}, slog.New(slog.DiscardHandler), Options{}), "another flightwarden is running")
}

func TestTheWatchdogIsFedOnlyByTicksThatEnd(t *testing.T) {
	testDaemon(t, func(h *harness) {
		fed, unstick := worker.NewMailbox[string](), make(chan struct{})
		h.before = func(d *daemon) {
			d.systemd = notifier{status: fed, period: statusPeriod}
			d.send = func([]byte) error {
				if d.current.view.Now > 2500*time.Millisecond {
					<-unstick
				}
				return nil
			}
		}
		h.start()
		h.pass(3 * time.Second)
		require.Equal(t, "command: PX4 disarmed", <-fed)
		h.pass(5 * time.Second)
		require.Empty(t, fed)
		close(unstick)
		h.pass(time.Second)
		require.Len(t, fed, 1)
	})
}
