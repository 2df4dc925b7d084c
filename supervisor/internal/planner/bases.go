package planner

import (
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// Ways whose costs differ by less than this are as good as each other.
	sameCostS = 5
	// A mission is left to finish, energy allowing, if it takes no more than this share of the direct way, plus this.
	finishShare, finishSlackS = 1.25, 20
)

// chooseBase weighs the way home, which ways has, against the other bases and against finishing the mission.
func (p *Planner) chooseBase(ways *Ways) {
	start := &p.start
	// After a restart there is no earlier choice to keep to, or it was made before the map had the destination.
	start.Committed = start.Committed && geo.Valid(p.boundFor.Ground.Point) && p.destination == start.Destination
	ways.Homeward, ways.Onward, ways.Finishes = ways.Reserved, Option{}, false
	if !start.OnlyRTL {
		ways.Onward = p.onward(ways.Options, ways.Home())
	}
	// A base that is sure now will not be by the time that a doubtful RTL has proved too long.
	// Someone else's is in doubt only if the likely energy lacks half of its margin too (A6, A13).
	rtl := &ways.AutopilotRTL
	inDoubt := !rtl.Within(start.WorstS) && (!start.Returning || start.Commanded || start.LikelyS < rtl.PaddedS((1+p.limits.Energy.ReturnFactor)/2))
	if inDoubt && ways.Onward.Legal() && p.MarginS(&ways.Onward, start.WorstS) > 0 {
		rtl.Affordable = false
	}
	if p.isBetterThanHome(ways) {
		ways.Legs, ways.Return, ways.AutopilotRTL.Chosen = ways.Onward, ways.Onward, false
	}
	p.avoidUnseenHills(ways)
	finish, lands := p.priceFinish()
	if lands && p.isAsSafe(&finish, &ways.Return) {
		ways.Return, ways.Finishes = finish, true
	}
	if p.airspace.Has(start.Destination) {
		p.boundFor, p.finishing, p.destination = ways.Return.Site, ways.Finishes, start.Destination
	}

	// An RTL under way is judged by its own needs, so that one that cannot be finished is noticed.
	factor := p.limits.Energy.ReturnFactor
	if way := &ways.Onward; way.Legal() && !start.Returning && (!ways.Reserved.Legal() || way.PaddedS(factor) < ways.Reserved.PaddedS(factor)) {
		ways.Reserved = *way
	}
	if ways.Finishes && finish.PaddedS(factor) < ways.Reserved.PaddedS(factor) {
		ways.Reserved = finish
	}
}

// onward returns the way to the best base other than home. It is not legal if there is none.
func (p *Planner) onward(options []Option, home *Option) (best Option) {
	var bound *Option
	for i := range options {
		way := &options[i]
		if !way.Site.Role.IsOtherBase() || !way.Legal() || p.isBesideHome(way) && home.Legal() || p.isNeedlesslyHigh(way, options) {
			continue
		}
		if !best.Legal() || way.HoverS < best.HoverS {
			best = *way
		}
		if p.start.Committed && way.Site.Ground.Point == p.boundFor.Ground.Point {
			bound = way
		}
	}
	if bound != nil && !p.mustChange(bound, &best) {
		return *bound
	}
	return best
}

// isBesideHome is true of a base that gains nothing over home, which the autopilot can reach without us.
func (p *Planner) isBesideHome(way *Option) bool {
	const besideM = 50
	return geo.DistanceM(way.Site.Ground.Point, p.airspace.Source.Home.Point) < besideM
}

// isNeedlesslyHigh is true of a way over the ceiling while some base is in reach under it. Only the ground or
// the energy is a reason to leave the airspace.
func (p *Planner) isNeedlesslyHigh(way *Option, options []Option) bool {
	return way.OverCeiling && slices.ContainsFunc(options, func(o Option) bool {
		return (o.Site.Role == airspace.Home || o.Site.Role.IsOtherBase()) && o.Legal() && !o.OverCeiling && o.Within(p.start.WorstS)
	})
}

