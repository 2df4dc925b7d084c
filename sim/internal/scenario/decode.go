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

	"github.com/flightwarden/flightwarden/config/strictyaml"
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

// format is the strictyaml.Format of a scenario. It stops at the first problem.
type format struct{}

// Decode reads a node on top of what v already holds: mappings are merged, and lists are replaced.
// No type here contains itself, so the recursion is bounded.
func (f format) Decode(n *yaml.Node, key string, v reflect.Value) error {
	err := f.value(n, key, v)
	if err == nil {
		err = validate(key, v.Interface())
	}
	return refuse(n, key, err)
}

func (f format) value(n *yaml.Node, key string, v reflect.Value) error {
	switch {
	case n.Kind == yaml.AliasNode:
		return errors.New("aliases are not read; write the value out, or use cases")
	case strictyaml.IsNull(n):
		return errors.New("has no value")
	}
	switch target := v.Addr().Interface().(type) {
	case **yaml.Node:
		*target = n
		return nil
	case *Range:
		return target.UnmarshalYAML(n)
	case *Act:
		return f.act(n, target)
	case *Point:
		if *target = (Point{}); n.Kind == yaml.ScalarNode && n.Value == "home" {
			return nil
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return f.Decode(n, key, v.Elem())
	case reflect.Slice:
		if n.Kind == yaml.SequenceNode && len(n.Content) > maxListLength {
			return fmt.Errorf("longer than the limit of %d", maxListLength)
		}
		return strictyaml.List(f, n, key, v)
	case reflect.Map, reflect.Struct:
		if n.Kind != yaml.MappingNode {
			return errors.New("needs keys and values, each written key: value")
		}
		_, err := strictyaml.Mapping(f, n, key, v)
		return err
	}
	return decodeScalar(n, v)
}

func (format) Name(n *yaml.Node) string { return n.Value }

func (format) Item(key string, _ int, _ reflect.Value) string { return key }

func (format) Field(parent string, field reflect.StructField) (name, key string) {
	only, isLimited := field.Tag.Lookup("in")
	if name, _, _ = strings.Cut(field.Tag.Get("yaml"), ","); name == "-" || isLimited && only != parent {
		return "", ""
	}
	return name, name
}

func (format) Repeated(name *yaml.Node, key string, _ int) error {
	return refuse(name, key, fmt.Errorf("%.40q is given twice", name.Value))
}

// Unknown stores the entries of a map, and the measures of a Check.
func (f format) Unknown(name, value *yaml.Node, key string, v reflect.Value) (bool, error) {
	check, isCheck := v.Addr().Interface().(*Check)
	if _, isMeasure := measures[name.Value]; isCheck && isMeasure {
		v = reflect.ValueOf(&check.Measures).Elem()
	}
	if v.Kind() == reflect.Map {
		return true, f.entry(name, value, key, v)
	}
	known := listed(strictyaml.Fields(f, key, v))
	if isCheck {
		known = listed(measures) + ", " + known
	}
	return false, refuse(name, key, fmt.Errorf("%.40q is not one of %s", name.Value, known))
}

func (f format) entry(name, value *yaml.Node, key string, table reflect.Value) error {
	if table.IsNil() {
		table.Set(reflect.MakeMap(table.Type()))
	}
	k, entry := reflect.New(table.Type().Key()).Elem(), reflect.New(table.Type().Elem()).Elem()
	if err := f.Decode(name, key+" key", k); err != nil {
		return err
	}
	if old := table.MapIndex(k); old.IsValid() {
		entry.Set(old)
	}
	err := f.Decode(value, fmt.Sprintf("%s: %.40s", key, name.Value), entry)
	table.SetMapIndex(k, entry)
	return err
}

func (f format) act(n *yaml.Node, act *Act) error {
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
	return f.Decode(n.Content[1], name.Value, reflect.ValueOf(argument).Elem())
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
