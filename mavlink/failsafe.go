package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const (
	// A link that has been quiet this long may be down, whatever its failsafe's timeout.
	linkQuietTime = 5 * heartbeatPeriod / 2
	// A failsafe and the failure that began it are reported within this of each other.
	onsetWindow = 3 * time.Second
)

var (
	copterFailsafeParams = []string{
		"FS_GCS_ENABLE", "FS_GCS_TIMEOUT", "FS_THR_ENABLE", "FS_OPTIONS", "BATT_FS_LOW_ACT", "BATT_FS_CRT_ACT", "AVD_ENABLE", "MIS_RESTART",
		"BATT_LOW_MAH", "BATT_CRT_MAH", "BATT_LOW_VOLT", "BATT_CRT_VOLT", "BATT_FS_VOLTSRC",
	}
	px4FailsafeParams = []string{
		"NAV_DLL_ACT", "COM_DL_LOSS_T", "COM_DLL_EXCEPT", "NAV_RCL_ACT", "COM_RCL_EXCEPT", "COM_FAIL_ACT_T", "COM_LOW_BAT_ACT", "BAT_CRIT_THR",
		"BAT_EMERGEN_THR",
	}
)

// FailsafeSetup is what the autopilot is set to do when something fails.
type FailsafeSetup struct {
	StationLoss, RCLoss LinkFailsafe
	// ResumesAfterFailsafe means the autopilot returns to the previous mode by itself when a failsafe clears.
	// ResumesAfterTraffic means the same after traffic avoidance.
	ResumesAfterFailsafe, ResumesAfterTraffic bool
	// RestartsMission means an interrupted mission restarts from its first item.
	RestartsMission bool
	// BatteryActsAt is where the battery failsafe ends the mission, and BatteryLandsAt where it lands the aircraft on the spot.
	BatteryActsAt, BatteryLandsAt BatteryLevel

	brakes, fenceBrakes bool // Brake is the action of one of Copter's failsafes, or of its fence
	stationLossMode     Mode // what Copter's failsafe for a lost GCS comes to: ModeHold, ModeReturn or ModeLand
}

// FailsafeAction is what a failsafe does, in order of severity.
type FailsafeAction uint8

// The actions.
const (
	FailsafeWarns FailsafeAction = iota
	FailsafeHolds
	FailsafeReturns
	FailsafeLands
	FailsafeStopsMotors
)

// LinkFailsafe is how the autopilot responds to losing the GCS or the RC link.
type LinkFailsafe struct {
	Acts    bool
	Action  FailsafeAction // known only for PX4, whose modes can be exempt one by one
	Timeout time.Duration
	exempt  [LastMode + 1]bool
}

// Exempts reports whether the autopilot is expressly set to fly on without the link in a mode.
func (f *LinkFailsafe) Exempts(mode Mode) bool { return f.Acts && f.exempt[mode] }

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func copterFailsafeSetup(p paramValues) FailsafeSetup {
	const alwaysLand, brakeOrLand, fenceBrakeOrLand, stationExemptInAuto = 5, 7, 4, 1 << 1
	s := FailsafeSetup{
		StationLoss:         LinkFailsafe{Acts: p["FS_GCS_ENABLE"] > 0, Timeout: seconds(p.or("FS_GCS_TIMEOUT", 5))},
		ResumesAfterTraffic: p["AVD_ENABLE"] > 0,
		RestartsMission:     p["MIS_RESTART"] > 0,
		stationLossMode:     ModeReturn,
	}
	switch p["FS_GCS_ENABLE"] {
	case alwaysLand:
		s.stationLossMode = ModeLand
	case brakeOrLand:
		s.stationLossMode = ModeHold
	}
	s.BatteryActsAt, s.BatteryLandsAt = copterBatteryLevels(p)
	s.fenceBrakes = p["FENCE_ACTION"] == fenceBrakeOrLand
	s.StationLoss.exempt[ModeMission] = int(p["FS_OPTIONS"])&stationExemptInAuto != 0
	for _, action := range [...]string{"FS_GCS_ENABLE", "FS_THR_ENABLE", "BATT_FS_LOW_ACT", "BATT_FS_CRT_ACT"} {
		s.brakes = s.brakes || p[action] == brakeOrLand
	}
	return s
}

