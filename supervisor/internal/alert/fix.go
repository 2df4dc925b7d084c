package alert

import (
	"fmt"
	"time"

	"github.com/paulmach/orb"
)

// Fix is where a distress call says that the aircraft is.
type Fix struct {
	orb.Point
	// LastGood says that the position has been lost since, for Age.
	LastGood bool
	Age      time.Duration
}

// String omits a stale position, because marking it as stale takes a line of its own.
func (f Fix) String() string {
	if f.LastGood {
		return "(position lost)"
	}
	return position(f.Point)
}

// sayLastGood follows a call's line with the last good position, if that had none.
func (a *Announcer) sayLastGood(severity Severity, call string, f Fix) {
	if f.LastGood {
		a.Say(severity, a.said.Cause, fmt.Sprintf("%s last good %s %.0f s ago", call, position(f.Point), min(f.Age.Seconds(), 999)))
	}
}
