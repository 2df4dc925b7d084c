package daemon

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheCeilingStaysWhenHomeIsLowered(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.cfg.Fence.CeilingM = 60
		r.start()
		r.pass(5 * time.Second)
		r.armed = true
		r.pass(5 * time.Second)
		r.homeDropM = 40
		sent := r.pass(10 * time.Second)
		require.Equal(t, 1, timesSaid(sent, "Home has moved"))
		require.Zero(t, holds(sent))
	})
}

func TestAFlightKeepsItsFenceWhenTheConfigIsEmptied(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.start()
		r.armed, r.wantedMPS = true, 10
		r.pass(8 * time.Second)
		require.NoError(t, r.stop())

		flown, err := loadInterrupted(r.cfg.StateDir)
		require.NoError(t, err)
		r.before = func(d *daemon) { d.interim = true }
		r.startWith(flown)
		sent := r.pass(14 * time.Second)
		require.Equal(t, 1, timesSaid(sent, "Config changed"))
		require.Positive(t, holds(sent))
		r.land()
		require.ErrorIs(t, r.stop(), errFlightOver)
	})
}
