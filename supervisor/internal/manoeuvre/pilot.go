// Package manoeuvre turns the tree's intent into commands, one at a time, and sees
// each one through.
package manoeuvre

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const (
	// A leg ends this near its target. Landings then come down well within 3 m.
	arrivalM = 1.5
	// A corner or a height this near is one that the aircraft is already at.
	nearM = 3
)

var (
	hold       = mavlink.Command{Verb: mavlink.Hold}
	land       = mavlink.Command{Verb: mavlink.Land}
	ownReturn  = mavlink.Command{Verb: mavlink.Return}
	resume     = mavlink.Command{Verb: mavlink.Resume}
	leaveAlone = mavlink.Command{}
)

// Pilot flies the supervisor's manoeuvres.
type Pilot struct {
	cfg       *config.Config
	vehicle   *mavlink.Vehicle
	situation *assess.Situation
	gate      *authority.Gate
	report    Report

	action   cause.Action
	actionAt time.Duration
	order    order
	failures [mavlink.Land + 1]failure
	site     string    // where the leg under way is leading; empty for the way back in
	legEnd   geo.Place // where it ends
	// Nearer to the fence than this, the aircraft has been blown off its leg.
	leastClearanceM float64
	slowed          bool
	resumes         int
}

// NewPilot returns a Pilot that sends through the gate.
func NewPilot(cfg *config.Config, vehicle *mavlink.Vehicle, situation *assess.Situation, gate *authority.Gate, report Report) *Pilot {
	return &Pilot{cfg: cfg, vehicle: vehicle, situation: situation, gate: gate, report: report}
}

// Follow drops what a change of control has made void.
func (p *Pilot) Follow(change authority.Change) {
	if change != authority.Unchanged {
		p.order, p.slowed = order{}, false // a change of mode also ends a speed limit
	}
	if change >= authority.Released {
		clear(p.failures[:])
	}
	if !p.situation.Armed {
		p.resumes = 0
	}
}

// Adopt takes up an order that the aircraft was given before a restart, and is obeying.
func (p *Pilot) Adopt(now time.Duration, command mavlink.Command) {
	p.order = order{Command: command, attempts: 1, firstAt: now, lastAt: now, shown: true, shownAt: now}
	p.site, p.legEnd = "", command.Target
}

// Causes returns the causes that come from how the aircraft answered our orders.
func (p *Pilot) Causes(now time.Duration) (causes cause.Set) {
	if p.action <= cause.Hold && p.situation.StatusFresh && p.situation.PositionFresh {
		left, waiting := p.HoldLeft(now)
		causes.Put(cause.HoldUnanswered, waiting && left < 0)
		causes.Put(cause.HoldFailed, p.action == cause.Hold && p.hasFailed(now, mavlink.Hold))
	}
	// Against another program we fly no legs, so a return that the autopilot cannot make has no site.
	// The pilot is given as long to step in as the energy allows.
	causes.Put(cause.NoReturnForProgram, p.cannotReturn())
	causes.Put(cause.NoSite, p.action >= cause.Return && p.gate.Foreign() && p.situation.Navigable() && !p.situation.MayWait &&
		p.order.Command == hold && p.order.shown && now-max(p.order.shownAt, p.actionAt) > p.cfg.HoldTimeout)
	return causes
}

// cannotReturn reports whether a return is due that we may not fly: the autopilot's is not clear,
// and we fly no legs against a program.
func (p *Pilot) cannotReturn() bool {
	s := p.situation
	return p.action == cause.Return && s.Flying && s.Charted && p.gate.Foreign() && !s.OwnReturn.Clear
}

// HoldLeft returns how much longer a hold of ours will wait for an answer, if one is waiting.
func (p *Pilot) HoldLeft(now time.Duration) (left time.Duration, waiting bool) {
	o := &p.order
	return o.shownAt + p.cfg.HoldTimeout - now, p.action <= cause.Hold && o.shown && (o.Command == hold || o.Verb == mavlink.Reposition)
}

// Commanding reports whether the aircraft has been told to do anything but its mission.
func (p *Pilot) Commanding() bool {
	return p.action >= cause.Hold && (p.order.attempts > 0 || p.failures[mavlink.Hold].rounds > 0)
}

