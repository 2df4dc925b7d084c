package preflight

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

// cornering is how an autopilot passes a waypoint, with its default parameters.
type cornering struct {
	radiusM, turnMPS2 float64
	// The time lost in closing slowly on a sharp corner, and on the height at the end of a steep leg.
	creepS, settleS float64
}

var (
	copterCornering = cornering{radiusM: 2, turnMPS2: 5}
	px4Cornering    = cornering{radiusM: 2, turnMPS2: 1.5, creepS: 0.5, settleS: 4}
)

// speedMPS returns the speed on an arc that cuts a corner within the waypoint's radius. It is +Inf on a straight line.
func (k cornering) speedMPS(in, out geo.Vec) float64 {
	turnRad := math.Abs(math.Atan2(in.Cross(out), in.Dot(out)))
	return math.Sqrt(k.turnMPS2 * k.radiusM / math.Tan(turnRad/2))
}

// passage is a leg as the energy model takes it, with the aircraft as it is set up at the time.
type passage struct {
	aircraft energy.Aircraft
	energy.Leg
}

func (p *passage) cost() energy.Expected { return p.aircraft.ExpectLeg(p.Leg) }

func (p *passage) paceMPS() float64 { return p.aircraft.PaceMPS(p.Leg) }

// steepness is 0 for a level leg, and 1 for one that is flown at the full rate of climb or descent.
func (p *passage) steepness() float64 {
	climbMPS := p.paceMPS() * p.RiseM / p.Way.Len()
	return max(climbMPS/p.aircraft.ClimbMPS, -climbMPS/p.aircraft.DescentMPS)
}

// stop makes the next leg begin from rest.
func (c *course) stop() { c.approach = nil }

// turnInto returns the speed at which the next leg is entered. The leg before was priced as
// ending in a stop, so it is priced again as ending in this corner.
func (c *course) turnInto(next *passage) float64 {
	last, corners := c.approach, copterCornering
	if last == nil {
		return 0
	}
	if c.vehicle.IsPX4() {
		corners = px4Cornering
	}
	stopping, throughMPS := last.cost(), min(last.paceMPS(), next.paceMPS())
	last.ExitMPS = min(corners.speedMPS(last.Way, next.Way), throughMPS)
	sharpness, steepness := 1-last.ExitMPS/throughMPS, last.steepness()
	turning, creeping := last.cost(), last.aircraft.ExpectHover(corners.creepS*sharpness+corners.settleS*steepness*steepness)
	c.extend(turning.TimeS+creeping.TimeS-stopping.TimeS, turning.HoverS+creeping.HoverS-stopping.HoverS)
	return last.ExitMPS
}
