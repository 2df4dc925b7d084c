package authority

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// After a restart, a cause that is still there can take this long to show again.
const relearnTime = 45 * time.Second

// Memory is who was flying, for a supervisor that restarts in the air.
type Memory struct {
	Active, Silenced, Owed cause.Set
	Foreign                bool
	Mode                   mavlink.Mode
	// Order is our last command, and Target where telemetry showed it to lead.
	Order  mavlink.Command
	Target mavlink.Reading[mavlink.Place]
}

// Memory returns what a restart would lose.
func (g *Gate) Memory() Memory {
	m := Memory{Active: g.active, Silenced: g.silenced, Owed: g.owed, Foreign: g.foreign, Mode: g.status.Mode}
	if g.undecided { // the next core must find the change of mode, and ask who made it
		m.Mode = g.beforeUndecided
	}
	if g.sent.Verb != 0 && (g.ours || g.askedFor[g.vehicle.ModeAfter(g.sent.Verb)].Known) {
		m.Order, m.Target = g.sent, g.target
	}
	return m
}

// Recall takes up a flight where a restart left it, and reports whether the aircraft is
// still under our last order. No command is replayed: an action that was latched goes on
// only if nobody has touched the aircraft since, and otherwise counts as overruled (A5, A10).
func (g *Gate) Recall(now time.Duration, m Memory, latched cause.Cause) (stillOurs bool, change Change) {
	v := g.vehicle
	status := v.Status.Value
	g.status, g.foreign, g.silenced = status, m.Foreign, m.Silenced
	for c := range g.silenced.All() {
		g.activeAt[c] = now + relearnTime
	}
	obeying := m.Order.Verb != 0 && status.Mode == v.ModeAfter(m.Order.Verb)
	switch {
	case obeying && m.Target.Known:
		stillOurs = v.Target.Known && mavlink.SameTarget(v.Target.Value, m.Target.Value)
	case obeying:
		stillOurs = v.Shows(m.Order, 0)
	}
	untouched := !obeying && status.Mode == m.Mode
	if !stillOurs && !untouched && !status.Failsafe && !status.Alarm {
		g.active = m.Active
		g.yield(now+relearnTime, cause.Intent{Cause: latched})
		return false, Takeover
	}
	g.owed = m.Owed
	g.owed.Put(latched, latched != cause.None)
	if stillOurs = stillOurs && !status.Failsafe; stillOurs {
		g.ours, g.oursAt, g.sent, g.sentAt, g.target = true, now, m.Order, now, m.Target
	}
	return stillOurs, Unchanged
}
