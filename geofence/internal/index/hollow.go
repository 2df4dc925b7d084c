package index

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// A shorter chain is as quick to search by its capsules alone. A leaf has no hollow.
	leastRoundEdges, leastHollowEdges = 96, edgesPerLeaf * 3 / 2
	// hollowRoundingM is several times the rounding of an Earth-centred coordinate.
	hollowRoundingM = 2e-8
)

// hollow is a ball that a chain keeps out of. From near the centre of a round chain every edge is about as
// far as the next, so capsules, which are as thick as the chain bends, prune nothing. This bound is exact there.
type hollow struct {
	hub     surface.Point
	radiusM float64
}

// gapM returns a distance that no edge of a half is nearer to q than.
func (c *Chain) gapM(q *Capsule) float64 {
	gapM := c.Bound.GapM(q)
	if c.parts.hollows == nil || c.parts.hollows[c.part] == nil {
		return gapM
	}
	h := c.parts.hollows[c.part]
	// With the hub as origin, |x-p|² = |x|² - 2x·p + |p|². The hollow bounds the first term, and the capsule the second.
	a, b := c.Bound.Axis.A.Sub(h.hub), c.Bound.Axis.B.Sub(h.hub)
	greatestDot := func(p surface.Point) float64 { return max(a.Dot(p), b.Dot(p)) + c.Bound.RadiusM*p.Len() }
	dot := greatestDot(q.Axis.A.Sub(h.hub))
	if q.Axis.B != q.Axis.A {
		dot = max(dot, greatestDot(q.Axis.B.Sub(h.hub)))
	}
	// Far from the hub the terms cancel, and their rounding would outweigh the result.
	if gap2 := h.radiusM*h.radiusM - 2*dot + chordDistance2(q.Axis.A, q.Axis.B, h.hub); gap2 > h.radiusM*h.radiusM/4 {
		return max(gapM, math.Sqrt(gap2)-q.RadiusM-hollowRoundingM)
	}
	return gapM
}

// findHollows gives a hollow to each stretch that follows a circle, and to its parts.
func (c *Chain) findHollows() {
	if c.Edges() < leastRoundEdges {
		return
	}
	if hub, isRound := c.hub(); isRound {
		if c.parts.hollows == nil {
			c.parts.hollows = make([]*hollow, len(c.parts.bounds))
		}
		c.hollowOut(hub)
		return
	}
	first, second := c.Halves()
	first.findHollows()
	second.findHollows()
}

// hub returns the centre of the circle that the chain follows, if it does so for some 30 degrees or more.
func (c *Chain) hub() (hub surface.Point, isRound bool) {
	first, third := c.Points[0], c.Edges()/3
	u, v := c.Points[third].Sub(first), c.Points[2*third].Sub(first)
	normal := u.Cross(v)
	toHub := v.Scale(u.Len2()).Sub(u.Scale(v.Len2())).Cross(normal).Scale(0.5 / normal.Len2())
	if bends := toHub.Len() < 2*c.Bound.WidthM(); !bends { // points in a line give NaN
		return hub, false
	}
	hub = first.Add(toHub).Settle()
	radiusM, slackM := first.Sub(hub).Len(), c.Bound.RadiusM/100
	for _, p := range c.Points {
		if onCircle := math.Abs(p.Sub(hub).Len()-radiusM) < slackM; !onCircle {
			return hub, false
		}
	}
	return hub, true
}

// hollowOut returns the distance from hub to the nearest edge.
func (c *Chain) hollowOut(hub surface.Point) float64 {
	if c.Edges() >= leastHollowEdges {
		first, second := c.Halves()
		h := &hollow{hub, min(first.hollowOut(hub), second.hollowOut(hub))}
		c.parts.hollows[c.part] = h
		return h.radiusM
	}
	radiusM := math.Inf(1)
	for i := range c.Edges() {
		radiusM = min(radiusM, c.Edge(i).DistanceM(hub))
	}
	return radiusM
}
