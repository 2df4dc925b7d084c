package flightlog

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// copterStatus is who is flying. The log has only the changes, and usually begins just after arming.
type copterStatus struct {
	mode       uint32
	modeSince  time.Duration
	amendments int

	armed, armingKnown bool
	landed             common.MAV_LANDED_STATE
	failsafes          uint64 // a bit for each subsystem

	stationSeenMS float64 // by the autopilot's clock; 0 unless the log has it
}

// The modes in which Copter lands or takes off by itself, and a number that is no mode.
const (
	copterAuto, copterRTL, copterLand, copterSmartRTL, copterAutoRTL = 3, 6, 9, 21, 27

	copterNoMode = math.MaxUint8
)

// The subsystems of an ERR record that need more than a flag.
const (
	subsystemBattery = 6
	subsystemStation = 8
	subsystemFence   = 9
	subsystemCrash   = 12
)

// The subsystems that make Copter's status critical.
var copterFailsafes = map[uint32]string{
	5: "Radio", subsystemBattery: "Battery", 7: "GPS", subsystemStation: "GCS", 17: "EKF", 20: "ADSB", 23: "Terrain", 31: "Dead reckoning",
}

func (c *copter) repeatStatus() {
	c.repeatHeartbeat(common.MAV_AUTOPILOT_ARDUPILOTMEGA, status{airframe: c.airframe, mode: c.mode, armed: c.armed, failsafe: c.failsafes != 0})
}

// amendPreamble corrects the heartbeats so far. A log states its frame and first mode only after its parameters,
// by when the aircraft may have taken off.
func (c *copter) amendPreamble(amend func(*common.MessageHeartbeat)) {
	const longestPreamble, mostAmendments = 15 * time.Second, 16
	if c.amendments++; c.now > longestPreamble || c.amendments > mostAmendments {
		return
	}
	for _, record := range c.waiting {
		if beat, is := record.Frame.Message.(*common.MessageHeartbeat); is && !isFromStation(record) {
			amend(beat)
		}
	}
}

func (c *copter) readMode(s sample) {
	mode := whole(or(s.Number("Mode"), copterNoMode))
	if mode == c.mode {
		return
	}
	if c.mode == copterNoMode {
		c.amendPreamble(func(beat *common.MessageHeartbeat) { beat.CustomMode = mode })
	}
	c.mode, c.modeSince = mode, c.now
}

// pause takes a gap on the ground for a disarming, since logging then stops, up to 3.2 before that is logged.
func (c *copter) pause() {
	if c.armed && c.landed == common.MAV_LANDED_STATE_ON_GROUND {
		c.setArmed(false)
		c.armingKnown = false
		c.repeatStatus()
	}
}

func (c *copter) readArming(s sample) {
	if state := s.Number("ArmState"); isKnown(state) {
		c.setArmed(state != 0)
	}
}

func (c *copter) readPlaneStatus(s sample) {
	if !s.Has("isFlying") {
		return
	}
	c.setArmed(s.Flag("Armed"))
	if c.landed = common.MAV_LANDED_STATE_ON_GROUND; s.Flag("isFlying") {
		c.landed = common.MAV_LANDED_STATE_IN_AIR
	}
}

func (c *copter) setArmed(armed bool) {
	if armed != c.armed {
		c.awaitsHome = armed
		if c.vehicle == anyCopter || c.vehicle == common.MAV_TYPE_GENERIC {
			c.touchDown()
		}
	}
	if c.armed && !armed {
		c.failsafes &^= 1 << subsystemBattery // its end is never logged
	}
	c.armed, c.armingKnown = armed, true
}

func (c *copter) touchDown() { c.landed, c.landedAtM = common.MAV_LANDED_STATE_ON_GROUND, unknown }

