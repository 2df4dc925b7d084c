package geofence

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

// Two readings of an edge that are closer than this count as one. At 50° that is an edge of 5 km.
const sameReadingM = 0.5

// Edge is the two ends of an edge, in an order that does not depend on which way it was drawn.
type Edge [2]orb.Point

// EdgeOf returns the edge between two vertices.
func EdgeOf(a, b orb.Point) Edge {
	if b[0] < a[0] || b[0] == a[0] && b[1] < a[1] {
		return Edge{b, a}
	}
	return Edge{a, b}
}

// ApartM returns how far apart an edge's two readings are. Google Earth and ArduPilot draw
// it as the shortest way, and GeoJSON and PX4 as a straight line in degrees.
func (e Edge) ApartM() float64 {
	const alwaysAlikeDeg = 0.005
	if math.Abs(e[0].Lon()-e[1].Lon()) < alwaysAlikeDeg {
		return 0
	}
	straight := surface.At(inDegrees(e[0], e[1], 0.5))
	left := surface.Arc{A: surface.At(e[0]), B: surface.At(e[1])}
	for left.LenM() > surface.MaxArcM {
		first, second := left.Halves()
		if left = first; second.DistanceM(straight) < first.DistanceM(straight) {
			left = second
		}
	}
	if apartM := left.DistanceM(straight); apartM > sameReadingM {
		return apartM
	}
	return 0
}

// inDegrees returns the point that is a share of the way along a straight line in degrees.
func inDegrees(from, to orb.Point, share float64) orb.Point {
	eastDeg := math.Remainder(to.Lon()-from.Lon(), 360)
	return orb.Point{math.Remainder(from.Lon()+share*eastDeg, 360), from.Lat() + share*(to.Lat()-from.Lat())}
}

// Strictest returns the shape of a polygon that allows flight only where both readings of its
// long edges do: the smaller for a keep-in, and the larger for a keep-out. drawn is the shape
// that [Polygon] gave. A seam, which two keep-ins share, is no boundary and stays as it is.
func Strictest(p orb.Polygon, drawn *Shape, keepOut bool, isSeam func(Edge) bool) (*Shape, error) {
	const stepM = 1000
	strict, changed := make(orb.Polygon, len(p)), false
	for r, ring := range p {
		var redrawn orb.Ring // nil until an edge changes
		for i, from := range ring {
			to := ring[(i+1)%len(ring)]
			edge := EdgeOf(from, to)
			isStricter := edge.ApartM() > 0 && !isSeam(edge) && drawn.contains(surface.At(inDegrees(from, to, 0.5))) != keepOut
			switch {
			case isStricter:
				if redrawn == nil {
					redrawn = append(redrawn, ring[:i]...)
				}
				steps := math.Ceil(geo.DistanceM(from, to) / stepM)
				for step := range int(steps) {
					redrawn = append(redrawn, inDegrees(from, to, float64(step)/steps))
				}
			case redrawn != nil:
				redrawn = append(redrawn, from)
			}
		}
		if strict[r] = ring; redrawn != nil {
			strict[r], changed = redrawn, true
		}
	}
	if !changed {
		return drawn, nil
	}
	return Polygon(strict)
}
