package proof

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/bt"
)

// Trace runs one tick for each step. A step is "release", or a comma-separated list of
// NODE=VALUE, which stand until they are changed. NODE is an ID or a name.
func Trace(root *bt.Spec, roles map[string]Role, steps []string) (string, error) {
	r, err := newRig(root, roles)
	if err != nil {
		return "", err
	}
	chosen := map[*node]int{}
	r.choose = func(n *node, _ int) int { return chosen[n] }
	var out strings.Builder
	ticks := 0
	for _, step := range steps {
		if step == "release" {
			r.release()
			out.WriteString("Release:\n")
			r.writeEvents(&out)
			continue
		}
		for setting := range strings.FieldsFuncSeq(step, func(r rune) bool { return r == ',' }) {
			if err := r.set(chosen, setting); err != nil {
				return "", fmt.Errorf("%q: %w", setting, err)
			}
		}
		ticks++
		r.writeTick(&out, ticks)
	}
	return out.String(), nil
}

func (r *rig) set(chosen map[*node]int, setting string) error {
	name, value, _ := strings.Cut(setting, "=")
	name, value = strings.TrimSpace(name), strings.ToLower(strings.TrimSpace(value))
	err := fmt.Errorf("the tree has no leaf or timer called %q", name)
	for _, n := range r.nodes {
		if name == "" || n.ID != name && n.Name != name || n.values() == nil {
			continue
		}
		choice := slices.Index(n.values(), value)
		if choice < 0 {
			return fmt.Errorf("write NODE=VALUE, with one of %s", strings.Join(n.values(), ", "))
		}
		for _, other := range r.nodes {
			if other == n || n.answer != nil && other.answer == n.answer {
				chosen[other], err = choice, nil
			}
		}
	}
	return err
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
