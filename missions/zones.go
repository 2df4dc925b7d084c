package missions

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/paulmach/orb"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	maxZoneFileBytes = 64 << 20
	maxZoneVertices  = 1_000_000
	maxZoneNameRunes = 100
)

// LoadKeepIn reads the areas of a GeoJSON file as zones to stay inside, one for
// each polygon or circle. Whatever else the file holds is named in a warning. An
// area with no clear inside is an error, as is a file with no area at all.
//
// A file may hold up to 64 MiB and a million vertices, where each full kilometre
// of an edge counts as one more.
func LoadKeepIn(path string) (zones []geofence.Zone, warnings []string, err error) {
	return loadZones(path, (*drawing).keepIn)
}

// LoadKeepOut is like [LoadKeepIn] for zones to stay out of, except that an area
// with no clear inside is named in a warning and covers at least what was drawn.
func LoadKeepOut(path string) (zones []geofence.Zone, warnings []string, err error) {
	return loadZones(path, (*drawing).keepOut)
}

// drawing is what a zone file holds, whatever its format.
type drawing struct {
	areas    []area
	warnings []string
	vertices int
}

// area is a polygon or, if that is nil, a circle.
type area struct {
	name    string // may be empty
	place   string // where it is in the file, such as "feature 3"
	polygon orb.Polygon
	centre  orb.Point
	radiusM float64
}

// shaper makes a keep-in or a keep-out of an area.
type shaper func(*drawing, area) (*geofence.Shape, error)

func loadZones(path string, shape shaper) ([]geofence.Zone, []string, error) {
	text, err := readZoneText(path)
	if err != nil {
		return nil, nil, err
	}
	var d drawing
	if err := d.readGeoJSON(text); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	zones, err := d.zones(filepath.Base(path), shape)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	for i, warning := range d.warnings {
		d.warnings[i] = path + ": " + warning
	}
	return zones, d.warnings, nil
}

func readZoneText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, maxZoneFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > maxZoneFileBytes {
		return nil, fmt.Errorf("%s: larger than %d MiB", path, maxZoneFileBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// label names the area in a message.
func (a area) label() string {
	if a.name == "" {
		return a.place
	}
	return fmt.Sprintf("%s (%q)", a.place, a.name)
}

func (d *drawing) warn(a area, format string, args ...any) {
	d.warnings = append(d.warnings, a.label()+": "+fmt.Sprintf(format, args...))
}

// add counts an area against the limit. Long edges count because they are cut
// into short ones, so a small file could otherwise fill the memory.
func (d *drawing) add(a area) error {
	d.vertices++
	for _, ring := range a.polygon {
		for i, p := range ring {
			d.vertices += 1 + int(geo.DistanceM(p, ring[(i+1)%len(ring)])/1000)
		}
	}
	if d.vertices > maxZoneVertices {
		return fmt.Errorf("the file has more than %d vertices, counting one for each kilometre of edge", maxZoneVertices)
	}
	d.areas = append(d.areas, a)
	return nil
}

func (d *drawing) zones(fileName string, shape shaper) ([]geofence.Zone, error) {
	if len(d.areas) == 0 {
		if len(d.warnings) > 0 {
			return nil, fmt.Errorf("no area in the file: %s", d.warnings[0])
		}
		return nil, errors.New("no area in the file")
	}
	zones := make([]geofence.Zone, len(d.areas))
	for i, a := range d.areas {
		s, err := shape(d, a)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.label(), err)
		}
		zones[i] = geofence.Zone{Name: a.name, Shape: s}
		if a.name == "" {
			zones[i].Name = fileName + " " + a.place
		}
	}
	return zones, nil
}

func (a area) shape() (*geofence.Shape, error) {
	if a.polygon == nil {
		return geofence.Circle(a.centre, a.radiusM)
	}
	return geofence.Polygon(a.polygon)
}

func (*drawing) keepIn(a area) (*geofence.Shape, error) {
	s, err := a.shape()
	if err != nil {
		return nil, err
	}
	return s, s.Fault()
}

func (d *drawing) keepOut(a area) (*geofence.Shape, error) {
	s, err := a.shape()
	if err != nil {
		cover, how := coverDegenerate(a.polygon)
		if cover == nil {
			return nil, err
		}
		d.warn(a, "%v; %s", err, how)
		s = cover
	}
	if fault := s.Fault(); fault != nil {
		d.warn(a, "%v; keeping out of all that its rings enclose, holes included", fault)
	}
	return s, nil
}

// coverDegenerate returns a keep-out for a polygon in which a ring has collapsed
// to a line or a point, and says how it was made. It returns nil if it cannot.
func coverDegenerate(p orb.Polygon) (cover *geofence.Shape, how string) {
	if len(p) == 0 || len(p[0]) == 0 {
		return nil, ""
	}
	sound := orb.Polygon{p[0]}
	for _, hole := range p[1:] {
		if _, err := geofence.Polygon(orb.Polygon{hole}); err == nil {
			sound = append(sound, hole)
		}
	}
	if s, err := geofence.Polygon(sound); err == nil {
		return s, "keeping out of the polygon without its collapsed holes"
	}

	var reachM float64
	for _, ring := range p {
		for _, vertex := range ring {
			reachM = max(reachM, geo.DistanceM(p[0][0], vertex))
		}
	}
	radiusM := math.Ceil(reachM*1.01 + 1) // the ground is a little longer than the straight line
	s, err := geofence.Circle(p[0][0], radiusM)
	if err != nil {
		return nil, ""
	}
	return s, fmt.Sprintf("keeping %.0f m from its first vertex, which covers it", radiusM)
}

// checkDegrees guesses the cause of a coordinate that is out of range.
func checkDegrees(p orb.Point) error {
	lon, lat := math.Abs(p.Lon()), math.Abs(p.Lat())
	var cause string
	switch {
	case lon <= 180 && lat <= 90:
		return nil
	case lon <= 90 && lat <= 180:
		cause = "latitude and longitude look swapped"
	case lon <= 360 && lat <= 90:
		cause = "longitude runs from -180 to 180"
	default:
		cause = "these look like projected coordinates, so export the file as WGS84 (EPSG:4326)"
	}
	return fmt.Errorf("longitude %.10g, latitude %.10g is out of range: %s", p.Lon(), p.Lat(), cause)
}

// tidyZoneName makes a name one short line of text.
func tidyZoneName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0xa0 })
	return fmt.Sprintf("%.*s", maxZoneNameRunes, strings.Join(words, " "))
}
