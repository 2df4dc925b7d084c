package energy

import (
	"cmp"
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// Slip is the airspeed at which drag is 1 m/s². These are its typical value and its limits.
	typicalSlipMPS, leastSlipMPS, mostSlipMPS = 4, 0.8, 15
	// A wind that changed between two legs makes the drag seem lower than it is, so no lower one than this is relied on.
	sleekSlipMPS = 2 * typicalSlipMPS
	// The prior has the weight of one observed change of velocity of this size.
	priorChangeMPS = 2

	// Relative uncertainty of a change in airspeed, before and after the drag has been learnt.
	unlearntUncertainty, learntUncertainty = 0.5, 0.08

	steadyMPS2           = 0.5
	newLegMPS            = 3  // a change in velocity that tells something about drag
	sameWindS            = 40 // the longest gap between two legs that are assumed to share one wind
	steadyLegS           = 4
	legStartS            = 8
	windMemoryS          = 10
	gustUncertaintyMPS   = 0.3
	reportUncertaintyMPS = 1.5 // of an autopilot's estimate, which lags
)

// Air is an estimate of the wind and of the aircraft's drag.
type Air struct {
	Wind geo.Vec

	slipMPS          float64
	through          geo.Vec // the velocity through the air at which this was measured
	throughAt        float64 // the drag that took, in m/s²
	uncertaintyShare float64
	uncertaintyMPS   float64
}

// StatedAir returns the Air for a given wind and a typical multicopter's drag.
func StatedAir(wind geo.Vec) Air { return Performance{}.Air(wind) }

// Air returns the Air for a given wind and this aircraft's drag, or else a typical one's.
func (p Performance) Air(wind geo.Vec) Air {
	return Air{Wind: wind, slipMPS: min(cmp.Or(p.SlipMPS, typicalSlipMPS), sleekSlipMPS), uncertaintyShare: learntUncertainty, uncertaintyMPS: gustUncertaintyMPS}
}

func (a *Air) isDragLearnt() bool { return a.uncertaintyShare < 2*learntUncertainty }

// UncertaintyMPS returns the uncertainty of the wind estimate.
func (a *Air) UncertaintyMPS() float64 { return a.uncertaintyMPS + a.uncertaintyShare*a.through.Len() }

// LeastWindMPS returns a lower bound on the wind speed. An error in the drag moves the estimate only along the airflow,
// so it hides little of a crosswind.
func (a *Air) LeastWindMPS() float64 {
	const sigmas = 2
	airspeedMPS, flow := a.through.Len(), a.through.Unit()
	doubtMPS, excessMPS := sigmas*a.uncertaintyShare*airspeedMPS, max(1-sleekSlipMPS/a.slipMPS, 0)*airspeedMPS
	shiftMPS := min(max(-a.Wind.Dot(flow), -doubtMPS), doubtMPS+excessMPS)
	return a.Wind.Add(flow.Scale(shiftMPS)).Len() - sigmas*a.uncertaintyMPS
}

// Effort returns how an aircraft is flying through this air.
func (a *Air) Effort(velocity, acceleration geo.Vec, climbMPS float64) Effort {
	through := velocity.Sub(a.Wind)
	e := a.effortAt(through.Len())
	// Power grows as thrust^1.5, so any acceleration costs some, even in braking or turning. At 1 g that
	// is about three quarters of a hover, which takes as much as this rate of climb.
	const manoeuvreMPS = 10
	inG := acceleration.Scale(1 / gravityMPS2)
	e.ClimbMPS, e.WorkMPS = climbMPS, e.WorkMPS+inG.Dot(through)+manoeuvreMPS*inG.Dot(inG)
	return e
}

// pullOf returns drag to the power 3/4, to which airspeed is proportional: between rotor drag (linear) and body
// drag (quadratic). Roots are several times as fast as math.Pow.
func pullOf(dragMPS2 float64) float64 { return math.Sqrt(dragMPS2 * math.Sqrt(dragMPS2)) }

// dragOf undoes pullOf.
func dragOf(pull float64) float64 { return pull * math.Cbrt(pull) }

// DragMPS2 returns the drag at an airspeed.
func (a *Air) DragMPS2(airspeedMPS float64) float64 {
	return dragOf(airspeedMPS / a.slipMPS)
}

func (a *Air) effortAt(airspeedMPS float64) Effort {
	return Effort{AirspeedMPS: airspeedMPS, WorkMPS: a.DragMPS2(airspeedMPS) * airspeedMPS / gravityMPS2}
}

// hover returns the effort of holding a position against the wind.
func (a *Air) hover() Effort { return a.effortAt(a.Wind.Len()) }

