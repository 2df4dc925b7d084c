package scenario

import (
	"math"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

func TestAPlanIsFollowedToItsOwnEnd(t *testing.T) {
	home := geo.Place{Point: orb.Point{8, 47}}
	at := func(command common.MAV_CMD, northM, upM float64) mavlink.Item {
		return mavlink.Item{Command: command, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: geo.Move(home.Point, geo.Vec{North: northM}), HeightM: upM}
	}
	rounded := func(points ...Point) []Point {
		for i, p := range points {
			points[i].North, points[i].East = math.Round(p.North), math.Abs(math.Round(p.East))
		}
		return points
	}
	const land = common.MAV_CMD_NAV_LAND
	takeOff := mavlink.Item{Command: common.MAV_CMD_NAV_TAKEOFF, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, HeightM: 20}
	first := Point{North: 100, Up: 20}
	for name, c := range map[string]struct {
		items           []mavlink.Item
		mission, ending []Point
		isSequence      bool
	}{
		"a return":            {items: []mavlink.Item{{Command: common.MAV_CMD_NAV_RETURN_TO_LAUNCH}, at(land, 300, 0)}, mission: []Point{first}},
		"a landing elsewhere": {items: []mavlink.Item{at(land, 300, 0)}, mission: []Point{first}, ending: []Point{{North: 300, Up: 20}}},
		"a landing in place":  {items: []mavlink.Item{{Command: land}}, mission: []Point{first}, ending: []Point{first}},
		"a landing sequence": {
			items:   []mavlink.Item{{Command: common.MAV_CMD_DO_LAND_START}, at(common.MAV_CMD_NAV_WAYPOINT, 200, 10), at(land, 300, 0)},
			mission: []Point{first}, ending: []Point{{North: 200, Up: 10}, {North: 300, Up: 10}}, isSequence: true,
		},
		"a stop": {
			items:   []mavlink.Item{at(land, 200, 0), {Command: common.MAV_CMD_DO_GRIPPER}, takeOff, at(land, 300, 0)},
			mission: []Point{first, {North: 200, Up: 20, Land: true, DropKg: 1}}, ending: []Point{{North: 300, Up: 20}},
		},
		"a placed payload": {items: []mavlink.Item{{Command: common.MAV_CMD_NAV_PAYLOAD_PLACE}}, mission: []Point{{North: 100, Up: 20, Place: true, DropKg: 1}}},
	} {
		s := Scenario{Vehicle: Vehicle{PayloadKg: 1}}
		items := append([]mavlink.Item{takeOff, at(common.MAV_CMD_NAV_WAYPOINT, 100, 20)}, c.items...)
		require.NoError(t, s.useMission(home, mavlink.WithStops(items, false)), name)
		assert.Equal(t, c.mission, rounded(s.Mission...), name)
		assert.Equal(t, c.ending, rounded(s.Ending()...), name)
		assert.Equal(t, c.isSequence, s.LandingSequence != nil, name)
	}
}

func TestAPlansChangesOfSpeedApplyFromWhereTheyStand(t *testing.T) {
	home := geo.Place{Point: orb.Point{8, 47}}
	speed := func(mps float64) mavlink.Item {
		return mavlink.Item{Command: common.MAV_CMD_DO_CHANGE_SPEED, Params: [4]float64{1, mps}}
	}
	waypoint := func(northM float64) mavlink.Item {
		return mavlink.Item{Command: common.MAV_CMD_NAV_WAYPOINT, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: geo.Move(home.Point, geo.Vec{North: northM}), HeightM: 20}
	}
	var s Scenario
	require.NoError(t, s.useMission(home, []mavlink.Item{{Command: common.MAV_CMD_NAV_TAKEOFF, HeightM: 20}, speed(4), waypoint(100), speed(12), waypoint(200)}))
	var legs [][2]float64
	for _, p := range s.Mission {
		legs = append(legs, [2]float64{math.Round(p.North), p.ThenMPS})
	}
	assert.Equal(t, [][2]float64{{0, 4}, {100, 12}, {200, 0}}, legs)
}
