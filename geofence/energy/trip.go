// Package energy says what a flight to a landing site costs and what is left to pay
// for it. Both are in seconds of hover, so that one sum serves an aircraft with a
// current sensor and one with only a percentage.
package energy

import "github.com/flightwarden/flightwarden/geofence/geo"

const (
	// Power in a climb and in cruise, as multiples of the power in a hover.
	climbFactor  = 1.25
	cruiseFactor = 1.1
	// Time that the autopilots spend beyond the sum of distance over speed.
	cornerS    = 3
	touchdownS = 4
)

// Profile is the speeds at which the autopilot flies a return.
type Profile struct {
	CruiseMPS, AccelMPS2          float64
	ClimbMPS, DescentMPS, LandMPS float64
	SlowBelowM                    float64
}

// Trip is a flight to the ground: a climb, legs that each end in a stop, and a descent.
type Trip struct {
	Velocity geo.Vec // at the start
	ClimbM   float64
	Legs     []geo.Vec
	LoiterS  float64
	DescentM float64
}

// Cost is what a trip takes.
type Cost struct {
	TimeS  float64
	HoverS float64 // the hover that would use the same energy
}

// Cost prices a trip.
func (p Profile) Cost(trip Trip) Cost {
	climbS := max(trip.ClimbM, 0) / p.ClimbMPS
	cruiseS, velocity := 0.0, trip.Velocity
	for _, leg := range trip.Legs {
		// Changing velocity at a steady rate loses this much against cruising throughout.
		change := leg.Unit().Scale(p.CruiseMPS).Sub(velocity)
		rampS := (change.Dot(change)/p.CruiseMPS + p.CruiseMPS) / (2 * p.AccelMPS2)
		cruiseS += leg.Len()/p.CruiseMPS + rampS + cornerS
		velocity = geo.Vec{}
	}
	slowM := min(max(trip.DescentM, 0), p.SlowBelowM)
	downS := trip.LoiterS + max(trip.DescentM-slowM, 0)/p.DescentMPS + slowM/p.LandMPS + touchdownS
	return Cost{TimeS: climbS + cruiseS + downS, HoverS: climbFactor*climbS + cruiseFactor*cruiseS + downS}
}
