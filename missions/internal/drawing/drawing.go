// Package drawing is what an operator's file holds, whatever its format. The
// readers fill it in and make no choice that depends on what the file is for.
package drawing

import (
	"fmt"
	"math"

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
)

// ErrTooManyVertices is the error past MaxVertices.
var ErrTooManyVertices = fmt.Errorf("the file has more than %d vertices, counting one for each kilometre of edge", MaxVertices)

// Drawing is the contents of one file.
type Drawing struct {
	Format   string
	Areas    []Area
	Lines    []Area // each has its Line, and no outline yet
	Points   []Point
	Route    Route
	Notes    []Note
	Valid    geofence.Period // of the whole set, if its publisher says
	Vertices int

	meanings map[string]meaning // of the properties' names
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

// Area is a polygon or, if that is nil, a circle.
type Area struct {
	Label
	Role           Role
	Polygon        orb.Polygon
	Centre         orb.Point
	RadiusM        float64
	Line           orb.LineString // what the file has in place of an outline
	WidthM         float64        // of the line; 0 if none is given
	Floor, Ceiling geofence.Limit
	Periods        []geofence.Period

	// Damage says why the outline could not be read whole. Polygon then holds
	// the vertices that could be.
	Damage error
	// Ambiguity says why the height limits were widened, which is safe only for a keep-out.
	Ambiguity error
	// Margin is a radius or buffer given for a polygon or line. It is not applied to the shape.
	Margin *Margin

	hasFloor, hasCeiling bool // the file gives the limit, even if as "none"
}

// Margin is a distance round a shape.
type Margin struct {
	Key     string
	RadiusM float64 // from the shape's middle; +Inf if it is from its edge, or is not understood
}

// Part returns the i'th of an area's n parts.
func (a Area) Part(i, n int) Area {
	if n > 1 {
		a.part += fmt.Sprintf(" part %d", i+1)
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

// Add counts an area against the limits. Long edges count because they are cut
// into short ones, so a small file could otherwise fill the memory.
func (d *Drawing) Add(a Area) error {
	d.Vertices++
	for _, ring := range a.Polygon {
		for i, p := range ring {
			d.Vertices += 1 + int(geo.DistanceM(p, ring[(i+1)%len(ring)])/1000)
		}
	}
	if err := d.checkRoom(a.Label); err != nil {
		return err
	}
	d.Areas = append(d.Areas, a)
	return nil
}

// AddLine keeps a line until it is known whether it is an outline, a corridor or neither.
func (d *Drawing) AddLine(a Area, line orb.Ring) error {
	if a.Line = orb.LineString(line); a.Damage != nil {
		a.Polygon = orb.Polygon{line}
		return d.Add(a)
	}
	d.Vertices += 1 + len(line)
	if err := d.checkRoom(a.Label); err != nil {
		return err
	}
	d.Lines = append(d.Lines, a)
	return nil
}

func (d *Drawing) checkRoom(about Label) error {
	switch {
	case d.Vertices > MaxVertices:
		return fmt.Errorf("%s: %w", about, ErrTooManyVertices)
	case len(d.Areas)+len(d.Lines) == MaxAreas:
		return fmt.Errorf("%s: the file has more than %d areas", about, MaxAreas)
	}
	return nil
}

// addPoint leaves out a point at 0, 0, which is how tools write "not set".
func (d *Drawing) addPoint(p Point) error {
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
