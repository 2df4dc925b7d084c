package authority

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// A mode that appears within this of our asking for it is our doing.
	echoTime = 3 * time.Second
	// The signs of a failsafe can follow the mode it chose by this much.
	evidenceTime = time.Second
	// A cause that the pilot overruled stays silent until it has been clear this long.
	silenceTime = 10 * time.Second
	// A message may be overtaken on the link by this much.
	reorderTime = 150 * time.Millisecond
	// A target nearer than this may be the autopilot's own, for a stop.
	goToM = 10
)

// Change is what a tick has shown about who is in control.
type Change uint8

// The changes.
const (
	Unchanged Change = iota
	// Displaced: a failsafe or the mission has ended our order. Our intent stands.
	Displaced
	// Released: our intent is void, because the flight ended or the inhibit was lifted.
	Released
	// Takeover: someone else is flying now.
	Takeover
)

// control is the memory of who is flying. It lasts from arming to disarming.
type control struct {
	status mavlink.Status // at the last tick
	modeAt time.Duration
	ours   bool // the aircraft is doing what we last told it

	sent        mavlink.Command
	sentAt      time.Duration
	repeated    bool
	askedFor    [mavlink.LastMode + 1]mavlink.Reading[struct{}]
	target      mavlink.Reading[mavlink.Place] // the one that our order gave it
	earlier     [2]mavlink.Place               // the targets that it had, or had been sent, before
	oursAt      time.Duration
	heldMission bool
	avoidedOurs bool // traffic avoidance took the aircraft from an order of ours

	foreign    bool
	goTo       mavlink.Reading[mavlink.Place] // someone else's target in Guided; At is when it was set
	goToSteady bool

	undecided       bool
	undecidedAt     time.Duration
	beforeUndecided mavlink.Mode

	failsafeAt     time.Duration
	beforeFailsafe mavlink.Mode
	sentKnowingly  bool // the last command went out with a failsafe in view
	alarmAt        mavlink.Reading[struct{}]
	owed           cause.Set // failsafes that our commands displaced

	contest contest

	intent   cause.Intent
	active   cause.Set
	silenced cause.Set
	activeAt [cause.Count]time.Duration
}

// Ours reports whether the aircraft is doing what we last told it.
func (g *Gate) Ours() bool { return g.ours }

// HeldMission reports whether a hold of ours interrupted a mission.
func (g *Gate) HeldMission() bool { return g.heldMission }

// Foreign reports whether another program's setpoints flew the aircraft when we stepped in.
func (g *Gate) Foreign() bool {
	return g.foreign || (g.status.Mode == mavlink.ModeGuided && !g.ours && !g.goToSteady)
}

// watchGuided tells a click on the map from a program's setpoints, since Copter flies both
// in one mode. A click is one target that stays. A program that repeats one target shows
// itself only later, by putting it back over ours.
func (g *Gate) watchGuided(now time.Duration) {
	v := g.vehicle
	target, fresh := v.Target.Fresh(now, evidenceTime)
	switch {
	case g.status.Mode != mavlink.ModeGuided || v.ModeAfter(mavlink.Reposition) != mavlink.ModeGuided:
		g.goToSteady = false
	case g.ours:
		if g.goTo.Known && v.Target.Since(g.oursAt+evidenceTime/2) && mavlink.SameTarget(target, g.goTo.Value) && !mavlink.SameTarget(target, g.sent.Target) {
			g.foreign = true
		}
	case !fresh || !g.goTo.Known || !mavlink.SameTarget(target, g.goTo.Value):
		g.goTo, g.goToSteady = mavlink.Reading[mavlink.Place]{Value: target, At: now, Known: fresh}, false
	default:
		g.goToSteady = now-g.goTo.At >= evidenceTime
	}
	if !g.Foreign() {
		g.contest.unprogrammedAt = now
	}
}

// Watch works out who caused what telemetry shows. The intent is the tree's last.
func (g *Gate) Watch(now time.Duration, intent cause.Intent) Change {
	before, status := g.status, g.vehicle.Status.Value
	switched := g.readSwitch()
	if !g.undecided { // what comes up after a change of mode was not overruled by it
		g.intent = intent
	}
	if !status.Armed || !before.Armed {
		if before.Armed {
			g.control = control{}
			return Released
		}
		g.status, g.failsafeAt = status, now
		return Unchanged
	}
	g.status = status
	if status.Failsafe && !before.Failsafe {
		g.failsafeAt, g.beforeFailsafe = now, before.Mode
	}

	if status.Failsafe && !g.ours && g.situation.Motion.Velocity.Len()+math.Abs(g.situation.Motion.ClimbMPS) > stopped {
		g.failsafeAt = now // only one that hovers has finished
	}

	if status.SameMode(before) {
		g.watchGuided(now)
	} else {
		g.modeAt = now
	}

	change := Unchanged
	switch {
	case switched && g.inhibited:
		change = Takeover
	case switched:
		change = Released
	case !status.SameMode(before):
		change = g.explainMode(now, before)
	case g.undecided && (status.Failsafe || now-g.undecidedAt >= evidenceTime):
		if g.undecided = false; !status.Failsafe && !g.missionVoided() {
			change = Takeover
		}
	case before.Failsafe && !status.Failsafe && g.vehicle.Overridden.Since(now) && now-g.sentAt > echoTime:
		// Someone else has cancelled the failsafe, and the mode that they chose has yet to show.
		g.undecided, g.undecidedAt, g.beforeUndecided, change = true, now, before.Mode, Displaced
	case g.targetMoved():
		change = Takeover
	}
	g.settleDebts(now, before)
	if change == Takeover {
		g.yield(now, g.intent)
	}
	return change
}

func (g *Gate) explainMode(now time.Duration, before mavlink.Status) Change {
	v, status, wasOurs := g.vehicle, g.status, g.ours
	_, asked := g.askedFor[status.Mode].Fresh(now, echoTime+v.RoundTrip.Value)
	g.askedFor[status.Mode].Known, asked = false, asked && status.Return == mavlink.RTL
	g.ours, g.oursAt, g.undecided = asked && (before.Failsafe || !status.Failsafe), now, false

	_, overridden := v.Overridden.Fresh(now, echoTime)
	failsafeEnded := before.Failsafe && v.Performance.ResumesAfterFailsafe && status.Mode == g.beforeFailsafe && !overridden
	trafficPassed := before.Mode == mavlink.ModeAvoid && v.Performance.ResumesAfterTraffic && status.Mode != mavlink.ModeManual
	automatic := status.Mode == mavlink.ModeHold || status.Mode == mavlink.ModeReturn || status.Mode == mavlink.ModeLand
	progress := (before.Mode == mavlink.ModeTakeoff && (status.Mode == mavlink.ModeHold || status.Mode == mavlink.ModeMission)) ||
		(before.Mode == mavlink.ModeMission && automatic && v.Plan.Ending())

	if status.Mode == mavlink.ModeAvoid {
		g.avoidedOurs = wasOurs
	}

	switch {
	case trafficPassed && g.avoidedOurs && status.Mode == mavlink.ModeGuided:
		g.ours = true // it has gone back to our leg, which no program is flying
		return Displaced
	case g.ours:
		if before.Failsafe && !g.sentKnowingly {
			g.owe(before.Mode)
		}
		return Unchanged
	case status.Failsafe && automatic, failsafeEnded, progress, status.Mode == mavlink.ModeAvoid, trafficPassed:
		return Displaced
	case automatic:
		g.undecided, g.undecidedAt, g.beforeUndecided = true, now, before.Mode
		return Displaced
	}
	return Takeover
}

// missionVoided explains a hold that PX4 enters by itself, when an edit leaves a waypoint outside its fence.
func (g *Gate) missionVoided() bool {
	return g.beforeUndecided == mavlink.ModeMission && g.status.Mode == mavlink.ModeHold && g.vehicle.Plan.Edited.Since(g.undecidedAt-echoTime)
}

// targetMoved catches a go-to from the ground station, which changes no mode.
func (g *Gate) targetMoved() bool {
	v := g.vehicle
	if !g.ours || g.status.Failsafe || g.foreign && g.status.Mode == mavlink.ModeGuided || (g.sent.Verb != mavlink.Hold && g.sent.Verb != mavlink.Reposition) {
		return false
	}
	if v.Commanded.Since(g.oursAt) && v.Commanded.At > g.sentAt {
		return true
	}
	if g.target.Known {
		// Even a pause, which moves PX4's target by next to nothing, is somebody's answer to our hold.
		paused := v.HoldsByTarget() && g.sent.Verb == mavlink.Hold && v.TargetChangedSince(g.target.At+evidenceTime)
		return paused || !mavlink.SameTarget(g.target.Value, v.Target.Value)
	}
	// A hold's target is the autopilot's choice, so it is taken once the old one has drained from the link.
	drainTime := reorderTime
	if g.repeated { // each copy moves the target, and the link is not what it was
		drainTime = evidenceTime
	}
	settled := g.sent.Verb == mavlink.Reposition || v.Target.Since(max(g.sentAt+v.RoundTrip.Value+drainTime, g.oursAt))
	shown := v.Shows(g.sent, g.sentAt)
	if settled && shown {
		g.target = v.Target
	}
	if g.status.Mode != v.ModeAfter(g.sent.Verb) {
		return false // the target of our own hold can arrive before its mode
	}
	// Until then, a target that is neither ours nor an earlier one is still somebody's.
	target := v.Target.Value
	return !shown && v.Target.Since(max(g.sentAt+v.RoundTrip.Value, g.oursAt)+reorderTime) && geo.DistanceM(g.situation.Motion.Point, target.Point) > goToM &&
		!mavlink.SameTarget(target, g.earlier[0]) && !mavlink.SameTarget(target, g.earlier[1])
}

