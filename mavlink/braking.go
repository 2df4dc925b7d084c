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
	standardGravityMPS2 = 9.80665
	// When the autopilot stops commanding an acceleration, it decays at this jerk as the aircraft levels.
	levellingMPS3 = 10
	// A climb is stopped by gravity, less the thrust that the motors keep for control.
	idleDecelMPS2 = 7
	// A lower bound that keeps the stopping distance finite with bad parameters or a strong wind.
	leastDecelMPS2 = 0.5
	// SettingOffMPS2 is more acceleration than the corrections of a hover take.
	SettingOffMPS2 = 1
)

// Brake is how a hold stops motion along one axis.
type Brake struct {
	decelMPS2, jerkMPS3 float64
	releaseMPS3         float64 // how fast an acceleration under way dies out
	easeS               float64 // the time constant with which the last of the speed decays; 0 if it is braked in full
	trackingS           float64 // how far the aircraft lags its setpoints
	leastLagS           float64 // minimum lag, however high the jerk
	leastRunS           float64 // minimum stopping distance, as time at the initial speed
	leadMPS             float64 // setpoint speed minus actual speed
}

// RunM returns the stopping distance from the moment the autopilot accepts a hold, while accelerating at
// gainMPS2. Deceleration is treated as steady speed.
func (b *Brake) RunM(speedMPS, gainMPS2 float64) float64 {
	speedMPS, gainMPS2 = max(speedMPS, 0)+b.leadMPS, max(gainMPS2, 0)
	releaseS := b.releaseS(gainMPS2)
	releaseM := releaseS * (speedMPS + gainMPS2*releaseS/3)
	topMPS := speedMPS + gainMPS2*releaseS/2
	if topMPS == 0 {
		return 0
	}
	peakMPS2 := b.peakMPS2(topMPS)
	easedMPS := min(topMPS, b.decelMPS2*b.easeS)
	lagS := max(peakMPS2/(2*b.jerkMPS3)+b.trackingS, b.leastLagS)
	brakingM := (topMPS*topMPS-easedMPS*easedMPS)/(2*peakMPS2) + easedMPS*b.easeS
	return releaseM + max(topMPS*lagS+brakingM, topMPS*b.leastRunS)
}

// Settled returns the brake as it is once the aircraft has caught up with its setpoint.
func (b Brake) Settled() Brake {
	b.leadMPS = 0
	return b
}

// releaseS returns how long the aircraft keeps accelerating after a hold.
func (b *Brake) releaseS(gainMPS2 float64) float64 { return gainMPS2 / b.releaseMPS3 }

// peakMPS2 is the hardest braking in a stop. From a low speed the limit is never reached.
func (b *Brake) peakMPS2(speedMPS float64) float64 {
	peakMPS2 := min(b.decelMPS2, math.Sqrt(speedMPS*b.jerkMPS3))
	if b.easeS > 0 {
		return min(peakMPS2, speedMPS/b.easeS)
	}
	return peakMPS2
}

// Brakes is how a hold stops the aircraft.
type Brakes struct {
	MaxTiltRad            float64
	Level, Climb, Descent Brake
	// SurgeMPS2 is acceleration that can begin sooner than telemetry shows it.
	SurgeMPS2 float64
	Cornering Cornering

	// keepsTrajectory is set for PX4, where a hold continues the current trajectory and all axes are synchronised
	// to stop together.
	keepsTrajectory bool
	sidewaysMPS2    float64 // the most that tilt and thrust can give
}

// StopM returns the distance in which a hold stops the aircraft from a steady speed in calm air.
func (b *Brakes) StopM(speedMPS float64) float64 { return b.Level.RunM(speedMPS, 0) }

// Surged returns the most that a measured acceleration may by now have grown to. It is 0 if no surge is allowed for.
func (b *Brakes) Surged(measuredMPS2 float64) float64 {
	if b.SurgeMPS2 == 0 {
		return 0
	}
	return min(max(measuredMPS2, 0)+b.SurgeMPS2, b.Level.decelMPS2)
}

// BrakesFor returns the brakes as they would act on a motion in the present mode, with a
// tailwind that pushes the aircraft on at pushMPS2.
func (t *Telemetry) BrakesFor(motion *Motion, pushMPS2 float64) Brakes {
	b := t.Params.Brakes
	b.Level.decelMPS2 = min(b.Level.decelMPS2, max(b.sidewaysMPS2-pushMPS2, b.sidewaysMPS2/4))
	if !b.keepsTrajectory {
		return b
	}
	switch t.Status.Value.Mode {
	case ModeManual, ModeGuided, ModeAutomatic:
		// An acceleration in these modes is soon over by itself. A hold would carry it on, and so is not sent early for it.
		b.Level.releaseMPS3, b.Climb.releaseMPS3, b.Descent.releaseMPS3 = levellingMPS3, levellingMPS3, levellingMPS3
	default:
		b.Level.leadMPS = t.setpointLeadMPS(motion)
	}
	b.synchronise(motion.Velocity.Len(), motion.ClimbMPS)
	return b
}

// setpointLeadMPS is how much faster than the aircraft PX4's setpoint is moving. In a hover that only corrects the position.
func (t *Telemetry) setpointLeadMPS(motion *Motion) float64 {
	heading, speedMPS := motion.Velocity.Unit(), motion.Velocity.Len()
	isUnderWay := speedMPS > 1 || motion.Acceleration.Dot(heading) > SettingOffMPS2
	if !isUnderWay || !t.setpointLead.Since(t.Motion.At-time.Second) {
		return 0
	}
	leadMPS := min(t.setpointLead.Value.Dot(heading), t.Params.MaxSpeedMPS-speedMPS)
	if !(leadMPS > 0) { // a setpoint with no velocity is NaN
		return 0
	}
	return leadMPS
}

// synchronise stretches each axis's stop towards the time that the other takes. The shares
// are fitted to PX4's trajectory generator across its parameters' ranges.
func (b *Brakes) synchronise(speedMPS, climbMPS float64) {
	const rampShare, verticalShare = 1.25, 0.75
	vertical := &b.Climb
	if climbMPS < 0 {
		vertical, climbMPS = &b.Descent, -climbMPS
	}
	vertical.leastRunS = rampShare*b.Level.peakMPS2(speedMPS)/b.Level.jerkMPS3 + vertical.trackingS
	if peakMPS2 := vertical.peakMPS2(climbMPS); peakMPS2 > 0 {
		b.Level.leastRunS = verticalShare * (climbMPS/peakMPS2 + peakMPS2/vertical.jerkMPS3)
	}
}

// GoTo returns the point of a go-to, at which the autopilot will stop by itself. A target that
// keeps moving is a program's, and is no such point.
func (v *Vehicle) GoTo() (orb.Point, bool) {
	const steadyTime = time.Second
	current := v.Status.Value.Mode == v.firmware.repositionMode() && v.Target.Since(v.Motion.At-steadyTime)
	return v.Target.Value.Point, current && v.Target.At-v.targetChangedAt > steadyTime
}

func decodePX4Braking(t *Telemetry, now time.Duration, m message.Message) {
	target, is := m.(*common.MessagePositionTargetGlobalInt)
	if !is {
		return
	}
	t.setpointLead.set(now, geo.Vec{East: float64(target.Vy), North: float64(target.Vx)}.Sub(t.Motion.Value.Velocity))
}