func px4FailsafeSetup(p paramValues) FailsafeSetup {
	s := FailsafeSetup{
		StationLoss:          px4LinkFailsafe(p["NAV_DLL_ACT"], p["COM_DLL_EXCEPT"]),
		RCLoss:               px4LinkFailsafe(p.or("NAV_RCL_ACT", 2), p["COM_RCL_EXCEPT"]),
		ResumesAfterFailsafe: true,
	}
	s.StationLoss.Timeout = seconds(p.or("COM_DL_LOSS_T", 10))
	s.BatteryActsAt, s.BatteryLandsAt = px4BatteryLevels(p)
	return s
}

func px4LinkFailsafe(action, exceptions float64) LinkFailsafe {
	const mission, otherAutoModes, offboard, externs = 1 << 0, 1 << 1, 1 << 2, 1 << 3
	f := LinkFailsafe{Acts: action > 0, Action: FailsafeAction(min(max(action, 0), float64(FailsafeStopsMotors)))}
	for mode, bits := range [...]int{
		ModeMission: mission, ModeGuided: offboard | externs,
		ModeTakeoff: otherAutoModes, ModeHold: otherAutoModes, ModeReturn: otherAutoModes, ModeLand: otherAutoModes, ModeAutomatic: otherAutoModes,
	} {
		f.exempt[mode] = int(exceptions)&bits != 0
	}
	return f
}

// failsafeReason is what the autopilot gave as the reason for the failsafe that is acting.
type failsafeReason uint8

// In order of priority: the higher value wins. A checkpoint stores these numbers.
const (
	reasonUnknown failsafeReason = iota
	reasonLink
	reasonOther
)

// failsafeSigns holds the telemetry that indicates what triggered a failsafe.
type failsafeSigns struct {
	reason                      failsafeReason
	batteryLow, batteryCritical Reading[struct{}]
	receiverHealthy             Reading[struct{}]
	receiverFailed              Reading[struct{}] // when it was first reported lost
	hadReceiver                 bool              // it worked until then, so that is when it failed
	began                       Reading[struct{}] // the failsafe that is acting
}

func (s *failsafeSigns) decode(now time.Duration, m message.Message) {
	switch m := m.(type) {
	case *common.MessageBatteryStatus:
		switch m.ChargeState {
		case common.MAV_BATTERY_CHARGE_STATE_LOW:
			s.batteryLow.set(now, struct{}{})
		case common.MAV_BATTERY_CHARGE_STATE_CRITICAL, common.MAV_BATTERY_CHARGE_STATE_EMERGENCY:
			s.batteryCritical.set(now, struct{}{})
		}
	case *common.MessageSysStatus:
		// Copter reports a lost receiver as unhealthy, and PX4 as absent.
		switch {
		case m.OnboardControlSensorsPresent&m.OnboardControlSensorsHealth&common.MAV_SYS_STATUS_SENSOR_RC_RECEIVER != 0:
			s.receiverHealthy.set(now, struct{}{})
			s.receiverFailed.Known, s.hadReceiver = false, true
		case !s.receiverFailed.Known:
			s.receiverFailed.set(now, struct{}{})
		}
	}
}

// inferFailsafeReason stands in for the message that gives the reason, which is sent once and can be lost. The
// reason outlasts the signs of it, as Copter's return does when the link comes back.
func (t *Telemetry) inferFailsafeReason(now time.Duration) {
	signs, station := &t.failsafeSigns, &t.Params.StationLoss
	switch {
	case !t.Status.Value.Failsafe:
		signs.began.Known = false
		return
	case !signs.began.Known:
		signs.began.set(now, struct{}{})
	}
	// A receiver that failed at another time did not begin this failsafe. On a low pack, the battery may have.
	isTimely := signs.hadReceiver && signs.receiverFailed.Known && (signs.receiverFailed.At-signs.began.At).Abs() < onsetWindow
	isPackSound := t.Battery().Known && !signs.batteryLow.Since(now-sourceTimeout)
	if isTimely && isPackSound || station.Acts && t.hasStopped(t.GroundStation, station.Timeout-heartbeatPeriod) {
		signs.reason = max(signs.reason, reasonLink)
	}
}

