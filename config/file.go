package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"go.yaml.in/yaml/v3"
)

const (
	formatVersion = 1
	maxFileBytes  = 256 << 10
	// These two apply after aliases are expanded. A node weighs its text and one byte more.
	maxExpandedBytes = 1 << 20
	maxDepth         = 32
)

// readFile returns the file's YAML without its version key, or nil if it is empty.
func readFile(path string) (*yaml.Node, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxFileBytes+1))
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
	// The version is judged first, since a later format's keys would mean nothing here.
	var rest []*yaml.Node
	for i := 0; i < len(root.Content); i += 2 {
		name, value := root.Content[i], unalias(root.Content[i+1])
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
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("larger than the limit of %d KiB", maxFileBytes>>10)
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, fmt.Errorf("%w (YAML is UTF-8 text, spaced with plain spaces, not tabs or no-break spaces)", err)
		case isNull(document.Content[0]):
			continue
		case root != nil:
			return nil, fmt.Errorf("line %d: a second YAML document begins; remove the --- line", document.Line)
		}
		root = document.Content[0]
		budget := maxExpandedBytes
		if err := checkExpansion(root, 0, &budget); err != nil {
			return nil, err
		}
	}
}

func checkExpansion(n *yaml.Node, depth int, budget *int) error {
	n = unalias(n)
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

func unalias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }
