package aircraft

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	missionPlan = common.MAV_MISSION_TYPE_MISSION
	fencePlan   = common.MAV_MISSION_TYPE_FENCE
	rallyPlan   = common.MAV_MISSION_TYPE_RALLY
)

type item = common.MessageMissionItemInt

// plan is a mission, fence or rally list as the companion downloads it.
type plan struct {
	items []item
	id    uint32 // follows the content; zero when empty, or on a firmware without ids
}

// UploadMission replaces the mission. It is flown from its first waypoint, at
// once if the old one was being flown.
func (a *Aircraft) UploadMission(waypoints []Waypoint) { a.storeMission(waypoints, nil) }

func (a *Aircraft) storeMission(waypoints []Waypoint, stops map[int]Stop) {
	a.mission, a.stops = slices.Clone(waypoints), stops
	a.nav.jumpTo(min(a.nav.item, 1))
	a.store(missionPlan, a.firmware.missionItems())
}

// UploadFence replaces the autopilot's fence, without enabling it.
func (a *Aircraft) UploadFence(shapes []Shape) {
	a.fence = slices.Clone(shapes)
	a.store(fencePlan, FenceItems(shapes, a.traits.amslFrame, a.degE7))
}

// FenceItems encodes shapes for the mission protocol.
func FenceItems(shapes []Shape, frame common.MAV_FRAME, degE7 func(geo.Vec) (lat, lon int32)) []common.MessageMissionItemInt {
	fenceItem := func(cmd common.MAV_CMD, at geo.Vec, size float64) item {
		lat, lon := degE7(at)
		return item{Command: cmd, Frame: frame, Param1: float32(size), X: lat, Y: lon}
	}
	var vertices, circles []item // PX4 misreads a polygon that follows a circle
	for _, s := range shapes {
		vertex, circle := common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_INCLUSION, common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION
		if s.KeepOut {
			vertex, circle = common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_EXCLUSION, common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION
		}
		for _, at := range s.Polygon {
			vertices = append(vertices, fenceItem(vertex, at, float64(len(s.Polygon))))
		}
		if len(s.Polygon) == 0 {
			circles = append(circles, fenceItem(circle, s.Centre, s.RadiusM))
		}
	}
	return append(vertices, circles...)
}

// UploadRally replaces the rally points.
func (a *Aircraft) UploadRally(points []Waypoint) {
	a.rally = RallyPoints(points)
	var items []item
	for _, point := range a.rally {
		items = append(items, a.item(common.MAV_CMD_NAV_RALLY_POINT, point))
	}
	a.store(rallyPlan, items)
}

// RallyPoints gives the usual 30 m to each point that has no height.
func RallyPoints(points []Waypoint) (rally []Waypoint) {
	const usualM = 30
	for _, p := range points {
		rally = append(rally, Waypoint{p.At, cmp.Or(p.HeightM, usualM)})
	}
	return rally
}

func (a *Aircraft) item(cmd common.MAV_CMD, w Waypoint) item {
	it := item{Command: cmd, Frame: a.traits.aboveHomeFrame, Z: float32(w.HeightM), Autocontinue: 1}
	it.X, it.Y = a.degE7(w.At)
	return it
}

// routeItems appends the waypoints and their stops, and then the mission's own landing or else the given ending.
func (a *Aircraft) routeItems(items []item, ending item) []item {
	for i, w := range a.mission {
		items = append(items, a.item(common.MAV_CMD_NAV_WAYPOINT, w))
		items = append(items, a.stops[i].Items(a.spec.Firmware, w, a.item)...)
	}
	if a.spec.LandsAt != nil {
		ending = a.item(common.MAV_CMD_NAV_LAND, Waypoint{*a.spec.LandsAt, a.spec.LandingHeightM})
	}
	if !a.hasSequence() {
		return append(items, ending)
	}
	sequence := a.spec.LandingSequence
	items = append(items, item{Command: common.MAV_CMD_DO_LAND_START, Autocontinue: 1})
	for _, w := range sequence {
		items = append(items, a.item(common.MAV_CMD_NAV_WAYPOINT, w))
	}
	return append(items, a.item(common.MAV_CMD_NAV_LAND, Waypoint{At: sequence[len(sequence)-1].At}))
}

func (a *Aircraft) store(kind common.MAV_MISSION_TYPE, items []item) {
	oldCount := len(a.plans[kind].items)
	a.plans[kind] = plan{items: items}
	if a.traits.planIDs && len(items) > 0 {
		a.plans[kind].id = crc32.ChecksumIEEE(fmt.Append(nil, items))
	}
	a.firmware.planChanged(kind, oldCount)
}
