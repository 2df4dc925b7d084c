package bt

import (
	"errors"
	"fmt"
	"strings"
)

// NewTree checks a description and prepares it to run. It refuses a node used
// twice, a control node without children, a missing node or function, and
// children of a Parallel that write the same blackboard entry.
func NewTree(root *Node) (*Tree, error) {
	if root == nil {
		return nil, errors.New("bt: the root is nil")
	}
	b := builder{seen: map[*Node]bool{}}
	if err := b.add(root); err != nil {
		return nil, fmt.Errorf("bt: %s: %w", strings.Join(b.path, " > "), err)
	}
	latchCells := map[string]int{}
	for i := range b.nodes {
		n := &b.nodes[i]
		if n.kind != kindSetLatch && n.kind != kindIsLatched {
			continue
		}
		if _, ok := latchCells[n.latch]; !ok {
			latchCells[n.latch] = len(b.nodes) + len(latchCells)
		}
		n.cell = latchCells[n.latch]
	}
	return &Tree{nodes: b.nodes, state: make([]cell, len(b.nodes)+len(latchCells))}, nil
}

type builder struct {
	nodes []placed
	seen  map[*Node]bool
	path  []string // after an error, the path to the faulty node
}

func (b *builder) add(n *Node) error {
	b.path = append(b.path, n.name)
	if b.seen[n] {
		return errors.New("the node is used twice; build one for each place")
	}
	b.seen[n] = true
	if err := n.check(); err != nil {
		return err
	}
	i := len(b.nodes)
	b.nodes = append(b.nodes, placed{Node: *n, depth: len(b.path) - 1})
	for position, child := range n.children {
		if child == nil {
			return fmt.Errorf("child %d is nil", position+1)
		}
		at := len(b.nodes)
		if err := b.add(child); err != nil {
			return err
		}
		b.nodes[at].parent = i
	}
	b.nodes[i].end = len(b.nodes)
	if n.kind == kindParallel || n.keepsResults() {
		if err := b.checkWrites(i); err != nil {
			return err
		}
	}
	b.path = b.path[:len(b.path)-1]
	return nil
}

func (n *Node) check() error {
	switch n.kind {
	case 0:
		return errors.New("the node was not made by a constructor")
	case kindCondition, kindAction:
		if n.holds == nil && n.tick == nil {
			return errors.New("the leaf's function is nil")
		}
	case kindSetLatch, kindIsLatched, kindAlwaysSuccess, kindAlwaysFailure:
	default:
		if len(n.children) == 0 {
			return errors.New("a control node needs a child")
		}
		if n.success > SuccessOne || n.failure > FailureAll {
			return errors.New("unknown policy")
		}
	}
	return nil
}

// keepsResults reports whether the node remembers a finished child's result instead of ticking it again.
func (n *Node) keepsResults() bool { return n.kind == kindCountedParallel || n.kind == kindParallelAll }

func (b *builder) checkWrites(parallel int) error {
	writers := map[string]int{}
	for child := parallel + 1; child < b.nodes[parallel].end; child = b.nodes[child].end {
		for i := child; i < b.nodes[child].end; i++ {
			for _, entry := range b.nodes[i].writes {
				if other, ok := writers[entry]; ok && other < child {
					return fmt.Errorf("%s and %s run in parallel and both write %q", b.nodes[other].name, b.nodes[i].name, entry)
				}
				writers[entry] = i
			}
		}
	}
	return nil
}
