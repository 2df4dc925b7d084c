package daemon

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/supervisor/internal/check"
)

const knownPack = "behaves like an earlier one"

// flyPack hovers on a full pack, and lands.
func (h *harness) flyPack(d time.Duration) {
	h.pack = &puppetPack{}
	h.pass(5 * time.Second)
	h.armed = true
	h.pass(d)
	h.armed = false
}

func TestAPackIsKnownAgainAfterAHandoverAndAfterARestart(t *testing.T) {
	testDaemon(t, func(h *harness) {
		path := filepath.Join(h.cfg.StateDir, check.PacksName)
		damaged := []byte(`{"version": 1, "disch`)
		require.NoError(t, os.WriteFile(path, damaged, 0o600))
		h.pack = &puppetPack{}
		h.start()
		h.flyPack(time.Minute)
		require.Regexp(t, "packs cannot be read.*"+check.PacksName, h.logged())
		require.NotContains(t, h.logged(), knownPack)

		h.pass(2 * time.Second)
		atDisarming, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Contains(t, string(atDisarming), "curve")
		flown := h.daemon.current
		h.pass(time.Minute)
		rested, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NotEqual(t, atDisarming, rested)
		require.Equal(t, 1, strings.Count(string(rested), "curve"))
		require.NotSame(t, flown, h.daemon.current)
		kept, err := os.ReadFile(path + unreadSuffix)
		require.NoError(t, err)
		require.Equal(t, damaged, kept)

		h.flyPack(15 * time.Second)
		require.Equal(t, 1, strings.Count(h.logged(), knownPack))
		h.pass(2 * time.Second)
		require.NoError(t, h.stop())
		require.NoError(t, os.WriteFile(path, append([]byte("\uFEFF"), rested...), 0o600)) // as an editor may save it
		h.start()
		h.flyPack(15 * time.Second)
		require.Equal(t, 2, strings.Count(h.logged(), knownPack))
		require.NoError(t, h.stop())
		for _, record := range h.records() {
			h.requireExactReplay(record)
		}
	})
}
