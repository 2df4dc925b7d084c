package daemon

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAMaydayOutlastsARestartUntilTheNextFlight(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.keepDistress()
		h.start()
		h.flyAtFence()
		require.Positive(t, timesSaid(h.pass(time.Minute), "MAYDAY"))
		require.FileExists(t, filepath.Join(h.cfg.StateDir, distressName), "it may never be heard to land")
		h.armed, h.wantedMPS = false, 0
		h.pass(5 * time.Second)
		downed := h.daemon.page.Downed()
		require.Equal(t, "MAYDAY", downed.Call)
		require.NoError(t, h.stop())

		h.start()
		h.pass(5 * time.Second)
		require.Equal(t, downed, h.daemon.page.Downed())
		h.armed, h.northM = true, 0
		h.pass(5 * time.Second)
		require.NoFileExists(t, filepath.Join(h.cfg.StateDir, distressName))
	})
}

func TestADamagedDistressFileInventsNoCallAndIsAnnouncedUntilTheNextFlight(t *testing.T) {
	for _, text := range []string{"", "{}", `{"call":"MAYDAY","at":[8.0,`} {
		testDaemon(t, func(h *harness) {
			h.dir = h.cfg.StateDir
			path := h.write(distressName, text)
			h.keepDistress()
			h.start()
			h.pass(time.Second)
			require.Zero(t, h.daemon.page.Downed())
			require.Contains(t, h.warnings(), "distress.json is damaged")
			h.armed = true
			h.pass(time.Second)
			require.NoFileExists(t, path)
		})
	}
}

// keepDistress gives the daemon a page that nothing serves.
func (h *harness) keepDistress() {
	h.before = func(d *daemon) {
		d.page = &livePage{started: time.Now()}
		d.startDistressKeeper(h.cfg.StateDir)
	}
}
