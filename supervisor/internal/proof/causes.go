package proof

import (
	"fmt"
	"slices"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// group is some causes that nothing in a tree tells apart, so that one answer serves for them all.
// The shipped conditions answer from the groups. They therefore agree with each other as they do in
// flight, and the proof reports no run that could not happen.
type group struct {
	causes cause.Set
	answer answer
}

// groupCauses splits the causes by every set that a condition tests, and puts the most severe first.
func (r *harness) groupCauses(roles map[string]Role) {
	var sets []cause.Set
	for _, role := range roles {
		if role.Causes != nil {
			sets = append(sets, role.Causes(nil))
		}
	}
	for _, n := range r.nodes {
		sets = append(sets, n.causes)
	}
	for rest := cause.Actionable; rest != 0; {
		first, alike := rest.Leading(), rest
		for _, set := range sets {
			if set.Has(first) {
				alike &= set
			} else {
				alike &^= set
			}
		}
		r.groups, rest = append(r.groups, &group{causes: alike}), rest&^alike
	}
	r.position = r.groupOf(cause.Position.Set())
}

// groupOf returns the group of the most severe of some causes, or nil.
func (r *harness) groupOf(causes cause.Set) *group {
	if i := slices.IndexFunc(r.groups, func(g *group) bool { return g.causes&causes != 0 }); i >= 0 {
		return r.groups[i]
	}
	return nil
}

func (r *harness) isPresent(g *group) bool {
	if g.answer == unasked {
		g.answer, r.asked = calm+answer(r.choose(g, 2)), append(r.asked, &g.answer)
	}
	return g.answer == alarm
}

// evaluate answers a condition as the policy would.
func (r *harness) evaluate(n *node) answer {
	present := slices.ContainsFunc(r.groups, func(g *group) bool { return g.causes&n.causes != 0 && r.isPresent(g) })
	switch {
	case present && n.CallsFor.Navigates() && r.isPresent(r.position):
		return calm
	case present:
		return alarm
	case n.Causes == nil || n.Final:
		return calm + answer(r.choose(n, 2))
	}
	return calm
}

// Responses ticks a tree once with each cause alone, and returns the action that it chooses.
func Responses(root *bt.Spec, roles map[string]Role) (responses cause.Responses) {
	r, err := newHarness(root, roles)
	if err != nil {
		return responses // such a tree cannot be flown, and the proof says why
	}
	return r.responses()
}

// listedInVain warns of a cause that was added to a trigger which the tree does not reach for it.
func (r *harness) listedInVain() (warnings []string) {
	responses := r.responses()
	for _, n := range r.nodes {
		for c := range n.causes.All() {
			if got := responses.To(c); max(got, c.Action()) < n.CallsFor {
				warnings = append(warnings, fmt.Sprintf("%s lists %s, which still leads to %s; a guard must fail for it too", n.placed(), c, got))
			}
		}
	}
	return warnings
}

func (r *harness) responses() (responses cause.Responses) {
	for _, g := range r.groups {
		r.choose = func(subject any, _ int) int {
			if subject == g {
				return 1
			}
			return 0
		}
		r.release()
		r.tick()
		responses[r.intent()] |= g.causes
	}
	return responses
}

func (r *harness) intent() cause.Action {
	if r.stated == nil {
		return cause.Continue
	}
	return r.stated.Intent
}
