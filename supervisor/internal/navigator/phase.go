package navigator

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const (
	// A leg ends this near its target. Landings then come down well within 3 m.
	arrivalM = 1.5
	// An aircraft this near a corner or a height is already at it.
	nearM = 3
	// A forced landing waits this long for what it needs to fly on to a refuge.
	longestBlindSpell = 10 * time.Second
)

// phase is the part of a manoeuvre that the aircraft has been told to fly.
type phase uint8

const (
	idle       phase = iota
	onMission        // resuming the mission, or changing its speed
	stopping         // or holding, once stopped
	reentering       // flying back inside the fence
	climbing         // or descending, to the height of the next leg
	onLeg
	inRTL // the autopilot's RTL
	landing
)

func (p phase) isGoTo() bool { return p == reentering || p == climbing || p == onLeg }

// step is a phase, with the command that begins it.
type step struct {
	phase phase
	mavlink.Command
	// These are for climbing and onLeg.
	site            string
	leastClearanceM float64 // nearer to the fence than this, the aircraft has been blown off the leg
	isDetour        bool    // it keeps to the track with energy to spare, and there is a shorter way
}

var (
	leaveAlone = step{}
	resume     = step{phase: onMission, Command: mavlink.Command{Verb: mavlink.Resume}}
	hold       = step{phase: stopping, Command: mavlink.Command{Verb: mavlink.Hold}}
	rtl        = step{phase: inRTL, Command: mavlink.Command{Verb: mavlink.Return}}
	land       = step{phase: landing, Command: mavlink.Command{Verb: mavlink.Land}}
)

// phase is idle until the order has been sent.
func (n *Navigator) phase() phase {
	if n.order.state == sent || n.order.state == confirmed {
		return n.order.phase
	}
	return idle
}

// next returns the step to take now. It and the functions below hold every change of phase.
func (n *Navigator) next(now time.Duration, intent cause.Intent) step {
	s := n.situation
	switch intent.Action {
	case cause.Hold:
		return n.nextInHold(now)
	case cause.Return:
		if s.Finishes && s.MayFlyOn() && n.phase() == idle && !n.slowed && n.vehicle.Status.Value.Mode == mavlink.ModeMission && intent.Cause != cause.FailsafeReturn {
			return leaveAlone
		}
		next := n.nextToSite(now, &s.Legs, true)
		// A program that has undone our holds would undo the stop that a return begins with, too.
		if intent.Cause == cause.FenceContested && next == hold && n.phase() == idle && s.AutopilotRTL.Chosen && s.Navigable() {
			return rtl
		}
		return next
	case cause.Divert:
		return n.nextToSite(now, &s.Diversion, false)
	case cause.Land:
		return n.nextInLanding(now, intent)
	}
	return n.nextOnMission(now, intent)
}

// unlessStalling puts a stop in place of a new step into a wind that may be too strong.
func (n *Navigator) unlessStalling(now time.Duration, next step) step {
	s, to := n.situation, next.Target.Point
	switch {
	case next.Command == n.order.Command && n.phase() != idle, n.hasFailed(now, mavlink.Hold):
		return next
	case next == rtl && s.AutopilotRTL.Legal():
		to = s.AutopilotRTL.Points[0].Point
	case !next.phase.isGoTo():
		return next
	}
	if s.WouldStall(to) {
		return hold
	}
	return next
}

// nextInLanding flies to a refuge if there is one. A descent cannot be taken back, so the way there outlasts a short blind spell.
func (n *Navigator) nextInLanding(now time.Duration, intent cause.Intent) step {
	s := n.situation
	switch phase := n.phase(); {
	case !n.mayGoTo(now) || n.hasFailed(now, mavlink.Hold):
		return land
	case s.Forced.Moves() && s.MaySeekRefuge(intent):
		n.awaitsRefugeUntil = now + longestBlindSpell
	case now >= n.awaitsRefugeUntil || !s.MayAwaitRefuge(intent) || phase != stopping && !phase.isGoTo():
		return land
	}
	return n.nextToSite(now, &s.Forced.Option, false)
}

