package geofence

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	clipper "github.com/ctessum/go.clipper"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// The line is widened on a flat map, which within this distance of its middle is true to 0.04%.
	maxCorridorReachM   = 300e3
	maxCorridorVertices = 20_000
	// With this many edges to a half circle, a round end is cut by 0.12% of its radius.
	halfCircleEdges = 32
	// Clipper is exact because it works in whole numbers, of this unit.
	gridM = 0.001
	// Edges this short run the same way however they are read.
	corridorEdgeM = 1000
	joinSlackM    = 0.01
)

// Corridor returns the outline of the ground within half of widthM of a line.
func Corridor(line orb.LineString, widthM float64) (orb.Polygon, error) {
	switch {
	case len(line) < 2:
		return nil, errors.New("a corridor needs a line of two or more vertices")
	case len(line) > maxCorridorVertices:
		return nil, fmt.Errorf("a corridor's line may have %d vertices, and this has %d", maxCorridorVertices, len(line))
	case !(widthM >= 1 && widthM <= maxCorridorReachM):
		return nil, fmt.Errorf("a corridor's width must be from 1 m to %.0f km, not %.10g m", maxCorridorReachM/1000, widthM)
	}
	middle := line[len(line)/2]
	flat := make([]geo.Vec, len(line))
	for i, vertex := range line {
		distanceM := surface.GroundM(geo.DistanceM(middle, vertex))
		if !(distanceM <= maxCorridorReachM) {
			return nil, fmt.Errorf("vertex %d is over %.0f km from the middle of the line", i+1, maxCorridorReachM/1000)
		}
		flat[i] = geo.Offset(middle, vertex).Unit().Scale(distanceM)
	}
	// With the slack, lanes that are exactly one width apart overlap and do not merely touch.
	paths, isWidened := widen(flat, widthM/2+joinSlackM)
	if !isWidened {
		return nil, errors.New("the line cannot be widened")
	}
	// The outer ring comes first, as the holes' areas are negative.
	slices.SortFunc(paths, func(a, b clipper.Path) int { return cmp.Compare(clipper.Area(b), clipper.Area(a)) })
	var outline orb.Polygon
	for _, path := range paths {
		// A hole is all but closed where two stretches of the corridor only just meet.
		if ring := ringAround(middle, path); outline == nil || isSound(ring) {
			outline = append(outline, ring)
		}
	}
	return outline, nil
}

// widen joins the halves of a line, as one union of all the edges of a jagged one takes time that grows as their square.
func widen(line []geo.Vec, byM float64) (paths clipper.Paths, isWidened bool) {
	if len(line) == 2 {
		return clipper.Paths{widenEdge(line[0], line[1], byM)}, true
	}
	first, isFirstWidened := widen(line[:len(line)/2+1], byM)
	second, isSecondWidened := widen(line[len(line)/2:], byM)
	union := clipper.NewClipper(clipper.IoNone)
	union.AddPaths(slices.Concat(first, second), clipper.PtSubject, true)
	paths, isWidened = union.Execute1(clipper.CtUnion, clipper.PftNonZero, clipper.PftNonZero)
	return paths, isWidened && isFirstWidened && isSecondWidened
}

// widenEdge returns a half circle round each end, anticlockwise.
func widenEdge(from, to geo.Vec, byM float64) (path clipper.Path) {
	way := to.Sub(from)
	for half, end := range [...]geo.Vec{to, from} {
		for i := range halfCircleEdges + 1 {
			north, east := math.Sincos(math.Atan2(way.North, way.East) + math.Pi*(float64(half)-0.5+float64(i)/halfCircleEdges))
			at := end.Add(geo.Vec{East: east, North: north}.Scale(byM))
			path = append(path, &clipper.IntPoint{X: clipper.CInt(math.Round(at.East / gridM)), Y: clipper.CInt(math.Round(at.North / gridM))})
		}
	}
	return path
}

// ringAround puts a path back on the globe.
func ringAround(middle orb.Point, path clipper.Path) (ring orb.Ring) {
	metres := func(p *clipper.IntPoint) geo.Vec {
		return geo.Vec{East: float64(p.X), North: float64(p.Y)}.Scale(gridM)
	}
	for i, vertex := range path {
		from := metres(vertex)
		edge := metres(path[(i+1)%len(path)]).Sub(from)
		for alongM := 0.0; alongM < edge.Len(); alongM += corridorEdgeM {
			at := from.Add(edge.Unit().Scale(alongM))
			ring = append(ring, geo.Travel(middle, math.Atan2(at.East, at.North)*180/math.Pi, at.Len()))
		}
	}
	// Where round ends meet, they leave vertices too close to tell apart.
	return simplify.Radial(geo.DistanceM, joinSlackM).Ring(append(ring, ring[0]))
}

func isSound(ring orb.Ring) bool {
	s, err := Polygon(orb.Polygon{ring})
	return err == nil && s.Fault() == nil
}
