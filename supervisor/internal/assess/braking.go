package assess

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// What the autopilot takes to estimate a position and to act on a command.
	autopilotDelay = 150 * time.Millisecond
	// Taken until the link has been timed. One that loses the answers is likely a slow radio.
	assumedRoundTrip, lossyRoundTrip = 200 * time.Millisecond, 600 * time.Millisecond
	// An acceleration that begins now may add to the velocity for this long, besides the latency.
	carryOnS = 0.95
	// Slowing by more than this, the aircraft is taken to be braking rather than about to speed up.
	brakingMPS2 = 0.5
	// Like stops of one aircraft differ by this share.
	runDoubt = 0.03
)

// braking predicts the way to rest after a hold that is ordered now.
type braking struct {
	mavlink.Brakes
	latencyS  float64 // from a position being true to the autopilot acting on our answer to it
	cruiseMPS float64 // the speed that a surge would aim for
	stretch   Stretch
}

func (a *Assessor) braking(now time.Duration) braking {
	v := a.vehicle
	roundTrip, timed := v.RoundTrip.Fresh(now, time.Minute)
	switch {
	case !timed && v.Unanswered.Known:
		roundTrip = lossyRoundTrip
	case !timed:
		roundTrip = assumedRoundTrip
	}
	// Drag helps at first, and is not counted on. A tailwind is taken as it pushes at half the speed.
	velocity, air := a.Motion.Velocity, &a.flight.learner.air
	tailwindMPS := max(air.Wind.Dot(velocity.Unit())-velocity.Len()/2, 0)
	return braking{
		Brakes: v.BrakesFor(&a.Motion, air.DragMPS2(tailwindMPS)),
		// The next chance to stop comes only with the next position.
		latencyS:  (roundTrip + a.Motion.Interval + autopilotDelay).Seconds(),
		cruiseMPS: min(v.MissionSpeedMPS(), v.Performance.MaxSpeedMPS),
		stretch:   a.flight.stops.stretch,
	}
}

// runM returns the run to rest from a speed that is growing at gainMPS2.
func (b *braking) runM(speedMPS, gainMPS2 float64) float64 {
	return (1 + runDoubt) * (1 + b.stretch.Level) * b.along(&b.Level, speedMPS, gainMPS2)
}

// riseM returns how much higher a climb carries the aircraft.
func (b *braking) riseM(climbMPS, gainMPS2 float64) float64 {
	return (1 + b.stretch.Climb) * b.along(&b.Climb, climbMPS, gainMPS2)
}

// fallM returns how much lower a descent carries the aircraft.
func (b *braking) fallM(descentMPS, gainMPS2 float64) float64 {
	return (1 + b.stretch.Descent) * b.along(&b.Descent, descentMPS, gainMPS2)
}

func (b *braking) along(brake *mavlink.Brake, speedMPS, gainMPS2 float64) float64 {
	if speedMPS < 0 {
		return 0
	}
	gainMPS2 = max(gainMPS2, 0)
	thenMPS := speedMPS + gainMPS2*b.latencyS
	return (speedMPS+thenMPS)/2*b.latencyS + brake.RunM(thenMPS, gainMPS2)
}

// stops returns the offsets at which the aircraft may come to rest: straight on, after any
// surge, and in the direction that it is turning to.
func (b *braking) stops(velocity, acceleration geo.Vec) [2]geo.Vec {
	heading, speedMPS := velocity.Unit(), velocity.Len()
	alongMPS2, surgeMPS2 := acceleration.Dot(heading), 0.0
	if speedMPS > 1 && alongMPS2 > -brakingMPS2 {
		surgeMPS2 = min(b.SurgeMPS2, b.toCruiseMPS2(speedMPS))
	}
	gainMPS2 := max(alongMPS2, 0)
	gained := velocity.Add(acceleration.Scale(b.aheadS()))
	turned := gained.Sub(heading.Scale(gainMPS2 * b.aheadS())) // runM adds the gain in speed itself
	return [2]geo.Vec{heading.Scale(b.runM(speedMPS, surgeMPS2)), gained.Unit().Scale(b.runM(turned.Len(), gainMPS2))}
}

func (b *braking) aheadS() float64 { return b.latencyS + carryOnS }

// toCruiseMPS2 is the most acceleration that would not overshoot the cruise speed.
func (b *braking) toCruiseMPS2(speedMPS float64) float64 {
	return max(b.cruiseMPS-speedMPS, 0) / b.aheadS()
}

// onCourse returns the motion to give stops for an autopilot that is following a leg. That
// soon takes back a wobble from side to side, gains nothing beyond the cruise speed, and goes on
// slowing for a corner while our answer is on its way.
func (b *braking) onCourse(velocity, acceleration, leg geo.Vec) (geo.Vec, geo.Vec) {
	const wobbleMPS, wobbleMPS2 = 0.75, 1.2
	heading, speedMPS := lessSideways(velocity, leg.Unit(), wobbleMPS).Unit(), velocity.Len()
	alongMPS2 := acceleration.Dot(heading)
	excessMPS2 := max(alongMPS2-b.toCruiseMPS2(speedMPS), 0)
	meanMPS := max(speedMPS+min(alongMPS2, 0)*b.latencyS/2, 0)
	return heading.Scale(meanMPS), lessSideways(acceleration, heading, wobbleMPS2).Sub(heading.Scale(excessMPS2))
}

// lessSideways shortens the part of a vector that lies across a direction.
func lessSideways(v, direction geo.Vec, by float64) geo.Vec {
	side := v.Sub(direction.Scale(v.Dot(direction)))
	return v.Sub(side.Unit().Scale(min(side.Len(), by)))
}

// trend is the rate at which a measured speed is changing.
type trend struct {
	at                 time.Duration
	speedMPS, gainMPS2 float64
}

// follow takes a sample and returns the rate, smoothed over a few samples.
func (t *trend) follow(now time.Duration, speedMPS float64) float64 {
	const smoothingS, mostMPS2 = 0.3, 5
	if stepS := (now - t.at).Seconds(); stepS > 0 && t.at > 0 {
		t.gainMPS2 += (speedMPS - t.speedMPS - t.gainMPS2*stepS) / (stepS + smoothingS)
	}
	t.at, t.speedMPS = now, speedMPS
	return min(max(t.gainMPS2, -mostMPS2), mostMPS2)
}
