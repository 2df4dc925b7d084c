package planner

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// A mission stands for a return, energy allowing, if it takes no more than this share of the direct way, plus this.
	finishShare, finishSlackS = 1.25, 20
	// A return that saves less than this is not worth a mission that would land with its reserve even at worst.
	littleS = 15
)

// Rest is the rest of a mission. Its Cost is as cautious as that of any other way, so that they can be compared.
type Rest struct {
	Option
	// ExpectedS is the best estimate of its energy, which takes credit for a tailwind and for the corners that are cut.
	ExpectedS float64
}

// weighFinishing prices the rest of the mission, and makes it the return if a command would gain nothing.
func (p *Planner) weighFinishing(ways *Ways) {
	start, rest, direct := &p.start, &ways.Rest, &ways.Return
	var end mavlink.MissionEnd
	isUnderWay := start.Committed && p.finishing
	mayClimb := !isUnderWay && direct.Legal() && !(start.WorstS < direct.PaddedS(p.limits.Energy.ReturnFactor))
	if *rest, end = p.priceRest(); !rest.Legal() || mayClimb && p.mayMeetUnseenHills(&rest.Option) || p.isHomeSurer(&rest.Option, ways.Home()) {
		return
	}
	isLow := p.MarginS(&ways.Reserved, start.WorstS) <= 0
	switch {
	case end == mavlink.Returns && !isLow && !isUnderWay:
		// It would fly the same return later, so only a shortage of energy gains nothing by flying it now.
	case !direct.Legal() || rest.HoverS < direct.HoverS+sameCostS || p.savesLittle(direct, rest, isUnderWay):
		ways.Finishes = !start.Committed || rest.Site.Ground.Point == p.boundFor.Ground.Point
	case isUnderWay || rest.Site == direct.Site && rest.HoverS < finishShare*direct.HoverS+finishSlackS:
		ways.Finishes = !(p.FinishMarginS(rest, start.WorstS, start.LikelyS) < 0)
	}
	if ways.Finishes {
		ways.Return = rest.Option
	}
}

// savesLittle reports whether a return is hardly cheaper than the best estimate of the mission. That estimate flatters
// the mission beside a cautious return, so it counts only while the worst case gets there.
func (p *Planner) savesLittle(direct *Option, rest *Rest, isUnderWay bool) bool {
	worstS := p.start.WorstS
	isSure := worstS > rest.ExpectedS+p.limits.Energy.Reserve.Seconds() || isUnderWay && worstS > rest.MostS
	return isSure && rest.ExpectedS < direct.HoverS+littleS
}

// priceRest returns the rest of the mission, if that is a legal and fairly direct way to a site.
func (p *Planner) priceRest() (way Rest, end mavlink.MissionEnd) {
	const windingShare, windingM = 2, 500
	start, base := &p.start, p.start.Destination
	if !start.MayFinish {
		return way, end
	}
	if !geo.Valid(base) {
		base = p.airspace.Source.Home.Point
	}
	p.rest, end = mavlink.RestOfMission(p.rest[:0], &start.Departure, windingShare*geo.DistanceM(start.Point, base)+windingM)
	p.rest = slices.CompactFunc(p.rest, func(a, b geo.Place) bool { return geo.DistanceM(a.Point, b.Point) < OverheadM })
	switch site := p.siteAt(base); {
	case end == mavlink.Lands && site >= 0 && base == start.Destination:
		way = p.priceWaypoints(p.airspace.Sites[site])
	case end == mavlink.Returns:
		way = p.priceWithReturn()
	}
	if !p.isFlyable(way.Points) {
		return Rest{}, end
	}
	return way, end
}

// MissionLeft roughly prices all of the mission's remaining legs, and the way from there to its landing or to home. It
// goes by the last Plan, and leaves out waits and jumps.
func (p *Planner) MissionLeft() Option {
	start, end := &p.start, p.airspace.Source.Home
	items := start.Departure.Mission[min(max(start.Departure.Item, 0), len(start.Departure.Mission)):]
	p.left = mavlink.Waypoints(p.left[:0], items, end.Height)
	if geo.Valid(start.Destination) {
		end = geo.Place{Point: start.Destination, Height: p.airspace.LandingGroundAt(start.Destination)}
	}
	p.left = append(p.left, geo.Place{Point: end.Point, Height: start.Height})
	route := airspace.Route{Site: airspace.Site{Ground: end}, Height: start.Height, Points: p.left}
	p.layOut(&route, start.MissionMPS)
	p.trip.Flowing = true
	p.addSlopes(start.Place, p.left)
	return Option{route, p.airframe.Cost(&p.trip)}
}

