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
	r := &harness{answers: map[string]*answer{}}
	bySpec, path := map[*bt.Spec]*node{}, []*node{nil}
	for depth, s := range root.All() {
		n := &node{Spec: s, Role: roles[s.ID], parent: path[depth]}
		if n.Causes != nil {
			n.causes = n.Causes(s.Ports)
		}
		r.nodes, bySpec[s], path = append(r.nodes, n), n, append(path[:depth+1], n)
	}
	r.groupCauses(roles)
	var err error
	if r.tree, err = root.Build(func(s *bt.Spec) *bt.Node { return r.leaf(bySpec[s]) }); err != nil {
		return nil, err
	}
	findGuards(root, nil, bySpec)
	r.tree.Expired = func(i int) bool {
		expired := r.choose(r.nodes[i], 2) == 1
		if expired {
			r.events = append(r.events, event{r.nodes[i], bt.Failure})
		}
		return expired
	}
	return r, nil
}

func (r *harness) answerTo(question string) *answer {
	if r.answers[question] == nil {
		r.answers[question] = new(answer)
	}
	return r.answers[question]
}

func (r *harness) leaf(n *node) *bt.Node {
	if n.Model.Condition {
		n.answer = r.answerTo(Question(n.Spec))
		return bt.Condition(n.String(), func() bool { return r.ask(n) })
	}
	r.actions = append(r.actions, n)
	action := bt.Action(n.placed(), func() bt.Status { return r.act(n) }, func() { r.halt(n) })
	if n.Flight {
		action.Writes("intent")
	}
	return action
}

func (r *harness) ask(n *node) bool {
	if *n.answer == unasked {
		*n.answer, r.asked = r.evaluate(n), append(r.asked, n.answer)
	}
	holds, status := (*n.answer == calm) == n.Guard, bt.Failure
	if holds {
		status = bt.Success
	}
	r.events = append(r.events, event{n, status})
	return holds
}

func (r *harness) act(n *node) bt.Status {
	status := outcomes[r.choose(n, len(outcomes))]
	n.running, n.ticked = status == bt.Running, true
	if n.Flight {
		r.stated = n
	}
	r.events = append(r.events, event{n, status})
	return status
}

func (r *harness) halt(n *node) {
	if !n.running {
		r.wrongHalt = n
	}
	if n.running = false; r.stated == n {
		r.stated = nil
	}
	r.events = append(r.events, event{n, bt.Idle})
}

func (r *harness) restore(state []byte) {
	r.tree.Restore(state)
	for i, n := range r.tree.Nodes() {
		r.nodes[i].running = n.Status == bt.Running
	}
}

func (r *harness) forgetTick() {
	for _, a := range r.asked {
		*a = unasked
	}
	for _, n := range r.actions {
		n.ticked = false
	}
	r.events, r.asked, r.stated, r.wrongHalt = r.events[:0], r.asked[:0], nil, nil
}

func (r *harness) tick() bt.Status {
	r.forgetTick()
	return r.tree.Tick(0)
}

func (r *harness) release() {
	r.forgetTick()
	r.tree.Release()
}

func (n *node) placed() string { return n.String() + " (" + n.Place + ")" }

// writeEvents lists what just happened, under the named nodes and subtrees that it happened in.
func (r *harness) writeEvents(out *strings.Builder) {
	var open []*node
	for _, e := range r.events {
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

func (r *harness) writeTick(out *strings.Builder, number int) {
	status, intent := r.tick(), "none"
	if r.stated != nil {
		intent = r.stated.Intent.String()
	}
	fmt.Fprintf(out, "Tick %d:\n", number)
	r.writeEvents(out)
	fmt.Fprintf(out, "  → %s, intent: %s\n", status, intent)
}
