package aircraft

import (
	"cmp"
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	gravity    = 9.80665
	airKgPerM3 = 1.225
	thrustLagS = 0.12

	// The default airframe. A heavier one is scaled up to match; a payload is not.
	referenceKg    = 2.0
	discAreaM2     = 0.342
	profileW       = 30.0 // blade drag in the hover
	tipSpeedMPS    = 100.0
	thrustToWeight = 2.4

	inducedLoss     = 1.15 // over an ideal rotor
	driveEfficiency = 0.72
	avionicsW       = 10.0
)

// drag is a deceleration of linear×v + quadratic×v² at airspeed v.
type drag struct{ linear, quadratic float64 }

func (d drag) perMPS(airspeed float64) float64 { return d.linear + d.quadratic*airspeed }

var verticalDrag = drag{0.08, 0.04}

type state struct {
	position, velocity geo.Vec
	heightM, climbMPS  float64
	groundM            float64 // the true ground below, above home
}

// thrust is the rotors' force per kilogram, in m/s².
type thrust struct {
	sideways geo.Vec
	up       float64
}

func (t thrust) total() float64 { return math.Sqrt(t.sideways.Dot(t.sideways) + t.up*t.up) }

// body is a point mass whose thrust follows the controller with a lag.
type body struct {
	state
	accel  geo.Vec
	thrust thrust
	wind   geo.Vec
	ground Ground

	massKg       float64
	droppedKg    float64
	size         float64 // relative to the default airframe
	drag         drag
	fullThrust   float64 // m/s² when healthy
	maxThrust    float64
	touchdownMPS float64
}

func newBody(frame Airframe, t traits, wind geo.Vec) body {
	emptyKg := cmp.Or(frame.MassKg, referenceKg)
	b := body{massKg: emptyKg + frame.PayloadKg, size: emptyKg / referenceKg, drag: t.lowDrag, wind: wind}
	if frame.HighDrag {
		b.drag = t.highDrag
	}
	unladen := emptyKg / b.massKg
	b.drag = drag{b.drag.linear * unladen, b.drag.quadratic * unladen}
	b.fullThrust = thrustToWeight * gravity * unladen
	b.maxThrust = b.fullThrust
	return b
}

// drop lightens the aircraft. Its drag and thrust are forces, so each now accelerates it more.
func (b *body) drop(kg float64) {
	gain := b.massKg / (b.massKg - kg)
	b.massKg, b.droppedKg = b.massKg-kg, b.droppedKg+kg
	b.drag = drag{b.drag.linear * gain, b.drag.quadratic * gain}
	b.fullThrust, b.maxThrust = b.fullThrust*gain, b.maxThrust*gain
}

func (b *body) airborne() bool { return b.heightM > b.groundM }

func (b *body) rest() {
	b.state = state{position: b.position, heightM: b.groundM, groundM: b.groundM}
	b.accel, b.thrust.sideways = geo.Vec{}, geo.Vec{}
}

func (b *body) dragAccel() geo.Vec {
	air := b.wind.Sub(b.velocity)
	return air.Scale(b.drag.perMPS(air.Len()))
}

// windAccel is the drag that the aircraft would meet if it stood still.
func (b *body) windAccel() geo.Vec { return b.wind.Scale(b.drag.perMPS(b.wind.Len())) }

func (b *body) move(wanted thrust, dt float64) {
	b.thrust.up += (wanted.up - b.thrust.up) * min(dt/thrustLagS, 1)
	b.thrust.sideways = towards(b.thrust.sideways, wanted.sideways, dt/thrustLagS)
	if total := b.thrust.total(); total > b.maxThrust {
		b.thrust = thrust{b.thrust.sideways.Scale(b.maxThrust / total), b.thrust.up * b.maxThrust / total}
	}

	b.climbMPS += (b.thrust.up - gravity - b.climbMPS*verticalDrag.perMPS(math.Abs(b.climbMPS))) * dt
	wasAirborne := b.airborne()
	b.heightM += b.climbMPS * dt
	if !b.airborne() {
		if wasAirborne {
			b.touchdownMPS = math.Hypot(b.velocity.Len(), b.climbMPS)
		}
		b.rest()
		return
	}
	b.accel = b.thrust.sideways.Add(b.dragAccel())
	b.velocity = b.velocity.Add(b.accel.Scale(dt))
	b.position = b.position.Add(b.velocity.Scale(dt))
	b.followGround()
}

// powerW is the electrical power drawn, from momentum theory in forward flight.
func (b *body) powerW() float64 {
	thrustN := b.massKg * b.thrust.total()
	if thrustN < 0.01 {
		return avionicsW
	}
	air := b.velocity.Sub(b.wind)
	airspeed2 := air.Dot(air)
	hover2 := thrustN / (2 * airKgPerM3 * discAreaM2 * b.size)
	inflowMPS := math.Sqrt(math.Sqrt(airspeed2*airspeed2/4+hover2*hover2) - airspeed2/2)
	load := thrustN / (b.size * referenceKg * gravity)

	induced := inducedLoss * thrustN * inflowMPS
	profile := profileW * b.size * load * math.Sqrt(load) * (1 + 4.65*airspeed2/(tipSpeedMPS*tipSpeedMPS))
	parasite := b.massKg * b.thrust.sideways.Dot(air) // includes the work of accelerating
	// Climbing from a hover reduces the induced velocity, which recovers half the climb power. A descent
	// is into the rotors' own wake, and saves almost nothing on real aircraft.
	climb := b.massKg * b.thrust.up * max(b.climbMPS, 0) * (1 - inflowMPS/math.Sqrt(hover2)/2)
	return avionicsW + (profile+max(induced+parasite+climb, 0))/driveEfficiency
}

// towards moves v a fraction of the way to goal: one step of a first-order lag.
func towards(v, goal geo.Vec, fraction float64) geo.Vec {
	return v.Add(goal.Sub(v).Scale(min(fraction, 1)))
}

// capped shortens v to at most length.
func capped(v geo.Vec, length float64) geo.Vec {
	if l := v.Len(); l > length {
		return v.Scale(length / l)
	}
	return v
}

func clamp(x, low, high float64) float64 { return max(low, min(x, high)) }
