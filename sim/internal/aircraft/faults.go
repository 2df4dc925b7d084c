package aircraft

import (
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// SetGPS takes the signal away or gives it back.
func (a *Aircraft) SetGPS(ok bool) { a.estimator.signalLost = !ok }

// SetGPSError sets the accuracy that the receiver reports, and with it HDOP and
// the satellite count; zero restores them. GlitchGPS is what moves the position.
func (a *Aircraft) SetGPSError(metres float64) {
	a.estimator.errorM = max(metres, a.traits.gps.goodErrorM)
}

// GlitchGPS offsets the receiver's position; zero ends that. The estimator
// rejects a jump of over 5 m for some seconds, then believes it.
func (a *Aircraft) GlitchGPS(offset geo.Vec) { a.estimator.glitch = offset }

// SetWind sets the air's velocity.
func (a *Aircraft) SetWind(velocity geo.Vec) { a.body.wind = velocity }

// SetThrust limits the thrust-to-weight ratio: at 0.9 the aircraft sinks at about 4 m/s. One or more
// restores full thrust.
func (a *Aircraft) SetThrust(fraction float64) {
	a.body.maxThrust = a.body.fullThrust
	if fraction < 1 {
		a.body.maxThrust = max(fraction, 0) * gravity
	}
}

// Reboot restarts the autopilot. Plans and parameters survive; stream rates do
// not. In the air the motors stop and the aircraft falls.
func (a *Aircraft) Reboot() {
	a.bootedAt = a.now + a.traits.bootSilence
	a.station.heard = false
	a.boot()
}

// ForgetStreams puts every message back to its default rate, and nothing else.
func (a *Aircraft) ForgetStreams() {
	if port, set := a.spec.Params[CompanionPort]; !set || port != 0 {
		a.link.defaults = a.firmware.defaultStreams()
	}
	a.link.streams = slices.Clone(a.link.defaults)
}

// IgnoreCommands makes the autopilot ACK matching companion commands as ACCEPTED without executing
// them. Nil ends that.
func (a *Aircraft) IgnoreCommands(match func(cmd common.MAV_CMD) bool) { a.link.ignores = match }
