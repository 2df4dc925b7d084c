package sitl

import (
	"cmp"
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

func (s *SITL) degE7(at geo.Vec) (lat, lon int32) {
	p := geo.Move(s.home.Point, at)
	return int32(math.Round(p.Lat() * 1e7)), int32(math.Round(p.Lon() * 1e7))
}

func (s *SITL) item(command common.MAV_CMD, w aircraft.Waypoint) item {
	it := item{Command: command, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Z: float32(w.HeightM), Autocontinue: 1}
	it.X, it.Y = s.degE7(w.At)
	if s.isPX4() {
		it.Param4 = nan // face the way it flies, and not north
	}
	return it
}

// uploadMission ends as our own aircraft's missions do: on PX4 with a landing item, and
// on ArduPilot with a return, unless the scenario has a landing of its own.
func (s *SITL) uploadMission(waypoints []aircraft.Waypoint, stops map[int]aircraft.Stop) error {
	switch {
	case len(s.spec.LandingSequence) > 0:
		return s.uploadRoute(waypoints, stops, s.landingItems()...)
	case s.spec.LandsAt == nil && !s.isPX4():
		return s.uploadRoute(waypoints, stops, item{Command: common.MAV_CMD_NAV_RETURN_TO_LAUNCH, Frame: common.MAV_FRAME_MISSION, Autocontinue: 1})
	}
	at := *cmp.Or(s.spec.LandsAt, &geo.Vec{})
	if n := len(waypoints); s.isPX4() && n > 0 && waypoints[n-1].At != at {
		// A landing item that is approached from afar can wander back along that leg, by up to 30 m.
		waypoints = append(slices.Clip(waypoints), aircraft.Waypoint{At: at, HeightM: waypoints[n-1].HeightM})
	}
	return s.uploadRoute(waypoints, stops, s.item(common.MAV_CMD_NAV_LAND, aircraft.Waypoint{At: at, HeightM: s.spec.LandingHeightM}))
}

func (s *SITL) landingItems() []item {
	items := []item{{Command: common.MAV_CMD_DO_LAND_START, Frame: common.MAV_FRAME_MISSION, Autocontinue: 1}}
	for _, w := range s.spec.LandingSequence {
		items = append(items, s.item(common.MAV_CMD_NAV_WAYPOINT, w))
	}
	return append(items, s.item(common.MAV_CMD_NAV_LAND, aircraft.Waypoint{At: s.spec.LandingSequence[len(s.spec.LandingSequence)-1].At}))
}

func (s *SITL) uploadRoute(waypoints []aircraft.Waypoint, stops map[int]aircraft.Stop, ending ...item) error {
	var items []item
	if len(waypoints) > 0 {
		if !s.isPX4() { // its first item stands for home
			items = append(items, s.item(common.MAV_CMD_NAV_WAYPOINT, aircraft.Waypoint{}))
		}
		takeOff := s.item(common.MAV_CMD_NAV_TAKEOFF, aircraft.Waypoint{HeightM: waypoints[0].HeightM})
		takeOff.Current = 1
		items = append(items, takeOff)
		for i, w := range waypoints {
			items = append(items, s.item(common.MAV_CMD_NAV_WAYPOINT, w))
			items = append(items, stops[i].Items(s.Firmware(), w, s.item)...)
		}
		items = append(items, ending...)
	}
	return s.lists.replace(s.ctx, missionList, items)
}

func (s *SITL) uploadFence(shapes []aircraft.Shape) error {
	return s.lists.replace(s.ctx, fenceList, aircraft.FenceItems(shapes, common.MAV_FRAME_GLOBAL, s.degE7))
}

func (s *SITL) uploadRally(points []aircraft.Waypoint) error {
	var items []item
	for _, point := range aircraft.RallyPoints(points) {
		it := s.item(common.MAV_CMD_NAV_RALLY_POINT, point)
		it.Param4 = 0
		items = append(items, it)
	}
	return s.lists.replace(s.ctx, rallyList, items)
}
