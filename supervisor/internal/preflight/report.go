package preflight

import (
	"fmt"
	"math"
	"strings"
	"unicode"
)

// Verdict is how one check came out.
type Verdict string

// The verdicts. Only Fail means no-go.
const (
	Pass Verdict = "pass"
	Warn Verdict = "warn"
	Fail Verdict = "fail"
)

// Finding is one result of one check.
type Finding struct {
	Check   string  `json:"check"`
	Verdict Verdict `json:"verdict"`
	Text    string  `json:"text"`
	Fix     string  `json:"fix"` // empty for a pass
}

// Report is the answer to "may it fly?".
type Report struct {
	Go       bool      `json:"go"`
	Findings []Finding `json:"findings"`
	Plan     *Figures  `json:"plan,omitempty"`
}

// Figures are what a plan takes. One that is unknown, or never comes to pass, is left out.
// Items are numbered as in a ground station, where home is 0.
type Figures struct {
	DistanceM float64 `json:"distance_m,omitempty"`
	TimeS     float64 `json:"time_s,omitempty"`
	// HoverS is the energy, as the hover that would use as much.
	HoverS float64 `json:"hover_s,omitempty"`
	// EnduranceNeededS is the least battery.endurance with which the supervisor lets the plan finish.
	EnduranceNeededS float64 `json:"endurance_needed_s,omitempty"`
	// LandingPct is the charge left by the whole plan. It is negative if the pack runs out.
	LandingPct *float64 `json:"landing_pct,omitempty"`

	// The supervisor turns back between these two, by how soon voltage confirms the pack's capacity.
	EarliestTurnBack *Moment `json:"earliest_turn_back,omitempty"`
	LatestTurnBack   *Moment `json:"latest_turn_back,omitempty"`
	NoSite           *Moment `json:"no_site,omitempty"`
}

// Moment is a time and place in a plan.
type Moment struct {
	Item      int     `json:"item"` // being flown to, or waited at
	TimeS     float64 `json:"t"`
	FromHomeM float64 `json:"from_home_m"`
}

func (m *Moment) String() string {
	return fmt.Sprintf("by item %d, %s into the flight and %.0f m from home", m.Item, minutes(m.TimeS), m.FromHomeM)
}

// add keeps the text to one printable line, as it holds names from the operator's files.
func (r *Report) add(check string, verdict Verdict, text, fix string) {
	text = strings.Map(func(c rune) rune {
		if !unicode.IsPrint(c) {
			return ' '
		}
		return c
	}, text)
	r.Findings = append(r.Findings, Finding{check, verdict, text, fix})
	r.Go = r.Go && verdict != Fail
}

func minutes(seconds float64) string { return fmt.Sprintf("%.1f min", seconds/60) }

func tenths(x float64) float64 { return math.Round(10*x) / 10 }
