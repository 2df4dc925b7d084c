package supervisor

import (
	"io"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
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

func policyNodes(nodes []Node) (converted []policy.Node) {
	for _, n := range nodes {
		converted = append(converted, policy.Node(n))
	}
	return converted
}

// Tree is a loaded behaviour tree. It is read-only.
type Tree struct {
	Root *bt.Spec
	tree *policy.Tree
}

// LoadTree reads an operator's tree, which may use the shipped subtrees by their IDs.
// The empty path gives the shipped tree.
func LoadTree(path string, nodes ...Node) (*Tree, error) {
	tree, err := policy.LoadTree(path, policyNodes(nodes)...)
	if err != nil {
		return nil, err
	}
	return &Tree{tree.Root, tree}, nil
}

// Prove explores every run of the tree, once. The report lists the properties proven, or
// gives the shortest run that breaks one.
func (t *Tree) Prove() (report string, proven bool) {
	return t.tree.Verdict().String(), t.tree.Verdict().Proven()
}

// Trace ticks the tree once for each step, and lists the ticks and halts of its leaves. A
// step is "release", or changes such as "wind=true,SendAlert=failure", or empty.
func (t *Tree) Trace(steps ...string) (string, error) { return t.tree.Trace(steps...) }

// Responses lists each cause that a tree may name, most severe first, with the action that this tree
// takes for it alone.
func (t *Tree) Responses(yield func(cause, action string) bool) {
	for c := range (cause.Actionable &^ cause.Resumed).All() {
		if !yield(c.String(), t.tree.Responses.To(c).String()) {
			return
		}
	}
}

// WriteNodeModel writes our leaves and the given ones as XML that Groot2 imports.
func WriteNodeModel(w io.Writer, nodes ...Node) error {
	return policy.WriteNodeModel(w, policyNodes(nodes)...)
}