// MayResume reports whether another hold for position may still be resumed from. A mission
// that would begin again from its first item never is.
func (p *Pilot) MayResume() bool {
	return p.resumes < p.cfg.Position.MaxResumes && !p.vehicle.Performance.RestartsMission
}

// Fly takes the next step towards an intent.
func (p *Pilot) Fly(now time.Duration, intent cause.Intent) {
	if p.action != intent.Action {
		p.action, p.actionAt = intent.Action, now
	}
	if !p.situation.Flying {
		return
	}
	if s := p.situation; s.TakingOff && s.Causes.Has(cause.Ceiling) && intent.Action >= cause.Hold && intent.Action < cause.Land {
		intent = cause.Intent{Action: cause.Hold, Cause: cause.Ceiling} // all else waits for the take-off (A13)
	}
	var command mavlink.Command
	switch intent.Action {
	case cause.Continue, cause.Slow:
		command = p.mission(now, intent.Action == cause.Slow)
	case cause.Hold:
		command = p.stop(now)
	case cause.Return:
		command = p.travel(now, &p.situation.Return, true)
		// The program would undo the stop that a return begins with, as it has undone the others.
		if intent.Cause == cause.FenceContested && command == hold && p.order.attempts == 0 && p.situation.OwnReturn.Chosen && p.situation.Navigable() {
			command = ownReturn
		}
	case cause.Divert:
		command = p.travel(now, &p.situation.Diversion, false)
	case cause.Land:
		command = land
	}
	p.pursue(now, command, intent)
}

// mission undoes our own hold or speed limit, and sets the limit if asked.
func (p *Pilot) mission(now time.Duration, slow bool) mavlink.Command {
	v, o := p.vehicle, &p.order
	switch {
	case o.Command == resume && o.shown:
		p.resumes++
		p.slowed = false
	case o.Command == resume, p.gate.HeldMission() && v.Status.Value.Mode == mavlink.ModeHold && !p.hasFailed(now, mavlink.Resume):
		return resume
	case p.underWay(mavlink.Hold):
		return hold // not ours to resume; it becomes a return unless somebody answers
	}
	limit := mavlink.Command{Verb: mavlink.SlowDown, SpeedMPS: p.cfg.Position.SlowSpeedMPS}
	if o.Command == limit && o.shown && !v.Shows(limit, now) && now-o.lastAt > 2*speedRetryTime {
		*o = order{} // the mission has set a speed of its own since
	}
	p.slowed = p.underWay(mavlink.SlowDown) || (p.slowed && !p.underWay(mavlink.SpeedUp))
	switch {
	case v.Status.Value.Mode != mavlink.ModeMission:
		return leaveAlone
	case slow && v.MissionSpeedMPS() > limit.SpeedMPS:
		return limit
	case p.slowed:
		return mavlink.Command{Verb: mavlink.SpeedUp, SpeedMPS: v.MissionSpeedMPS()}
	case o.Verb == mavlink.SpeedUp && !o.shown:
		return o.Command
	}
	return leaveAlone
}

// stop holds the aircraft, and brings it back in if it is outside. One that somebody else
// has parked inside is left as it is.
func (p *Pilot) stop(now time.Duration) mavlink.Command {
	s := p.situation
	parked := p.vehicle.Status.Value.Mode == mavlink.ModeHold && s.Motion.Velocity.Len()+math.Abs(s.Motion.ClimbMPS) < 0.5
	mayGoIn := s.Navigable() && s.Charted && !p.gate.Foreign() && !p.hasFailed(now, mavlink.Reposition)
	switch {
	case p.underWay(mavlink.Reposition) && mayGoIn && s.MayFlyTo(p.legEnd):
		return p.order.Command
	case s.HasWayIn() && s.Causes&cause.Airspace != 0 && mayGoIn && p.gate.Stopped(now) && (parked || p.order.shown):
		return p.wayIn()
	case parked && p.order.attempts == 0 && !p.gate.HeldMission():
		return leaveAlone
	}
	return hold
}

func (p *Pilot) wayIn() mavlink.Command {
	p.site, p.legEnd = "", p.situation.WayIn
	return mavlink.Command{Verb: mavlink.Reposition, Target: p.legEnd}
}