// nextInHold stops the aircraft, and brings it back in if it is outside. One that somebody else
// has parked inside is left as it is.
func (n *Navigator) nextInHold(now time.Duration) step {
	s := n.situation
	parked := n.vehicle.Status.Value.Mode == mavlink.ModeHold && s.Motion.Velocity.Len()+math.Abs(s.Motion.ClimbMPS) < 0.5
	mayGoIn := s.Navigable() && s.FenceLoaded && n.mayGoTo(now)
	switch {
	case n.phase().isGoTo() && mayGoIn && s.MayFlyTo(n.order.Target):
		return n.order.step
	case s.HasWayIn() && s.Causes&cause.Airspace != 0 && mayGoIn && n.gate.Stopped(now) && (parked || n.order.state == confirmed):
		return goTo(reentering, s.WayIn)
	case parked && n.phase() == idle && !n.gate.HeldMission():
		return leaveAlone
	}
	return hold
}

// nextToSite flies a return or a diversion. The way on is chosen afresh at each stop, so it follows
// a changed fence or home. It hands over to the autopilot's RTL as soon as that is legal, because the
// autopilot can finish an RTL without us (A10).
func (n *Navigator) nextToSite(now time.Duration, option *planner.Option, isReturn bool) step {
	s, o := n.situation, &n.order
	// An RTL that waits too long is landed where it is, unless that is among people and there is a way on.
	mayLeave := s.AutopilotRTL.EndsInNoLand && n.mayGoTo(now) && option.Legal() && option.Within(s.LikelyLeftS)
	switch {
	case o.phase == landing, !s.PositionFresh:
		return o.step
	case s.PositionBad, !s.FenceLoaded && n.phase() == idle:
		return hold
	case !s.FenceLoaded:
		return o.step
	case s.Lingering && !mayLeave:
		return land
	}

	mayGoTo, autopilot := n.mayGoTo(now), &s.AutopilotRTL
	// Legs begin with a stop, so they fail with it. An aircraft that has not stopped is still on its own course, which is
	// safer than an RTL among hills. An RTL that stands in for legs is not stopped to try them again.
	holdFailed := n.hasFailed(now, mavlink.Hold)
	fallsBack := !mayGoTo || holdFailed && !n.gate.Stopped(now) && !autopilot.Unproven ||
		n.phase() == inRTL && n.failures[mavlink.Reposition].rounds+n.failures[mavlink.Hold].rounds > 0
	wantsRTL := (isReturn && autopilot.Chosen || fallsBack && autopilot.IsUsable() && (isReturn || autopilot.Affordable)) && !n.hasFailed(now, mavlink.Return)
	switch phase := n.phase(); {
	case phase == inRTL && n.isRTLAstray(now) && mayGoTo:
		n.giveUp(now, mavlink.Return)
		return hold
	case phase == inRTL:
		grazesBuffer := isReturn && !autopilot.Clear && !autopilot.Crosses && !autopilot.EndsInNoLand // that is no reason to stop it
		if (wantsRTL || grazesBuffer || !isReturn && n.rtlServes(option)) && !s.HomeLeftBehind {
			return rtl
		}
		// An RTL is priced a little differently once it is under way. Rested, it cannot swing back and forth with a hold.
		if isReturn && !s.HomeLeftBehind && mayGoTo && option.Legal() {
			n.rest(now, mavlink.Return)
		}
		return hold
	case phase.isGoTo() && !n.isGoToSound(option):
		return hold
	case phase.isGoTo() && !n.hasArrived(now):
		return o.step
	}

	// The first leg needs a stop that we asked for: a mission can be slow for a moment only. A leg that the gate
	// is withholding has had its stop.
	stopped := n.gate.Stopped(now) && (o.state == confirmed || o.phase.isGoTo() || holdFailed)
	// An RTL that is sent on the heels of a hold could overtake it.
	mayTurn := s.RoomToTurn && !autopilot.Wavers && (o.phase != stopping || o.state != sent)
	switch {
	case !isReturn && len(option.Points) == 1 && n.gate.Stopped(now) && geo.DistanceM(s.Motion.Point, option.Points[0].Point) < arrivalM:
		return land
	case s.HomeLeftBehind && !holdFailed: // no position has yet shown that the old RTL has ended
	case wantsRTL && (stopped || mayTurn || holdFailed):
		return rtl
	case !stopped || !mayGoTo:
	case s.HasWayIn():
		return goTo(reentering, s.WayIn)
	case option.Legal():
		return n.nextLeg(option)
	}
	return hold
}

