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

// Such a destination may lie in a valley, which makes the landing longer than either price.
func TestAMissionThatLandsAmongUnknownHillsKeepsItsCautiousPrice(t *testing.T) {
	vehicle := &mavlink.DefaultSnapshot("PX4").Telemetry
	p := New(new(config.Config), vehicle, &airframe.Multicopter{Telemetry: vehicle, Power: new(energy.Model), Air: new(energy.StatedAir(geo.Vec{}))})
	p.airspace, p.start.Place = new(airspace.Map), geo.Place{Point: orb.Point{8.5, 47.4}, Height: 30}
	p.start.MissionMPS, p.start.GroundIsUnknown = 10, true
	pad := airspace.Site{Role: airspace.Destination, Ground: geo.Place{Point: geo.Move(p.start.Point, geo.Vec{North: 300})}}
	p.rest = append(p.rest, geo.Place{Point: pad.Ground.Point, Height: 30})

	level := p.priceWaypoints(pad)
	p.mission.hugsGround = true
	hilly := p.priceWaypoints(pad)

	assert.Less(t, level.ExpectedS, level.HoverS-2)
	assert.InDelta(t, hilly.HoverS, hilly.ExpectedS, 1e-9)
}
