package planner

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// A forced landing keeps this far from a no-land area, plus the error of the position and this long a drift with the wind.
	refugeMarginM, driftS = 10, 2
	// Unless that margin leaves this much energy to spare, it will do to be outside at all.
	marginSpareS, leastRefugeMarginM = 10, 3
	// A refuge lies this much beyond each margin, so that an aircraft that arrives there has it.
	arrivalSlackM = 2
	// A refuge is kept until it is this far over budget, so that one reading does not end the way half flown.
	keptWithinS = 3
	// A pack gives at least this much more once its gauge reads empty.
	pastEmptyS = 10
	// With unknown energy, open ground is looked for within this distance.
	blindReachM = 500
)

// ForcedLanding is where the aircraft would come down if it had to now.
type ForcedLanding struct {
	// Option is the way to a refuge, or else just the descent.
	Option
	Over string // the no-land area that it would come down in, if any
}

// Moves reports whether it first flies to a refuge.
func (f *ForcedLanding) Moves() bool { return f.Legal() }

// StraightDown returns a landing at the place where the aircraft would stop.
func (p *Planner) StraightDown(heightM float64) (down ForcedLanding) {
	rest := p.restPoint()
	p.below = p.start.Height - geo.AMSL(heightM)
	down.Site, down.Cost = p.airspace.RefugeAt(rest), p.Descent(heightM)
	if area := p.airspace.NoLandAt(rest); area.Metres <= 0 {
		down.Over = area.Zone
	}
	return down
}

func (p *Planner) restPoint() orb.Point {
	velocity := p.start.Velocity
	return geo.Move(p.start.Point, velocity.Unit().Scale(p.airframe.StopM(velocity.Len())))
}

func (p *Planner) refugeMarginM() float64 {
	return refugeMarginM + p.start.PositionErrorM + driftS*p.start.Wind.Len()
}

// FindRefuge improves on a landing straight down, if the ground there is unfit or too far below, and better is in
// reach. It goes by the last Plan. The aircraft may be bound for a place over a refuge, which is kept for as long as
// it can be reached.
func (p *Planner) FindRefuge(down ForcedLanding, boundFor geo.Place) ForcedLanding {
	m, rest, likelyS, marginM := p.airspace, down.Site.Ground.Point, p.start.LikelyS, p.refugeMarginM()
	clearM, slopeWorthM := m.NoLandAt(rest).Metres, m.SlopeWorthM(rest)
	isOver, isModelled := clearM < leastRefugeMarginM, m.Terrain != nil
	lastS := p.lastBudgetS(&down)
	budgetS := max(lastS, down.HoverS)
	if geo.Valid(boundFor.Point) {
		if way, found := p.wayOnTo(boundFor); found && way.Within(budgetS+p.overdraftS(&way)+keptWithinS) {
			return ForcedLanding{Option: way}
		}
	}
	wide := airspace.Wanted{MarginM: marginM + arrivalSlackM, WithinM: budgetS * p.vehicle.Params.CruiseMPS}
	if math.IsNaN(wide.WithinM) {
		wide.WithinM = blindReachM
	}
	level := wide
	if isModelled {
		level.WorthM, wide.WorthM = m.SlopeWorthM, p.descentWorthM
	}
	if clearM >= marginM { // only the slope is against landing here
		const stopAndGoM = 60
		level.WithinM = min(level.WithinM, slopeWorthM-stopAndGoM)
	}
	narrow := wide
	narrow.MarginM = leastRefugeMarginM + arrivalSlackM
	// Each search asks less of the ground, and leaves less of the energy.
	for _, s := range [...]search{
		{isNeeded: isModelled && (clearM < marginM || slopeWorthM > 0), Wanted: level, bySlope: true, isOptional: clearM >= marginM, budgetS: likelyS - p.limits.Energy.Reserve.Seconds()},
		{isNeeded: clearM < marginM, Wanted: wide, budgetS: likelyS - marginSpareS},
		{isNeeded: isOver, Wanted: narrow, budgetS: lastS, atLikelyCost: true, countsOnHill: lastS > likelyS},
		{isNeeded: isOver, Wanted: narrow, budgetS: lastS, atLikelyCost: true, countsOnHill: lastS > likelyS, nearFence: true},
		{isNeeded: isModelled && !isOver && likelyS < down.MostS, Wanted: narrow, budgetS: down.LeastS},
	} {
		if way, found := p.bestRefuge(rest, &s); found {
			return ForcedLanding{Option: way}
		}
	}
	return down
}

