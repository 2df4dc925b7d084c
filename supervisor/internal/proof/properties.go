package proof

import (
	"fmt"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// Property is a promise that a proven tree keeps on every tick.
type Property string

// The properties.
const (
	ImmediateLanding Property = "immediate landing pre-empts everything within one tick"
	EmergencyLanding Property = "emergency landing pre-empts everything else within one tick"
	Guarded          Property = "no action stays running while a guard over it fails"
	Halted           Property = "every pre-empted action is halted"
	OneIntent        Property = "exactly one flight intent holds on every tick"
	AlertHarmless    Property = "a failing alert never stops a landing"
	Latched          Property = "a latched action never falls back to the mission or a lesser action"
	SeparateWrites   Property = "children of a Parallel never write the same entry"
)

var properties = []Property{ImmediateLanding, EmergencyLanding, Guarded, Halted, OneIntent, AlertHarmless, Latched, SeparateWrites}

// judge looks at the tick just run. floor is the action that had latched before it, and
// the new floor is returned with the first property that the tick broke, if any.
func (x *explorer) judge(floor cause.Action) (_ cause.Action, broken Property, how string) {
	var failedAlert *node
	landingHalted := false
	for _, e := range x.events {
		if e.Flight && e.Intent >= cause.Return {
			floor = max(floor, e.Intent)
		}
		if e.Alert && e.status == bt.Failure {
			failedAlert = e.node
		}
		if failedAlert != nil && e.status == bt.Idle && e.Intent >= cause.Divert && inParallel(failedAlert, e.node) {
			landingHalted = true
		}
	}
	intent := x.intent()
	switch {
	case landingHalted && intent < floor:
		return floor, AlertHarmless, fmt.Sprintf("%s fails, and then %s", failedAlert.placed(), x.outcome())
	case intent < floor:
		return floor, Latched, fmt.Sprintf("%s had begun, and then %s", floor, x.outcome())
	}
	if broken, how = x.judgeActions(); broken != "" {
		return floor, broken, how
	}
	if broken, how = x.judgeCauses(intent); broken != "" {
		return floor, broken, how
	}
	if intent == cause.Hold && floor < cause.Hold && *x.final.answer == alarm {
		floor = cause.Hold
	} else if intent == cause.Hold && floor < cause.Hold && *x.final.answer == unasked {
		x.final.neglected = cause.Airspace
	}
	if x.stated == nil {
		return floor, OneIntent, x.outcome()
	}
	return floor, "", ""
}

func (x *explorer) judgeActions() (broken Property, how string) {
	if x.wrongHalt != nil {
		return Halted, x.wrongHalt.placed() + " is halted though it is not running"
	}
	for _, n := range x.actions {
		if !n.running {
			continue
		}
		if !n.ticked {
			return Halted, n.placed() + " is neither ticked nor halted"
		}
		for _, guard := range n.guards {
			if *guard.answer != calm {
				return Guarded, fmt.Sprintf("%s may turn %t here, and %s runs on", guard.placed(), !guard.Guard, n.placed())
			}
		}
		if n.Flight && n != x.stated {
			return OneIntent, n.placed() + " runs, but " + x.outcome()
		}
	}
	return "", ""
}

// inParallel reports whether the nearest node above both leaves runs them together.
func inParallel(a, b *node) bool {
	for ; a != nil; a = a.parent {
		for above := b; above != nil; above = above.parent {
			if above == a {
				return a.ID == "Parallel" || a.ID == "ParallelAll"
			}
		}
	}
	return false
}

func (x *explorer) outcome() string {
	if x.stated == nil {
		return "no flight action is in force"
	}
	return x.stated.placed() + " is in force"
}
