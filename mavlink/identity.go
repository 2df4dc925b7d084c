package mavlink

import (
	"fmt"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

// Only Plane has this parameter. A QuadPlane can be set to call itself a quadrotor, and
// Copter's mode numbers mean other things to it.
const planeParam = "Q_ENABLE"

// Identity says which aircraft this is, and of what kind.
type Identity struct {
	Firmware    string // empty until an autopilot is found
	System      uint8
	Multicopter bool
	OldFirmware bool // older than OldestSupported; an unknown version is not old
	Ambiguous   bool // other aircraft are on this link, and this one may not be ours
	Accompanied bool // another aircraft appeared after this one armed alone on the link

	ComponentShared bool // another program has the component id that we were told to use
}

// Commandable reports whether this is known to be our own aircraft, and of a kind that we can fly.
func (id *Identity) Commandable() bool { return id.Multicopter && !id.OldFirmware && !id.Ambiguous }

// Version is a firmware's major, minor and patch numbers, packed as in AUTOPILOT_VERSION.
type Version uint32

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v>>24, v>>16&0xff, v>>8&0xff) }

const (
	// Before 1.15, PX4 gives no sign of a changed fence or mission, and polling for one can
	// abort a ground station's upload.
	oldestPX4 Version = 1<<24 | 15<<16
	// Before 4.2, Copter's stop is not shaped by the jerk parameter that we predict it from.
	oldestCopter Version = 4<<24 | 2<<16
)

// OldestSupported returns the first version of this firmware that we command.
func (id *Identity) OldestSupported() Version {
	if id.IsPX4() {
		return oldestPX4
	}
	return oldestCopter
}

// IsPX4 reports whether the firmware is PX4 rather than Copter.
func (id *Identity) IsPX4() bool { return id.Firmware == (*px4)(nil).name() }

// sinceBoot is what the autopilot has reported about itself since it booted.
type sinceBoot struct {
	versionHeard bool
	winged       bool // has wings, whatever MAV_TYPE its heartbeat gives
}

// identify keeps the airframe and the version up to date, since either can change at a restart.
func (v *Vehicle) identify(m message.Message) {
	switch m := m.(type) {
	case *common.MessageHeartbeat:
		v.Multicopter = IsMulticopter(m.Type)
	case *common.MessageParamValue:
		v.sinceBoot.winged = v.sinceBoot.winged || m.ParamId == planeParam
	case *common.MessageExtendedSysState:
		wingborne := m.VtolState != common.MAV_VTOL_STATE_UNDEFINED && m.VtolState != common.MAV_VTOL_STATE_MC
		v.sinceBoot.winged = v.sinceBoot.winged || wingborne
	case *common.MessageAutopilotVersion:
		v.sinceBoot.versionHeard = true
		// The last byte is the kind of release. PX4 built without its git tags reports 0.0.0.
		v.version = Version(m.FlightSwVersion) &^ 0xff
		v.OldFirmware = v.version != 0 && v.version < v.OldestSupported()
		v.notice("firmware version %v", v.version)
	case *common.MessageCommandAck:
		// Firmware from before REQUEST_MESSAGE cannot be asked for its version.
		refused := m.Command == common.MAV_CMD_REQUEST_MESSAGE && m.Result == common.MAV_RESULT_UNSUPPORTED
		v.OldFirmware = v.OldFirmware || refused && !v.sinceBoot.versionHeard
	}
	v.Multicopter = v.Multicopter && !v.sinceBoot.winged
}

// isAutopilot checks the type and component as well as the autopilot field, because gimbals, antenna trackers
// and some GCSs set that field too.
func isAutopilot(beat *common.MessageHeartbeat, component uint8) bool {
	switch beat.Type {
	case common.MAV_TYPE_GCS, common.MAV_TYPE_ANTENNA_TRACKER, common.MAV_TYPE_ONBOARD_CONTROLLER,
		common.MAV_TYPE_GIMBAL, common.MAV_TYPE_CAMERA, common.MAV_TYPE_ADSB:
		return false
	}
	return !isOnboardComputer(component) &&
		(beat.Autopilot == common.MAV_AUTOPILOT_PX4 || beat.Autopilot == common.MAV_AUTOPILOT_ARDUPILOTMEGA)
}

// IsMulticopter reports whether an airframe is one that we supervise.
func IsMulticopter(airframe common.MAV_TYPE) bool {
	switch airframe {
	case common.MAV_TYPE_QUADROTOR, common.MAV_TYPE_TRICOPTER, common.MAV_TYPE_HEXAROTOR, common.MAV_TYPE_OCTOROTOR,
		common.MAV_TYPE_DECAROTOR, common.MAV_TYPE_DODECAROTOR, common.MAV_TYPE_GENERIC_MULTIROTOR:
		return true
	}
	return false
}
