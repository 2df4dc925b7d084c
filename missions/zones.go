package missions

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// zones turns the areas into zones. If unlabelled areas are left unlabelled, they
// are returned as keep-ins, and their faults are only warned of. It uses up the keep-outs' polygons, so that a
// national set is never in memory twice.
func (f *file) zones(unlabelled drawing.Role) (keepIn, keepOut []geofence.Zone, err error) {
	// One damaged area must not reject the others, but if all are damaged the file is rejected.
	if len(f.Areas) > 0 && !f.AsFlown && !slices.ContainsFunc(f.Areas, func(a drawing.Area) bool { return a.Damage == nil }) {
		return nil, nil, fmt.Errorf("%s: %w", f.Areas[0].Label, f.Areas[0].Damage)
	}
	if err := f.refuseAmbiguousKeepIns(unlabelled); err != nil {
		return nil, nil, err
	}
	var lost error
	isSeam := f.seams(unlabelled)
	f.Areas = append(f.Areas, f.unswapped(unlabelled)...)
	for i, a := range f.Areas {
		role := cmp.Or(a.Role, unlabelled)
		if role == drawing.KeepOut {
			f.Areas[i].Polygon = nil
		}
		if role == drawing.Unrestricted {
			f.caution(a.Label, "NO_RESTRICTION, so it is not a keep-out")
			continue
		}
		shape, fault := f.shapeOf(&a, role == drawing.KeepOut, isSeam)
		if role == drawing.KeepIn && !f.AsFlown {
			if fault != nil {
				return nil, nil, fmt.Errorf("%s: cannot be a keep-in: %w", a.Label, fault)
			}
			if a.Ambiguity != nil {
				return nil, nil, fmt.Errorf("%s: cannot be a keep-in: %w; %s", a.Label, a.Ambiguity, stateHeights)
			}
		}
		if a.Ambiguity != nil {
			if finding := f.addFinding(Caution, a.Label, a.Ambiguity.Error(), inspectIt); a.Role == drawing.Unlabelled {
				finding.Fix = stateHeights
			}
		}
		f.noteMargin(&a, role)
		if fault != nil {
			if shape = f.cover(a, role, shape, fault); shape == nil {
				lost = cmp.Or(lost, fmt.Errorf("%s: %w", a.Label, fault))
				continue
			}
		}
		zone := geofence.Zone{Name: f.nameOf(a.Label), Shape: shape, Floor: a.Floor, Ceiling: a.Ceiling, Periods: a.Periods}
		if role != drawing.KeepOut {
			keepIn = append(keepIn, zone)
			continue
		}
		if zone.Ceiling.Datum == geofence.AboveGround && !f.GroundKnown {
			zone.Ceiling = geofence.Limit{}
			f.addFinding(Caution, a.Label, "its top is stated above the ground, whose height is not known, so it has no top", "list elevation files under terrain.files, or set terrain.flat: true if all the ground there is level with home")
		}
		keepOut = append(keepOut, zone)
	}
	if len(keepIn)+len(keepOut) == 0 && !f.AsFlown {
		return nil, nil, lost
	}
	return keepIn, keepOut, nil
}

const stateHeights = `state each limit once, as in "ceiling_agl_m": 120 or "floor_amsl_ft": 2000, and remove any other`

// noteMargin warns of a radius or buffer that is not applied. It is silent if the polygon is already that
// large, as when a map tool saves a circle as a polygon.
func (f *file) noteMargin(a *drawing.Area, role drawing.Role) {
	const drawnShare = 0.9
	if a.Margin == nil || f.extents[a.Place].reachM > drawnShare*a.Margin.RadiusM {
		return
	}
	text := fmt.Sprintf("%.40q is not applied: the shape is taken as drawn", a.Margin.Key)
	if role != drawing.KeepOut {
		f.caution(a.Label, text)
		return
	}
	finding := f.addFinding(NotEnforced, a.Label, text, "draw the zone at its full size, and remove that property")
	finding.ReachM += min(a.Margin.RadiusM, unknownReachM)
}

