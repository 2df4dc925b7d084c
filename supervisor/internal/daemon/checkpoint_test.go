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
	testDaemon(t, func(h *harness) {
		h.cfg.Authority, h.cfg.GroundStation.AllowChanges = config.Observe, true
		given, err := h.load()
		require.NoError(t, err)
		h.dir = h.cfg.StateDir
		h.write(changesName, string(params.Changes{}.With(given.Base(), "authority", 1).Encode()))
		h.start()
		require.Positive(t, holds(h.flyAtFence()))
		require.NoError(t, h.stop())

		flown, err := loadInterrupted(h.cfg.StateDir)
		require.NoError(t, err)
		require.Equal(t, config.Observe, flown.Config.Authority, "the ground station may have taken its change back")
		require.Equal(t, given.Copies, flown.Copies)
		require.Equal(t, given.ID(), flown.ID())
		require.Len(t, flown.Files.KeepIn, 1)

		h.cfg.Recorder.Enabled, h.before = false, func(d *daemon) { d.refusedConfig = errors.New("a typo") }
		h.start()
		require.Equal(t, 1, timesSaid(h.pass(5*time.Second), "Config broken"))
		require.Contains(t, h.logged(), "HOLD for fence: carried on from before the restart")
		_, err = loadInterrupted(h.cfg.StateDir)
		require.ErrorContains(t, err, "no record of the flight")
		h.land()
		_, err = loadInterrupted(h.cfg.StateDir)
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
	testDaemon(t, func(h *harness) {
		require.NoError(t, os.Mkdir(filepath.Join(h.cfg.StateDir, checkpointName), 0o700))
		h.start()
		require.Equal(t, 1, timesSaid(h.flyAtFence(), "Recorder failing"))
		require.Contains(t, h.logged(), "cannot write to state_dir")
	})
}
