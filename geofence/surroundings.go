package geofence

import (
	"cmp"
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/corner"
	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// turnRangeM is how far from the straight lines to the sites a zone still gets candidate turn points. A zone
	// that comes this near gets them all round, however big it is.
	turnRangeM = 3000
	maxRings   = 300
	// jointsM is the same for the joints between keep-ins, which a chain of corridors may lead far off to.
	jointsM = 20e3
	// strayM is how far the aircraft may be from the start of the ways.
	strayM = 1000
	// maxLids and maxRoofs limit the heights at which bands are split. A lid has an obstacle above it, and a roof
	// has one below.
	maxLids, maxRoofs = 3, 3
	// raggedSides is the number of sides from which a ring is also gone round whole.
	raggedSides = 12
	// routeSagM is how closely a circle is traced. Turns leave more slack than this.
	routeSagM = 0.1
)

// surroundings picks out what matters for getting from one neighbourhood to the sites.
// What it leaves out gets no turns, but still blocks legs.
type surroundings struct {
	airspace *Airspace
	ways     []index.Capsule // straight to each site
	keepOuts []int           // nearest the ways first
	sides    map[*Shape][][]corner.Side
}

func newSurroundings(a *Airspace, near surface.Point, sites []geo.Place) *surroundings {
	s := &surroundings{airspace: a, ways: []index.Capsule{{Axis: surface.Spot(near)}}, sides: map[*Shape][][]corner.Side{}}
	for _, site := range sites {
		if geo.Valid(site.Point) {
			s.ways = append(s.ways, index.Around(surface.Arc{A: near, B: surface.At(site.Point)}))
		}
	}
	s.keepOuts = s.nearby(&a.keepOut.tree, func(i int) index.Capsule { return a.keepOut.zones[i].Shape.bound })
	return s
}

func (s *surroundings) remoteM(c *index.Capsule) float64 {
	m := math.Inf(1)
	for i := range s.ways {
		m = min(m, s.ways[i].GapM(c))
	}
	return m
}

// isNear reports whether a route could have use for a turn there.
func (s *surroundings) isNear(c *index.Capsule) bool { return s.remoteM(c) < jointsM }

// nearby returns up to maxRings of a tree's things, nearest the ways first.
func (s *surroundings) nearby(tree *index.Tree, bound func(int) index.Capsule) (items []int) {
	remoteM := map[int]float64{}
	for i := range s.ways {
		tree.Near(&s.ways[i], turnRangeM, func(item int) float64 {
			if _, seen := remoteM[item]; !seen {
				c := bound(item)
				items, remoteM[item] = append(items, item), s.remoteM(&c)
			}
			return turnRangeM
		})
	}
	slices.SortStableFunc(items, func(i, j int) int { return cmp.Compare(remoteM[i], remoteM[j]) })
	return items[:min(len(items), maxRings)]
}

// bands splits the heights up to highest wherever a zone comes within margin. If there are too many such
// heights some are left out, and a band then avoids every zone that any of its heights must.
func (s *surroundings) bands(margin, highest geo.AMSL) []span {
	var lids, roofs []geo.AMSL // a band is freer below a lid, and above a roof
	for _, storey := range s.airspace.keepIn {
		lids, roofs = append(lids, storey.ceiling-margin), append(roofs, storey.floor+margin)
	}
	for _, i := range s.keepOuts {
		zone := s.airspace.keepOutSpans[i]
		lids, roofs = append(lids, zone.floor-margin), append(roofs, zone.ceiling+margin)
	}
	useful := func(cuts []geo.AMSL) []geo.AMSL {
		slices.Sort(cuts)
		return slices.DeleteFunc(slices.Compact(cuts), func(h geo.AMSL) bool { return h <= -endless || h >= highest })
	}
	lids, roofs = useful(lids), useful(roofs)
	cuts := append([]geo.AMSL{-endless, highest}, lids[:min(len(lids), maxLids)]...)
	if len(lids) > maxLids { // no band should be spoilt by what is far above it
		roofs = slices.DeleteFunc(roofs, func(h geo.AMSL) bool { return h >= lids[maxLids] })
		cuts = append(cuts, lids[maxLids])
	}
	for i := range min(len(roofs), maxRoofs) {
		cuts = append(cuts, roofs[(i+1)*len(roofs)/min(len(roofs), maxRoofs)-1])
	}
	return spansBetween(cuts)
}

