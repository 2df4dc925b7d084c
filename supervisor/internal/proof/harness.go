// Package proof runs a tree in the real engine with leaves whose answers it chooses:
// every answer, to prove the tree safe to fly, or given ones, to trace it.
package proof

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// Role is what a kind of leaf means to the flight.
type Role struct {
	// Guard marks a condition that holds while all is well. Any other is a trigger,
	// which holds when something is wrong. Either way, that is its alarm.
	Guard bool
	// Causes returns the causes that put a shipped condition in alarm, given its ports.
	Causes func(ports map[string]string) cause.Set
	// CallsFor is the action that a shipped trigger is for.
	CallsFor cause.Action
	// Final marks the condition that forbids resuming from a hold.
	Final bool

	Flight bool // an action that states Intent
	Intent cause.Action
	Alert  bool
}

// Question identifies a condition. All nodes that ask one question get one answer in a tick.
func Question(s *bt.Spec) string {
	if len(s.Ports) == 0 {
		return s.ID
	}
	return fmt.Sprintf("%s%q", s.ID, s.Ports)
}

// The choices for a leaf or a timer count from 0, which is always the uneventful one.
var outcomes = [...]bt.Status{bt.Running, bt.Failure, bt.Success}

type answer uint8

const (
	unasked answer = iota
	calm
	alarm
)

type node struct {
	*bt.Spec
	Role
	parent          *node
	answer          *answer   // of a condition
	causes          cause.Set // of a shipped condition
	guards          []*node   // of an action: the conditions that had to be calm for it to start
	running, ticked bool
	reached         bool // in any tick so far
}

// event is a leaf's tick, a halt (bt.Idle), or a timer that ran out (bt.Failure).
type event struct {
	*node
	status bt.Status
}

// harness is a tree that is watched from its leaves.
type harness struct {
	tree     *bt.Tree
	nodes    []*node
	actions  []*node
	answers  map[string]*answer
	asked    []*answer
	groups   []*group
	position *group
	choose   func(subject any, options int) int // for a *node or a *group

	events    []event
	stated    *node // the flight action whose intent holds
	wrongHalt *node
}

func newHarness(root *bt.Spec, roles map[string]Role) (*harness, error) {
	h := &harness{answers: map[string]*answer{}}
	bySpec, path := map[*bt.Spec]*node{}, []*node{nil}
	for depth, s := range root.All() {
		n := &node{Spec: s, Role: roles[s.ID], parent: path[depth]}
		if n.Causes != nil {
			n.causes = n.Causes(s.Ports)
		}
		h.nodes, bySpec[s], path = append(h.nodes, n), n, append(path[:depth+1], n)
	}
	h.groupCauses(roles)
	var err error
	if h.tree, err = root.Build(func(s *bt.Spec) *bt.Node { return h.leaf(bySpec[s]) }); err != nil {
		return nil, err
	}
	findGuards(root, nil, bySpec)
	h.tree.Expired = func(i int) bool {
		expired := h.choose(h.nodes[i], 2) == 1
		if expired {
			h.events = append(h.events, event{h.nodes[i], bt.Failure})
		}
		return expired
	}
	return h, nil
}

func (h *harness) answerTo(question string) *answer {
	if h.answers[question] == nil {
		h.answers[question] = new(answer)
	}
	return h.answers[question]
}

func (h *harness) leaf(n *node) *bt.Node {
	if n.Model.Condition {
		n.answer = h.answerTo(Question(n.Spec))
		return bt.Condition(n.String(), func() bool { return h.ask(n) })
	}
	h.actions = append(h.actions, n)
	action := bt.Action(n.placed(), func() bt.Status { return h.act(n) }, func() { h.halt(n) })
	if n.Flight {
		action.Writes("intent")
	}
	return action
}

func (h *harness) ask(n *node) bool {
	if *n.answer == unasked {
		*n.answer, h.asked = h.evaluate(n), append(h.asked, n.answer)
	}
	holds, status := (*n.answer == calm) == n.Guard, bt.Failure
	if holds {
		status = bt.Success
	}
	h.events = append(h.events, event{n, status})
	return holds
}

func (h *harness) act(n *node) bt.Status {
	status := outcomes[h.choose(n, len(outcomes))]
	n.running, n.ticked = status == bt.Running, true
	if n.Flight {
		h.stated = n
	}
	h.events = append(h.events, event{n, status})
	return status
}

func (h *harness) halt(n *node) {
	if !n.running {
		h.wrongHalt = n
	}
	if n.running = false; h.stated == n {
		h.stated = nil
	}
	h.events = append(h.events, event{n, bt.Idle})
}

func (h *harness) restore(state []byte) {
	h.tree.Restore(state)
	for i, n := range h.tree.Nodes() {
		h.nodes[i].running = n.Status == bt.Running
	}
}

func (h *harness) forgetTick() {
	for _, a := range h.asked {
		*a = unasked
	}
	for _, n := range h.actions {
		n.ticked = false
	}
	h.events, h.asked, h.stated, h.wrongHalt = h.events[:0], h.asked[:0], nil, nil
}

func (h *harness) tick() bt.Status {
	h.forgetTick()
	return h.tree.Tick(0)
}

func (h *harness) release() {
	h.forgetTick()
	h.tree.Release()
}

func (n *node) placed() string { return n.String() + " (" + n.Place + ")" }

// writeEvents lists what just happened, under the named nodes and subtrees that it happened in.
func (h *harness) writeEvents(out *strings.Builder) {
	var open []*node
	for _, e := range h.events {
		var path []*node
		for n := e.parent; n != nil; n = n.parent {
			if n.Name != "" {
				path = slices.Insert(path, 0, n)
			}
		}
		for depth, n := range path {
			if depth >= len(open) || open[depth] != n {
				fmt.Fprintf(out, "%*s%s:\n", 2*depth+2, "", n)
			}
		}
		open = path
		what := " → " + e.status.String()
		if e.status == bt.Idle {
			what = ".halt()"
		} else if e.Model == nil {
			what = " expires"
		}
		fmt.Fprintf(out, "%*s%s%s\n", 2*len(path)+2, "", e.Spec, what)
	}
}

func (h *harness) writeTick(out *strings.Builder, number int) {
	status, intent := h.tick(), "none"
	if h.stated != nil {
		intent = h.stated.Intent.String()
	}
	fmt.Fprintf(out, "Tick %d:\n", number)
	h.writeEvents(out)
	fmt.Fprintf(out, "  → %s, intent: %s\n", status, intent)
}
