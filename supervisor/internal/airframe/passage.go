package preflight

import "github.com/flightwarden/flightwarden/geofence/energy"

const (
	// PX4 loses this time in closing slowly on a sharp corner.
	px4CreepS = 0.5
	// It passes a waypoint only at its height, and loses this time at the end of the steepest legs. A climb lags more.
	px4ClimbLagS, px4DescentLagS = 8, 2
)

// passage is a leg as the energy model takes it, with the aircraft as it is set up at the time.
type passage struct {
	aircraft energy.Aircraft
	energy.Leg
}

func (p *passage) cost() energy.Expected { return p.aircraft.ExpectLeg(p.Leg) }

func (p *passage) paceMPS() float64 { return p.aircraft.PaceMPS(p.Leg) }

// px4LagS returns the time that PX4 loses in reaching the height at the leg's end.
func (p *passage) px4LagS() float64 {
	climbMPS := p.paceMPS() * p.RiseM / p.Way.Len()
	upShare, downShare := max(climbMPS/p.aircraft.ClimbMPS, 0), max(-climbMPS/p.aircraft.DescentMPS, 0)
	return px4ClimbLagS*upShare*upShare + px4DescentLagS*downShare*downShare
}

// stop makes the next leg begin from rest.
func (c *course) stop() { c.approach = nil }

// turnInto returns the speed at which the next leg is entered. The leg before was priced as
// ending in a stop, so it is priced again as ending in this corner.
func (c *course) turnInto(next *passage) float64 {
	last := c.approach
	if last == nil {
		return 0
	}
	stopping, throughMPS := last.cost(), min(last.paceMPS(), next.paceMPS())
	last.ExitMPS = min(c.vehicle.Params.Cornering.CornerMPS(last.Way, next.Way), throughMPS)
	turning := last.cost()
	c.extend(turning.TimeS-stopping.TimeS, turning.HoverS-stopping.HoverS)
	if c.vehicle.IsPX4() {
		sharpness := 1 - last.ExitMPS/throughMPS
		creeping := last.aircraft.ExpectHover(px4CreepS*sharpness + last.px4LagS())
		c.extend(creeping.TimeS, creeping.HoverS)
	}
	return last.ExitMPS
}
