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
	testDaemon(t, func(r *harness) {
		r.cfg.LandingZones = []config.LandingZone{{Name: "far", Lat: 48, Lon: 8, RadiusM: 3}}
		r.start()
		sent := r.pass(3 * time.Second)
		for range 2 {
			sent = slices.Concat(sent, r.flyAtFence(), r.land())
		}
		require.Len(t, r.records(), 3)
		require.Equal(t, 2, timesSaid(sent, "Fence ahead: holding"))
		require.Equal(t, 1, timesSaid(sent, "Site outside the fence"), "each new core repeats it")
		for _, frame := range sent[1:] { // the first heartbeat precedes the autopilot's
			require.EqualValues(t, puppetSystem, frame.System)
		}

		idle := r.records()[2]
		r.cfg.Recorder.MaxSizeMB = 11
		r.hangups <- syscall.SIGHUP
		r.pass(10 * time.Second)
		require.Len(t, r.records(), 3)
		require.NoDirExists(t, idle)

		require.NoError(t, r.stop())
		require.NoError(t, os.Remove(r.cfg.Fence.KeepIn[0].Path))
		for i, record := range r.records() {
			events := r.requireExactReplay(record)
			hold := slices.IndexFunc(events, func(e core.Event) bool { return e.Action == "hold" })
			if require.Equal(t, i < 2, hold >= 0); hold >= 0 {
				require.InDelta(t, 10, events[hold].Values["speed_mps"], 0.01)
				require.Less(t, events[hold].Values["fence_at_rest_m"], events[hold].Values["fence_distance_m"])
			}
		}
	})
}

func TestACoreIsRelievedAfterTenIdleMinutes(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.cfg.Recorder.Enabled = false
		r.start()
		r.pass(maxIdle - time.Second)
		first := r.daemon.current
		r.pass(10 * time.Second)
		require.NotSame(t, first, r.daemon.current)
		require.Empty(t, r.records())
	})
}

func TestAFlightArmedAtAnyMomentOfAHandoverIsGuardedAtOnce(t *testing.T) {
	for delay := time.Duration(0); delay < 5*time.Second; delay += 700 * time.Millisecond {
		testDaemon(t, func(r *harness) {
			r.northM = 188
			r.start()
			r.pass(4 * time.Second)
			r.hangups <- syscall.SIGHUP
			r.pass(delay)
			r.armed, r.wantedMPS = true, 5
			require.Positive(t, holds(r.pass(800*time.Millisecond)), "armed %v after the reload", delay)
			require.NoError(t, r.stop())
			require.Len(t, r.records(), 1)
			r.requireExactReplay(r.records()[0])
		})
	}
}

func TestAReloadWaitsForLandingAndABadOneIsRefused(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.start()
		r.armed = true
		r.pass(3 * time.Second)
		good := r.cfg
		for says, spoil := range map[string]func(){
			"absent.geojson":  func() { r.cfg.Fence.KeepOut = config.ZoneFiles("absent.geojson") },
			"needs a restart": func() { r.cfg.Link = "udpin://127.0.0.1:1" },
		} {
			spoil()
			r.hangups <- syscall.SIGHUP
			r.pass(time.Second)
			require.Regexp(t, "reload refused.*"+says, r.logged())
			require.Contains(t, r.warnings(), "The new config was refused")
			r.cfg = good
		}
		r.cfg.Authority = config.Observe
		r.hangups <- syscall.SIGHUP
		require.Positive(t, holds(r.flyAtFence()), "the old config flies")
		require.NotContains(t, r.warnings(), "refused")
		require.NotContains(t, r.logged(), "in force")
		r.land()
		require.Regexp(t, "level=WARN.*lowers authority", r.logged())
		sent := r.flyAtFence()
		require.Zero(t, holds(sent))
		require.Equal(t, 1, timesSaid(sent, "would hold"))
	})
}

func TestTheFlightIsRememberedUntilItEnds(t *testing.T) {
	testDaemon(t, func(r *harness) {
		path := filepath.Join(r.cfg.StateDir, checkpointName)
		require.NoError(t, os.WriteFile(path, []byte(`{"version": 1, "sys`), 0o600))
		r.start()
		require.Positive(t, holds(r.flyAtFence()))
		require.Contains(t, r.logged(), "the stored state is damaged")
		require.NoError(t, r.stop())
		require.Empty(t, r.sent, "sent on the way out")

		r.start()
		r.pass(4 * time.Second)
		require.Contains(t, r.logged(), "a restart")
		r.land()
		flight, err := loadFlight(r.cfg.StateDir)
		require.NoError(t, err)
		require.Nil(t, flight.Checkpoint)
		require.NoError(t, r.stop())
		for _, record := range r.records() {
			r.requireExactReplay(record)
		}
	})
}

