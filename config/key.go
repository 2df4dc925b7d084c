package config

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Default returns the settings that apply when nothing is configured.
func Default() Config {
	var c Config
	setDefaults(reflect.ValueOf(&c).Elem())
	return c
}

// key is a tagged field of Config or of a struct within it.
type key struct {
	reflect.StructField
	path string // dotted, such as "fence.buffer_m"
}

func (k key) name() string    { return k.Tag.Get("key") }
func (k key) isSection() bool { return k.Type.Kind() == reflect.Struct }
func (k key) isList() bool    { return k.Type.Kind() == reflect.Slice }
func (k key) isPath() bool    { return k.Tag.Get("path") == "true" }
func (k key) required() bool  { return k.Tag.Get("required") == "true" }
func (k key) hasAuto() bool   { return k.Tag.Get("auto") == "true" }

// shorthand returns the key that is set when a section is written as one value: "a.kml" means {file: a.kml}.
func (k key) shorthand() (key, bool) {
	for _, child := range k.keys() {
		if child.Tag.Get("alone") == "true" {
			return child, true
		}
	}
	return key{}, false
}

// takesValue reports whether the key may be written as a single value.
func (k key) takesValue() bool {
	if !k.isSection() {
		return true
	}
	_, found := k.shorthand()
	return found
}

// shownDefault is the default as an operator would write it.
func (k key) shownDefault() string {
	if k.hasAuto() {
		return Auto
	}
	return k.Tag.Get("default")
}

func (k key) variable() string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(k.path, ".", "_"))
}

// rootKey is the section that holds all others.
func rootKey() key { return key{StructField: reflect.StructField{Type: reflect.TypeFor[Config]()}} }

// child returns the dotted path of a name within the section k.
func (k key) child(name string) string {
	if k.path == "" {
		return name
	}
	return k.path + "." + name
}

// keys returns the keys directly within the section k.
func (k key) keys() []key {
	var keys []key
	for field := range k.Type.Fields() {
		if name := field.Tag.Get("key"); name != "" {
			keys = append(keys, key{field, k.child(name)})
		}
	}
	return keys
}

// leaves returns the values and lists at any depth within the section k. Each Index is relative to k.
func (k key) leaves() []key {
	var leaves []key
	for _, child := range k.keys() {
		if !child.isSection() {
			leaves = append(leaves, child)
			continue
		}
		for _, leaf := range child.leaves() {
			leaf.Index = slices.Concat(child.Index, leaf.Index)
			leaves = append(leaves, leaf)
		}
	}
	return leaves
}

// entry returns the key of the list k's entry at index i. Its path counts from 1.
func (k key) entry(i int) key {
	k.Type, k.path = k.Type.Elem(), fmt.Sprintf("%s[%d]", k.path, i+1)
	return k
}

func setDefaults(section reflect.Value) {
	for _, k := range (key{StructField: reflect.StructField{Type: section.Type()}}).leaves() {
		if text := k.Tag.Get("default"); text != "" {
			if err := k.parse(text, section.FieldByIndex(k.Index)); err != nil {
				panic(fmt.Sprintf("config: the default of %s: %v", k.path, err))
			}
		}
	}
}

// parse sets dst from text. Only the key's Go type decides how text is read, so files, variables and
// flags agree, and YAML's own typing (010 is octal 8) is not used.
func (k key) parse(text string, dst reflect.Value) error {
	switch k.Type.Kind() {
	case reflect.String:
		if k.Tag.Get("oneof") != "" && !slices.Contains(strings.Fields(k.Tag.Get("oneof")), text) {
			return fmt.Errorf("%s is not %s", quote(text), k.limits())
		}
		dst.SetString(text)
		return nil
	case reflect.Bool:
		word := strings.ToLower(text)
		on := slices.Contains([]string{"true", "yes", "on"}, word)
		if !on && !slices.Contains([]string{"false", "no", "off"}, word) {
			return fmt.Errorf("%s is not true or false", quote(text))
		}
		dst.SetBool(on)
		return nil
	}
	x, err := k.number(text)
	if err != nil {
		return fmt.Errorf("%s %w", quote(text), err)
	}
	lowest, noMin := k.number(k.Tag.Get("min"))
	highest, noMax := k.number(k.Tag.Get("max"))
	if noMin == nil && x < lowest || noMax == nil && x > highest {
		return fmt.Errorf("%s is out of range: it must be %s", quote(text), k.limits())
	}
	// Converting to an integer truncates and wraps, so convert back and compare.
	value := reflect.ValueOf(x).Convert(k.Type)
	if !value.CanFloat() && value.Convert(reflect.TypeFor[float64]()).Float() != x {
		return fmt.Errorf("%s is not a whole number that this key can hold", quote(text))
	}
	dst.Set(value)
	return nil
}

// number reads a finite number, or a duration as nanoseconds.
func (k key) number(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if k.Type == reflect.TypeFor[time.Duration]() {
		if err == nil {
			return 0, errors.New("has no unit: write a duration such as 200ms, 30s or 5m")
		}
		d, err := time.ParseDuration(text)
		if err != nil {
			return 0, errors.New("is not a duration such as 200ms, 30s or 5m")
		}
		return float64(d), nil
	}
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, errors.New("is not a number such as 12 or 12.5, with no unit or comma")
	}
	return x, nil
}

// limits says in words which values the key takes, or "" for any of its type.
func (k key) limits() string {
	lowest, highest := k.Tag.Get("min"), k.Tag.Get("max")
	switch {
	case lowest != "" && highest != "":
		return "from " + lowest + " to " + highest
	case lowest != "":
		return "at least " + lowest
	case highest != "":
		return "at most " + highest
	}
	return strings.Join(strings.Fields(k.Tag.Get("oneof")), " or ")
}

// quote makes the operator's text safe and short enough for a message.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }
