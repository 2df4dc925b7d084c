package index

import "github.com/flightwarden/flightwarden/geofence/internal/surface"

// Tree indexes scattered things, such as zones or holes, by their bounds. Things
// are known by their place in the caller's list. The zero Tree is empty.
type Tree struct{ nodes []node }

// node is followed in the list by its first child.
type node struct {
	bound  Capsule
	second int // 0 in a leaf
	item   int
}

// NewTree indexes n things.
func NewTree(n int, bound func(item int) Capsule) Tree {
	if n == 0 {
		return Tree{}
	}
	leaves := make([]node, n)
	for i := range leaves {
		leaves[i] = node{bound: bound(i), item: i}
	}
	t := Tree{make([]node, 0, 2*n-1)}
	t.grow(leaves, make([]surface.Point, 0, 2*n))
	return t
}

func (t *Tree) grow(leaves []node, scratch []surface.Point) {
	if len(leaves) == 1 {
		t.nodes = append(t.nodes, leaves[0])
		return
	}
	ends := scratch[:0]
	for i := range leaves {
		ends = append(ends, leaves[i].bound.Axis.A, leaves[i].bound.Axis.B)
	}
	at := len(t.nodes)
	t.nodes = append(t.nodes, node{})
	t.nodes[at].bound.set(fit(ends, func(i int) float64 { return leaves[i/2].bound.RadiusM }), ends)
	cut := partition(leaves, ends[:0])
	t.grow(leaves[:cut], scratch)
	t.nodes[at].second = len(t.nodes)
	t.grow(leaves[cut:], scratch)
}

// partition parts leaves across the middle of their longest direction, and
// returns where the second part starts.
func partition(leaves []node, centres []surface.Point) (cut int) {
	for i := range leaves {
		centres = append(centres, leaves[i].bound.Axis.A.Add(leaves[i].bound.Axis.B).Scale(0.5))
	}
	end := centres[farthest(centres, centres[0])]
	span := surface.Arc{A: end, B: centres[farthest(centres, end)]}
	for i, centre := range centres {
		if span.Foot(centre) < 0.5 {
			leaves[cut], leaves[i] = leaves[i], leaves[cut]
			cut++
		}
	}
	if cut == len(leaves) { // they share one centre
		return cut / 2
	}
	return cut
}

// Bound returns a capsule that holds everything in a tree that is not empty.
func (t *Tree) Bound() Capsule { return t.nodes[0].bound }

// Near visits every thing whose bound is within reachM of q, roughly nearest
// first. Each visit returns the reach for the rest of the search.
func (t *Tree) Near(q *Capsule, reachM float64, visit func(item int) float64) {
	if len(t.nodes) > 0 && t.nodes[0].bound.GapM(q) <= reachM {
		t.near(0, q, reachM, visit)
	}
}

func (t *Tree) near(at int, q *Capsule, reachM float64, visit func(item int) float64) float64 {
	near, far := at+1, t.nodes[at].second
	if far == 0 {
		return visit(t.nodes[at].item)
	}
	nearM, farM := t.nodes[near].bound.GapM(q), t.nodes[far].bound.GapM(q)
	if farM < nearM {
		near, far, nearM, farM = far, near, farM, nearM
	}
	if nearM <= reachM {
		reachM = t.near(near, q, reachM, visit)
	}
	if farM <= reachM {
		reachM = t.near(far, q, reachM, visit)
	}
	return reachM
}
