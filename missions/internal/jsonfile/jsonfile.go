// Package jsonfile decodes JSON that an operator supplies, within limits, and
// with errors that give the line.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// The counts bound memory, as decoded values take far more room than their text.
const (
	maxDepth   = 32
	maxObjects = 500_000
	maxValues  = 5_000_000
)

// Decode is json.Unmarshal with those limits and errors.
func Decode(data []byte, v any) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return errors.New("the file is empty")
	}
	if err := checkLimits(data); err != nil {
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

func checkLimits(data []byte) error {
	var depth, objects, values int
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case inString:
		case c == '{':
			depth, objects = depth+1, objects+1
		case c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		case c == ',':
			values++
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

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte{'\n'})
}
