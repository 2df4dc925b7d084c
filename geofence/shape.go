// Package geofence says how far a position, or a leg between two, is from
// illegal airspace.
//
// Points are longitude, then latitude, in WGS84 degrees. Edges and legs are
// geodesics, and distances are metres over the ground. Shapes and airspaces are
// immutable and safe to share, and their queries do not allocate.
package geofence

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	maxExtentM  = 2000e3    // a circle's radius, or from a polygon's first vertex to any other
	maxEdges    = 4_000_000 // of one polygon, once long edges are cut into arcs
	sameVertexM = 0.001
	// A search passes over edges that are no more than this nearer than the best so far, or a circle's would all
	// tie. It takes as much off its result, which is therefore never too great.
	tieM = 2e-7
)

// Shape is an area of the ground: a polygon or a circle.
type Shape struct {
	bound index.Capsule // holds all of the area; of a circle, its centre and radius
	rings []*index.Chain
	tree  index.Tree // of rings
	fault error
}

// Polygon returns the area inside p's first ring and outside the others. Rings
// may wind either way, need not be closed, and may cross the antimeridian. No
// vertex may be over 2,000 km from the first. See also [Shape.Fault].
func Polygon(p orb.Polygon) (*Shape, error) {
	if len(p) == 0 {
		return nil, errors.New("polygon has no rings")
	}
	s := &Shape{rings: make([]*index.Chain, len(p))}
	edgesLeft := maxEdges
	for i, ring := range p {
		points, err := trace(ring, p[0], edgesLeft)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", ringName(i), err)
		}
		s.rings[i] = index.NewChain(points)
		edgesLeft -= s.rings[i].Edges()
	}
	s.tree = index.NewTree(len(p), func(i int) index.Capsule { return s.rings[i].Ground() })
	s.bound = s.tree.Bound()
	s.fault = s.findFault()
	return s, nil
}

// trace returns ring as a closed line of short arcs, without repeated vertices.
func trace(ring, outer orb.Ring, edgesLeft int) ([]surface.Point, error) {
	corners := make([]surface.Point, 0, len(ring)+1)
	var anchor surface.Point
	for i, vertex := range ring {
		if err := checkRange(vertex); err != nil {
			return nil, fmt.Errorf("vertex %d: %w", i+1, err)
		}
		if i == 0 {
			anchor = surface.At(outer[0])
		}
		p := surface.At(vertex)
		if p.Sub(anchor).Len() > maxExtentM {
			return nil, fmt.Errorf("vertex %d is over %.0f km from the polygon's first", i+1, maxExtentM/1000)
		}
		if i == 0 || !same(p, corners[len(corners)-1]) {
			corners = append(corners, p)
		}
	}
	for len(corners) > 1 && same(corners[0], corners[len(corners)-1]) {
		corners = corners[:len(corners)-1]
	}
	if !hasThreeDistinct(corners) {
		return nil, errors.New("fewer than three distinct vertices")
	}

	// The line is written over the corners until a long edge makes it outgrow them.
	corners = append(corners, corners[0])
	points := corners[:1]
	for i, corner := range corners[1:] {
		edge := surface.Arc{A: corners[i], B: corner}
		if edge.LenM() > surface.MaxArcM && len(points) == i+1 {
			points = slices.Clip(points)
		}
		points = edge.AppendGeodesic(points)
		if len(points)-1 > edgesLeft {
			return nil, fmt.Errorf("over %d edges, counting a long edge as one every 1 to 2 km", maxEdges)
		}
	}
	if len(points) > len(corners) {
		points = slices.Clone(points) // without the room that appending left
	}
	return points, nil
}

func same(p, q surface.Point) bool { return p.Sub(q).Len() < sameVertexM }

// hasThreeDistinct relies on neighbouring corners being distinct already.
func hasThreeDistinct(corners []surface.Point) bool {
	for i := 2; i < len(corners); i++ {
		if !same(corners[i], corners[0]) && !same(corners[i], corners[1]) {
			return true
		}
	}
	return false
}

func checkRange(p orb.Point) error {
	switch {
	case math.IsNaN(p.Lon()) || math.Abs(p.Lon()) > 180:
		return fmt.Errorf("longitude %.10g is not between -180 and 180", p.Lon())
	case math.IsNaN(p.Lat()) || math.Abs(p.Lat()) > 90:
		return fmt.Errorf("latitude %.10g is not between -90 and 90", p.Lat())
	}
	return nil
}

func ringName(i int) string {
	if i == 0 {
		return "outer ring"
	}
	return fmt.Sprintf("hole %d", i)
}

