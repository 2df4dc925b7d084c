package navigator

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
	// An ACK seldom comes more than this later than the round trip that has been timed.
	ackSlack = 150 * time.Millisecond
	// For this long after the link has lost anything, the first hold goes twice.
	lossyTime = time.Minute
	// A change of speed shows only as the aircraft gets there.
	speedRetryTime = 3 * time.Second
	// A command that has failed is left alone for a while, and after a few rounds for good.
	restTime  = 15 * time.Second
	maxRounds = 3
)

// orderState is how far a command has got.
type orderState uint8

const (
	pending   orderState = iota // the gate has yet to let it through
	sent                        // and is sent again until telemetry shows it
	confirmed                   // by telemetry; an ACK proves nothing
	failed                      // its attempts ran out
)

// order is the command that we want the aircraft to be obeying (A7).
type order struct {
	step
	state                        orderState
	attempts, repeats            int
	firstAt, lastAt, confirmedAt time.Duration
	refusal                      authority.Refusal
}

type failure struct {
	rounds  int
	at      time.Duration
	unheard int // of those rounds, the ones that had no ACK
}

// Report is told what becomes of each order.
type Report interface {
	Sent(command mavlink.Command, attempt int)
	Confirmed(command mavlink.Command, after time.Duration)
	Refused(command mavlink.Command, why authority.Refusal)
	Failed(command mavlink.Command)
}

// pursue makes a step the order, and holds every change of the order's state.
func (n *Navigator) pursue(now time.Duration, next step, intent cause.Intent) {
	o, v := &n.order, n.vehicle
	if next.Verb != o.Verb {
		*o = order{}
	} else if next.Command != o.Command {
		*o = order{refusal: o.refusal} // a target that drifts has its refusal logged only once
	}
	o.step = next
	switch {
	case o.state == confirmed && n.gate.Ours() && v.Status.Value.Mode != v.ModeAfter(o.Verb):
		o.state = sent // an earlier command of ours was still on the link, and has undone it
	case o.Verb == 0, o.state == confirmed:
	case o.state == pending:
		if !n.hasFailed(now, o.Verb) && n.attempt(now, intent) {
			o.state, o.firstAt = sent, now
		}
	case v.Shows(o.Command, o.firstAt), o.Verb == mavlink.SpeedUp && n.isOverEveryLimit(now):
		o.state, o.confirmedAt = confirmed, now
		n.report.Confirmed(o.Command, now-o.firstAt)
	case o.Verb == mavlink.Hold && v.IsStopping(o.firstAt) && now-o.lastAt < modeShowsWithin:
		// It is braking. Without CURRENT_MODE, only the next heartbeat will show the mode.
	case n.repeatLostHold(now, intent), n.hasFailed(now, o.Verb), now-o.lastAt < n.retryTime():
	case o.attempts < maxAttempts:
		n.attempt(now, intent)
	case o.Verb == mavlink.SpeedUp && !n.isCruisingAtALimit(): // a steep or short leg is slow with no limit
	case n.situation.StatusFresh && v.Status.Since(o.lastAt+n.retryTime()/2): // without telemetry we cannot say that it failed
		n.rest(now, o.Verb)
		if !v.Acknowledged.Since(o.firstAt) {
			n.failures[o.Verb].unheard++
		}
		n.report.Failed(o.Command)
		*o = order{state: failed}
	}
}

// attempt offers the order to the gate, and reports whether it was sent.
func (n *Navigator) attempt(now time.Duration, intent cause.Intent) bool {
	o := &n.order
	refusal := n.gate.Send(now, o.Command, intent, o.attempts)
	if refusal != o.refusal && refusal != authority.Allowed {
		n.report.Refused(o.Command, refusal)
	}
	if o.refusal = refusal; refusal != authority.Allowed {
		return false
	}
	if _, lossy := n.vehicle.Unanswered.Fresh(now, lossyTime); lossy && o.Verb == mavlink.Hold && o.attempts == 0 {
		n.sendCopy(now, intent)
	}
	o.attempts, o.lastAt = o.attempts+1, now
	n.report.Sent(o.Command, o.attempts+o.repeats)
	return true
}

// repeatLostHold sends a hold again early if it has had no ACK: it was probably lost, and metres are going by.
func (n *Navigator) repeatLostHold(now time.Duration, intent cause.Intent) (repeated bool) {
	o, v, wait := &n.order, n.vehicle, repeatTime
	if v.HoldsByTarget() {
		wait = max(wait, v.RoundTrip.Value+ackSlack) // a second hold would restart PX4's braking, so the ACK is given time
	}
	lost := o.Verb == mavlink.Hold && o.repeats < maxRepeats && !v.Acknowledged.Since(o.lastAt) && now-o.lastAt > wait
	if !lost || n.gate.Send(now, o.Command, intent, o.attempts) != authority.Allowed {
		return false
	}
	if v.HoldsByTarget() {
		n.sendCopy(now, intent) // the next try is far off
	}
	o.repeats, o.lastAt = o.repeats+1, now
	n.report.Sent(o.Command, o.attempts+o.repeats)
	return true
}

// sendCopy doubles a hold, unless PX4 is already in its Hold mode. PX4 takes no command after a reposition until
// its status is next published. With no change of mode that is up to 0.5 s, and the copy would move the stop on.
func (n *Navigator) sendCopy(now time.Duration, intent cause.Intent) {
	if v := n.vehicle; !v.HoldsByTarget() || v.Status.Value.Mode != v.ModeAfter(mavlink.Hold) {
		n.gate.Send(now, n.order.Command, intent, n.order.attempts)
	}
}

func (n *Navigator) retryTime() time.Duration {
	if n.order.phase == onMission && n.order.Verb != mavlink.Resume {
		return speedRetryTime
	}
	return retryTime*time.Duration(min(n.order.attempts, 2)) + n.vehicle.RoundTrip.Value
}

func (n *Navigator) hasFailed(now time.Duration, verb mavlink.Verb) bool {
	f := n.failures[verb]
	return n.HasGivenUp(verb) || (f.rounds > 0 && now-f.at < restTime)
}

// rest leaves a kind of command alone for a while.
func (n *Navigator) rest(now time.Duration, verb mavlink.Verb) {
	n.failures[verb].rounds++
	n.failures[verb].at = now
}

// forgiveUnheard takes back the failures that a dead link caused, once it carries a command again.
func (n *Navigator) forgiveUnheard() {
	for verb := range n.failures {
		if f := &n.failures[verb]; n.vehicle.Acknowledged.Since(f.at) {
			f.rounds, f.unheard = f.rounds-f.unheard, 0
		}
	}
}

func (n *Navigator) giveUp(now time.Duration, verb mavlink.Verb) {
	n.failures[verb] = failure{rounds: maxRounds, at: now}
}

// HasGivenUp reports whether a kind of command will not be tried again, until someone takes over.
func (n *Navigator) HasGivenUp(verb mavlink.Verb) bool { return n.failures[verb].rounds >= maxRounds }
