package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// decodeText reads the value of a flag or variable.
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
		l.decode(from, k, n, dst)
	}
	return dst
}

// decode sets dst from n and records each problem it meets.
func (l *loader) decode(from source, k key, n *yaml.Node, dst reflect.Value) {
	place := from.place(n)
	l.places[k.path] = place
	var err error
	switch n = unalias(n); {
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str":
		err = fmt.Errorf("the YAML tag %s is not supported", quote(n.Tag))
	case k.isSection() && k.takesValue() && n.Kind == yaml.ScalarNode:
		child, _ := k.alone()
		err = decodeValue(from, child, n, dst.FieldByIndex(child.Index))
	case k.isSection():
		err = l.decodeSection(from, k, n, dst)
	case k.isList():
		err = l.decodeList(from, k, n, dst)
	case k.hasAuto() && n.Value == Auto:
		delete(l.places, k.path)
		err = k.parse(k.Tag.Get("default"), dst)
	default:
		err = decodeValue(from, k, n, dst)
	}
	if err != nil {
		l.refuse(place, k.path, err)
	}
}

func (l *loader) decodeSection(from source, section key, n *yaml.Node, dst reflect.Value) error {
	keys := section.keys()
	if n.Kind != yaml.MappingNode && !isNull(n) {
		return fmt.Errorf("must hold keys, one to a line, such as \"%s: ...\"", keys[0].name())
	}
	known := keys
	if section.path == "" {
		known = append(slices.Clip(keys), key{path: "version"})
	}
	lines := map[string]int{}
	for i := 0; i < len(n.Content); i += 2 {
		name, place := unalias(n.Content[i]).Value, from.place(n.Content[i])
		switch at := slices.IndexFunc(keys, func(k key) bool { return k.name() == name }); {
		case at < 0 && len(l.problems) > maxProblems: // no time goes on a suggestion that is not shown
		case at < 0:
			l.refuse(place, section.child(printable(name)), unknownKey(name, section.child(""), known))
		case lines[name] > 0:
			l.refuse(place, keys[at].path, fmt.Errorf("already given on line %d", lines[name]))
		default:
			lines[name] = n.Content[i].Line
			l.decode(from, keys[at], n.Content[i+1], dst.FieldByIndex(keys[at].Index))
		}
	}
	for _, k := range keys {
		if k.required() && lines[k.name()] == 0 {
			l.refuse(from.place(n), k.path, errors.New("is required"))
		}
	}
	return nil
}

func (l *loader) decodeList(from source, list key, n *yaml.Node, dst reflect.Value) error {
	entries := n.Content
	switch {
	case isNull(n), n.Kind == yaml.SequenceNode:
	case list.entry(0).takesValue() && (n.Kind == yaml.ScalarNode || list.entry(0).isSection()):
		entries = []*yaml.Node{n}
	default:
		return errors.New(`must be a list, with "- " before each entry`)
	}
	if len(entries) == 0 && list.Tag.Get("filled") == "true" {
		return errors.New("lists nothing; leave it out to take everything")
	}
	dst.SetZero()
	for i, entry := range entries {
		if len(l.problems) > maxProblems {
			break
		}
		k := list.entry(i)
		value := reflect.New(k.Type).Elem()
		if k.isSection() {
			setDefaults(value)
		}
		l.decode(from, k, entry, value)
		dst.Set(reflect.Append(dst, value))
	}
	return nil
}

func decodeValue(from source, k key, n *yaml.Node, dst reflect.Value) error {
	text := n.Value
	if isNull(n) {
		text = ""
	}
	// Only optional text may be empty. Where that overrules a default, it takes an explicit "".
	mayBeEmpty := k.Type.Kind() == reflect.String && !k.required() && !strings.HasSuffix(k.path, "]") &&
		(k.Tag.Get("default") == "" || !isNull(n) && !k.isPath())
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

// unknownKey suggests the nearest of the keys whose paths begin with prefix.
// A right name at the wrong level, the usual slip in YAML, is nearer than any.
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

// printable returns a name as it is, or quoted if it is empty, long or holds anything unseen.
func printable(name string) string {
	if name != "" && quote(name) == `"`+name+`"` {
		return name
	}
	return quote(name)
}
