package geofence

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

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

func skipNone(int) bool { return false }

// innermost returns the zone that p is deepest inside or, failing that, nearest
// to. It leaves out the zones to skip, and may leave out those beyond reachM.
func (z *zoneSet) innermost(p surface.Point, reachM float64, skip func(zone int) bool) (best reading, zone int) {
	best.metres, zone, reachM = math.Inf(-1), noZone, max(reachM, 0)
	z.tree.Near(&index.Capsule{Axis: surface.Spot(p)}, reachM, func(i int) float64 {
		if skip(i) {
			return reachM
		}
		if r := z.zones[i].Shape.probeWithin(p, reachM); r.metres > best.metres {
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
