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
func (h *harness) groupCauses(roles map[string]Role) {
	var sets []cause.Set
	for _, role := range roles {
		if role.Causes != nil {
			sets = append(sets, role.Causes(nil))
		}
	}
	for _, n := range h.nodes {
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
		h.groups, rest = append(h.groups, &group{causes: alike}), rest&^alike
	}
	h.position = h.groupOf(cause.Position.Set())
}

// groupOf returns the group of the most severe of some causes, or nil.
func (h *harness) groupOf(causes cause.Set) *group {
	if i := slices.IndexFunc(h.groups, func(g *group) bool { return g.causes&causes != 0 }); i >= 0 {
		return h.groups[i]
	}
	return nil
}

func (h *harness) isPresent(g *group) bool {
	if g.answer == unasked {
		g.answer, h.asked = calm+answer(h.choose(g, 2)), append(h.asked, &g.answer)
	}
	return g.answer == alarm
}

// evaluate answers a condition as the policy would.
func (h *harness) evaluate(n *node) answer {
	present := slices.ContainsFunc(h.groups, func(g *group) bool { return g.causes&n.causes != 0 && h.isPresent(g) })
	switch {
	case present && n.CallsFor.Navigates() && h.isPresent(h.position):
		return calm
	case present:
		return alarm
	case n.Causes == nil || n.Final:
		return calm + answer(h.choose(n, 2))
	}
	return calm
}

// Responses ticks a tree once with each cause alone, and returns the action that it chooses.
func Responses(root *bt.Spec, roles map[string]Role) (responses cause.Responses) {
	h, err := newHarness(root, roles)
	if err != nil {
		return responses // such a tree cannot be flown, and the proof says why
	}
	return h.responses()
}

// listedInVain warns of a cause that was added to a trigger which the tree does not reach for it.
func (h *harness) listedInVain() (warnings []string) {
	responses := h.responses()
	for _, n := range h.nodes {
		for c := range n.causes.All() {
			if got := responses.To(c); max(got, c.Action()) < n.CallsFor {
				warnings = append(warnings, fmt.Sprintf("%s lists %s, which still leads to %s; a guard must fail for it too", n.placed(), c, got))
			}
		}
	}
	return warnings
}

func (h *harness) responses() (responses cause.Responses) {
	for _, g := range h.groups {
		h.choose = func(subject any, _ int) int {
			if subject == g {
				return 1
			}
			return 0
		}
		h.release()
		h.tick()
		responses[h.intent()] |= g.causes
	}
	return responses
}

func (h *harness) intent() cause.Action {
	if h.stated == nil {
		return cause.Continue
	}
	return h.stated.Intent
}
