package assess

import "github.com/flightwarden/flightwarden/mavlink"

// unplannedLegs notices when the autopilot flies a straight leg that nobody has held against the ground.
type unplannedLegs struct {
	afterTraffic bool // an RTL that traffic avoidance began
	rejoining    bool // the way to the next waypoint, of a mission that was resumed since we or traffic avoidance took the aircraft off it

	lastMode     mavlink.Mode
	hasCommanded bool
	resumedItem  int
}

func (u *unplannedLegs) follow(v *mavlink.Telemetry, commanding bool) {
	status := &v.Status.Value
	u.afterTraffic = status.Mode == mavlink.ModeReturn && !status.Failsafe && (u.lastMode == mavlink.ModeAvoid || u.afterTraffic)
	onMission := status.Mode == mavlink.ModeMission
	if onMission && u.lastMode != mavlink.ModeMission {
		u.resumedItem, u.rejoining = v.Plan.Current, u.hasCommanded || u.lastMode == mavlink.ModeAvoid
	}
	u.rejoining = u.rejoining && onMission && v.Plan.Current <= u.resumedItem
	u.lastMode, u.hasCommanded = status.Mode, u.hasCommanded || commanding
}