// settleDebts finds failsafes that our commands cancelled or kept from acting (A6).
func (g *Gate) settleDebts(now time.Duration, before mavlink.Status) {
	v := g.vehicle
	if g.sent.Verb != 0 && !g.sentKnowingly && v.Overridden.Since(g.sentAt) && v.Overridden.At-g.sentAt < evidenceTime {
		g.owe(mavlink.ModeHold)
	}
	// Copter takes Brake for a pilot's mode, and lets some failsafes pass in it.
	if g.status.Alarm && !before.Alarm {
		g.alarmAt = mavlink.Reading[struct{}]{At: now, Known: true}
	}
	if g.alarmAt.Known && now-g.alarmAt.At > evidenceTime {
		g.alarmAt.Known = false
		if g.status.Alarm && !g.status.Failsafe && g.ours && g.status.Mode == mavlink.ModeHold {
			g.owe(mavlink.ModeReturn)
		}
	}
}

// owe takes on a failsafe's action. One caught in its timed hold would have gone on to
// return, or to land if the battery is at its last level.
func (g *Gate) owe(failsafeMode mavlink.Mode) {
	if failsafeMode == mavlink.ModeLand || g.vehicle.Battery().Value.Emergency {
		g.owed.Put(cause.FailsafeLand, true)
	} else {
		g.owed.Put(cause.FailsafeReturn, true)
	}
}

// yield gives the aircraft up, and silences what the pilot has overruled (A5).
func (g *Gate) yield(now time.Duration, intent cause.Intent) {
	overruled := g.active
	if intent.Cause != cause.None {
		overruled.Put(intent.Cause, true)
	}
	overruled = withKin(overruled)
	rearms := g.contestFence(now, intent)
	g.control = control{
		status: g.status, failsafeAt: g.failsafeAt, modeAt: g.modeAt, contest: g.contest,
		silenced: g.silenced | overruled&^overruled.For(cause.Continue), activeAt: g.activeAt,
	}
	for c := range overruled.All() {
		g.activeAt[c] = now
	}
	if rearms {
		g.silenced &^= cause.Airspace
	}
}

// Filter adds the failsafes that we owe to the causes, and takes out the silenced ones.
func (g *Gate) Filter(now time.Duration, causes cause.Set) cause.Set {
	if !g.undecided {
		g.active = causes
	}
	for c := range g.silenced.All() {
		if withKin(causes).Has(c) {
			g.activeAt[c] = now
		} else if now-g.activeAt[c] >= silenceTime {
			g.silenced.Put(c, false)
		}
	}
	causes.Put(cause.FenceContested, g.watchContest(now, causes))
	return (causes | g.owed) &^ g.silenced
}

// withKin adds the causes that are overruled together. A pilot who overruled us inside the fence
// is not stopped outside it, nor is one who overruled a landing for energy turned back for it.
func withKin(causes cause.Set) cause.Set {
	const crossing, lastOfEnergy cause.Set = 1<<cause.Fence | 1<<cause.OutsideFence, 1<<cause.EnergySpent | 1<<cause.NoSite
	if causes&crossing != 0 {
		causes |= crossing
	}
	if causes&lastOfEnergy != 0 {
		causes |= lastOfEnergy
		causes.Put(cause.HomeOutOfReach, true)
	}
	if causes.Has(cause.HomeOutOfReach) {
		causes.Put(cause.Energy, true)
	}
	return causes
}

func (g *Gate) noteSent(now time.Duration, command mavlink.Command, intent cause.Intent) {
	if command.Verb == mavlink.SlowDown || command.Verb == mavlink.SpeedUp {
		return // these take nothing from anybody
	}
	mode := g.vehicle.ModeAfter(command.Verb)
	g.foreign = g.Foreign()
	if !g.ours {
		g.contest.interrupted = g.status.Mode
	}
	if g.status.Mode == mavlink.ModeMission {
		g.heldMission = command.Verb == mavlink.Hold && intent.Action == cause.Hold
	}
	if mode == g.status.Mode && g.status.Return == mavlink.RTL {
		g.ours, g.oursAt = true, now
	} else {
		g.askedFor[mode] = mavlink.Reading[struct{}]{At: now, Known: true}
	}
	if g.repeated = command == g.sent; !g.repeated {
		g.earlier = [2]mavlink.Place{g.vehicle.Target.Value, g.sent.Target}
	}
	g.sent, g.sentAt, g.sentKnowingly, g.target.Known = command, now, g.status.Failsafe, false
}
