package daemon

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// standbyStates lists the states that the standby goes through, until one is seen.
func (r *harness) standbyStates(until standbyState) (states []standbyState) {
	for range 100 {
		r.pass(puppetPeriod)
		if states = slices.Compact(append(states, r.daemon.standby.state)); states[len(states)-1] == until {
			break
		}
	}
	return states
}

func TestAStandbyWaitsForAHeartbeatWarmsUpAndTakesOver(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.start()
		r.pass(4*time.Second + puppetPeriod) // just after a heartbeat
		first := r.daemon.current
		r.hangups <- syscall.SIGHUP
		require.Equal(t, []standbyState{ready, warming}, slices.DeleteFunc(r.standbyStates(warming), func(s standbyState) bool { return s < ready }))
		require.Same(t, r.daemon.standby.next, r.daemon.transmitter())
		require.Equal(t, []standbyState{warming, noStandby}, r.standbyStates(noStandby))
		require.NotSame(t, first, r.daemon.current)
	})
}

func TestArmingDismissesAStandby(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.start()
		r.pass(4 * time.Second)
		first := r.daemon.current
		r.hangups <- syscall.SIGHUP
		r.standbyStates(warming)
		r.armed = true
		r.pass(time.Second)
		require.Equal(t, []standbyState{noStandby}, r.standbyStates(warming))
		require.Same(t, first, r.daemon.transmitter())
		require.NotNil(t, r.daemon.standby.reloaded, "the new config still waits")
	})
}
