package planner

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// Descent returns the cost of landing in place.
func (p *Planner) Descent(heightM float64) energy.Cost {
	p.layOutDescent(heightM)
	p.trip.LoiterS += p.belowHomeS(p.start.Height-geo.AMSL(heightM), p.trip.DescentM)
	return p.airframe.Cost(&p.trip)
}

// layOutDescent makes the trip a landing in place. A climb runs on while the landing is decided, ordered and begun.
func (p *Planner) layOutDescent(heightM float64) {
	const runOnS = 2.5
	riseM := runOnS * max(p.start.ClimbMPS, 0)
	p.trip = energy.Trip{Legs: p.trip.Legs[:0], LoiterS: riseM / p.vehicle.Params.ClimbMPS, DescentM: max(heightM+riseM, 1)}
}

// priceLegs estimates the cost of a route flown as our own legs.
func (p *Planner) priceLegs(route airspace.Route) Option {
	if p.layOut(&route, p.vehicle.Params.CruiseMPS); len(p.trip.Legs) == 0 {
		route.Level(p.start.Height)
	}
	// Each change of height after the first is flown from a stop.
	for i := 1; i < len(route.Points); i++ {
		if stepM := float64(route.Points[i].Height - route.Points[i-1].Height); stepM > 0 {
			p.trip.ClimbM, p.trip.DescentM = max(p.trip.ClimbM, 0)+stepM, p.trip.DescentM+stepM
		}
	}
	p.slowBelowHome(route.Site)
	return Option{route, p.airframe.Cost(&p.trip)}
}

// addSlopes adds to the trip what the changes of height along its legs cost, and returns where they end.
func (p *Planner) addSlopes(from geo.Place, points []geo.Place) (end geo.Place) {
	params, trip := &p.vehicle.Params, &p.trip
	for _, to := range points {
		// A steep leg goes at the pace of its climb or descent.
		upM := float64(to.Height - from.Height)
		trip.LoiterS += max(max(upM/params.ClimbMPS, -upM/params.DescentMPS)-geo.DistanceM(from.Point, to.Point)/max(trip.SpeedMPS, 1), 0)
		trip.RiseM, from = trip.RiseM+max(upM, 0), to
	}
	return from
}

// priceRTL estimates the cost of the autopilot's RTL along a route, at the heights of its own path.
func (p *Planner) priceRTL(path *mavlink.ReturnPath, route airspace.Route) Option {
	trip := &p.trip
	p.layOut(&route, path.SpeedMPS)
	// Over its site, it may still be set to climb before it comes down.
	if climbM := float64(route.Height - p.start.Height); len(trip.Legs) == 0 && climbM > wanderM {
		trip.ClimbM = climbM
	}
	if len(trip.Legs) > 0 || trip.ClimbM > 0 {
		switch {
		case p.start.Returning && path.WaitS > LongWaitS: // we can cut that short over the site, so it is no reason to stop it on the way
		case math.IsInf(path.WaitS, 1):
			trip.LoiterS = LongWaitS // we land it after that, if it has nothing to spare
		default:
			trip.LoiterS = path.WaitS
		}
		from, points := geo.Place{Point: p.start.Point, Height: max(route.Height, p.start.Height)}, path.Points
		if path.HasTerrain {
			points = p.followGround(from, path.End(), route.Site.Ground.Height)
		}
		end := p.addSlopes(from, points)
		trip.Flowing, trip.DescentM = !path.AvoidsFence, max(float64(end.Height-route.Site.Ground.Height), 1)
	}
	p.slowBelowHome(route.Site)
	return Option{route, p.airframe.Cost(trip)}
}

