package geofence

import "github.com/flightwarden/flightwarden/geofence/geo"

const (
	// An aircraft goes on accelerating for about this long after it is told to stop.
	lookAheadS = 1.25
	// Slowing by more than this, it is taken to be braking rather than about to speed up.
	brakingMPS2 = 0.5
)

// Braking describes how an aircraft stops.
type Braking struct {
	LagS      float64 // flown at full speed: the age of the data, the link, and the ramp of the brakes
	DecelMPS2 float64
	SurgeMPS2 float64 // acceleration that can begin before it can be measured
	CruiseMPS float64 // the speed that a surge would aim for
}

// DistanceM returns the run to rest from a steady speed.
func (b Braking) DistanceM(speedMPS float64) float64 {
	return speedMPS*b.LagS + speedMPS*speedMPS/(2*b.DecelMPS2)
}

// Stops returns the offsets at which the aircraft may come to rest if told to stop
// now: at the velocity it has, or would have after a surge, and at the one it is gaining.
func (b Braking) Stops(velocity, acceleration geo.Vec) [2]geo.Vec {
	heading, speedMPS := velocity.Unit(), velocity.Len()
	if speedMPS > 1 && acceleration.Dot(heading) > -brakingMPS2 {
		speedMPS = max(speedMPS, min(speedMPS+lookAheadS*b.SurgeMPS2, b.CruiseMPS))
	}
	gained := velocity.Add(acceleration.Scale(lookAheadS))
	return [2]geo.Vec{heading.Scale(b.DistanceM(speedMPS)), gained.Unit().Scale(b.DistanceM(gained.Len()))}
}

// RiseM returns how much further a climb carries the aircraft after a stop.
func RiseM(climbMPS float64) float64 {
	climbMPS = max(climbMPS, 0)
	return climbMPS + climbMPS*climbMPS/4
}
