package missions

import (
	"fmt"
	"strings"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Kind is how much a finding matters to a flight that it touches.
type Kind uint8

// The kinds.
const (
	// Caution means something was read conservatively, in a way its author may not expect.
	Caution Kind = iota
	// Exemption is for a keep-out that the config lifts.
	Exemption
	// NotEnforced means the file restricts flight in a way that no zone represents.
	NotEnforced
)

// Finding is a warning about how a file was read.
type Finding struct {
	Kind      Kind
	File      string
	About     string // the thing in the file; empty for all of it
	Text, Fix string

	// The finding applies within ReachM of Centre, or everywhere if Centre is not [geo.Valid].
	Centre orb.Point
	ReachM float64
	// Unless is a period in which the finding does not apply. If it is zero, the finding always applies.
	Unless geofence.Period
}

// IsPlaced reports whether the finding is limited to an area.
func (f *Finding) IsPlaced() bool { return geo.Valid(f.Centre) }

func (f Finding) String() string {
	var text strings.Builder
	for _, lead := range []string{f.File, f.About} {
		if lead != "" {
			text.WriteString(lead + ": ")
		}
	}
	return text.String() + f.Text
}

// Merge combines findings with the same text and file. The result keeps the first one's location and counts
// the rest. An exemption lists every name, because each was the operator's decision.
func Merge(findings []Finding) (merged []Finding) {
	type same struct{ file, text string }
	first, others := map[same]int{}, map[int][]string{}
	for _, f := range findings {
		at, said := first[same{f.File, f.Text}]
		switch {
		case !said:
			first[same{f.File, f.Text}], merged = len(merged), append(merged, f)
		case f.About != merged[at].About:
			others[at] = append(others[at], f.About)
		}
	}
	for at, abouts := range others {
		if merged[at].Kind == Exemption {
			merged[at].About += ", " + strings.Join(abouts, ", ")
		} else {
			merged[at].Text += fmt.Sprintf(" (and %d more)", len(abouts))
		}
	}
	return merged
}

// Warnings returns the findings as lines of text, except those that apply only on some dates.
func (c *Contents) Warnings() (lines []string) {
	for _, f := range Merge(c.Findings) {
		if f.Unless == (geofence.Period{}) {
			lines = append(lines, f.String())
		}
	}
	return lines
}