// lastBudgetS returns the most that a way out of a no-land area may cost. Once a descent to home's level is out
// of reach, only a hill can save the aircraft, so there is nothing to lose by counting on one. The way out then gets a
// third of what would be spare if the flight had followed the ground.
func (p *Planner) lastBudgetS(down *ForcedLanding) float64 {
	likelyS := p.start.LikelyS
	if !p.start.GroundIsUnknown || !(likelyS+pastEmptyS < down.HoverS) {
		return likelyS
	}
	overHill := p.Descent(max(p.leastFlownM(), leastMissionHeightM))
	return down.HoverS + max(likelyS-overHill.HoverS, 0)/3
}

// overdraftS returns how far the last way out of a no-land area may go over its budget: by what a hill is likely to
// save, or else by half of the charge that the gauge leaves out. That half is kept if there may be a valley below.
func (p *Planner) overdraftS(way *Option) float64 {
	ground := way.Site.Ground
	return max(p.unseenHillS(ground.Point), p.start.UnusableS/2-p.valleyAtS(ground))
}

// descentWorthM returns the distance that would take as long as the climb and the descent to a point. On a
// hillside, the nearest open ground may be far below.
func (p *Planner) descentWorthM(at orb.Point) float64 {
	m, params := p.airspace, &p.vehicle.Params
	ground := m.GroundAt(at)
	aglM := float64(p.start.Height - ground)
	climbM, descentM := max(m.TerrainClearanceM-aglM, 0), max(aglM, m.TerrainClearanceM)
	return (climbM/params.ClimbMPS + descentM/params.DescentMPS + p.belowHomeS(ground, descentM)) * params.CruiseMPS
}

// search is what one look for a refuge asks of the ground and of the way there.
type search struct {
	airspace.Wanted
	isNeeded     bool
	budgetS      float64
	atLikelyCost bool // otherwise the budget must cover the greatest cost, with no hill, and any valley
	bySlope      bool // the spot with the best score is taken, and not the cheapest
	isOptional   bool // the aircraft stays unless a spot's score is within WithinM
	countsOnHill bool // the budget is there only if the flight has followed the ground
	nearFence    bool // the clearance from the fence is given up
}

// bestRefuge prices every spot, since neither the wind nor a climb is in their scores.
func (p *Planner) bestRefuge(from orb.Point, s *search) (way Option, found bool) {
	if !s.isNeeded {
		return way, false
	}
	m := p.airspace
	if p.spots = m.OpenGround(p.spots[:0], from, s.Wanted); m.Terrain == nil && p.start.Flown != nil {
		p.addLaneSpots(s.Wanted)
	}
	var best orb.Point
	bestS, fence := math.Inf(1), m.Airspace.Between(p.start.Height, p.start.Height)
	for _, spot := range p.spots {
		if s.isOptional && spot.ScoreM > s.WithinM || !s.nearFence && fence.At(spot.Point).Metres < airspace.LeastClearanceM+arrivalSlackM {
			continue
		}
		if way, found = p.wayToRefuge(spot.Point); !found {
			continue
		}
		hillS, valleyS := p.unseenHillS(spot.Point), p.valleyAtS(way.Site.Ground)
		neededS, scoreS := way.MostS+valleyS, way.HoverS-hillS+valleyS
		switch {
		case s.bySlope:
			scoreS = spot.ScoreM / p.vehicle.Params.CruiseMPS
		case s.atLikelyCost && way.Height > p.start.Height+OverheadM: // a climb that is given up leaves the aircraft worse off
			neededS = way.MostS - p.overdraftS(&way)
		case s.atLikelyCost:
			neededS = way.HoverS - p.overdraftS(&way)
		}
		if s.countsOnHill {
			downhillS := p.downhillS(spot.Point)
			neededS, scoreS = neededS+downhillS, scoreS+downhillS
		}
		if !(s.budgetS < neededS) && scoreS < bestS {
			best, bestS = spot.Point, scoreS
		}
	}
	if !geo.Valid(best) {
		return way, false
	}
	return p.wayToRefuge(best) // the routes share one buffer
}

// wayOnTo keeps the altitude that was chosen for unknown ground. Chosen afresh, it would rise as the aircraft climbed to it.
func (p *Planner) wayOnTo(over geo.Place) (way Option, found bool) {
	if p.airspace.Terrain != nil {
		return p.wayToRefuge(over.Point)
	}
	from := p.withSureSpots(p.start.Aircraft)
	from.Flown = nil
	return p.legToRefuge(&from, over.Point, max(over.Height, from.Height))
}

