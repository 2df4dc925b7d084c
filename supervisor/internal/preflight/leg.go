package preflight

import (
	"cmp"
	"iter"
	"math"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
)

const (
	stepS = 2
	// The energy model takes anything slower for an aircraft that the wind has stopped.
	leastSpeedMPS = 0.5
	// The share of hover power that idling motors draw.
	idleShare = 0.15
)

// leg is a straight flight, a wait or a descent to the ground.
type leg struct {
	fromItem, item int
	from, to       geo.Place
	velocity       geo.Vec
	cruiseMPS      float64 // which a steep leg does not reach, but to which the aircraft may speed up at its end
	timeS, hoverS  float64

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

// extend adds to the cost of the last leg.
func (c *course) extend(timeS, hoverS float64) {
	l := &c.legs[len(c.legs)-1]
	l.timeS, l.hoverS = l.timeS+timeS, l.hoverS+hoverS
	if c.timeS, c.hoverS = c.timeS+timeS, c.hoverS+hoverS; c.timeS > maxFlightS {
		c.end = tooLong
	}
}

// stay adds a climb, descent or wait at the present position.
func (c *course) stay(height geo.AMSL, cost energy.Expected, landing bool) {
	c.stop()
	c.add(leg{to: geo.Place{Point: c.at.Point, Height: height}, timeS: cost.TimeS, hoverS: cost.HoverS, landing: landing})
}

func (c *course) wait(seconds float64) {
	switch {
	case !(seconds > 0):
	case c.airborne:
		c.stay(c.at.Height, c.mover.ExpectHover(seconds), false)
	case len(c.legs) > 0: // between two flights, with the motors turning
		c.extend(seconds, idleShare*seconds)
	}
}

// land takes a landing zone's stated height over the terrain model's.
func (c *course) land() {
	ground := c.airspace.LandingGroundAt(c.at.Point)
	for _, site := range c.airspace.Sites {
		if geo.DistanceM(site.Ground.Point, c.at.Point) <= site.RadiusM { // the destination has no radius
			ground = site.Ground.Height
		}
	}
	if c.airborne {
		c.stay(min(ground, c.at.Height), c.mover.ExpectLanding(max(float64(c.at.Height-ground), 1), float64(c.home.Height-ground)), true)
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
	case math.Abs(climbM) > sameM:
		c.stay(to.Height, c.mover.ExpectClimb(climbM), false)
	}
}

func (c *course) cruise(to geo.Place, way geo.Vec, climbM float64) {
	p := &airframe.Passage{Aircraft: c.mover, Leg: energy.Leg{Way: way, RiseM: climbM, SpeedMPS: c.speedMPS}}
	if p.Aircraft.GroundMPS(way, leastSpeedMPS) < leastSpeedMPS {
		c.windBound = cmp.Or(c.windBound, c.item)
		p.Aircraft.Air = energy.StatedAir(geo.Vec{}) // so that the fence is still checked
	}
	c.turnInto(p)
	cost := p.Expect()
	c.add(leg{
		to: to, velocity: way.Unit().Scale(p.PaceMPS()), cruiseMPS: p.Aircraft.GroundMPS(way, c.speedMPS),
		timeS: cost.TimeS, hoverS: cost.HoverS,
	})
	if c.stop(); c.end != tooLong {
		c.approach = p
	}
}

// stop makes the next leg begin from rest.
func (c *course) stop() { c.approach = nil }

// turnInto prices the leg before again as ending in this corner, since it was priced as ending in a stop.
func (c *course) turnInto(next *airframe.Passage) {
	if last := c.approach; last != nil {
		stopping := last.Expect()
		turning := c.airframe.Turn(last, next)
		turning = turning.Then(last.Expect())
		c.extend(turning.TimeS-stopping.TimeS, turning.HoverS-stopping.HoverS)
	}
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
