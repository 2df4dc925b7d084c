package aircraft

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	heartbeatID        = 0
	sysStatusID        = 1
	systemTimeID       = 2
	gpsRawID           = 24
	attitudeID         = 30
	globalPositionID   = 33
	missionCurrentID   = 42
	globalOriginID     = 49
	rcChannelsID       = 65
	vfrHudID           = 74
	positionTargetID   = 87
	distanceSensorID   = 132
	terrainReportID    = 136
	batteryStatusID    = 147
	autopilotVersionID = 148
	fenceStatusID      = 162
	windID             = 168
	ekfStatusID        = 193
	estimatorStatusID  = 230
	windCovID          = 231
	vibrationID        = 241
	homePositionID     = 242
	extendedSysStateID = 245
	currentModeID      = 436

	degPerRad = 180 / math.Pi

	basicSensors = common.MAV_SYS_STATUS_SENSOR_3D_GYRO | common.MAV_SYS_STATUS_SENSOR_3D_ACCEL |
		common.MAV_SYS_STATUS_SENSOR_3D_MAG | common.MAV_SYS_STATUS_SENSOR_ABSOLUTE_PRESSURE |
		common.MAV_SYS_STATUS_SENSOR_GPS | common.MAV_SYS_STATUS_SENSOR_XY_POSITION_CONTROL |
		common.MAV_SYS_STATUS_SENSOR_RC_RECEIVER | common.MAV_SYS_STATUS_SENSOR_BATTERY

	basicCapabilities = common.MAV_PROTOCOL_CAPABILITY_MISSION_INT | common.MAV_PROTOCOL_CAPABILITY_COMMAND_INT |
		common.MAV_PROTOCOL_CAPABILITY_MAVLINK2 | common.MAV_PROTOCOL_CAPABILITY_MISSION_FENCE |
		common.MAV_PROTOCOL_CAPABILITY_MISSION_RALLY
)

// sharedStreams are the messages that both firmwares stream on request.
var sharedStreams = []uint32{
	sysStatusID, systemTimeID, gpsRawID, attitudeID, globalPositionID, rcChannelsID,
	vfrHudID, positionTargetID, batteryStatusID, homePositionID, extendedSysStateID, distanceSensorID, vibrationID,
}

// Epoch is the GPS time at which every simulation starts.
var Epoch = time.Date(2026, time.June, 1, 12, 0, 0, 0, time.UTC)

func (a *Aircraft) bootMillis() uint32 { return uint32(a.uptime().Milliseconds()) }
func (a *Aircraft) bootMicros() uint64 { return uint64(a.uptime().Microseconds()) }

func (a *Aircraft) amsl(heightM float64) float64 { return float64(a.spec.Home.Height) + heightM }

func (a *Aircraft) degE7(at geo.Vec) (lat, lon int32) {
	p := geo.Move(a.spec.Home.Point, at)
	return scaled(p.Lat(), 1e7), scaled(p.Lon(), 1e7)
}

func (a *Aircraft) fromDegE7(lat, lon int32) geo.Vec {
	return geo.Offset(a.spec.Home.Point, orb.Point{float64(lon) / 1e7, float64(lat) / 1e7})
}

func scaled(x, by float64) int32 { return int32(math.Round(x * by)) }

// compassDeg is from 0 up to 360.
func compassDeg(rad float64) float64 { return math.Mod(rad*degPerRad+360, 360) }

// sharedReport builds the messages in which the firmwares do not differ.
func (a *Aircraft) sharedReport(id uint32) message.Message {
	switch id {
	case systemTimeID:
		return &common.MessageSystemTime{TimeUnixUsec: uint64(Epoch.Add(a.now).UnixMicro()), TimeBootMs: a.bootMillis()}
	case gpsRawID:
		return a.gpsRaw()
	case attitudeID:
		return a.attitude()
	case globalPositionID:
		return a.globalPosition()
	case rcChannelsID:
		if !a.pilot.lost {
			return a.rcChannels()
		}
	case vfrHudID:
		return a.vfrHud()
	case distanceSensorID:
		return a.distanceSensor()
	case vibrationID:
		return a.vibration()
	case homePositionID:
		return a.homePosition()
	case extendedSysStateID:
		return &common.MessageExtendedSysState{LandedState: a.landedState()}
	}
	return nil
}

func (a *Aircraft) heartbeat(autopilot common.MAV_AUTOPILOT, mode uint32, flags common.MAV_MODE_FLAG, status common.MAV_STATE) *common.MessageHeartbeat {
	flags |= common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED | common.MAV_MODE_FLAG_STABILIZE_ENABLED
	if a.armed {
		flags |= common.MAV_MODE_FLAG_SAFETY_ARMED
	}
	return &common.MessageHeartbeat{
		Type: common.MAV_TYPE_QUADROTOR, Autopilot: autopilot,
		BaseMode: flags, CustomMode: mode, SystemStatus: status, MavlinkVersion: 3,
	}
}

// globalPosition keeps streaming when the estimate is no longer valid.
func (a *Aircraft) globalPosition() *common.MessageGlobalPositionInt {
	e := &a.estimator
	m := &common.MessageGlobalPositionInt{
		TimeBootMs: a.bootMillis(), Alt: scaled(a.amsl(e.heightM), 1000), RelativeAlt: scaled(e.heightM-a.homeM, 1000),
		Vx: int16(scaled(e.velocity.North, 100)), Vy: int16(scaled(e.velocity.East, 100)), Vz: int16(scaled(e.climbMPS, -100)),
		Hdg: uint16(compassDeg(a.nav.headingRad) * 100),
	}
	if a.uptime() >= a.traits.bootPosition {
		m.Lat, m.Lon = a.degE7(e.position)
	}
	return m
}

