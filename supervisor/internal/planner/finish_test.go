package planner

import (
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// shortOfAPad returns a planner whose mission has 300 m to go, at 10 m/s.
func shortOfAPad() (*Planner, airspace.Site) {
	vehicle := &mavlink.DefaultSnapshot("PX4").Telemetry
	p := New(new(config.Config), vehicle, &airframe.Multicopter{Telemetry: vehicle, Power: new(energy.Model), Air: new(energy.StatedAir(geo.Vec{}))})
	p.airspace, p.start.Place = new(airspace.Map), geo.Place{Point: orb.Point{8.5, 47.4}, Height: 30}
	p.start.MissionMPS, p.start.GroundIsUnknown = 10, true
	pad := airspace.Site{Role: airspace.Destination, Ground: geo.Place{Point: geo.Move(p.start.Point, geo.Vec{North: 300})}}
	p.rest = append(p.rest, geo.Place{Point: pad.Ground.Point, Height: 30})
	return p, pad
}

// Such a destination may lie in a valley, which makes the landing longer than either price.
func TestAMissionThatLandsAmongUnknownHillsKeepsItsCautiousPrice(t *testing.T) {
	p, pad := shortOfAPad()

	level := p.priceWaypoints(pad)
	p.mission.hugsGround = true
	hilly := p.priceWaypoints(pad)

	assert.Less(t, level.ExpectedS, level.HoverS-2)
	assert.InDelta(t, hilly.HoverS, hilly.ExpectedS, 1e-9)
}

func TestTheRestOfAMissionIsPricedAtTheSpeedsThatItWillAskFor(t *testing.T) {
	p, pad := shortOfAPad()
	halfWay := mavlink.Item{Command: common.MAV_CMD_NAV_WAYPOINT, Point: geo.Move(p.start.Point, geo.Vec{North: 150})}
	slowDown := mavlink.Item{Command: common.MAV_CMD_DO_CHANGE_SPEED, Params: [4]float64{1, 2}}
	land := mavlink.Item{Command: common.MAV_CMD_NAV_LAND, Point: pad.Ground.Point}
	price := func(mission ...mavlink.Item) Rest {
		p.start.Departure = mavlink.Departure{Place: p.start.Place, Mission: mission}
		return p.priceWaypoints(pad)
	}

	steady, slowed := price(halfWay, land, slowDown), price(halfWay, slowDown, land)

	const lostS = 150.0/2 - 150.0/10
	assert.InDelta(t, lostS, slowed.TimeS-steady.TimeS, 5)
	assert.InDelta(t, lostS, slowed.ExpectedS-steady.ExpectedS, 10)
}

func TestAMissionIsPreferredToASlightlyCheaperReturnOnlyWhileTheWorstCaseGetsThere(t *testing.T) {
	p, _ := shortOfAPad()
	p.limits.Energy.Reserve = 30 * time.Second
	direct := Option{Cost: energy.Cost{HoverS: 90}}
	rest := Rest{Option: Option{Cost: energy.Cost{HoverS: 110, MostS: 120}}, ExpectedS: 100}
	for _, c := range []struct {
		worstS           float64
		isUnderWay, want bool
	}{{135, false, true}, {125, false, false}, {125, true, true}, {115, true, false}} {
		p.start.WorstS = c.worstS
		assert.Equal(t, c.want, p.savesLittle(&direct, &rest, c.isUnderWay), "%+v", c)
	}
}
