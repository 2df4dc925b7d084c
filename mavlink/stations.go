package mavlink

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// MAVSDK calls itself a ground station of this system, unless it is told that it runs on board.
const mavsdkSystem = 245

// The system ids of the ground station that Copter's failsafe watches: up to 4.6, and from 4.7.
var copterStationParams = []string{"SYSID_MYGCS", "MAV_GCS_SYSID", "MAV_GCS_SYSID_HI"}

// stations decides which heartbeats show that the pilot's ground station is there. Any other
// that claims to be one would hide its loss.
type stations struct {
	mainHeard bool // in this flight
}

// hear takes a heartbeat that claims to be a ground station's.
func (s *stations) hear(v *Vehicle, now time.Duration, frame wire.Frame) {
	if frame.System == v.System || isOnboardComputer(frame.Component) {
		v.FalseGroundStation.set(now, struct{}{})
		return
	}
	isMain := v.isMainStation(frame.System)
	if s.mainHeard = s.mainHeard || isMain && v.Status.Value.Armed; isMain || !s.mainHeard {
		v.GroundStation.set(now, struct{}{})
	}
}

func (s *stations) followArming(armed bool) { s.mainHeard = s.mainHeard && armed }

// isMainStation reports whether a station is likely to be the pilot's.
func (v *Vehicle) isMainStation(system uint8) bool {
	p := v.params.values
	if first := p.or("MAV_GCS_SYSID", p["SYSID_MYGCS"]); first > 0 {
		return float64(system) >= first && float64(system) <= max(first, p["MAV_GCS_SYSID_HI"])
	}
	return system != mavsdkSystem
}
