package geofence

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// Zones drawn edge to edge never meet exactly. An edge is a seam, and no
	// boundary, if the ground seamM to each side of it is within half that of a
	// zone. This closes every gap under 7 cm and none over 15 cm.
	seamM = 0.05
	// seamReachM is the distance beyond which zones have no bearing on a seam.
	seamReachM = 4 * seamM
	// circleSagM is how far inside a circle its outline is drawn where it meets
	// other zones.
	circleSagM = 0.01
)

// union is a group of keep-ins taken as one area.
type union struct {
	zoneSet
	joined  []bool    // by zone: part of its boundary may be inside the area
	outline []stretch // the boundary of the area
	border  index.Tree
}

// stretch is part of a zone's boundary or, without a chain, all of it.
type stretch struct {
	zone  int
	chain *index.Chain
}

func newUnion(zones []Zone) *union {
	u := &union{zoneSet: newZoneSet(zones), joined: make([]bool, len(zones))}
	for i, zone := range zones {
		u.eachNeighbour(i, &zone.Shape.bound, func(j int) {
			if j > i && (!u.joined[i] || !u.joined[j]) && zone.Shape.mayMeet(zones[j].Shape) {
				u.joined[i], u.joined[j] = true, true
			}
		})
	}
	// Circles are treated as polygons, both when they are cut and when they cut other zones.
	rings := make([][]*index.Chain, len(zones))
	for i, zone := range zones {
		if rings[i] = zone.Shape.rings; u.joined[i] && zone.Shape.isCircle() {
			circle := zone.Shape.bound
			rings[i] = []*index.Chain{index.NewChain(surface.Circle(circle.Axis.A, circle.RadiusM, circleSagM))}
		}
	}
	for i := range zones {
		if !u.joined[i] {
			u.outline = append(u.outline, stretch{zone: i})
			continue
		}
		for _, ring := range rings[i] {
			u.trace(i, ring, rings)
		}
	}
	u.border = index.NewTree(len(u.outline), func(i int) index.Capsule {
		if chain := u.outline[i].chain; chain != nil {
			return chain.Bound
		}
		return zones[u.outline[i].zone].Shape.bound
	})
	return u
}

// mayMeet reports whether two shapes, whose bounds come close, may do so themselves.
func (s *Shape) mayMeet(other *Shape) bool {
	if len(s.rings) != 1 || len(other.rings) != 1 {
		return true
	}
	a, b := s.rings[0], other.rings[0]
	return a.AnyPair(b, seamReachM, func(i, j int) bool { return a.Edge(i).GapM(b.Edge(j)) <= seamReachM }) ||
		a.Encloses(b.Points[0]) || b.Encloses(a.Points[0])
}

// eachNeighbour visits the zones, other than zone, that may come close to bound.
func (u *union) eachNeighbour(zone int, bound *index.Capsule, visit func(other int)) {
	u.tree.Near(bound, seamReachM, func(other int) float64 {
		if other != zone {
			visit(other)
		}
		return seamReachM
	})
}

// trace adds to the outline what no other zone covers of a chain. A part that is
// well inside or well outside the others is settled whole.
func (u *union) trace(zone int, chain *index.Chain, rings [][]*index.Chain) {
	reachM := surface.GroundM(chain.Bound.WidthM()) + seamReachM
	switch other, _ := u.innermost(chain.Points[0], reachM, func(i int) bool { return i == zone }); {
	case other.metres > reachM:
	case other.metres < -reachM:
		u.outline = append(u.outline, stretch{zone, chain})
	case !chain.IsLeaf():
		first, second := chain.Halves()
		u.trace(zone, &first, rings)
		u.trace(zone, &second, rings)
	default:
		for i := range chain.Edges() {
			u.traceEdge(zone, chain.Edge(i), rings)
		}
	}
}

// traceEdge cuts an edge wherever another zone crosses it or turns a corner
// beside it, and keeps the pieces that have open ground on one side.
func (u *union) traceEdge(zone int, edge surface.Arc, rings [][]*index.Chain) {
	cuts, around := []float64{0, 1}, index.Around(edge)
	cut := func(knife surface.Arc) float64 {
		if t, crosses := edge.Crossing(knife); crosses {
			cuts = append(cuts, t)
		}
		if edge.DistanceM(knife.A) < seamReachM {
			cuts = append(cuts, edge.Foot(knife.A))
		}
		return seamReachM
	}
	u.eachNeighbour(zone, &around, func(other int) {
		if s := u.zones[other].Shape; s.isCircle() {
			rings[other][0].Near(&around, seamReachM, cut)
		} else {
			s.tree.Near(&around, seamReachM, func(i int) float64 { return s.rings[i].Near(&around, seamReachM, cut) })
		}
	})
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)

	aside := edge.Left().Resize(seamM)
	for i, to := range cuts[1:] {
		from := cuts[i]
		if middle := edge.At((from + to) / 2); !u.covers(middle.Add(aside)) || !u.covers(middle.Sub(aside)) {
			u.outline = append(u.outline, stretch{zone, index.NewChain([]surface.Point{edge.At(from), edge.At(to)})})
		}
	}
}

func (u *union) covers(p surface.Point) (covered bool) {
	u.tree.Near(&index.Capsule{Axis: surface.Spot(p)}, seamM, func(i int) float64 {
		if covered = u.zones[i].Shape.probe(p).metres > -seamM/2; covered {
			return math.Inf(-1)
		}
		return seamM
	})
	return covered
}

// probe returns the signed distance from p to the outline, and the zone there.
func (u *union) probe(p surface.Point) (reading, int) {
	r, zone := u.innermost(p, math.Inf(1), skipNone)
	if !u.joined[zone] || r.metres < -2*seamM {
		return r, zone
	}
	gapM, owner := u.gapM(surface.Spot(p), math.Inf(1))
	if owner != noZone && (r.metres > 0 || gapM > seamReachM) {
		r.metres, zone = gapM, owner
	}
	return r, zone
}

// gapM returns the least distance from arc to the outline and the zone there, or
// reachM and noZone if it is no less than that.
func (u *union) gapM(arc surface.Arc, reachM float64) (gapM float64, zone int) {
	gapM, zone = reachM, noZone
	around := index.Around(arc)
	u.border.Near(&around, gapM, func(i int) float64 {
		part := u.outline[i]
		if partM := u.stretchGapM(part, arc, gapM); partM < gapM {
			gapM, zone = partM, part.zone
		}
		return gapM
	})
	return gapM, zone
}

func (u *union) stretchGapM(part stretch, arc surface.Arc, reachM float64) float64 {
	if part.chain == nil {
		return u.zones[part.zone].Shape.gapM(arc, reachM)
	}
	search := newEdgeSearch(arc, reachM)
	search.through(part.chain)
	return search.result().metres
}
