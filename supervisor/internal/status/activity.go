package status

import (
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
)

// A hovering aircraft wanders at less than this.
const movingMPS = 1.5

var activities = [mavlink.LastMode + 1]string{
	mavlink.ModeManual: "Pilot is flying", mavlink.ModeTakeoff: "Taking off", mavlink.ModeMission: "Flying the mission",
	mavlink.ModeHold: "Hovering", mavlink.ModeGuided: "Flying in guided mode", mavlink.ModeReturn: "Flying the autopilot's return",
	mavlink.ModeLand: "Landing", mavlink.ModeAutomatic: "Flying a pattern", mavlink.ModeAvoid: "Avoiding traffic",
}

// activity says what an aircraft in flight is doing, by its telemetry alone.
func activity(view *core.View) string {
	switch s, mode := &view.Situation, view.Telemetry.Status.Value.Mode; {
	case mode == mavlink.ModeManual:
	case s.Landing:
		return activities[mavlink.ModeLand]
	case s.TakingOff:
		return activities[mavlink.ModeTakeoff]
	case mode == mavlink.ModeHold && !s.Navigable():
		return "In hold mode"
	case mode == mavlink.ModeHold && isMoving(view):
		return "Moving in hold mode"
	}
	return activities[view.Telemetry.Status.Value.Mode]
}

func isMoving(view *core.View) bool {
	return view.Situation.Navigable() && view.Situation.Motion.Velocity.Len() > movingMPS
}

// modeShowsIntent reports whether the autopilot is in a mode in which the action in force can be flown.
func modeShowsIntent(view *core.View) bool {
	switch action := view.Intent.Action; view.Telemetry.Status.Value.Mode {
	case mavlink.ModeHold, mavlink.ModeGuided:
		return true
	case mavlink.ModeReturn:
		return action == cause.Return || action == cause.Divert || action == cause.Land && view.Situation.Landing
	case mavlink.ModeMission:
		if action == cause.Slow || action == cause.Return && letsMissionFinish(view) {
			return true
		}
	}
	return view.Situation.Landing && view.Intent.Action >= cause.Return
}
