package authority

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// A mode that appears within this of our asking for it is our doing.
	echoTime = 3 * time.Second
	// The signs of a failsafe can follow the mode that it chose by this much.
	failsafeSignsDelay = time.Second
)

// flight is what the gate knows of one flight, from arming to disarming.
type flight struct {
	status  mavlink.Status // at the last tick
	modeAt  time.Duration
	undidAt mavlink.Reading[struct{}] // a command of ours arrived after someone else's, and undid it
	intent  cause.Intent              // the one that a takeover would overrule

	control  control
	order    lastOrder
	copies   copies
	guided   guidedDetector
	failsafe failsafeWatch
	muting   muting
	contest  contest
}

// Ours reports whether the aircraft is doing what we last told it.
func (g *Gate) Ours() bool { return g.control.owner == Supervisor }

// Watch works out who caused what telemetry shows. The intent is the tree's last.
func (g *Gate) Watch(now time.Duration, intent cause.Intent) Change {
	before, status := g.status, g.vehicle.Status.Value
	switched := g.readSwitch()
	if g.control.owner != Undecided { // what comes up after a change of mode was not overruled by it
		g.intent = intent
	}
	if s := g.situation; !s.Flying && s.FlightTimeS == 0 { // the modes that launch a flight overrule nothing
		g.intent, g.muting.active = cause.Intent{}, 0
	}
	switch {
	case before.Armed && !status.Armed:
		g.flight = flight{}
		return Released
	case !before.Armed:
		g.status, g.failsafe.activeAt = status, now
		return Unchanged
	}
	g.status = status
	g.watchFailsafe(now, before)
	if status.SameMode(before) {
		g.watchGuided(now)
	} else {
		g.modeAt = now
	}
	change := g.control.observe(now, g.observation(now, before, switched), before.Mode)
	g.order.modeSettled = g.order.modeSettled || g.vehicle.Status.Since(g.order.sentAt+g.vehicle.RoundTrip.Value+overrideEchoTime)
	g.findOwedFailsafes(now, before)
	if change == Takeover {
		g.yield(now, g.intent)
	}
	return change
}

func (g *Gate) observation(now time.Duration, before mavlink.Status, switched bool) observation {
	status, undecided := g.status, g.control.owner == Undecided
	switch {
	case switched && g.inhibited:
		return someoneActed
	case switched:
		return inhibitLifted
	case !status.SameMode(before):
		return g.explainMode(now, before)
	case undecided && g.mayBeUndoneIn(status): // wait for a mode that was reported after our command arrived
	case undecided && g.control.after == modeCrossed:
		return someoneActed
	case undecided && (status.Failsafe || now-g.control.since >= g.signsDelay(now)):
		return g.explainLate(now)
	case before.Failsafe && !status.Failsafe && g.vehicle.Overridden.Since(now) && now-g.order.sentAt > echoTime:
		return unexplained // someone has cancelled the failsafe, and the mode that they chose has yet to show
	case !undecided && g.hasCrossedATarget():
		return targetCrossed
	case g.hasTargetMoved(now):
		if g.mayYetBeHeld(now) {
			return targetCrossed
		}
		return someoneActed
	case g.hasLegLapsed(now):
		return someoneActed
	case g.isHoldMoot():
		return holdMoot
	}
	return nothingNew
}

// explainLate settles who made a change that was Undecided.
func (g *Gate) explainLate(now time.Duration) observation {
	switch {
	case g.status.Failsafe || g.isMissionVoided():
		return explainedLate
	case g.control.after == targetCrossed && g.vehicle.Shows(g.order.Command, g.order.sentAt):
		g.undidAt = mavlink.Reading[struct{}]{At: now, Known: true} // our command came last
		return orderInForce
	}
	return someoneActed
}

// signsDelay is how long a change of mode may yet turn out to be the autopilot's. A return may be climbing
// through the ceiling meanwhile, and a go-to setting off for the fence, so we take PX4's word that it was asked for.
// A hold of ours that is still on the link would undo a go-to, and must then be known for ours.
func (g *Gate) signsDelay(now time.Duration) time.Duration {
	mode, intended := g.status.Mode, g.vehicle.Intended
	inTransit := g.order.sentAt + g.vehicle.RoundTrip.Value + overrideEchoTime - g.control.since
	switch asked := intended.Value == mode && intended.Since(g.control.since); {
	case g.control.after == targetCrossed:
		return max(inTransit, failsafeSignsDelay)
	case asked && mode == mavlink.ModeReturn:
		return 0
	case asked && g.isOnGoTo(now):
		return g.vehicle.ReorderTime(now)
	}
	return failsafeSignsDelay
}

// isOnGoTo reports whether PX4's Hold mode has a target well beyond any stop, as no hold of its own has.
func (g *Gate) isOnGoTo(now time.Duration) bool {
	v, motion := g.vehicle, &g.situation.Motion
	return g.status.Mode == mavlink.ModeHold && v.Target.Since(g.control.since+v.ReorderTime(now)) &&
		geo.DistanceM(motion.Point, v.Target.Value.Point) > v.Params.StopM(motion.Velocity.Len())+goToM
}

