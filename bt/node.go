// Package bt is a behaviour-tree engine for robots. It has no clock, goroutine
// or I/O: the caller ticks the tree, and a tick allocates nothing.
//
// Read a tree from BehaviorTree.CPP's XML with a Loader and call Spec.Build, or
// describe one with the Node constructors and call NewTree. Then call Tree.Tick at
// a steady rate. XML also has counted Parallels, branches, loops and timers.
//
// A Spec may be shared. Nothing else here is safe for concurrent use.
package bt

import (
	"fmt"
	"slices"
	"time"
)

// Status is the result of a tick.
type Status uint8

// A tick never returns Idle: it is the state of a node before its first tick
// and after a halt.
const (
	Idle Status = iota
	Running
	Success
	Failure
)

// String returns the status in capitals, such as "RUNNING".
func (s Status) String() string {
	if s > Failure {
		return fmt.Sprintf("Status(%d)", uint8(s))
	}
	return [...]string{"IDLE", "RUNNING", "SUCCESS", "FAILURE"}[s]
}

// SuccessPolicy says when a Parallel succeeds.
type SuccessPolicy uint8

// A Parallel succeeds when all of its children do, or when one does.
const (
	SuccessAll SuccessPolicy = iota
	SuccessOne
)

// FailurePolicy says when a Parallel fails.
type FailurePolicy uint8

// A Parallel fails when one of its children does, or when all do.
const (
	FailureOne FailurePolicy = iota
	FailureAll
)

type kind uint8

const (
	kindCondition kind = iota + 1
	kindAction
	kindSetLatch
	kindIsLatched
	kindAlwaysSuccess
	kindAlwaysFailure

	kindSequence
	kindSequenceWithMemory
	kindFallback
	kindReactiveSequence
	kindReactiveFallback
	kindParallel
	kindCountedParallel
	kindParallelAll
	kindIfThenElse
	kindWhileDoElse

	kindInverter
	kindForceSuccess
	kindForceFailure
	kindKeepRunning
	kindRepeat
	kindRetry
	kindTimeout
	kindDelay
	kindSubTree
)

// Node describes a part of a tree. It holds no state of a run, so several
// trees may be built from the same nodes.
type Node struct {
	kind     kind
	success  SuccessPolicy
	failure  FailurePolicy
	holds    func() bool
	tick     func() Status
	halt     func()
	name     string
	latch    string
	writes   []string
	children []*Node

	successes, failures int // the thresholds of a counted Parallel
	rounds              int // of a loop; -1 is no limit
	wait                time.Duration
}

// Condition succeeds when holds returns true and fails otherwise.
func Condition(name string, holds func() bool) *Node {
	return &Node{kind: kindCondition, name: name, holds: holds}
}

// Action returns what tick returns; anything but Running or Success is a
// Failure. If it is interrupted while running, halt is called exactly once.
// halt may be nil.
//
// A pre-empted action is halted after the first tick of the branch that
// displaces it, so halt should withdraw only what its own action asked for.
func Action(name string, tick func() Status, halt func()) *Node {
	return &Node{kind: kindAction, name: name, tick: tick, halt: halt}
}

// SetLatch sets the tree's latch of that name and succeeds.
func SetLatch(latch string) *Node {
	return &Node{kind: kindSetLatch, name: "SetLatch(" + latch + ")", latch: latch}
}

// IsLatched succeeds when the tree's latch of that name is set and fails
// otherwise. A latch survives halts; only Tree.Release clears it.
func IsLatched(latch string) *Node {
	return &Node{kind: kindIsLatched, name: "IsLatched(" + latch + ")", latch: latch}
}

// Sequence ticks its children in order until one does not succeed, and returns
// the last result. It resumes at a running child, so the conditions before
// that child are not checked again.
func Sequence(name string, children ...*Node) *Node {
	return control(kindSequence, name, children...)
}

// Fallback ticks its children in order until one does not fail, and returns
// the last result. It resumes at a running child.
func Fallback(name string, children ...*Node) *Node {
	return control(kindFallback, name, children...)
}

// ReactiveSequence is a Sequence that starts at its first child on every tick
// and halts a running child that it no longer reaches. An action in it thus
// runs only while every condition before it holds.
func ReactiveSequence(name string, children ...*Node) *Node {
	return control(kindReactiveSequence, name, children...)
}

// ReactiveFallback is a Fallback that starts at its first child on every tick
// and halts a running child that it no longer reaches. An earlier child thus
// pre-empts a later one within one tick.
func ReactiveFallback(name string, children ...*Node) *Node {
	return control(kindReactiveFallback, name, children...)
}

// Parallel ticks every child on every tick, finished ones too, and then judges
// that tick's results. When a policy is met it halts the children that still
// run; when both are, it fails. Until then it is running, even if no child is.
func Parallel(name string, success SuccessPolicy, failure FailurePolicy, children ...*Node) *Node {
	n := control(kindParallel, name, children...)
	n.success, n.failure = success, failure
	return n
}

// Inverter swaps its child's Success and Failure.
func Inverter(child *Node) *Node { return control(kindInverter, "Inverter", child) }

// ForceSuccess turns its child's Failure into Success.
func ForceSuccess(child *Node) *Node { return control(kindForceSuccess, "ForceSuccess", child) }

// Writes declares the blackboard entries that a leaf writes, and returns the
// leaf. NewTree refuses a Parallel in which two children write the same one.
func (n *Node) Writes(entries ...string) *Node {
	n.writes = append(n.writes, entries...)
	return n
}

func control(k kind, name string, children ...*Node) *Node {
	return &Node{kind: k, name: name, children: slices.Clone(children)}
}
