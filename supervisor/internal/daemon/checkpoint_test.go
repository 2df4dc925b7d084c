package daemon

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

func TestAnInterruptedFlightGivesBackItsOwnSetupOnly(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.cfg.Authority, r.cfg.GroundStation.AllowChanges = config.Observe, true
		given, err := r.load()
		require.NoError(t, err)
		r.dir = r.cfg.StateDir
		r.write(changesName, string(params.Changes{}.With(given.Base(), "authority", 1).Encode()))
		r.start()
		require.Positive(t, holds(r.flyAtFence()))
		require.NoError(t, r.stop())

		flown, err := loadInterrupted(r.cfg.StateDir)
		require.NoError(t, err)
		require.Equal(t, config.Observe, flown.Config.Authority, "the ground station may have taken its change back")
		require.Equal(t, given.Copies, flown.Copies)
		require.Equal(t, given.ID(), flown.ID())
		require.Len(t, flown.Files.KeepIn, 1)

		r.cfg.Recorder.Enabled, r.before = false, func(d *daemon) { d.refusedConfig = errors.New("a typo") }
		r.start()
		require.Equal(t, 1, timesSaid(r.pass(5*time.Second), "Config broken"))
		require.Contains(t, r.logged(), "HOLD for fence: carried on from before the restart")
		_, err = loadInterrupted(r.cfg.StateDir)
		require.ErrorContains(t, err, "no record of the flight")
		r.land()
		_, err = loadInterrupted(r.cfg.StateDir)
		require.ErrorContains(t, err, "no flight")
	})
}

func TestHungStateFilesDelayAStartBrieflyAndLeaveItObserving(t *testing.T) {
	t.Parallel()
	cfg := config.Default()
	cfg.StateDir, cfg.Authority, cfg.GroundStation.AllowChanges = t.TempDir(), config.Command, true
	for _, name := range []string{checkpointName, changesName} {
		require.NoError(t, syscall.Mkfifo(filepath.Join(cfg.StateDir, name), 0o600))
	}
	log := &harness{}
	d := newDaemon(slog.New(slog.NewTextHandler(log, nil)), Options{})
	d.start(setup.Setup{Config: cfg, Tree: policy.Shipped()}, time.Now())()
	require.Equal(t, config.Observe, d.current.view.Config.Authority)
	require.Regexp(t, "starting afresh.*not answered", log.logged())
}

func TestAStateThatCannotBeStoredRaisesTheRecordersAlert(t *testing.T) {
	testDaemon(t, func(r *harness) {
		require.NoError(t, os.Mkdir(filepath.Join(r.cfg.StateDir, checkpointName), 0o700))
		r.start()
		require.Equal(t, 1, timesSaid(r.flyAtFence(), "Recorder failing"))
		require.Contains(t, r.logged(), "cannot store the state")
	})
}
