package mavlink

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

var (
	copterBrakingParams = []string{"ANGLE_MAX", "ATC_ANGLE_MAX"}
	px4BrakingParams    = []string{"MPC_ACC_HOR", "MPC_JERK_AUTO", "MPC_TILTMAX_AIR"}
)

// Brakes is how a hold stops the aircraft.
type Brakes struct {
	MaxTiltRad float64
	// A hold stops the aircraft from speed v in v×BrakeLagS + v²/(2×BrakeMPS2).
	BrakeLagS, BrakeMPS2 float64
	// SurgeMPS2 is acceleration that can begin sooner than telemetry shows it.
	SurgeMPS2 float64
}

// StopM returns the distance in which a hold stops the aircraft from a steady speed in calm air.
func (b *Brakes) StopM(speedMPS float64) float64 {
	return speedMPS*b.BrakeLagS + speedMPS*speedMPS/(2*b.BrakeMPS2)
}

func copterBrakes(p paramValues) Brakes {
	return Brakes{BrakeLagS: 1.5, BrakeMPS2: 10, MaxTiltRad: p.metric("ATC_ANGLE_MAX", "ANGLE_MAX", 30) * math.Pi / 180}
}

func px4Brakes(p paramValues) Brakes {
	accelMPS2 := p.positive("MPC_ACC_HOR", 3)
	return Brakes{
		BrakeMPS2: accelMPS2, SurgeMPS2: accelMPS2, BrakeLagS: accelMPS2 / p.positive("MPC_JERK_AUTO", 4),
		MaxTiltRad: p.positive("MPC_TILTMAX_AIR", 45) * math.Pi / 180,
	}
}

// BrakingState is what only telemetry shows of the next stop.
type BrakingState struct {
	// SetpointLeadMPS is how much faster PX4's trajectory is than the aircraft. One that is held
	// back by drag or its tilt limit stops as if it had the trajectory's speed.
	SetpointLeadMPS Reading[float64]
}

func decodePX4Braking(*Telemetry, time.Duration, message.Message) {}
