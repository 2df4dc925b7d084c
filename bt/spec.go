package bt

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Spec is a checked node of an XML tree, with its subtrees expanded. It is read-only,
// and any number of trees may be built from it.
type Spec struct {
	ID    string // such as "Sequence", "SubTree" or a Model's
	Name  string // may be empty; a SubTree's defaults to the ID of its tree
	Place string // file:line
	// Ports holds literals, and {entries} by their full names. An entry that is private
	// to a subtree is called "#N/name".
	Ports    map[string]string
	Model    *Model // nil for the engine's own nodes
	Children []*Spec

	node Node // for the engine's own nodes, without children
}

// Build makes a tree. It calls leaf, in depth-first order, for each node that has a Model.
func (s *Spec) Build(leaf func(*Spec) *Node) (*Tree, error) { return NewTree(s.build(leaf)) }

func (s *Spec) build(leaf func(*Spec) *Node) *Node {
	if s.Model == nil {
		n := s.node
		for _, child := range s.Children {
			n.children = append(n.children, child.build(leaf))
		}
		return &n
	}
	n := leaf(s)
	for _, port := range s.Model.Ports {
		if entry, given := s.EntryName(port.Name); given && port.Type == Output && n != nil {
			n.Writes(entry)
		}
	}
	return n
}

// Number returns a port's literal number, or 0 if it has none.
func (s *Spec) Number(port string) float64 {
	x, _ := strconv.ParseFloat(s.Ports[port], 64)
	return x
}

// EntryName returns the name of the entry that a port refers to, if it does.
func (s *Spec) EntryName(port string) (string, bool) { return reference(s.Ports[port]) }

// Entry returns what an Input or Output port stands for on a blackboard. A literal
// gets an entry of its own, set at time 0.
func (s *Spec) Entry(board *Blackboard, port string) *Entry[float64] {
	if name, isEntry := s.EntryName(port); isEntry {
		return Declare[float64](board, name)
	}
	return &Entry[float64]{value: s.Number(port), known: s.Ports[port] != ""}
}

func reference(value string) (entry string, isEntry bool) {
	if !strings.HasPrefix(value, "{") || !strings.HasSuffix(value, "}") {
		return "", false
	}
	return value[1 : len(value)-1], true
}

// All lists the node and its descendants with their depths, in the order of Tree.Nodes.
func (s *Spec) All() iter.Seq2[int, *Spec] {
	return func(yield func(int, *Spec) bool) { s.walk(0, yield) }
}

func (s *Spec) walk(depth int, yield func(int, *Spec) bool) bool {
	return yield(depth, s) && !slices.ContainsFunc(s.Children, func(child *Spec) bool { return !child.walk(depth+1, yield) })
}

// String returns the ID and any name, as in "Sequence[landing]".
func (s *Spec) String() string {
	if name := cmp.Or(s.Name, s.Ports["latch"]); name != "" && name != s.ID {
		return s.ID + "[" + name + "]"
	}
	return s.ID
}

func (s *Spec) label() string {
	label := s.String()
	for _, port := range slices.Sorted(maps.Keys(s.Ports)) {
		if port != "latch" || s.Name != "" {
			label += " " + port + "=" + s.Ports[port]
		}
	}
	return label
}

// Outline draws the tree as text.
func (s *Spec) Outline() string {
	var out strings.Builder
	var draw func(s *Spec, first, rest string)
	draw = func(s *Spec, first, rest string) {
		fmt.Fprintln(&out, first+s.label())
		for i, child := range s.Children {
			if i < len(s.Children)-1 {
				draw(child, rest+"├─ ", rest+"│  ")
			} else {
				draw(child, rest+"└─ ", rest+"   ")
			}
		}
	}
	draw(s, "", "")
	return out.String()
}

var mermaidText = strings.NewReplacer(`#`, "#35;", `"`, "#34;", `&`, "#38;", `<`, "#60;", `>`, "#62;", "`", "#96;", `%`, "#37;", `$`, "#36;")

// Mermaid draws the tree as a Mermaid flowchart, with conditions rounded.
func (s *Spec) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	var path []int
	i := 0
	for depth, node := range s.All() {
		path = append(path[:depth], i)
		shape := `n%d["%s"]`
		if node.Model != nil && node.Model.Condition {
			shape = `n%d(["%s"])`
		}
		if out.WriteString("  "); depth > 0 {
			fmt.Fprintf(&out, "n%d --> ", path[depth-1])
		}
		fmt.Fprintf(&out, shape+"\n", i, mermaidText.Replace(node.label()))
		i++
	}
	return out.String()
}
