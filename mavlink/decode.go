package mavlink

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// If time_boot_ms goes back by more than this the autopilot rebooted. Less is a reordered frame.
	maxReorder = 3 * time.Second
	// accelerationLag smooths the difference of velocities, which are noisy.
	accelerationLag = 200 * time.Millisecond
	// After this long without data, the next best source is used.
	sourceTimeout = 3 * time.Second
	// Beyond this the aircraft is not holding its height.
	maxTiltMPS2 = 30
)

var unknown = math.NaN()

// decoder is the state for decoding the messages that both firmwares send.
type decoder struct {
	bootTime   time.Duration // of the latest position
	targetTime time.Duration // the time_boot_ms of the latest target
	modes      modeReports
	receivers  [2]Reading[GNSS]
	detailed   Reading[struct{}] // BATTERY_STATUS, which is better than SYS_STATUS
	summaryV   Reading[float64]  // the voltage in SYS_STATUS
}

func (v *Vehicle) decode(now time.Duration, m message.Message) {
	switch m := m.(type) {
	case *common.MessageGlobalPositionInt:
		v.decodePosition(now, m)
	case *common.MessageHomePosition:
		v.decodeHome(now, placeOf(m.Latitude, m.Longitude, float64(m.Altitude)/1000))
	case *common.MessagePositionTargetGlobalInt:
		v.decodeTarget(now, m)
	case *common.MessageTerrainReport:
		v.decodeTerrain(now, m)
	case *common.MessageDistanceSensor:
		v.decodeRange(now, m)
	case *common.MessageVibration:
		v.decodeVibration(now, m)
	case *common.MessageExtendedSysState:
		if m.LandedState != common.MAV_LANDED_STATE_UNDEFINED {
			v.Phase.set(now, m.LandedState)
		}
	case *common.MessageGpsRawInt:
		v.decodeGNSS(now, 0, gnssOf(m.FixType, m.SatellitesVisible, m.Eph, m.HAcc))
		if m.FixType >= common.GPS_FIX_TYPE_3D_FIX {
			v.hearDate(now, m.TimeUsec) // PX4 sends the receiver's own time
		}
	case *common.MessageGps2Raw:
		v.decodeGNSS(now, 1, gnssOf(m.FixType, m.SatellitesVisible, m.Eph, m.HAcc))
	case *common.MessageBatteryStatus:
		v.decodeBattery(now, m)
	case *common.MessageSysStatus:
		v.decodeBatterySummary(now, m)
	case *common.MessageAttitude:
		if tilt := tiltOf(m); tilt.Len() < maxTiltMPS2 {
			v.Tilt.set(now, tilt)
		}
	case *common.MessageVfrHud:
		v.ThrottlePct.set(now, float64(m.Throttle))
	case *common.MessageRcChannels:
		v.decodeRadio(now, m)
	case *common.MessageSystemTime:
		v.hearDate(now, m.TimeUnixUsec)
	case *common.MessageCommandLong:
		v.arming.hear(v, now, m)
	case *common.MessageNamedValueFloat:
		v.arming.hearEdits(v, now, m)
	case *common.MessageCommandAck:
		v.probe.acknowledged(v, now, m)
		v.components.hearAnswer(v, now, m)
		if m.TargetComponent == v.OwnComponent() && m.Command != common.MAV_CMD_REQUEST_MESSAGE && m.Command != common.MAV_CMD_SET_MESSAGE_INTERVAL {
			v.Acknowledged.set(now, struct{}{})
		}
	case *common.MessageMissionRequest:
		v.components.hearUnasked(v, now, m.TargetSystem, m.TargetComponent)
	case *common.MessageMissionRequestInt:
		v.components.hearUnasked(v, now, m.TargetSystem, m.TargetComponent)
	case *common.MessageParamValue:
		v.params.receive(v, m)
	}
}

// decodeTarget drops a target that a newer one has overtaken on the link, since it would look like a new command.
func (v *Vehicle) decodeTarget(now time.Duration, m *common.MessagePositionTargetGlobalInt) {
	target, bootTime := placeOf(m.LatInt, m.LonInt, float64(m.Alt)), time.Duration(m.TimeBootMs)*time.Millisecond
	if lag := v.decoder.targetTime - bootTime; !geo.Valid(target.Point) || lag > 0 && lag < maxReorder {
		return
	}
	if target.Point != v.Target.Value.Point {
		v.targetChangedAt = now
	}
	v.decoder.targetTime = bootTime
	v.Target.set(now, target)
}

