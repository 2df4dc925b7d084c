package proof

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// Trace runs one tick for each step. A step is "release", or a comma-separated list of
// NODE=VALUE, which stand until they are changed. NODE is an ID, a name or a cause.
func Trace(root *bt.Spec, roles map[string]Role, steps []string) (string, error) {
	h, err := newHarness(root, roles)
	if err != nil {
		return "", err
	}
	chosen := map[any]int{}
	h.choose = func(subject any, _ int) int { return chosen[subject] }
	var out strings.Builder
	ticks := 0
	for _, step := range steps {
		if step == "release" {
			h.release()
			out.WriteString("Release:\n")
			h.writeEvents(&out)
			continue
		}
		for setting := range strings.FieldsFuncSeq(step, func(r rune) bool { return r == ',' }) {
			if err := h.set(chosen, setting); err != nil {
				return "", fmt.Errorf("%q: %w", setting, err)
			}
		}
		ticks++
		h.writeTick(&out, ticks)
	}
	return out.String(), nil
}

func (h *harness) set(chosen map[any]int, setting string) error {
	name, value, _ := strings.Cut(setting, "=")
	name, value = strings.TrimSpace(name), strings.ToLower(strings.TrimSpace(value))
	var matches []*node
	for _, n := range h.nodes {
		if name != "" && (n.ID == name || n.Name == name) && n.values() != nil {
			matches = append(matches, n)
		}
	}
	if causes := cause.Named(name, cause.Continue).Set() & cause.Actionable; matches == nil && causes != 0 {
		matches = []*node{{Spec: &bt.Spec{Model: &bt.Model{Condition: true}}, causes: causes}}
	}
	if matches == nil {
		return fmt.Errorf("the tree has no leaf, timer or cause called %q", name)
	}
	for i, n := range matches {
		choice := slices.Index(n.values(), value)
		if choice < 0 {
			return fmt.Errorf("write NODE=VALUE, with one of %s", strings.Join(n.values(), ", "))
		}
		h.setNode(chosen, n, choice, i == 0)
	}
	return nil
}

// setNode puts a shipped condition in alarm by way of its most severe cause, and calms it by clearing them all.
func (h *harness) setNode(chosen map[any]int, n *node, choice int, isFirst bool) {
	for _, other := range h.nodes {
		if other == n || n.answer != nil && other.answer == n.answer {
			chosen[other] = choice
		}
	}
	for _, g := range h.groups {
		if !n.Final && g.causes&n.causes != 0 && (choice == 0 || isFirst && g == h.groupOf(n.causes)) {
			chosen[g] = choice
		}
	}
}

// values names a node's choices, in their order.
func (n *node) values() []string {
	switch {
	case n.ID == "Timeout", n.ID == "Delay":
		return []string{"waiting", "expired"}
	case n.Model == nil:
		return nil
	case !n.Model.Condition:
		return []string{"running", "failure", "success"}
	case n.Guard:
		return []string{"true", "false"}
	}
	return []string{"false", "true"}
}