// followGround returns the profile of a leg that keeps its first height above the ground. Without a model, the
// autopilot's data gives only the highest ground, which is taken to be half way.
func (p *Planner) followGround(from, to geo.Place, endGround geo.AMSL) []geo.Place {
	const stepM = 30
	way, profile := geo.Offset(from.Point, to.Point), p.profile[:0]
	ground, isModelled := p.airspace.Elevation(from.Point)
	if !isModelled && !p.start.Ground.Known {
		return append(profile, to)
	}
	if isModelled {
		steps := min(math.Ceil(way.Len()/stepM), float64(len(p.profile)))
		for i := 1.0; i < steps; i++ {
			at := geo.Move(from.Point, way.Scale(i/steps))
			if there, known := p.airspace.Elevation(at); known {
				profile = append(profile, geo.Place{Point: at, Height: from.Height + there - ground})
			}
		}
	} else {
		ground = p.start.Ground.Value
		if highest, known := p.start.Flown.HighestChecked(from.Point, to.Point); known && highest > max(ground, endGround) {
			profile = append(profile, geo.Place{Point: geo.Move(from.Point, way.Scale(0.5)), Height: from.Height + highest - ground})
		}
	}
	return append(profile, geo.Place{Point: to.Point, Height: from.Height + endGround - ground})
}

// failsafeDoubtS returns the shortage that does not yet show that a failsafe's return cannot be finished (A6). The gauge
// leaves out the last of the charge, and a site that is only taken to be level with home may be on a hill.
func (p *Planner) failsafeDoubtS(site airspace.Site) float64 {
	if !p.start.Returning || !p.vehicle.Status.Value.Failsafe {
		return 0
	}
	doubtS := p.start.UnusableS / 2
	if isGuessed := site.Role != airspace.Home && site.Ground.Height == p.airspace.Source.Home.Height; isGuessed {
		doubtS = max(doubtS, p.unseenHillS(site.Ground.Point))
	}
	return doubtS
}

func (p *Planner) slowBelowHome(site airspace.Site) {
	p.trip.LoiterS += p.belowHomeS(site.Ground.Height, p.trip.DescentM)
}

// belowHomeS returns the time lost in a landing below home, as both autopilots slow down by their height above home.
func (p *Planner) belowHomeS(ground geo.AMSL, descentM float64) float64 {
	if belowM, params := float64(p.airspace.Source.Home.Height-ground), &p.vehicle.Params; belowM > wanderM {
		return min(belowM, descentM) * max(1/params.LandMPS-1/params.DescentMPS, 0)
	}
	return 0
}

// layOut converts a route to a trip for the energy model. With no legal route it uses the straight line. A
// route that is all over its site has no legs.
func (p *Planner) layOut(route *airspace.Route, speedMPS float64) {
	from, ground, points, legs := p.start.Place, route.Site.Ground, route.Points, p.trip.Legs[:0]
	if points == nil {
		points = []geo.Place{ground}
	}
	if !slices.ContainsFunc(points, func(to geo.Place) bool { return geo.DistanceM(from.Point, to.Point) >= OverheadM }) {
		p.layOutDescent(float64(from.Height - ground.Height))
		return
	}
	at := from.Point
	for _, to := range points {
		legs, at = append(legs, geo.Offset(at, to.Point)), to.Point
	}
	velocity := p.start.Velocity
	p.trip = energy.Trip{
		Velocity: velocity, Legs: legs, SpeedMPS: speedMPS,
		ClimbM: float64(route.Height - from.Height), DescentM: max(float64(max(route.Height, from.Height)-ground.Height), 1),
	}
	// The aircraft stops first, unless it is already flying along the route. A mission counts as that only if it
	// is coming in to land at this site.
	leavesMission := p.start.Departure.OnMission && !p.start.Returning && !p.vehicle.IsBoundForLandingAt(ground.Point)
	nowMPS := velocity.Len()
	if onIt := !leavesMission && velocity.Dot(legs[0].Unit()) > 0.9*nowMPS; !onIt && nowMPS > 1 {
		runM := p.airframe.StopM(nowMPS)
		p.trip.StopS, p.trip.StopAt = 2*runM/nowMPS, velocity.Unit().Scale(runM)
	}
}