// isHoldMoot reports whether a failsafe or traffic avoidance has kept us from holding until the danger had passed.
// The mission was never stopped, and so need not be.
func (g *Gate) isHoldMoot() bool {
	unsent := g.order.Verb == 0 || g.order.Verb == mavlink.Resume
	return g.status.Failsafe && unsent && g.intent.Action == cause.Hold && cause.Airspace.Has(g.intent.Cause) &&
		g.situation.Causes&cause.Airspace == 0 && g.failsafe.owed == 0
}

func (g *Gate) explainMode(now time.Duration, before mavlink.Status) observation {
	v, status := g.vehicle, g.status
	undid := g.control.owner == Undecided && g.mayBeUndoneIn(before) && status.Mode == v.ModeAfter(g.order.Verb)
	asked := undid || g.isAwaited(now, status.Mode) || g.mayHaveCrossed(now, status.Mode, before.Failsafe)
	g.order.askedFor[status.Mode].Known = asked && g.awaitsAnotherMode(now)
	switch {
	case status.Mode == mavlink.ModeAvoid:
		g.order.avoided = g.Ours()
	case status.Mode == mavlink.ModeMission && g.order.Verb == mavlink.Resume:
		g.order.heldMission = false
	}

	_, overridden := v.Overridden.Fresh(now, echoTime)
	failsafeEnded := before.Failsafe && v.Params.ResumesAfterFailsafe && status.Mode == g.failsafe.modeBefore && !overridden
	trafficPassed := before.Mode == mavlink.ModeAvoid && v.Params.ResumesAfterTraffic && status.Mode != mavlink.ModeManual
	automatic := status.Mode == mavlink.ModeHold || status.Mode == mavlink.ModeReturn || status.Mode == mavlink.ModeLand
	progress := (before.Mode == mavlink.ModeTakeoff && (status.Mode == mavlink.ModeHold || status.Mode == mavlink.ModeMission)) ||
		(before.Mode == mavlink.ModeMission && automatic && v.Plan.Ending())

	switch {
	case trafficPassed && g.order.avoided && status.Mode == mavlink.ModeGuided:
		return legHandedBack
	case asked && status.Return == mavlink.RTL && (before.Failsafe || !status.Failsafe):
		if before.Failsafe && !g.order.sawFailsafe {
			g.owe(before.Mode)
		} else if undid || g.control.owner == Undecided && endsFlight(before.Mode) && !endsFlight(status.Mode) {
			// Ordering it again could overrule whatever its operator does next, so that is left to them.
			g.undidAt = mavlink.Reading[struct{}]{At: now, Known: true}
		}
		return orderInForce
	case status.Failsafe && automatic, failsafeEnded, progress, status.Mode == mavlink.ModeAvoid, trafficPassed:
		return autopilotActed
	case automatic:
		return unexplained
	case g.mayBeUndoneIn(status):
		return modeCrossed
	}
	return someoneActed
}

func endsFlight(mode mavlink.Mode) bool {
	return mode == mavlink.ModeReturn || mode == mavlink.ModeLand
}

// isMissionVoided explains a hold that PX4 enters by itself, when an edit leaves a waypoint outside its fence.
func (g *Gate) isMissionVoided() bool {
	return g.control.from == mavlink.ModeMission && g.status.Mode == mavlink.ModeHold && g.vehicle.Plan.Edited.Since(g.control.since-echoTime)
}

// yield gives the aircraft up, and mutes what the pilot has overruled (A5).
func (g *Gate) yield(now time.Duration, intent cause.Intent) {
	rearmsFence := g.contestFence(now, intent)
	g.muting.overrule(now, intent.Cause)
	if rearmsFence {
		g.muting.muted &^= cause.Airspace
	}
	g.flight = flight{status: g.status, modeAt: g.modeAt, failsafe: failsafeWatch{activeAt: g.failsafe.activeAt}, copies: g.copies, muting: g.muting, contest: g.contest}
}

// HasUndone reports whether a command of ours has just arrived after someone else's, and undone it.
func (g *Gate) HasUndone(now time.Duration) bool { return g.undidAt.Since(now - echoTime) }

// Filter adds the failsafes that we owe to the causes, and takes out the muted ones.
func (g *Gate) Filter(now time.Duration, causes cause.Set) cause.Set {
	if g.control.owner != Undecided {
		g.muting.active = causes
	} else {
		causes.Put(cause.IllegalReturn, false) // it would latch, and the return may yet turn out to be a failsafe's
	}
	g.muting.follow(now, causes)
	// Whoever overruled a landing for energy is no longer flying, and a hold or a trip of our own must not empty the pack.
	// A program that contests the fence is still there, and has had our last command.
	if g.Ours() && g.intent.Action >= cause.Hold && g.intent.Cause != cause.FenceContested {
		g.muting.muted &^= lastOfEnergy
	}
	causes.Put(cause.FenceContested, g.watchContest(now, causes))
	return (causes | g.failsafe.owed) &^ g.muting.muted
}
