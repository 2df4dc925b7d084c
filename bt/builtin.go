package bt

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// builtin is a node that the engine itself provides to XML.
type builtin struct {
	kind  kind
	ports []Port
}

var latchPort = []Port{{Name: "latch", Type: Text, Required: true, Doc: "The latch's name."}}

func number(name string) []Port { return []Port{{Name: name, Required: true}} }

var builtins = map[string]builtin{
	"SetLatch":           {kindSetLatch, latchPort},
	"IsLatched":          {kindIsLatched, latchPort},
	"AlwaysSuccess":      {kind: kindAlwaysSuccess},
	"AlwaysFailure":      {kind: kindAlwaysFailure},
	"Sequence":           {kind: kindSequence},
	"SequenceWithMemory": {kind: kindSequenceWithMemory},
	"Fallback":           {kind: kindFallback},
	"ReactiveSequence":   {kind: kindReactiveSequence},
	"ReactiveFallback":   {kind: kindReactiveFallback},
	"Parallel": {kindParallel, []Port{
		{Name: "success_count"}, {Name: "failure_count"}, {Name: "success_policy", Type: Text}, {Name: "failure_policy", Type: Text},
	}},
	"ParallelAll":             {kindParallelAll, []Port{{Name: "max_failures", Default: "1"}}},
	"IfThenElse":              {kind: kindIfThenElse},
	"WhileDoElse":             {kind: kindWhileDoElse},
	"Inverter":                {kind: kindInverter},
	"ForceSuccess":            {kind: kindForceSuccess},
	"ForceFailure":            {kind: kindForceFailure},
	"KeepRunningUntilFailure": {kind: kindKeepRunning},
	"Repeat":                  {kindRepeat, number("num_cycles")},
	"RetryUntilSuccessful":    {kindRetry, number("num_attempts")},
	"Timeout":                 {kindTimeout, number("msec")},
	"Delay":                   {kindDelay, number("delay_msec")},
	"SubTree":                 {kind: kindSubTree},
}

// describe makes the node for a spec, without its children, and checks what ports alone cannot.
func (b builtin) describe(s *Spec) (n Node, err error) {
	n = Node{kind: b.kind, name: s.String(), latch: s.Ports["latch"]}
	children := len(s.Children)
	switch {
	case b.kind < kindSequence && children > 0:
		return n, errors.New("takes no children")
	case b.kind >= kindInverter && children != 1:
		return n, fmt.Errorf("takes one child, not %d", children)
	case (b.kind == kindIfThenElse || b.kind == kindWhileDoElse) && children != 2 && children != 3:
		return n, fmt.Errorf("takes two or three children, not %d", children)
	case b.kind >= kindSequence && children == 0:
		return n, errors.New("needs a child")
	}
	switch b.kind {
	case kindParallel:
		err = n.setThresholds(s)
	case kindParallelAll:
		n.failures, err = threshold(s, "max_failures", 1)
	case kindRepeat, kindRetry:
		n.rounds, err = whole(s, b.ports[0].Name, -1, math.MaxInt32)
	case kindTimeout, kindDelay:
		var ms int
		ms, err = whole(s, b.ports[0].Name, 1, math.MaxInt32)
		n.wait = time.Duration(ms) * time.Millisecond
	}
	return n, err
}

func (n *Node) setThresholds(s *Spec) error {
	success, failure := s.Ports["success_policy"], s.Ports["failure_policy"]
	if s.Ports["success_count"]+s.Ports["failure_count"] != "" {
		if success+failure != "" {
			return errors.New("has both counts and policies; keep one kind")
		}
		var badSuccess, badFailure error
		n.kind = kindCountedParallel
		n.successes, badSuccess = threshold(s, "success_count", len(s.Children))
		n.failures, badFailure = threshold(s, "failure_count", 1)
		return cmp.Or(badSuccess, badFailure)
	}
	onSuccess := slices.Index([]string{"SUCCESS_ALL", "SUCCESS_ONE"}, cmp.Or(success, "SUCCESS_ALL"))
	onFailure := slices.Index([]string{"FAILURE_ONE", "FAILURE_ALL"}, cmp.Or(failure, "FAILURE_ONE"))
	if onSuccess < 0 || onFailure < 0 {
		return errors.New("success_policy is SUCCESS_ALL or SUCCESS_ONE, and failure_policy FAILURE_ONE or FAILURE_ALL")
	}
	n.success, n.failure = SuccessPolicy(onSuccess), FailurePolicy(onFailure)
	return nil
}

// threshold reads a number of children, in which -1 is all of them, -2 all but one.
func threshold(s *Spec, port string, otherwise int) (int, error) {
	if s.Ports[port] == "" {
		return otherwise, nil
	}
	count, err := whole(s, port, -len(s.Children), len(s.Children))
	if count < 0 {
		count += len(s.Children) + 1
	}
	return count, err
}

func whole(s *Spec, port string, lowest, highest int) (int, error) {
	x := s.Number(port)
	if x != math.Trunc(x) || x == 0 || x < float64(lowest) || x > float64(highest) {
		return 0, fmt.Errorf("%s is %s; it must be a whole number from %d to %d, and not 0", port, s.Ports[port], lowest, highest)
	}
	return int(x), nil
}
