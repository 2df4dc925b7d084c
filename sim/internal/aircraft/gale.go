package aircraft

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// gale is how PX4's trajectory stands in a wind above its airspeed.
type gale struct {
	isAdrift    bool // the wind has carried the aircraft off its trajectory
	beganAdrift bool // as it had when this step began, so the real trajectory had to run downwind to get here
	isBlownOff  bool // the trajectory's time has stopped
}

// followGale stops PX4's trajectory when the wind carries the aircraft away behind it. That stops the descent
// too, and no automatic mode starts it again until the aircraft is back. A trajectory that last ran down or across
// the wind counts the aircraft as ahead of it, and goes on.
func (n *navigator) followGale(s *step, at state, windAccel geo.Vec) {
	const lostWayMPS, leastRunM = 0.3, 1
	lag, run := n.ref.position.Sub(at.position), s.to.At.Sub(n.from)
	if s.kind == goTo && len(n.steps) > 1 { // the real RTL turns back at once, to where it was selected
		run = n.steps[len(n.steps)-1].to.At.Sub(n.from)
	}
	if n.gains.waitM == 0 || lag.Len() < n.gains.waitM || s.kind == glide || s.kind == drift {
		n.isAdrift, n.isBlownOff = false, false
		return
	}
	n.isAdrift = windAccel.Len() > gravity*math.Tan(n.tuning.maxTiltRad)
	isBehind := run.Dot(windAccel.Unit()) < -leastRunM || run.Len() < leastRunM && !n.beganAdrift
	if !n.isBlownOff && n.isAdrift && isBehind && at.velocity.Dot(lag.Unit()) < -lostWayMPS {
		n.isBlownOff, n.ref = true, reference{state: state{position: n.ref.position, heightM: n.ref.heightM}}
	}
}

// regainReference returns the thrust that flies back to a trajectory that has stopped.
func (n *navigator) regainReference(at state, dragAccel geo.Vec) thrust {
	up, lag := lift(&n.ref, at), n.ref.position.Sub(at.position)
	velocity := lag.Unit().Scale(min(n.tuning.topMPS, n.gains.position*lag.Len()))
	n.trim = dragAccel.Scale(-1)
	return thrust{capped(velocity.Sub(at.velocity).Scale(n.gains.velocity).Add(n.trim), up*math.Tan(n.tuning.maxTiltRad)), up}
}
