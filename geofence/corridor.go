package geofence

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"
	"github.com/peterstace/simplefeatures/geom"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// The line is widened on a flat map, which within this distance of its middle is true to 0.04%.
	maxCorridorReachM   = 300e3
	maxCorridorVertices = 20_000
	// A circle of this many vertices is cut by at most 0.12% of its radius.
	circleVertices = 64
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
	flat := make([]float64, 0, 2*len(line))
	for i, vertex := range line {
		distanceM := surface.GroundM(geo.DistanceM(middle, vertex))
		if !(distanceM <= maxCorridorReachM) {
			return nil, fmt.Errorf("vertex %d is over %.0f km from the middle of the line", i+1, maxCorridorReachM/1000)
		}
		at := geo.Offset(middle, vertex).Unit().Scale(distanceM)
		flat = append(flat, at.East, at.North)
	}
	widened, err := widen(flat, widthM/2)
	if err != nil {
		return nil, fmt.Errorf("the line cannot be widened: %w", err)
	}
	area, isOne := widened.AsPolygon()
	if !isOne {
		return nil, errors.New("the line cannot be widened into one area")
	}
	var outline orb.Polygon
	for _, vertices := range area.Densify(corridorEdgeM).Coordinates() {
		ring := make(orb.Ring, vertices.Length())
		for i := range ring {
			at := vertices.GetXY(i)
			ring[i] = geo.Travel(middle, math.Atan2(at.X, at.Y)*180/math.Pi, at.Length())
		}
		// Where round ends meet, they leave vertices too close to tell apart.
		ring = simplify.Radial(geo.DistanceM, joinSlackM).Ring(ring)
		// A hole is all but closed where two stretches of the corridor only just meet.
		if outline == nil || isSound(ring) {
			outline = append(outline, ring)
		}
	}
	return outline, nil
}

// widen takes a line as the x and y of each vertex in turn. It joins halves, as one union of all the edges of a jagged
// line takes time that grows as their square.
func widen(line []float64, byM float64) (geom.Geometry, error) {
	edges := len(line)/2 - 1
	if edges == 1 {
		return widenEdge(line, byM), nil
	}
	middle := 2 * (edges / 2)
	first, firstErr := widen(line[:middle+2], byM)
	second, secondErr := widen(line[middle:], byM)
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return geom.Geometry{}, err
	}
	return geom.Union(first, second)
}

// widenEdge returns the hull of a circle round each end. The library has a buffer of its own only in versions that
// fail to build for 32-bit ARM.
func widenEdge(edge []float64, byM float64) geom.Geometry {
	rims := make([]float64, 0, 4*(circleVertices+2))
	add := func(v geo.Vec) { rims = append(rims, edge[0]+v.East, edge[1]+v.North, edge[2]+v.East, edge[3]+v.North) }
	for i := range circleVertices {
		north, east := math.Sincos((float64(i) + 0.5) * 2 * math.Pi / circleVertices)
		add(geo.Vec{East: east, North: north}.Scale(byM))
	}
	// The sides are not cut. With the slack, lanes that are exactly one width apart overlap and do not merely touch.
	side := geo.Vec{East: edge[1] - edge[3], North: edge[2] - edge[0]}.Unit().Scale(byM + joinSlackM)
	add(side)
	add(side.Scale(-1))
	return geom.NewMultiPointXY(rims...).ConvexHull()
}

func isSound(ring orb.Ring) bool {
	s, err := Polygon(orb.Polygon{ring})
	return err == nil && s.Fault() == nil
}
