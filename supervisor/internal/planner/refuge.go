package planner

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// A forced landing keeps this far from a no-land area, plus the error of the position and this long a drift with the wind.
	refugeMarginM, driftS = 10, 2
	// With no energy for that margin, it will do to be outside at all.
	leastRefugeMarginM = 3
	// A refuge lies this much beyond the margin, so that an aircraft that arrives there has it.
	arrivalSlackM = 2
	// Only so many of the best spots are routed to and priced.
	pricedSpots = 4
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

// FindRefuge improves on a landing straight down, if the ground there is unfit and better is in reach. It goes by
// the last Plan. The aircraft may be bound for a place over a refuge, which is kept for as long as it can be reached.
func (p *Planner) FindRefuge(down ForcedLanding, boundFor geo.Place) ForcedLanding {
	if geo.Valid(boundFor.Point) {
		if way, found := p.wayOnTo(boundFor); found && way.Within(p.start.LikelyS) {
			return ForcedLanding{Option: way}
		}
	}
	m, rest, marginM := p.airspace, down.Site.Ground.Point, p.refugeMarginM()
	clearM, slopeWorthM := m.NoLandAt(rest).Metres, m.SlopeWorthM(rest)
	reachM := cmp.Or(max((p.start.LikelyS-down.LeastS)*p.vehicle.Params.CruiseMPS, 0), 1)
	if math.IsNaN(reachM) {
		reachM = blindReachM
	}
	// Each try asks less of the ground, and leaves less of the energy.
	for _, try := range [...]struct {
		isNeeded bool
		wanted   airspace.Wanted
		spareS   float64
		atWorst  bool    // the way must be affordable at its greatest cost, and not only at its likely one
		fenceM   float64 // the least clearance from the fence, which is given up last
	}{
		{m.Terrain != nil && (clearM < marginM || slopeWorthM > 0), airspace.Wanted{MarginM: marginM + arrivalSlackM, Level: true, WithinM: reachM}, p.limits.Energy.Reserve.Seconds(), true, airspace.LeastClearanceM},
		{clearM < marginM, airspace.Wanted{MarginM: marginM + arrivalSlackM, WithinM: reachM}, 0, true, airspace.LeastClearanceM},
		{clearM < leastRefugeMarginM, airspace.Wanted{MarginM: leastRefugeMarginM + arrivalSlackM, WithinM: reachM}, 0, false, airspace.LeastClearanceM},
		{clearM < leastRefugeMarginM, airspace.Wanted{MarginM: leastRefugeMarginM + arrivalSlackM, WithinM: reachM}, 0, false, 0},
	} {
		if !try.isNeeded {
			continue
		}
		worthM := math.Inf(1)
		if clearM >= marginM { // only the slope is against landing here
			const stopAndGoM = 60
			worthM = slopeWorthM - stopAndGoM
			try.wanted.WithinM = min(try.wanted.WithinM, worthM)
		}
		p.spots = slices.DeleteFunc(m.OpenGround(p.spots[:0], rest, try.wanted), func(s airspace.Spot) bool { return s.ScoreM > worthM })
		switch {
		case m.Terrain == nil && p.start.Flown != nil:
			p.putLanesFirst(try.wanted)
		case m.Terrain != nil && !try.wanted.Level:
			p.rankByDescent()
		}
		fence := m.Airspace.Between(p.start.Height, p.start.Height)
		p.spots = slices.DeleteFunc(p.spots, func(s airspace.Spot) bool { return fence.At(s.Point).Metres < try.fenceM })
		way, found := p.bestRefuge(try.wanted.Level)
		neededS := way.HoverS
		if try.atWorst || way.Height > p.start.Height+OverheadM { // a climb that is given up leaves the aircraft worse off
			neededS = way.MostS
		}
		if found && !(p.start.LikelyS < neededS+try.spareS) {
			return ForcedLanding{Option: way}
		}
	}
	return down
}

// rankByDescent adds each spot's climb and descent to its score, as the distance that would take as long. On a
// hillside, the nearest open ground may be far below.
func (p *Planner) rankByDescent() {
	m, params := p.airspace, &p.vehicle.Params
	for i := range p.spots {
		aglM := float64(p.start.Height - m.GroundAt(p.spots[i].Point))
		verticalS := max(m.TerrainClearanceM-aglM, 0)/params.ClimbMPS + max(aglM, m.TerrainClearanceM)/params.DescentMPS
		p.spots[i].ScoreM += verticalS * params.CruiseMPS
	}
	slices.SortStableFunc(p.spots, func(a, b airspace.Spot) int { return cmp.Compare(a.ScoreM, b.ScoreM) })
}

