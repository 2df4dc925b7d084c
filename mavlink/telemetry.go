package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Place is a point with a height above sea level.
type Place = geo.Place

// Reading is a value with the time it arrived. It may never have arrived.
type Reading[T any] struct {
	Value T
	At    time.Duration
	Known bool
}

// Fresh returns the value, and whether it is known and no older than maxAge.
func (r *Reading[T]) Fresh(now, maxAge time.Duration) (T, bool) {
	return r.Value, r.Known && now-r.At <= maxAge
}

// Since reports whether the value arrived at or after the given time.
func (r *Reading[T]) Since(start time.Duration) bool { return r.Known && r.At >= start }

func (r *Reading[T]) set(now time.Duration, value T) { *r = Reading[T]{value, now, true} }

// Telemetry is the latest of everything the autopilot has told us. A number that
// the autopilot marks as unknown is NaN.
type Telemetry struct {
	Identity
	FenceState
	TerrainState

	LastHeard          Reading[struct{}]
	GroundStation      Reading[struct{}] // a ground station's heartbeat
	FalseGroundStation Reading[struct{}] // the same, from a program on board
	Acknowledged       Reading[struct{}] // a COMMAND_ACK for one of our flight commands, with any result
	Commanded          Reading[struct{}] // the autopilot has answered someone else's flight command
	Overridden         Reading[struct{}] // the autopilot says that someone cancelled its failsafe
	Skipped            Reading[Mode]     // the autopilot says that it has not entered this mode for a failsafe, as a pilot seems to be flying
	Intended           Reading[Mode]     // the mode that someone last asked for, where the autopilot tells that from a failsafe's

	Status      Reading[Status]
	Phase       Reading[common.MAV_LANDED_STATE]
	Motion      Reading[Motion]
	Target      Reading[Place]
	Home        Reading[Place]
	GNSS        Reading[GNSS]
	Estimator   Reading[Estimator]
	Packs       [MaxPacks]Reading[Battery]
	Tilt        Reading[geo.Vec] // the sideways part of the thrust, in m/s²
	Wind        Reading[geo.Vec] // the air's velocity, only from a real estimate
	ThrottlePct Reading[float64]
	RadioUS     Reading[[18]uint16]    // RC channels; 0 where there is none
	RoundTrip   Reading[time.Duration] // of a command
	Unanswered  Reading[struct{}]      // a command, or its answer, that the link lost
	gnssClock   gnssClock

	// VibrationMPS2 is the accelerometer's, by the firmware's own measure.
	VibrationMPS2 Reading[float64]

	// How much faster PX4's trajectory setpoint is than the aircraft. An aircraft held back by drag or its tilt
	// limit stops as if it were flying at the setpoint's speed.
	setpointLead    Reading[geo.Vec]
	targetChangedAt time.Duration
	overtakenBy     Reading[time.Duration] // the most that a position has lately been
	sticks          sticks
	outliers        outlierFilters
	failsafeSigns   failsafeSigns

	Plan   Plan
	Params Params
}

// The phases of a flight, as the autopilot sees them.
const (
	OnGround  = common.MAV_LANDED_STATE_ON_GROUND
	TakingOff = common.MAV_LANDED_STATE_TAKEOFF
	Landing   = common.MAV_LANDED_STATE_LANDING
)

// Params is how the autopilot is set up to fly. Parameters that have not
// been read stand at the firmware's defaults.
type Params struct {
	CruiseMPS, MaxSpeedMPS        float64
	ClimbMPS, DescentMPS, LandMPS float64
	SlowBelowM                    float64 // the descent slows to LandMPS at this height
	AccelMPS2                     float64
	// WaitsOnTrack says that the trajectory stops while the aircraft is off it, and with it any descent, in every automatic mode.
	WaitsOnTrack bool

	ReturnSetup
	FailsafeSetup
	Brakes
	BatterySetup
	FenceSetup

	clockIgnoresGNSS bool
}
