package airframe

import (
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// PX4 loses this time in closing slowly on a sharp corner.
	px4CreepS = 0.5
	// It passes a waypoint only at its height, and loses this time at the end of the steepest legs. A climb lags more.
	px4ClimbLagS, px4DescentLagS = 8, 2
)

// Passage is a leg of a mission, with the aircraft as it is set up at the time.
type Passage struct {
	Aircraft energy.Aircraft
	energy.Leg
}

// Expect returns what the passage takes.
func (p *Passage) Expect() energy.Expected { return p.Aircraft.ExpectLeg(p.Leg) }

// PaceMPS returns its steady ground speed.
func (p *Passage) PaceMPS() float64 { return p.Aircraft.PaceMPS(p.Leg) }

// px4LagS returns the time that PX4 loses in reaching the height at the leg's end.
func (p *Passage) px4LagS() float64 {
	climbMPS := p.PaceMPS() * p.RiseM / p.Way.Len()
	upShare, downShare := max(climbMPS/p.Aircraft.ClimbMPS, 0), max(-climbMPS/p.Aircraft.DescentMPS, 0)
	return px4ClimbLagS*upShare*upShare + px4DescentLagS*downShare*downShare
}

// Turn sets the speed at which one passage gives way to the next, and returns what the autopilot loses in that corner.
func (m *Multicopter) Turn(last, next *Passage) energy.Expected {
	throughMPS := min(last.PaceMPS(), next.PaceMPS())
	last.ExitMPS = min(m.Telemetry.Params.Cornering.CornerMPS(last.Way, next.Way), throughMPS)
	next.EntryMPS = last.ExitMPS
	if !m.Telemetry.IsPX4() {
		return energy.Expected{}
	}
	sharpness := 1 - last.ExitMPS/throughMPS
	return last.Aircraft.ExpectHover(px4CreepS*sharpness + last.px4LagS())
}

// Course is what is left of a mission: legs that the wind allows, and then perhaps a landing.
type Course struct {
	Velocity geo.Vec // at the start
	Legs     []energy.Leg
	// DescentM is that of the landing, and BelowHomeM how far under home it ends.
	DescentM, BelowHomeM float64
}

// Expect implements Airframe.
func (m *Multicopter) Expect(course *Course) (sum energy.Expected) {
	var last Passage
	aircraft := m.Aircraft()
	for i, leg := range course.Legs {
		next := Passage{aircraft, leg}
		if i == 0 {
			next.EntryMPS = min(max(course.Velocity.Dot(leg.Way.Unit()), 0), next.PaceMPS())
		} else {
			sum = sum.Then(m.Turn(&last, &next))
			sum = sum.Then(last.Expect())
		}
		last = next
	}
	sum = sum.Then(last.Expect())
	if course.DescentM > 0 {
		sum = sum.Then(aircraft.ExpectLanding(course.DescentM, course.BelowHomeM))
	}
	return sum
}
