package preflight

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// Until voltage has confirmed a pack's capacity, the supervisor turns back with at least this share of it.
	ourLeastShare = 0.25
	// The autopilot's timeout should be this much longer than ours.
	timeoutLeadS = 5
	// The actions of PX4's link failsafes that stop the motors.
	px4Terminate, px4Disarm = 5, 6
)

// audit compares the autopilot's failsafes with ours. A parameter that was not read is NaN, so no rule fires on it.
type audit struct {
	*checker
	unread []string
}

func (ch *checker) auditFailsafes() {
	if len(ch.vehicle.RawParams) == 0 {
		return
	}
	a, before := audit{checker: ch}, len(ch.Findings)
	if ch.vehicle.IsPX4() {
		a.px4()
	} else {
		a.copter()
	}
	if a.unread != nil {
		a.warn("not audited, as the autopilot did not send them: "+strings.Join(a.unread, ", "), "look at them in the ground station, or check again")
	}
	if len(ch.Findings) == before {
		ch.add("failsafe", Pass, "the autopilot's failsafes are on, agree with ours and leave a landing alone", "")
	}
}

func (a *audit) param(name string) float64 {
	value, read := a.vehicle.RawParams[name]
	if read {
		return value
	}
	if !slices.Contains(a.unread, name) {
		a.unread = append(a.unread, name)
	}
	return math.NaN()
}

func (a *audit) is(name string, values ...float64) bool {
	return slices.Contains(values, a.param(name))
}

func (a *audit) warn(text, fix string) { a.add("failsafe", Warn, text, fix) }

func (a *audit) off(what, fix string) { a.warn("the autopilot does nothing about "+what, "set "+fix) }

// lethal finds an action that drops the aircraft, perhaps during a landing of ours.
func (a *audit) lethal(name, fix string, values ...float64) {
	if a.is(name, values...) {
		a.warn(fmt.Sprintf("%s (%g) stops the motors in the air", name, a.param(name)), fmt.Sprintf("unless a parachute is meant to open, set %s to %s", name, fix))
	}
}

func (a *audit) stationTimeout(name string) {
	// With no timeout stated, the autopilot is meant to go first.
	if theirsS, oursS := a.param(name), a.cfg.GroundStation.Timeout.Seconds(); theirsS <= oursS && a.cfg.GroundStation.TimeoutStated() {
		a.warn(fmt.Sprintf("on a lost ground station the autopilot acts after %g s, no later than we do (%g s)", theirsS, oursS),
			fmt.Sprintf("set %s to %.0f, or shorten ground_station.timeout", name, oursS+timeoutLeadS))
	}
}

func (a *audit) batteryLevel(name string, share float64, value string) {
	if share > ourLeastShare {
		a.warn(fmt.Sprintf("the autopilot acts at %.0f%% of the pack, which near home is before we do", 100*share), fmt.Sprintf("set %s to %s", name, value))
	}
}

// hasFence reports whether the autopilot has anything to enforce.
func (a *audit) hasFence() bool {
	fence := a.vehicle.Fence()
	return fence.ShapesOn && len(a.vehicle.Plan.Fence) > 0 || fence.RadiusM > 0 || fence.Ceiling.Datum != mavlink.NoLimit
}

