package daemon

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheCeilingStaysWhenHomeIsLowered(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Fence.CeilingM = 60
		h.start()
		h.pass(5 * time.Second)
		h.armed = true
		h.pass(5 * time.Second)
		h.homeDropM = 40
		sent := h.pass(10 * time.Second)
		require.Equal(t, 1, timesSaid(sent, "Home has moved"))
		require.Zero(t, holds(sent))
	})
}

func TestAFlightKeepsItsFenceWhenTheConfigIsEmptied(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		h.armed, h.wantedMPS = true, 10
		h.pass(8 * time.Second)
		require.NoError(t, h.stop())

		flown, err := loadInterrupted(h.cfg.StateDir)
		require.NoError(t, err)
		h.before = func(d *daemon) { d.interim = true }
		h.startWith(flown)
		sent := h.pass(14 * time.Second)
		require.Equal(t, 1, timesSaid(sent, "Config changed"))
		require.Positive(t, holds(sent))
		h.land()
		require.ErrorIs(t, h.stop(), errFlightOver)
	})
}