// seams finds the long edges that two keep-ins share.
func (f *file) seams(unlabelled drawing.Role) func(geofence.Edge) bool {
	uses := sync.OnceValue(func() map[geofence.Edge]int {
		uses := map[geofence.Edge]int{}
		for _, a := range f.Areas {
			for _, ring := range a.Polygon {
				for i, vertex := range ring {
					if edge := geofence.EdgeOf(vertex, ring[(i+1)%len(ring)]); cmp.Or(a.Role, unlabelled) != drawing.KeepOut && edge.ApartM() > 0 {
						uses[edge]++
					}
				}
			}
		}
		return uses
	})
	return func(edge geofence.Edge) bool { return uses()[edge] > 1 }
}

// shapeOf returns both a shape and an error if the outline is complete but has no well-defined interior.
func (f *file) shapeOf(a *drawing.Area, keepOut bool, isSeam func(geofence.Edge) bool) (*geofence.Shape, error) {
	switch {
	case a.Damage != nil:
		return nil, a.Damage
	case a.Polygon == nil:
		return geofence.Circle(a.Centre, a.RadiusM)
	}
	drawn, err := geofence.Polygon(a.Polygon)
	if err != nil {
		return nil, err
	}
	if drawn.Fault() != nil || f.asDrawn {
		return drawn, drawn.Fault()
	}
	strict, err := geofence.Strictest(a.Polygon, drawn, keepOut, func(edge geofence.Edge) bool { return !keepOut && isSeam(edge) })
	if err != nil {
		return drawn, err
	}
	if strict != drawn && a.Role == drawing.Unlabelled { // the operator cannot redraw a published zone or an autopilot's fence
		f.addFinding(Caution, a.Label, "a long edge runs one way on a globe and another in degrees, and the stricter of the two is used", "add vertices along it, to say which is meant")
	}
	return strict, strict.Fault()
}

// cover reports a faulty area and returns a keep-out that encloses all that could be read of it, or nil if
// that is impossible.
func (f *file) cover(a drawing.Area, role drawing.Role, s *geofence.Shape, fault error) *geofence.Shape {
	kind, how := Caution, "keeping out of all that its rings enclose, holes included"
	if s == nil && a.Damage == nil {
		s, how = withoutCollapsedHoles(a.Polygon), "keeping out of the polygon without its collapsed holes"
	}
	if s == nil {
		s, how = circleRound(slices.Concat(a.Polygon...))
	}
	if s == nil || a.Damage != nil { // what could not be read may lie anywhere
		kind = NotEnforced
	}
	if role == drawing.Unlabelled {
		how = "refused under fence.keep_in; under fence.keep_out, " + how
	}
	if finding := f.addFinding(kind, a.Label, fmt.Sprintf("%v; %s", fault, how), "mend the zone, "+exemptIt); kind == NotEnforced {
		finding.ReachM += unknownReachM
	}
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
	radiusM := math.Ceil(reachM*1.01 + 1) // distance over the ground is slightly longer than the chord
	s, err := geofence.Circle(vertices[0], radiusM)
	if err != nil {
		return nil, lost
	}
	return s, fmt.Sprintf("keeping %.0f m from its first vertex, which covers all that could be read", radiusM)
}

// unswapped finds the areas of a large set that lie far from the rest, but among
// them once latitude and longitude change places. It warns of each, and returns
// a corrected copy of those that are keep-outs.
func (f *file) unswapped(unlabelled drawing.Role) (copies []drawing.Area) {
	const largeSet, strayM = 10, 500e3
	anchor := func(a *drawing.Area) orb.Point {
		if a.Polygon == nil {
			return a.Centre
		}
		return a.Polygon[0][0]
	}
	var placed []*drawing.Area
	for i := range f.Areas {
		if a := &f.Areas[i]; a.Damage == nil && (a.Polygon == nil || len(a.Polygon[0]) > 0) {
			placed = append(placed, a)
		}
	}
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
	for _, original := range placed {
		a := *original
		if p := anchor(original); offM(p) < reachM+strayM || !geo.Valid(swap(p)) || offM(swap(p)) > reachM {
			continue
		}
		const stray = "it is far from the other zones, as if latitude and longitude were swapped"
		if cmp.Or(a.Role, unlabelled) != drawing.KeepOut {
			f.caution(a.Label, stray)
			continue
		}
		f.caution(a.Label, stray+"; keeping out of both places")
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