// px4 audits PX4's failsafes. Landings need no check, because PX4 never turns Land mode into an RTL.
func (a *audit) px4() {
	if a.is("COM_LOW_BAT_ACT", 0) {
		a.off("a low battery", "COM_LOW_BAT_ACT to 3 (return, then land)")
	} else {
		a.batteryLevel("BAT_CRIT_THR", a.param("BAT_CRIT_THR"), "0.1")
	}
	// It estimates the time left only if it knows the capacity. Before 1.15 the action is no parameter.
	timed := a.vehicle.Params.CapacityMAh[0] > 0 && !a.vehicle.OldFirmware
	if reserveS := a.cfg.Energy.Reserve.Seconds(); timed && a.is("COM_FLTT_LOW_ACT", 3) && a.param("RTL_TIME_MARGIN") > reserveS {
		a.warn(fmt.Sprintf("the autopilot returns with %g s to spare, which can be before we do (%g s)", a.param("RTL_TIME_MARGIN"), reserveS),
			fmt.Sprintf("set RTL_TIME_MARGIN to %.0f, or raise energy.reserve", math.Floor(reserveS)))
	}
	if a.is("NAV_DLL_ACT", 0) {
		a.off("a lost ground station", fmt.Sprintf("NAV_DLL_ACT to 2 (return) and COM_DL_LOSS_T to %.0f", a.cfg.GroundStation.Timeout.Seconds()+timeoutLeadS))
	} else {
		a.stationTimeout("COM_DL_LOSS_T")
	}
	if a.is("NAV_RCL_ACT", 0) {
		a.off("a lost RC link", "NAV_RCL_ACT to 2 (return)")
	}
	if a.param("COM_POS_FS_EPH") < 0 {
		a.off("a poor position", "COM_POS_FS_EPH to 5")
	}
	switch {
	case a.is("GF_ACTION", 0, 1):
		a.off("a fence breach", "GF_ACTION to 2 (hold)")
	case !a.hasFence():
		a.warn("the autopilot has no fence of its own to back up ours", "upload one, or set GF_MAX_HOR_DIST to the range in metres, such as 500")
	case a.vehicle.RawParams["GF_PREDICT"] == 1: // 1.18 has none
		a.warn("the autopilot predicts fence breaches too, and can act before we do", "set GF_PREDICT to 0")
	}
	if limitMPS, oursMPS := a.param("COM_WIND_MAX"), a.cfg.Weather.MaxWindMPS; limitMPS > 0 && limitMPS <= oursMPS && a.param("COM_WIND_MAX_ACT") >= 2 {
		a.warn(fmt.Sprintf("the autopilot acts in %g m/s of wind, no later than we do (%g m/s)", limitMPS, oursMPS),
			fmt.Sprintf("set COM_WIND_MAX to %g, or lower weather.max_wind_mps", oursMPS+2))
	}
	a.px4Sticks()
	const noSticks = 4 // and then no RC failsafe
	if a.vehicle.RawParams["COM_RC_IN_MODE"] != noSticks {
		a.px4Exemption("RC link", "NAV_RCL_ACT", "COM_RCL_EXCEPT")
	}
	a.px4Exemption("ground station", "NAV_DLL_ACT", "COM_DLL_EXCEPT")
	a.lethal("NAV_DLL_ACT", "2", px4Terminate, px4Disarm)
	a.lethal("NAV_RCL_ACT", "2", px4Terminate, px4Disarm)
	a.lethal("GF_ACTION", "2", 4)
}

func (a *audit) px4Sticks() {
	const text = "moving the sticks does not take the aircraft back from us"
	if speed, from118 := a.vehicle.RawParams["MAN_OVERRIDE_SPD"]; from118 {
		if speed < 0 {
			a.warn(text, "set MAN_OVERRIDE_SPD to 1")
		}
	} else if bits := a.param("COM_RC_OVERRIDE"); math.Mod(bits, 2) == 0 {
		a.warn(text, fmt.Sprintf("set COM_RC_OVERRIDE to %g", bits+1))
	}
}

// px4Exemption finds a link-loss exemption that covers the flight's mode but not Hold. PX4 applies exemptions
// by the selected mode, and our holds and legs are flown in Hold, so they would trigger the failsafe.
func (a *audit) px4Exemption(link, action, exceptions string) {
	const mission, hold, offboard, external = 1 << 0, 1 << 1, 1 << 2, 1 << 3
	bits := int(a.vehicle.RawParams[exceptions]) // COM_DLL_EXCEPT came with 1.17
	if !(a.param(action) > 0) || bits&(mission|offboard|external) == 0 || bits&hold != 0 {
		return
	}
	verdict, result := Warn, "which we then leave to act"
	if a.is(action, px4Terminate, px4Disarm) {
		verdict, result = a.failIfCommanding(), "which stops the motors, so we would send no command"
	}
	a.add("failsafe", verdict, fmt.Sprintf("with the %s lost the flight goes on, but a hold of ours would set off the failsafe, %s", link, result),
		fmt.Sprintf("set %s to %d (adds Hold)", exceptions, bits|hold))
}

func (a *audit) copter() {
	low, critical := a.copterBattery("LOW", 0.15, 3.5), a.copterBattery("CRT", 0.07, 3.3)
	if !low && !critical {
		level := "BATT_LOW_VOLT to 3.5 V a cell"
		if capacityMAh := a.vehicle.Params.CapacityMAh[0]; capacityMAh > 0 {
			level = fmt.Sprintf("BATT_LOW_MAH to %.0f", 0.15*capacityMAh)
		}
		a.off("a low battery", "BATT_FS_LOW_ACT to 2 (RTL) and "+level)
	}
	if a.is("FS_GCS_ENABLE", 0) {
		a.off("a lost ground station", fmt.Sprintf("FS_GCS_ENABLE to 1 (RTL) and FS_GCS_TIMEOUT to %.0f", a.cfg.GroundStation.Timeout.Seconds()+timeoutLeadS))
	} else {
		a.stationTimeout("FS_GCS_TIMEOUT")
	}
	if a.is("FS_THR_ENABLE", 0) {
		a.off("a lost RC link", "FS_THR_ENABLE to 1 (RTL)")
	}
	switch {
	case a.param("FS_EKF_THRESH") <= 0:
		a.off("a lost position", "FS_EKF_THRESH to 0.8")
	case a.is("FS_EKF_ACTION", 0):
		a.off("a lost position", "FS_EKF_ACTION to 1 (land)")
	case a.is("FS_EKF_ACTION", 2):
		a.warn("on a lost position the autopilot drifts in AltHold, where we do not command", "set FS_EKF_ACTION to 1 (land)")
	}
	switch {
	case a.is("FENCE_ENABLE", 0) && a.vehicle.RawParams["FENCE_AUTOENABLE"] == 0:
		a.off("a fence breach", "FENCE_ENABLE to 1")
	case a.is("FENCE_ACTION", 0):
		a.off("a fence breach", "FENCE_ACTION to 2 (land)")
	case !a.hasFence():
		a.warn("the autopilot has no fence of its own to back up ours", "upload one, and set FENCE_TYPE to 7")
	default:
		a.copterFenceLanding()
	}
	a.copterLanding(low, critical)
	a.copterModes()
}

