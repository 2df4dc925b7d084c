package navigator

import (
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// An order has had its first retries by now, and a heartbeat to show the mode.
	obeyedWithin = 2500 * time.Millisecond
	// Any aircraft has braked by now.
	brakedWithin = 20 * time.Second
	driftMPS     = 2
)

// Obedience is how far telemetry shows our orders being followed. It is for people, and decides nothing.
type Obedience struct {
	Ignored    bool          // an order has gone unfollowed for longer than an aircraft needs
	Waited     time.Duration // since the aircraft last did what we asked
	Reentering bool          // it is flying back inside the fence
}

// watchObedience keeps its clock running from one order to the next, since a failed hold is followed by a return that may fail too.
func (n *Navigator) watchObedience(now time.Duration, intent cause.Intent) {
	o := &n.order
	awaited := o.state == failed || o.Verb != 0 && o.state != confirmed
	drifts := o.state == confirmed && o.phase == stopping && now-o.confirmedAt > brakedWithin &&
		n.situation.Navigable() && n.situation.Motion.Velocity.Len() > driftMPS
	if !awaited && !drifts || n.gate.Standing(now, intent) != authority.Allowed {
		n.obeyedAt = now
	}
}

// Obedience reports on the orders for the action in force.
func (n *Navigator) Obedience(now time.Duration) Obedience {
	waited, patience := now-max(n.obeyedAt, n.departedAt), obeyedWithin+n.vehicle.RoundTrip.Value
	if n.action == cause.Slow {
		patience = maxAttempts * speedRetryTime
	}
	return Obedience{
		Ignored: n.situation.Flying && n.action != cause.Continue && waited > patience, Waited: waited,
		Reentering: n.order.state == confirmed && n.order.phase == reentering,
	}
}