// Circle returns the area within radiusM of centre. The radius is at most
// 2,000 km, and is kept to within 0.1 m up to 200 km.
func Circle(centre orb.Point, radiusM float64) (*Shape, error) {
	if err := checkRange(centre); err != nil {
		return nil, fmt.Errorf("centre: %w", err)
	}
	if math.IsNaN(radiusM) || radiusM <= 0 || radiusM > maxExtentM {
		return nil, fmt.Errorf("radius %.10g m must be above 0 and at most %.0f km", radiusM, maxExtentM/1000)
	}
	return &Shape{bound: index.Capsule{Axis: surface.Spot(surface.At(centre)), RadiusM: radiusM}}, nil
}

// DistanceM returns the distance from p to the boundary: positive inside,
// negative outside, and -Inf if p is not [geo.Valid]. A polygon's is up to
// 0.2 µm nearer to zero than a scan of every edge would give, and never further.
func (s *Shape) DistanceM(p orb.Point) float64 {
	if !geo.Valid(p) {
		return math.Inf(-1)
	}
	return s.probe(surface.At(p)).metres
}

// RadiusM returns a circle's radius, and 0 for a polygon.
func (s *Shape) RadiusM() float64 {
	if s.isCircle() {
		return s.bound.RadiusM
	}
	return 0
}

func (s *Shape) isCircle() bool { return s.rings == nil }

// reading is a distance, with the edge or circle that it was measured to.
type reading struct {
	metres float64
	to     index.Capsule
}

// probe returns the signed distance from p to the boundary.
func (s *Shape) probe(p surface.Point) reading { return s.probeWithin(p, math.Inf(1)) }

// probeWithin is probe, but may give -Inf for a point that is more than reachM outside.
func (s *Shape) probeWithin(p surface.Point, reachM float64) reading {
	if s.isCircle() {
		return reading{s.bound.RadiusM - surface.GroundM(p.Sub(s.bound.Axis.A).Len()), s.bound}
	}
	if s.contains(p) {
		return s.nearestEdge(surface.Spot(p), math.Inf(1))
	}
	r := s.nearestEdge(surface.Spot(p), reachM+tieM)
	r.metres = -r.metres
	return r
}

// gapM returns the least distance from arc to the boundary, on either side of
// it, or something no less than reachM if it is farther than that.
func (s *Shape) gapM(arc surface.Arc, reachM float64) float64 {
	if !s.isCircle() {
		return s.nearestEdge(arc, reachM).metres
	}
	outsideM := surface.GroundM(arc.DistanceM(s.bound.Axis.A)) - s.bound.RadiusM
	insideM := min(s.probe(arc.A).metres, s.probe(arc.B).metres)
	return max(outsideM, insideM, 0)
}

func (s *Shape) nearestEdge(arc surface.Arc, reachM float64) reading {
	search := newEdgeSearch(arc, reachM)
	s.tree.Near(&search.around, reachM, func(i int) float64 { return search.through(s.rings[i]) })
	return search.result()
}

func (s *Shape) contains(p surface.Point) bool {
	var inOuter, inHole bool
	s.tree.Near(&index.Capsule{Axis: surface.Spot(p)}, 0, func(i int) float64 {
		if s.rings[i].Encloses(p) {
			inOuter, inHole = inOuter || i == 0, inHole || i > 0
		}
		return 0
	})
	if s.fault != nil {
		return inOuter || inHole
	}
	return inOuter && !inHole
}

// edgeSearch finds the edge nearest to an arc among one or more chains.
type edgeSearch struct {
	around index.Capsule
	chordM float64
	edge   surface.Arc
	found  bool
}

// newEdgeSearch looks as far as reachM over the ground, which no chord exceeds.
func newEdgeSearch(arc surface.Arc, reachM float64) edgeSearch {
	return edgeSearch{around: index.Around(arc), chordM: reachM}
}

func (e *edgeSearch) through(chain *index.Chain) (reachM float64) {
	return chain.Near(&e.around, e.reachM(), func(edge surface.Arc) float64 {
		if gapM := edge.GapM(e.around.Axis); gapM <= e.chordM {
			e.chordM, e.edge, e.found = gapM, edge, true
		}
		return e.reachM()
	})
}

// reachM is the distance within which an edge may yet be found.
func (e *edgeSearch) reachM() float64 {
	if e.found {
		return max(e.chordM-tieM, 0)
	}
	return e.chordM
}

func (e *edgeSearch) result() reading {
	if !e.found {
		return reading{metres: math.Inf(1)}
	}
	return reading{surface.GroundM(e.reachM()), index.Capsule{Axis: e.edge}}
}
