package web

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	maxSamples         = 1200
	maxReportedTrack   = 3000
	maxReportedKind    = 200 // events
	maxReportedChoices = 20
	firstSampleS       = 0.25
	// A step this long is a gap in the log, and no time in the air.
	gapS = 5
)

// Flight gathers a report. It stays small however long the log is.
type Flight struct {
	Version  int      `json:"version"`
	Name     string   `json:"name"`
	Headline string   `json:"headline"`
	About    string   `json:"about"`
	Warnings []string `json:"warnings,omitempty"`
	BufferM  Number   `json:"buffer_m"`

	FlownS    Number   `json:"flown_s"`
	FarthestM Number   `json:"farthest_m"`
	Samples   []Sample `json:"samples,omitempty"`
	Events    []Event  `json:"events,omitempty"`
	Choices   []Choice `json:"choices,omitempty"`
	Track     []Point  `json:"track,omitempty"`
	Sites     []Site   `json:"sites,omitempty"`
	Map       Map      `json:"map"`

	track    track
	airspace *airspace.Map
	kinds    map[string]int
	chosen   map[string]int
	sampleS  Number // the time that one sample stands for
	lastT    Number
}

// Sample holds the worst values of an interval, so that thinning never hides a close call.
type Sample struct {
	T       Number `json:"t"`
	LeftS   Number `json:"left_s"`
	NeededS Number `json:"needed_s"`
	UsedS   Number `json:"used_s,omitzero"` // of a plan
	FenceM  Number `json:"fence_m"`
	HeightM Number `json:"height_m"`
	// These are above home too, and are those at the start of the interval.
	GroundM  Number `json:"ground_m"`
	CeilingM Number `json:"ceiling_m"`
	// At and AMSLM are where the aircraft was at the start of the interval.
	At    *Point `json:"at,omitempty"`
	AMSLM Number `json:"amsl_m,omitzero"`
	// Ends says that time on the ground or a gap follows, across which no curve is drawn.
	Ends bool `json:"ends,omitempty"`
}

// Choice is a course as it was when it was taken up.
type Choice struct {
	T      Number `json:"t"`
	Action string `json:"action"`
	From   *Point `json:"from"`
	Course
}

// NewFlight begins the report on a log.
func NewFlight(name string) *Flight {
	return &Flight{Version: Version, Name: name, FarthestM: Number(math.NaN()), kinds: map[string]int{}, chosen: map[string]int{}, sampleS: firstSampleS}
}

// Note keeps the first events of each kind.
func (f *Flight) Note(event Event) {
	if f.kinds[event.Kind]++; f.kinds[event.Kind] <= maxReportedKind {
		f.Events = append(f.Events, event)
	}
}

// Choose keeps the first choices of each action.
func (f *Flight) Choose(choice Choice) {
	if f.chosen[choice.Action]++; f.chosen[choice.Action] <= maxReportedChoices {
		f.Choices = append(f.Choices, choice)
	}
}

// Add takes the state of the flight at t seconds.
func (f *Flight) Add(t Number, a *Aircraft, e *Energy, area *airspace.Map) {
	stepS := t - f.lastT
	if f.lastT = t; a.Flying || f.FlownS == 0 {
		f.airspace = area // the last of the flight, or of a log that has none
	}
	judged := a.Flying && a.Fresh
	if n := len(f.Samples); n > 0 && (!judged || stepS >= gapS) {
		f.Samples[n-1].Ends = true
	}
	if !judged {
		return
	}
	if stepS < gapS {
		f.FlownS += stepS
	}
	homeAMSLM := Number(math.NaN())
	if area != nil && geo.Valid(area.Source.Home.Point) {
		homeAMSLM = Number(area.Source.Home.Height)
	}
	var at orb.Point
	if f.FarthestM = worse(math.Max, f.FarthestM, a.HomeDistanceM); a.Position != nil {
		at = orb.Point(*a.Position)
		f.track.add(*a.Position, maxReportedTrack)
	}
	f.take(Sample{
		T: t, LeftS: e.LeftS, NeededS: e.NeededS, FenceM: a.FenceDistanceM, HeightM: a.HeightM,
		At: a.Position, AMSLM: homeAMSLM + a.HeightM,
	}.withSideView(area, at))
}

