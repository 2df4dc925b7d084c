package bt

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

// Model declares a kind of leaf that XML files may use.
type Model struct {
	ID        string
	Condition bool // or else an action
	Doc       string
	Ports     []Port
	// Check, if set, refuses ports that are each valid but make no sense together.
	Check func(*Spec) error
}

// PortType says what a port takes.
type PortType uint8

// The port types. If a SubTree passes in a literal, a {reference} to it counts as a literal.
const (
	Number PortType = iota // a literal number
	Text                   // any literal
	Input                  // a literal number, or an {entry} to read
	Output                 // an {entry} to write
)

// Port is an attribute of a leaf.
type Port struct {
	Name     string
	Type     PortType
	Required bool
	Default  string
	Doc      string
}

func (p Port) check(value string) error {
	entry, isEntry := reference(value)
	x, err := strconv.ParseFloat(value, 64)
	switch {
	case value == "" && p.Required:
		return fmt.Errorf("needs the port %s", p.Name)
	case value == "", isEntry && entry != "" && p.Type >= Input:
		return nil
	case p.Type == Output:
		return fmt.Errorf("%s is %.60q; it must be an {entry} to write", p.Name, value)
	case isEntry:
		return fmt.Errorf("%s is %.60q; it must be fixed at load, here or on a SubTree", p.Name, value)
	case p.Type != Text && (err != nil || math.IsNaN(x) || math.IsInf(x, 0)):
		return fmt.Errorf("%s is %.60q, which is not a number such as 12 or 0.5", p.Name, value)
	}
	return nil
}

// WriteModels writes the XML that Groot2 imports as custom nodes: the given leaves,
// and those of the engine that BehaviorTree.CPP lacks.
func WriteModels(w io.Writer, models []Model) error {
	type port struct {
		XMLName xml.Name
		Name    string `xml:"name,attr"`
		Type    string `xml:"type,attr"`
		Default string `xml:"default,attr,omitempty"`
		Doc     string `xml:",chardata"`
	}
	type node struct {
		XMLName xml.Name
		ID      string `xml:"ID,attr"`
		Doc     string `xml:",comment"`
		Ports   []port
	}
	var root struct {
		XMLName xml.Name `xml:"root"`
		Format  int      `xml:"BTCPP_format,attr"`
		Nodes   []node   `xml:"TreeNodesModel>node"`
	}
	root.Format = 4
	for _, m := range slices.Concat(models, []Model{
		{ID: "IsLatched", Condition: true, Ports: latchPort, Doc: "The latch is set."},
		{ID: "SetLatch", Ports: latchPort, Doc: "Sets the latch until the tree is released."},
	}) {
		n := node{XMLName: xml.Name{Local: m.tag()}, ID: m.ID, Doc: m.Doc}
		for _, p := range m.Ports {
			tag, valueType := "input_port", "double"
			switch p.Type {
			case Output:
				tag = "output_port"
			case Text:
				valueType = "std::string"
			}
			n.Ports = append(n.Ports, port{xml.Name{Local: tag}, p.Name, valueType, p.Default, p.Doc})
		}
		root.Nodes = append(root.Nodes, n)
	}
	text, err := xml.MarshalIndent(root, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func (m *Model) tag() string {
	if m.Condition {
		return "Condition"
	}
	return "Action"
}
