package assess

import "github.com/flightwarden/flightwarden/mavlink"

// unplannedLegs notices when the autopilot flies a straight leg that nobody has held against the ground.
type unplannedLegs struct {
	afterTraffic bool // an RTL that traffic avoidance began
	rejoining    bool // the way to the next waypoint, of a mission resumed since we took the aircraft off it, or restarted by traffic avoidance

	lastMode     mavlink.Mode
	hasCommanded bool
	resumedItem  int
}

func (u *unplannedLegs) follow(v *mavlink.Telemetry, commanding bool) {
	status := &v.Status.Value
	u.afterTraffic = status.Mode == mavlink.ModeReturn && (u.lastMode == mavlink.ModeAvoid || u.afterTraffic)
	onMission := status.Mode == mavlink.ModeMission
	if onMission && u.lastMode != mavlink.ModeMission {
		u.resumedItem, u.rejoining = v.Plan.Current, u.hasCommanded || u.lastMode == mavlink.ModeAvoid && v.Params.RestartsMission
	}
	u.rejoining = u.rejoining && onMission && v.Plan.Current <= u.resumedItem
	u.lastMode, u.hasCommanded = status.Mode, u.hasCommanded || commanding
}
