package aircraft

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

// PX4 sends a companion these EVENT IDs instead of STATUSTEXT.
const (
	eventArmed             = 26266355
	eventDisarmed          = 32794487
	eventFailsafeHold      = 30481910
	eventFailsafeAction    = 26528394
	eventGenericHold       = 21279712
	eventGenericFailsafe   = 31382480
	eventPositionFailsafe  = 29547634
	eventOverridden        = 17738815
	eventStickOverride     = 18523838
	eventStationLost       = 27571288
	eventStationRegained   = 31011876
	eventBatteryLow        = 28993875
	eventRepositionOutside = 30272452
	eventWaypointOutside   = 19608877
	eventMissionAbandoned  = 20167372
	eventModeUnavailable   = 27280279
	eventItemUnexpected    = 23752078
)

// An event's severity: for the log in the high half, and for the operator in the low.
const (
	logFailsafe        = 0x42
	logRefusal         = 0x62
	logError           = 0x63
	logErrorUnrecorded = 0x93
	logWarning         = 0x64
	logInfo            = 0x66
)

func (p *px4) event(id uint32, levels uint8, arguments ...uint8) {
	m := &common.MessageEvent{Id: id, EventTimeBootMs: p.bootMillis(), Sequence: p.eventSeq, LogLevels: levels}
	copy(m.Arguments[:], arguments)
	p.eventSeq++
	p.send(m)
}

func modeArguments(mode px4Mode, more ...uint8) []uint8 {
	return append(binary.LittleEndian.AppendUint32(nil, mode.reported()), more...)
}

// defaultStreams are those of an onboard link, capped at 10 Hz.
func (p *px4) defaultStreams() []stream {
	const tenth = 100 * time.Millisecond
	return []stream{
		{id: heartbeatID, every: time.Second, due: p.bootedAt + time.Second},
		{id: attitudeID, every: tenth},
		{id: globalPositionID, every: tenth},
		{id: positionTargetID, every: tenth},
		{id: vfrHudID, every: tenth},
		{id: windCovID, every: tenth},
		{id: gpsRawID, every: 125 * time.Millisecond},
		{id: rcChannelsID, every: 2 * tenth},
		{id: sysStatusID, every: 2 * tenth},
		{id: extendedSysStateID, every: 2 * tenth},
		{id: estimatorStatusID, every: time.Second},
		{id: missionCurrentID, every: time.Second},
		{id: systemTimeID, every: time.Second},
		{id: batteryStatusID, every: 2 * time.Second},
		{id: currentModeID, every: 2 * time.Second},
		{id: homePositionID, every: 2 * time.Second},
	}
}

func (p *px4) canStream(id uint32) common.MAV_RESULT {
	if id == estimatorStatusID || id == windCovID || id == currentModeID || slices.Contains(sharedStreams, id) {
		return accepted
	}
	return failed
}

var px4StandardModes = map[px4Mode]common.MAV_STANDARD_MODE{
	px4Position: common.MAV_STANDARD_MODE_POSITION_HOLD, px4Altitude: common.MAV_STANDARD_MODE_ALTITUDE_HOLD,
	px4Return: common.MAV_STANDARD_MODE_SAFE_RECOVERY, px4Mission: common.MAV_STANDARD_MODE_MISSION,
	px4Land: common.MAV_STANDARD_MODE_LAND,
}

