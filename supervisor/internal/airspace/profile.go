package airspace

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// An aircraft that is this near a route's height is at it.
	heightSlackM = 3
	// A metre up and down again takes about as long as this many metres of level flight.
	climbWorthM = 8
	// A fixed ceiling may squeeze the clearance down to the first of these, and one above ground to the second.
	tightClearanceM, leastGroundClearanceM = 15, 8
	// A way round is looked for if the climb is more than this.
	detourClimbM = 30
	// It must cost less than this share of the way over, so that the choice does not go back and forth.
	detourShare = 0.9
)

// Aircraft is where a route begins.
type Aircraft struct {
	geo.Place
	Flown *Flown // nil if the ground is taken to be level with home
	Spots []SpotHeight
	// Under is the lowest altitude to which it may descend where it is.
	Under geo.AMSL
	// GroundIsUnknown says that no model, no setting and no autopilot gives the ground under it.
	GroundIsUnknown bool
}

// band is the altitudes at which a level leg may be flown.
type band struct{ low, high geo.AMSL }

func (b band) meets(other band) bool { return other.low <= b.high && other.high >= b.low }

// bandAt reports false where the ground leaves no room under a ceiling. Ground that the aircraft has
// already crossed above the ceiling may be crossed again, since the ceiling is the lesser danger.
func (m *Map) bandAt(s *section, flown *Flown) (b band, open bool) {
	top := m.top()
	b = band{s.highest + geo.AMSL(m.TerrainClearanceM), min(top, s.ceiling-geo.AMSL(m.verticalM))}
	switch {
	case !s.known:
		b.low = m.underCeiling(flown.Over(s.at, s.at))
	case b.low <= top:
	case s.highest+geo.AMSL(min(m.TerrainClearanceM, tightClearanceM)) <= top:
		b.low = top
	case flown.around(s.at) < m.Ceiling:
		return b, false
	}
	b.high = max(b.high, b.low)
	return b, true
}

// underCeiling brings a flown altitude down under the ceiling, if that is only a little way.
func (m *Map) underCeiling(flown geo.AMSL) geo.AMSL {
	if top := m.top(); flown-sureDescentM <= top {
		return min(flown, top)
	}
	return flown
}

// IsHighEnough reports whether a level leg from an aircraft keeps the clearance that our own routes would.
func (m *Map) IsHighEnough(from *Aircraft, to orb.Point, height geo.AMSL) bool {
	if height+approachSqueezeM < from.OverSpots(from.Point, to) {
		return false
	}
	if m.Terrain == nil {
		return height+heightSlackM >= m.underCeiling(from.Flown.Over(from.Point, to))
	}
	for s := range m.sections(from.Point, to) {
		if b, _ := m.bandAt(&s, from.Flown); height+heightSlackM < b.low {
			return false
		}
	}
	return true
}

// clearGround gives a route that keeps the fence the heights that also keep it off the ground. It
// reports false if there are none.
func (m *Map) clearGround(route *Route, buffer *Buffer, from *Aircraft) (found bool) {
	top, planned, overSpots := m.top(), route.Height, route.overSpots(from)
	staysOverSpots := from.Under > top && from.Height >= overSpots
	if m.isTooHighToApproach(overSpots) && !staysOverSpots {
		return false
	}
	lowest := min(max(route.Site.Approach, overSpots), top)
	if _, known := m.Elevation(route.Site.Ground.Point); !known && route.Site.Role == Destination && from.Flown != nil {
		lowest = max(lowest, m.underCeiling(from.Flown.Ahead))
	}
	if from.Under > top {
		lowest = from.Height // it may not come down here, so it stays over the ceiling
	}
	if m.Terrain == nil {
		at := from.Point
		for _, to := range route.Points {
			lowest, at = max(lowest, m.underCeiling(from.Flown.Over(at, to.Point))), to.Point
		}
		if lowest > m.Ceiling && from.Flown.isOnlyPlanned(lowest) {
			return false // a mission that would break the ceiling is no licence for us to
		}
		route.Level(max(planned, lowest))
	} else if route.Points = m.cheapestOverTerrain(buffer, from, route.Points, max(planned, lowest)); route.Points == nil {
		return false
	}
	route.Height = route.Points[0].Height
	at := from.Place
	for _, to := range route.Points {
		route.OverCeiling = route.OverCeiling || to.Height > top+1
		if to.Height != planned && !m.Airspace.IsSameAtAllHeights() && !m.isClearOfZones(at, to) {
			return false
		}
		at = to
	}
	return true
}

