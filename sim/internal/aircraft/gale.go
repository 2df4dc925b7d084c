package aircraft

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// followGale stops PX4's trajectory when a wind above its airspeed carries the aircraft away from it. That stops the descent
// too, and no automatic mode starts it again until the aircraft is back. A trajectory that last ran downwind, as in
// a stop from that direction, counts the aircraft as ahead of it, and goes on.
func (n *navigator) followGale(s *step, at state, windAccel geo.Vec) {
	const lostWayMPS, leastRunM = 0.3, 1
	lag, downwind := n.ref.position.Sub(at.position), windAccel.Unit()
	switch {
	case n.gains.waitM == 0 || lag.Len() < n.gains.waitM || s.kind == glide || s.kind == drift:
		n.isBlownOff = false
	case n.isBlownOff || windAccel.Len() <= gravity*math.Tan(n.tuning.maxTiltRad):
	case s.to.At.Sub(n.from).Dot(downwind) < leastRunM && at.velocity.Dot(lag.Unit()) < -lostWayMPS:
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
