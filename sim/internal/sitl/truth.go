package sitl

import (
	"cmp"
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// modeLatency is the longest time from a command to the mode change it causes.
const modeLatency = 400 * time.Millisecond

// truth takes the motion from the simulator, and the rest, which no simulator reports, from telemetry.
func (s *SITL) truth(v view) aircraft.Truth {
	const liftOffM, touchdownM = 0.5, 0.1
	was := s.last.Truth
	t := aircraft.Truth{
		Position: geo.Offset(s.home.Point, v.truth.place.Point), HeightM: float64(v.truth.place.Height.Above(s.home.Height)),
		Velocity: v.truth.velocity, ClimbMPS: v.truth.climbMPS,
		Armed: v.armed(), Mode: s.dialect.modeName(v.mode),
		TouchdownMPS: was.TouchdownMPS, Exhausted: was.Exhausted, Cancelled: was.Cancelled,
	}
	// The ground is level in both, unless ArduCopter has terrain stored from elsewhere.
	grounded := t.HeightM < touchdownM || v.landed == common.MAV_LANDED_STATE_ON_GROUND && math.Abs(t.ClimbMPS) < 0.05 && t.Velocity.Len() < 0.05
	t.Airborne = !grounded && (was.Airborne || t.HeightM > liftOffM)
	t.Landing = t.Airborne && (v.landed == common.MAV_LANDED_STATE_LANDING || v.mode == s.dialect.landing)
	t.AtStop = t.Armed && v.mode == s.dialect.mission && s.isOverStop(t.Position)
	// The SITL flies through a scenario's hills, so a strike is a position under them.
	t.GroundM = s.spec.Ground.HeightM(t.Position)
	t.Struck = was.Struck || t.Airborne && t.AGLM() < 0 && !t.Landing && !t.AtStop && t.Position.Len() > atHomeM
	touchedDown := was.Airborne && !t.Airborne
	if touchedDown {
		t.TouchdownMPS = math.Hypot(was.Velocity.Len(), was.ClimbMPS)
	}
	t.MissionDone = was.MissionDone && !t.Airborne || touchedDown && was.Landing && !t.AtStop && v.mode == s.dialect.mission

	if t.Failsafe = s.failsafe(v, was); was.Failsafe != "" && t.Failsafe == "" && t.Airborne && time.Since(s.tap.orderedAt()) < time.Second+modeLatency {
		t.Cancelled++
	}
	return t
}

// isOverStop reports whether the mission comes down at a place on its way.
func (s *SITL) isOverStop(at geo.Vec) bool {
	const withinM = 10
	for i, stop := range s.spec.Stops {
		if (stop.Lands || stop.Places) && s.spec.Mission[i].At.Sub(at).Len() < withinM {
			return true
		}
	}
	return false
}

// failsafe names the active failsafe. PX4's system_status says whether there is one. ArduCopter's says
// only that a condition exists, so there it takes an uncommanded mode change as well.
func (s *SITL) failsafe(v view, was aircraft.Truth) string {
	alarmed := v.overruled || v.heartbeat.SystemStatus == common.MAV_STATE_CRITICAL || v.heartbeat.SystemStatus == common.MAV_STATE_EMERGENCY
	if v.modeAt.Sub(s.station.orderedAt).Abs() < modeLatency || v.modeAt.Sub(s.tap.orderedAt()).Abs() < modeLatency {
		s.orderedModeAt = v.modeAt // kept, since a repeat of the command moves the time of the last order
	}
	ordered := v.modeAt.Equal(s.orderedModeAt)
	switch {
	case !v.armed(), s.isPX4() && !alarmed, !s.isPX4() && s.tasks[passingTraffic] != nil:
		return ""
	case !s.isPX4() && s.dialect.modeName(v.mode) == was.Mode && (was.Failsafe != "" || time.Since(v.modeAt) > time.Second):
		return was.Failsafe
	case !s.isPX4() && (!alarmed && !v.breached || ordered):
		return ""
	case !v.located:
		return aircraft.FailsafePosition
	case v.battery.ChargeState > common.MAV_BATTERY_CHARGE_STATE_LOW || !s.isPX4() && v.battery.ChargeState == common.MAV_BATTERY_CHARGE_STATE_LOW:
		return aircraft.FailsafeBattery
	case s.rc.lost:
		return aircraft.FailsafeRC
	case s.station.isSilent():
		return aircraft.FailsafeGroundStation
	}
	return cmp.Or(was.Failsafe, aircraft.FailsafeFence)
}
