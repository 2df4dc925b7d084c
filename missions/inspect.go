package missions

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// Inspection is all that a file holds. Its counts are as found in the file, so
// they include areas that become no zone.
type Inspection struct {
	Plan
	Format                                    string
	Waypoints                                 int // items that have a position, without home
	Polygons, Circles, ClosedLines, OpenLines int
	Unlabelled                                bool // KeepIn holds areas that could as well be keep-outs
	Choices                                   []Choosable

	drawn Contents // with long edges as geodesics
}

// Choosable is an area or a line, with all that [Choice] can pick it by.
type Choosable struct {
	Name    string   `json:"name"`
	ID      string   `json:"id,omitempty"`
	Place   string   `json:"place"`
	Folders []string `json:"folders,omitempty"`
	Types   []string `json:"types,omitempty"`
	Hidden  bool     `json:"hidden,omitempty"`
	IsLine  bool     `json:"line,omitempty"`
}

// Inspect reads a file in one of the [Formats] or, given "", in the one it seems
// to have. Unlike the loaders, it only warns of a fault in an unlabelled area, or
// of a route that the file leaves to the ground station.
func Inspect(path, format string) (Inspection, error) {
	d, err := read(path, format)
	if err != nil {
		return Inspection{}, err
	}
	in, err := newFile(d, path, Choice{GroundKnown: true}).inspect()
	if err != nil {
		return Inspection{}, fmt.Errorf("%s: %w", path, err)
	}
	return in, nil
}

func (f *file) inspect() (in Inspection, err error) {
	switch {
	case f.Route.Damage != nil:
		return in, f.Route.Damage
	case f.Route.Unknown != nil:
		f.caution(drawing.Label{}, fmt.Sprint("the route is unknown: ", f.Route.Unknown))
	case len(f.Route.Items)+len(f.Areas)+len(f.Lines)+len(f.Points) == 0:
		return in, f.lacks("mission, area or landing site")
	}
	in = Inspection{Plan: planOf(f.Route), Format: f.Format}
	in.Sites = f.sites()
	for _, item := range in.Mission {
		if drawing.IsWaypoint(item) {
			in.Waypoints++
		}
	}
	for _, a := range slices.Concat(f.Areas, f.Lines) {
		if n := len(in.Choices); n == 0 || in.Choices[n-1].Place != a.Place {
			in.Choices = append(in.Choices, Choosable{a.Name, a.ID, a.Place, a.Folders, a.Types, a.Hidden, a.Line != nil})
		}
		switch _, closes := closingGapM(a.Line); {
		case closes:
			in.ClosedLines++
		case a.Line != nil:
			in.OpenLines++
		case a.Polygon != nil:
			in.Polygons++
		case a.RadiusM != 0:
			in.Circles++
		}
	}
	f.outlineLines(drawing.Unlabelled)
	in.Unlabelled = slices.ContainsFunc(f.Areas, func(a drawing.Area) bool { return a.Role == drawing.Unlabelled })
	areas := slices.Clone(f.Areas)
	if in.KeepIn, in.KeepOut, err = f.zones(drawing.Unlabelled); err != nil {
		return in, err
	}
	in.Findings = slices.Clone(f.allFindings())
	for i := range in.Findings {
		in.Findings[i].File = "" // there is only the one
	}
	f.Areas, f.asDrawn = areas, true
	in.drawn.KeepIn, in.drawn.KeepOut, err = f.zones(drawing.Unlabelled)
	return in, err
}

// At returns the clearance at p from the union of the keep-ins, ignoring heights and dates. Edges are
// geodesics, unless that allows flight where the stricter reading of long edges does not.
func (in Inspection) At(p orb.Point) geofence.Clearance {
	drawn, strict := in.drawn.clearance(p), in.clearance(p)
	if drawn.Metres > 0 && strict.Metres <= 0 {
		return strict
	}
	return drawn
}

func (c *Contents) clearance(p orb.Point) geofence.Clearance {
	keepOut := flatten(c.KeepOut)
	distancesM := make([]float64, len(c.KeepIn))
	deepestM := math.Inf(-1)
	for i, zone := range c.KeepIn {
		distancesM[i] = zone.Shape.DistanceM(p)
		deepestM = max(deepestM, distancesM[i])
	}
	// The union of a national data set is slow to compute, so start with the nearest keep-ins and add more while
	// any could still move the nearest boundary.
	var clearance geofence.Clearance
	for reachM, united := math.Abs(deepestM), -1; ; reachM = math.Abs(clearance.Metres) {
		var near []geofence.Zone
		for i, zone := range c.KeepIn {
			if distancesM[i] >= -reachM-1 {
				near = append(near, zone)
			}
		}
		if len(near) <= united {
			return clearance
		}
		united = len(near)
		clearance = geofence.NewAirspace([][]geofence.Zone{flatten(near)}, keepOut, 0, time.Time{}).
			Between(0, 0).At(p)
	}
}

func flatten(zones []geofence.Zone) []geofence.Zone {
	flat := make([]geofence.Zone, len(zones))
	for i, zone := range zones {
		flat[i] = geofence.Zone{Name: zone.Name, Shape: zone.Shape}
	}
	return flat
}
