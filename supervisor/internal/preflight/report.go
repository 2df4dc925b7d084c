package preflight

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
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
	Check   string    `json:"check"`
	Verdict Verdict   `json:"verdict"`
	Text    string    `json:"text"`
	Fix     string    `json:"fix"`          // empty for a pass
	At      string    `json:"at,omitempty"` // Point, as LAT,LON
	Point   orb.Point `json:"-"`            // where it applies, if that is one place
	// Brief marks a pass that a pilot wants to read before every flight.
	Brief bool `json:"-"`

	reason string // for a ground station, if the check's usual one does not fit
}

// IsRoutine reports whether a finding needs no reading.
func (f *Finding) IsRoutine() bool { return f.Verdict == Pass && !f.Brief }

func (f *Finding) at(p orb.Point) *Finding {
	if geo.Valid(p) {
		f.Point, f.At = p, fmt.Sprintf("%.6f,%.6f", p.Lat(), p.Lon())
	}
	return f
}

// Progress is the state of a plan at one time. An energy that is not known is NaN.
type Progress struct {
	TimeS float64
	geo.Place
	FenceM float64
	// What has been used, what is left at worst, and what the supervisor keeps for a return, as time in a hover.
	UsedS, LeftS, NeededS float64
}

// Report is the answer to "may it fly?".
type Report struct {
	Go       bool      `json:"go"`
	Findings []Finding `json:"findings"`
	Plan     *Figures  `json:"plan,omitempty"`

	// These are for drawing the plan, and are kept only for [Flight.Traced].
	Map     *airspace.Map `json:"-"`
	Trace   []Progress    `json:"-"`
	BufferM float64       `json:"-"`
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
	// NoReturn is where home is first beyond the margin, while another base is within it.
	NoReturn *Moment `json:"no_return,omitempty"`
	// No site is in reach along each of OutOfReach, and NoSite is where the first begins.
	NoSite     *Moment   `json:"no_site,omitempty"`
	OutOfReach []Stretch `json:"out_of_reach,omitempty"`

	// These need a terrain model, and leave out take-offs and landings.
	LeastClearance *Extreme `json:"least_clearance,omitempty"`
	HighestAGL     *Extreme `json:"highest_agl,omitempty"`
}

// Extreme is a plan's least or greatest height above ground.
type Extreme struct {
	Metres float64 `json:"m"`
	Item   int     `json:"item"`
	Lat    float64 `json:"lat"`
	Lon    float64 `json:"lon"`
}

// Moment is a time and place in a plan.
type Moment struct {
	Item      int     `json:"item"` // being flown to, or waited at
	TimeS     float64 `json:"t"`
	FromHomeM float64 `json:"from_home_m"`

	point orb.Point
}

func (m *Moment) String() string {
	return fmt.Sprintf("by item %d, %s into the flight and %.0f m from home", m.Item, minutes(m.TimeS), m.FromHomeM)
}

// Stretch is a part of a plan.
type Stretch struct {
	From Moment `json:"from"`
	To   Moment `json:"to"`
}

func (s Stretch) String() string {
	return fmt.Sprintf("%v, until %s and %.0f m, by item %d", &s.From, minutes(s.To.TimeS), s.To.FromHomeM, s.To.Item)
}

// add keeps the text to one printable line, as it holds names from the operator's files. The
// result may be used until the next is added.
func (r *Report) add(check string, verdict Verdict, text, fix string) *Finding {
	text = strings.Map(func(c rune) rune {
		if !unicode.IsPrint(c) {
			return ' '
		}
		return c
	}, text)
	r.Findings = append(r.Findings, Finding{Check: check, Verdict: verdict, Text: text, Fix: fix})
	r.Go = r.Go && verdict != Fail
	return &r.Findings[len(r.Findings)-1]
}

// sorted puts the failures first, and then the warnings.
func (r *Report) sorted() Report {
	order := []Verdict{Fail, Warn, Pass}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict) })
	return *r
}

func minutes(seconds float64) string { return fmt.Sprintf("%.1f min", seconds/60) }

func tenths(x float64) float64 { return math.Round(10*x) / 10 }
