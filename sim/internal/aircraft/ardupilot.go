package aircraft

import (
	"cmp"
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// copterMode is HEARTBEAT.custom_mode.
type copterMode uint32

const (
	copterStabilize copterMode = 0
	copterAltHold   copterMode = 2
	copterAuto      copterMode = 3
	copterGuided    copterMode = 4
	copterLoiter    copterMode = 5
	copterRTL       copterMode = 6
	copterCircling  copterMode = 7
	copterLand      copterMode = 9
	copterPosHold   copterMode = 16
	copterBrake     copterMode = 17
	copterAvoid     copterMode = 19
	copterSmartRTL  copterMode = 21
	copterAutoRTL   copterMode = 27
)

var copterModeNames = map[copterMode]string{
	copterStabilize: "STABILIZE", copterAltHold: "ALT_HOLD", copterAuto: "AUTO", copterGuided: "GUIDED",
	copterLoiter: "LOITER", copterRTL: "RTL", copterLand: "LAND", copterBrake: "BRAKE", copterCircling: "CIRCLE",
	copterPosHold: "POSHOLD", copterAvoid: "AVOID_ADSB", copterSmartRTL: "SMART_RTL", copterAutoRTL: "AUTO_RTL",
}

func (m copterMode) needsPosition() bool {
	return m != copterStabilize && m != copterAltHold && m != copterLand
}

func (m copterMode) onSticks() bool {
	return m == copterStabilize || m == copterAltHold || m == copterLoiter || m == copterPosHold
}

func (m copterMode) fliesMission() bool { return m == copterAuto || m == copterAutoRTL }

type ardupilot struct {
	*Aircraft
	copterFailsafes
	copterFence
	traffic traffic
	track   track

	mode   copterMode
	paused []step
	ready  bool // "ArduPilot Ready" has been sent since boot
}

func (c *ardupilot) boot() { *c = ardupilot{Aircraft: c.Aircraft, ready: c.running()} }

func (c *ardupilot) modeName() string { return copterModeNames[c.mode] }

func (c *ardupilot) isStation(system uint8, _ common.MAV_TYPE) bool {
	return float64(system) == c.si("SYSID_MYGCS")
}

func (c *ardupilot) armingChanged() {
	if !c.armed {
		c.say(common.MAV_SEVERITY_INFO, "Disarming motors")
		return
	}
	c.mode, c.track = copterStabilize, nil
	c.say(common.MAV_SEVERITY_INFO, "Arming motors")
	if c.home.Sub(c.estimator.position).Len() > 2 {
		c.resetHome()
	}
	c.MoveHome(c.home)
}

// planChanged updates the *_TOTAL parameters, so an upload of the same length goes unannounced.
func (c *ardupilot) planChanged(kind common.MAV_MISSION_TYPE, oldCount int) {
	count := len(c.plans[kind].items)
	switch {
	case kind == fencePlan:
		c.SetParam("FENCE_TOTAL", float64(count+2*min(count, 1)))
	case kind == missionPlan && count != oldCount:
		c.SetParam("MIS_TOTAL", float64(count))
	case kind == rallyPlan && count != oldCount:
		c.SetParam("RALLY_TOTAL", float64(count))
	}
	if kind == missionPlan && c.mode == copterAuto {
		c.enter(copterAuto)
	}
}

// sticksMoved does nothing: only the mode switch takes Copter over.
func (*ardupilot) sticksMoved() {}

func (c *ardupilot) selectMode(name string) bool {
	for mode, known := range copterModeNames {
		if known == name {
			c.setMode(mode)
			return true
		}
	}
	return false
}

func (c *ardupilot) startOrbit()  { c.setMode(copterCircling) }
func (c *ardupilot) pauseFlight() { c.setMode(copterBrake) }

func (c *ardupilot) flyer() Flyer {
	switch {
	case c.traffic.steers:
		return ByAvoidance
	case c.mode.onSticks(), c.mode == copterCircling && c.pilot.isSteering():
		return BySticks
	case c.mode == copterCircling:
		return ByMode
	case c.mode == copterGuided && c.program.streaming:
		return ByProgram
	}
	return ByAutopilot
}

func (c *ardupilot) takeSticks() {
	c.SetRCChannel(modeChannel, 1700)
	if !c.setMode(copterLoiter) {
		c.setMode(copterAltHold)
	}
}

func (c *ardupilot) followSetpoints() { c.setMode(copterGuided) }

func outcome(ok bool) common.MAV_RESULT {
	if ok {
		return accepted
	}
	return failed
}

func (c *ardupilot) obey(cmd command) common.MAV_RESULT {
	const blocksBrake = 1 << 12
	switch cmd.Command {
	case common.MAV_CMD_DO_SET_MODE:
		mode := copterMode(cmd.Param2)
		blocked := mode == copterBrake && c.params.choice("FLTMODE_GCSBLOCK")&blocksBrake != 0
		return outcome(int(cmd.Param1)&int(common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED) != 0 && !blocked && c.setMode(mode))
	case common.MAV_CMD_MISSION_START:
		if cmd.Param1 != 0 || cmd.Param2 != 0 {
			return denied
		}
		return outcome(c.setMode(copterAuto))
	case common.MAV_CMD_NAV_RETURN_TO_LAUNCH:
		return outcome(c.setMode(copterRTL))
	case common.MAV_CMD_NAV_LAND: // lands in place: the coordinates are ignored
		return outcome(c.setMode(copterLand))
	case common.MAV_CMD_NAV_LOITER_UNLIM:
		return outcome(c.setMode(copterLoiter))
	case common.MAV_CMD_DO_PAUSE_CONTINUE:
		return outcome(c.pause(cmd.Param1 == 0))
	case common.MAV_CMD_DO_REPOSITION:
		return c.reposition(cmd)
	case common.MAV_CMD_DO_CHANGE_SPEED:
		if !(cmd.Param2 > 0) || !c.mode.fliesMission() && c.mode != copterGuided && c.mode != copterRTL {
			return failed
		}
		c.nav.speedMPS = float64(cmd.Param2)
		return accepted
	}
	return unsupported
}

// reposition ignores the speed it is given, and checks the destination against
// the fence but not the way there.
func (c *ardupilot) reposition(cmd command) common.MAV_RESULT {
	if cmd.long {
		return unsupported
	}
	to := Waypoint{c.fromDegE7(cmd.X, cmd.Y), float64(cmd.Z)}
	// With no terrain data, a height above terrain is taken as above sea level.
	if cmd.Frame != common.MAV_FRAME_GLOBAL_RELATIVE_ALT && cmd.Frame != common.MAV_FRAME_GLOBAL_RELATIVE_ALT_INT {
		to.HeightM -= c.amsl(0)
	}
	onEarth := math.Abs(float64(cmd.X)) <= 90e7 && math.Abs(float64(cmd.Y)) <= 180e7 && (cmd.X != 0 || cmd.Y != 0)
	switch {
	case c.mode != copterGuided && int(cmd.Param2)&1 == 0, !onEarth, !finite(cmd.Z), cmd.Z == 0:
		return denied
	case c.breaches(to) != 0, !c.setMode(copterGuided):
		return failed
	}
	c.paused = nil
	c.fly(step{kind: goTo, to: to})
	return accepted
}

func (c *ardupilot) pause(stop bool) bool {
	switch {
	case c.mode != copterAuto && c.mode != copterGuided:
		return false
	case stop && c.paused == nil:
		c.paused = c.nav.steps
		c.fly(c.halt(c.nav.tuning.horizontal.accel))
	case !stop && c.paused != nil:
		c.fly(c.paused...)
		c.paused = nil
	}
	return true
}

// setMode does nothing for the current mode, so a pause, speed change or failsafe stays in force.
func (c *ardupilot) setMode(mode copterMode) bool {
	switch {
	case mode == c.mode:
		return true
	case copterModeNames[mode] == "", mode == copterAuto && len(c.mission) == 0,
		mode == copterAutoRTL && !c.hasSequence(), mode == copterSmartRTL && len(c.track) == 0:
		return false
	case mode.needsPosition() && c.armed && !c.estimator.valid():
		c.say(common.MAV_SEVERITY_WARNING, "Mode change to "+copterModeNames[mode]+" failed: requires position")
		return false
	}
	if mode == copterAuto && c.flying && c.params.choice("MIS_RESTART") != 0 {
		c.nav.jumpTo(1)
	}
	c.failsafe, c.traffic.steers = "", false
	c.enter(mode)
	return true
}

// halt brakes at the given deceleration and holds where the aircraft stops.
func (c *ardupilot) halt(accel float64) step {
	return step{kind: glide, height: holdClimb, brakes: limits{accel: accel, jerk: c.nav.tuning.horizontal.jerk, eased: true}}
}

func (c *ardupilot) enter(mode copterMode) {
	const brakeAccel, brakeClimbMPS, loiterAccel = 7.5, 2.5, 4.5
	c.mode, c.paused, c.nav.speedMPS = mode, nil, 0
	c.nav.ref.state, c.nav.ref.accel = c.estimator.state, geo.Vec{}
	halt := c.halt(c.nav.tuning.horizontal.accel)
	switch mode {
	case copterAuto:
		if len(c.mission) == 0 {
			c.fly(halt)
			break
		}
		c.fly(c.planned(c.restOfMission())...)
	case copterAutoRTL:
		c.nav.jumpTo(len(c.mission) + 1)
		c.fly(c.planned(c.missionSteps())...)
	case copterRTL:
		var steps []step
		steps, c.nav.speedMPS = c.rtlSteps()
		c.fly(steps...)
	case copterSmartRTL:
		c.fly(c.retrace()...)
	case copterLand:
		halt.height = land
		if !c.estimator.valid() {
			halt.kind = drift // position control does not resume if the EKF recovers
		}
		c.fly(halt)
	case copterGuided, copterCircling, copterAvoid:
		c.fly(halt)
	case copterBrake:
		c.nav.ref.climbMPS = min(c.nav.ref.climbMPS, brakeClimbMPS)
		c.fly(c.halt(brakeAccel))
	case copterLoiter, copterPosHold:
		c.fly(c.halt(loiterAccel))
	case copterAltHold, copterStabilize:
		c.fly(step{kind: drift, height: holdClimb})
	}
}

func (c *ardupilot) restOfMission() []step {
	from := c.mission[len(c.mission)-1]
	if c.nav.item > len(c.mission) {
		from = c.stopPoint()
	}
	ending := c.returnFrom(from)
	for i := range ending { // an RTL item starts the waypoint controller afresh, as the mode does
		ending[i].speedMPS = cmp.Or(c.si("RTL_SPEED"), c.nav.tuning.cruiseMPS)
	}
	if c.spec.LandsAt != nil { // Copter stops at the waypoint before a landing
		ending = append([]step{{kind: goTo, to: from}}, landingSteps(Waypoint{*c.spec.LandsAt, from.HeightM})...)
	}
	steps := c.missionSteps(ending...)
	if c.params.choice("MIS_OPTIONS")&ContinueAfterLand == 0 {
		return endingAtFirstLanding(steps)
	}
	return steps
}

func (c *ardupilot) stopPoint() Waypoint {
	v := c.estimator.velocity
	return Waypoint{c.estimator.position.Add(v.Scale(v.Len() / (2 * c.nav.tuning.horizontal.accel))), c.estimator.heightM}
}

// steerByHand applies stick, setpoint or orbit velocities in modes that have no destination.
func (c *ardupilot) steerByHand() {
	switch {
	case !c.armed:
	case c.mode == copterGuided && c.program.streaming:
		if c.nav.current().kind != glide {
			c.fly(c.halt(c.nav.tuning.horizontal.accel))
		}
		c.nav.current().velocity = c.program.setpoint
	case c.mode == copterCircling:
		c.nav.current().velocity = c.program.circle.velocityAt(c.estimator.position).Add(c.pilot.velocity)
	case c.mode.onSticks():
		c.steerBySticks()
	}
}
