package supervisor

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

// Node is a kind of leaf that a Go program adds to those that tree files may use. Set
// NewCondition or NewAction. Each core calls it for itself, and Spec.Entry gives it the
// values that its ports name. Like the core, a leaf must not block or read a clock.
type Node struct {
	ID    string
	Doc   string
	Ports []bt.Port

	// NewCondition's result is asked once before every tick in flight, wherever and
	// however often the tree has it. After a takeover its alarm is muted like a rule's.
	NewCondition func(*bt.Spec, *bt.Blackboard) (holds func(now time.Duration) bool)
	// Guard says that the condition holds while all is well. Otherwise it is a trigger,
	// which holds when something is wrong.
	Guard bool

	// NewAction's results are those of bt.Action. They cannot command the aircraft.
	NewAction func(*bt.Spec, *bt.Blackboard) (tick func(now time.Duration) bt.Status, halt func())
}

// Tree is a loaded behaviour tree. It is read-only, and many cores may share one.
type Tree struct {
	Root *bt.Spec

	files   []bt.File // the operator's, as read, the main one first; the shipped tree has none
	leaves  leafSet
	verdict func() proof.Result
}

var shippedTree = sync.OnceValue(func() *Tree {
	tree, err := readTree(bt.Loader{FS: missions.Trees()}, missions.MainTree, nil)
	if err != nil {
		panic(err) // the files are embedded, and tested
	}
	tree.files = nil
	return tree
})

// LoadTree reads an operator's tree, which may use the shipped subtrees by their IDs.
// The empty path gives the shipped tree.
func LoadTree(path string, nodes ...Node) (*Tree, error) {
	if path == "" {
		return shippedTree(), nil
	}
	return readTree(bt.Loader{Library: missions.Trees()}, path, nodes)
}

func readTree(loader bt.Loader, path string, nodes []Node) (_ *Tree, err error) {
	t := &Tree{}
	if t.leaves, err = leavesWith(nodes); err != nil {
		return nil, err
	}
	loader.Models = t.leaves.models()
	if t.Root, t.files, err = loader.Load(path); err != nil {
		return nil, err
	}
	t.verdict = sync.OnceValue(func() proof.Result { return proof.Prove(t.Root, t.leaves.roles()) })
	return t, checkEntries(t.Root)
}

// Prove explores every run of the tree, once. The report lists the properties proven, or
// gives the shortest run that breaks one.
func (t *Tree) Prove() (report string, proven bool) {
	return t.verdict().String(), t.verdict().Proven()
}

// Trace ticks the tree once for each step, and lists the ticks and halts of its leaves. A
// step is "release", or changes such as "IsWarning=true,SendAlert=failure", or empty.
func (t *Tree) Trace(steps ...string) (string, error) {
	return proof.Trace(t.Root, t.leaves.roles(), steps)
}

// WriteNodeModel writes our leaves and the given ones as XML that Groot2 imports.
func WriteNodeModel(w io.Writer, nodes ...Node) error {
	leaves, err := leavesWith(nodes)
	if err != nil {
		return err
	}
	return bt.WriteModels(w, leaves.models())
}

// unnamedGaps spares the shipped tree a proof at every start: its test shows that it has none.
func (t *Tree) unnamedGaps(givenUp []string) []string {
	if len(t.files) == 0 {
		return nil
	}
	return t.verdict().Gaps(givenUp)
}

func checkGuardNames(ids []string) error {
	var guards []string
	for _, l := range shippedLeaves {
		if l.role.IsProtection() && l.role.CallsFor < cause.Divert { // no proven tree does without a landing
			guards = append(guards, l.ID)
		}
	}
	for _, id := range ids {
		if !slices.Contains(guards, id) {
			return fmt.Errorf("%.40q is not one of %s", id, strings.Join(guards, ", "))
		}
	}
	return nil
}

// plantTree gives the core its own run of a tree, if that may be flown.
func (c *Core) plantTree(tree *Tree, mayCommand bool) (err error) {
	if len(tree.files) > 0 {
		verdict := tree.verdict()
		if !verdict.Proven() && mayCommand {
			return fmt.Errorf("authority is command, but the tree in %s is not proven:\n%s", tree.files[0].Path, verdict)
		}
		if gaps := tree.unnamedGaps(c.cfg.TreeGivesUp); gaps != nil && mayCommand {
			return fmt.Errorf("authority is command, but the tree in %s does without shipped guards; put them back, or say that it is meant with tree_gives_up: [%s]",
				tree.files[0].Path, strings.Join(gaps, ", "))
		}
		if !verdict.Proven() {
			c.record(Event{Kind: kindNotice, Text: "the tree is not proven; flightwarden tree check says why"})
		}
		for _, warning := range verdict.Warnings {
			c.record(Event{Kind: kindNotice, Text: "with this tree " + warning})
		}
	}
	c.tree, err = tree.Root.Build(func(s *bt.Spec) *bt.Node { return tree.leaves.find(s.ID).build(c, s) })
	return err
}