// mustChange reports whether a base that the aircraft is bound for must be given up for another. Since the other
// must be clearly cheaper, the choice cannot swing back.
func (p *Planner) mustChange(bound, other *Option) bool {
	return !bound.Legal() || !bound.Within(p.start.WorstS) && other.HoverS < clearlyCheaper*bound.HoverS
}

func (p *Planner) isBetterThanHome(ways *Ways) bool {
	start, home, onward := &p.start, &ways.Return, &ways.Onward
	switch {
	case !onward.Legal():
		return false
	case !home.Legal():
		return true
	case ways.AutopilotRTL.Chosen && home.Site == onward.Site: // the autopilot can get there without us
		return false
	case start.Returning && !start.Commanded:
		return !ways.AutopilotRTL.Affordable && onward.HoverS < home.HoverS
	case start.Committed && p.boundFor.Role.IsOtherBase():
		return !p.mustChange(onward, home)
	case start.Committed:
		return p.mustChange(home, onward)
	}
	// Between equals, home is better: the autopilot can finish that return without us.
	return onward.HoverS < home.HoverS-sameCostS || onward.HoverS < home.HoverS && p.MarginS(home, start.WorstS) < 0
}

// priceFinish returns the rest of the mission, if that is a legal and fairly direct way to a base.
func (p *Planner) priceFinish() (way Option, lands bool) {
	const windingShare, windingM, leastClearanceM = 2, 500, 3
	start, m := &p.start, p.airspace
	site := p.siteAt(start.Destination)
	if !start.MayFinish || !geo.Valid(start.Destination) || site < 0 {
		return way, false
	}
	reachM := windingShare*geo.DistanceM(start.Point, start.Destination) + windingM
	if p.rest, lands = mavlink.RestOfMission(p.rest[:0], &start.Departure, reachM); !lands {
		return way, false
	}
	p.rest = slices.CompactFunc(p.rest, func(a, b geo.Place) bool { return geo.DistanceM(a.Point, b.Point) < OverheadM })
	at, riseM := start.Place, 0.0
	for _, to := range p.rest {
		if margins := m.MarginsOf(at, to); !m.IsLegal(at, to) || margins.ClearanceM < leastClearanceM || margins.HeadroomM < 0 {
			return way, false
		}
		// Far below the altitudes flown there, even the mission's own leg is less sure than a climb.
		if start.GroundIsUnknown && !start.Flown.LeadsOut(at.Point, to.Point) && start.Flown.Over(at.Point, to.Point) > max(at.Height, to.Height)+reliefM {
			return way, false
		}
		at, riseM = to, riseM+max(float64(to.Height-at.Height), 0)
	}
	route, trip := airspace.Route{Site: m.Sites[site], Height: start.Height, Points: p.rest}, &p.trip
	p.layOut(&route, start.MissionMPS)
	trip.StopS, trip.StopAt, trip.Flowing, trip.RiseM = 0, geo.Vec{}, true, riseM
	trip.DescentM = max(float64(at.Height-route.Site.Ground.Height), 1)
	// A steep leg goes at the pace of its climb or descent.
	from, params := start.Place, &p.vehicle.Params
	for _, to := range p.rest {
		upM := float64(to.Height - from.Height)
		trip.LoiterS += max(max(upM/params.ClimbMPS, -upM/params.DescentMPS)-geo.DistanceM(from.Point, to.Point)/max(trip.SpeedMPS, 1), 0)
		from = to
	}
	p.slowBelowHome(route.Site)
	return Option{route, p.airframe.Cost(trip)}, true
}

func (p *Planner) isAsSafe(finish, direct *Option) bool {
	if !direct.Legal() || finish.HoverS < direct.HoverS+sameCostS {
		return !p.start.Committed || finish.Site.Ground.Point == p.boundFor.Ground.Point
	}
	isNearlyDirect := finish.Site == direct.Site && finish.HoverS < finishShare*direct.HoverS+finishSlackS
	return (isNearlyDirect || p.start.Committed && p.finishing) && !(p.MarginS(finish, p.start.WorstS) < 0)
}
