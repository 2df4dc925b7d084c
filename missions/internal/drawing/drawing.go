// Package drawing is what an operator's file holds, whatever its format. The
// readers fill it in and make no choice that depends on what the file is for.
package drawing

import (
	"fmt"
	"html"
	"math"
	"regexp"
	"strings"
	"unicode"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// MaxBytes limits a file, and what an archive unpacks to.
	MaxBytes = 64 << 20
	// MaxVertices limits the vertices of a file.
	MaxVertices = 1_000_000
	// MaxAreas limits the polygons and circles of a file, and also its points.
	MaxAreas = 100_000

	maxNameRunes = 100
)

// ErrTooManyVertices is the error past MaxVertices.
var ErrTooManyVertices = fmt.Errorf("the file has more than %d vertices, counting one for each kilometre of edge", MaxVertices)

// Drawing is the contents of one file.
type Drawing struct {
	Format   string
	Areas    []Area
	Points   []Point
	Route    Route
	Vertices int

	warnings []warning
	noted    map[string]int // the index in warnings of each note
}

type warning struct {
	text    string
	repeats int
}

// Role is what the file itself says that an area is for.
type Role uint8

// The roles.
const (
	Unlabelled Role = iota
	KeepIn
	KeepOut
	Unrestricted
)

// Label tells an operator which thing in the file is meant.
type Label struct {
	Name  string // may be empty
	Place string // such as "feature 3"
}

func (l Label) String() string {
	if l.Name == "" {
		return l.Place
	}
	return fmt.Sprintf("%s (%q)", l.Place, l.Name)
}

// Area is a polygon or, if that is nil, a circle.
type Area struct {
	Label
	Role           Role
	Polygon        orb.Polygon
	FromLine       bool // the file has a closed line, not a polygon
	Centre         orb.Point
	RadiusM        float64
	Floor, Ceiling geofence.Limit
	Periods        []geofence.Period

	// Damage says why the outline could not be read whole. Polygon then holds
	// the vertices that could be.
	Damage error
	// Doubt says why the heights were widened, which only suits a keep-out.
	Doubt error
}

// Part returns the i'th of an area's n parts.
func (a Area) Part(i, n int) Area {
	if n > 1 {
		a.Place = fmt.Sprintf("%s part %d", a.Place, i+1)
	}
	return a
}

// Point is a place that may serve as a landing site.
type Point struct {
	Label
	At      orb.Point
	Rally   bool
	HeightM float64 // of a rally point, above home
}

// Warn records something about one thing in the file.
func (d *Drawing) Warn(about Label, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if about != (Label{}) {
		text = about.String() + ": " + text
	}
	d.warnings = append(d.warnings, warning{text: text})
}

// Note is like Warn, but names only the first thing that a text is said of.
func (d *Drawing) Note(about Label, text string) {
	if i, said := d.noted[text]; said {
		if about != (Label{}) {
			d.warnings[i].repeats++
		}
		return
	}
	if d.noted == nil {
		d.noted = map[string]int{}
	}
	d.noted[text] = len(d.warnings)
	d.Warn(about, "%s", text)
}

// NoteHeight says, once, that the third number of a position is not used.
func (d *Drawing) NoteHeight() {
	d.Note(Label{}, "heights in coordinates are ignored: they set no floor or ceiling")
}

// Warnings returns what has been recorded, each after prefix.
func (d *Drawing) Warnings(prefix string) []string {
	var all []string
	for _, w := range d.warnings {
		if w.repeats > 0 {
			w.text += fmt.Sprintf(" (and %d more)", w.repeats)
		}
		all = append(all, prefix+w.text)
	}
	return all
}

// Add counts an area against the limits. Long edges count because they are cut
// into short ones, so a small file could otherwise fill the memory.
func (d *Drawing) Add(a Area) error {
	d.Vertices++
	for _, ring := range a.Polygon {
		for i, p := range ring {
			d.Vertices += 1 + int(geo.DistanceM(p, ring[(i+1)%len(ring)])/1000)
		}
	}
	switch {
	case d.Vertices > MaxVertices:
		return fmt.Errorf("%s: %w", a.Label, ErrTooManyVertices)
	case len(d.Areas) == MaxAreas:
		return fmt.Errorf("%s: the file has more than %d areas", a.Label, MaxAreas)
	}
	d.Areas = append(d.Areas, a)
	return nil
}

// AddLine takes a line that closes as the outline of an area.
func (d *Drawing) AddLine(a Area, line orb.Ring) error {
	const closedM = 0.2 // more than rounding to six decimals moves a vertex
	if a.Damage == nil {
		if len(line) < 4 || geo.DistanceM(line[0], line[len(line)-1]) > closedM {
			d.Warn(a.Label, "ignored: a LineString that does not close is not an area")
			return nil
		}
		d.Note(a.Label, "a closed LineString is read as the outline of an area")
		line[len(line)-1] = line[0]
	}
	a.Polygon, a.FromLine = orb.Polygon{line}, true
	return d.Add(a)
}

// AddPoint leaves out a point at 0, 0, which is how tools write "not set".
func (d *Drawing) AddPoint(p Point) error {
	switch err := CheckDegrees(p.At); {
	case err != nil:
		return fmt.Errorf("%s: %w", p.Label, err)
	case len(d.Points) == MaxAreas:
		return fmt.Errorf("%s: the file has more than %d points", p.Label, MaxAreas)
	case !geo.Valid(p.At):
		d.Warn(p.Label, "ignored: 0, 0 is not a place")
	default:
		d.Points = append(d.Points, p)
	}
	return nil
}

// CheckDegrees guesses the cause of a coordinate that is out of range.
func CheckDegrees(p orb.Point) error {
	lon, lat := math.Abs(p.Lon()), math.Abs(p.Lat())
	var cause string
	switch {
	case lon <= 180 && lat <= 90:
		return nil
	case lon <= 90 && lat <= 180:
		cause = "latitude and longitude look swapped"
	case lon <= 360 && lat <= 90:
		cause = "longitude runs from -180 to 180"
	case lon > 360 && lat > 360:
		cause = "these look like projected coordinates, so export the file as WGS84 (EPSG:4326)"
	default:
		cause = "positions are in decimal degrees"
	}
	return fmt.Errorf("longitude %.10g, latitude %.10g is out of range: %s", p.Lon(), p.Lat(), cause)
}

var htmlTag = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)

// TidyName makes a name one short line of plain text.
func TidyName(name string) string {
	if strings.Contains(name, "</") {
		name = html.UnescapeString(htmlTag.ReplaceAllString(name, " "))
	}
	words := strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	})
	return fmt.Sprintf("%.*s", maxNameRunes, strings.Join(words, " "))
}
