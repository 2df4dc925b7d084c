package manoeuvre

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	maxAttempts = 5
	// Longer than telemetry takes to show a command: a needless second stop restarts
	// PX4's braking.
	retryTime       = 600 * time.Millisecond
	modeShowsWithin = 1500 * time.Millisecond
	// A hold that gets no answer is repeated sooner, besides its attempts.
	repeatTime = 250 * time.Millisecond
	maxRepeats = 4
	// For this long after the link has lost anything, the first hold goes twice.
	lossyTime = time.Minute
	// A change of speed shows only as the aircraft gets there.
	speedRetryTime = 3 * time.Second
	// A command that has failed is left alone for a while, and after a few rounds for good.
	restTime  = 15 * time.Second
	maxRounds = 3
)

// order is the command that we want the aircraft to be obeying (A7).
type order struct {
	mavlink.Command
	attempts, repeats int
	firstAt, lastAt   time.Duration
	shown             bool
	shownAt           time.Duration
	refusal           authority.Refusal
}

type failure struct {
	rounds int
	at     time.Duration
}

// Report is told what becomes of each order.
type Report interface {
	Sent(command mavlink.Command, attempt int)
	Confirmed(command mavlink.Command, after time.Duration)
	Refused(command mavlink.Command, why authority.Refusal)
	Failed(command mavlink.Command)
}

// pursue sends a command until telemetry shows it or its attempts run out.
func (p *Pilot) pursue(now time.Duration, command mavlink.Command, intent cause.Intent) {
	if command.Verb != p.order.Verb {
		p.order = order{Command: command}
	} else if command != p.order.Command {
		p.order = order{Command: command, refusal: p.order.refusal} // a target that drifts is refused aloud only once
	}
	o := &p.order
	if o.Verb == 0 || o.shown {
		return
	}
	if o.attempts > 0 && p.vehicle.Shows(o.Command, o.firstAt) {
		o.shown, o.shownAt = true, now
		p.report.Confirmed(o.Command, now-o.firstAt)
		return
	}
	wait := retryTime*time.Duration(min(o.attempts, 2)) + p.vehicle.RoundTrip.Value
	if o.Verb == mavlink.SlowDown || o.Verb == mavlink.SpeedUp {
		wait = speedRetryTime
	}
	if o.Verb == mavlink.Hold && o.attempts > 0 && p.vehicle.IsStopping(o.firstAt) && now-o.lastAt < modeShowsWithin {
		return // without CURRENT_MODE, only the next heartbeat will show the mode
	}
	// An ACK proves nothing, but without one a hold was probably lost, and metres are going by.
	lost := o.Verb == mavlink.Hold && o.attempts > 0 && o.repeats < maxRepeats &&
		!p.vehicle.Acknowledged.Since(o.lastAt) && now-o.lastAt > p.repeatTime()
	if lost && p.gate.Send(now, o.Command, intent, o.attempts) == authority.Allowed {
		if p.vehicle.HoldsByTarget() {
			p.gate.Send(now, o.Command, intent, o.attempts) // the next try is far off, and a copy that comes with it does no harm
		}
		o.repeats, o.lastAt = o.repeats+1, now
		p.report.Sent(o.Command, o.attempts+o.repeats)
	}
	if p.hasFailed(now, o.Verb) || (o.attempts > 0 && now-o.lastAt < wait) {
		return
	}
	if o.attempts == maxAttempts {
		// Without telemetry we cannot say that it failed.
		if p.situation.StatusFresh && p.vehicle.Status.Since(o.lastAt+wait/2) {
			p.failures[o.Verb] = failure{rounds: p.failures[o.Verb].rounds + 1, at: now}
			p.report.Failed(o.Command)
			p.order = order{}
		}
		return
	}
	refusal := p.gate.Send(now, o.Command, intent, o.attempts)
	if refusal != o.refusal && refusal != authority.Allowed {
		p.report.Refused(o.Command, refusal)
	}
	if o.refusal = refusal; refusal != authority.Allowed {
		return
	}
	if o.attempts == 0 {
		o.firstAt = now
		if _, lossy := p.vehicle.Unanswered.Fresh(now, lossyTime); lossy && o.Verb == mavlink.Hold {
			p.gate.Send(now, o.Command, intent, 0)
		}
	}
	o.attempts++
	o.lastAt = now
	p.report.Sent(o.Command, o.attempts+o.repeats)
}

// repeatTime waits out the link only where a second hold would restart the braking.
func (p *Pilot) repeatTime() time.Duration {
	if p.vehicle.HoldsByTarget() {
		return repeatTime + p.vehicle.RoundTrip.Value
	}
	return repeatTime
}

func (p *Pilot) hasFailed(now time.Duration, verb mavlink.Verb) bool {
	f := p.failures[verb]
	return f.rounds >= maxRounds || (f.rounds > 0 && now-f.at < restTime)
}

// underWay reports whether our order has been sent and is of the given kind.
func (p *Pilot) underWay(verb mavlink.Verb) bool {
	return p.order.Verb == verb && p.order.attempts > 0
}
