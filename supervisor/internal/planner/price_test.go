package planner

import (
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// A return back along the mission ends with two points over home. If it had legs there, ours would seem cheaper, and replace it.
func TestRouteThatIsAllOverItsSiteIsOnlyADescent(t *testing.T) {
	home := geo.Place{Point: orb.Point{8.5, 47.4}, Height: 500}
	over := geo.Place{Point: home.Point, Height: 540}
	p := Planner{vehicle: new(mavlink.Telemetry)}
	p.start.Place = geo.Place{Point: geo.Move(home.Point, geo.Vec{East: 2}), Height: over.Height}

	p.layOut(&airspace.Route{Site: airspace.Site{Ground: home}, Height: over.Height, Points: []geo.Place{over, over}}, 5)

	assert.Empty(t, p.trip.Legs)
	assert.InDelta(t, 40, p.trip.DescentM, 0.01)
}

func TestAnRTLDownAHillsideTakesAsLongAsItsDescent(t *testing.T) {
	const topM, descentMPS = 150, 1.5
	var vehicle mavlink.Telemetry
	vehicle.Params.ClimbMPS, vehicle.Params.DescentMPS, vehicle.Params.LandMPS = 3, descentMPS, 0.7
	vehicle.Params.AccelMPS2, vehicle.Params.MaxTiltRad = 3, 0.7
	air := new(energy.WindEstimator).Air()
	p := New(new(config.Config), &vehicle, &airframe.Multicopter{Telemetry: &vehicle, Power: new(energy.Model), Air: &air})
	p.airspace, p.start.Place = new(airspace.Map), geo.Place{Point: orb.Point{8.5, 47.4}, Height: topM}
	pad := geo.Move(p.start.Point, geo.Vec{North: 200})
	path := mavlink.ReturnPath{Points: []geo.Place{{Point: pad, Height: 20}}, SpeedMPS: 10}

	way := p.priceRTL(&path, airspace.Route{Site: airspace.Site{Ground: geo.Place{Point: pad}}, Height: topM, Points: path.Points})

	assert.InDelta(t, topM/descentMPS+15, way.TimeS, 15)
}

func TestALandingFromAClimbPaysForTheHeightStillToBeGained(t *testing.T) {
	var vehicle mavlink.Telemetry
	vehicle.Params.ClimbMPS = 4
	p := Planner{vehicle: &vehicle}
	for climbMPS, wantM := range map[float64]float64{-2: 30, 0: 30, 4: 40} {
		p.start.ClimbMPS = climbMPS
		p.layOutDescent(30)
		assert.InDelta(t, wantM, p.trip.DescentM, 0.01, "at %g m/s", climbMPS)
	}
}