func TestADiskThatFailsCostsOneAlertAndNoCommand(t *testing.T) {
	testDaemon(t, func(r *harness) {
		obstacle := filepath.Join(r.cfg.StateDir, recordsName)
		require.NoError(t, os.WriteFile(obstacle, nil, 0o600))
		r.start()
		sent := r.flyAtFence()
		require.Positive(t, holds(sent))
		require.Equal(t, 1, timesSaid(sent, "Recorder failing"))
		require.Contains(t, r.daemon.statusLine(time.Now()), "recorder failing")

		require.NoError(t, os.Remove(obstacle))
		r.pass(3 * time.Second)
		require.Contains(t, r.logged(), "being recorded again")
		require.NotContains(t, r.daemon.statusLine(time.Now()), "recorder failing")
		require.NotContains(t, r.daemon.state(time.Now()).Warnings, "The flight is not being recorded")
		r.land()
		summary, err := replay.Record(r.records()[0], func(core.Event) {})
		require.NoError(t, err)
		require.Contains(t, summary.Difference.Reason, "gap")
		summary, err = replay.RecordWith(r.daemon.current.setup, r.records()[0], func(core.Event) {})
		require.NoError(t, err)
		require.Contains(t, summary.Difference.Reason, "gap")
		require.LessOrEqual(t, summary.DurationS, summary.Difference.T, "another config is not judged past the gap")
	})
}

func TestADeletedRecordsFolderIsReportedAndMadeAgain(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.start()
		r.pass(3 * time.Second)
		require.NoError(t, os.RemoveAll(filepath.Join(r.cfg.StateDir, recordsName)))
		require.Equal(t, 1, timesSaid(r.pass(3*time.Second), "Recorder failing"))
		require.Contains(t, r.warnings(), "not being recorded")

		r.reload()
		r.flyAtFence()
		require.NotContains(t, r.warnings(), "not being recorded")
		require.NoError(t, r.stop())
		require.Len(t, r.records(), 1)
		r.requireExactReplay(r.records()[0])
	})
}

func TestAPanicInANodeIsRecordedAndStopsTheHeartbeat(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.nodes = []policy.Node{{ID: "IsBroken", NewCondition: func(*bt.Spec, *bt.Blackboard) func(time.Duration) bool {
			return func(now time.Duration) bool {
				if now > 4*time.Second {
					panic("out of range")
				}
				return false
			}
		}}}
		r.cfg.Tree = r.write("tree.xml", `<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback><SubTree ID="Landings"/>
			<Sequence><IsBroken/><SubTree ID="Divert"/></Sequence><SubTree ID="ContinueFlight"/></ReactiveFallback></BehaviorTree></root>`)
		r.cfg.Authority, r.armed = config.Observe, true
		r.start()
		require.NotEmpty(t, messages[*common.MessageHeartbeat](r.pass(4200*time.Millisecond)))
		require.Empty(t, r.pass(3*time.Second))
		require.EqualError(t, r.stop(), "panic in the tick: out of range")

		require.Contains(t, r.logged(), "daemon_test.go")
		report, err := os.ReadFile(filepath.Join(r.records()[0], "panic.txt"))
		require.NoError(t, err)
		require.Contains(t, string(report), "daemon_test.go")
		require.NoError(t, os.Remove(r.cfg.Tree))
		r.requireExactReplay(r.records()[0])
	})
}

func TestAPanicInAnEdgeCostsTheDaemonOnlyIfItIsEssential(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.start()
		r.daemon.workers.Go("page", func(<-chan struct{}) { panic("nil map") })
		sent := r.flyAtFence()
		require.Positive(t, holds(sent))
		require.Equal(t, 1, timesSaid(sent, "lost its page"))

		r.daemon.workers.GoEssential("chart", func(<-chan struct{}) { panic("nil map") })
		r.pass(200 * time.Millisecond)
		require.Empty(t, r.pass(2*time.Second))
		require.ErrorContains(t, r.stop(), "panic in the chart")
		r.requireExactReplay(r.records()[0])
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
	testDaemon(t, func(r *harness) {
		fed, unstick := worker.NewMailbox[string](), make(chan struct{})
		r.before = func(d *daemon) {
			d.systemd = notifier{status: fed, period: statusPeriod}
			d.send = func([]byte) error {
				if d.current.view.Now > 2500*time.Millisecond {
					<-unstick
				}
				return nil
			}
		}
		r.start()
		r.pass(3 * time.Second)
		require.Equal(t, "command: PX4 disarmed", <-fed)
		r.pass(5 * time.Second)
		require.Empty(t, fed)
		close(unstick)
		r.pass(time.Second)
		require.Len(t, fed, 1)
	})
}
