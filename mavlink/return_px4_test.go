package mavlink

import (
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func TestHalfwayAlongALegAReturnMayJoinTheMissionAtEitherEnd(t *testing.T) {
	north := func(metres float64) orb.Point { return geo.Move(orb.Point{8.5, 47.4}, geo.Vec{North: metres}) }
	var mission []Item
	for _, northM := range []float64{100, 200, 300} {
		mission = append(mission, Item{Command: common.MAV_CMD_NAV_WAYPOINT, Point: north(northM)})
	}
	for northM, want := range map[float64][2]int{210: {1, 1}, 249: {1, 2}, 251: {1, 2}, 260: {2, 2}} {
		first, last := px4JoinsAt(&Departure{Place: Place{Point: north(northM)}, Mission: mission}, 0)
		assert.Equal(t, want, [2]int{first, last}, northM)
	}
}
