package geofence

import (
	"fmt"

	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

// touchM is how close two edges of a ring come before they count as meeting.
const touchM = sameVertexM / 10

// Fault says why a polygon has no clear inside, or returns nil: a ring crosses
// or touches itself, two rings cross, or a hole is outside the outer ring or
// inside another hole.
//
// A faulty shape covers all the ground that any of its rings winds round, holes
// included. That is the safe side for a keep-out; refuse it as a keep-in.
func (s *Shape) Fault() error { return s.fault }

func (s *Shape) findFault() error {
	for i, ring := range s.rings {
		if at, found := selfContact(ring); found {
			return faultAt(at, "%s crosses or touches itself", ringName(i))
		}
	}
	for i := 1; i < len(s.rings); i++ {
		if err := s.holeFault(i); err != nil {
			return err
		}
	}
	return nil
}

func selfContact(ring *index.Chain) (at surface.Point, found bool) {
	found = ring.AnyPair(ring, touchM, func(i, j int) bool {
		a, b := ring.Edge(i), ring.Edge(j)
		if i == 0 && j == ring.Edges()-1 {
			a, b = b, a
		} else if j != i+1 {
			if a.GapM(b) >= touchM {
				return false
			}
			at = meeting(a, b)
			return true
		}
		// Neighbours share a vertex, so they are at fault only if b doubles back.
		at = a.B
		return min(a.DistanceM(b.B), b.DistanceM(a.A)) < touchM
	})
	return at, found
}

// meeting returns the place where two edges cross or touch.
func meeting(a, b surface.Arc) surface.Point {
	if t, crosses := a.Crossing(b); crosses {
		return a.At(t)
	}
	for _, end := range [...]surface.Point{a.A, a.B, b.A} {
		if max(a.DistanceM(end), b.DistanceM(end)) < touchM {
			return end
		}
	}
	return b.B
}

func (s *Shape) holeFault(i int) error {
	hole := s.rings[i]
	if at, found := crossing(hole, s.rings[0]); found {
		return faultAt(at, "%s crosses the outer ring", ringName(i))
	}
	if at, found := stray(hole, s.rings[0], true); found {
		return faultAt(at, "%s lies outside the outer ring", ringName(i))
	}
	var err error
	s.tree.Near(&hole.Bound, 0, func(j int) float64 {
		if j == 0 || j == i || err != nil {
			return 0
		}
		at, found := crossing(hole, s.rings[j])
		if !found {
			at, found = stray(hole, s.rings[j], false)
		}
		if found {
			err = faultAt(at, "%s overlaps %s", ringName(i), ringName(j))
		}
		return 0
	})
	return err
}

func crossing(a, b *index.Chain) (at surface.Point, found bool) {
	found = a.AnyPair(b, 0, func(i, j int) bool {
		t, crosses := a.Edge(i).Crossing(b.Edge(j))
		at = a.Edge(i).At(t)
		return crosses
	})
	return at, found
}

// stray finds a point of hole that is on the wrong side of ring. Rings may touch.
func stray(hole, ring *index.Chain, wantInside bool) (at surface.Point, found bool) {
	for i := range hole.Edges() {
		for _, p := range [...]surface.Point{hole.Points[i], hole.Edge(i).At(0.5)} {
			if ring.Encloses(p) == wantInside {
				continue
			}
			search := newEdgeSearch(surface.Spot(p), sameVertexM)
			if search.through(ring); !search.found {
				return p, true
			}
		}
	}
	return at, false
}

func faultAt(at surface.Point, format string, args ...any) error {
	p := at.LonLat()
	return fmt.Errorf("%s at latitude %.6f, longitude %.6f", fmt.Sprintf(format, args...), p.Lat(), p.Lon())
}
