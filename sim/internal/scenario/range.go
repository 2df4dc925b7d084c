package scenario

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Range is a set of numbers, written "over 3", "under 3", "2 to 4", "3", "some" or "none".
type Range struct{ low, high float64 }

// Over returns the numbers above a limit.
func Over(limit float64) Range { return Range{limit, math.Inf(1)} }

// Under returns the numbers below a limit.
func Under(limit float64) Range { return Range{math.Inf(-1), limit} }

// Between returns two numbers and all between them.
func Between(low, high float64) Range { return Range{low, high} }

func (r Range) has(value float64) bool {
	switch {
	case math.IsInf(r.high, 1):
		return value > r.low
	case math.IsInf(r.low, -1):
		return value < r.high
	}
	return r.low <= value && value <= r.high
}

func (r Range) String() string {
	switch {
	case math.IsInf(r.high, 1):
		return fmt.Sprint("over ", r.low)
	case math.IsInf(r.low, -1):
		return fmt.Sprint("under ", r.high)
	case r.low == r.high:
		return fmt.Sprint(r.low)
	}
	return fmt.Sprint(r.low, " to ", r.high)
}

// MarshalYAML implements yaml.Marshaler.
func (r Range) MarshalYAML() (any, error) { return r.String(), nil }

// UnmarshalYAML implements yaml.Unmarshaler.
func (r *Range) UnmarshalYAML(node *yaml.Node) error {
	var numbers []float64
	words := strings.Fields(strings.ToLower(node.Value))
	for i, word := range words {
		if number, err := strconv.ParseFloat(word, 64); err == nil && math.Abs(number) <= math.MaxFloat64 {
			numbers, words[i] = append(numbers, number), "N"
		}
	}
	switch form := strings.Join(words, " "); {
	case form == "none":
		*r = Range{}
	case form == "some":
		*r = Over(0)
	case form == "N":
		*r = Between(numbers[0], numbers[0])
	case form == "over N":
		*r = Over(numbers[0])
	case form == "under N":
		*r = Under(numbers[0])
	case form == "N to N" && numbers[0] <= numbers[1]:
		*r = Between(numbers[0], numbers[1])
	default:
		return fmt.Errorf("%.40q is not a range: write 3, over 3, under 3, 2 to 4, some or none", node.Value)
	}
	return nil
}
