package mavlink

import (
	"maps"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// Long enough to hear a ground station's heartbeat, too.
const rateWindow = 4 * time.Second

// Only the preflight checks need these, so they are read after the parameters needed in flight.
var (
	px4AuditParams = []string{
		"COM_LOW_BAT_ACT", "BAT_CRIT_THR", "COM_FLTT_LOW_ACT", "RTL_TIME_MARGIN", "NAV_DLL_ACT", "COM_DL_LOSS_T", "NAV_RCL_ACT",
		"COM_RC_IN_MODE", "COM_POS_FS_EPH", "GF_PREDICT", "COM_WIND_MAX", "COM_WIND_MAX_ACT",
		"COM_RC_OVERRIDE", "MAN_OVERRIDE_SPD", // up to PX4 1.17, and from 1.18
		"MAV_HB_FORW_EN", "MAV_0_CONFIG", "MAV_0_FORWARD", "MAV_1_CONFIG", "MAV_1_FORWARD", "MAV_2_CONFIG", "MAV_2_FORWARD",
	}
	copterAuditParams = []string{
		"BATT_FS_LOW_ACT", "BATT_FS_CRT_ACT", "BATT_LOW_MAH", "BATT_CRT_MAH", "BATT_LOW_VOLT", "BATT_CRT_VOLT",
		"FS_GCS_ENABLE", "FS_GCS_TIMEOUT", "FS_THR_ENABLE", "FS_EKF_ACTION", "FS_EKF_THRESH", "FS_OPTIONS", "FENCE_ACTION", "FLTMODE_GCSBLOCK",
		"MIS_OPTIONS",
		// A port is made private by the first up to Copter 4.6, and by the second from 4.7.
		"SERIAL0_OPTIONS", "SERIAL1_OPTIONS", "SERIAL2_OPTIONS", "SERIAL4_OPTIONS", "SERIAL5_OPTIONS",
		"MAV1_OPTIONS", "MAV2_OPTIONS", "MAV3_OPTIONS", "MAV4_OPTIONS",
	}
)

// steadyStreams are sent on the ground whatever sensors are fitted, so a low rate means a poor link.
var steadyStreams = map[uint32]string{
	idOf[*common.MessageGlobalPositionInt]():      "GLOBAL_POSITION_INT",
	idOf[*common.MessageAttitude]():               "ATTITUDE",
	idOf[*common.MessageGpsRawInt]():              "GPS_RAW_INT",
	idOf[*common.MessageExtendedSysState]():       "EXTENDED_SYS_STATE",
	idOf[*common.MessageVfrHud]():                 "VFR_HUD",
	idOf[*common.MessageEstimatorStatus]():        "ESTIMATOR_STATUS",
	idOf[*ardupilotmega.MessageEkfStatusReport](): "EKF_STATUS_REPORT",
}

// VehicleSnapshot is a copy of everything known about an autopilot, for the preflight checks. It may be passed
// to another goroutine.
type VehicleSnapshot struct {
	Telemetry
	Now       time.Duration // on the clock of the readings
	Version   string        // of the firmware; empty if it has not said
	MAVLink1  bool
	GNSSDate  time.Time          // zero if it is not known
	RawParams map[string]float64 // those that we read, and that it has
	Rates     []Rate             // positions first

	// Settled means every request has been answered or has timed out, and the rates are measured.
	Settled bool
}

// Rate is how often a message arrives, and how often we asked for it.
type Rate struct {
	Message           string
	HeardHz, WantedHz float64
}

// IsSlow reports whether the rate is well short of what was asked for.
func (r Rate) IsSlow() bool { return r.HeardHz < slowShare*r.WantedHz }

// meter measures one stream's rate.
type meter struct {
	count   Reading[int] // At is when counting began
	heardHz Reading[float64]
}

func (m *meter) read(now time.Duration) Reading[float64] {
	if took := now - m.count.At; !m.count.Known {
		m.count.set(now, 0)
	} else if took >= rateWindow {
		m.heardHz.set(now, float64(m.count.Value)/took.Seconds())
		m.count.set(now, 0)
	}
	return m.heardHz
}

// Snapshot returns what is known by now. Rates are measured from one call to a later one, so
// call it every second or so. It changes nothing that the Vehicle sends.
func (v *Vehicle) Snapshot(now time.Duration) *VehicleSnapshot {
	s := &VehicleSnapshot{
		Telemetry: v.Telemetry, Now: now, GNSSDate: v.Date(now), MAVLink1: v.encoder.V1, RawParams: maps.Clone(v.params.values),
		Settled: v.params.isSettled(),
	}
	if v.version != 0 {
		s.Version = v.version.String()
	}
	for _, kind := range listOrder {
		l, readable := &v.downloads.lists[kind], !s.MAVLink1 || kind == common.MAV_MISSION_TYPE_MISSION
		s.Settled = s.Settled && (l.known || l.failing || !readable)
	}
	for i := range v.streams {
		if st := &v.streams[i]; steadyStreams[st.id] != "" {
			heardHz := st.meter.read(now)
			s.Rates, s.Settled = append(s.Rates, Rate{steadyStreams[st.id], heardHz.Value, st.rateHz}), s.Settled && heardHz.Known
		}
	}
	return s
}

// DefaultSnapshot describes "PX4", or else Copter, with its default parameters.
func DefaultSnapshot(firmware string) *VehicleSnapshot {
	x := firmwareNamed(firmware)
	return &VehicleSnapshot{Telemetry: Telemetry{Identity: Identity{Firmware: x.name()}, Params: x.interpret(nil)}}
}

func firmwareNamed(name string) firmware {
	if x := (&px4{}); name == x.name() {
		return x
	}
	return &arduPilot{}
}

// Mission returns the stored mission without home, which Copter keeps as its first item.
// The first parameter of a DO_JUMP is an index into the result.
func (s *VehicleSnapshot) Mission() []Item {
	if s.IsPX4() || len(s.Plan.Mission) == 0 {
		return s.Plan.Mission
	}
	items := slices.Clone(s.Plan.Mission[1:])
	for i := range items {
		if items[i].Command == common.MAV_CMD_DO_JUMP {
			items[i].Params[0]--
		}
	}
	return items
}
