package config

import (
	"cmp"
	"fmt"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/flightwarden/flightwarden/config/strictyaml"
)

const (
	formatVersion = 1
	// These limits apply after aliases are expanded. Each node counts as its text plus one byte.
	maxExpandedBytes = 1 << 20
	maxDepth         = 32
)

// readFile returns the file's YAML without its version key, or nil if it is empty.
func readFile(path string) (*yaml.Node, error) {
	text, err := strictyaml.ReadFile(path)
	if err != nil {
		return nil, err
	}
	root, err := parseYAML(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if root == nil || root.Kind != yaml.MappingNode {
		return root, nil
	}
	// Check the version first: a newer format would otherwise be reported as many unknown keys.
	var rest []*yaml.Node
	for i := 0; i < len(root.Content); i += 2 {
		name, value := root.Content[i], strictyaml.Unalias(root.Content[i+1])
		if name.Value != "version" {
			rest = append(rest, name, value)
			continue
		}
		switch version, _ := strconv.ParseFloat(value.Value, 64); {
		case version >= formatVersion+1:
			return nil, fmt.Errorf("%s:%d: version: format %v needs a newer flightwarden; this one reads format %d", path, name.Line, version, formatVersion)
		case version != formatVersion:
			return nil, fmt.Errorf("%s:%d: version: %s is not a known format; write %d", path, name.Line, quote(value.Value), formatVersion)
		}
	}
	return &yaml.Node{Kind: yaml.MappingNode, Line: root.Line, Content: rest}, nil
}

// parseYAML returns the one document in text, or nil if there is none.
func parseYAML(text []byte) (*yaml.Node, error) {
	root, second, err := strictyaml.Parse(text)
	if budget := maxExpandedBytes; root != nil {
		err = cmp.Or(checkExpansion(root, 0, &budget), err)
	}
	switch {
	case err != nil:
		return nil, err
	case second > 0:
		return nil, fmt.Errorf("line %d: a second YAML document begins; remove the --- line", second)
	}
	return root, nil
}

func checkExpansion(n *yaml.Node, depth int, budget *int) error {
	n = strictyaml.Unalias(n)
	if *budget -= len(n.Value) + 1; *budget < 0 {
		return fmt.Errorf("line %d: aliases expand to more than the limit of %d KiB", n.Line, maxExpandedBytes>>10)
	}
	if depth > maxDepth {
		return fmt.Errorf("line %d: nested deeper than the limit of %d levels", n.Line, maxDepth)
	}
	for _, child := range n.Content {
		if err := checkExpansion(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}
