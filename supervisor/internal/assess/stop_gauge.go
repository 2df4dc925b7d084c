package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
)

const (
	// If the mode has not changed by now, the hold was lost or never sent, so there is no stop to measure.
	holdShowsWithin = 2 * time.Second
	// In a shorter stop, the position's noise would pass for poor brakes.
	leastMeasuredM = 3
	// The largest fraction by which measured stops may lengthen the predicted ones.
	mostStretch = 1
	// A stop is over at this speed, which is before any leg of ours may begin.
	stopOverMPS = 1
	// Below that speed, the rest decays with at most this time constant.
	longestCreepS = 3
)

// stopGauge measures each real stop against its prediction, and widens the later ones if it was
// longer. That catches what no parameter shows, such as a heavy load or a soft tune.
type stopGauge struct {
	stretch airframe.Stretch

	// The last position before our hold, and what was predicted there.
	from               geo.Place
	fromAt             time.Duration
	heading            geo.Vec
	runM, riseM, fallM float64
	was                airframe.Stretch
	open               bool
}

func (g *stopGauge) update(a *Assessor, now time.Duration, b *airframe.Braking, climbGainMPS2 float64) {
	motion := &a.Motion
	switch held := a.vehicle.Status.Value.Mode == mavlink.ModeHold; {
	case !a.feedback.Commanding:
		// The prediction includes a wait for the next position. A hold sent on this one has no such wait.
		heading, waitM := motion.Velocity.Unit(), motion.Velocity.Len()*motion.Interval.Seconds()
		*g = stopGauge{
			stretch: g.stretch, was: g.stretch, from: motion.Place, fromAt: now, heading: heading, open: true,
			runM:  b.RunM(motion.Velocity.Len(), motion.Acceleration.Dot(heading)) - waitM,
			riseM: b.RiseM(motion.ClimbMPS, climbGainMPS2), fallM: b.FallM(-motion.ClimbMPS, -climbGainMPS2),
		}
	case !g.open:
	case a.PositionBad, motion.Jump.Len() > WanderM, !held && now-g.fromAt > holdShowsWithin:
		g.open = false
	case held:
		riseM := float64(motion.Height - g.from.Height)
		runM, speedMPS := geo.Offset(g.from.Point, motion.Point).Dot(g.heading), motion.Velocity.Dot(g.heading)
		if slowingMPS2 := -motion.Acceleration.Dot(g.heading); speedMPS > 0 && speedMPS <= stopOverMPS && slowingMPS2 > 0 {
			runM += speedMPS * min(speedMPS/slowingMPS2, longestCreepS)
		}
		widen(&g.stretch.Level, g.was.Level, runM, g.runM)
		widen(&g.stretch.Climb, g.was.Climb, riseM, g.riseM)
		widen(&g.stretch.Descent, g.was.Descent, -riseM, g.fallM)
		// What follows the stop may be a leg of ours, which on PX4 is flown in the same mode.
		g.open = speedMPS > stopOverMPS || math.Abs(motion.ClimbMPS) > stopOverMPS/2.0
	}
}

// widen raises stretch to the value that would have predicted runM. predictedM was computed with the stretch was.
func widen(stretch *float64, was, runM, predictedM float64) {
	if predictedM > leastMeasuredM {
		*stretch = max(*stretch, min((1+was)*runM/predictedM-1, mostStretch))
	}
}
