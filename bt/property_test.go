package bt_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/bt"
)

// world grows a random tree and watches it from the leaves alone.
type world struct {
	*testing.T
	*rand.Rand
	guards  []*bool
	actions []*watched
}

type watched struct {
	guards          []*bool // of every ReactiveSequence above it
	running, ticked bool
}

func (a *watched) allowed() bool {
	return !slices.ContainsFunc(a.guards, func(holds *bool) bool { return !*holds })
}

func (w *world) action(guards []*bool) *bt.Node {
	a := &watched{guards: guards}
	w.actions = append(w.actions, a)
	return bt.Action("action", func() bt.Status {
		require.True(w, a.allowed(), "ticked while a guard fails")
		require.False(w, a.ticked, "ticked twice in one tick")
		status := []bt.Status{bt.Running, bt.Running, bt.Success, bt.Failure}[w.IntN(4)]
		a.running, a.ticked = status == bt.Running, true
		return status
	}, func() {
		require.True(w, a.running, "halted twice, or when not running")
		a.running = false
	})
}

func (w *world) grow(depth int, guards []*bool) *bt.Node {
	if depth == 0 {
		return w.action(guards)
	}
	children := func() (nodes []*bt.Node) {
		for range 1 + w.IntN(3) {
			nodes = append(nodes, w.grow(max(0, depth-1-w.IntN(2)), guards))
		}
		return nodes
	}
	switch w.IntN(7) {
	case 0:
		return bt.Sequence("sequence", children()...)
	case 1:
		return bt.Fallback("fallback", children()...)
	case 2:
		return bt.ReactiveFallback("priorities", children()...)
	case 3:
		return bt.Parallel("parallel", bt.SuccessPolicy(w.IntN(2)), bt.FailurePolicy(w.IntN(2)), children()...)
	case 4:
		return bt.Inverter(w.grow(depth-1, guards))
	case 5:
		return bt.ForceSuccess(w.grow(depth-1, guards))
	}
	holds := new(bool)
	w.guards, guards = append(w.guards, holds), append(slices.Clip(guards), holds)
	return bt.ReactiveSequence("guarded", slices.Insert(children(), 0, bt.Condition("guard", func() bool { return *holds }))...)
}

func TestRandomTreesKeepTheRules(t *testing.T) {
	for seed := range uint64(500) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := &world{T: t, Rand: rand.New(rand.NewPCG(seed, 0))}
			tree, err := bt.NewTree(w.grow(5, nil))
			require.NoError(t, err)
			for range 100 {
				for _, holds := range w.guards {
					*holds = w.IntN(4) > 0
				}
				active := tree.Tick(0) == bt.Running
				if w.IntN(10) == 0 {
					tree.Halt()
					active = false
				}
				for _, a := range w.actions {
					if a.running {
						require.True(t, active, "still running after the tree stopped")
						require.True(t, a.ticked, "passed over without a halt")
						require.True(t, a.allowed(), "running while a guard fails")
					}
					a.ticked = false
				}
			}
		})
	}
}
