package aircraft

import (
	"cmp"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// Stop is what a mission does at a waypoint before it goes on.
type Stop struct {
	Lands   bool    // NAV_LAND, and then a climb to the waypoint's height
	Places  bool    // NAV_PAYLOAD_PLACE, which only Copter has
	DropKg  float64 // released at the lowest point
	ThenMPS float64 // DO_CHANGE_SPEED, for the legs that follow
}

// ContinueAfterLand is the bit of MIS_OPTIONS without which Copter disarms at a mission's first landing.
const ContinueAfterLand = 1 << 2

// Items encodes the stop at a waypoint, with the caller's way of encoding a place.
func (s Stop) Items(firmware Firmware, w Waypoint, placed func(common.MAV_CMD, Waypoint) common.MessageMissionItemInt) []common.MessageMissionItemInt {
	items := s.deliveryItems(firmware, w, placed)
	if s.ThenMPS > 0 {
		items = append(items, item{
			Command: common.MAV_CMD_DO_CHANGE_SPEED, Frame: common.MAV_FRAME_MISSION,
			Param1: float32(common.SPEED_TYPE_GROUNDSPEED), Param2: float32(s.ThenMPS), Param3: -1, Autocontinue: 1,
		})
	}
	return items
}

func (s Stop) deliveryItems(firmware Firmware, w Waypoint, placed func(common.MAV_CMD, Waypoint) item) []item {
	var release []item
	if s.DropKg > 0 {
		release = []item{{Command: common.MAV_CMD_DO_GRIPPER, Frame: common.MAV_FRAME_MISSION, Param1: 1, Param2: float32(common.GRIPPER_ACTION_RELEASE), Autocontinue: 1}}
	}
	switch {
	case s.Lands:
		climb := common.MAV_CMD_NAV_TAKEOFF
		if firmware == PX4 { // it refuses a mission with a second take-off, and lifts off for a waypoint by itself
			climb = common.MAV_CMD_NAV_WAYPOINT
		}
		return slices.Concat([]item{placed(common.MAV_CMD_NAV_LAND, Waypoint{At: w.At})}, release, []item{placed(climb, w)})
	case s.Places: // it opens the gripper itself
		return []item{placed(common.MAV_CMD_NAV_PAYLOAD_PLACE, w)}
	}
	return release
}

// itemCount is the length of Items.
func (s Stop) itemCount() int {
	return len(s.Items(PX4, Waypoint{}, func(common.MAV_CMD, Waypoint) item { return item{} }))
}

// stopSteps flies to a waypoint and makes its stop, if it has one.
func (a *Aircraft) stopSteps(item int) []step {
	w, stop := a.mission[item-1], a.stops[item-1]
	arrive := step{kind: cruise, to: w, item: item, thenMPS: stop.ThenMPS}
	switch {
	case stop.Lands:
		return a.landingStopSteps(arrive, stop)
	case stop.Places:
		const slungM, placedS = 0.5, 0.5
		low := Waypoint{w.At, a.spec.Ground.HeightM(w.At) + slungM}
		return []step{
			arrive,
			{kind: goTo, to: low, sinkMPS: a.nav.tuning.landingMPS(0, 0), dwellS: placedS, dropKg: stop.DropKg, item: item, stage: 1},
			{kind: goTo, to: w, item: item, stage: 1},
		}
	}
	arrive.dropKg = stop.DropKg
	return []step{arrive}
}

func (a *Aircraft) landingStopSteps(arrive step, stop Stop) []step {
	down := step{kind: goTo, height: land, to: arrive.to, dwellS: a.traits.landDetected.Seconds(), dropKg: stop.DropKg, item: arrive.item, stage: 1}
	stop.ThenMPS = 0 // its item comes after the take-off
	up := step{kind: takeOff, to: arrive.to, item: arrive.item, stage: stop.itemCount()}
	if a.nav.item == up.item && a.nav.stage == up.stage { // the mission was interrupted in this take-off
		up.to.At = a.estimator.position
		return []step{up}
	}
	wait := up
	wait.kind, wait.dwellS = spool, a.traits.spoolUp.Seconds()
	return []step{arrive, down, wait, up}
}

// plannedMPS returns the last speed that the mission has set, or 0.
func (a *Aircraft) plannedMPS() (speedMPS float64) {
	for i := range a.nav.item - 1 {
		speedMPS = cmp.Or(a.stops[i].ThenMPS, speedMPS)
	}
	return speedMPS
}

// AbortLanding is the operator's jump from the landing of a stop to the next item, which is its take-off.
func (a *Aircraft) AbortLanding() {
	if a.isAtStop() && a.nav.current().landing() {
		up := slices.IndexFunc(a.nav.steps, func(s step) bool { return s.kind == takeOff })
		a.nav.follow(a.nav.steps[up:]...)
	}
}

// endingAtFirstLanding cuts off the steps after a landing.
func endingAtFirstLanding(steps []step) []step {
	if i := slices.IndexFunc(steps, func(s step) bool { return s.landing() }); i >= 0 {
		return steps[:i+1]
	}
	return steps
}

// isAtStop reports whether the mission is on its way down to a stop, there, or climbing out, and will go on.
func (a *Aircraft) isAtStop() bool {
	s := a.nav.current()
	return s.inMission && s.stage > 0 && len(a.nav.steps) > 1
}

// currentSeq is the number of the item being flown, counted from the first take-off.
func (a *Aircraft) currentSeq() int { return a.seqOf(a.nav.item) + a.nav.stage }

// seqOf is the number that a waypoint has once the stops before it have their items.
func (a *Aircraft) seqOf(item int) int {
	seq := item
	for i, stop := range a.stops {
		if i+1 < item {
			seq += stop.itemCount()
		}
	}
	return seq
}
