package aircraft

import (
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// defaultStreams has no position and no battery: a companion has to ask.
func (c *ardupilot) defaultStreams() []stream { return []stream{{id: heartbeatID, every: time.Second}} }

func (c *ardupilot) canStream(id uint32) common.MAV_RESULT {
	own := []uint32{heartbeatID, missionCurrentID, fenceStatusID, windID, ekfStatusID, terrainReportID, globalOriginID}
	if slices.Contains(own, id) || slices.Contains(sharedStreams, id) {
		return accepted
	}
	return denied
}

func (c *ardupilot) report(id uint32) message.Message {
	switch id {
	case heartbeatID:
		flags := common.MAV_MODE_FLAG_MANUAL_INPUT_ENABLED
		if c.mode.needsPosition() {
			flags |= common.MAV_MODE_FLAG_GUIDED_ENABLED
		}
		return c.heartbeat(common.MAV_AUTOPILOT_ARDUPILOTMEGA, uint32(c.mode), flags, c.status())
	case sysStatusID:
		return c.sysStatus()
	case batteryStatusID:
		return c.batteryReport()
	case ekfStatusID:
		return c.ekfStatus()
	case positionTargetID:
		return c.destination()
	case missionCurrentID:
		return c.missionCurrent()
	case fenceStatusID:
		if c.fenceTypes() != 0 {
			return c.fenceStatus()
		}
	case terrainReportID:
		return c.terrainReport(c.estimator.position)
	case globalOriginID:
		m := &common.MessageGpsGlobalOrigin{Altitude: scaled(c.amsl(0), 1000)}
		m.Latitude, m.Longitude = c.degE7(geo.Vec{})
		return m
	case vfrHudID:
		m := c.vfrHud()
		m.Airspeed = m.Groundspeed
		return m
	case windID:
		m := &ardupilotmega.MessageWind{Direction: -180}
		if wind := c.estimator.wind; c.spec.WindEstimate {
			m.Direction, m.Speed = float32(math.Atan2(-wind.East, -wind.North)*degPerRad), float32(wind.Len())
		}
		return m
	case autopilotVersionID:
		m := &common.MessageAutopilotVersion{Capabilities: basicCapabilities, FlightSwVersion: 0x040603ff}
		if c.spec.Copter47 {
			m.FlightSwVersion = 0x040700ff
		}
		return m
	}
	return c.sharedReport(id)
}

// status is CRITICAL for any failsafe but the fence, even one whose action is none.
func (c *ardupilot) status() common.MAV_STATE {
	switch {
	case c.uptime() < 2*time.Second:
		return common.MAV_STATE_BOOT
	case c.blind, c.stationLost, c.rcLost, c.traffic.near, c.batteryLevel > 0:
		return common.MAV_STATE_CRITICAL
	case c.flying:
		return common.MAV_STATE_ACTIVE
	}
	return common.MAV_STATE_STANDBY
}

// destination is POSITION_TARGET_GLOBAL_INT, which is not sent under velocity control.
func (c *ardupilot) destination() message.Message {
	const positionOnly = 0x0df8
	s := c.nav.current()
	if len(c.paused) > 0 {
		s = &c.paused[0]
	}
	if !c.flying || s.height == holdClimb || s.kind == takeOff || c.mode == copterLand {
		return nil
	}
	m := c.positionTarget(s.to)
	m.TypeMask = positionOnly
	return m
}

// sysStatus reports GPS and AHRS as healthy even after the position is lost.
func (c *ardupilot) sysStatus() message.Message {
	m := c.sharedStatus()
	more := common.MAV_SYS_STATUS_AHRS | common.MAV_SYS_STATUS_SENSOR_MOTOR_OUTPUTS | common.MAV_SYS_STATUS_PREARM_CHECK
	m.OnboardControlSensorsPresent |= more | common.MAV_SYS_STATUS_GEOFENCE
	if c.fenceTypes() != 0 && c.params.choice("FENCE_ACTION") != 0 {
		more |= common.MAV_SYS_STATUS_GEOFENCE
	}
	m.OnboardControlSensorsEnabled |= more
	m.OnboardControlSensorsHealth |= more
	if c.breached != 0 {
		m.OnboardControlSensorsHealth &^= common.MAV_SYS_STATUS_GEOFENCE
	}
	c.addBattery(m)
	return m
}

func (c *ardupilot) ekfStatus() message.Message {
	const good, lost, constantPosition, glitching = 0x033f, 0x0025, 0x00a7, 0x8000
	e := &c.estimator
	m := &ardupilotmega.MessageEkfStatusReport{
		Flags: good, VelocityVariance: 0.02, PosHorizVariance: e.innovation(), PosVertVariance: 0.01, CompassVariance: 0.01,
	}
	switch {
	case e.gaveUp(), c.uptime() < c.traits.bootPosition:
		m.Flags = constantPosition
	case !e.valid():
		m.Flags = lost
	case e.glitchFlagFor > 0:
		m.Flags |= glitching
	}
	return m
}

func (c *ardupilot) fenceStatus() message.Message {
	m := &common.MessageFenceStatus{BreachCount: c.breachCount, BreachTime: c.breachTime, BreachMitigation: common.FENCE_MITIGATE_NONE}
	switch {
	case c.breached&^copterCeiling != 0:
		m.BreachStatus, m.BreachType = 1, common.FENCE_BREACH_BOUNDARY
	case c.breached != 0:
		m.BreachStatus, m.BreachType = 1, common.FENCE_BREACH_MAXALT
	}
	return m
}

// missionCurrent has no plan IDs, and reports an interrupted mission as NOT_STARTED.
func (c *ardupilot) missionCurrent() message.Message {
	m := &common.MessageMissionCurrent{Total: uint16(len(c.plans[missionPlan].items) - 1), MissionState: common.MISSION_STATE_NOT_STARTED}
	if c.armed {
		m.Seq = uint16(c.currentSeq() + 1)
	}
	if c.mode.fliesMission() {
		m.MissionMode = 1
	}
	switch {
	case len(c.mission) == 0:
		m.MissionState = common.MISSION_STATE_NO_MISSION
	case c.missionDone:
		m.MissionState = common.MISSION_STATE_COMPLETE
	case c.mode == copterAuto && c.paused != nil:
		m.MissionState = common.MISSION_STATE_PAUSED
	case c.mode.fliesMission() && c.armed:
		m.MissionState = common.MISSION_STATE_ACTIVE
	}
	return m
}

// missionItems begin with home, and give the take-off and the return no position.
func (c *ardupilot) missionItems() []item {
	home := c.item(common.MAV_CMD_NAV_WAYPOINT, Waypoint{c.home, c.amsl(c.homeM)})
	home.Frame = common.MAV_FRAME_GLOBAL
	if len(c.mission) == 0 {
		return []item{home}
	}
	items := []item{home, {Command: common.MAV_CMD_NAV_TAKEOFF, Frame: c.traits.aboveHomeFrame, Z: float32(c.mission[0].HeightM), Autocontinue: 1}}
	return c.routeItems(items, item{Command: common.MAV_CMD_NAV_RETURN_TO_LAUNCH, Autocontinue: 1})
}
