package scenario

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"
)

const maxListLength = 2000

// problem is an error with its place in the file.
type problem struct {
	error
	line int
}

func refuse(n *yaml.Node, key string, cause error) error {
	if _, placed := errors.AsType[*problem](cause); placed || cause == nil {
		return cause
	}
	if key != "" {
		cause = fmt.Errorf("%s: %w", key, cause)
	}
	return &problem{cause, n.Line}
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// decode reads a node over what a value already holds: keys merge, and lists are replaced.
// The library's own decoder would read 1.9 as 1, and loses its strictness inside an Act.
// No type here contains itself, so the depth is bounded.
func decode(n *yaml.Node, key string, v reflect.Value) error {
	err := decodeValue(n, key, v)
	if err == nil {
		err = validate(key, v.Interface())
	}
	return refuse(n, key, err)
}

func decodeValue(n *yaml.Node, key string, v reflect.Value) error {
	switch {
	case n.Kind == yaml.AliasNode:
		return errors.New("aliases are not read; write the value out, or use cases")
	case isNull(n):
		return errors.New("has no value")
	}
	switch target := v.Addr().Interface().(type) {
	case **yaml.Node:
		*target = n
		return nil
	case *Range:
		return target.UnmarshalYAML(n)
	case *Act:
		return decodeAct(n, target)
	case *Point:
		if *target = (Point{}); n.Kind == yaml.ScalarNode && n.Value == "home" {
			return nil
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return decode(n, key, v.Elem())
	case reflect.Slice:
		return decodeList(n, key, v)
	case reflect.Map, reflect.Struct:
		return decodeKeys(n, key, v)
	}
	return decodeScalar(n, v)
}

// decodeList takes a lone item for a list of one.
func decodeList(n *yaml.Node, key string, v reflect.Value) error {
	items := n.Content
	if n.Kind != yaml.SequenceNode {
		items = []*yaml.Node{n}
	}
	if len(items) > maxListLength {
		return fmt.Errorf("longer than the limit of %d", maxListLength)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decode(item, key, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func decodeKeys(n *yaml.Node, key string, v reflect.Value) error {
	if n.Kind != yaml.MappingNode {
		return errors.New("needs keys and values, each written key: value")
	}
	fields, rest := fieldsOf(v)
	seen := map[string]bool{}
	for i := 0; i < len(n.Content); i += 2 {
		name, value := n.Content[i], n.Content[i+1]
		field, known := fields[name.Value]
		_, isMeasure := measures[name.Value]
		var err error
		switch {
		case seen[name.Value]:
			err = fmt.Errorf("%.40q is given twice", name.Value)
		case known:
			err = decode(value, name.Value, field)
		case v.Kind() == reflect.Map || rest.IsValid() && isMeasure:
			err = decodeEntry(name, value, key, rest)
		case rest.IsValid():
			err = fmt.Errorf("%.40q is not one of %s, %s", name.Value, listed(measures), listed(fields))
		default:
			err = fmt.Errorf("%.40q is not one of %s", name.Value, listed(fields))
		}
		if err != nil {
			return refuse(name, key, err)
		}
		seen[name.Value] = true
	}
	return nil
}

// fieldsOf returns a value's fields by key, and the map, if any, that takes other keys.
func fieldsOf(v reflect.Value) (fields map[string]reflect.Value, rest reflect.Value) {
	if v.Kind() == reflect.Map {
		return nil, v
	}
	fields = map[string]reflect.Value{}
	for _, field := range reflect.VisibleFields(v.Type()) {
		switch name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); {
		case field.Anonymous || name == "-":
		case name == "":
			rest = v.FieldByIndex(field.Index)
		default:
			fields[name] = v.FieldByIndex(field.Index)
		}
	}
	return fields, rest
}

func decodeEntry(name, value *yaml.Node, key string, table reflect.Value) error {
	if table.IsNil() {
		table.Set(reflect.MakeMap(table.Type()))
	}
	k, entry := reflect.New(table.Type().Key()).Elem(), reflect.New(table.Type().Elem()).Elem()
	if err := decode(name, key+" key", k); err != nil {
		return err
	}
	if old := table.MapIndex(k); old.IsValid() {
		entry.Set(old)
	}
	err := decode(value, fmt.Sprintf("%s: %.40s", key, name.Value), entry)
	table.SetMapIndex(k, entry)
	return err
}

func decodeAct(n *yaml.Node, act *Act) error {
	name, hasArgument := n, n.Kind == yaml.MappingNode && len(n.Content) == 2
	if hasArgument {
		name = n.Content[0]
	}
	act.Kind = Kind(name.Value)
	argument, known := act.arguments()[act.Kind]
	switch {
	case name.Kind != yaml.ScalarNode:
		return errors.New("write one act, or a list such as [gps_lost, drain_to: 0.2]")
	case !known:
		return fmt.Errorf("%.40q is not one of %s", act.Kind, listed(act.arguments()))
	case argument == nil && hasArgument:
		return fmt.Errorf("%s takes no value", act.Kind)
	case argument == nil:
		return nil
	case !hasArgument:
		return fmt.Errorf("%s needs a value", act.Kind)
	}
	return decode(n.Content[1], name.Value, reflect.ValueOf(argument).Elem())
}

func decodeScalar(n *yaml.Node, v reflect.Value) error {
	if n.Kind != yaml.ScalarNode {
		return errors.New("needs a single value")
	}
	text, wanted := strings.TrimSpace(n.Value), ""
	switch {
	case v.Type() == reflect.TypeFor[time.Duration]():
		duration, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
		if v.SetInt(int64(duration)); err != nil {
			wanted = "a time with its unit, such as 30s or 2m"
		}
	case v.Kind() == reflect.String:
		if v.SetString(text); strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
			wanted = "plain text"
		}
	case v.Kind() == reflect.Bool:
		if yaml.Unmarshal([]byte(strings.ToLower(text)), v.Addr().Interface()) != nil {
			wanted = "true or false"
		}
	case v.CanFloat():
		number, err := strconv.ParseFloat(text, 64)
		if v.SetFloat(number); err != nil || !Between(-1e12, 1e12).has(number) {
			wanted = "a number, such as 2.5"
		}
	default:
		number, err := strconv.ParseUint(strings.TrimSuffix(text, ".0"), 10, v.Type().Bits())
		if v.Set(reflect.ValueOf(number).Convert(v.Type())); err != nil {
			wanted = fmt.Sprintf("a whole number of up to %d bits", v.Type().Bits())
		}
	}
	if wanted != "" {
		return fmt.Errorf("%.40q is not %s", n.Value, wanted)
	}
	return nil
}
