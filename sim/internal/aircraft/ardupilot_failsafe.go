package aircraft

import (
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// The bits of FS_OPTIONS.
const (
	continueAutoWithoutRC = 1 << iota
	continueAutoWithoutStation
	continueGuidedWithoutRC
	continueLanding
	continuePilotWithoutStation
)

// copterAction is the modes that a failsafe tries in turn. If all are refused, it lands.
type copterAction []copterMode

var (
	doLand, doRTL, doBrake  = copterAction{copterLand}, copterAction{copterRTL}, copterAction{copterBrake}
	doSmartRTL, doSmartLand = copterAction{copterSmartRTL, copterRTL}, copterAction{copterSmartRTL}
	doSequence              = copterAction{copterAutoRTL, copterRTL}

	// What the values of each parameter select.
	copterFenceActions   = map[int]copterAction{1: doRTL, 2: doLand, 3: doSmartRTL, 4: doBrake, 5: doSmartLand}
	copterBatteryActions = map[int]copterAction{1: doLand, 2: doRTL, 3: doSmartRTL, 4: doSmartLand, 6: doSequence, 7: doBrake}
	copterStationActions = map[int]copterAction{1: doRTL, 2: doRTL, 3: doSmartRTL, 4: doSmartLand, 5: doLand, 6: doSequence, 7: doBrake}
	copterRCActions      = map[int]copterAction{1: doRTL, 2: doRTL, 3: doLand, 4: doSmartRTL, 5: doSmartLand, 6: doSequence, 7: doBrake}
)

// copterFailsafes are edge-triggered: each changes the mode once, and does not override a later mode
// change while its condition lasts.
type copterFailsafes struct {
	blind, stationLost, rcLost, glitching bool

	copterBattery
	nextCheck time.Duration
}

func (c *ardupilot) watch() {
	const checkEvery = 100 * time.Millisecond
	if began(&c.ready, true) {
		c.say(common.MAV_SEVERITY_INFO, "ArduPilot Ready")
	}
	c.watchFence()
	if c.now >= c.nextCheck {
		c.nextCheck = c.now + checkEvery
		c.watchPosition()
		c.watchLinks()
		c.watchBattery()
		c.watchTraffic()
		if c.armed && c.mode != copterSmartRTL {
			c.track.extend(Waypoint{c.estimator.position, c.estimator.heightM})
		}
	}
	c.steerByHand()
}

func (c *ardupilot) say(severity common.MAV_SEVERITY, text string) {
	c.send(&common.MessageStatustext{Severity: severity, Text: text})
	c.station.show(autopilotComponent, severity, text)
}

// act runs a failsafe action. A parameter value missing from the tables above does nothing.
func (c *ardupilot) act(cause string, action copterAction) {
	if action == nil || !c.armed {
		return
	}
	if !c.flying {
		c.disarm()
		return
	}
	old := c.modeName()
	if !slices.ContainsFunc(action, c.setMode) {
		c.setMode(copterLand)
	}
	c.failsafe = cause
	c.announceMode(old)
}

func (c *ardupilot) option(bit int) bool { return c.params.choice("FS_OPTIONS")&bit != 0 }

func (c *ardupilot) watchPosition() {
	if was := c.glitching; began(&c.glitching, c.estimator.glitchFlagFor > 0) {
		c.say(common.MAV_SEVERITY_CRITICAL, "GPS Glitch or Compass error")
	} else if was && !c.glitching {
		c.say(common.MAV_SEVERITY_CRITICAL, "Glitch cleared")
	}

	was := c.blind
	switch lost := began(&c.blind, c.armed && c.estimator.failsafe()); {
	case lost && c.mode == copterLand:
		c.enter(copterLand)
		c.failsafe = FailsafePosition
	case lost && c.mode.needsPosition():
		mode := copterLand
		if c.params.choice("FS_EKF_ACTION") == 2 {
			mode = copterAltHold
		}
		c.say(common.MAV_SEVERITY_CRITICAL, "EKF variance")
		c.act(FailsafePosition, copterAction{mode})
		c.say(common.MAV_SEVERITY_CRITICAL, "EKF Failsafe: changed to "+c.modeName()+" Mode")
	case was && !c.blind:
		c.say(common.MAV_SEVERITY_CRITICAL, "EKF Failsafe Cleared")
	}
}

func (c *ardupilot) watchLinks() {
	var stationExemption, rcExemption string
	switch {
	case c.mode.fliesMission() && c.option(continueAutoWithoutStation):
		stationExemption = "Auto Mode"
	case c.option(continuePilotWithoutStation) && (c.mode.onSticks() || c.mode == copterBrake && !c.spec.Copter47):
		stationExemption = "Pilot Control"
	}
	switch {
	case c.mode.fliesMission() && c.option(continueAutoWithoutRC):
		rcExemption = "Auto"
	case c.mode == copterGuided && c.option(continueGuidedWithoutRC):
		rcExemption = "Guided Mode"
	}
	silent := c.station.silentFor(c.params.get("FS_GCS_TIMEOUT"), c.now)
	c.watchLink(FailsafeGroundStation, "GCS", &c.stationLost, silent, copterStationActions[c.params.choice("FS_GCS_ENABLE")], stationExemption)
	c.watchLink(FailsafeRC, "Radio", &c.rcLost, c.pilot.lost, copterRCActions[c.params.choice("FS_THR_ENABLE")], rcExemption)
	// RTL chooses between landing and hovering only once it has loitered.
	if last := len(c.nav.steps) - 1; c.mode == copterRTL && last > 0 {
		c.nav.steps[last] = c.finalDescent(c.nav.steps[last-1].to)
	}
}

// watchLink triggers a link-loss failsafe, unless FS_OPTIONS exempts the current mode.
func (c *ardupilot) watchLink(cause, name string, lost *bool, down bool, action copterAction, exemption string) {
	switch was := *lost; {
	case !began(lost, down && action != nil):
		if was && !*lost {
			c.say(common.MAV_SEVERITY_WARNING, name+" Failsafe Cleared")
		}
	case c.nav.current().landing() && c.option(continueLanding):
		c.act(cause, doLand)
		c.say(common.MAV_SEVERITY_WARNING, name+" Failsafe - Continuing Landing")
	case exemption != "":
		if c.mode == copterBrake { // no pilot is flying, so a hold in Brake suppressed the failsafe
			c.cancelled++
			c.skippedLand = action[0] == copterLand
		}
		c.say(common.MAV_SEVERITY_WARNING, name+" Failsafe - Continuing "+exemption)
	default:
		c.act(cause, action)
		c.say(common.MAV_SEVERITY_WARNING, name+" Failsafe")
	}
}

// batteryFailsafe takes the action that BATT_FS_LOW_ACT or BATT_FS_CRT_ACT selects.
func (c *ardupilot) batteryFailsafe(choice int) {
	action := copterBatteryActions[choice]
	if action != nil && c.nav.current().landing() && c.option(continueLanding) {
		action = doLand
	}
	c.act(FailsafeBattery, action)
	c.say(common.MAV_SEVERITY_WARNING, "Battery Failsafe")
}
