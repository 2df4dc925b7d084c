package authority

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	targetMaxAge = time.Second
	// A target that stays for this long is a click on the map.
	goToSteadyTime = time.Second
	// By this time after our order, telemetry no longer shows the target from before it.
	targetDrainTime = 500 * time.Millisecond
)

// guidedDetector tells a click on the map from a program's setpoints, since Copter flies both in
// Guided. A click is one target that stays. A program that repeats one target shows itself only
// later, by putting it back over ours.
type guidedDetector struct {
	goTo    mavlink.Reading[mavlink.Place] // someone else's target; At is when it was set
	steady  bool
	foreign bool // a program was flying when we stepped in
	// quietAt is when positions last failed to come, so that a missing target meant nothing.
	quietAt time.Duration
}

// Foreign reports whether another program's setpoints fly the aircraft, or did when we stepped in.
func (g *Gate) Foreign() bool {
	return g.guided.foreign || (g.status.Mode == mavlink.ModeGuided && !g.Ours() && !g.guided.steady)
}

// HasProgram is Foreign once that can no longer be a click on the map whose target has yet to settle.
func (g *Gate) HasProgram(now time.Duration) bool {
	return g.guided.foreign || g.Foreign() && (!g.vehicle.GoesToInGuided() || g.isBeyondAClick(now))
}

// isBeyondAClick reports whether Guided has gone without a steady target for longer than a click on the map would.
func (g *Gate) isBeyondAClick(now time.Duration) bool {
	since := g.contest.noProgramAt
	showsNone := !g.vehicle.Target.Since(since) && g.guided.quietAt < since
	return now-since > programTime || showsNone && now-since > clickShowsWithin
}

func (g *Gate) watchGuided(now time.Duration) {
	v, d := g.vehicle, &g.guided
	target, fresh := v.Target.Fresh(now, targetMaxAge)
	if !v.Motion.Since(now - targetMaxAge/2) {
		d.quietAt = now
	}
	switch {
	case g.status.Mode != mavlink.ModeGuided || !v.GoesToInGuided():
		d.steady = false
	case g.Ours():
		if d.goTo.Known && v.Target.Since(g.control.since+targetDrainTime) && mavlink.SameTarget(target, d.goTo.Value) && !mavlink.SameTarget(target, g.order.Target) {
			d.foreign = true
		}
	case !fresh || !d.goTo.Known || !mavlink.SameTarget(target, d.goTo.Value):
		d.goTo, d.steady = mavlink.Reading[mavlink.Place]{Value: target, At: now, Known: fresh}, false
	default:
		d.steady = now-d.goTo.At >= goToSteadyTime
	}
	if !g.Foreign() {
		g.contest.noProgramAt = now
	}
}

// hasLegLapsed catches a program whose velocity setpoints begin during a leg of ours. They change no mode, and Copter
// then reports no target at all. As the link may only be losing the reports, the aircraft must also have left the leg.
func (g *Gate) hasLegLapsed(now time.Duration) bool {
	const arrivingM, headwayShare, crawlMPS = 3, 0.9, 0.3
	v, o, motion := g.vehicle, &g.order, &g.situation.Motion
	if !g.Ours() || o.Verb != mavlink.Reposition || g.status.Mode != mavlink.ModeGuided || g.status.Failsafe || !g.situation.Navigable() ||
		v.Motion.At-max(v.Target.At, g.control.since, g.guided.quietAt) < targetMaxAge {
		return false
	}
	way, upM := geo.Offset(motion.Point, o.Target.Point), float64(o.Target.Height-motion.Height)
	distanceM, speedMPS := math.Hypot(way.Len(), upM), math.Hypot(motion.Velocity.Len(), motion.ClimbMPS)
	if distanceM < arrivingM {
		return false
	}
	if speedMPS < crawlMPS {
		return o.target.Known && now-o.sentAt > echoTime
	}
	closingMPS := (motion.Velocity.Dot(way) + motion.ClimbMPS*upM) / distanceM
	return speedMPS > stopped && closingMPS < headwayShare*speedMPS
}
