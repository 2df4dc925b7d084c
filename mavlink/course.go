package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// How many items MISSION_CURRENT may differ from the position target. They come in separate messages, and a
// few items without a position may lie between two waypoints.
const courseSlack = 4

// CourseEnd says what follows the last point of a course.
type CourseEnd uint8

// The ends of a course.
const (
	Uncharted CourseEnd = iota // unknown: a jump, a spline, or a mission that we have not read
	Onward                     // the mission continues beyond the distance asked for
	Stop
	Touchdown
)

// Course appends the corners of the mission's next reachM metres. There are none unless
// the autopilot's target shows that it is flying the mission that we have read. A corner at which it waits is given twice.
func (t *Telemetry) Course(corners []orb.Point, from orb.Point, reachM float64) ([]orb.Point, CourseEnd) {
	first := t.targetItem()
	if first < 0 {
		return corners, Uncharted
	}
	for _, item := range t.Plan.Mission[first:] {
		switch {
		case item.Command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH:
			return corners, Stop
		case item.Command == common.MAV_CMD_DO_JUMP, item.Command == common.MAV_CMD_DO_JUMP_TAG:
			return corners, Uncharted
		case !item.isNavigation() || !geo.Valid(item.Point) && item.Command != common.MAV_CMD_NAV_LAND:
			continue
		case !item.isStraight():
			return corners, Uncharted
		case geo.Valid(item.Point):
			reachM -= geo.DistanceM(from, item.Point)
			if corners, from = append(corners, item.Point), item.Point; item.waits() {
				corners = append(corners, item.Point)
			}
		}
		if reachM <= 0 {
			return corners, Onward
		}
		if item.Command == common.MAV_CMD_NAV_LAND {
			return corners, Touchdown
		}
	}
	return corners, Stop
}

// WaypointsAhead appends the mission's target and the plain waypoints that follow it, until they are reachM away. It
// stops at any item whose path or altitude cannot be foreseen.
func (t *Telemetry) WaypointsAhead(places []Place, from orb.Point, reachM float64) []Place {
	first := t.targetItem()
	if first < 0 || !t.Home.Known {
		return places
	}
	for _, item := range t.Plan.Mission[first:] {
		switch {
		case reachM <= 0, item.Command == common.MAV_CMD_DO_JUMP, item.Command == common.MAV_CMD_DO_JUMP_TAG:
			return places
		case !item.isNavigation():
			continue
		case !item.isPlace(), !item.isStraight(), item.isLanding(), item.IsAboveTerrain():
			return places
		}
		places = append(places, Place{Point: item.Point, Height: item.Height(t.Home.Value.Height)})
		from, reachM = item.Point, reachM-geo.DistanceM(from, item.Point)
	}
	return places
}

// IsBoundForLandingAt reports whether the mission is on its final leg, to a landing at point.
func (t *Telemetry) IsBoundForLandingAt(point orb.Point) bool {
	i := t.targetItem()
	return i >= 0 && t.Plan.Mission[i].Command == common.MAV_CMD_NAV_LAND && geo.DistanceM(t.Plan.Mission[i].Point, point) < sameTargetM
}

// targetItem returns the index of the mission item that the target is at, or -1.
func (t *Telemetry) targetItem() int {
	if t.Status.Value.Mode != ModeMission || !t.Target.Since(t.Motion.At-sourceTimeout) {
		return -1
	}
	for step := range 2 * courseSlack {
		i := t.Plan.Current + step
		if step >= courseSlack {
			i = t.Plan.Current + courseSlack - step - 1
		}
		if i >= 0 && i < len(t.Plan.Mission) && t.Plan.Mission[i].isNavigation() &&
			geo.DistanceM(t.Plan.Mission[i].Point, t.Target.Value.Point) < sameTargetM {
			return i
		}
	}
	return -1
}

func (item Item) isNavigation() bool {
	return item.Command < common.MAV_CMD_NAV_LAST && item.Command != common.MAV_CMD_NAV_ROI
}

func (item Item) waits() bool {
	timed := item.Command == common.MAV_CMD_NAV_WAYPOINT || item.Command == common.MAV_CMD_NAV_LOITER_TIME
	return timed && item.Params[0] > 0 || item.Command == common.MAV_CMD_NAV_LOITER_UNLIM
}

func (item Item) isStraight() bool {
	switch item.Command {
	case common.MAV_CMD_NAV_WAYPOINT, common.MAV_CMD_NAV_LOITER_TIME, common.MAV_CMD_NAV_LOITER_UNLIM,
		common.MAV_CMD_NAV_TAKEOFF, common.MAV_CMD_NAV_LAND:
		return true
	}
	return false
}

// GoalHeight returns the height at which the autopilot will level off by itself, if it shows one.
func (t *Telemetry) GoalHeight() (geo.AMSL, bool) {
	mode, plan := t.Status.Value.Mode, &t.Plan
	switch {
	case mode != ModeMission && mode != ModeReturn && mode != ModeTakeoff:
		return 0, false
	case t.Target.Since(t.Motion.At - time.Second):
		return t.Target.Value.Height, true
	case mode == ModeMission && t.Phase.Value == TakingOff && plan.Current >= 0 && plan.Current < len(plan.Mission):
		takeOff := plan.Mission[plan.Current] // Copter sends no position target during take-off
		return takeOff.Height(t.Home.Value.Height), takeOff.Command == common.MAV_CMD_NAV_TAKEOFF && t.Home.Known
	}
	return 0, false
}
