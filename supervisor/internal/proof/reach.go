package proof

import (
	"fmt"

	"github.com/flightwarden/flightwarden/bt"
)

// markReached notes the nodes of the last tick. One that was halted in it has no status left,
// but its leaves have events.
func (h *harness) markReached() {
	for _, e := range h.events {
		e.markReached()
	}
	for i, n := range h.tree.Nodes() {
		if n.Status != bt.Idle {
			h.nodes[i].markReached()
		}
	}
}

func (n *node) markReached() {
	for ; n != nil && !n.reached; n = n.parent {
		n.reached = true
	}
}

// unreached warns of the top of each branch that was never ticked.
func (h *harness) unreached() (warnings []string) {
	for _, n := range h.nodes {
		if !n.reached && n.parent != nil && n.parent.reached {
			warnings = append(warnings, fmt.Sprintf("%s is never ticked, whatever happens", n.placed()))
		}
	}
	return warnings
}
