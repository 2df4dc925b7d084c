package aircraft

import (
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// The bits of FENCE_TYPE.
const (
	copterCeiling = 1 << iota
	copterCircle
	copterShapes
)

type copterFence struct {
	switchedOver bool // toggled by an RC switch or DO_FENCE_ENABLE, which leave FENCE_ENABLE unchanged

	breached    int // bits of FENCE_TYPE
	breachCount uint16
	breachTime  uint32
}

// SwitchFence is Copter's DO_FENCE_ENABLE. PX4 has no such switch.
func (a *Aircraft) SwitchFence(on bool) {
	if c, isCopter := a.firmware.(*ardupilot); isCopter {
		c.switchedOver = on != (c.params.choice("FENCE_ENABLE") != 0)
	}
}

// ceilingM returns the fence's ceiling over a place, above home. The EKF origin is at home's altitude.
func (c *ardupilot) ceilingM(at geo.Vec) float64 {
	const name, aboveSea, aboveTerrain = "FENCE_ALT_MAX", 0, 3
	if c.spec.Copter47 && c.params.choice(name+"_TP") == aboveTerrain {
		return c.params.get(name) + c.knownGround().HeightM(at)
	}
	if c.spec.Copter47 && c.params.choice(name+"_TP") == aboveSea {
		return c.params.get(name) - c.amsl(0)
	}
	return c.params.get(name)
}

// fenceAllowsLaunch looks only at where the aircraft stands, and not at the mission.
func (c *ardupilot) fenceAllowsLaunch() bool {
	outside := c.breaches(Waypoint{At: c.estimator.position})&copterShapes != 0
	if outside {
		c.say(common.MAV_SEVERITY_CRITICAL, "Arm: Vehicle breaching Polygon fence")
	}
	return !outside
}

func (c *ardupilot) fenceTypes() int {
	if (c.params.choice("FENCE_ENABLE") != 0) == c.switchedOver {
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
	if w.HeightM > c.ceilingM(w.At) {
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

// watchFence acts only when a breach begins, and does not change system_status.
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
