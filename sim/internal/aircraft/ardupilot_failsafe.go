package aircraft

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// The bits of FENCE_TYPE.
const (
	copterCeiling = 1 << iota
	copterCircle
	copterShapes
)

// The bits of FS_OPTIONS.
const (
	continueAutoWithoutStation  = 2
	continueLanding             = 8
	continuePilotWithoutStation = 16
)

// What the values of each parameter select. SmartRTL is flown as its fallback.
var (
	copterFenceActions   = map[int]copterMode{1: copterRTL, 2: copterLand, 3: copterRTL, 4: copterBrake, 5: copterLand}
	copterBatteryActions = map[int]copterMode{1: copterLand, 2: copterRTL, 3: copterRTL, 4: copterLand, 6: copterRTL, 7: copterBrake}
	copterStationActions = map[int]copterMode{1: copterRTL, 2: copterRTL, 3: copterRTL, 4: copterLand, 5: copterLand, 6: copterRTL, 7: copterBrake}
)

// copterFailsafes change the mode once, when a condition begins. Any later
// change of mode stands for as long as the condition lasts.
type copterFailsafes struct {
	blind, stationLost, glitching bool

	copterBattery
	nextCheck time.Duration

	breached    int // bits of FENCE_TYPE
	breachCount uint16
	breachTime  uint32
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
		c.watchStation()
		c.watchBattery()
	}
	c.steerByHand()
}

func (c *ardupilot) say(severity common.MAV_SEVERITY, text string) {
	c.send(&common.MessageStatustext{Severity: severity, Text: text})
	c.station.show(autopilotComponent, severity, text)
}

// act switches to a failsafe's mode, or lands if it cannot. An action missing
// from the tables above is STABILIZE, and does nothing.
func (c *ardupilot) act(cause string, mode copterMode) {
	if mode == copterStabilize || !c.armed {
		return
	}
	if !c.flying {
		c.disarm()
		return
	}
	old := c.modeName()
	if !c.setMode(mode) {
		c.setMode(copterLand)
	}
	c.failsafe = cause
	c.announceMode(old)
}

func (c *ardupilot) option(bit int) bool { return c.params.choice("FS_OPTIONS")&bit != 0 }

func (c *ardupilot) watchPosition() {
	if was := c.glitching; began(&c.glitching, c.estimator.doubted > 0) {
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
		c.act(FailsafePosition, mode)
		c.say(common.MAV_SEVERITY_CRITICAL, "EKF Failsafe: changed to "+c.modeName()+" Mode")
	case was && !c.blind:
		c.say(common.MAV_SEVERITY_CRITICAL, "EKF Failsafe Cleared")
	}
}

func (c *ardupilot) watchStation() {
	choice, was := c.params.choice("FS_GCS_ENABLE"), c.stationLost
	if !began(&c.stationLost, choice != 0 && c.station.silentFor(c.params.get("FS_GCS_TIMEOUT"), c.now)) {
		if was && !c.stationLost {
			c.say(common.MAV_SEVERITY_WARNING, "GCS Failsafe Cleared")
		}
		return
	}
	text := "GCS Failsafe"
	switch {
	case c.nav.current().landing() && c.option(continueLanding):
		c.act(FailsafeGroundStation, copterLand)
		text += " - Continuing Landing"
	case c.mode == copterAuto && c.option(continueAutoWithoutStation):
		text += " - Continuing Auto Mode"
	case !c.mode.automatic() && c.option(continuePilotWithoutStation):
		text += " - Continuing Pilot Control"
	default:
		c.act(FailsafeGroundStation, copterStationActions[choice])
	}
	c.say(common.MAV_SEVERITY_WARNING, text)
}

// batteryFailsafe takes the action that BATT_FS_LOW_ACT or BATT_FS_CRT_ACT selects.
func (c *ardupilot) batteryFailsafe(choice int) {
	mode := copterBatteryActions[choice]
	if mode != copterStabilize && c.nav.current().landing() && c.option(continueLanding) {
		mode = copterLand
	}
	c.act(FailsafeBattery, mode)
	c.say(common.MAV_SEVERITY_WARNING, "Battery Failsafe")
}

func (c *ardupilot) fenceTypes() int {
	if c.params.choice("FENCE_ENABLE") == 0 {
		return 0
	}
	return c.params.choice("FENCE_TYPE")
}

// breaches returns the kinds of fence that forbid a place.
func (c *ardupilot) breaches(w Waypoint) (kinds int) {
	enabled := c.fenceTypes()
	if enabled == 0 {
		return 0
	}
	if w.HeightM > c.params.get("FENCE_ALT_MAX") {
		kinds |= copterCeiling
	}
	if w.At.Sub(c.home).Len() > c.params.get("FENCE_RADIUS") {
		kinds |= copterCircle
	}
	for _, s := range c.fence {
		if s.forbids(w.At) {
			kinds |= copterShapes
		}
	}
	return kinds & enabled
}

// watchFence acts only on the way out, and leaves system_status alone.
func (c *ardupilot) watchFence() {
	if !c.estimator.valid() {
		return
	}
	was := c.breached
	c.breached = c.breaches(Waypoint{c.estimator.position, c.estimator.heightM})
	fresh := c.breached &^ was
	switch {
	case !c.flying:
	case fresh != 0:
		c.breachCount, c.breachTime = c.breachCount+1, c.bootMillis()
		c.act(FailsafeFence, copterFenceActions[c.params.choice("FENCE_ACTION")])
		name := "Polygon"
		if fresh&copterCeiling != 0 {
			name = "Max Alt"
		} else if fresh&copterCircle != 0 {
			name = "Circle"
		}
		c.say(common.MAV_SEVERITY_NOTICE, name+" fence breached")
	case was != 0 && c.breached == 0:
		c.say(common.MAV_SEVERITY_NOTICE, "Fence breach cleared")
	}
}