// travel flies to a site. The way on is chosen afresh at each stop, so it follows a
// changed fence or home, and hands over to the autopilot's own return as soon as that
// is legal: the autopilot can finish it without us (A10).
func (p *Pilot) travel(now time.Duration, option *planner.Option, isReturn bool) mavlink.Command {
	s := p.situation
	switch {
	case p.order.Command == land, !s.PositionFresh:
		return p.order.Command
	case s.PositionBad, !s.Charted && p.order.attempts == 0:
		return hold
	case !s.Charted:
		return p.order.Command
	case s.Lingering:
		return land
	}

	mayReposition := !p.gate.Foreign() && !p.hasFailed(now, mavlink.Reposition)
	own := &s.OwnReturn
	wantsOwnReturn := (isReturn && own.Chosen || !mayReposition && own.Clear && (isReturn || own.Affordable)) && !p.hasFailed(now, mavlink.Return)
	switch {
	case p.underWay(mavlink.Return):
		if p.isReturnAstray(now) && mayReposition {
			p.failures[mavlink.Return] = failure{rounds: maxRounds, at: now}
			return hold
		}
		// One that only grazes the buffer is left to finish.
		grazes := isReturn && !own.Clear && !own.Crosses
		if (wantsOwnReturn || grazes) && !s.HomeLeftBehind {
			return ownReturn
		}
		return hold
	case p.underWay(mavlink.Reposition):
		if p.gate.Foreign() || (p.site != "" && option.Site.Name != p.site) || !s.MayFlyTo(p.legEnd) || p.isBlownOffLeg() {
			return hold
		}
		if !p.arrived(now) {
			return p.order.Command
		}
	}

	if !isReturn && len(option.Points) == 1 && p.gate.Stopped(now) && geo.DistanceM(s.Motion.Point, option.Points[0]) < arrivalM {
		return land
	}

	// The first leg needs a stop that we asked for: a mission can be slow for a moment only.
	stopped := p.gate.Stopped(now) && (p.order.shown || p.hasFailed(now, mavlink.Hold))
	if wantsOwnReturn && (stopped || s.RoomToTurn && !own.Wavers || p.hasFailed(now, mavlink.Hold)) {
		return ownReturn
	}
	switch {
	case !stopped || !mayReposition:
	case s.HasWayIn():
		return p.wayIn()
	case option.Legal():
		return p.nextLeg(option)
	}
	return hold
}

// isReturnAstray reports whether a return of ours is about to leave the airspace, against its prediction.
func (p *Pilot) isReturnAstray(now time.Duration) bool {
	const settleTime = 2 * time.Second // what was predicted of the flight before it has gone by then
	s := p.situation
	atLimit := s.Causes.Has(cause.Fence) || s.Causes.Has(cause.Ceiling) && s.Motion.ClimbMPS > 0.5
	return p.order.shown && now-p.order.shownAt > settleTime && s.Inside && atLimit
}

func (p *Pilot) nextLeg(option *planner.Option) mavlink.Command {
	here, points := p.situation.Motion.Place, option.Points
	for len(points) > 1 && geo.DistanceM(here.Point, points[0]) < nearM {
		points = points[1:]
	}
	p.site, p.legEnd = option.Site.Name, geo.Place{Point: points[0], Height: option.Height}
	switch distanceM := geo.DistanceM(here.Point, points[0]); {
	case len(points) == 1 && distanceM < arrivalM:
		return land
	case math.Abs(float64(option.Height-here.Height)) > nearM:
		p.legEnd.Point = here.Point // climb first
	}
	leg := p.situation.Chart.Airspace.Between(here.Height, here.Height).Along(here.Point, p.legEnd.Point)
	p.leastClearanceM = min(leg.Metres, p.cfg.Fence.BufferM)/2 - assess.WanderM/2
	return mavlink.Command{Verb: mavlink.Reposition, Target: p.legEnd}
}

func (p *Pilot) isBlownOffLeg() bool {
	return p.site != "" && p.situation.Inside && p.situation.Clearance.Metres < p.leastClearanceM
}

// arrived goes by position and speed: neither autopilot reports the end of a go-to.
func (p *Pilot) arrived(now time.Duration) bool {
	motion := &p.situation.Motion
	return p.order.shown && p.gate.Stopped(now) &&
		geo.DistanceM(motion.Point, p.legEnd.Point) < arrivalM && math.Abs(float64(motion.Height-p.legEnd.Height)) < nearM/2.0
}
