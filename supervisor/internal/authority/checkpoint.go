package authority

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// After a restart, a cause that is still there can take this long to show again.
const relearnTime = 45 * time.Second

// Checkpoint is who was flying, for a supervisor that restarts in the air.
type Checkpoint struct {
	Active, Muted, Owed cause.Set
	Foreign             bool
	Contest             Contest
	Mode                mavlink.Mode
	// Order is our last command, and Target where telemetry showed it to lead.
	Order  mavlink.Command
	Target mavlink.Reading[mavlink.Place]
	// HeldMission says that the order is a hold which interrupted a mission.
	HeldMission bool
}

// Checkpoint returns what a restart would lose.
func (g *Gate) Checkpoint() Checkpoint {
	saved := Checkpoint{Active: g.muting.active, Muted: g.muting.muted, Owed: g.failsafe.owed, Foreign: g.guided.foreign, Contest: g.contest.Contest, Mode: g.status.Mode}
	if g.control.owner == Undecided { // the next core must find the change of mode, and ask who made it
		saved.Mode = g.control.from
	}
	if g.order.Verb != 0 && (g.Ours() || g.order.askedFor[g.vehicle.ModeAfter(g.order.Verb)].Known) {
		saved.Order, saved.Target, saved.HeldMission = g.order.Command, g.order.target, g.order.heldMission
	}
	return saved
}

// Restore takes up a flight where a restart left it, and reports whether the aircraft is
// still under our last order. No command is replayed: an action that was latched goes on
// only if nobody has touched the aircraft since, and otherwise counts as overruled (A5, A10).
func (g *Gate) Restore(now time.Duration, saved Checkpoint, latched cause.Cause) (stillOurs bool, change Change) {
	v := g.vehicle
	status := v.Status.Value
	g.status, g.guided.foreign, g.muting.muted = status, saved.Foreign, saved.Muted
	g.contest = contest{Contest: saved.Contest, pressedAt: now, noProgramAt: now}
	for c := range g.muting.muted.All() {
		g.muting.activeAt[c] = now + relearnTime
	}
	obeying := saved.Order.Verb != 0 && status.Mode == v.ModeAfter(saved.Order.Verb)
	switch {
	case obeying && saved.Target.Known:
		stillOurs = v.Target.Known && mavlink.SameTarget(v.Target.Value, saved.Target.Value)
	case obeying:
		stillOurs = v.Shows(saved.Order, 0)
	}
	untouched := !obeying && status.Mode == saved.Mode
	if !stillOurs && !untouched && !status.Failsafe && !status.Alarm {
		g.muting.active = saved.Active
		g.yield(now+relearnTime, cause.Intent{Cause: latched})
		return false, Takeover
	}
	g.failsafe.owed = saved.Owed
	g.failsafe.owed.Put(latched, latched != cause.None)
	if stillOurs = stillOurs && !status.Failsafe; stillOurs {
		g.control.observe(now, orderInForce, status.Mode)
		saved.Target.At = now // or its first report to this core would be a change
		g.order.Command, g.order.sentAt, g.order.target, g.order.heldMission = saved.Order, now, saved.Target, saved.HeldMission
	}
	return stillOurs, Unchanged
}
