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
	// Caution is for what was read in a way that its author may not expect, on the safe side.
	Caution Kind = iota
	// Exemption is for a keep-out that the config lifts.
	Exemption
	// NotEnforced is for something that restricts flight, and that no zone stands for.
	NotEnforced
)

// Finding is what there is to say of how a file was read.
type Finding struct {
	Kind      Kind
	File      string
	About     string // the thing in the file; empty for all of it
	Text, Fix string

	// It bears on the ground within ReachM of Centre or, if that is not [geo.Valid], anywhere.
	Centre orb.Point
	ReachM float64
	// Unless is a period in which it does not hold. The zero Period is never.
	Unless geofence.Period
}

// IsPlaced reports whether the finding bears on only some of the ground.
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

// Merge joins the findings that say the same of several things in one file. Each keeps the place of
// its first, and counts the rest. An exemption names them all, as each is a decision of the operator's.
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

// Warnings returns the findings as lines of text, but for those that hold only on some dates.
func (c *Contents) Warnings() (lines []string) {
	for _, f := range Merge(c.Findings) {
		if f.Unless == (geofence.Period{}) {
			lines = append(lines, f.String())
		}
	}
	return lines
}
