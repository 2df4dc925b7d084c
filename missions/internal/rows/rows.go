// Package rows reads the formats that have one row of numbers to a line: QGC WPL,
// Mission Planner's .fen, .poly and .ral, and PX4's geofence.txt.
package rows

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

const maxRowBytes = 1024

// row is a line that is neither blank nor a comment.
type row struct {
	line   int
	text   string
	fields []string
}

var plainText = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2212", "-", "\ufeff", "", "\x1a", "", `"`, "")

// scan splits rows at spaces, tabs, semicolons or commas. Where a row has one of
// the others, a comma between digits is a decimal comma, as Mission Planner
// writes in much of the world.
func scan(text []byte) iter.Seq[row] {
	return func(yield func(row) bool) {
		var r row
		for line := range strings.Lines(plainText.Replace(string(text))) {
			r.line++
			line, _, _ = strings.Cut(line, "#")
			r.text = strings.TrimFunc(line, func(c rune) bool { return isGap(c) || c == ',' })
			if r.text == "" {
				continue
			}
			line = r.text[:min(len(r.text), maxRowBytes)]
			commasSplit := strings.Contains(line, ".") || strings.Contains(line, ", ") || !strings.ContainsFunc(line, isGap)
			r.fields = strings.FieldsFunc(line, func(c rune) bool { return isGap(c) || c == ',' && commasSplit })
			if !yield(r) {
				return
			}
		}
	}
}

func isGap(c rune) bool { return unicode.IsSpace(c) || c == ';' }

func (r row) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d (%.40q): %w", r.line, r.text, fmt.Errorf(format, args...))
}

func (r row) startsWith(word string) bool { return strings.EqualFold(r.fields[0], word) }

// numbers reads the fields after the first skip, of which there must be from least to most.
func (r row) numbers(skip, least, most int, want string) ([]float64, error) {
	fields := r.fields[skip:]
	if len(fields) < least || len(fields) > most || len(r.text) > maxRowBytes {
		return nil, r.errorf("expected %s", want)
	}
	numbers := make([]float64, len(fields))
	for i, field := range fields {
		n, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
		if err != nil || math.IsInf(n, 0) {
			return nil, r.errorf("%.20q is not a number; expected %s", field, want)
		}
		numbers[i] = n
	}
	return numbers, nil
}

func (r row) point(lat, lon float64) (orb.Point, error) {
	p := orb.Point{lon, lat}
	if err := drawing.CheckDegrees(p); err != nil {
		return p, r.errorf("%w", err)
	}
	return p, nil
}
