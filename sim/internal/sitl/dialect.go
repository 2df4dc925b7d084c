package sitl

import (
	"cmp"
	"strconv"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// dialect is how to recognise one firmware's simulator, and what its modes are called.
type dialect struct {
	simulatorParams []string
	truth           message.Message
	truthName       string
	telemetry       []message.Message

	companionScheme string
	companionPort   int

	// Values of HEARTBEAT.custom_mode.
	parked, sticks, setpoints, mission, returning, landing uint32
	modeNames                                              map[uint32]string // as our own aircraft names them
}

var sharedTelemetry = []message.Message{
	&common.MessageAttitude{}, &common.MessageSysStatus{}, &common.MessageExtendedSysState{}, &common.MessageBatteryStatus{},
}

const copterCircle, copterBrake = 7, 17

func px4Mode(main, sub uint32) uint32 { return main<<16 | sub<<24 }

var dialects = map[aircraft.Firmware]*dialect{
	aircraft.PX4: {
		simulatorParams: []string{"SIM_GPS_USED", "SIH_T_MAX"},
		truth:           &common.MessageHilStateQuaternion{}, truthName: "HIL_STATE_QUATERNION",
		telemetry:       append([]message.Message{&common.MessageEstimatorStatus{}}, sharedTelemetry...),
		companionScheme: "udpin", companionPort: 14540,
		parked: px4Mode(4, 3), sticks: px4Mode(3, 0), setpoints: px4Mode(6, 0),
		mission: px4Mode(4, 4), returning: px4Mode(4, 5), landing: px4Mode(4, 6),
		modeNames: map[uint32]string{
			px4Mode(2, 0): "Altitude", px4Mode(3, 0): "Position", px4Mode(6, 0): "Offboard", px4Mode(4, 2): "Takeoff",
			px4Mode(4, 3): "Hold", px4Mode(4, 4): "Mission", px4Mode(4, 5): "Return", px4Mode(4, 6): "Land",
			px4Mode(3, 1): "Orbit", px4Mode(4, 8): "Follow",
		},
	},
	aircraft.ArduPilot: {
		simulatorParams: []string{"SIM_WIND_SPD", "SIM_SPEEDUP"},
		truth:           &common.MessageSimState{}, truthName: "SIM_STATE",
		telemetry: append([]message.Message{
			&ardupilotmega.MessageEkfStatusReport{}, &common.MessageFenceStatus{}, &common.MessageTerrainRequest{}, &common.MessageTerrainReport{},
			&common.MessageMissionCurrent{},
		}, sharedTelemetry...),
		companionScheme: "tcpout", companionPort: 5763,
		parked: 4, sticks: 5, setpoints: 4, mission: 3, returning: 6, landing: 9,
		modeNames: map[uint32]string{0: "STABILIZE", 2: "ALT_HOLD", 3: "AUTO", 4: "GUIDED", 5: "LOITER", 6: "RTL", 9: "LAND", 17: "BRAKE", 7: "CIRCLE", 16: "POSHOLD", 19: "AVOID_ADSB", 21: "SMART_RTL", 23: "FOLLOW", 27: "AUTO_RTL"},
	},
}

func (d *dialect) modeName(mode uint32) string {
	return cmp.Or(d.modeNames[mode], "mode "+strconv.Itoa(int(mode)))
}

func (d *dialect) modeNumber(name string) (mode uint32, known bool) {
	for mode, known := range d.modeNames {
		if known == name {
			return mode, true
		}
	}
	return 0, false
}