func (p *px4) report(id uint32) message.Message {
	switch id {
	case heartbeatID:
		return p.heartbeat(common.MAV_AUTOPILOT_PX4, p.mode.reported(), p.modeFlags(), p.status())
	case currentModeID:
		return &common.MessageCurrentMode{
			StandardMode: px4StandardModes[p.mode], CustomMode: p.mode.reported(), IntendedCustomMode: p.intended.reported(),
		}
	case globalPositionID:
		if p.uptime() < p.traits.bootPosition {
			return nil
		}
	case sysStatusID:
		return p.sysStatus()
	case batteryStatusID:
		return p.batteryReport()
	case vibrationID: // x and y are the gyro's coning and vibration
		m := p.vibration()
		m.VibrationX, m.VibrationY = 1e-4, 0.02
		return m
	case estimatorStatusID:
		return p.estimatorStatus()
	case positionTargetID:
		if p.armed {
			return p.destination()
		}
	case missionCurrentID:
		return p.missionCurrent()
	case windCovID:
		if wind := p.estimator.wind; p.spec.WindEstimate && p.flying {
			return &common.MessageWindCov{TimeUsec: p.bootMicros(), WindX: float32(wind.North), WindY: float32(wind.East), VarHoriz: 0.1}
		}
	case autopilotVersionID:
		m := &common.MessageAutopilotVersion{
			Capabilities: basicCapabilities | common.MAV_PROTOCOL_CAPABILITY_PARAM_ENCODE_BYTEWISE, FlightSwVersion: 0x011000ff,
		}
		if p.spec.PX4v117 {
			m.FlightSwVersion = 0x011100ff
		}
		return m
	}
	return p.sharedReport(id)
}

func (p *px4) modeFlags() common.MAV_MODE_FLAG {
	if p.mode == px4Position || p.mode == px4Altitude {
		return common.MAV_MODE_FLAG_MANUAL_INPUT_ENABLED
	}
	return common.MAV_MODE_FLAG_GUIDED_ENABLED | common.MAV_MODE_FLAG_AUTO_ENABLED
}

func (p *px4) status() common.MAV_STATE {
	switch {
	case p.failsafe != "":
		return common.MAV_STATE_CRITICAL
	case p.armed:
		return common.MAV_STATE_ACTIVE
	case p.readyToArm():
		return common.MAV_STATE_STANDBY
	}
	return common.MAV_STATE_UNINIT
}

func (p *px4) destination() message.Message {
	m := p.positionTarget(p.target)
	if p.targetLands {
		m.Alt = 0
	}
	ref := &p.nav.ref
	m.Vx, m.Vy, m.Vz = float32(ref.velocity.North), float32(ref.velocity.East), float32(-ref.climbMPS)
	return m
}

func (p *px4) sysStatus() message.Message {
	m := p.sharedStatus()
	p.addBattery(m)
	if p.estimator.gaveUp() { // GPS is no longer present, but its health bit stays set
		m.OnboardControlSensorsPresent &^= common.MAV_SYS_STATUS_SENSOR_GPS
	}
	return m
}

func (p *px4) estimatorStatus() message.Message {
	const good, deadReckoning, unaided = 895, 869, 101
	e := &p.estimator
	m := &common.MessageEstimatorStatus{
		TimeUsec: p.bootMicros(), Flags: good, PosHorizAccuracy: float32(e.accuracyM()), PosVertAccuracy: 0.32,
		VelRatio: float32(0.1 / (1 + e.unaided.Seconds())), PosHorizRatio: e.innovation(), PosVertRatio: 0.02, MagRatio: 0.05,
	}
	nan := float32(math.NaN())
	m.HaglRatio, m.TasRatio = nan, nan
	switch {
	case e.gaveUp(), p.uptime() < p.traits.bootPosition:
		m.Flags, m.VelRatio, m.PosHorizRatio = unaided, nan, nan
	case !e.valid():
		m.Flags = deadReckoning
	}
	return m
}

func (p *px4) missionCurrent() message.Message {
	m := &common.MessageMissionCurrent{
		Seq: uint16(p.currentSeq()), Total: uint16(len(p.plans[missionPlan].items)),
		MissionId: p.plans[missionPlan].id, FenceId: p.plans[fencePlan].id, RallyPointsId: p.plans[rallyPlan].id,
	}
	if m.Total == 0 {
		m.Total = math.MaxUint16
	}
	return m
}

func (p *px4) missionItems() []item {
	if len(p.mission) == 0 {
		return nil
	}
	items := []item{p.item(common.MAV_CMD_NAV_TAKEOFF, Waypoint{HeightM: p.mission[0].HeightM})}
	return p.routeItems(items, p.item(common.MAV_CMD_NAV_LAND, Waypoint{}))
}
