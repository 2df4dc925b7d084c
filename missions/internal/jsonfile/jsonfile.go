// Package jsonfile decodes JSON that an operator supplies, within limits, and
// with errors that give the line.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// The counts bound memory, as decoded values take far more room than their text.
const (
	maxDepth   = 32
	maxObjects = 500_000
	maxValues  = 5_000_000
)

// Decode is json.Unmarshal with those limits and errors. It refuses an object
// that repeats one of the keys in once, where json.Unmarshal would keep the last.
func Decode(data []byte, v any, once ...string) error {
	if err := checkLimits(data, once); err != nil {
		return err
	}
	err := json.Unmarshal(data, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: not valid JSON: %w", lineAt(data, int(syntax.Offset)-1), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		place := "at the top level"
		if wrong.Field != "" {
			place = fmt.Sprintf("for %q", wrong.Field)
		}
		return fmt.Errorf("line %d: unexpected %s %s", lineAt(data, int(wrong.Offset)-1), wrong.Value, place)
	}
	return err
}

// checkLimits checks the limits and repeated keys in one pass, and leaves the syntax to the decoder.
func checkLimits(data []byte, once []string) error {
	var depth, objects, values int
	var text []byte               // the last string
	var seen [maxDepth + 2]uint64 // by depth: which of once the open object has had
	for i := 0; i < len(data) && depth >= 0; i++ {
		switch data[i] {
		case '"':
			end := stringEnd(data, i+1)
			text, i = data[i+1:end], end
		case '{':
			depth, objects = depth+1, objects+1
			seen[depth] = 0
		case '[':
			depth++
		case '}', ']':
			depth--
		case ',':
			values++
		case ':':
			if k := slices.IndexFunc(once, func(key string) bool { return key == string(text) }); k >= 0 {
				if seen[depth]&(1<<k) != 0 {
					return fmt.Errorf("line %d: %q is given twice in one object", lineAt(data, i), text)
				}
				seen[depth] |= 1 << k
			}
		}
		switch {
		case depth > maxDepth:
			return fmt.Errorf("line %d: nested more than %d deep", lineAt(data, i), maxDepth)
		case objects > maxObjects:
			return fmt.Errorf("line %d: more than %d objects", lineAt(data, i), maxObjects)
		case values > maxValues:
			return fmt.Errorf("line %d: more than %d values", lineAt(data, i), maxValues)
		}
	}
	return nil
}

// stringEnd returns the place of the quote that closes the string at i.
func stringEnd(data []byte, i int) int {
	for ; i < len(data) && data[i] != '"'; i++ {
		if data[i] == '\\' {
			i++
		}
	}
	return min(i, len(data))
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte{'\n'})
}
