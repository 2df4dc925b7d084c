package authority

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// Each copy of a hold moves PX4's target. Its navigator queues them, and may read only one in this time.
	queuedHoldTime = 500 * time.Millisecond
	// Every command that arrives lets it read one more, so only those that were sent double stay queued.
	mostQueuedHolds = 5
	// A hold's target has stopped moving by itself after this.
	holdSettleTime = time.Second
	// A target nearer than this may be the autopilot's own, for a stop.
	goToM = 10
)

// lastOrder is the flight command that we sent last, and what telemetry should show of it.
type lastOrder struct {
	mavlink.Command
	sentAt      time.Duration
	repeated    bool
	keptMode    bool // the aircraft was already in its mode
	sawFailsafe bool // it was sent with a failsafe in view
	modeSettled bool // a mode has been reported since it must have arrived
	heldMission bool
	avoided     bool // traffic avoidance took the aircraft from it

	askedFor [mavlink.LastMode + 1]mavlink.Reading[struct{}] // until the mode shows
	sentFor  [mavlink.LastMode + 1]mavlink.Reading[struct{}]
	target   mavlink.Reading[mavlink.Place] // the position target that it led to
	earlier  [2]mavlink.Place               // the targets that the autopilot had, or had been sent, before it
}

// copies counts the times that we have sent one command in a row. It outlasts a takeover, as they may still be on their way.
type copies struct {
	of     mavlink.Command
	count  int
	sentAt time.Duration // the last
}

// HeldMission reports whether a hold of ours interrupted a mission.
func (g *Gate) HeldMission() bool { return g.order.heldMission }

func (g *Gate) noteSent(now time.Duration, command mavlink.Command, intent cause.Intent) {
	if command.Verb == mavlink.SlowDown || command.Verb == mavlink.SpeedUp {
		return // these take control from nobody
	}
	o, mode := &g.order, g.vehicle.ModeAfter(command.Verb)
	g.guided.foreign = g.Foreign()
	if !g.Ours() {
		g.contest.interrupted = g.status.Mode
	}
	g.contest.heldFor |= intent.Cause.Set() & cause.Airspace
	if g.status.Mode == mavlink.ModeMission {
		o.heldMission = command.Verb == mavlink.Hold && intent.Action == cause.Hold
	}
	inForce := mode == g.status.Mode && g.status.Return == mavlink.RTL
	if inForce {
		g.control.observe(now, orderInForce, mode)
	}
	if !inForce || g.awaitsAnotherMode(now) {
		o.askedFor[mode] = mavlink.Reading[struct{}]{At: now, Known: true}
	}
	if o.repeated = command == o.Command; !o.repeated {
		o.earlier = [2]mavlink.Place{g.vehicle.Target.Value, o.Target}
	}
	if command != g.copies.of || !o.repeated && now > g.drainedAt(now) {
		g.copies = copies{of: command}
	}
	g.copies.count, g.copies.sentAt = g.copies.count+1, now
	o.modeSettled = false
	o.keptMode, o.sentFor[mode] = inForce, mavlink.Reading[struct{}]{At: now, Known: true}
	o.Command, o.sentAt, o.sawFailsafe, o.target.Known = command, now, g.status.Failsafe, false
}

// isAwaited reports whether we have asked for a mode so lately that it may yet appear.
func (g *Gate) isAwaited(now time.Duration, mode mavlink.Mode) bool {
	_, asked := g.order.askedFor[mode].Fresh(now, echoTime+g.vehicle.RoundTrip.Value)
	return asked
}

// mayHaveCrossed reports whether a command of ours for a mode may have arrived after whatever ended that mode: a
// later command of ours, the operator's, or a failsafe. A failsafe may also hand the mode back by itself, so there it
// counts only for a repeat or a new leg, whose arrival no change of mode has shown.
func (g *Gate) mayHaveCrossed(now time.Duration, mode mavlink.Mode, afterFailsafe bool) bool {
	o, v := &g.order, g.vehicle
	isUnshown := (o.repeated || o.keptMode && !o.target.Known) && v.ModeAfter(o.Verb) == mode
	return o.sentFor[mode].Since(now-v.RoundTrip.Value-overrideEchoTime) && (isUnshown || !afterFailsafe)
}