func (v *Vehicle) decodePosition(now time.Duration, m *common.MessageGlobalPositionInt) {
	bootTime := time.Duration(m.TimeBootMs) * time.Millisecond
	step := bootTime - v.decoder.bootTime
	switch {
	case step < -maxReorder:
		v.rebooted(now)
	case step < 0:
		v.noteOvertaken(now, -step)
		return
	}
	v.decoder.bootTime = bootTime

	motion := Motion{
		Place:     placeOf(m.Lat, m.Lon, float64(m.Alt)/1000),
		AboveHome: geo.AboveHome(m.RelativeAlt) / 1000,
		Velocity:  geo.Vec{East: float64(m.Vy) / 100, North: float64(m.Vx) / 100},
		ClimbMPS:  float64(m.Vz) / -100,
		Uptime:    bootTime,
	}
	if !geo.Valid(motion.Point) {
		return
	}
	last := &v.Motion.Value
	if v.outliers.motions.drops(motion, !v.Motion.Known || motion.canFollow(*last), Motion.canFollow) {
		return
	}
	step = bootTime - last.Uptime // longer, after a sample that was dropped
	if v.Motion.Known && step > 0 && step < 2*time.Second {
		change := motion.Velocity.Sub(last.Velocity).Scale(1 / step.Seconds())
		weight := min(1, float64(step)/float64(accelerationLag))
		motion.Acceleration = last.Acceleration.Add(change.Sub(last.Acceleration).Scale(weight))
		expected := motion.Velocity.Add(last.Velocity).Scale(step.Seconds() / 2)
		motion.Jump = geo.Offset(last.Point, motion.Point).Sub(expected)
		// Smoothed, so that one lost frame barely changes the expected interval.
		motion.Interval = step
		if last.Interval > 0 {
			motion.Interval = last.Interval + (step-last.Interval)/8
		}
	}
	v.Motion.set(now, motion)
}

func (v *Vehicle) decodeGNSS(now time.Duration, receiver int, gnss GNSS) {
	last := &v.decoder.receivers[receiver]
	if v.outliers.receivers[receiver].drops(gnss, !last.Known || gnss.canFollow(last.Value), GNSS.canFollow) {
		return
	}
	last.set(now, gnss)
	other, fresh := v.decoder.receivers[1-receiver].Fresh(now, sourceTimeout)
	if otherIsBetter := fresh && other.Fix && (!gnss.Fix || other.HDOP < gnss.HDOP); !otherIsBetter {
		v.GNSS.set(now, gnss)
	}
}

func gnssOf(fix common.GPS_FIX_TYPE, satellites uint8, hdop uint16, errorMM uint32) GNSS {
	return GNSS{
		Fix:        fix >= common.GPS_FIX_TYPE_3D_FIX,
		Satellites: knownIf(satellites != math.MaxUint8, float64(satellites)),
		HDOP:       knownIf(hdop != math.MaxUint16 && hdop != 0, float64(hdop)/100),
		ErrorM:     knownIf(errorMM != math.MaxUint32 && errorMM != 0, float64(errorMM)/1000),
	}
}

// tiltOf returns the sideways thrust of an aircraft that keeps its height, in m/s².
func tiltOf(m *common.MessageAttitude) geo.Vec {
	forward := -standardGravityMPS2 * math.Tan(float64(m.Pitch))
	right := standardGravityMPS2 * math.Tan(float64(m.Roll)) / math.Cos(float64(m.Pitch))
	sin, cos := math.Sincos(float64(m.Yaw))
	return geo.Vec{East: forward*sin + right*cos, North: forward*cos - right*sin}
}

func (v *Vehicle) decodeRadio(now time.Duration, m *common.MessageRcChannels) {
	channels := [18]uint16{
		m.Chan1Raw, m.Chan2Raw, m.Chan3Raw, m.Chan4Raw, m.Chan5Raw, m.Chan6Raw, m.Chan7Raw, m.Chan8Raw, m.Chan9Raw,
		m.Chan10Raw, m.Chan11Raw, m.Chan12Raw, m.Chan13Raw, m.Chan14Raw, m.Chan15Raw, m.Chan16Raw, m.Chan17Raw, m.Chan18Raw,
	}
	for i, us := range channels {
		if us == math.MaxUint16 {
			channels[i] = 0
		}
	}
	v.RadioUS.set(now, channels)
}

func placeOf(latE7, lonE7 int32, heightM float64) Place {
	return Place{Point: pointOf(latE7, lonE7), Height: geo.AMSL(heightM)}
}

func pointOf(latE7, lonE7 int32) orb.Point {
	return orb.Point{float64(lonE7) / 1e7, float64(latE7) / 1e7}
}

func knownIf(known bool, value float64) float64 {
	if known {
		return value
	}
	return unknown
}

func isArmed(beat *common.MessageHeartbeat) bool {
	return beat.BaseMode&common.MAV_MODE_FLAG_SAFETY_ARMED != 0
}

func isAlarmed(beat *common.MessageHeartbeat) bool {
	return beat.SystemStatus == common.MAV_STATE_CRITICAL || beat.SystemStatus == common.MAV_STATE_EMERGENCY
}

func idOf[M message.Message]() uint32 {
	var m M
	return m.GetID()
}
