package bt

import (
	"encoding/binary"
	"iter"
	"time"
)

// Tree is a checked tree and the state of its run. Its leaves must not call
// its methods.
type Tree struct {
	// Expired, if set, replaces the clock: a Timeout or Delay that is waiting asks
	// it whether its time is up. Nodes are numbered from 0 in the order of Nodes.
	Expired func(node int) bool

	// nodes is in depth-first order and never changes.
	nodes []placed
	// state has a cell for each node, then one for each latch.
	state []cell
	now   time.Duration
}

// placed is a node in the depth-first array. Its first child is the next element, and each later child
// is at the previous child's end index.
type placed struct {
	end           int // the index after its last descendant
	cell          int // the index of its latch in Tree.state
	parent, depth int
	Node
}

// cell is a node's run-time state. Most control nodes need only a status, because they resume at the
// child that is Running.
type cell struct {
	status    Status
	count     int // a loop's rounds, a SequenceWithMemory's position, or 1 for a set latch
	startedAt time.Duration
}

// Tick runs the tree once from the root. now is on any clock that never goes back.
func (t *Tree) Tick(now time.Duration) Status {
	t.now = now
	return t.tick(0)
}

// Halt stops every running action, in the tree's order. The next tick starts
// afresh, except for latches and the position of a SequenceWithMemory.
func (t *Tree) Halt() { t.halt(0, len(t.nodes)) }

// Release halts the tree and makes it forget everything, latches included.
func (t *Tree) Release() {
	t.Halt()
	clear(t.state)
}

// NodeStatus is one line of a live view of a tree.
type NodeStatus struct {
	Depth  int
	Name   string
	Status Status // of its latest tick, or Idle if it was halted since
}

// Nodes lists the tree's nodes depth first.
func (t *Tree) Nodes() iter.Seq2[int, NodeStatus] {
	return func(yield func(int, NodeStatus) bool) {
		for i := range t.nodes {
			if !yield(i, NodeStatus{t.nodes[i].depth, t.nodes[i].name, t.state[i].status}) {
				return
			}
		}
	}
}

// AppendState appends the state that determines the tree's next tick, except the start times of its
// timers. With Restore and Expired it lets a caller explore every run of a tree. The bytes are valid
// only for this tree, and must not be stored.
func (t *Tree) AppendState(dst []byte) []byte {
	for i, c := range t.state {
		if c.status != Running && !t.isKept(i) {
			c.status = Idle
		}
		if c.status != Idle || c.count != 0 {
			dst = binary.AppendUvarint(dst, uint64(i))
			dst = binary.AppendUvarint(dst, uint64(c.count)<<2|uint64(c.status))
		}
	}
	return dst
}

func (t *Tree) isKept(i int) bool {
	if i == 0 || i >= len(t.nodes) {
		return false
	}
	parent := t.nodes[i].parent
	return t.state[parent].status == Running && t.nodes[parent].keepsResults()
}

// Restore returns to a state from AppendState. It ticks and halts nothing.
func (t *Tree) Restore(state []byte) {
	clear(t.state)
	for len(state) > 0 {
		i, n := binary.Uvarint(state)
		packed, m := binary.Uvarint(state[n:])
		t.state[i], state = cell{status: Status(packed & 3), count: int(packed >> 2)}, state[n+m:]
	}
}

// halt stops whatever runs in nodes[i:end]. Nothing runs below a node that is
// not running itself, so such a subtree is skipped whole.
func (t *Tree) halt(i, end int) {
	for i < end {
		n, c := &t.nodes[i], &t.state[i]
		if c.status != Running {
			i = n.end
			continue
		}
		c.status = Idle
		if n.kind != kindSequenceWithMemory {
			c.count = 0
		}
		if n.halt != nil {
			n.halt()
		}
		i++
	}
}