// isClearOfZones judges a climb or a descent at from, and then a level leg.
func (m *Map) isClearOfZones(from, to geo.Place) bool {
	over := geo.Place{Point: from.Point, Height: to.Height}
	return m.KeepsZones(from, over) && m.keepsBuffer(over, to, LeastClearanceM)
}

// cheapestOverTerrain steps a route over the ground or, if it is one straight leg, takes it round a hill when that is cheaper.
func (m *Map) cheapestOverTerrain(buffer *Buffer, from *Aircraft, corners []geo.Place, wanted geo.AMSL) []geo.Place {
	best := m.stepOver(buffer.stepped[:0], from, corners, wanted, -anyHeight)
	buffer.stepped = best.points
	if way := geo.Offset(from.Point, corners[0].Point); len(corners) == 1 && (best.blocked || best.climbM > detourClimbM) {
		// No way round saves the climb to the site itself.
		leastClimbM := max(float64(max(wanted, m.GroundAt(corners[0].Point)+geo.AMSL(m.TerrainClearanceM))-from.Height), 0)
		peak, across := best.peak, geo.Vec{East: way.North, North: -way.East}
		for _, share := range [...]float64{0.15, -0.15, 0.35, -0.35, 0.7, -0.7} {
			via := geo.Place{Point: geo.Move(peak, across.Scale(share)), Height: wanted}
			mostClimbM := math.Inf(1)
			if !best.blocked {
				mostClimbM = (detourShare*best.costM() - geo.DistanceM(from.Point, via.Point) - geo.DistanceM(via.Point, corners[0].Point)) / climbWorthM
			}
			if mostClimbM <= leastClimbM {
				continue
			}
			round := m.stepOver(buffer.spare[:0], from, []geo.Place{via, corners[0]}, wanted, from.Height+geo.AMSL(mostClimbM))
			buffer.spare = round.points
			if !round.blocked && !round.unknown && (best.blocked || round.costM() < detourShare*best.costM()) && m.isDetourClear(from.Place, round.points) {
				best, buffer.stepped, buffer.spare = round, buffer.spare, buffer.stepped
			}
		}
	}
	if best.blocked {
		return nil
	}
	return best.points
}

func (m *Map) isDetourClear(from geo.Place, points []geo.Place) bool {
	for _, to := range points {
		if over := (geo.Place{Point: from.Point, Height: to.Height}); !m.KeepsZones(from, over) || !m.keepsBuffer(over, to, m.clearanceM) {
			return false
		}
		from = to
	}
	return true
}

// staircase is level legs with a stop, and a climb or a descent, between them.
type staircase struct {
	points           []geo.Place
	lengthM, climbM  float64
	peak             orb.Point // where it must be highest
	blocked, unknown bool
}

func (s *staircase) costM() float64 { return s.lengthM + climbWorthM*s.climbM }

// stepOver keeps each height for as far as it can, since every change costs a stop, and changes it as little as it must.
// It gives up, blocked, at ground that calls for more than highest.
func (m *Map) stepOver(points []geo.Place, from *Aircraft, corners []geo.Place, wanted, highest geo.AMSL) (stairs staircase) {
	everything := band{geo.AMSL(math.Inf(-1)), geo.AMSL(math.Inf(1))}
	run, last, peak := everything, everything, everything.low
	first, at, lastAt, level := 0, from.Point, from.Point, from.Height
	endRun := func() {
		wanted = min(max(wanted, run.low), run.high)
		stairs.climbM, level = stairs.climbM+max(float64(wanted-level), 0), wanted
		for ; first < len(points); first++ {
			points[first].Height = wanted
		}
	}
	for _, corner := range corners {
		for s := range m.sections(at, corner.Point) {
			b, open := m.bandAt(&s, from.Flown)
			stairs.blocked, stairs.unknown = stairs.blocked || !open, stairs.unknown || !s.known
			if b.low > highest {
				return staircase{points: points, blocked: true}
			}
			if b.low > peak {
				peak, stairs.peak = b.low, s.at
			}
			if !run.meets(b) {
				points = append(points, geo.Place{Point: orb.Point{math.Remainder(lastAt.Lon(), 360), lastAt.Lat()}})
				endRun()
				run = last
			}
			// At a cliff no height suits both sides, and the ground matters more than the ceiling.
			run.low = max(run.low, b.low)
			run.high, last, lastAt = max(min(run.high, b.high), run.low), b, s.at
		}
		points, stairs.lengthM, at = append(points, corner), stairs.lengthM+geo.DistanceM(at, corner.Point), corner.Point
	}
	endRun()
	stairs.points = points
	return stairs
}
