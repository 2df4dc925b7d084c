package geofence

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/paulmach/orb"
	"github.com/peterstace/simplefeatures/geom"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// The line is widened on a flat map, which within this distance of its middle is true to 0.04%.
	maxCorridorReachM   = 300e3
	maxCorridorVertices = 20_000
	// Widening a jagged line takes time that grows as the square of its vertices, so it is done in pieces.
	pieceEdges = 16
	// With this many edges to a quarter circle, a round end is cut by 0.12% of its radius.
	quarterEdges = 16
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
	// Where the pieces' round ends meet, they leave vertices too close to tell apart.
	simplified, err := area.Simplify(joinSlackM)
	if err != nil {
		simplified = area
	}
	var outline orb.Polygon
	for _, vertices := range simplified.Densify(corridorEdgeM).Coordinates() {
		ring := make(orb.Ring, vertices.Length())
		for i := range ring {
			at := vertices.GetXY(i)
			ring[i] = geo.Travel(middle, math.Atan2(at.X, at.Y)*180/math.Pi, at.Length())
		}
		// A hole is all but closed where two stretches of the corridor only just meet.
		if outline == nil || isSound(ring) {
			outline = append(outline, ring)
		}
	}
	return outline, nil
}

// widen takes a line as the x and y of each vertex in turn.
func widen(line []float64, byM float64) (geom.Geometry, error) {
	edges := len(line)/2 - 1
	if edges <= pieceEdges {
		return geom.Buffer(geom.NewLineStringXY(line...).AsGeometry(), byM, geom.BufferQuadSegments(quarterEdges))
	}
	middle := 2 * (edges / 2)
	first, firstErr := widen(line[:middle+2], byM)
	second, secondErr := widen(line[middle:], byM)
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return geom.Geometry{}, err
	}
	return geom.Union(first, second)
}

func isSound(ring orb.Ring) bool {
	s, err := Polygon(orb.Polygon{ring})
	return err == nil && s.Fault() == nil
}
