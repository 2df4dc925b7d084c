package strictyaml

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"go.yaml.in/yaml/v3"
)

// MaxBytes is the size of the largest text that Parse accepts.
const MaxBytes = 256 << 10

// ReadFile reads at most one byte more than MaxBytes, which is enough for Parse to refuse a large file.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, MaxBytes+1))
}

// Parse returns the first document in text that is not empty, or nil if there is none.
// If another follows, second is the line on which it begins, and the caller should refuse the text.
// The first document is returned even if there is a syntax error after it.
func Parse(text []byte) (root *yaml.Node, second int, err error) {
	if len(text) > MaxBytes {
		return nil, 0, fmt.Errorf("larger than the limit of %d KiB", MaxBytes>>10)
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, 0, nil
		case err != nil:
			return root, 0, fmt.Errorf("%w (YAML is UTF-8 text, spaced with plain spaces, not tabs or no-break spaces; a key's colon needs a space after it, and a value that begins with * needs quotes)", err)
		case IsNull(document.Content[0]):
		case root != nil:
			return root, document.Line, nil
		default:
			root = document.Content[0]
		}
	}
}

// IsNull reports whether a value was left empty or written as null.
func IsNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// Unalias returns the node that an alias refers to, or n itself if it is not an alias.
func Unalias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}
