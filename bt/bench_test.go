package bt_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/bt"
)

// landing is an emergency-landing tree whose four guards each read a number
// from the blackboard. In normal flight a tick visits nine nodes.
type landing struct {
	tree  *bt.Tree
	plain func() bt.Status // the same choice as ifs, with no halts
	fault *bt.Entry[float64]
}

func newLanding(tb testing.TB) landing {
	board := bt.NewBlackboard()
	above := func(name string, value float64) func() bool {
		e := bt.Declare[float64](board, name)
		e.Set(0, value)
		return func() bool { v, ok := e.Get(); return ok && v > 0.5 }
	}
	now, soon, fence, energy := above("now", 0), above("soon", 0), above("fence", 1), above("energy", 1)
	run := func() bt.Status { return bt.Running }
	branch := func(name string, holds func() bool) *bt.Node {
		return bt.Sequence(name, bt.Condition(name, holds), bt.Parallel(name, bt.SuccessAll, bt.FailureOne,
			bt.Action("fly", run, nil), bt.Action("tell", run, nil)))
	}
	tree, err := bt.NewTree(bt.ReactiveFallback("root", branch("now", now), branch("soon", soon),
		bt.ReactiveSequence("continue", bt.Condition("fence", fence), bt.Condition("energy", energy), bt.Action("fly", run, nil))))
	require.NoError(tb, err)
	return landing{tree, func() bt.Status {
		if now() || soon() || fence() && energy() {
			return run()
		}
		return bt.Failure
	}, bt.Declare[float64](board, "now")}
}

func TestTicksAndHaltsAllocateNothing(t *testing.T) {
	l := newLanding(t)
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		l.fault.Set(0, 0)
		l.tree.Tick(0)
		l.fault.Set(0, 1)
		l.tree.Tick(0)
		l.tree.Release()
	}))
}

func BenchmarkTick(b *testing.B) {
	l := newLanding(b)
	measure := func(name string, tick func() bt.Status) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				tick()
			}
		})
	}
	measure("plain-ifs", l.plain)
	measure("nine-nodes", func() bt.Status { return l.tree.Tick(0) })
	l.fault.Set(0, 1)
	measure("landing", func() bt.Status { return l.tree.Tick(0) })
}