// topMPS returns the airspeed at full tilt. It extrapolates from the last measured airspeed, so it is exact
// for an aircraft already at its limit.
func (a *Air) topMPS(maxTiltRad float64) float64 {
	spare := pullOf(DragAtMPS2(maxTiltRad)) - pullOf(a.throughAt)
	return a.through.Len() + a.slipMPS*max(spare, 0)
}

// DragAtMPS2 returns the drag that a tilt overcomes in level flight.
func DragAtMPS2(tiltRad float64) float64 { return gravityMPS2 * math.Tan(tiltRad) }

// HeadwayMPS returns the greatest speed over the ground into the wind.
func (a *Air) HeadwayMPS(maxTiltRad float64) float64 { return a.topMPS(maxTiltRad) - a.Wind.Len() }

// WindEstimator infers the wind from tilt. In steady flight, ground velocity = wind + slip × pull, where pull
// is pullOf the drag. Two legs at different velocities give both wind and slip, and a take-off
// followed by a cruise is two legs. The zero value is ready to use.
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
func (w *WindEstimator) Observe(velocity, acceleration, tilt geo.Vec, seconds float64) {
	if acceleration.Len() > steadyMPS2 {
		w.unsteadyS += seconds
		return
	}
	drag := tilt.Sub(acceleration)
	sample := leg{velocity, drag.Unit().Scale(pullOf(drag.Len())), seconds}
	if velocity.Sub(w.end.velocity).Len() > newLegMPS || w.unsteadyS > sameWindS {
		w.pulls, w.span = w.regression()
		w.lastLeg, w.start, w.end = w.end, leg{}, leg{}
		if w.unsteadyS > sameWindS {
			w.lastLeg = leg{}
		}
	}
	w.unsteadyS = 0
	if w.start.seconds < legStartS {
		w.start.blend(sample, legStartS)
	}
	w.end.blend(sample, legStartS/2)
	w.recent.blend(sample, windMemoryS)
}

// Land ends the leg, so that none is compared with one flown under another load.
func (w *WindEstimator) Land() {
	pulls, span := w.regression()
	*w = WindEstimator{recent: w.recent, pulls: pulls, span: span}
}

// Reweigh takes the ratio by which a change of load has changed the hover power. The same drag tilts a lighter aircraft
// further: pull goes as mass^-0.75, and power as mass^1.5.
func (w *WindEstimator) Reweigh(powerRatio float64) { w.pulls /= math.Sqrt(powerRatio) }

// regression fits pull against velocity, with pull as the noisy variable. The other way round, gusts on one
// long leg would look like an aircraft that drifts with the wind.
func (w *WindEstimator) regression() (pulls, span float64) {
	if w.lastLeg.seconds == 0 {
		return w.pulls, w.span
	}
	change := w.start.velocity.Sub(w.lastLeg.velocity)
	// A second or two between accelerations only looks steady.
	share := min(w.start.seconds, w.lastLeg.seconds, steadyLegS) / steadyLegS
	return w.pulls + share*share*change.Dot(w.start.pull.Sub(w.lastLeg.pull)), w.span + share*share*change.Dot(change)
}

// Air returns the current estimate.
func (w *WindEstimator) Air() Air {
	const priorSpan = priorChangeMPS * priorChangeMPS
	pulls, span := w.regression()
	slipMPS := (span + priorSpan) / max(pulls+priorSpan/typicalSlipMPS, 1e-9)
	a := Air{
		slipMPS:          min(max(slipMPS, leastSlipMPS), mostSlipMPS),
		uncertaintyShare: learntUncertainty + (unlearntUncertainty-learntUncertainty)*priorSpan/(priorSpan+span), uncertaintyMPS: gustUncertaintyMPS,
		throughAt: dragOf(w.recent.pull.Len()),
	}
	a.through = w.recent.pull.Scale(a.slipMPS)
	a.Wind = w.recent.velocity.Sub(a.through)
	return a
}

// AirIn returns the air for a wind that the autopilot has estimated. That rests on drag
// coefficients which few operators tune, so it is dropped if the tilt has shown it to be wrong.
func (w *WindEstimator) AirIn(wind geo.Vec) Air {
	a := w.Air()
	if a.isDragLearnt() && wind.Sub(a.Wind).Len() > a.UncertaintyMPS()+2*reportUncertaintyMPS {
		return a
	}
	a.Wind, a.uncertaintyMPS = wind, reportUncertaintyMPS
	if w.recent.seconds > 0 {
		a.through = w.recent.velocity.Sub(wind)
	}
	return a
}