func (a *Aircraft) gpsRaw() *common.MessageGpsRawInt {
	e, good := &a.estimator, a.traits.gps
	worseM := e.errorM - good.goodErrorM
	hdop := min(good.goodHDOP+0.6*worseM, 99)
	m := &common.MessageGpsRawInt{
		TimeUsec: a.bootMicros(), FixType: common.GPS_FIX_TYPE_3D_FIX, Alt: scaled(a.amsl(a.body.heightM), 1000),
		Eph: uint16(scaled(hdop, 100)), Epv: uint16(scaled(hdop, 160)), HAcc: uint32(scaled(e.errorM, 1000)), VAcc: uint32(scaled(e.errorM, 1500)),
		Vel: uint16(a.body.velocity.Len() * 100), Cog: uint16(compassDeg(math.Atan2(a.body.velocity.East, a.body.velocity.North)) * 100),
		SatellitesVisible: uint8(max(14-1.5*worseM, 4)),
	}
	m.Lat, m.Lon = a.degE7(a.body.position.Add(e.wander).Add(e.glitch))
	if !e.hasFix() {
		m.FixType, m.SatellitesVisible = good.lostFix, good.lostSatellites
		m.Eph, m.Epv, m.HAcc, m.VAcc = 10000, 10000, 100000, 100000
	}
	return m
}

// attitude tilts the body to where its thrust points.
func (a *Aircraft) attitude() *common.MessageAttitude {
	sin, cos := math.Sincos(a.nav.headingRad)
	t := a.body.thrust
	forward := t.sideways.North*cos + t.sideways.East*sin
	right := t.sideways.East*cos - t.sideways.North*sin
	return &common.MessageAttitude{
		TimeBootMs: a.bootMillis(), Yaw: float32(a.nav.headingRad),
		Pitch: float32(math.Atan2(-forward, t.up)), Roll: float32(math.Atan2(right, math.Hypot(forward, t.up))),
	}
}

func (a *Aircraft) vfrHud() *common.MessageVfrHud {
	e := &a.estimator
	m := &common.MessageVfrHud{
		Groundspeed: float32(e.velocity.Len()), Heading: int16(compassDeg(a.nav.headingRad)),
		Alt: float32(a.amsl(e.heightM)), Climb: float32(e.climbMPS),
	}
	if a.armed {
		m.Throttle = 100
		if !a.pack.flat && a.body.maxThrust > 0 {
			m.Throttle = uint16(scaled(a.body.thrust.total()/a.body.maxThrust, 100))
		}
	}
	return m
}

func (a *Aircraft) homePosition() message.Message {
	if a.uptime() < a.traits.bootPosition {
		return nil
	}
	m := &common.MessageHomePosition{
		Altitude: scaled(a.amsl(a.homeM), 1000), X: float32(a.home.North), Y: float32(a.home.East),
		Q: [4]float32{1}, TimeUsec: a.bootMicros(),
	}
	m.Latitude, m.Longitude = a.degE7(a.home)
	return m
}

func (a *Aircraft) landedState() common.MAV_LANDED_STATE {
	// PX4 is off again before it has reported the ground at a stop, and calls no climb a take-off that it began in the air.
	isPX4 := a.spec.Firmware == PX4
	hidesStop, hidesClimb := isPX4 && a.armed && a.isAtStop(), isPX4 && a.nav.current().resumed
	switch s := a.nav.current(); {
	case !a.flying && !hidesStop:
		return common.MAV_LANDED_STATE_ON_GROUND
	case s.kind == takeOff && !hidesStop && !hidesClimb:
		return common.MAV_LANDED_STATE_TAKEOFF
	case s.landing():
		return common.MAV_LANDED_STATE_LANDING
	}
	return common.MAV_LANDED_STATE_IN_AIR
}

func (a *Aircraft) positionTarget(to Waypoint) *common.MessagePositionTargetGlobalInt {
	m := &common.MessagePositionTargetGlobalInt{
		TimeBootMs: a.bootMillis(), CoordinateFrame: a.traits.amslFrame, Alt: float32(a.amsl(to.HeightM)),
	}
	m.LatInt, m.LonInt = a.degE7(to.At)
	return m
}

func (a *Aircraft) rcChannels() *common.MessageRcChannels {
	c := &a.pilot.channels
	return &common.MessageRcChannels{
		TimeBootMs: a.bootMillis(), Chancount: uint8(len(c)), Rssi: 255,
		Chan1Raw: c[0], Chan2Raw: c[1], Chan3Raw: c[2], Chan4Raw: c[3],
		Chan5Raw: c[4], Chan6Raw: c[5], Chan7Raw: c[6], Chan8Raw: c[7],
		Chan9Raw: c[8], Chan10Raw: c[9], Chan11Raw: c[10], Chan12Raw: c[11],
		Chan13Raw: c[12], Chan14Raw: c[13], Chan15Raw: c[14], Chan16Raw: c[15],
	}
}

// sharedStatus leaves the battery's fields to the firmware.
func (a *Aircraft) sharedStatus() *common.MessageSysStatus {
	m := &common.MessageSysStatus{
		OnboardControlSensorsPresent: basicSensors, OnboardControlSensorsEnabled: basicSensors, OnboardControlSensorsHealth: basicSensors,
	}
	switch {
	case a.pilot.lost && a.spec.Firmware == PX4:
		m.OnboardControlSensorsPresent &^= common.MAV_SYS_STATUS_SENSOR_RC_RECEIVER
	case a.pilot.lost:
		m.OnboardControlSensorsHealth &^= common.MAV_SYS_STATUS_SENSOR_RC_RECEIVER
	}
	return m
}
