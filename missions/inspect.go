package missions

import (
	"fmt"
	"math"
	"path/filepath"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// Inspection is all that a file holds. Its counts are as found in the file, so
// they include areas that become no zone.
type Inspection struct {
	Plan
	Format                         string
	Waypoints                      int // items that have a position, without home
	Polygons, Circles, ClosedLines int
	Unlabelled                     bool // KeepIn holds areas that could as well be keep-outs
}

// Inspect reads a file in one of the [Formats] or, given "", in the one it seems
// to have. Unlike the loaders, it only warns of a fault in an unlabelled area, or
// of a route that the file leaves to the ground station.
func Inspect(path, format string) (Inspection, error) {
	d, err := read(path, format)
	if err != nil {
		return Inspection{}, err
	}
	in, err := file{d, filepath.Base(path)}.inspect()
	if err != nil {
		return Inspection{}, fmt.Errorf("%s: %w", path, err)
	}
	return in, nil
}

func (f file) inspect() (in Inspection, err error) {
	switch {
	case f.Route.Damage != nil:
		return in, f.Route.Damage
	case f.Route.Unknown != nil:
		f.Warn(drawing.Label{}, "the route is unknown: %v", f.Route.Unknown)
	case len(f.Route.Items)+len(f.Areas)+len(f.Points) == 0:
		return in, f.lacks("mission, area or landing site")
	}
	in = Inspection{Plan: planOf(Contents{Sites: f.sites()}, f.Route), Format: f.Format}
	for _, item := range in.Mission {
		if drawing.IsWaypoint(item) {
			in.Waypoints++
		}
	}
	for _, a := range f.Areas {
		in.Unlabelled = in.Unlabelled || a.Role == drawing.Unlabelled
		switch {
		case a.FromLine:
			in.ClosedLines++
		case a.Polygon != nil:
			in.Polygons++
		case a.RadiusM != 0:
			in.Circles++
		}
	}
	in.KeepIn, in.KeepOut, err = f.zones(drawing.Unlabelled)
	in.Warnings = f.Warnings("")
	return in, err
}

// At returns the clearance at p, whatever the height and the date, where any
// keep-in will do.
func (in Inspection) At(p orb.Point) geofence.Clearance {
	keepOut := flatten(in.KeepOut)
	distancesM := make([]float64, len(in.KeepIn))
	deepestM := math.Inf(-1)
	for i, zone := range in.KeepIn {
		distancesM[i] = zone.Shape.DistanceM(p)
		deepestM = max(deepestM, distancesM[i])
	}
	// Uniting a national set is slow, so start from the nearest keep-ins, and take
	// in more for as long as one could move the boundary that was found.
	var clearance geofence.Clearance
	for reachM, united := math.Abs(deepestM), -1; ; reachM = math.Abs(clearance.Metres) {
		var near []geofence.Zone
		for i, zone := range in.KeepIn {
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