// rtlServes reports whether the RTL under way is as good as a diversion's legs. Those would begin with a stop, and the
// current to speed up again can finish a failing pack.
func (n *Navigator) rtlServes(option *planner.Option) bool {
	const stopS = 10
	rtl := &n.situation.AutopilotRTL
	return rtl.IsUsable() && rtl.Site == option.Site && rtl.WaitS <= planner.LongWaitS && rtl.HoverS < option.HoverS+stopS
}

func (n *Navigator) nextLeg(option *planner.Option) step {
	here, points := n.situation.Motion.Place, option.Points
	for len(points) > 1 && geo.DistanceM(here.Point, points[0].Point) < nearM {
		points = points[1:]
	}
	next := goTo(onLeg, points[0])
	switch {
	case len(points) == 1 && geo.DistanceM(here.Point, points[0].Point) < arrivalM:
		return land
	case math.Abs(float64(points[0].Height-here.Height)) > nearM:
		next = goTo(climbing, geo.Place{Point: here.Point, Height: points[0].Height})
	}
	clearance := n.situation.Map.Airspace.Between(here.Height, here.Height).Along(here.Point, next.Target.Point)
	next.site, next.leastClearanceM = option.Site.Name, min(clearance.Metres, n.cfg.Fence.BufferM)/2-assess.WanderM/2
	next.isDetour = option.Retraces && len(points) > 1 && !n.situation.Causes.Has(cause.Energy)
	return next
}

func goTo(phase phase, target geo.Place) step {
	return step{phase: phase, Command: mavlink.Command{Verb: mavlink.Reposition, Target: target}}
}

func (n *Navigator) mayGoTo(now time.Duration) bool {
	return !n.gate.Foreign() && !n.hasFailed(now, mavlink.Reposition)
}

// isGoToSound reports whether the go-to under way is still legal, still leads to the site by a way that the
// energy allows, and is being followed.
func (n *Navigator) isGoToSound(option *planner.Option) bool {
	s, o := n.situation, &n.order
	astray := o.phase != reentering && (option.Site.Name != o.site || s.Inside && s.Clearance.Metres < o.leastClearanceM)
	// The autopilot's terrain data comes point by point, and may show a hill once the leg has begun.
	isTooLow := o.phase == onLeg && s.Map.Terrain == nil && option.Legal() && !math.IsNaN(s.HeightAGLM) && option.Height > o.Target.Height+nearM
	isUnaffordable := o.isDetour && !option.Retraces && s.Causes.Has(cause.Energy)
	return !n.gate.Foreign() && !astray && !isTooLow && !isUnaffordable && s.MayFlyTo(o.Target)
}

// isRTLAstray reports whether an RTL of ours is about to leave the airspace, against its prediction.
func (n *Navigator) isRTLAstray(now time.Duration) bool {
	const settleTime = 2 * time.Second // by then, the causes from before the RTL have cleared
	s := n.situation
	atLimit := s.Causes.Has(cause.Fence) || s.Causes.Has(cause.Terrain) || s.Causes.Has(cause.Ceiling) && s.Motion.ClimbMPS > 0.5
	return n.order.state == confirmed && now-n.order.confirmedAt > settleTime && s.Inside && atLimit
}

// hasArrived goes by position and speed: neither autopilot reports the end of a go-to.
func (n *Navigator) hasArrived(now time.Duration) bool {
	motion, end := &n.situation.Motion, n.order.Target
	return n.order.state == confirmed && n.gate.Stopped(now) &&
		geo.DistanceM(motion.Point, end.Point) < arrivalM && math.Abs(float64(motion.Height-end.Height)) < nearM/2.0
}