// putLanesFirst adds the nearest open ground on each lane. Over unknown ground, any other way may need a long climb.
func (p *Planner) putLanesFirst(wanted airspace.Wanted) {
	for _, l := range [...]lane{p.behind, p.ahead} {
		if end := l.straightEnd(); geo.Valid(end) && geo.DistanceM(p.start.Point, end) > OverheadM {
			way := geo.Offset(p.start.Point, end)
			onLane := airspace.Wanted{MarginM: wanted.MarginM, WithinM: min(wanted.WithinM, way.Len())}
			if spot := p.airspace.OpenGroundTowards(p.start.Point, way.Unit(), onLane); geo.Valid(spot.Point) {
				p.spots = slices.Insert(p.spots, 0, spot)
			}
		}
	}
}

// bestRefuge prices the first few spots that can be flown to, since the wind is not in their scores.
func (p *Planner) bestRefuge(bySlope bool) (way Option, found bool) {
	var best orb.Point
	bestS, priced := math.Inf(1), 0
	for i := 0; i < len(p.spots) && priced < pricedSpots; i++ {
		at := p.spots[i].Point
		if way, found = p.wayToRefuge(at); !found {
			continue
		}
		if priced++; bySlope {
			way.HoverS += p.airspace.SlopeWorthM(at) / p.vehicle.Params.CruiseMPS
		}
		if way.HoverS < bestS {
			best, bestS = at, way.HoverS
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
	from := p.start.Aircraft
	from.Flown = nil
	return p.legToRefuge(&from, over.Point, max(over.Height, from.Height))
}

// wayToRefuge chooses an altitude that clears the ground on the way.
func (p *Planner) wayToRefuge(at orb.Point) (way Option, found bool) {
	from, height := p.start.Aircraft, p.start.Height
	isShownClear := !from.GroundIsUnknown || p.start.Track == nil || p.start.Track.footprint.covers(from.Point, at)
	for _, l := range [...]lane{p.behind, p.ahead} {
		laneHeight, isOnIt := l.heightFor(from.Point, at)
		if isShownClear = isShownClear || isOnIt; isOnIt && p.airspace.Terrain == nil && laneHeight < from.Flown.Over(from.Point, at) {
			height, from.Flown = max(laneHeight, from.Height), nil // whatever was flown elsewhere
		}
	}
	if !isShownClear {
		height = max(height, p.aboveUnseenSlope(at))
	}
	return p.legToRefuge(&from, at, height)
}

func (p *Planner) legToRefuge(from *airspace.Aircraft, at orb.Point, height geo.AMSL) (way Option, found bool) {
	m, over := p.airspace, geo.Place{Point: at, Height: from.Height}
	p.refugePoint[0] = over
	route := airspace.Route{Site: p.refugeAt(at), Height: height, Points: p.refugePoint[:]}
	isOverhead := geo.DistanceM(from.Point, at) < OverheadM
	if !isOverhead && (!m.CanDescend(over) || !m.IsClear(from.Place, over) || !m.Vet(&route, &p.refugeBuffer, from)) {
		return way, false
	}
	return p.priceLegs(route), true
}

// aboveUnseenSlope returns the altitude that clears a steep hillside between the aircraft and a point that it has not
// flown over. The flight is taken to have followed the ground no higher than it ever flew above home.
func (p *Planner) aboveUnseenSlope(at orb.Point) geo.AMSL {
	const slope, leastHeightM = 0.6, 10
	start := &p.start
	heightM := max(min(start.Height, start.Track.footprint.lowest)-p.airspace.Source.Home.Height, leastHeightM)
	return start.Height - heightM + geo.AMSL(slope*geo.DistanceM(start.Point, at))
}

// refugeAt takes ground that no model has to fall away from that under the aircraft, as far as home's level.
func (p *Planner) refugeAt(at orb.Point) airspace.Site {
	const slope = 0.3
	site := p.airspace.RefugeAt(at)
	if _, known := p.airspace.Elevation(at); !known {
		site.Ground.Height = min(p.below, max(site.Ground.Height, p.below-geo.AMSL(slope*geo.DistanceM(p.start.Point, at))))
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
