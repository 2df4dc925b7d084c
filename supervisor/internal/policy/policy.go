// Package policy runs the behaviour tree that chooses an action for the present causes. It has the
// tree's leaves, and the rules that an operator adds.
package policy

import (
	"iter"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// Policy is one core's run of a Tree.
type Policy struct {
	*Tree
	aircraft
	run         *bt.Tree
	values      *bt.Blackboard // the numbers that ports name
	feeds       []feed
	rules       []*rule
	silentValue string

	// What the conditions read.
	now       time.Duration
	causes    cause.Set
	mayResume bool

	// intent belongs to the node that stated it. A pre-empted node is halted after its
	// successor's first tick, and must withdraw only its own.
	intent *cause.Intent
	// These last one tick.
	ruleInAlarm string // the latest that the tree asked about
	announce    bool
}

// New starts a run of a tree, whose rules read the vehicle and the situation.
func New(tree *Tree, vehicle *mavlink.Vehicle, situation *assess.Situation) (p *Policy, err error) {
	p = &Policy{Tree: tree, aircraft: aircraft{vehicle, situation}, values: bt.NewBlackboard()}
	p.run, err = tree.Root.Build(func(s *bt.Spec) *bt.Node { return tree.leaves.find(s.ID).build(p, s) })
	return p, err
}

// Decide ticks the tree. It returns the intent in force, and whether a node asked for it to be announced.
func (p *Policy) Decide(now time.Duration, causes cause.Set, mayResume bool) (intent cause.Intent, announce bool) {
	if !p.situation.Armed {
		p.Release() // the tree's timers count from arming
	}
	p.now, p.causes, p.mayResume, p.ruleInAlarm, p.announce = now, causes, mayResume, "", false
	if p.run.Tick(now); p.intent != nil {
		intent = *p.intent
	}
	return intent, p.announce
}

// Release halts every running node and opens every latch.
func (p *Policy) Release() { p.run.Release() }

// Nodes lists the tree's nodes, each with its status at the last tick.
func (p *Policy) Nodes() iter.Seq2[int, bt.NodeStatus] { return p.run.Nodes() }
