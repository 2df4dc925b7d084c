package energy

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// Airspeed goes as drag to this power: between rotor drag, which is linear, and a body's.
	dragPower = 0.75
	// Airspeed for a drag of 1 m/s², in a typical multicopter, and the range of that.
	typicalSlipMPS, leastSlipMPS, mostSlipMPS = 4, 0.8, 15
	// The prior counts for as much as one change of velocity by this.
	priorChangeMPS = 2

	// Shares of a change in airspeed by which it may be misjudged.
	unlearntDoubt, learntDoubt = 0.5, 0.08

	steadyMPS2     = 0.5
	newLegMPS      = 3  // a change in velocity that tells something about drag
	sameWindS      = 40 // between two legs that are compared
	steadyLegS     = 4
	legStartS      = 8
	windMemoryS    = 10
	gustDoubtMPS   = 0.3
	reportDoubtMPS = 1.5 // of an autopilot's estimate, which lags
)

// Air is what is known of the wind, and of how the aircraft gets through it.
type Air struct {
	Wind geo.Vec

	slipMPS    float64
	through    geo.Vec // the velocity through the air at which this was measured
	throughAt  float64 // the drag that took, in m/s²
	doubtShare float64
	doubtMPS   float64
}

// StatedAir is a wind that is taken on trust, with a typical multicopter in it.
func StatedAir(wind geo.Vec) Air {
	return Air{Wind: wind, slipMPS: typicalSlipMPS, doubtShare: learntDoubt, doubtMPS: gustDoubtMPS}
}

// DoubtMPS returns by how much the wind may be misjudged.
func (a *Air) DoubtMPS() float64 { return a.doubtMPS + a.doubtShare*a.through.Len() }

// LeastWindMPS returns the wind that is beyond doubt. A wind that changed between two legs makes
// the aircraft seem sleeker than it is, so sleekness beyond the usual is not counted on.
func (a *Air) LeastWindMPS() float64 {
	const sleekSlipMPS = 2 * typicalSlipMPS
	ifUsual := a.Wind.Add(a.through.Scale(1 - min(sleekSlipMPS/a.slipMPS, 1)))
	return min(a.Wind.Len(), ifUsual.Len()) - 2*a.DoubtMPS()
}

// Effort returns how an aircraft is flying through this air.
func (a *Air) Effort(velocity, acceleration geo.Vec, climbMPS float64) Effort {
	through := velocity.Sub(a.Wind)
	e := a.effortAt(through.Len())
	e.ClimbMPS, e.WorkMPS = climbMPS, e.WorkMPS+acceleration.Dot(through)/gravityMPS2
	return e
}

// DragMPS2 returns the drag at an airspeed.
func (a *Air) DragMPS2(airspeedMPS float64) float64 {
	return math.Pow(airspeedMPS/a.slipMPS, 1/dragPower)
}

func (a *Air) effortAt(airspeedMPS float64) Effort {
	return Effort{AirspeedMPS: airspeedMPS, WorkMPS: a.DragMPS2(airspeedMPS) * airspeedMPS / gravityMPS2}
}

// topMPS goes on from the airspeed last measured, so it is exact for an aircraft at its limit.
func (a *Air) topMPS(maxTiltRad float64) float64 {
	spare := math.Pow(gravityMPS2*math.Tan(maxTiltRad), dragPower) - math.Pow(a.throughAt, dragPower)
	return a.through.Len() + a.slipMPS*max(spare, 0)
}

// WindEstimator infers the wind from tilt: in steady flight, ground velocity is the wind plus
// slip times the pull of drag. Two legs at different velocities give both, and a take-off
// followed by a cruise is two legs. The zero value knows nothing.
type WindEstimator struct {
	recent      leg // the last seconds of steady flight
	lastLeg     leg // how the leg before this one ended
	start, end  leg // of this one
	unsteadyS   float64
	pulls, span float64 // the sums of a regression of pull on velocity, over changes of leg
}

type leg struct {
	velocity, pull geo.Vec
	seconds        float64
}

func (l *leg) blend(sample leg, memoryS float64) {
	l.seconds += sample.seconds
	weight := min(1, sample.seconds/min(l.seconds, memoryS))
	l.velocity = l.velocity.Add(sample.velocity.Sub(l.velocity).Scale(weight))
	l.pull = l.pull.Add(sample.pull.Sub(l.pull).Scale(weight))
}

// Observe takes means over a second or so. Tilt is the sideways part of the rotors' thrust, in m/s².
func (v *WindEstimator) Observe(velocity, acceleration, tilt geo.Vec, seconds float64) {
	if acceleration.Len() > steadyMPS2 {
		v.unsteadyS += seconds
		return
	}
	drag := tilt.Sub(acceleration)
	sample := leg{velocity, drag.Unit().Scale(math.Pow(drag.Len(), dragPower)), seconds}
	if velocity.Sub(v.end.velocity).Len() > newLegMPS || v.unsteadyS > sameWindS {
		v.pulls, v.span = v.regression()
		v.lastLeg, v.start, v.end = v.end, leg{}, leg{}
		if v.unsteadyS > sameWindS {
			v.lastLeg = leg{}
		}
	}
	v.unsteadyS = 0
	if v.start.seconds < legStartS {
		v.start.blend(sample, legStartS)
	}
	v.end.blend(sample, legStartS/2)
	v.recent.blend(sample, windMemoryS)
}

// regression takes pull as the noisy side. The other way round, gusts on one long leg
// would look like an aircraft that drifts with the wind.
func (v *WindEstimator) regression() (pulls, span float64) {
	if v.lastLeg.seconds == 0 {
		return v.pulls, v.span
	}
	change := v.start.velocity.Sub(v.lastLeg.velocity)
	// A second or two between accelerations only looks steady.
	share := min(v.start.seconds, v.lastLeg.seconds, steadyLegS) / steadyLegS
	return v.pulls + share*share*change.Dot(v.start.pull.Sub(v.lastLeg.pull)), v.span + share*share*change.Dot(change)
}

// Air returns what the vane makes of the air.
func (v *WindEstimator) Air() Air {
	const priorSpan = priorChangeMPS * priorChangeMPS
	pulls, span := v.regression()
	slipMPS := (span + priorSpan) / max(pulls+priorSpan/typicalSlipMPS, 1e-9)
	a := Air{
		slipMPS:    min(max(slipMPS, leastSlipMPS), mostSlipMPS),
		doubtShare: learntDoubt + (unlearntDoubt-learntDoubt)*priorSpan/(priorSpan+span), doubtMPS: gustDoubtMPS,
		throughAt: math.Pow(v.recent.pull.Len(), 1/dragPower),
	}
	a.through = v.recent.pull.Scale(a.slipMPS)
	a.Wind = v.recent.velocity.Sub(a.through)
	return a
}

// AirIn returns the air for a wind that the autopilot has estimated. That rests on drag
// coefficients which few operators tune, so it is dropped if the tilt has shown it to be wrong.
func (v *WindEstimator) AirIn(wind geo.Vec) Air {
	a := v.Air()
	if isLearnt := a.doubtShare < 2*learntDoubt; isLearnt && wind.Sub(a.Wind).Len() > a.DoubtMPS()+2*reportDoubtMPS {
		return a
	}
	a.Wind, a.doubtMPS = wind, reportDoubtMPS
	if v.recent.seconds > 0 {
		a.through = v.recent.velocity.Sub(wind)
	}
	return a
}
