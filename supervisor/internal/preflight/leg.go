package preflight

import (
	"iter"
	"math"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	stepS = 2
	// The energy model takes anything slower for an aircraft that the wind has stopped.
	leastSpeedMPS = 0.5
)

// leg is a straight flight, a wait or a descent to the ground.
type leg struct {
	fromItem, item int
	from, to       geo.Place
	velocity       geo.Vec
	cruiseMPS      float64 // which a steep leg does not reach, but to which the aircraft may speed up at its end
	timeS, hoverS  float64
	// The extra cost of a full stop at its end. It is cleared once the next leg's turn has decided how much of it applies.
	stopS, stopHoverS          float64
	returning, landing, curved bool
}

// step is a piece of a leg, short enough to be judged as one place and time.
type step struct {
	from, to      geo.Place
	timeS, hoverS float64
}

func (l *leg) steps() iter.Seq[step] {
	return func(yield func(step) bool) {
		count := max(math.Ceil(l.timeS/stepS), 1)
		way, s := geo.Offset(l.from.Point, l.to.Point), step{to: l.from, timeS: l.timeS / count, hoverS: l.hoverS / count}
		for i := 1.0; i <= count; i++ {
			s.from, s.to = s.to, l.to
			if i < count {
				s.to = geo.Place{Point: geo.Move(l.from.Point, way.Scale(i/count)), Height: l.from.Height + (l.to.Height-l.from.Height)*geo.AMSL(i/count)}
			}
			if !yield(s) {
				return
			}
		}
	}
}

func (c *course) add(l leg) {
	if c.end == tooLong || !(c.timeS+l.timeS <= maxFlightS) || len(c.legs) > maxVisits {
		c.end = tooLong
		return
	}
	if n := len(c.legs); n > 0 && c.legs[n-1].item != c.item {
		c.lastItem = c.legs[n-1].item
	}
	l.fromItem, l.item, l.from, l.returning, l.curved = c.lastItem, c.item, c.at, c.returning, c.curved
	c.legs, c.at, c.airborne = append(c.legs, l), l.to, !l.landing
	c.timeS, c.hoverS = c.timeS+l.timeS, c.hoverS+l.hoverS
}

// stop adds a fraction of the cost of a full stop to the last leg.
func (c *course) stop(share float64) {
	if len(c.legs) == 0 {
		return
	}
	l := &c.legs[len(c.legs)-1]
	timeS, hoverS := share*l.stopS, share*l.stopHoverS
	l.timeS, l.hoverS, l.stopS, l.stopHoverS = l.timeS+timeS, l.hoverS+hoverS, 0, 0
	c.timeS, c.hoverS = c.timeS+timeS, c.hoverS+hoverS
}

// stay adds a climb, descent or wait at the present position.
func (c *course) stay(height geo.AMSL, trip energy.Trip) {
	c.stop(1)
	cost := c.mover.Cost(&trip)
	c.add(leg{to: geo.Place{Point: c.at.Point, Height: height}, timeS: cost.TimeS, hoverS: cost.HoverS, landing: trip.DescentM > 0})
}

func (c *course) wait(seconds float64) {
	if seconds > 0 && c.airborne {
		c.stay(c.at.Height, energy.Trip{LoiterS: seconds})
	}
}

// land takes a landing zone's stated height over the terrain model's.
func (c *course) land() {
	ground := c.airspace.GroundAt(c.at.Point)
	for _, site := range c.airspace.Sites {
		if geo.DistanceM(site.Ground.Point, c.at.Point) < site.RadiusM {
			ground = site.Ground.Height
		}
	}
	if c.airborne {
		c.stay(min(ground, c.at.Height), energy.Trip{DescentM: max(float64(c.at.Height-ground), 1)})
	}
}

func (c *course) fly(to geo.Place) {
	const sameM = 0.1
	way := geo.Offset(c.at.Point, to.Point)
	if !c.airborne && way.Len() > sameM && to.Height > c.at.Height {
		c.fly(geo.Place{Point: c.at.Point, Height: to.Height})
	}
	climbM := float64(to.Height - c.at.Height)
	switch {
	case geo.DistanceM(c.at.Point, to.Point) > maxFlightS*c.speedMPS:
		c.end = tooLong
	case way.Len() > sameM:
		c.cruise(to, way, climbM)
	case climbM > sameM:
		c.stay(to.Height, energy.Trip{ClimbM: climbM})
	case climbM < -sameM:
		c.stay(to.Height, energy.Trip{LoiterS: -climbM / c.mover.DescentMPS})
	}
}

func (c *course) cruise(to geo.Place, way geo.Vec, climbM float64) {
	if n := len(c.legs); n > 0 {
		c.stop(energy.StopShare(c.legs[n-1].velocity, way))
	}
	// The energy model ends each leg in a stop, which a mission may not. Costing the leg at twice its length
	// separates the cruise from the stop.
	price := func(aircraft *energy.Aircraft, times float64) energy.Cost {
		return aircraft.Cost(&energy.Trip{Legs: []geo.Vec{way.Scale(times)}, SpeedMPS: max(c.speedMPS, leastSpeedMPS)})
	}
	aircraft := c.mover
	if math.IsInf(price(&aircraft, 1).TimeS, 1) {
		if c.windBound == 0 {
			c.windBound = c.item
		}
		aircraft.Air = energy.StatedAir(geo.Vec{}) // so that the fence is still checked
	}
	once, twice := price(&aircraft, 1), price(&aircraft, 2)
	l := leg{to: to, cruiseMPS: way.Len() / (twice.TimeS - once.TimeS), timeS: twice.TimeS - once.TimeS, hoverS: twice.HoverS - once.HoverS}
	l.stopS, l.stopHoverS = once.TimeS-l.timeS, once.HoverS-l.hoverS

	// A steep leg goes at the pace of its climb or descent.
	slowedS := max(climbM/aircraft.ClimbMPS-l.timeS, -climbM/aircraft.DescentMPS-l.timeS, 0)
	slowedBy := max(c.speedMPS, leastSpeedMPS) / c.speedMPS
	var lift energy.Load
	lift.Add(energy.Effort{ClimbMPS: max(climbM, 0)}, 1)
	liftS, _ := aircraft.Power.HoverS(&lift)
	l.timeS, l.hoverS = l.timeS*slowedBy+slowedS, l.hoverS*slowedBy+slowedS+liftS-1
	l.velocity = way.Scale(1 / l.timeS)
	c.add(l)
}

// followTerrain flies all but the end of a leg as Copter does one in the terrain frame: it is the height
// above ground that changes evenly.
func (c *course) followTerrain(to geo.Place) {
	const pieceM = 30
	from, way, ground := c.at, geo.Offset(c.at.Point, to.Point), c.airspace.GroundAt
	fromAGL, toAGL := from.Height-ground(from.Point), to.Height-ground(to.Point)
	for alongM := float64(pieceM); c.airborne && c.airspace.Terrain != nil && alongM < way.Len()-pieceM/2 && c.end == hovering; alongM += pieceM {
		share := alongM / way.Len()
		at := geo.Move(from.Point, way.Scale(share))
		c.fly(geo.Place{Point: at, Height: ground(at) + fromAGL + (toAGL-fromAGL)*geo.AMSL(share)})
	}
}
