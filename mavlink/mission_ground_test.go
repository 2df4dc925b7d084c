package mavlink

import (
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func TestAMissionCanShowItsLandingToBeBelowHome(t *testing.T) {
	const home = 500
	pad := orb.Point{8, 47}
	for name, c := range map[string]struct {
		approachM, landingM float64
		want                geo.AMSL
	}{
		"level":          {40, 0, home},
		"stated":         {40, -150, home - 150},
		"a low approach": {-80, 0, home - 110},
		"a placeholder":  {40, -490, home},
		"up a hill":      {140, 100, home},
	} {
		mission := []Item{
			{Command: common.MAV_CMD_NAV_WAYPOINT, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: pad, HeightM: c.approachM},
			{Command: common.MAV_CMD_NAV_LAND, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, HeightM: c.landingM},
		}
		assert.Equal(t, c.want, LandingGround(mission, pad, Place{Height: home}), name)
		assert.EqualValues(t, home, LandingGround(mission, orb.Point{8, 47.01}, Place{Height: home}), name)
	}
}

func TestAMissionThatFollowsTheGroundShowsAShallowValley(t *testing.T) {
	home := Place{Point: orb.Point{8, 47}, Height: 500}
	for name, c := range map[string]struct {
		heightsM []float64
		want     geo.AMSL
	}{
		"down into a valley":      {[]float64{60, 70, 64, 80, 70, 40, 25, 20, 12}, 482},
		"low, and back to level":  {[]float64{15, 25, 15, 22, 15, 20, 15, 15}, 500},
		"up a hill":               {[]float64{60, 70, 64, 90, 95, 80, 90, 85}, 500},
		"level, with an approach": {[]float64{60, 60, 60, 60, 60, 12}, 500},
		"a stepped approach":      {[]float64{40, 40, 25, 15, 8, 8}, 500},
		"an even descent":         {[]float64{60, 50, 40, 30, 20, 10}, 500},
	} {
		var mission []Item
		at := home.Point
		for _, heightM := range c.heightsM {
			at = geo.Move(at, geo.Vec{North: 80})
			mission = append(mission, Item{Command: common.MAV_CMD_NAV_WAYPOINT, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: at, HeightM: heightM})
		}
		mission = append(mission, Item{Command: common.MAV_CMD_NAV_LAND, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT})
		assert.Equal(t, c.want, LandingGround(mission, at, home), name)
	}
}
