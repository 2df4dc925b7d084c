package index

import "github.com/flightwarden/flightwarden/geofence/internal/surface"

const edgesPerLeaf = 16

// Chain is a line of arcs, halved again and again in the order it was drawn.
// Each half is a Chain too, and may be used alone.
type Chain struct {
	Bound  Capsule
	Points []surface.Point
	start  int    // the place of Points[0] in the whole line
	part   int    // 0 for the whole line; the halves of part n are 2n+1 and 2n+2
	parts  *parts // nil if the whole line is a leaf
}

// parts is all that is stored of a line's halves. As linked Chains, those of a
// national set of zones would weigh nearly as much as its vertices.
type parts struct {
	bounds  []fitting
	hollows []*hollow // nil unless the line is round somewhere
}

// NewChain indexes two or more points that are at most surface.MaxArcM apart.
func NewChain(points []surface.Point) *Chain {
	c := &Chain{Points: points}
	c.Bound.set(fitLine(points), points)
	if c.IsLeaf() {
		return c
	}
	count := 1
	for edges := c.Edges(); edges > edgesPerLeaf; edges -= edges / 2 {
		count = 2*count + 1
	}
	c.parts = &parts{bounds: make([]fitting, count)}
	c.fitHalves()
	c.findHollows()
	return c
}

func fitLine(points []surface.Point) fitting {
	var sagM float64
	for i, p := range points[1:] {
		sagM = max(sagM, surface.SagM(points[i], p))
	}
	return fit(points, func(int) float64 { return sagM })
}

func (c *Chain) fitHalves() {
	if c.IsLeaf() {
		return
	}
	middle := c.Edges() / 2
	c.parts.bounds[2*c.part+1], c.parts.bounds[2*c.part+2] = fitLine(c.Points[:middle+1]), fitLine(c.Points[middle:])
	first, second := c.Halves()
	first.fitHalves()
	second.fitHalves()
}

// IsLeaf reports whether the chain is too short to have halves.
func (c *Chain) IsLeaf() bool { return c.Edges() <= edgesPerLeaf }

// Halves splits a chain that is not a leaf.
func (c *Chain) Halves() (first, second Chain) {
	c.split(&first, &second)
	return first, second
}

// split is Halves without the copying, which would be a tenth of a search.
func (c *Chain) split(first, second *Chain) {
	middle := c.Edges() / 2
	first.Points, first.start, first.part, first.parts = c.Points[:middle+1], c.start, 2*c.part+1, c.parts
	second.Points, second.start, second.part, second.parts = c.Points[middle:], c.start+middle, 2*c.part+2, c.parts
	first.Bound.set(c.parts.bounds[first.part], first.Points)
	second.Bound.set(c.parts.bounds[second.part], second.Points)
}

// Edges returns the number of edges.
func (c *Chain) Edges() int { return len(c.Points) - 1 }

// Edge returns the edge that starts at Points[i].
func (c *Chain) Edge(i int) surface.Arc { return surface.Arc{A: c.Points[i], B: c.Points[i+1]} }

// Ground returns a capsule that also holds all the ground the chain encloses.
func (c *Chain) Ground() Capsule {
	return Capsule{c.Bound.Axis, c.Bound.RadiusM + surface.BulgeM(c.Bound.WidthM())}
}

// Near visits every edge that may be within reachM of q, roughly nearest first.
// Each visit returns the reach for the rest of the search, and so does Near.
func (c *Chain) Near(q *Capsule, reachM float64, visit func(edge surface.Arc) float64) float64 {
	if c.IsLeaf() {
		// A ball round q is a loose bound, but far cheaper than a visit.
		centre, radiusM := q.Axis.A.Add(q.Axis.B).Scale(0.5), q.WidthM()/2+roundingM
		for i, to := range c.Points[1:] {
			from := c.Points[i]
			if withinM := reachM + radiusM + surface.SagM(from, to); chordDistance2(from, to, centre) <= withinM*withinM {
				reachM = visit(surface.Arc{A: from, B: to})
			}
		}
		return reachM
	}
	near, far := new(Chain), new(Chain)
	c.split(near, far)
	nearM, farM := near.gapM(q), far.gapM(q)
	if farM < nearM {
		near, far, nearM, farM = far, near, farM, nearM
	}
	if nearM <= reachM {
		reachM = near.Near(q, reachM, visit)
	}
	if farM <= reachM {
		reachM = far.Near(q, reachM, visit)
	}
	return reachM
}

// Encloses reports whether a closed chain winds round p, in either direction
// and any number of times.
func (c *Chain) Encloses(p surface.Point) bool {
	r := ray{origin: Capsule{Axis: surface.Spot(p)}}
	r.east, r.north = p.Level()
	return c.winding(&r) != 0
}

// winding counts signed crossings of the ray. A stretch that keeps clear of the
// ray's origin counts the same as a short cut between its ends, so the cost does
// not depend on what the ray meets far away.
func (c *Chain) winding(r *ray) (turns int) {
	if ground := c.Ground(); ground.GapM(&r.origin) > 0 {
		return r.crossing(c.Points[0], c.Points[c.Edges()])
	}
	if !c.IsLeaf() {
		var first, second Chain
		c.split(&first, &second)
		return first.winding(r) + second.winding(r)
	}
	for i := range c.Edges() {
		turns += r.crossing(c.Points[i], c.Points[i+1])
	}
	return turns
}

// ray runs east from its origin.
type ray struct {
	origin      Capsule
	east, north surface.Point
}

// crossing is +1 for an edge that crosses northwards, and -1 southwards.
func (r *ray) crossing(from, to surface.Point) int {
	from, to = from.Sub(r.origin.Axis.A), to.Sub(r.origin.Axis.A)
	fromNorth, toNorth := from.Dot(r.north), to.Dot(r.north)
	if (fromNorth > 0) == (toNorth > 0) {
		return 0
	}
	switch turn := from.Dot(r.east)*toNorth - to.Dot(r.east)*fromNorth; {
	case toNorth > 0 && turn > 0:
		return 1
	case toNorth <= 0 && turn < 0:
		return -1
	}
	return 0
}

// AnyPair reports whether test holds for an edge i of c and an edge j of d, trying
// each pair that may be within reachM. If c is d, it tries only those with i < j.
func (c *Chain) AnyPair(d *Chain, reachM float64, test func(i, j int) bool) bool {
	switch {
	case c == d && !c.IsLeaf():
		first, second := c.Halves()
		return first.AnyPair(&first, reachM, test) || second.AnyPair(&second, reachM, test) || first.AnyPair(&second, reachM, test)
	case c.Bound.GapM(&d.Bound) > reachM:
		return false
	case !c.IsLeaf() && (d.IsLeaf() || c.Bound.RadiusM > d.Bound.RadiusM):
		first, second := c.Halves()
		return first.AnyPair(d, reachM, test) || second.AnyPair(d, reachM, test)
	case !d.IsLeaf():
		first, second := d.Halves()
		return c.AnyPair(&first, reachM, test) || c.AnyPair(&second, reachM, test)
	}
	for i := range c.Edges() {
		if edge := Around(c.Edge(i)); d.Bound.GapM(&edge) > reachM {
			continue
		}
		for j := range d.Edges() {
			if (c != d || i < j) && test(c.start+i, d.start+j) {
				return true
			}
		}
	}
	return false
}
