package config

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Example returns a config file that describes every key. The defaults are commented out, so any key
// that is set was chosen by the operator.
func Example() []byte {
	lines := []string{
		"## flightwarden's settings. Each key is shown with its default: remove the # to",
		"## set it. A ground station can tighten what is set here, and cannot loosen it.",
		"## Paths are relative to this file. A variable overrides a key: its name is",
		"## FLIGHTWARDEN_ and then the section and key in capitals, joined by _.",
		fmt.Sprintf("version: %d", formatVersion),
	}
	for _, k := range rootKey().keys() {
		lines = append(append(lines, ""), describe(k, "")...)
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}

func describe(k key, indent string) []string {
	lines := comment(k.help(), indent)
	switch {
	case k.isSection():
		lines = append(lines, indent+k.name()+":")
		for _, child := range k.keys() {
			lines = append(lines, describe(child, indent+"  ")...)
		}
	case k.isList():
		// A bare key, unlike [], stays valid when the sample is uncommented.
		lines = append(lines, indent+k.name()+":")
		entry, lead := k.entry(0), indent+"  # - "
		if !entry.isSection() {
			return append(lines, lead+entry.sample())
		}
		if short, found := entry.shorthand(); found {
			lines = append(lines, lead+short.sample())
		}
		for _, field := range entry.keys() {
			lines = append(lines, fmt.Sprintf("%s%s: %s  # %s", lead, field.name(), field.sample(), field.help()))
			lead = indent + "  #   "
		}
	default:
		lines = append(lines, indent+"# "+k.name()+": "+k.literal(k.shownDefault()))
	}
	return lines
}

func (k key) help() string {
	if k.limits() == "" {
		return k.Tag.Get("doc")
	}
	return k.Tag.Get("doc") + " (" + k.limits() + ")"
}

// sample is a placeholder, unless the key has an example tag. Numbers are 0,
// so a sample landing zone is refused until it is given a real position.
func (k key) sample() string {
	text := cmp.Or(k.Tag.Get("example"), k.Tag.Get("default"))
	switch {
	case k.isList():
		return "[" + text + "]"
	case text == "" && k.isPath():
		text = "path/to/file"
	case text == "" && k.Type.Kind() == reflect.String:
		text = "example"
	}
	return k.literal(text)
}

// literal formats a tag's text as YAML. Empty text gives the type's zero value.
func (k key) literal(text string) string {
	if k.Type.Kind() != reflect.String {
		return cmp.Or(text, fmt.Sprint(reflect.Zero(k.Type)))
	}
	if n, err := parseYAML([]byte(text)); err != nil || n == nil || n.Tag != "!!str" || n.Value != text {
		return strconv.Quote(text)
	}
	return text
}

// comment wraps text at 80 columns.
func comment(text, indent string) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if len(lines) == 0 || len(lines[len(lines)-1])+len(word) >= 80 {
			lines = append(lines, indent+"##")
		}
		lines[len(lines)-1] += " " + word
	}
	return lines
}
