package planner

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// A mission stands for a return, energy allowing, if it takes no more than this share of the direct way, plus this.
	finishShare, finishSlackS = 1.25, 20
	// A return that saves less than this is not worth a mission that would land with its reserve even at worst.
	littleS = 15
)

// FinishMarginS returns the seconds of hover to spare after the rest of a mission, with the safety factor and the
// reserve, or -Inf if that was not priced. The pack's doubt is independent of the trip's, so they add as squares
// do. A return adds them outright, because it is the last chance to leave a mission that may go on and on.
func (p *Planner) FinishMarginS(rest *Option, worstS, likelyS float64) float64 {
	if !rest.Legal() || math.IsInf(rest.MostS, 1) {
		return math.Inf(-1)
	}
	doubtS := math.Hypot(rest.PaddedS(p.limits.Energy.ReturnFactor)-rest.HoverS, likelyS-worstS)
	return likelyS - rest.HoverS - doubtS - p.limits.Energy.Reserve.Seconds()
}

// weighFinishing prices the rest of the mission, and makes it the return if a command would gain nothing.
func (p *Planner) weighFinishing(ways *Ways) {
	start, rest, direct := &p.start, &ways.Rest, &ways.Return
	var end mavlink.MissionEnd
	isUnderWay := start.Committed && p.finishing
	mayClimb := !isUnderWay && direct.Legal() && !(start.WorstS < direct.PaddedS(p.limits.Energy.ReturnFactor))
	if *rest, end = p.priceRest(); !rest.Legal() || mayClimb && p.mayMeetUnseenHills(rest) || p.isHomeSurer(rest, ways.Home()) {
		return
	}
	isLow, savedS := p.MarginS(&ways.Reserved, start.WorstS) <= 0, rest.HoverS-direct.HoverS
	savesLittle := savedS < littleS && (start.WorstS > rest.HoverS+p.limits.Energy.Reserve.Seconds() || isUnderWay && start.WorstS > rest.MostS)
	switch {
	case end == mavlink.Returns && !isLow && !isUnderWay:
		// It would fly the same return later, so only a shortage of energy gains nothing by flying it now.
	case !direct.Legal() || savedS < sameCostS || savesLittle:
		ways.Finishes = !start.Committed || rest.Site.Ground.Point == p.boundFor.Ground.Point
	case isUnderWay || rest.Site == direct.Site && rest.HoverS < finishShare*direct.HoverS+finishSlackS:
		ways.Finishes = !(p.FinishMarginS(rest, start.WorstS, start.LikelyS) < 0)
	}
	if ways.Finishes {
		ways.Return = *rest
	}
}

// priceRest returns the rest of the mission, if that is a legal and fairly direct way to a site.
func (p *Planner) priceRest() (way Option, end mavlink.MissionEnd) {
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
		return Option{}, end
	}
	return way, end
}

// priceWaypoints estimates the cost of flying through p.rest, and down to a site under the last of them. A site
// that is the last of them ends the trip in the air.
func (p *Planner) priceWaypoints(site airspace.Site) Option {
	start, trip := &p.start, &p.trip
	route := airspace.Route{Site: site, Height: start.Height, Points: p.rest}
	p.layOut(&route, start.MissionMPS)
	trip.StopS, trip.StopAt, trip.Flowing = 0, geo.Vec{}, true
	from := p.addSlopes(start.Place, p.rest)
	if trip.DescentM = 0; site.Ground != from {
		trip.DescentM = max(float64(from.Height-site.Ground.Height), 1)
		p.slowBelowHome(site)
	}
	return Option{route, p.airframe.Cost(trip)}
}

// priceWithReturn estimates the cost of flying through p.rest, and of the autopilot's RTL from there. One that
// waits long before it lands is left out, as we could not cut that short while the mission is in force.
func (p *Planner) priceWithReturn() Option {
	var out Option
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
		return Option{}
	}
	back := p.priceRTL(path, airspace.Route{Site: p.airspace.Sites[site], Height: path.Height, Points: path.Points})
	p.rest = append(append(p.rest, geo.Place{Point: p.start.Point, Height: path.Height}), path.Points...)
	return Option{airspace.Route{Site: back.Site, Height: here.Height, Points: p.rest}, out.Then(back.Cost)}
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