// IsLinkFailsafe reports whether the active failsafe is for link loss and nothing worse. The caller sets
// stationSilent if it knows of a GCS that went silent before we restarted.
func (t *Telemetry) IsLinkFailsafe(stationSilent bool) bool {
	signs := &t.failsafeSigns
	if !t.Status.Value.Failsafe || signs.batteryCritical.Since(t.LastHeard.At-sourceTimeout) {
		return false
	}
	return signs.reason == reasonLink || signs.reason == reasonUnknown && t.Params.StationLoss.Acts && stationSilent
}

// FailsafeCheckpoint is the failsafe that is acting, for a supervisor that restarts. Its reason is announced only once,
// and Copter shows no sign of it at all once its cause has cleared.
type FailsafeCheckpoint struct {
	Acting bool           `json:"acting"`
	Reason failsafeReason `json:"reason"`
	// HasReceiver means that an RC receiver which is absent after the restart may be why a failsafe is acting then.
	// It is false if none is fitted, or if it was lost earlier to no effect.
	HasReceiver bool `json:"has_receiver,omitempty"`
}

// FailsafeCheckpoint returns what a restart would lose. Traffic avoidance shows by its mode.
func (v *Vehicle) FailsafeCheckpoint() FailsafeCheckpoint {
	status, signs := &v.Status.Value, &v.failsafeSigns
	return FailsafeCheckpoint{
		Acting: status.Failsafe && status.Mode != ModeAvoid, Reason: signs.reason,
		HasReceiver: signs.hadReceiver && (!v.hasStopped(signs.receiverFailed, onsetWindow) || signs.reason == reasonLink),
	}
}

// RestoreFailsafe takes up a failsafe from before a restart, when the aircraft was in the given mode.
func (v *Vehicle) RestoreFailsafe(now time.Duration, saved FailsafeCheckpoint, mode Mode) {
	status, signs := &v.Status.Value, &v.failsafeSigns
	if copter, is := v.firmware.(*arduPilot); is && saved.Acting && status.Mode == mode {
		copter.failsafe, status.Failsafe = true, true
	}
	// A failsafe that was hovering goes on to its action by itself.
	if status.Failsafe && (status.Mode == mode || mode == ModeHold) {
		signs.reason = max(signs.reason, saved.Reason)
	}
	signs.hadReceiver = signs.hadReceiver || saved.HasReceiver
	v.inferFailsafeReason(now)
}

// LeavingSetsOff returns the link-loss action that leaving the current mode would trigger: the link is down
// and this mode is exempt from the failsafe, but no mode that we could select is.
func (t *Telemetry) LeavingSetsOff() (action FailsafeAction) {
	setup, mode := &t.Params.FailsafeSetup, t.Status.Value.Mode
	exemptOnlyHere := func(f *LinkFailsafe) bool { return f.Exempts(mode) && !f.Exempts(ModeHold) }
	if t.hasStopped(t.GroundStation, linkQuietTime) && exemptOnlyHere(&setup.StationLoss) {
		action = setup.StationLoss.Action
	}
	if t.isRadioDown() && exemptOnlyHere(&setup.RCLoss) {
		action = max(action, setup.RCLoss.Action)
	}
	return action
}

func (t *Telemetry) isRadioDown() bool {
	return t.hasStopped(t.failsafeSigns.receiverHealthy, linkQuietTime) ||
		t.hasStopped(Reading[struct{}]{At: t.RadioUS.At, Known: t.RadioUS.Known}, linkQuietTime)
}

// hasStopped reports whether a signal was received once but not within the last quiet period.
func (t *Telemetry) hasStopped(sign Reading[struct{}], quiet time.Duration) bool {
	return sign.Known && !sign.Since(t.LastHeard.At-quiet)
}
