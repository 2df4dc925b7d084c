package proof

import (
	"fmt"

	"github.com/flightwarden/flightwarden/bt"
)

// markReached notes the nodes of the last tick. One that was halted in it has no status left,
// but its leaves have events.
func (r *harness) markReached() {
	for _, e := range r.events {
		e.markReached()
	}
	for i, n := range r.tree.Nodes() {
		if n.Status != bt.Idle {
			r.nodes[i].markReached()
		}
	}
}

func (n *node) markReached() {
	for ; n != nil && !n.reached; n = n.parent {
		n.reached = true
	}
}

// unreached warns of the top of each branch that was never ticked.
func (r *harness) unreached() (warnings []string) {
	for _, n := range r.nodes {
		if !n.reached && n.parent != nil && n.parent.reached {
			warnings = append(warnings, fmt.Sprintf("%s is never ticked, whatever happens", n.placed()))
		}
	}
	return warnings
}
