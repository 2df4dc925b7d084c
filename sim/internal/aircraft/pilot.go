package aircraft

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	rollChannel, pitchChannel, throttleChannel, modeChannel = 1, 2, 3, 5

	centredUS, fullStickUS = 1500, 500
	fullStickMPS           = 10
)

// pilot is the RC transmitter's state.
type pilot struct {
	channels [16]uint16
	lost     bool
	velocity geo.Vec // that the right stick asks for
	letGoAt  time.Duration
}

// IdleChannels are the RC inputs with the sticks centred, in microseconds.
var IdleChannels = [...]uint16{1500, 1500, 1500, 1500, 1800, 1000, 1000, 1800, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000}

func (p *pilot) deflect(velocity geo.Vec, until time.Duration) {
	pulse := func(mps float64) uint16 { return uint16(centredUS + fullStickUS*clamp(mps/fullStickMPS, -1, 1)) }
	p.channels[rollChannel-1], p.channels[pitchChannel-1] = pulse(velocity.East), pulse(-velocity.North)
	p.velocity, p.letGoAt = velocity, until
}

func (p *pilot) centreSticks() { p.deflect(geo.Vec{}, 0) }

func (p *pilot) isSteering() bool { return p.velocity != geo.Vec{} }

// climbMPS is the climb that the throttle stick asks for.
func (p *pilot) climbMPS() float64 {
	const fullMPS = 2.5
	return fullMPS * clamp((float64(p.channels[throttleChannel-1])-centredUS)/fullStickUS, -1, 1)
}

// PilotTakesOver switches to a stick-flown mode and hovers.
func (a *Aircraft) PilotTakesOver() { a.handOver(a.firmware.takeSticks) }

// FlySticks switches to a stick-flown mode and keeps a velocity.
func (a *Aircraft) FlySticks(velocity geo.Vec) {
	a.PilotTakesOver()
	a.pilot.deflect(velocity, math.MaxInt64)
}

// MoveSticks is half a stick to the right for a second, with no change of switch.
func (a *Aircraft) MoveSticks() {
	a.pilot.deflect(geo.Vec{East: fullStickMPS / 2}, a.now+time.Second)
	a.firmware.sticksMoved()
}

// SetRCChannel sets channel n, from 1 to 16, to a pulse in microseconds. Only
// the throttle, channel 3, moves the aircraft.
func (a *Aircraft) SetRCChannel(n int, us uint16) {
	moved := a.pilot.channels[n-1] != us
	a.pilot.channels[n-1] = us
	if moved && n == throttleChannel {
		a.firmware.sticksMoved()
	}
}

// SetRC takes the transmitter out of range, or brings it back.
func (a *Aircraft) SetRC(inRange bool) { a.pilot.lost = !inRange }

// steerBySticks passes the sticks on to a stick-flown mode.
func (a *Aircraft) steerBySticks() {
	if len(a.nav.steps) > 0 {
		s := a.nav.current()
		s.velocity, s.climbMPS = a.pilot.velocity, a.pilot.climbMPS()
	}
}
