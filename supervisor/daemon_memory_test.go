package supervisor

import (
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
)

func TestAnInterruptedFlightGivesBackItsOwnSetupOnly(t *testing.T) {
	testDaemon(t, func(r *rig) {
		r.cfg.Authority, r.cfg.GroundStation.AllowChanges = config.Observe, true
		given, err := r.load()
		require.NoError(t, err)
		r.dir = r.cfg.StateDir
		r.write(changesName, string(params.Changes{}.With(given.base(), "authority", 1).Encode()))
		r.start()
		require.Positive(t, holds(r.flyAtFence()))
		require.NoError(t, r.stop())

		setup, err := LoadInterrupted(r.cfg.StateDir)
		require.NoError(t, err)
		require.Equal(t, config.Observe, setup.cfg.Authority, "the ground station may have taken its change back")
		require.Equal(t, given.sources, setup.sources)
		require.Equal(t, given.id(), setup.id())
		require.Len(t, setup.files.KeepIn, 1)

		r.cfg.Recorder.Enabled, r.before = false, WithRefusedConfig(errors.New("a typo"))
		r.start()
		require.Equal(t, 1, timesSaid(r.pass(5*time.Second), "Config broken"))
		require.Contains(t, r.logged(), "HOLD for fence: carried on from before the restart")
		_, err = LoadInterrupted(r.cfg.StateDir)
		require.ErrorContains(t, err, "no record of the flight")
		r.land()
		_, err = LoadInterrupted(r.cfg.StateDir)
		require.ErrorContains(t, err, "no flight")
	})
}

func TestHungStateFilesDelayAStartBrieflyAndLeaveItObserving(t *testing.T) {
	t.Parallel()
	cfg := config.Default()
	cfg.StateDir, cfg.Authority, cfg.GroundStation.AllowChanges = t.TempDir(), config.Command, true
	for _, name := range []string{memoryName, changesName} {
		require.NoError(t, syscall.Mkfifo(filepath.Join(cfg.StateDir, name), 0o600))
	}
	first, log := newWatch(Setup{cfg: cfg}, nil), &rig{}
	newDaemon(slog.New(slog.NewTextHandler(log, nil)), nil).start(first, time.Now())()
	require.Equal(t, config.Observe, first.cfg.Authority)
	require.Regexp(t, "starting afresh.*not answered", log.logged())
}

func TestAStateThatCannotBeStoredRaisesTheRecordersAlert(t *testing.T) {
	testDaemon(t, func(r *rig) {
		require.NoError(t, os.Mkdir(filepath.Join(r.cfg.StateDir, memoryName), 0o700))
		r.start()
		require.Equal(t, 1, timesSaid(r.flyAtFence(), "Recorder failing"))
		require.Contains(t, r.logged(), "cannot store the state")
	})
}

func TestEvidenceHoldsOnlyFiniteNumbers(t *testing.T) {
	for _, x := range []float64{math.Inf(1), math.NaN()} {
		c := newWatch(Setup{cfg: config.Default()}, nil).Core
		s, v := &c.assessor.Situation, c.vehicle
		s.Clearance.Metres, s.AtRest.Metres, s.HeadroomM, s.HoverLeftS, s.Motion.ClimbMPS, s.Wind.East = x, x, x, x, x, x
		v.GNSS.Value.Fix, v.GNSS.Value.HDOP, v.ThrottlePct.Value = true, x, x
		for _, c.intent.Cause = range []cause.Cause{cause.Fence, cause.Ceiling, cause.Floor, cause.Energy, cause.Position, cause.Wind, cause.ThrustLost} {
			require.NotRegexp(t, "Inf|NaN", c.evidence())
		}
	}
}
