package missions

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// zones turns the areas into zones. If unlabelled areas are left unlabelled, they
// are returned as keep-ins, and their faults are only warned of.
func (f file) zones(unlabelled drawing.Role) (keepIn, keepOut []geofence.Zone, err error) {
	// One damaged area must not spoil the rest, but with no rest the file is at fault.
	if len(f.Areas) > 0 && !slices.ContainsFunc(f.Areas, func(a drawing.Area) bool { return a.Damage == nil }) {
		return nil, nil, fmt.Errorf("%s: %w", f.Areas[0].Label, f.Areas[0].Damage)
	}
	var lost error
	for _, a := range slices.Concat(f.Areas, f.unswapped(unlabelled)) {
		role := cmp.Or(a.Role, unlabelled)
		if role == drawing.Unrestricted {
			f.Note(a.Label, "NO_RESTRICTION, so it is not a keep-out")
			continue
		}
		shape, fault := shapeOf(a)
		if err := cmp.Or(fault, a.Doubt); err != nil && role == drawing.KeepIn {
			return nil, nil, fmt.Errorf("%s: cannot be a keep-in: %w", a.Label, err)
		}
		if a.Doubt != nil {
			f.Note(a.Label, a.Doubt.Error())
		}
		if fault != nil {
			if shape = f.cover(a, role, shape, fault); shape == nil {
				lost = cmp.Or(lost, fmt.Errorf("%s: %w", a.Label, fault))
				continue
			}
		}
		zone := geofence.Zone{Name: f.nameOf(a.Label), Shape: shape, Floor: a.Floor, Ceiling: a.Ceiling, Periods: a.Periods}
		if role == drawing.KeepOut {
			keepOut = append(keepOut, zone)
		} else {
			keepIn = append(keepIn, zone)
		}
	}
	if len(keepIn)+len(keepOut) == 0 {
		return nil, nil, lost
	}
	return keepIn, keepOut, nil
}

// shapeOf returns a shape as well as an error if it is whole but has no clear inside.
func shapeOf(a drawing.Area) (*geofence.Shape, error) {
	switch {
	case a.Damage != nil:
		return nil, a.Damage
	case a.Polygon == nil:
		return geofence.Circle(a.Centre, a.RadiusM)
	}
	s, err := geofence.Polygon(a.Polygon)
	if err != nil {
		return nil, err
	}
	return s, s.Fault()
}

// cover warns of a faulty area, and returns a keep-out that holds all that is
// known of it, or nil if there can be none.
func (f file) cover(a drawing.Area, role drawing.Role, s *geofence.Shape, fault error) *geofence.Shape {
	how := "keeping out of all that its rings enclose, holes included"
	if s == nil && a.Damage == nil {
		s, how = withoutCollapsedHoles(a.Polygon), "keeping out of the polygon without its collapsed holes"
	}
	if s == nil {
		s, how = circleRound(slices.Concat(a.Polygon...))
	}
	if role == drawing.Unlabelled {
		how = "refused under fence.keep_in; under fence.keep_out, " + how
	}
	f.Warn(a.Label, "%v; %s", fault, how)
	return s
}

func withoutCollapsedHoles(p orb.Polygon) *geofence.Shape {
	var sound orb.Polygon
	for i, ring := range p {
		if _, err := geofence.Polygon(orb.Polygon{ring}); err == nil || i == 0 {
			sound = append(sound, ring)
		}
	}
	s, _ := geofence.Polygon(sound) // nil if the fault is in the outer ring
	return s
}

func circleRound(vertices orb.Ring) (s *geofence.Shape, how string) {
	const lost = "NOT ENFORCED, as its extent is unknown"
	if len(vertices) == 0 {
		return nil, lost
	}
	var reachM float64
	for _, vertex := range vertices {
		reachM = max(reachM, geo.DistanceM(vertices[0], vertex))
	}
	radiusM := math.Ceil(reachM*1.01 + 1) // the ground is a little longer than the straight line
	s, err := geofence.Circle(vertices[0], radiusM)
	if err != nil {
		return nil, lost
	}
	return s, fmt.Sprintf("keeping %.0f m from its first vertex, which covers all that could be read", radiusM)
}

// unswapped finds the areas of a large set that lie far from the rest, but among
// them once latitude and longitude change places. It warns of each, and returns
// a corrected copy of those that are keep-outs.
func (f file) unswapped(unlabelled drawing.Role) (copies []drawing.Area) {
	const largeSet, strayM = 10, 500e3
	anchor := func(a drawing.Area) orb.Point {
		if a.Polygon == nil {
			return a.Centre
		}
		return a.Polygon[0][0]
	}
	placed := slices.DeleteFunc(slices.Clone(f.Areas), func(a drawing.Area) bool {
		return a.Damage != nil || a.Polygon != nil && len(a.Polygon[0]) == 0
	})
	if len(placed) < largeSet {
		return nil
	}
	quantile := func(q float64, of func(orb.Point) float64) float64 {
		values := make([]float64, len(placed))
		for i, a := range placed {
			values[i] = of(anchor(a))
		}
		slices.Sort(values)
		return values[int(q*float64(len(values)-1))]
	}
	middle := orb.Point{quantile(0.5, orb.Point.Lon), quantile(0.5, orb.Point.Lat)}
	offM := func(p orb.Point) float64 { return geo.DistanceM(middle, p) }
	reachM := max(2*quantile(0.9, offM), drawing.FarM)
	swap := func(p orb.Point) orb.Point { return orb.Point{p[1], p[0]} }
	for _, a := range placed {
		if p := anchor(a); offM(p) < reachM+strayM || !geo.Valid(swap(p)) || offM(swap(p)) > reachM {
			continue
		}
		const stray = "it is far from the other zones, as if latitude and longitude were swapped"
		if cmp.Or(a.Role, unlabelled) != drawing.KeepOut {
			f.Warn(a.Label, stray)
			continue
		}
		f.Warn(a.Label, stray+"; keeping out of both places")
		a.Centre, a.Polygon = swap(a.Centre), a.Polygon.Clone()
		for _, ring := range a.Polygon {
			for i := range ring {
				ring[i] = swap(ring[i])
			}
		}
		copies = append(copies, a)
	}
	return copies
}
