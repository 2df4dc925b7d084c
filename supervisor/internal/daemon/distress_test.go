package daemon

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAMaydayOutlastsARestartUntilTheNextFlight(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.before = func(d *daemon) {
			d.page = &livePage{started: time.Now()}
			d.startDistressKeeper(h.cfg.StateDir)
		}
		h.start()
		h.flyAtFence()
		require.Positive(t, timesSaid(h.pass(time.Minute), "MAYDAY"))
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
