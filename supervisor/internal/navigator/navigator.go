// Package navigator turns the tree's intent into flight commands, one at a time, and retries each
// until telemetry shows that it was obeyed.
package navigator

import (
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// Navigator flies the supervisor's manoeuvres.
type Navigator struct {
	cfg       *config.Config
	vehicle   *mavlink.Vehicle
	situation *assess.Situation
	gate      *authority.Gate
	report    Report

	action   cause.Action
	actionAt time.Duration
	order    order
	failures [mavlink.Land + 1]failure
	resumes  int
	slowed   bool // a limit or a hold of ours has taken the mission off its speed, until telemetry shows that back
	// The range of the limits that we have set since arming. Any of them may be in force, as a later one may have been lost.
	lowestLimitMPS, highestLimitMPS float64
	speedItem                       int // the mission's last, as of the last tick
	// abandoned says that we have flown the aircraft away from its mission since arming.
	abandoned bool

	awaitsRefugeUntil, awaitsPositionUntil time.Duration
	// When no order was last outstanding, and when the intent last went beyond flying the mission.
	obeyedAt, departedAt time.Duration
}

// New returns a Navigator that sends through the gate.
func New(cfg *config.Config, vehicle *mavlink.Vehicle, situation *assess.Situation, gate *authority.Gate, report Report) *Navigator {
	return &Navigator{cfg: cfg, vehicle: vehicle, situation: situation, gate: gate, report: report}
}

// Fly takes the next step towards an intent.
func (n *Navigator) Fly(now time.Duration, intent cause.Intent) {
	if n.action != intent.Action {
		if n.action <= cause.Slow {
			n.departedAt = now
		}
		n.action, n.actionAt = intent.Action, now
	}
	s := n.situation
	if !s.Flying {
		return
	}
	if s.TakingOff && s.Causes.Has(cause.Ceiling) && intent.Action >= cause.Hold && intent.Action < cause.Land {
		intent = cause.Intent{Action: cause.Hold, Cause: cause.Ceiling} // all else waits for the take-off to end (A13)
	}
	n.forgiveUnheard()
	n.pursue(now, n.unlessStalling(now, n.next(now, intent)), intent)
	n.watchObedience(now, intent)
	n.abandoned = n.abandoned || n.phase() > stopping
}

// Follow drops what a change of control has made void.
func (n *Navigator) Follow(change authority.Change) {
	if change != authority.Unchanged {
		// A change of mode ends a speed limit, but the inhibit switch does not.
		n.order, n.slowed = order{}, n.mayBeSlowed() && n.vehicle.Status.Value.Mode == mavlink.ModeMission
	}
	if change >= authority.Released {
		clear(n.failures[:])
	}
	if !n.situation.Armed {
		n.resumes, n.abandoned, n.slowed, n.lowestLimitMPS, n.highestLimitMPS = 0, false, false, 0, 0
	}
}

// Adopt takes up an order that the aircraft was given before a restart, and is obeying. A leg's
// site is not stored, so it is flown to its end as a way back in would be.
func (n *Navigator) Adopt(now time.Duration, command mavlink.Command) {
	if command.Verb == mavlink.Resume {
		return // the mission flies by itself
	}
	phase := map[mavlink.Verb]phase{mavlink.Hold: stopping, mavlink.Reposition: reentering, mavlink.Return: inRTL, mavlink.Land: landing}[command.Verb]
	n.order = order{step: step{phase: phase, Command: command}, state: confirmed, attempts: 1, firstAt: now, lastAt: now, confirmedAt: now}
	n.awaitsRefugeUntil = now + longestBlindSpell             // the order may be part of a forced landing
	n.awaitsPositionUntil = now + assess.PositionJudgedWithin // or a hold for a fault that has yet to show again
}

// Causes returns the causes that come from how the aircraft answered our orders.
func (n *Navigator) Causes(now time.Duration) (causes cause.Set) {
	s, o := n.situation, &n.order
	if n.action <= cause.Hold && s.StatusFresh && s.PositionFresh {
		left, waiting := n.HoldLeft(now)
		causes.Put(cause.HoldUnanswered, waiting && left < 0)
		causes.Put(cause.HoldFailed, n.action == cause.Hold && n.hasFailed(now, mavlink.Hold))
	}
	// With no way back from a program, the pilot gets as long to step in as the energy allows, and then the aircraft lands.
	causes.Put(cause.NoSite, n.action >= cause.Return && n.gate.Foreign() && s.Navigable() && !s.MayWait &&
		o.phase == stopping && o.state == confirmed && now-max(o.confirmedAt, n.actionAt) > n.cfg.HoldTimeout)
	return causes
}

// Notice raises what the pilot must know of our orders.
func (n *Navigator) Notice(now time.Duration, notices *notice.Set) {
	s, isLimitLeft := n.situation, false
	if n.slowed {
		refusal := n.gate.Standing(now, cause.Intent{})
		isLimitLeft = refusal == authority.Inhibited || refusal == authority.Observing
	}
	notices.Put(notice.SpeedLimitLeft, isLimitLeft)
	// We fly no legs against another program, so if the autopilot's RTL is not clear there is no way back.
	notices.Put(notice.NoReturnForProgram, n.action == cause.Return && s.Flying && s.FenceLoaded && n.gate.Foreign() && !s.AutopilotRTL.IsUsable())
	notices.Put(notice.CommandUndone, n.gate.HasUndone(now))
}

// HoldLeft returns how much longer a hold of ours will wait for an answer, if one is waiting.
func (n *Navigator) HoldLeft(now time.Duration) (left time.Duration, waiting bool) {
	o := &n.order
	return o.confirmedAt + n.cfg.HoldTimeout - now, n.action <= cause.Hold && o.state == confirmed && (o.phase == stopping || o.phase.isGoTo())
}

// Commanding reports whether the aircraft has been told to leave its mission.
func (n *Navigator) Commanding() bool {
	return n.action >= cause.Hold && (n.phase() != idle || n.failures[mavlink.Hold].rounds > 0)
}

// MayResume reports whether the mission may be resumed after one more hold. It never may if it
// would begin again from its first item, or if we have once abandoned it.
func (n *Navigator) MayResume() bool {
	return n.resumes < n.cfg.Position.MaxResumes && !n.abandoned && !n.vehicle.Params.RestartsMission
}
