// Package strictyaml reads config and scenario files into structs. The YAML library's own decoder
// is too lenient for them: it reads 1.9 as 1, and accepts unknown keys inside a custom type.
//
// This package parses the text and walks its mappings and lists. A Format reads the single
// values and words the errors, because the two kinds of file differ in both.
package strictyaml

import (
	"reflect"

	"go.yaml.in/yaml/v3"
)

// Format holds the rules of one kind of file. K identifies a key, for its limits and its errors.
// Decoding stops at the first error that a method returns.
type Format[K any] interface {
	// Decode sets v from n. It calls Mapping or List for a value that holds others.
	Decode(n *yaml.Node, k K, v reflect.Value) error
	// Name returns the text of a mapping's key.
	Name(n *yaml.Node) string
	// Field returns a struct field's name in the file, or "" if it has none, and its key.
	Field(parent K, field reflect.StructField) (string, K)
	// Item returns the key of a list's item at index i, and may give v its defaults.
	Item(list K, i int, v reflect.Value) K
	// Unknown handles a name that is not a field of v, and reports whether it stored the value.
	Unknown(name, value *yaml.Node, parent K, v reflect.Value) (bool, error)
	// Repeated handles a name that was already given on firstLine.
	Repeated(name *yaml.Node, parent K, firstLine int) error
}

// Mapping merges n into the struct or map v, and returns the line of each name that it stored.
func Mapping[K any](f Format[K], n *yaml.Node, k K, v reflect.Value) (lines map[string]int, err error) {
	fields, lines := Fields(f, k, v), map[string]int{}
	for i := 0; i < len(n.Content) && err == nil; i += 2 {
		name, value := n.Content[i], n.Content[i+1]
		text, stored := f.Name(name), false
		switch field, known := fields[text]; {
		case lines[text] > 0:
			err = f.Repeated(name, k, lines[text])
		case known:
			stored, err = true, f.Decode(value, field.key, field.value)
		default:
			stored, err = f.Unknown(name, value, k, v)
		}
		if stored {
			lines[text] = name.Line
		}
	}
	return lines, err
}

// Field is a struct field that a file may set.
type Field[K any] struct {
	key   K
	value reflect.Value
}

// Fields returns v's fields by name, including those of embedded structs. A map has none.
func Fields[K any](f Format[K], k K, v reflect.Value) map[string]Field[K] {
	if v.Kind() != reflect.Struct {
		return nil
	}
	fields := map[string]Field[K]{}
	for _, field := range reflect.VisibleFields(v.Type()) {
		if name, key := f.Field(k, field); name != "" {
			fields[name] = Field[K]{key, v.FieldByIndex(field.Index)}
		}
	}
	return fields
}

// List replaces the slice v with the items of n. Any node but a sequence is a list of one.
func List[K any](f Format[K], n *yaml.Node, k K, v reflect.Value) error {
	items := n.Content
	if n.Kind != yaml.SequenceNode {
		items = []*yaml.Node{n}
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if err := f.Decode(item, f.Item(k, i, v.Index(i)), v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}
