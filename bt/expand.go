package bt

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

var (
	scriptNodes      = []string{"Script", "ScriptCondition", "Precondition", "SetBlackboard"}
	scriptAttributes = []string{"_skipIf", "_successIf", "_failureIf", "_while", "_onSuccess", "_onFailure", "_onHalted", "_post"}
	longSpellings    = []string{"Action", "Condition", "Control", "Decorator"}
)

// expander turns elements into specs.
type expander struct {
	models   map[string]*Model
	trees    map[string]*element
	defaults map[string]map[string]string
	used     map[string]bool
	open     []string // the trees being expanded
	nodes    int
}

// scope is a subtree's view of the blackboard. The main tree's is nil.
type scope struct {
	parent    *scope
	remapped  map[string]string // already resolved
	autoremap bool
	unused    bool
	number    int
}

// resolve returns the literal, or the {entry} by its full name, that a port's value stands for.
func (s *scope) resolve(port, value string) string {
	if value == "{=}" || value == "=" {
		value = "{" + port + "}"
	}
	entry, isEntry := reference(value)
	switch {
	case strings.HasPrefix(entry, "@"):
		return "{" + entry[1:] + "}"
	case !isEntry || s == nil:
		return value
	case s.remapped[entry] != "":
		return s.remapped[entry]
	case s.autoremap && !strings.HasPrefix(entry, "_"):
		return s.parent.resolve(port, value)
	}
	return fmt.Sprintf("{#%d/%s}", s.number, entry)
}

func (x *expander) tree(id string, caller *element, in *scope, depth int) (*Spec, error) {
	switch {
	case x.trees[id] == nil:
		return nil, caller.errorf("there is no tree %.60q; there are %.300s", id, strings.Join(slices.Sorted(maps.Keys(x.trees)), ", "))
	case slices.Contains(x.open, id):
		return nil, caller.errorf("a cycle: %s > %s", strings.Join(x.open, " > "), id)
	case x.used == nil:
		x.used = map[string]bool{}
	}
	x.open, x.used[id] = append(x.open, id), true
	defer func() { x.open = x.open[:len(x.open)-1] }()
	return x.node(x.trees[id].children[0], in, depth)
}

func (x *expander) node(e *element, in *scope, depth int) (*Spec, error) {
	if x.nodes++; x.nodes > maxNodes || depth >= maxDepth {
		return nil, e.errorf("with its subtrees the tree has more than %d nodes or %d levels", maxNodes, maxDepth)
	}
	s := &Spec{ID: e.tag, Name: e.attributes["name"], Place: e.place(), Ports: map[string]string{}}
	if slices.Contains(longSpellings, e.tag) {
		s.ID = e.attributes["ID"]
	}
	for name, value := range e.attributes {
		if slices.Contains(scriptAttributes, name) {
			return nil, e.errorf("%s: pre- and post-conditions are not supported; use condition nodes", s)
		}
		if name != "name" && (name != "ID" || s.ID == e.tag && e.tag != "SubTree") {
			s.Ports[name] = in.resolve(name, value)
		}
	}
	own, isOwn := builtins[s.ID]
	switch s.Model = x.models[s.ID]; {
	case slices.Contains(scriptNodes, s.ID):
		return nil, e.errorf("%s: scripts are not supported", s)
	case s.Model == nil && !isOwn:
		return nil, e.errorf("unknown node %.60q", s.ID)
	case e.tag == "SubTree":
		if err := x.subtree(s, e, in, depth); err != nil {
			return nil, err
		}
	}
	for _, child := range e.children {
		spec, err := x.node(child, in, depth+1)
		if err != nil {
			return nil, err
		}
		s.Children = append(s.Children, spec)
	}
	if err := s.check(own, in != nil && in.unused); err != nil {
		return nil, e.errorf("%s: %w", s, err)
	}
	return s, nil
}

func (x *expander) subtree(s *Spec, e *element, in *scope, depth int) error {
	id := e.attributes["ID"]
	autoremap, err := strconv.ParseBool(cmp.Or(s.Ports["_autoremap"], "false"))
	if err != nil || len(e.children) > 0 {
		return e.errorf("a SubTree takes no children, and its _autoremap is true or false")
	}
	delete(s.Ports, "_autoremap")
	for _, port := range slices.Sorted(maps.Keys(s.Ports)) {
		if tree := x.trees[id]; tree != nil && !tree.mayUse(port) {
			if _, declared := x.defaults[id][port]; !declared {
				return e.errorf("the tree %s has no port %s", id, port)
			}
		}
	}
	for port, value := range x.defaults[id] {
		if s.Ports[port] == "" && value != "" && !autoremap {
			s.Ports[port] = in.resolve(port, value)
		}
	}
	inner := &scope{parent: in, remapped: s.Ports, autoremap: autoremap, unused: in != nil && in.unused, number: x.nodes}
	child, err := x.tree(id, e, inner, depth+1)
	s.Name, s.Children = cmp.Or(s.Name, id), []*Spec{child}
	return err
}

// mayUse reports whether anything in the element refers to an entry, or passes all entries on.
func (e *element) mayUse(entry string) bool {
	for port, value := range e.attributes {
		passesOn, _ := strconv.ParseBool(value)
		if value == "{"+entry+"}" || port == entry && (value == "{=}" || value == "=") || port == "_autoremap" && passesOn {
			return true
		}
	}
	return slices.ContainsFunc(e.children, func(child *element) bool { return child.mayUse(entry) })
}

// check fills in defaults and validates the node. In an unused tree, {entry} references cannot be
// resolved, so a node that has one is checked only for its port names.
func (s *Spec) check(own builtin, unused bool) (err error) {
	ports := own.ports
	if s.Model != nil {
		ports = s.Model.Ports
	}
	var names []string
	for _, port := range ports {
		names = append(names, port.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Ports)) {
		if !slices.Contains(names, name) && s.ID != "SubTree" {
			return fmt.Errorf("unknown port %s; it has %s", name, cmp.Or(strings.Join(names, ", "), "none"))
		}
	}
	for _, port := range ports {
		if _, isEntry := s.EntryName(port.Name); isEntry && unused {
			return nil
		}
		if s.Ports[port.Name] == "" && port.Default != "" {
			s.Ports[port.Name] = port.Default
		}
		if err := port.check(s.Ports[port.Name]); err != nil {
			return err
		}
	}
	switch {
	case s.Model == nil:
		s.node, err = own.describe(s)
	case len(s.Children) > 0:
		err = errors.New("takes no children")
	case s.Model.Check != nil:
		err = s.Model.Check(s)
	}
	return err
}