// copterBattery audits one of the two levels, and reports whether it may act.
func (a *audit) copterBattery(level string, goodShare, goodCellV float64) (isOn bool) {
	const terminate, earlyCellV, liIonLowerV = 5, 3.7, 0.4
	action, charge, voltage := "BATT_FS_"+level+"_ACT", "BATT_"+level+"_MAH", "BATT_"+level+"_VOLT"
	if a.is(action, 0) || a.is(charge, 0) && a.is(voltage, 0) {
		return false
	}
	a.lethal(action, "1", terminate)
	if capacityMAh := a.vehicle.Params.CapacityMAh[0]; capacityMAh > 0 {
		a.batteryLevel(charge, a.param(charge)/capacityMAh, fmt.Sprintf("%.0f", goodShare*capacityMAh))
	}
	lowerV := 0.0
	if a.pack.Chemistry == energy.LiIon {
		lowerV = liIonLowerV
	}
	count, _ := a.pack.CellCount()
	cellV, fix := a.param(voltage)/float64(count), fmt.Sprintf("set %s to %.1f", voltage, (goodCellV-lowerV)*float64(count))
	switch {
	case count == 0:
	case cellV > earlyCellV-lowerV:
		a.warn(fmt.Sprintf("the autopilot acts at %.2f V a cell, which can be before we do", cellV), fix)
	case cellV < 2.9-lowerV && a.is(charge, 0):
		a.warn(fmt.Sprintf("the autopilot waits for %.2f V a cell, when the pack is already empty", cellV), fix)
	}
	return true
}

// copterLanding finds failsafes that would climb out of a landing to fly home.
func (a *audit) copterLanding(low, critical bool) {
	const continueIfLanding = 1 << 3
	var returns []string
	for _, f := range []struct {
		what    string
		returns bool
	}{
		{"a lost RC link", a.is("FS_THR_ENABLE", 1, 2, 4, 5, 6)},
		{"a lost ground station", a.is("FS_GCS_ENABLE", 1, 2, 3, 4, 6)},
		{"a low battery", low && a.is("BATT_FS_LOW_ACT", 2, 3, 4, 6) || critical && a.is("BATT_FS_CRT_ACT", 2, 3, 4, 6)},
	} {
		if f.returns {
			returns = append(returns, f.what)
		}
	}
	if options := a.param("FS_OPTIONS"); options >= 0 && int(options)&continueIfLanding == 0 && returns != nil {
		a.add("landing", a.failIfCommanding(), strings.Join(returns, " or ")+" would turn our emergency landing into a return",
			fmt.Sprintf("set FS_OPTIONS to %d (adds \"continue if landing\")", int(options)|continueIfLanding))
	}
}

// copterFenceLanding finds a fence action that would end a landing which drifts across the fence.
// "Continue if landing" does not cover the fence. It only warns, as the cure has its own price.
func (a *audit) copterFenceLanding() {
	const offInLandings = 1
	if a.is("FENCE_ACTION", 1, 3, 4, 5) && a.vehicle.RawParams["FENCE_AUTOENABLE"] != offInLandings {
		a.add("landing", Warn, "a fence breach would interrupt our emergency landing, whatever FS_OPTIONS says",
			"set FENCE_ACTION to 2 (land), if the ground just outside the fence is fit to land on")
	}
}

func (a *audit) copterModes() {
	const ours = 1<<3 | 1<<4 | 1<<12 // Auto, Guided and Brake; RTL and Land cannot be blocked
	if blocked := int(a.vehicle.RawParams["FLTMODE_GCSBLOCK"]); blocked&ours != 0 {
		a.add("modes", a.failIfCommanding(), "the autopilot refuses Brake, Guided or Auto over MAVLink, so we cannot hold, divert or resume",
			fmt.Sprintf("set FLTMODE_GCSBLOCK to %d", blocked&^ours))
	}
}
