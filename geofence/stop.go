package geofence

import "github.com/flightwarden/flightwarden/geofence/geo"

const (
	// An aircraft goes on accelerating for about this long after it is told to stop.
	lookAheadS = 1.25
	// The latency at which that, and the rise after a stop, were measured.
	usualLatencyS = 0.3
	// Slowing by more than this, it is taken to be braking rather than about to speed up.
	brakingMPS2 = 0.5
)

// Braking describes how an aircraft stops.
type Braking struct {
	LatencyS  float64 // from a position being true to the autopilot acting on our answer to it
	LagS      float64 // the ramp of the brakes, as time at full speed
	DecelMPS2 float64
	SurgeMPS2 float64 // acceleration that can begin before it can be measured
	CruiseMPS float64 // the speed that a surge would aim for
}

// DistanceM returns the run to rest from a steady speed.
func (b Braking) DistanceM(speedMPS float64) float64 {
	return speedMPS*(b.LatencyS+b.LagS) + speedMPS*speedMPS/(2*b.DecelMPS2)
}

// Stops returns the offsets at which the aircraft may come to rest if told to stop
// now: at the velocity it has, or would have after a surge, and at the one it is gaining.
func (b Braking) Stops(velocity, acceleration geo.Vec) [2]geo.Vec {
	aheadS := b.aheadS()
	heading, speedMPS := velocity.Unit(), velocity.Len()
	if speedMPS > 1 && acceleration.Dot(heading) > -brakingMPS2 {
		speedMPS = max(speedMPS, min(speedMPS+aheadS*b.SurgeMPS2, b.CruiseMPS))
	}
	gained := velocity.Add(acceleration.Scale(aheadS))
	return [2]geo.Vec{heading.Scale(b.DistanceM(speedMPS)), gained.Unit().Scale(b.DistanceM(gained.Len()))}
}

func (b Braking) aheadS() float64 { return max(lookAheadS, lookAheadS+b.LatencyS-usualLatencyS) }

// OnCourse returns the motion to give Stops for an autopilot that is following its course. That
// soon takes back a wobble from side to side, gains nothing beyond the cruise speed, and goes on
// slowing for a corner while our answer is on its way.
func (b Braking) OnCourse(velocity, acceleration geo.Vec) (geo.Vec, geo.Vec) {
	const wobbleMPS2 = 1.2
	heading, speedMPS := velocity.Unit(), velocity.Len()
	alongMPS2 := acceleration.Dot(heading)
	side := acceleration.Sub(heading.Scale(alongMPS2))
	alongMPS2 = min(alongMPS2, max(b.CruiseMPS-speedMPS, 0)/b.aheadS())
	meanMPS := max(speedMPS+min(alongMPS2, 0)*b.LatencyS/2, 0)
	return heading.Scale(meanMPS), heading.Scale(alongMPS2).Add(side.Unit().Scale(max(side.Len()-wobbleMPS2, 0)))
}

// RiseM returns how much further a climb carries the aircraft after a stop. Given a
// rate of descent, it returns the further fall.
func (b Braking) RiseM(climbMPS float64) float64 {
	climbMPS = max(climbMPS, 0)
	return climbMPS*max(1, 1+b.LatencyS-usualLatencyS) + climbMPS*climbMPS/4
}
