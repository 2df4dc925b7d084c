package preflight

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink"
)

// checkAirframe reports whether the mission is for a multicopter, the only airframe that we model.
func (ch *checker) checkAirframe() bool {
	const fix = "plan it for a multicopter: no other airframe is supervised"
	if plan := ch.plan(); plan != nil && plan.Airframe != common.MAV_TYPE_GENERIC && !mavlink.IsMulticopter(plan.Airframe) {
		name := strings.ToLower(strings.TrimPrefix(plan.Airframe.String(), "MAV_TYPE_"))
		ch.add("plan", Fail, fmt.Sprintf("the plan is for another airframe (%s), and was not judged", name), fix)
		return false
	}
	// A multicopter flies VTOL take-off and landing items as ordinary ones.
	isWinged := func(item mavlink.Item) bool {
		return item.Command == common.MAV_CMD_DO_VTOL_TRANSITION ||
			!ch.vehicle.Multicopter && (item.Command == common.MAV_CMD_NAV_VTOL_TAKEOFF || item.Command == common.MAV_CMD_NAV_VTOL_LAND)
	}
	if i := slices.IndexFunc(ch.mission, isWinged); i >= 0 {
		ch.add("plan", Fail, fmt.Sprintf("item %d is for a VTOL, so the plan was not judged", i+1), fix)
		return false
	}
	return true
}

func (ch *checker) checkCourse(c *course) {
	if len(c.unknown) > 0 {
		ch.add("plan", Fail, "where the aircraft goes, or for how long, is not known at "+listItems(c.unknown),
			"give each circle a radius and each delay a length, and remove scripted moves, changes of home and jumps to missing tags")
	}
	if len(c.roughly) > 0 {
		ch.add("plan", Warn, "a return that follows the terrain or avoids the fence is walked level and straight: "+listItems(c.roughly),
			"leave extra room and energy there")
	}
	ch.checkStops(c)
	switch c.end {
	case hovering:
		ch.add("plan", Warn, "the plan ends in the air; its energy includes a return from there", "end it with a return or a landing").at(c.at.Point)
	case endless:
		ch.add("plan", Warn, fmt.Sprintf("item %d goes on until the pilot or the supervisor ends it", c.item), "give it a count or a time").at(c.at.Point)
	case tooLong:
		ch.add("plan", Fail, fmt.Sprintf("the walk stopped at item %d: the plan is over %d hours or %d items long", c.item, maxFlightS/3600, maxVisits),
			"look for a misplaced waypoint, a long wait or a DO_JUMP with too many repeats")
	case landed:
	}
}

// checkStops warns of a landing at which the autopilot would end a mission that was meant to go on.
func (ch *checker) checkStops(c *course) {
	const continueAfterLand = 1 << 2
	fix := "put a take-off after the landing"
	if ch.vehicle.IsPX4() {
		fix = "put a waypoint after the landing"
	} else if len(c.stops) > 0 && int(ch.vehicle.RawParams["MIS_OPTIONS"])&continueAfterLand == 0 {
		ch.add("plan", Warn, "unless MIS_OPTIONS is set to continue after a landing, Copter disarms at "+listItems(c.stops),
			"add 4 to MIS_OPTIONS, or arm it again there")
	}
	if len(c.unflown) > 0 {
		ch.add("plan", Warn, fmt.Sprintf("the mission ends with the landing at item %d, and never reaches %s", c.item, listItems(c.unflown)), fix).at(c.at.Point)
	}
}
