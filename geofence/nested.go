package geofence

import (
	"iter"
	"math"

	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

// Areas that are drawn with an edge in common stray from each other by up to this.
const nestedSlackM = 1

// Nested yields the index of each keep-in that would have no effect in a union, with that of
// one that holds it. A zone that is only a copy of another hides nothing, and is left out.
func Nested(zones []Zone) iter.Seq2[int, int] {
	return func(yield func(inner, outer int) bool) {
		tree := index.NewTree(len(zones), func(i int) index.Capsule { return zones[i].Shape.bound })
		for i := range zones {
			outer := noZone
			tree.Near(&index.Capsule{Axis: surface.Spot(zones[i].Shape.anchor())}, nestedSlackM, func(j int) float64 {
				if j != i && zones[j].holds(&zones[i]) && !zones[i].holds(&zones[j]) {
					outer = j
					return math.Inf(-1)
				}
				return nestedSlackM
			})
			if outer != noZone && !yield(i, outer) {
				return
			}
		}
	}
}

// holds reports whether z contains inner. Limits in different datums count as contained, since either may be
// the wider while the ground height is unknown. An inner zone with no height is a plain outline, and does not
// extend through z's ceiling.
func (z *Zone) holds(inner *Zone) bool {
	beyond := func(ours, theirs Limit, sign float64) bool {
		return ours.Datum == Unlimited || theirs.Datum != Unlimited && (ours.Datum != theirs.Datum || sign*ours.Metres >= sign*theirs.Metres)
	}
	if beyond(z.Ceiling, inner.Ceiling, 1) && beyond(z.Floor, inner.Floor, -1) {
		return z.Shape.holds(inner.Shape)
	}
	return inner.Floor == Limit{} && inner.Ceiling == Limit{} && z.Shape.holds(inner.Shape) && !inner.Shape.holds(z.Shape)
}

// anchor returns a point of the shape.
func (s *Shape) anchor() surface.Point {
	if s.isCircle() {
		return s.bound.Axis.A
	}
	return s.rings[0].Points[0]
}

func (s *Shape) holds(inner *Shape) bool {
	if inner.isCircle() {
		return s.probe(inner.anchor()).metres >= inner.bound.RadiusM-nestedSlackM
	}
	outline := inner.rings[0]
	for i := range outline.Edges() {
		// The opposite corner of a neighbour is the likeliest to lie outside, so begin there.
		edge := outline.Edge((i + outline.Edges()/2) % outline.Edges())
		if s.probe(edge.A).metres < -nestedSlackM || s.probe(edge.At(0.5)).metres < -nestedSlackM {
			return false
		}
	}
	// A notch or a hole may still reach in between those points.
	for _, ring := range s.rings {
		for _, p := range ring.Points {
			if inner.probe(p).metres > nestedSlackM {
				return false
			}
		}
	}
	return true
}
