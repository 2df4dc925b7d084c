package geofence

import (
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

// Near returns the zones that a map of the ground within reachM of centre needs: every
// group of keep-ins, and the keep-outs that may reach so far.
func (a *Airspace) Near(centre orb.Point, reachM float64) (keepIn [][]Zone, keepOut []Zone) {
	type member struct {
		group int
		shape *Shape
	}
	listed := map[member]bool{}
	for i, s := range a.keepIn {
		if i == 0 || s.group != a.keepIn[i-1].group {
			keepIn = append(keepIn, nil)
		}
		if s.area == nil {
			continue
		}
		for _, zone := range s.area.zones {
			if m := (member{s.group, zone.Shape}); !listed[m] {
				listed[m], keepIn[len(keepIn)-1] = true, append(keepIn[len(keepIn)-1], zone)
			}
		}
	}
	a.keepOut.tree.Near(&index.Capsule{Axis: surface.Spot(surface.At(centre))}, reachM, func(i int) float64 {
		keepOut = append(keepOut, a.keepOut.zones[i])
		return reachM
	})
	return keepIn, keepOut
}

// Outline returns the shape's rings for drawing, with edges that are straight through the
// Earth. They are true to toleranceM, which must be above 0, within reachM of centre. Beyond
// that they take short cuts.
func (s *Shape) Outline(centre orb.Point, reachM, toleranceM float64) (outline orb.Polygon) {
	chains := s.rings
	if s.isCircle() {
		toleranceM /= 2 // half for the ring, and half for thinning it
		chains = []*index.Chain{index.NewChain(surface.Circle(s.bound.Axis.A, s.bound.RadiusM, toleranceM))}
	}
	view := index.Capsule{Axis: surface.Spot(surface.At(centre)), RadiusM: reachM}
	for _, chain := range chains {
		if ground := chain.Ground(); ground.GapM(&view) <= 0 {
			outline = append(outline, appendThinned(orb.Ring{chain.Points[0].LonLat()}, chain, &view, toleranceM))
		}
	}
	return outline
}

// appendThinned appends the points of a chain that matter, after its first.
func appendThinned(ring orb.Ring, c *index.Chain, view *index.Capsule, toleranceM float64) orb.Ring {
	last := c.Points[c.Edges()]
	chord := index.Capsule{Axis: surface.Arc{A: c.Points[0], B: last}}
	strays := func(p surface.Point) bool { return chord.GapM(&index.Capsule{Axis: surface.Spot(p)}) > toleranceM }
	// A chord stays within its chain's bound, so one that is out of view changes nothing in it.
	if ground := c.Ground(); ground.GapM(view) > 0 || !slices.ContainsFunc(c.Points, strays) {
		return append(ring, last.LonLat())
	}
	if !c.IsLeaf() {
		first, second := c.Halves()
		return appendThinned(appendThinned(ring, &first, view, toleranceM), &second, view, toleranceM)
	}
	for _, p := range c.Points[1:] {
		ring = append(ring, p.LonLat())
	}
	return ring
}
