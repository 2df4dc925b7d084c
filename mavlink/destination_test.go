package mavlink

import (
	"strings"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
)

func TestAMissionsDestinationIsItsLastLanding(t *testing.T) {
	a, b := orb.Point{8, 47}, orb.Point{8, 47.01}
	item := func(command common.MAV_CMD, at orb.Point, heightM float64) Item {
		return Item{Command: command, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: at, HeightM: heightM}
	}
	overA, overB := item(common.MAV_CMD_NAV_WAYPOINT, a, 80), item(common.MAV_CMD_NAV_WAYPOINT, b, 40)
	land, takeOff := item(common.MAV_CMD_NAV_LAND, orb.Point{}, 0), item(common.MAV_CMD_NAV_TAKEOFF, orb.Point{}, 20)
	goHome, forEver := Item{Command: common.MAV_CMD_NAV_RETURN_TO_LAUNCH}, Item{Command: common.MAV_CMD_DO_JUMP, Params: [4]float64{0, -1}}
	for name, c := range map[string]struct {
		mission []Item
		current int
		want    Place
		end     MissionEnd
	}{
		"under the last waypoint":     {[]Item{overA, overB, land}, 0, Place{Point: b, Height: 580}, Lands},
		"with the high part behind":   {[]Item{overA, overB, land}, 1, Place{Point: b, Height: 540}, Lands},
		"after a stop":                {[]Item{overA, land, takeOff, overB, land}, 0, Place{Point: b, Height: 580}, GoesOn},
		"with a spare sequence after": {[]Item{overA, land, overB, land}, 0, Place{Point: a, Height: 580}, Lands},
		"which PX4 goes on to fly":    {[]Item{overA, land, overB, land}, 0, Place{Point: b, Height: 580}, GoesOn},
		"on that spare sequence":      {[]Item{overA, land, overB, land}, 2, Place{Point: b, Height: 540}, Lands},
		"a return comes first":        {[]Item{overA, goHome, overB, land}, 0, Place{}, Returns},
		"it never ends":               {[]Item{overA, overB, forEver, land}, 0, Place{}, GoesOn},
		"it ends in the air":          {[]Item{overA, land, takeOff, overB}, 0, Place{}, GoesOn},
	} {
		mission := WithStops(c.mission, strings.Contains(name, "PX4"))
		assert.Equal(t, c.want, Destination(mission, c.current, 500), name)
		_, end := RestOfMission(nil, &Departure{Place: Place{Point: a}, Mission: mission, Item: c.current}, 5000)
		assert.Equal(t, c.end, end, name)
	}
}
