package assess

import (
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

// Departure is an aircraft that is about to be sent to a site.
type Departure struct {
	*mavlink.Performance
	From      geo.Place
	Velocity  geo.Vec
	OnMission bool
}

// Trip describes a route to the energy model, flown by our legs or as the autopilot's own
// return. One with no legal way goes as the crow flies. Over its site, the trip has no legs;
// otherwise they are appended to the given ones.
func (d *Departure) Trip(legs []geo.Vec, route *chart.Route, own bool) energy.Trip {
	from, ground, points := d.From, route.Site.Ground, route.Points
	if points == nil {
		points = []orb.Point{ground.Point}
	}
	if len(points) == 1 && geo.DistanceM(from.Point, points[0]) < overheadM {
		return energy.Trip{Legs: legs, DescentM: max(float64(from.Height-ground.Height), 1)}
	}
	at := from.Point
	for _, point := range points {
		legs, at = append(legs, geo.Offset(at, point)), point
	}
	trip := energy.Trip{
		Velocity: d.Velocity, Legs: legs, SpeedMPS: d.CruiseMPS,
		ClimbM: float64(route.Height - from.Height), DescentM: max(float64(max(route.Height, from.Height)-ground.Height), 1),
	}
	if own {
		trip.SpeedMPS, trip.LoiterS = d.ReturnMPS, d.LoiterS
	}
	// Every way begins with a stop, unless the aircraft is on it already.
	speedMPS := d.Velocity.Len()
	if onIt := !d.OnMission && d.Velocity.Dot(legs[0].Unit()) > 0.9*speedMPS; !onIt && speedMPS > 1 {
		runM := d.StopM(speedMPS)
		trip.StopS, trip.StopAt = 2*runM/speedMPS, d.Velocity.Unit().Scale(runM)
	}
	return trip
}

// Cheapest returns the legal option that takes least energy, or the first if none is legal.
func Cheapest(options []Option) *Option {
	best := &options[0]
	for i := range options {
		if option := &options[i]; option.Legal() && (!best.Legal() || option.HoverS < best.HoverS) {
			best = option
		}
	}
	return best
}
