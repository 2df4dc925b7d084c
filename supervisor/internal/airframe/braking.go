package airframe

import (
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// An acceleration that begins now may add to the velocity for this long, besides the latency.
	carryOnS = 0.95
	// BrakingMPS2 is the deceleration beyond which the aircraft is taken to be braking rather than about to speed up.
	BrakingMPS2 = 0.5
	// Repeated stops of one aircraft from one speed vary by this fraction.
	runScatter = 0.03
)

// Braking predicts the way to rest after a hold that is ordered now.
type Braking struct {
	mavlink.Brakes
	LatencyS  float64 // from a position measurement to the autopilot acting on our command
	CruiseMPS float64 // the speed that a surge would aim for
	stretch   Stretch
}

// RunM returns the stopping distance from a speed that is growing at gainMPS2.
func (b *Braking) RunM(speedMPS, gainMPS2 float64) float64 {
	return (1 + runScatter) * (1 + b.stretch.Level) * b.along(&b.Level, speedMPS, gainMPS2)
}

// RiseM returns how much higher a climb carries the aircraft.
func (b *Braking) RiseM(climbMPS, gainMPS2 float64) float64 {
	return (1 + b.stretch.Climb) * b.along(&b.Climb, climbMPS, gainMPS2)
}

// FallM returns how much lower a descent carries the aircraft.
func (b *Braking) FallM(descentMPS, gainMPS2 float64) float64 {
	return (1 + b.stretch.Descent) * b.along(&b.Descent, descentMPS, gainMPS2)
}

func (b *Braking) along(brake *mavlink.Brake, speedMPS, gainMPS2 float64) float64 {
	if speedMPS < 0 {
		return 0
	}
	gainMPS2 = max(gainMPS2, 0)
	thenMPS := speedMPS + gainMPS2*b.LatencyS
	return (speedMPS+thenMPS)/2*b.LatencyS + brake.RunM(thenMPS, gainMPS2)
}

// Stops returns the offsets at which the aircraft may come to rest: straight on, after any
// surge, and in the direction that it is turning to.
func (b *Braking) Stops(velocity, acceleration geo.Vec) [2]geo.Vec {
	heading, speedMPS := velocity.Unit(), velocity.Len()
	alongMPS2, surgeMPS2 := acceleration.Dot(heading), 0.0
	// In a hover the heading is noise, but not once the aircraft is plainly setting off.
	if speedMPS > 1 && alongMPS2 > -BrakingMPS2 || alongMPS2 > mavlink.SettingOffMPS2 {
		surgeMPS2 = min(b.Surged(alongMPS2), b.toCruiseMPS2(speedMPS))
	}
	gainMPS2 := max(alongMPS2, 0)
	gained := velocity.Add(acceleration.Scale(b.aheadS()))
	turned := gained.Sub(heading.Scale(gainMPS2 * b.aheadS())) // RunM adds the gain in speed itself
	return [2]geo.Vec{heading.Scale(b.RunM(speedMPS, surgeMPS2)), gained.Unit().Scale(b.RunM(turned.Len(), gainMPS2))}
}

func (b *Braking) aheadS() float64 { return b.LatencyS + carryOnS }

// toCruiseMPS2 is the most acceleration that would not overshoot the cruise speed.
func (b *Braking) toCruiseMPS2(speedMPS float64) float64 {
	return max(b.CruiseMPS-speedMPS, 0) / b.aheadS()
}

// OnCourse adjusts the motion passed to Stops when the autopilot is following a leg. It soon corrects sideways
// wobble, does not exceed the cruise speed, and keeps slowing for a corner while our command is in transit.
func (b *Braking) OnCourse(velocity, acceleration, leg geo.Vec) (geo.Vec, geo.Vec) {
	const wobbleMPS, wobbleMPS2 = 0.75, 1.2
	heading, speedMPS := lessSideways(velocity, leg.Unit(), wobbleMPS).Unit(), velocity.Len()
	alongMPS2 := acceleration.Dot(heading)
	excessMPS2 := max(alongMPS2-b.toCruiseMPS2(speedMPS), 0)
	meanMPS := max(speedMPS+min(alongMPS2, 0)*b.LatencyS/2, 0)
	return heading.Scale(meanMPS), lessSideways(acceleration, heading, wobbleMPS2).Sub(heading.Scale(excessMPS2))
}

// lessSideways shortens the part of a vector that lies across a direction.
func lessSideways(v, direction geo.Vec, by float64) geo.Vec {
	side := v.Sub(direction.Scale(v.Dot(direction)))
	return v.Sub(side.Unit().Scale(min(side.Len(), by)))
}

// Stretch is the share by which real stops have been longer than the parameters predict.
type Stretch struct {
	Level   float64 `json:"level"`
	Climb   float64 `json:"climb"`
	Descent float64 `json:"descent"`
}
