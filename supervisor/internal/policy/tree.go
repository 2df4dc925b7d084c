package policy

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

// Node is supervisor.Node, which documents it.
type Node struct {
	ID    string
	Doc   string
	Ports []bt.Port

	NewCondition func(*bt.Spec, *bt.Blackboard) (holds func(now time.Duration) bool)
	Guard        bool
	NewAction    func(*bt.Spec, *bt.Blackboard) (tick func(now time.Duration) bt.Status, halt func())
}

// Tree is a loaded behaviour tree. It is read-only, and many cores may share one.
type Tree struct {
	Root      *bt.Spec
	Files     []bt.File // the operator's, as read, the main one first; the shipped tree has none
	Responses cause.Responses
	// Verdict proves the tree the first time that it is called.
	Verdict func() proof.Result

	leaves leafSet
}

// Shipped returns the default tree.
var Shipped = sync.OnceValue(func() *Tree {
	tree, err := ReadTree(bt.Loader{FS: missions.Trees()}, missions.MainTree, nil)
	if err != nil {
		panic(err) // the files are embedded, and tested
	}
	tree.Files = nil
	return tree
})

// LoadTree reads an operator's tree, which may use the shipped subtrees by their IDs.
// The empty path gives the shipped tree.
func LoadTree(path string, nodes ...Node) (*Tree, error) {
	if path == "" {
		return Shipped(), nil
	}
	return ReadTree(bt.Loader{Library: missions.Trees()}, path, nodes)
}

// ReadTree is LoadTree for files that a loader finds.
func ReadTree(loader bt.Loader, path string, nodes []Node) (_ *Tree, err error) {
	t := &Tree{}
	if t.leaves, err = leavesWith(nodes); err != nil {
		return nil, err
	}
	loader.Models = t.leaves.models()
	if t.Root, t.Files, err = loader.Load(path); err != nil {
		return nil, err
	}
	t.Responses = proof.Responses(t.Root, t.leaves.roles())
	t.Verdict = sync.OnceValue(func() proof.Result {
		verdict := proof.Prove(t.Root, t.leaves.roles())
		verdict.Responses = t.Responses
		return verdict
	})
	return t, checkEntries(t.Root)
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

// CheckGuardNames refuses a name that is not that of a protection which a tree may give up.
func CheckGuardNames(ids []string) error {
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

// IsShipped reports whether the tree is the default. Its test proves it, so no start-up has to.
func (t *Tree) IsShipped() bool { return len(t.Files) == 0 }

// MayCommand refuses a tree that is not proven, or that does without a guard that the config has not given up.
func (t *Tree) MayCommand(givenUp []string) error {
	if t.IsShipped() {
		return nil
	}
	verdict, path := t.Verdict(), t.Files[0].Path
	if !verdict.Proven() {
		return fmt.Errorf("authority is command, but the tree in %s is not proven:\n%s", path, verdict)
	}
	if gaps := verdict.Gaps(givenUp); gaps != nil {
		return fmt.Errorf("authority is command, but the tree in %s does without shipped guards; put them back, or say that it is meant with tree_gives_up: [%s]",
			path, strings.Join(gaps, ", "))
	}
	return nil
}

// Warnings returns what the log should say of an operator's tree.
func (t *Tree) Warnings() (warnings []string) {
	if t.IsShipped() {
		return nil
	}
	if !t.Verdict().Proven() {
		return []string{"the tree is not proven; flightwarden tree check says why"}
	}
	for _, warning := range t.Verdict().Warnings {
		warnings = append(warnings, "with this tree "+warning)
	}
	return warnings
}
