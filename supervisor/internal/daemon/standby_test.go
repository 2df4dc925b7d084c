package daemon

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// standbyStates lists the states that the standby goes through, until one is seen.
func (h *harness) standbyStates(until standbyState) (states []standbyState) {
	for range 100 {
		h.pass(puppetPeriod)
		if states = slices.Compact(append(states, h.daemon.standby.state)); states[len(states)-1] == until {
			break
		}
	}
	return states
}

func TestAStandbyWaitsForAHeartbeatWarmsUpAndTakesOver(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		h.pass(4*time.Second + puppetPeriod) // just after a heartbeat
		first := h.daemon.current
		h.hangups <- syscall.SIGHUP
		require.Equal(t, []standbyState{ready, warming}, slices.DeleteFunc(h.standbyStates(warming), func(s standbyState) bool { return s < ready }))
		require.Same(t, h.daemon.standby.next, h.daemon.transmitter())
		require.Equal(t, []standbyState{warming, noStandby}, h.standbyStates(noStandby))
		require.NotSame(t, first, h.daemon.current)
	})
}

func TestArmingDismissesAStandby(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		h.pass(4 * time.Second)
		first := h.daemon.current
		h.hangups <- syscall.SIGHUP
		h.standbyStates(warming)
		h.armed = true
		h.pass(time.Second)
		require.Equal(t, []standbyState{noStandby}, h.standbyStates(warming))
		require.Same(t, first, h.daemon.transmitter())
		require.NotNil(t, h.daemon.standby.reloaded, "the new config still waits")
	})
}
