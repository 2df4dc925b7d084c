package bt

// Tree is a checked tree and the state of its run. Its leaves must not call
// its methods.
type Tree struct {
	// nodes is in depth-first order and never changes.
	nodes []placed
	// state is all that does change: a cell for each node's latest status, then
	// one for each latch. A control node's position is its child that is Running.
	state []Status
}

// placed is a node in its tree. Its first child follows it directly, and each
// further child is at the end of the one before.
type placed struct {
	end  int // the index after its last descendant
	cell int // where in the state its latch is
	Node
}

// Tick runs the tree once from the root.
func (t *Tree) Tick() Status { return t.tick(0) }

// Halt stops every running action, in the tree's order. The next tick starts
// afresh, except that latches stay set.
func (t *Tree) Halt() { t.halt(0, len(t.nodes)) }

// Release halts the tree and clears every latch.
func (t *Tree) Release() {
	t.Halt()
	clear(t.state)
}

func (t *Tree) tick(i int) Status {
	n := &t.nodes[i]
	status := Failure
	switch n.kind {
	case kindCondition:
		if n.holds() {
			status = Success
		}
	case kindAction:
		if s := n.tick(); s == Running || s == Success {
			status = s
		}
	case kindSetLatch:
		t.state[n.cell], status = Success, Success
	case kindIsLatched:
		if t.state[n.cell] == Success {
			status = Success
		}
	case kindSequence:
		status = t.tickWhile(Success, i, t.position(i))
	case kindFallback:
		status = t.tickWhile(Failure, i, t.position(i))
	case kindReactiveSequence:
		status = t.tickWhile(Success, i, i+1)
	case kindReactiveFallback:
		status = t.tickWhile(Failure, i, i+1)
	case kindParallel:
		status = t.tickParallel(i)
	case kindInverter:
		status = [...]Status{Running: Running, Success: Failure, Failure: Success}[t.tick(i+1)]
	case kindForceSuccess:
		status = [...]Status{Running: Running, Success: Success, Failure: Success}[t.tick(i+1)]
	}
	t.state[i] = status
	return status
}

// position returns the child that parent left running, or else its first.
func (t *Tree) position(parent int) int {
	if t.state[parent] != Running {
		return parent + 1
	}
	child := parent + 1
	for t.state[child] != Running {
		child = t.nodes[child].end
	}
	return child
}

// tickWhile ticks parent's children from child onwards for as long as they
// return carryOn, and halts those it does not reach.
func (t *Tree) tickWhile(carryOn Status, parent, child int) Status {
	end := t.nodes[parent].end
	status := carryOn
	for ; child < end && status == carryOn; child = t.nodes[child].end {
		status = t.tick(child)
	}
	if t.state[parent] == Running {
		t.halt(child, end)
	}
	return status
}

func (t *Tree) tickParallel(i int) Status {
	n := &t.nodes[i]
	var count [Failure + 1]int
	for child := i + 1; child < n.end; child = t.nodes[child].end {
		count[t.tick(child)]++
	}
	var status Status
	switch all := len(n.children); {
	case count[Failure] == all, count[Failure] > 0 && n.failure == FailureOne:
		status = Failure
	case count[Success] == all, count[Success] > 0 && n.success == SuccessOne:
		status = Success
	default:
		return Running
	}
	t.halt(i+1, n.end)
	return status
}

// halt stops whatever runs in nodes[i:end]. Nothing runs below a node that is
// not running itself, so such a subtree is skipped whole.
func (t *Tree) halt(i, end int) {
	for i < end {
		n := &t.nodes[i]
		if t.state[i] != Running {
			i = n.end
			continue
		}
		t.state[i] = Idle
		if n.halt != nil {
			n.halt()
		}
		i++
	}
}
