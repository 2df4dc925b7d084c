package planner

import (
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Ways whose costs differ by less than this are as good as each other.
const sameCostS = 5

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
	rtl := &ways.AutopilotRTL
	isSure := p.MarginS(&ways.Onward, start.WorstS) > 0 || p.doubtsReturn && start.Returning && ways.Onward.Within(start.WorstS)
	isGivenUp := p.isInDoubt(rtl) && ways.Onward.Legal() && isSure
	rtl.Affordable = rtl.Affordable && !isGivenUp
	p.doubtsReturn = isGivenUp && start.Returning && !start.Commanded
	if p.isBetterThanHome(ways) {
		ways.Legs, ways.Return, ways.AutopilotRTL.Chosen = ways.Onward, ways.Onward, false
	}
	p.preferShownGround(ways)
	p.weighFinishing(ways)
	if p.airspace.Has(start.Destination) {
		p.boundFor, p.finishing, p.destination = ways.Return.Site, ways.Finishes, start.Destination
	}

	// An RTL under way is judged by its own needs too, so that one that cannot be finished is noticed.
	factor, way := p.limits.Energy.ReturnFactor, &ways.Onward
	if start.Returning && rtl.PaddedS(factor) > way.PaddedS(factor) {
		way = &rtl.Option
	}
	if ways.Onward.Legal() && (!ways.Reserved.Legal() || way.PaddedS(factor) < ways.Reserved.PaddedS(factor)) {
		ways.Reserved = *way
	}
	if ways.Finishes && ways.Rest.PaddedS(factor) < ways.Reserved.PaddedS(factor) {
		ways.Reserved = ways.Rest.Option
	}
}

// isInDoubt reports whether the RTL may not be finished. Someone else's is in doubt only if the likely energy lacks half
// of its margin too (A6, A13). If we may only advise, that RTL goes on, and our advice must not swing back and forth.
func (p *Planner) isInDoubt(rtl *AutopilotRTL) bool {
	const hysteresis = 0.1
	start, share := &p.start, 1.0
	if p.doubtsReturn && start.Returning {
		share -= hysteresis
	}
	isOthers := start.Returning && !start.Commanded
	return !rtl.Within(share*start.WorstS) && (!isOthers || share*start.LikelyS < rtl.PaddedS((1+p.limits.Energy.ReturnFactor)/2))
}

// onward returns the way to the best base other than home. It is not legal if there is none.
func (p *Planner) onward(options []Option, home *Option) (best Option) {
	var bound *Option
	for i := range options {
		way := &options[i]
		if !way.Site.Role.IsOtherBase() || !way.Legal() || p.isBesideHome(way) && home.Legal() || p.isNeedlesslyHigh(way, options) || p.isHomeSurer(way, home) {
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
	const nearM = 50
	return geo.DistanceM(way.Site.Ground.Point, p.airspace.Source.Home.Point) < nearM
}

// isNeedlesslyHigh is true of a way over the ceiling while some base is in reach under it. Only the ground or
// the energy is a reason to leave the airspace.
func (p *Planner) isNeedlesslyHigh(way *Option, options []Option) bool {
	return way.OverCeiling && slices.ContainsFunc(options, func(o Option) bool {
		return o.Site.Role.IsBase() && o.Legal() && !o.OverCeiling && o.Within(p.start.WorstS)
	})
}

// mustChange reports whether a base that the aircraft is bound for must be given up for another. Since the other
// must be clearly cheaper, the choice cannot swing back.
func (p *Planner) mustChange(bound, other *Option) bool {
	if p.isReachedOnTailwind(bound) {
		return false
	}
	isOutdone := !bound.Within(p.start.WorstS) && other.HoverS < clearlyCheaper*bound.HoverS
	isOutrun := p.start.WorstS < bound.HoverS && p.isReachedOnTailwind(other) && other.Within(p.start.WorstS-p.limits.Energy.Reserve.Seconds())
	return !bound.Legal() || isOutdone || isOutrun && !p.entersNoLand(other)
}

// entersNoLand reports whether a way leads from open ground across a no-land area.
func (p *Planner) entersNoLand(way *Option) bool {
	at, areas := p.start.Point, p.airspace.NoLand.Between(0, 0)
	return areas.At(at).Metres > 0 && slices.ContainsFunc(way.Points, func(to geo.Place) bool {
		from := at
		at = to.Point
		return areas.Along(from, at).Metres <= 0
	})
}

// isReachedOnTailwind reports whether a way is in reach if the wind holds. A tailwind earns no credit elsewhere, as
// it may drop. But a base that the same wind puts out of reach is not to be flown to in the hope that it will.
func (p *Planner) isReachedOnTailwind(way *Option) bool {
	downwindMPS := p.start.Wind.Dot(geo.Offset(p.start.Point, way.Site.Ground.Point).Unit())
	return way.Legal() && way.LeastS < clearlyCheaper*way.HoverS && downwindMPS > p.start.Wind.Len()/2 && way.Within(p.start.WorstS)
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
	// Between equals, home is better: the autopilot can finish that return without us, unless it must go round.
	return onward.HoverS < home.HoverS-sameCostS || onward.HoverS < home.HoverS && (home.Retraces || p.MarginS(home, start.WorstS) < 0)
}