func (c *copter) readEvent(s sample) {
	const armed, disarmed, autoArmed, tookOff, landed, notLanded, fenceOn, fenceOff = 10, 11, 15, 16, 18, 28, 41, 42
	switch id := s.Number("Id"); id {
	case armed:
		if c.landed == common.MAV_LANDED_STATE_IN_AIR && c.vehicle == anyCopter { // the end of the last flight was not logged
			c.setArmed(false)
			c.repeatStatus()
		}
		c.setArmed(true)
	case autoArmed:
		c.setArmed(true)
	case disarmed:
		c.setArmed(false)
	case tookOff, notLanded:
		if !c.armingKnown {
			c.setArmed(true)
		}
		c.landed = common.MAV_LANDED_STATE_IN_AIR
	case landed:
		c.touchDown()
	case fenceOn, fenceOff:
		m := &common.MessageSysStatus{OnboardControlSensorsPresent: common.MAV_SYS_STATUS_GEOFENCE, VoltageBattery: math.MaxUint16, CurrentBattery: -1, BatteryRemaining: -1}
		if id == fenceOn {
			m.OnboardControlSensorsEnabled = common.MAV_SYS_STATUS_GEOFENCE
		}
		c.send(m)
	}
}

// followHeight makes up for a take-off whose event was lost in a dropout.
func (c *copter) followHeight(aboveHomeM float64) {
	const beyondDriftM = 5
	if c.landedAtM = or(c.landedAtM, aboveHomeM); c.armed && c.landed == common.MAV_LANDED_STATE_ON_GROUND && aboveHomeM > c.landedAtM+beyondDriftM {
		c.landed = common.MAV_LANDED_STATE_IN_AIR
	}
}

// landedState works out take-offs and landings from the mode, since they are not logged.
func (c *copter) landedState() common.MAV_LANDED_STATE {
	if c.landed != common.MAV_LANDED_STATE_IN_AIR || c.vehicle != anyCopter {
		return c.landed
	}
	flies := func(command common.MAV_CMD) bool {
		return (c.mode == copterAuto || c.mode == copterAutoRTL) && c.command == command
	}
	returning := c.mode == copterRTL || c.mode == copterSmartRTL || flies(common.MAV_CMD_NAV_RETURN_TO_LAUNCH)
	switch {
	case c.mode == copterLand, flies(common.MAV_CMD_NAV_LAND), returning && c.isSettling():
		return common.MAV_LANDED_STATE_LANDING
	case flies(common.MAV_CMD_NAV_TAKEOFF):
		return common.MAV_LANDED_STATE_TAKEOFF
	}
	return c.landed
}

// isSettling reports whether the aircraft is going straight down, which in a return it does only to land.
func (c *copter) isSettling() bool {
	const driftMPS, sinkMPS, stopTime = 1, 0.2, 3 * time.Second
	v := c.motion.or(c.downlink, noVelocity)
	return c.now-c.modeSince > stopTime && v.down > sinkMPS && math.Hypot(v.north, v.east) < driftMPS
}

func (c *copter) readError(s sample) {
	subsystem, raised := whole(s.Number("Subsys")), s.Flag("ECode")
	if subsystem == subsystemFence {
		m := &common.MessageFenceStatus{}
		if raised {
			m.BreachStatus = 1
		}
		c.send(m)
	}
	if subsystem == subsystemCrash && s.Number("ECode") == 1 { // it disarms; other codes release the parachute
		c.setArmed(false)
	}
	name, isFailsafe := copterFailsafes[subsystem]
	if !isFailsafe {
		return
	}
	wasRaised := c.failsafes&(1<<subsystem) != 0
	if c.failsafes &^= 1 << subsystem; raised {
		c.failsafes |= 1 << subsystem
	}
	if raised && c.version < 4<<24 { // later releases log a text of their own
		c.sendText(common.MAV_SEVERITY_CRITICAL, name+" failsafe")
	}
	if subsystem == subsystemStation && c.stationSeenMS == 0 && raised != wasRaised {
		// Copter has this failsafe only for a station that it has heard, and will raise it again at the next loss.
		if c.station.connected = !raised; raised {
			c.station.lose(c.downlink, timeoutOf(or(c.params["FS_GCS_TIMEOUT"], 5)))
		}
	}
}

// readLink takes the time at which the ground station was last heard, which 4.7 logs for each link.
func (c *copter) readLink(s sample) {
	seenMS := s.Number("mgs")
	if c.stationSeenMS > float64(s.uptime.Milliseconds()) {
		c.stationSeenMS = 1 // the autopilot has restarted
	}
	if ago := s.uptime - uptimeOf(1000*seenMS); seenMS > c.stationSeenMS && ago >= 0 && ago <= c.now {
		c.stationSeenMS, c.station.connected = seenMS, false
		c.hearStation(ago)
	}
}