func (f *Flight) take(sample Sample) {
	if n := len(f.Samples); n > 0 && !f.Samples[n-1].Ends && sample.T-f.Samples[n-1].T < f.sampleS {
		f.Samples[n-1].merge(sample)
	} else {
		f.append(sample)
	}
}

func (f *Flight) append(sample Sample) {
	if len(f.Samples) == maxSamples {
		for i := range maxSamples / 2 {
			f.Samples[i] = f.Samples[2*i]
			f.Samples[i].merge(f.Samples[2*i+1])
		}
		f.Samples, f.sampleS = f.Samples[:maxSamples/2], 2*f.sampleS
	}
	f.Samples = append(f.Samples, sample)
}

func (s *Sample) merge(later Sample) {
	// Energy left and needed are kept as a pair, from the moment with the least margin.
	if margin := s.LeftS - s.NeededS; later.LeftS-later.NeededS < margin || !margin.Known() && later.LeftS.Known() {
		s.LeftS, s.NeededS = later.LeftS, later.NeededS
	}
	s.Ends = s.Ends || later.Ends
	s.FenceM, s.HeightM = worse(math.Min, s.FenceM, later.FenceM), worse(math.Max, s.HeightM, later.HeightM)
}

func worse(pick func(a, b float64) float64, a, b Number) Number {
	switch {
	case !a.Known():
		return b
	case !b.Known():
		return a
	}
	return Number(pick(float64(a), float64(b)))
}

// WriteHTML writes the report as one file, which may load nothing and run only our script.
func (f *Flight) WriteHTML(out io.Writer) error {
	f.finish()
	return writePage(out, "report", asset("kml.js")+asset("report.js"), f)
}

// WriteLogbook writes the page on a review of many logs.
func WriteLogbook(out io.Writer, review any) error {
	return writeFile(out, "logbook", asset("style.css")+asset("logbook.css"), asset("draw.js")+asset("logbook.js"), review)
}

func writePage(out io.Writer, name, script string, content any) error {
	return writeFile(out, name, asset("style.css"), sharedScript()+asset("plot.js")+script, content)
}

func writeFile(out io.Writer, name, style, script string, content any) error {
	policy := fmt.Sprintf("default-src 'none'; script-src '%s'; style-src '%s'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'", digest(script), digest(style))
	data, err := json.Marshal(content) // which escapes <, so no text can end the element that holds it
	if err != nil {
		return err
	}
	// html/template would keep the linker from dropping unused methods, at a cost to the daemon's memory.
	_, err = strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{script}}", script, "{{flight}}", string(data)).WriteString(out, asset(name+".html"))
	return err
}

func (f *Flight) finish() {
	slices.SortStableFunc(f.Events, func(a, b Event) int { return int(1000 * (a.T - b.T)) })
	for _, kind := range slices.Sorted(maps.Keys(f.kinds)) {
		if n := f.kinds[kind]; n > maxReportedKind {
			f.Warnings = append(f.Warnings, fmt.Sprintf("Only the first %d of %d %s events are listed", maxReportedKind, n, kind))
		}
	}
	if f.Track = f.track.points; f.airspace == nil {
		return
	}
	for _, site := range f.airspace.Sites {
		f.Sites = append(f.Sites, Site{Name: site.Name, Role: RoleOf(site), Position: Point(site.Ground.Point), Reach: Unknown, FlightS: Number(math.NaN())})
	}
	centre, spanM := f.airspace.Source.Home.Point, 0.0
	if len(f.Track) > 0 {
		centre = orb.Point(f.Track[0])
	}
	for _, p := range f.Track {
		spanM = max(spanM, geo.DistanceM(centre, orb.Point(p)))
	}
	f.Map = drawMap(f.airspace, centre, 2*spanM)
}

// sharedScript is the drawing code that every page begins with.
func sharedScript() string {
	return asset("draw.js") + asset("steer.js") + asset("view.js") + asset("marks.js") + asset("relief.js") + asset("map.js")
}

func asset(name string) string {
	text, _ := assets.ReadFile("assets/" + name) // it is embedded
	return string(text)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
