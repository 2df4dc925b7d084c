package proof

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// IsProtection reports whether a tree that does without the condition can let a flight come to harm.
func (r Role) IsProtection() bool { return r.Causes != nil && r.CallsFor != cause.Slow }

// duty is a shipped condition, whether or not the tree has it.
type duty struct {
	id string
	Role
	causes    cause.Set
	answer    *answer
	neglected cause.Set // those of its causes that some run leaves unanswered
}

// listDuties puts the guards before the triggers, so that a cause's guard is found first.
func (x *explorer) listDuties(roles map[string]Role) {
	for _, id := range slices.Sorted(maps.Keys(roles)) {
		if role := roles[id]; role.Causes != nil {
			x.duties = append(x.duties, &duty{id: id, Role: role, causes: role.Causes(nil), answer: x.answerTo(id)})
			if role.Final {
				x.final = x.duties[len(x.duties)-1]
			}
		}
	}
	slices.SortStableFunc(x.duties, func(a, b *duty) int { return int(a.CallsFor) - int(b.CallsFor) })
}

// judgeCauses holds a tick's intent against each cause. One that the tick did not ask about may have
// been present, so leaving a condition out hides nothing.
func (x *explorer) judgeCauses(intent cause.Action) (broken Property, how string) {
	for _, g := range x.groups {
		least := g.causes.Leading().Least()
		if g.answer == calm || intent >= least || least.Navigates() && x.position.answer == alarm {
			continue
		}
		d := x.duties[slices.IndexFunc(x.duties, func(d *duty) bool {
			return d.causes&g.causes != 0 && !d.Final && (!d.Guard || intent < cause.Hold)
		})]
		switch least {
		case cause.Land:
			return ImmediateLanding, d.ignored(g) + x.outcome()
		case cause.Divert:
			return EmergencyLanding, d.ignored(g) + x.outcome()
		}
		d.neglected |= g.causes
	}
	return "", ""
}

func (d *duty) ignored(g *group) string {
	subject := d.id
	if g.causes != d.causes {
		subject = names(g.causes)
	}
	if g.answer == unasked {
		return subject + " may be true here but is not checked, and "
	}
	return subject + " is true, and "
}

func (d *duty) warning() string {
	switch {
	case d.Final:
		return "a hold can be resumed from while " + d.id + " is true"
	case d.Guard:
		return "the mission can go on while " + d.id + " is false"
	}
	return fmt.Sprintf("the tree may not %s for %s", d.CallsFor, names(d.neglected))
}

func names(causes cause.Set) string { return strings.Join(causes.Names(), " or ") }
