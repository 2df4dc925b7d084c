package authority

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
)

// Owner is whose order the aircraft is following.
type Owner uint8

// The owners.
const (
	// Autopilot covers all who are not us: the mission, a failsafe, the pilot or another program.
	Autopilot Owner = iota
	// Supervisor means that the aircraft is doing what we last told it.
	Supervisor
	// Undecided follows a change that may be a failsafe's or a person's, or that our last command may yet undo. Nothing is sent meanwhile.
	Undecided
)

// Change tells the rest of the core how control of the aircraft changed on this tick.
type Change uint8

// The changes.
const (
	Unchanged Change = iota
	// Displaced means that a failsafe or the mission has ended our order. Our intent stands.
	Displaced
	// Released means that our intent is void, because the flight ended, the inhibit switch was turned off, or
	// a hold that was withheld is no longer needed.
	Released
	// Takeover means that someone else is flying now.
	Takeover
)

// observation is what telemetry has shown about control.
type observation uint8

const (
	nothingNew     observation = iota
	orderInForce               // the mode that we asked for is on
	legHandedBack              // traffic avoidance has gone back to our leg
	autopilotActed             // a failsafe, the mission's progress or traffic avoidance changed the mode
	unexplained                // the mode changed to one that a failsafe or a person might choose
	targetCrossed              // somebody set a target while a command of ours was on the link, and either may prevail
	modeCrossed                // somebody took the aircraft while a command of ours was on the link, which may take it back
	explainedLate              // the autopilot turns out to have made that change
	someoneActed               // a person or another program has stepped in
	inhibitLifted
	holdMoot // a hold was withheld until its cause had cleared
)

// control is the state of who is flying.
type control struct {
	owner Owner
	since time.Duration
	from  mavlink.Mode // the mode before an Undecided change
	after observation  // what led to this owner
}

// observe holds every transition of control.
func (c *control) observe(now time.Duration, seen observation, before mavlink.Mode) Change {
	become := func(owner Owner, change Change) Change {
		*c = control{owner, now, before, seen}
		return change
	}
	switch seen {
	case orderInForce:
		return become(Supervisor, Unchanged)
	case legHandedBack:
		return become(Supervisor, Displaced)
	case autopilotActed:
		return become(Autopilot, Displaced)
	case unexplained:
		return become(Undecided, Displaced)
	case targetCrossed, modeCrossed:
		return become(Undecided, Unchanged)
	case explainedLate:
		return become(Autopilot, Unchanged)
	case someoneActed:
		return become(Autopilot, Takeover)
	case inhibitLifted, holdMoot:
		return Released
	}
	return Unchanged
}