// turns returns up to limit places to turn. Big boundaries near the ways come first.
func (s *surroundings) turns(view *visibility, limit int) []corner.Turn {
	f := corner.Finder{ClearanceM: view.clearanceM, Clear: view.isClear}
	for _, i := range s.keepOuts {
		if shape := s.airspace.keepOut.zones[i].Shape; !view.layer.misses(i) {
			for _, ring := range s.sidesOf(shape) {
				if f.Ring(ring); len(ring) >= raggedSides && !shape.isCircle() {
					f.Around(ring)
				}
			}
		}
	}
	traced := map[*Shape]bool{}
	for _, storey := range s.airspace.keepIn {
		u := storey.area
		if u == nil || !storey.meets(view.layer.low, view.layer.high) {
			continue
		}
		for _, i := range s.nearby(&u.tree, func(i int) index.Capsule { return u.zones[i].Shape.bound }) {
			if shape := u.zones[i].Shape; !shape.isCircle() && !traced[shape] {
				traced[shape] = true
				for _, ring := range s.sidesOf(shape) {
					f.Ring(ring)
				}
			}
		}
		u.eachJoint(s.isNear, func(in, out surface.Arc) { f.Bend(corner.Side{Arc: in}, corner.Side{Arc: out}) })
	}

	rank := make(map[surface.Point]float64, len(f.Turns))
	for _, t := range f.Turns {
		rank[t.At] = (max(s.remoteM(&index.Capsule{Axis: surface.Spot(t.At)}), 0) + strayM) / t.SizeM
	}
	slices.SortStableFunc(f.Turns, func(t, u corner.Turn) int { return cmp.Compare(rank[t.At], rank[u.At]) })
	return f.Turns[:min(len(f.Turns), limit)]
}

func (s *surroundings) sidesOf(shape *Shape) [][]corner.Side {
	rings, known := s.sides[shape]
	if known {
		return rings
	}
	if shape.isCircle() {
		rings = append(rings, corner.Simplify(surface.Circle(shape.bound.Axis.A, shape.bound.RadiusM, routeSagM), s.remoteM))
	}
	for _, i := range s.nearby(&shape.tree, func(i int) index.Capsule { return shape.rings[i].Ground() }) {
		rings = append(rings, corner.Simplify(shape.rings[i].Points, s.remoteM))
	}
	s.sides[shape] = rings
	return rings
}

// eachJoint visits the places where the outline passes from one zone to another, if they are wanted.
func (u *union) eachJoint(isWanted func(*index.Capsule) bool, visit func(in, out surface.Arc)) {
	// ends returns the last edge at each end of a chain, pointing to that end.
	ends := func(c *index.Chain) [2]surface.Arc {
		return [2]surface.Arc{{A: c.Points[1], B: c.Points[0]}, c.Edge(c.Edges() - 1)}
	}
	for _, first := range u.outline {
		if first.chain == nil || !isWanted(&first.chain.Bound) {
			continue
		}
		for _, in := range ends(first.chain) {
			u.border.Near(&index.Capsule{Axis: surface.Spot(in.B)}, seamReachM, func(i int) float64 {
				if second := u.outline[i]; second.chain != nil && second.zone > first.zone {
					for _, out := range ends(second.chain) {
						if out.B.Sub(in.B).Len() < seamReachM && min(in.LenM(), out.LenM()) > sameVertexM {
							visit(in, surface.Arc{A: out.B, B: out.A})
						}
					}
				}
				return seamReachM
			})
		}
	}
}