// wayToRefuge chooses an altitude that clears the ground on the way.
func (p *Planner) wayToRefuge(at orb.Point) (way Option, found bool) {
	from, height := p.withSureSpots(p.start.Aircraft), p.start.Height
	_, isModelled := p.airspace.Elevation(from.Point) // the autopilot's own data gives only the ground straight below
	if !isModelled && !p.start.LevelGround && p.start.Track != nil && !p.start.Track.footprint.covers(from.Point, at) {
		height = max(height, p.aboveUnseenSlope(at), p.missionOver(from.Place, geo.Place{Point: at, Height: from.Height}))
	}
	neededHeight := height
	if p.airspace.Terrain == nil {
		neededHeight = max(height, from.Flown.Over(from.Point, at))
	}
	if neededHeight > from.Height {
		if overLanes := p.aboveLanes(at, usualRiseSlope); overLanes < neededHeight {
			height, from.Flown = max(overLanes, from.Height), nil // whatever was flown elsewhere
		}
	}
	return p.legToRefuge(&from, at, height)
}

func (p *Planner) legToRefuge(from *airspace.Aircraft, at orb.Point, height geo.AMSL) (way Option, found bool) {
	m, over := p.airspace, geo.Place{Point: at, Height: from.Height}
	if height < m.Ceiling { // in the ceiling's buffer, the aircraft would be brought down again
		height = min(height, max(m.TopAt(from.Point), from.Height))
	}
	p.refugePoint[0] = over
	route := airspace.Route{Site: p.refugeAt(at), Height: height, Points: p.refugePoint[:]}
	isOverhead := geo.DistanceM(from.Point, at) < OverheadM
	if !isOverhead && (!m.CanDescend(over) || !m.IsClear(from.Place, over) || !m.Vet(&route, &p.refugeBuffer, from)) {
		return way, false
	}
	return p.priceLegs(route), route.Height < m.Ceiling || isOverhead
}

// refugeAt takes ground that no model has to fall away from that under the aircraft, as far as home's level.
func (p *Planner) refugeAt(at orb.Point) airspace.Site {
	site := p.airspace.RefugeAt(at)
	if _, known := p.airspace.Elevation(at); !known {
		site.Ground.Height = min(p.below, max(site.Ground.Height, p.below-geo.AMSL(fallSlope*geo.DistanceM(p.start.Point, at))))
	}
	return site
}

// Crossing returns the cost of flying on along a way until a no-land area that begins within aheadS of flight
// is behind, and of landing there. It reports false if there is no such area.
func (p *Planner) Crossing(way *Option, aheadS float64) (cost energy.Cost, found bool) {
	m, marginM := p.airspace, p.refugeMarginM()
	leg := geo.Offset(p.start.Point, way.Points[0].Point)
	seenM := min(geo.DistanceM(p.start.Point, p.restPoint())+aheadS*p.start.Velocity.Len(), leg.Len())
	seen := geo.Move(p.start.Point, leg.Unit().Scale(seenM))
	if m.NoLandAt(seen).Metres >= marginM {
		return cost, false
	}
	beyond := m.OpenGroundTowards(seen, leg.Unit(), airspace.Wanted{MarginM: marginM, WithinM: leg.Len() - seenM})
	if !geo.Valid(beyond.Point) {
		return way.Cost, true
	}
	over := [...]geo.Place{{Point: beyond.Point, Height: way.Height}}
	p.layOut(&airspace.Route{Site: m.RefugeAt(beyond.Point), Height: way.Height, Points: over[:]}, p.vehicle.Params.CruiseMPS)
	return p.airframe.Cost(&p.trip), true
}

// Reach is how far the aircraft can still fly and land on each of several bearings, clockwise from north.
type Reach [16]float64

// Reach allows for the wind, but not for the fence or the hills. It is all NaN while the energy is unknown.
func (p *Planner) Reach(heightM float64) (reach Reach) {
	const probeM = 500
	for i := range reach {
		east, north := math.Sincos(2 * math.Pi * float64(i) / float64(len(reach)))
		p.trip = energy.Trip{Legs: append(p.trip.Legs[:0], geo.Vec{East: east, North: north}.Scale(probeM)), SpeedMPS: p.vehicle.Params.CruiseMPS, DescentM: max(heightM, 1)}
		if cost := p.airframe.Cost(&p.trip); cost.PerMetreS > 0 || math.IsNaN(p.start.LikelyS) {
			reach[i] = max(probeM+(p.start.LikelyS-cost.MostS)/cost.PerMetreS, 0)
		}
	}
	return reach
}