// priceWaypoints estimates the cost of flying through p.rest, and down to a site under the last of them. A site
// that is the last of them ends the trip in the air.
func (p *Planner) priceWaypoints(site airspace.Site) Rest {
	start, trip := &p.start, &p.trip
	route := airspace.Route{Site: site, Height: start.Height, Points: p.rest}
	p.layOut(&route, p.vehicle.MeanSpeedMPS(&start.Departure, start.MissionMPS))
	trip.StopS, trip.StopAt, trip.Flowing = 0, geo.Vec{}, true
	from := p.addSlopes(start.Place, p.rest)
	if trip.DescentM = 0; site.Ground != from {
		trip.DescentM = max(float64(from.Height-site.Ground.Height), 1)
		p.slowBelowHome(site)
	}
	cost := p.airframe.Cost(trip)
	return Rest{Option{route, cost}, p.expectedS(cost.HoverS, site)}
}

// expectedS walks p.rest through its corners, as the preflight check does. It returns the cautious cost instead where
// the walk is no surer: with no leg to walk, or with a landing on ground whose height is a guess among hills.
func (p *Planner) expectedS(cautiousS float64, site airspace.Site) float64 {
	const leastShare = 0.85 // of the cautious cost; a wider gap is as likely to be the walk's error
	start, course := &p.start, &p.course
	*course = airframe.Course{
		Velocity: start.Velocity, Legs: course.Legs[:0],
		DescentM: p.trip.DescentM, BelowHomeM: float64(p.airspace.Source.Home.Height - site.Ground.Height),
	}
	from := start.Place
	for _, to := range p.rest {
		// A leg that is all but flown adds its change of height to the next.
		if way := geo.Offset(from.Point, to.Point); way.Len() >= OverheadM {
			course.Legs = append(course.Legs, energy.Leg{Way: way, RiseM: float64(to.Height - from.Height), SpeedMPS: p.trip.SpeedMPS})
			from = to
		}
	}
	if len(course.Legs) == 0 || from != p.rest[len(p.rest)-1] || math.IsInf(cautiousS, 1) {
		return cautiousS
	}
	_, isModelled := p.airspace.Elevation(site.Ground.Point)
	if course.DescentM > 0 && site.Role != airspace.Home && !isModelled && p.suspectsHills() {
		return cautiousS
	}
	if expectedS := p.airframe.Expect(course).HoverS; !math.IsNaN(expectedS) { // the wind may allow no headway on a merged leg
		return max(expectedS, leastShare*cautiousS)
	}
	return cautiousS
}

// priceWithReturn estimates the cost of flying through p.rest, and of the autopilot's RTL from there. One that
// waits long before it lands is left out, as we could not cut that short while the mission is in force.
func (p *Planner) priceWithReturn() Rest {
	var out Rest
	here := p.start
	defer func() { p.start = here }()
	if len(p.rest) > 0 {
		last := p.rest[len(p.rest)-1]
		out = p.priceWaypoints(airspace.Site{Ground: last})
		p.start.Place, p.start.Departure.Place, p.start.Velocity = last, last, geo.Vec{}
	}
	p.start.Departure.OnMission, p.start.Returning = true, true // it makes no stop first
	p.other = p.vehicle.ReturnPath(p.other.Points, &p.start.Departure)
	path := &p.other
	site := p.siteAt(path.End().Point)
	if site < 0 || path.Kind > mavlink.ToRally || path.Unforeseen || path.WaitS > LongWaitS {
		return Rest{}
	}
	back := p.priceRTL(path, airspace.Route{Site: p.airspace.Sites[site], Height: path.Height, Points: path.Points})
	p.rest = append(append(p.rest, geo.Place{Point: p.start.Point, Height: path.Height}), path.Points...)
	route := airspace.Route{Site: back.Site, Height: here.Height, Points: p.rest}
	return Rest{Option{route, out.Then(back.Cost)}, out.ExpectedS + back.HoverS}
}

// isFlyable reports whether a path from here stays in the airspace and off the modelled ground.
func (p *Planner) isFlyable(path []geo.Place) bool {
	const leastClearanceM = 3
	at := p.start.Place
	for _, to := range path {
		if margins := p.airspace.MarginsOf(at, to); !p.airspace.IsLegal(at, to) || margins.ClearanceM < leastClearanceM || margins.HeadroomM < 0 {
			return false
		}
		at = to
	}
	return true
}

// mayMeetUnseenHills is true of a way far below the altitudes flown there. Even the mission's own leg is then
// less sure than a climb, if there is the energy for one.
func (p *Planner) mayMeetUnseenHills(way *Option) bool {
	start, at := &p.start, p.start.Place
	for _, to := range way.Points {
		if start.GroundIsUnknown && !start.Flown.LeadsOut(at.Point, to.Point) && start.Flown.Over(at.Point, to.Point) > max(at.Height, to.Height)+reliefM {
			return true
		}
		at = to
	}
	return false
}
