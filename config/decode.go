package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/flightwarden/flightwarden/config/strictyaml"
)

// errTooMany stops decoding once further problems would not be shown.
var errTooMany = errors.New("too many problems")

// format is the strictyaml.Format of one source. It records each problem and carries on,
// so that the operator sees them all at once.
type format struct {
	*loader
	from source
}

// decodeText reads the value of a flag or environment variable.
func (l *loader) decodeText(from source, k key, text string) reflect.Value {
	dst := reflect.New(k.Type).Elem()
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if k.isList() && (text == "" || strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")) {
		var err error
		if n, err = parseYAML([]byte(text)); err != nil {
			l.refuse(from.name, k.path, err)
		}
	}
	if n != nil {
		_ = format{l, from}.Decode(n, k, dst) // problems are recorded in l
	}
	return dst
}

func (f format) Decode(n *yaml.Node, k key, dst reflect.Value) error {
	place := f.from.place(n)
	f.places[k.path] = place
	var err error
	switch n = strictyaml.Unalias(n); {
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str":
		err = fmt.Errorf("the YAML tag %s is not supported", quote(n.Tag))
	case k.isSection() && k.takesValue() && n.Kind == yaml.ScalarNode:
		child, _ := k.shorthand()
		err = decodeValue(f.from, child, n, dst.FieldByIndex(child.Index))
	case k.isSection():
		err = f.section(n, k, dst)
	case k.isList():
		err = f.list(n, k, dst)
	case k.hasAuto() && n.Value == Auto:
		delete(f.places, k.path)
		err = k.parse(k.Tag.Get("default"), dst)
	default:
		err = decodeValue(f.from, k, n, dst)
	}
	return f.record(place, k.path, err)
}

func (f format) record(place, path string, problem error) error {
	if problem != nil {
		f.refuse(place, path, problem)
	}
	if len(f.problems) > maxProblems {
		return errTooMany
	}
	return nil
}

func (format) Name(n *yaml.Node) string { return strictyaml.Unalias(n).Value }

func (format) Field(section key, field reflect.StructField) (string, key) {
	name := field.Tag.Get("key")
	return name, key{field, section.child(name)}
}

func (format) Item(list key, i int, dst reflect.Value) key {
	if dst.Kind() == reflect.Struct {
		setDefaults(dst)
	}
	return list.entry(i)
}

func (f format) Unknown(n, _ *yaml.Node, section key, _ reflect.Value) (bool, error) {
	name, known := f.Name(n), section.keys()
	if section.path == "" {
		known = append(known, key{path: "version"})
	}
	return false, f.record(f.from.place(n), section.child(printable(name)), unknownKey(name, section.child(""), known))
}

func (f format) Repeated(n *yaml.Node, section key, firstLine int) error {
	return f.record(f.from.place(n), section.child(f.Name(n)), fmt.Errorf("already given on line %d", firstLine))
}

func (f format) section(n *yaml.Node, section key, dst reflect.Value) error {
	keys := section.keys()
	if n.Kind != yaml.MappingNode && !strictyaml.IsNull(n) {
		return fmt.Errorf("must hold keys, one to a line, such as \"%s: ...\"", keys[0].name())
	}
	lines, err := strictyaml.Mapping(f, n, section, dst)
	for _, k := range keys {
		if k.required() && lines[k.name()] == 0 {
			f.refuse(f.from.place(n), k.path, errors.New("is required"))
		}
	}
	return err
}

func (f format) list(n *yaml.Node, list key, dst reflect.Value) error {
	empty := strictyaml.IsNull(n) || n.Kind == yaml.SequenceNode && len(n.Content) == 0
	switch entry := list.entry(0); {
	case empty && list.Tag.Get("filled") == "true":
		return errors.New("lists nothing; leave it out to take everything")
	case empty:
		dst.SetZero()
		return nil
	case n.Kind == yaml.SequenceNode, entry.takesValue() && (n.Kind == yaml.ScalarNode || entry.isSection()):
		return strictyaml.List(f, n, list, dst)
	}
	return errors.New(`must be a list, with "- " before each entry`)
}

func decodeValue(from source, k key, n *yaml.Node, dst reflect.Value) error {
	text := n.Value
	if strictyaml.IsNull(n) {
		text = ""
	}
	// Only optional text may be empty. Clearing a default takes an explicit "", not a bare key.
	mayBeEmpty := k.Type.Kind() == reflect.String && !k.required() && !strings.HasSuffix(k.path, "]") &&
		(k.Tag.Get("default") == "" || !strictyaml.IsNull(n) && !k.isPath())
	switch {
	case n.Kind != yaml.ScalarNode:
		return errors.New("must be a single value, not a list or a section")
	case strings.TrimSpace(text) == "" && !mayBeEmpty:
		return errors.New("has no value")
	case k.isPath() && strings.HasPrefix(text, "~/"):
		return fmt.Errorf("%s begins with ~, which only a shell expands; write the full path", quote(text))
	case k.isPath():
		text = from.resolve(text)
	}
	return k.parse(text, dst)
}

// unknownKey suggests the most similar of keys, whose paths begin with prefix. If the name is valid in
// another section, it says so instead, since wrong indentation is the usual YAML mistake.
func unknownKey(name, prefix string, keys []key) error {
	name = strings.ToLower(printable(name))
	nearest := slices.MinFunc(keys, func(a, b key) int {
		return editDistance(prefix+name, a.path) - editDistance(prefix+name, b.path)
	})
	if nearest.path != prefix+name {
		for _, k := range slices.Concat(rootKey().keys(), rootKey().leaves()) {
			if k.name() != name && k.path != name {
				continue
			}
			if section, ok := strings.CutSuffix(k.path, "."+k.name()); ok {
				return fmt.Errorf("unknown key; %s belongs under %s", k.name(), section)
			}
			return fmt.Errorf("unknown key; %s belongs at the top level", k.name())
		}
	}
	return fmt.Errorf("unknown key; the nearest is %s", strings.TrimPrefix(nearest.path, prefix))
}

// editDistance counts the bytes to insert, delete or replace to turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// printable returns a name as it is, or quoted if it is empty, long or has unprintable characters.
func printable(name string) string {
	if name != "" && quote(name) == `"`+name+`"` {
		return name
	}
	return quote(name)
}
