package geofence

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

// maxLegM keeps a leg's ends far from opposite sides of the Earth, between which
// there is no one straight way.
const maxLegM = 10_000e3

// Clearance is the distance to illegal airspace.
type Clearance struct {
	// Metres is positive where flight is legal, and elsewhere minus the distance
	// past the boundary. It is +Inf in an airspace without zones; in any other it
	// is -Inf for a position that is not [geo.Valid].
	Metres float64
	// Zone names the zone that sets Metres, and is empty if Metres is infinite.
	Zone string
}

func (c *Clearance) lower(metres float64, zone string) {
	if metres < c.Metres {
		*c = Clearance{metres, zone}
	}
}

// Airspace is where an aircraft may fly.
type Airspace struct {
	keepIn  []*union
	keepOut zoneSet
}

// NewAirspace returns the airspace that is inside at least one zone of every
// keepIn group and outside every keepOut zone. Zones of a group that overlap or
// share an edge act as one area, and an empty group limits nothing.
//
// The zones' shapes are shared, not indexed again, so the cost follows the number
// of zones and the length of boundary on which keep-ins meet.
func NewAirspace(keepIn [][]Zone, keepOut []Zone) *Airspace {
	a := &Airspace{keepOut: newZoneSet(keepOut)}
	for _, group := range keepIn {
		if len(group) > 0 {
			a.keepIn = append(a.keepIn, newUnion(group))
		}
	}
	return a
}

func (a *Airspace) isOpen() bool { return len(a.keepIn) == 0 && len(a.keepOut.zones) == 0 }

// At returns the clearance at p.
func (a *Airspace) At(p orb.Point) Clearance {
	if !geo.Valid(p) && !a.isOpen() {
		return Clearance{Metres: math.Inf(-1)}
	}
	return a.at(surface.At(p))
}

func (a *Airspace) at(p surface.Point) Clearance {
	least := Clearance{Metres: math.Inf(1)}
	for _, group := range a.keepIn {
		r, zone := group.probe(p)
		least.lower(r.metres, group.zones[zone].Name)
	}
	if r, zone := a.keepOut.innermost(p, least.Metres, noZone); zone != noZone {
		least.lower(-r.metres, a.keepOut.zones[zone].Name)
	}
	return least
}

// Along returns the least clearance anywhere on the straight leg between two
// points. It is negative if the leg so much as touches a boundary, and is then
// the depth of the worst breach, to within 2 cm. A leg whose ends are over
// 10,000 km apart counts as not valid.
func (a *Airspace) Along(from, to orb.Point) Clearance {
	if a.isOpen() {
		return Clearance{Metres: math.Inf(1)}
	}
	leg := surface.Arc{A: surface.At(from), B: surface.At(to)}
	if !geo.Valid(from) || !geo.Valid(to) || leg.LenM() > maxLegM {
		return Clearance{Metres: math.Inf(-1)}
	}
	least, end := a.at(leg.A), a.at(leg.B)
	least.lower(end.Metres, end.Zone)
	a.along(leg, &least)
	return least
}

// along lowers least to the clearance of leg, whose ends it already reflects.
func (a *Airspace) along(leg surface.Arc, least *Clearance) {
	if leg.LenM() > surface.MaxArcM {
		first, second := leg.Halves()
		middle := a.at(first.B)
		least.lower(middle.Metres, middle.Zone)
		// Clearance changes by no more than the distance flown.
		if middle.Metres-surface.GroundM(max(first.LenM(), second.LenM()))-seamReachM < least.Metres {
			a.along(first, least)
			a.along(second, least)
		}
		return
	}
	for _, group := range a.keepIn {
		keepInside(group, leg, least)
	}
	around := index.Around(leg)
	a.keepOut.tree.Near(&around, max(least.Metres, 0), func(i int) float64 {
		keepOutside(a.keepOut.zones[i], leg, least)
		return max(least.Metres, 0)
	})
}

const noZone = -1

// zoneSet is an indexed list of zones.
type zoneSet struct {
	zones []Zone
	tree  index.Tree
}

func newZoneSet(zones []Zone) zoneSet {
	return zoneSet{
		zones: slices.Clone(zones),
		tree:  index.NewTree(len(zones), func(i int) index.Capsule { return zones[i].Shape.bound }),
	}
}

// innermost returns the zone that p is deepest inside or, failing that, nearest
// to. It leaves out the zone except, and may leave out those beyond reachM.
func (z *zoneSet) innermost(p surface.Point, reachM float64, except int) (best reading, zone int) {
	best.metres, zone, reachM = math.Inf(-1), noZone, max(reachM, 0)
	z.tree.Near(&index.Capsule{Axis: surface.Spot(p)}, reachM, func(i int) float64 {
		if i == except {
			return reachM
		}
		if r := z.zones[i].Shape.probe(p); r.metres > best.metres {
			best, zone, reachM = r, i, min(reachM, max(-r.metres, 0))
		}
		return reachM
	})
	return best, zone
}

// touches reports whether arc meets the boundary of any zone.
func (z *zoneSet) touches(arc surface.Arc) (touches bool) {
	around := index.Around(arc)
	z.tree.Near(&around, grazeM, func(i int) float64 {
		touches = touches || z.zones[i].Shape.gapM(arc, grazeM) < grazeM
		return grazeM
	})
	return touches
}
