package index

import "github.com/flightwarden/flightwarden/geofence/internal/surface"

// With smaller leaves, the index of a national set of zones would outweigh its vertices.
const edgesPerLeaf = 16

// Chain is a line of arcs, halved again and again in the order it was drawn.
// Each half is a Chain too, and may be used alone.
type Chain struct {
	Bound         Capsule
	Points        []surface.Point
	First, Second *Chain  // nil in a leaf
	start         int     // the place of Points[0] in the whole line
	hollow        *hollow // nil unless the line is round here
}

// NewChain indexes two or more points that are at most surface.MaxArcM apart.
func NewChain(points []surface.Point) *Chain {
	c := newChain(points, 0)
	c.findHollows()
	return c
}

func newChain(points []surface.Point, start int) *Chain {
	c := &Chain{Points: points, start: start}
	var sagM float64
	for i := range c.Edges() {
		sagM = max(sagM, c.Edge(i).SagM())
	}
	c.Bound = fit(points, func(int) float64 { return sagM })
	if c.Edges() > edgesPerLeaf {
		half := c.Edges() / 2
		c.First, c.Second = newChain(points[:half+1], start), newChain(points[half:], start+half)
	}
	return c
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
	if c.First == nil {
		// A ball round q is a loose bound, but far cheaper than a visit.
		centre, radiusM := q.Axis.A.Add(q.Axis.B).Scale(0.5), q.WidthM()/2+roundingM
		for i := range c.Edges() {
			edge := c.Edge(i)
			if withinM := reachM + radiusM + edge.SagM(); chordDistance2(&edge, centre) <= withinM*withinM {
				reachM = visit(edge)
			}
		}
		return reachM
	}
	near, far := c.First, c.Second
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
	if c.First != nil {
		return c.First.winding(r) + c.Second.winding(r)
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
	case c == d && c.First != nil:
		return c.First.AnyPair(c.First, reachM, test) || c.Second.AnyPair(c.Second, reachM, test) ||
			c.First.AnyPair(c.Second, reachM, test)
	case c.Bound.GapM(&d.Bound) > reachM:
		return false
	case c.First != nil && (d.First == nil || c.Bound.RadiusM > d.Bound.RadiusM):
		return c.First.AnyPair(d, reachM, test) || c.Second.AnyPair(d, reachM, test)
	case d.First != nil:
		return c.AnyPair(d.First, reachM, test) || c.AnyPair(d.Second, reachM, test)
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