// mayBeUndoneIn reports whether a person's choice of mode may yet be undone by our last command. If we stood back
// at once, the aircraft would be left in our mode with nobody flying it. Going back to a mission or a program
// is not waited for, as the fence must be guarded again at once.
func (g *Gate) mayBeUndoneIn(chosen mavlink.Status) bool {
	o := &g.order
	switch {
	case o.Verb == 0 || o.modeSettled:
		return false
	case chosen.Mode == mavlink.ModeManual:
		return true
	}
	isGoTo := chosen.Mode == mavlink.ModeGuided && !g.isProgramsMode(chosen.Mode)
	changesMode := o.Verb == mavlink.Hold || o.Verb == mavlink.Reposition && (g.vehicle.HoldsByTarget() || !o.keptMode)
	return o.Verb == mavlink.Hold && isGoTo || changesMode && endsFlight(chosen.Mode) && !chosen.Failsafe
}

// awaitsAnotherMode reports whether a command of ours may still be on the link, and end the present mode. Then a
// later one may bring this mode back.
func (g *Gate) awaitsAnotherMode(now time.Duration) bool {
	for mode := range mavlink.LastMode + 1 {
		if mode != g.status.Mode && g.isAwaited(now, mode) {
			return true
		}
	}
	return false
}

// drainedAt returns the time by which telemetry shows the last copy of our order, and of any before it.
func (g *Gate) drainedAt(now time.Duration) time.Duration {
	drainTime := g.vehicle.ReorderTime(now)
	if g.copies.count > 1 {
		drainTime = max(drainTime, queuedHoldTime) + time.Duration(min(g.copies.count, mostQueuedHolds))*queuedHoldTime
	}
	return g.copies.sentAt + g.vehicle.RoundTrip.Value + drainTime
}

// mayYetBeHeld reports whether a copy of our hold may still reach PX4, and replace a target that somebody has just set.
func (g *Gate) mayYetBeHeld(now time.Duration) bool {
	v, o := g.vehicle, &g.order
	return o.Verb == mavlink.Hold && g.copies.count > 1 && v.HoldsByTarget() && !v.Commanded.Since(o.sentAt) && now < g.drainedAt(now)
}

// hasCrossedATarget catches a return or a go-to that was selected just as we sent a leg. Our command may end that mode
// before telemetry shows it, and then its target is the only trace.
func (g *Gate) hasCrossedATarget() bool {
	o, target := &g.order, &g.vehicle.Target
	return g.Ours() && !g.status.Failsafe && o.Verb == mavlink.Reposition && o.keptMode && !o.target.Known && g.vehicle.HoldsByTarget() &&
		target.Since(o.sentAt) && !mavlink.SameTarget(target.Value, o.Target) && g.isStrangeTarget()
}

// isStrangeTarget reports whether the target is too far off for a stop, and was not there before our order.
func (g *Gate) isStrangeTarget() bool {
	target, earlier := g.vehicle.Target.Value, &g.order.earlier
	return geo.DistanceM(g.situation.Motion.Point, target.Point) > goToM && !mavlink.SameTarget(target, earlier[0]) && !mavlink.SameTarget(target, earlier[1])
}

// hasTargetMoved catches a go-to from the ground station, which changes no mode.
func (g *Gate) hasTargetMoved(now time.Duration) bool {
	v, o, oursAt := g.vehicle, &g.order, g.control.since
	if !g.Ours() || g.status.Failsafe || g.guided.foreign && g.status.Mode == mavlink.ModeGuided || (o.Verb != mavlink.Hold && o.Verb != mavlink.Reposition) {
		return false
	}
	if v.Commanded.Since(oursAt) && v.Commanded.At > o.sentAt {
		return true
	}
	if o.target.Known {
		// Even a pause, which moves PX4's target by next to nothing, is somebody's answer to our hold.
		paused := v.HoldsByTarget() && o.Verb == mavlink.Hold && v.TargetChangedSince(o.target.At+holdSettleTime)
		return paused || !mavlink.SameTarget(o.target.Value, v.Target.Value)
	}
	// The autopilot chooses a hold's target, so we learn it from telemetry once the old one has drained from the link.
	settled := o.Verb == mavlink.Reposition || v.Target.Since(max(g.drainedAt(now), oursAt))
	shown := v.Shows(o.Command, o.sentAt)
	if settled && shown {
		o.target = v.Target
	}
	if g.status.Mode != v.ModeAfter(o.Verb) {
		return false // the target of our own hold can arrive before its mode
	}
	// Until it is learnt, a distant target that is neither ours nor an earlier one is somebody else's.
	return !shown && v.Target.Since(max(o.sentAt+v.RoundTrip.Value, oursAt)+v.ReorderTime(now)) && g.isStrangeTarget()
}
