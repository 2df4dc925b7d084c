package kml

import (
	"cmp"
	"errors"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// solid is a shape with the other faces that stand on its outline. KML has no volumes, so
// airspace is drawn as a floor, a roof and an upright wall for each edge, or as some of those.
type solid struct {
	shape
	faces []*shape // with the shape itself, if it was drawn
}

// assemble joins the faces of each solid. Any other shape stays as it is.
func assemble(shapes []shape) (solids []*solid) {
	var walls []*shape
	byVertex := map[orb.Point][]*solid{}
	for i := range shapes {
		s := &shapes[i]
		switch {
		case s.kind != "Point" && s.kind != "Polygon" && s.extruded && s.isWhole(): // a path drawn as a wall
			solids = append(solids, &solid{*s, []*shape{s}})
		case s.kind != "Polygon" || !s.isWhole():
			solids = append(solids, &solid{shape: *s})
		case len(shapes) > 1 && s.highM > s.lowM && len(footprint(s)) == 2:
			walls = append(walls, s)
		default:
			// Faces are indexed by their smallest vertex, because a floor may wind the opposite way to its roof.
			corners := footprint(s)
			sharing := byVertex[corners[0]]
			at := slices.IndexFunc(sharing, func(other *solid) bool { return other.hasOutlineOf(s, corners) })
			if at >= 0 {
				sharing[at].faces = append(sharing[at].faces, s)
				continue
			}
			solids = append(solids, &solid{*s, []*shape{s}})
			if len(sharing) < maxSharing {
				byVertex[corners[0]] = append(sharing, solids[len(solids)-1])
			}
		}
	}
	if len(walls) == 0 {
		return solids
	}
	return append(solids, enclose(standOn(solids, walls))...)
}

// Beyond this many outlines at one vertex, the rest are not searched for each other's faces.
const maxSharing = 16

func (s *solid) hasOutlineOf(face *shape, corners []orb.Point) bool {
	return len(s.holes) == len(face.holes) && slices.Equal(footprint(&s.shape), corners)
}

// footprint returns the distinct vertices of a shape's outer ring, in sorted order.
func footprint(s *shape) []orb.Point {
	vertices := slices.Clone(s.outer[0])
	slices.SortFunc(vertices, func(a, b orb.Point) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	return slices.Compact(vertices)
}

func edgeUnder(wall *shape) geofence.Edge {
	ends := footprint(wall)
	return geofence.EdgeOf(ends[0], ends[1])
}

// standOn assigns each wall to the solid whose edge it stands on, and returns the walls that match none.
func standOn(solids []*solid, walls []*shape) (loose []*shape) {
	owners := map[geofence.Edge][]*solid{}
	for _, s := range solids {
		for _, ring := range slices.Concat(s.outer, s.holes) {
			for i, vertex := range ring {
				if edge := geofence.EdgeOf(vertex, ring[(i+1)%len(ring)]); s.faces != nil && len(owners[edge]) < maxSharing {
					owners[edge] = append(owners[edge], s)
				}
			}
		}
	}
	for _, wall := range walls {
		switch under := owners[edgeUnder(wall)]; len(under) {
		case 0:
			loose = append(loose, wall)
		case 1: // a wall shared by two solids gives the heights of neither
			under[0].faces = append(under[0].faces, wall)
		}
	}
	return loose
}

// enclose follows walls that have no floor or roof from end to end, and makes a solid of each loop.
func enclose(walls []*shape) (solids []*solid) {
	meeting, used := map[orb.Point][]*shape{}, map[*shape]bool{}
	for _, wall := range walls {
		for _, end := range edgeUnder(wall) {
			meeting[end] = append(meeting[end], wall)
		}
	}
	next := func(at orb.Point) *shape {
		for len(meeting[at]) > 0 {
			wall := meeting[at][0]
			if meeting[at] = meeting[at][1:]; !used[wall] {
				return wall
			}
		}
		return nil
	}
	for _, wall := range walls {
		if used[wall] {
			continue
		}
		s, ring := &solid{shape: shape{kind: "Polygon"}}, orb.Ring{edgeUnder(wall)[0]}
		for ; wall != nil; wall = next(ring[len(ring)-1]) {
			ends := edgeUnder(wall)
			if ends[0] != ring[len(ring)-1] {
				ends[1] = ends[0]
			}
			used[wall], ring, s.faces = true, append(ring, ends[1]), append(s.faces, wall)
		}
		if s.outer = []orb.Ring{ring}; !ring.Closed() {
			s.kind = "LineString"
		}
		solids = append(solids, s)
	}
	return solids
}

// setHeights reports whether the faces give a floor or a ceiling.
func (s *solid) setHeights(a *drawing.Area) bool {
	const levelM = 1
	var floor, ceiling geofence.Limit
	var grounded, sloping, mixed bool
	for _, face := range s.faces {
		low, high := geofence.Limit{Metres: face.lowM, Datum: face.datum}, geofence.Limit{Metres: face.highM, Datum: face.datum}
		switch grounded = grounded || face.extruded || face.datum == geofence.Unlimited || face.highM == 0; {
		case face.datum == geofence.Unlimited || face.highM == 0:
			continue
		case ceiling.Datum == geofence.Unlimited:
			floor, ceiling = low, high
		case face.datum != ceiling.Datum:
			mixed = true
		default:
			floor.Metres, ceiling.Metres = min(floor.Metres, low.Metres), max(ceiling.Metres, high.Metres)
		}
		sloping = sloping || face.highM-face.lowM > levelM && len(footprint(face)) > 2
	}
	switch {
	case ceiling.Datum == geofence.Unlimited, !grounded && (len(s.faces) == 1 || floor == ceiling && !mixed):
		return false // a flat sheet encloses nothing
	case mixed:
		a.Ambiguity = errors.New("its faces are measured from both the ground and sea level, so it has no floor or ceiling")
		return true
	case sloping:
		a.Ambiguity = errors.New("its floor or its roof slopes, and is taken at its widest")
	}
	if grounded {
		floor = geofence.Limit{}
	}
	a.LimitBelow(floor)
	a.LimitAbove(ceiling)
	return true
}
