package proof

import (
	"slices"

	"github.com/flightwarden/flightwarden/bt"
)

// findGuards gives each action the conditions that had to be calm for the tree to reach
// it. They guard it, and must be checked for as long as it runs. A condition that had to
// be in alarm only triggers it, and may be left behind: that is a latch.
func findGuards(s *bt.Spec, guards []*node, nodes map[*bt.Spec]*node) {
	nodes[s].guards = guards
	for i, child := range s.Children {
		switch carriesOn, isChain := chains[s.ID]; {
		case i == 0:
		case isChain:
			guards = slices.Concat(guards, calmIf(s.Children[i-1], carriesOn, nodes))
		case s.ID == "IfThenElse", s.ID == "WhileDoElse":
			guards = slices.Concat(nodes[s].guards, calmIf(s.Children[0], i == 1, nodes))
		}
		findGuards(child, guards, nodes)
	}
}

// chains are the nodes that go on to their next child on success (true) or on failure.
var chains = map[string]bool{
	"Sequence": true, "ReactiveSequence": true, "SequenceWithMemory": true,
	"Fallback": false, "ReactiveFallback": false,
}

// calmIf returns conditions that were certainly calm if the node succeeded, or failed.
func calmIf(s *bt.Spec, succeeded bool, nodes map[*bt.Spec]*node) (conditions []*node) {
	carriesOn, isChain := chains[s.ID]
	switch s.ID {
	case "Inverter":
		return calmIf(s.Children[0], !succeeded, nodes)
	case "SubTree":
		return calmIf(s.Children[0], succeeded, nodes)
	case "Timeout", "Delay", "Repeat", "RetryUntilSuccessful":
		carriesOn, isChain = true, true
	case "Parallel":
		needsAll := s.Ports["success_count"] == "" || s.Number("success_count") == -1 || int(s.Number("success_count")) == len(s.Children)
		carriesOn, isChain = true, needsAll && s.Ports["success_policy"] != "SUCCESS_ONE"
	}
	if n := nodes[s]; n.answer != nil && n.Guard == succeeded {
		return []*node{n}
	}
	if isChain && carriesOn == succeeded {
		for _, child := range s.Children {
			conditions = append(conditions, calmIf(child, succeeded, nodes)...)
		}
	}
	return conditions
}
