package airspace

import (
	"math"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
)

func TestAWayHomeClearsASiteThatIsStatedToBeHigh(t *testing.T) {
	const hutM = 90
	route := func(hut geo.Place, ceilingM geo.AboveHome) Route {
		m := mapOf(missions.Contents{}, func(cfg *config.Config) {
			cfg.Fence.CeilingM = ceilingM
			cfg.LandingZones = []config.LandingZone{{Name: "hut", Lat: hut.Point.Lat(), Lon: hut.Point.Lon(), HeightM: hutM, RadiusM: 3}}
		})
		return routeHome(m, at(1000, 0, 30), new(Flown))
	}
	hut := at(500, 10, hutM)
	require.Greater(t, route(hut, 0).Height, hut.Height+leastGroundClearanceM, "it climbs over")
	require.Equal(t, home.Height+30, route(at(500, 300, hutM), 0).Height, "one that is far to the side asks nothing")

	round, from, nearestM := route(hut, 70), at(1000, 0, 30).Point, math.Inf(1)
	for _, to := range round.Points {
		nearestM, from = min(nearestM, gapM(hut.Point, from, geo.Offset(from, to.Point))), to.Point
	}
	require.NotEmpty(t, round.Points)
	require.Greater(t, nearestM, 100.0, "under a ceiling it goes round")
	require.False(t, round.OverCeiling)
}

func TestAnAircraftAboveTheCeilingIsNotBroughtDownToAHighRallyPoint(t *testing.T) {
	cfg := config.Default()
	cfg.Fence.CeilingM = 70
	rally := mavlink.Item{Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: at(500, 300, 0).Point, HeightM: 105}
	m := Build(&cfg, new(missions.Contents), Source{Home: home, TakeOff: home, Near: home.Point, Rally: []mavlink.Item{rally}})
	from := m.AircraftAt(at(500, 0, 110), new(Flown), mavlink.Reading[geo.AMSL]{})
	from.Under = home.Height + 30 // it has climbed straight up from there, and so may come down again
	require.Empty(t, m.Route(new(NewBuffer()), &from, 1, 30).Points)
}
