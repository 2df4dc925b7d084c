package mavlink

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// By default MAVSDK identifies as a GCS with this system id, unless configured as a companion.
const mavsdkSystem = 245

// The system ids of the ground station that Copter's failsafe watches: up to 4.6, and from 4.7.
var copterStationParams = []string{"SYSID_MYGCS", "MAV_GCS_SYSID", "MAV_GCS_SYSID_HI"}

// handleGCSHeartbeat decides whether a heartbeat shows that the pilot's GCS is connected. Once that
// GCS has been heard in this flight no other counts, because it would mask the loss of the link.
func (v *Vehicle) handleGCSHeartbeat(now time.Duration, frame wire.Frame) {
	if frame.System == v.System || isOnboardComputer(frame.Component) {
		v.FalseGroundStation.set(now, struct{}{})
		return
	}
	isMain := v.isMainStation(frame.System)
	if v.mainGCSHeard = v.mainGCSHeard || isMain && v.Status.Value.Armed; isMain || !v.mainGCSHeard {
		v.GroundStation.set(now, struct{}{})
	}
}

// isMainStation reports whether a station is likely to be the pilot's.
func (v *Vehicle) isMainStation(system uint8) bool {
	p := v.params.values
	if first := p.or("MAV_GCS_SYSID", p["SYSID_MYGCS"]); first > 0 {
		return float64(system) >= first && float64(system) <= max(first, p["MAV_GCS_SYSID_HI"])
	}
	return system != mavsdkSystem
}
