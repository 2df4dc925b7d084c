package bt_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/bt"
)

// rig makes leaves that log a tick as "Name" and a halt as "~Name". Until told
// otherwise, conditions fail and actions run.
type rig struct {
	*testing.T
	tree    *bt.Tree
	results map[string]bt.Status
	log     []string
}

func newRig(t *testing.T) *rig { return &rig{T: t, results: map[string]bt.Status{}} }

func (r *rig) is(name string) *bt.Node {
	return bt.Condition(name, func() bool {
		r.log = append(r.log, name)
		return r.results[name] == bt.Success
	})
}

func (r *rig) do(name string) *bt.Node {
	r.results[name] = bt.Running
	return bt.Action(name, func() bt.Status {
		r.log = append(r.log, name)
		return r.results[name]
	}, func() { r.log = append(r.log, "~"+name) })
}

func (r *rig) together(success bt.SuccessPolicy, failure bt.FailurePolicy, actions string) *bt.Node {
	var children []*bt.Node
	for name := range strings.FieldsSeq(actions) {
		children = append(children, r.do(name))
	}
	return bt.Parallel("together", success, failure, children...)
}

func (r *rig) build(root *bt.Node) {
	r.Helper()
	var err error
	r.tree, err = bt.NewTree(root)
	require.NoError(r, err)
}

func (r *rig) set(status bt.Status, names ...string) *rig {
	for _, name := range names {
		r.results[name] = status
	}
	return r
}

func (r *rig) tick(want bt.Status, trace string) {
	r.Helper()
	got := r.tree.Tick(0)
	r.logged(trace)
	require.Equal(r, want, got)
}

func (r *rig) logged(trace string) {
	r.Helper()
	require.Equal(r, trace, strings.Join(r.log, " "))
	r.log = nil
}
