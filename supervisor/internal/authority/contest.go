package authority

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// A program that undoes this many holds gets the autopilot's RTL.
	maxContestedHolds = 3
	// A mission resumed sooner than this was resumed by a program: no person reacts to our alert so fast.
	reflexTime = 2 * time.Second
	// Setpoints that keep moving for this long are not clicks on a map.
	programTime = 3 * time.Second
	// A click shows its target sooner than this. Velocity setpoints show none.
	clickShowsWithin = 1500 * time.Millisecond
	// With the fence quiet for this long, a contest is forgotten.
	contestTime = time.Minute
)

// Contest is the score of a contest, which outlasts a restart.
type Contest struct {
	Undone   int  `json:"undone"`
	Conceded bool `json:"conceded"` // the program has undone our return too, so we only alert
}

// contest counts the fence holds that a program has undone. Each switch between its mode and
// ours gives away some ground, and the pilot cannot fly an aircraft that two programs fight over (A5).
type contest struct {
	interrupted mavlink.Mode // by our last order
	// heldFor is why we have held since the last takeover, although the hold may have become a return or a landing.
	// undoneFor is why we made the last hold that the program undid.
	heldFor, undoneFor cause.Set
	Contest
	pressedAt   time.Duration
	noProgramAt time.Duration
}

// contestFence records a takeover, and reports whether the fence stays guarded after it.
func (g *Gate) contestFence(now time.Duration, intent cause.Intent) (rearms bool) {
	c, mode := &g.contest, g.status.Mode
	heldFor := c.heldFor | intent.Cause.Set()&cause.Airspace
	c.noProgramAt, c.heldFor = now, 0
	if g.isProgramsMode(mode) || mode == mavlink.ModeMission && g.order.Verb != 0 && now-g.order.sentAt < reflexTime {
		c.Conceded = c.Conceded || intent.Cause == cause.FenceContested
		if heldFor != 0 {
			c.Undone, c.undoneFor = c.Undone+1, heldFor
		}
		if c.Conceded {
			g.muting.active |= c.undoneFor // our own stop may have cleared it for the moment
		}
		return !c.Conceded
	}
	return mode == mavlink.ModeMission
}

// isProgramsMode allows for Copter, on which Guided is also how a person sends the aircraft somewhere.
func (g *Gate) isProgramsMode(mode mavlink.Mode) bool {
	return mode == mavlink.ModeGuided && (g.contest.interrupted == mavlink.ModeGuided || !g.vehicle.GoesToInGuided())
}

// watchContest re-arms the fence for a program that shows itself after a takeover, and reports
// whether holding has been tried often enough.
func (g *Gate) watchContest(now time.Duration, causes cause.Set) (contested bool) {
	c, pressed := &g.contest, causes&cause.Airspace != 0
	if pressed {
		c.pressedAt = now
	} else if now-c.pressedAt > contestTime {
		c.Contest = Contest{}
	}
	if g.status.Mode == mavlink.ModeGuided && !c.Conceded && g.isBeyondAClick(now) {
		g.muting.muted &^= cause.Airspace
	}
	return c.Undone >= maxContestedHolds && !c.Conceded && (causes&^g.muting.muted)&cause.Airspace != 0
}
