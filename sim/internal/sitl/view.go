package sitl

import (
	"errors"
	"fmt"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// view is the autopilot's latest telemetry.
type view struct {
	firmware aircraft.Firmware // empty until its first heartbeat
	system   uint8
	crowded  bool // a second autopilot is on the link
	heardAt  time.Time

	heartbeat  common.MessageHeartbeat
	mode       uint32
	modeAt     time.Time // when the mode last changed
	overruled  bool      // the mode is not the one that PX4 was asked for
	truth      trueState
	battery    common.MessageBatteryStatus
	landed     common.MAV_LANDED_STATE
	item       uint16 // of the mission
	uptime     time.Duration
	yawRad     float64
	located    bool // the filter has an absolute position
	armable    bool
	breached   bool
	hasTerrain bool   // ArduCopter has the ground around it, and waits for no more
	lastText   string // its last warning, which may explain a refusal
}

// trueState is the simulator's own, and not the autopilot's estimate.
type trueState struct {
	at       time.Time // zero until one arrives
	place    geo.Place
	velocity geo.Vec
	climbMPS float64
}

var firmwares = map[common.MAV_AUTOPILOT]aircraft.Firmware{
	common.MAV_AUTOPILOT_PX4: aircraft.PX4, common.MAV_AUTOPILOT_ARDUPILOTMEGA: aircraft.ArduPilot,
}

// update reports whether the frame is the autopilot's.
func (v *view) update(frame wire.Frame, at time.Time) bool {
	if frame.Component != autopilotComponent {
		return false
	}
	if m, ok := frame.Message.(*common.MessageHeartbeat); ok && m.Autopilot != common.MAV_AUTOPILOT_INVALID {
		if v.firmware == "" {
			v.firmware, v.system = firmwares[m.Autopilot], frame.System
		}
		v.crowded = v.crowded || frame.System != v.system
	}
	if v.firmware == "" || frame.System != v.system {
		return false
	}
	v.heardAt = at
	switch m := frame.Message.(type) {
	case *common.MessageHeartbeat:
		v.heartbeat = *m
		v.setMode(m.CustomMode, at)
	case *common.MessageCurrentMode:
		v.overruled = m.IntendedCustomMode != 0 && m.IntendedCustomMode != m.CustomMode
		v.setMode(m.CustomMode, at)
	case *common.MessageHilStateQuaternion:
		v.truth = trueState{at, placeAt(m.Lat, m.Lon, float64(m.Alt)/1000), geo.Vec{North: float64(m.Vx) / 100, East: float64(m.Vy) / 100}, -float64(m.Vz) / 100}
	case *common.MessageSimState:
		v.truth = trueState{at, placeAt(m.LatInt, m.LonInt, float64(m.Alt)), geo.Vec{North: float64(m.Vn), East: float64(m.Ve)}, -float64(m.Vd)}
	case *common.MessageBatteryStatus:
		v.battery = *m
	case *common.MessageMissionCurrent:
		v.item = m.Seq
	case *common.MessageExtendedSysState:
		v.landed = m.LandedState
	case *common.MessageSysStatus:
		v.armable = m.OnboardControlSensorsHealth&common.MAV_SYS_STATUS_PREARM_CHECK != 0
	case *common.MessageAttitude:
		v.uptime, v.yawRad = time.Duration(m.TimeBootMs)*time.Millisecond, float64(m.Yaw)
	case *common.MessageEstimatorStatus:
		v.located = m.Flags&common.ESTIMATOR_POS_HORIZ_ABS != 0
	case *ardupilotmega.MessageEkfStatusReport:
		v.located = m.Flags&ardupilotmega.EKF_POS_HORIZ_ABS != 0 && m.Flags&ardupilotmega.EKF_GPS_GLITCHING == 0
	case *common.MessageTerrainReport:
		v.hasTerrain = m.Loaded > 0 && m.Pending == 0
	case *common.MessageFenceStatus:
		v.breached = m.BreachStatus != 0
	case *common.MessageStatustext:
		if m.Severity <= common.MAV_SEVERITY_WARNING && m.ChunkSeq == 0 {
			v.lastText = m.Text
		}
	}
	return true
}

func (v *view) setMode(mode uint32, at time.Time) {
	if mode != v.mode {
		v.mode, v.modeAt = mode, at
	}
}

func placeAt(latE7, lonE7 int32, amslM float64) geo.Place {
	return geo.Place{Point: orb.Point{float64(lonE7) / 1e7, float64(latE7) / 1e7}, Height: geo.AMSL(amslM)}
}

func (v view) armed() bool { return v.heartbeat.BaseMode&common.MAV_MODE_FLAG_SAFETY_ARMED != 0 }

func (v view) booted() bool {
	return v.firmware != "" && v.heartbeat.SystemStatus != common.MAV_STATE_BOOT && v.heartbeat.SystemStatus != common.MAV_STATE_CALIBRATING
}

// hint is the autopilot's last warning, to end an error with.
func (v view) hint() string {
	if v.lastText == "" {
		return ""
	}
	return fmt.Sprintf("; the autopilot last said %q", v.lastText)
}

func (v view) alive() error {
	if time.Since(v.heardAt) > 3*replyTimeout {
		return errors.New("the SITL has fallen silent")
	}
	return nil
}
