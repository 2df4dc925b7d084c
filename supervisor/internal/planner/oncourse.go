package planner

import (
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// KeepCourse improves on a forced landing that cannot spare a stop, if flying on towards the autopilot's target leaves
// the no-land area for less.
func (p *Planner) KeepCourse(forced ForcedLanding, target geo.Place) ForcedLanding {
	likelyS := p.start.LikelyS
	if forced.Moves() && !(likelyS < forced.MostS+marginSpareS) && p.MarginToFailsafeS(forced.Cost, 1) > 0 {
		return forced
	}
	way, found := p.wayOutOnCourse(target)
	if found && (forced.Moves() && way.HoverS < forced.HoverS || !forced.Moves() && forced.Over != "" && way.HoverS < likelyS) {
		return ForcedLanding{Option: way, OnCourse: true}
	}
	return forced
}

// wayOutOnCourse finds the first open ground on a level leg that is being flown, unless a stop would end on open ground already.
func (p *Planner) wayOutOnCourse(target geo.Place) (way Option, found bool) {
	const straightShare, leastMPS, levelSlope = 0.95, 2, 0.05
	start, m, marginM := &p.start, p.airspace, p.refugeMarginM()
	leg, speedMPS := geo.Offset(start.Point, target.Point), start.Velocity.Len()
	isOnLeg := speedMPS > leastMPS && start.Velocity.Dot(leg.Unit()) > straightShare*speedMPS
	if !isOnLeg || float64(target.Height-start.Height) > levelSlope*leg.Len() || m.NoLandAt(p.restPoint()).Metres >= marginM {
		return way, false
	}
	exit := m.OpenGroundTowards(start.Point, leg.Unit(), airspace.Wanted{MarginM: marginM + arrivalSlackM, WithinM: leg.Len()})
	over := geo.Place{Point: exit.Point, Height: start.Height}
	if !geo.Valid(over.Point) || !m.CanDescend(over) || !m.IsClear(start.Place, over) {
		return way, false
	}
	p.onCourse[0] = over
	route := airspace.Route{Site: p.refugeAt(over.Point), Height: start.Height, Points: p.onCourse[:]}
	p.layOut(&route, speedMPS)
	p.trip.StopS, p.trip.StopAt = 0, geo.Vec{}
	p.slowBelowHome(route.Site)
	return Option{route, p.airframe.Cost(&p.trip)}, true
}
