package bt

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
		t.state[n.cell].count, status = 1, Success
	case kindIsLatched:
		if t.state[n.cell].count == 1 {
			status = Success
		}
	case kindAlwaysSuccess:
		status = Success
	case kindAlwaysFailure:
	case kindSequence:
		status = t.tickWhile(Success, i, t.position(i))
	case kindSequenceWithMemory:
		status = t.tickWithMemory(i)
	case kindFallback:
		status = t.tickWhile(Failure, i, t.position(i))
	case kindReactiveSequence:
		status = t.tickWhile(Success, i, i+1)
	case kindReactiveFallback:
		status = t.tickWhile(Failure, i, i+1)
	case kindParallel:
		status = t.tickParallel(i)
	case kindCountedParallel, kindParallelAll:
		status = t.tickUnfinished(i)
	case kindIfThenElse:
		status = t.tickBranch(i, t.position(i))
	case kindWhileDoElse:
		status = t.tickBranch(i, i+1)
	case kindInverter:
		status = t.tickAs(i+1, Failure, Success)
	case kindForceSuccess:
		status = t.tickAs(i+1, Success, Success)
	case kindForceFailure:
		status = t.tickAs(i+1, Failure, Failure)
	case kindKeepRunning:
		status = t.tickAs(i+1, Running, Failure)
	case kindRepeat:
		status = t.tickLoop(Success, i)
	case kindRetry:
		status = t.tickLoop(Failure, i)
	case kindTimeout:
		if t.expired(i) {
			t.halt(i+1, n.end)
		} else {
			status = t.tick(i + 1)
		}
	case kindDelay:
		if status = Running; t.running(i+1) || t.expired(i) {
			status = t.tick(i + 1)
		}
	case kindSubTree:
		status = t.tick(i + 1)
	}
	t.state[i].status = status
	return status
}

func (t *Tree) running(i int) bool { return t.state[i].status == Running }

func (t *Tree) tickAs(i int, onSuccess, onFailure Status) Status {
	return [...]Status{Running: Running, Success: onSuccess, Failure: onFailure}[t.tick(i)]
}

// position returns the child that parent left running, or else its first.
func (t *Tree) position(parent int) int {
	child := parent + 1
	for t.running(parent) && !t.running(child) {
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
	if t.running(parent) {
		t.halt(child, end)
	}
	return status
}

// tickWithMemory waits a tick after a child that succeeded at once, as BehaviorTree.CPP does.
func (t *Tree) tickWithMemory(i int) Status {
	for offset := &t.state[i].count; ; {
		child := i + 1 + *offset
		fresh := !t.running(child)
		if status := t.tick(child); status != Success {
			return status
		}
		next := t.nodes[child].end
		if next == t.nodes[i].end {
			*offset = 0
			return Success
		}
		if *offset = next - i - 1; fresh {
			return Running
		}
	}
}

// tickLoop repeats its child. If a round finishes within one tick, the next starts on the next tick, so
// an unlimited loop cannot block.
func (t *Tree) tickLoop(again Status, i int) Status {
	for limit, done := t.nodes[i].rounds, &t.state[i].count; ; {
		fresh := !t.running(i + 1)
		status := t.tick(i + 1)
		switch {
		case status == Running:
			return Running
		case status != again || *done+1 == limit:
			*done = 0
			return status
		case limit > 0:
			*done++
		}
		if fresh {
			return Running
		}
	}
}

// tickBranch ticks child. If child is the condition, it then ticks the branch that the result selects.
func (t *Tree) tickBranch(i, child int) Status {
	status := t.tick(child)
	if child != i+1 || status == Running {
		return status
	}
	then, end := t.nodes[child].end, t.nodes[i].end
	otherwise := t.nodes[then].end
	if status == Success {
		t.halt(otherwise, end)
		return t.tick(then)
	}
	if t.halt(then, otherwise); otherwise == end {
		return Failure
	}
	return t.tick(otherwise)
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

// tickUnfinished implements BehaviorTree.CPP's Parallel and ParallelAll. A finished child keeps its
// result. The thresholds are checked after each remaining child is ticked.
func (t *Tree) tickUnfinished(i int) Status {
	n, resumed := &t.nodes[i], t.running(i)
	var count [Failure + 1]int
	for child := i + 1; resumed && child < n.end; child = t.nodes[child].end {
		count[t.state[child].status]++
	}
	for child := i + 1; child < n.end; child = t.nodes[child].end {
		if resumed && !t.running(child) {
			continue
		}
		count[t.tick(child)]++
		if status := n.decide(count[Success], count[Failure]); status != Running {
			t.halt(i+1, n.end)
			return status
		}
	}
	return Running
}

func (n *Node) decide(successes, failures int) Status {
	all := len(n.children)
	switch {
	case n.kind == kindParallelAll && successes+failures < all:
		return Running
	case n.kind == kindParallelAll && failures < n.failures, n.kind == kindCountedParallel && successes >= n.successes:
		return Success
	case failures >= n.failures, all-failures < n.successes:
		return Failure
	}
	return Running
}

// expired reports whether a node's timer has run out. It starts the timer if the node is not running
// yet.
func (t *Tree) expired(i int) bool {
	switch {
	case !t.running(i):
		t.state[i].startedAt = t.now
		return false
	case t.Expired != nil:
		return t.Expired(i)
	}
	return t.now-t.state[i].startedAt >= t.nodes[i].wait
}
