package geofence

import (
	"math"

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
	// past the boundary. It is +Inf in a layer without zones. It is -Inf at a
	// height that no keep-in of a group reaches, and, in an airspace with zones,
	// for a position that is not [geo.Valid].
	Metres float64
	// Zone names the zone that sets Metres, and is empty if Metres is infinite.
	Zone string
}

func (c *Clearance) lower(metres float64, zone string) {
	if metres < c.Metres {
		*c = Clearance{metres, zone}
	}
}

// Layer is an airspace between two heights. A point is legal in it if it is legal
// at every one of those heights.
type Layer struct {
	airspace  *Airspace
	low, high geo.AMSL
}

// Between returns the layer from low to high, both included. A height that is NaN
// may be any height.
func (a *Airspace) Between(low, high geo.AMSL) Layer {
	if math.IsNaN(float64(low)) || math.IsNaN(float64(high)) {
		return Layer{a, -endless, endless}
	}
	return Layer{a, min(low, high), max(low, high)}
}

// misses reports whether a keep-out is wholly above or below the layer.
func (l Layer) misses(keepOut int) bool {
	return !l.airspace.keepOutSpans[keepOut].meets(l.low, l.high)
}

// At returns the clearance at p.
func (l Layer) At(p orb.Point) Clearance {
	if !geo.Valid(p) && !l.airspace.isOpen() {
		return Clearance{Metres: math.Inf(-1)}
	}
	return l.at(surface.At(p))
}

func (l Layer) at(p surface.Point) Clearance {
	least := Clearance{Metres: math.Inf(1)}
	for _, s := range l.airspace.keepIn {
		if s.meets(l.low, l.high) {
			c := s.at(p)
			least.lower(c.Metres, c.Zone)
		}
	}
	if r, zone := l.airspace.keepOut.innermost(p, least.Metres, l.misses); zone != noZone {
		least.lower(-r.metres, l.airspace.keepOut.zones[zone].Name)
	}
	return least
}

// Along returns the least clearance anywhere on the straight leg between two
// points. It is negative if the leg so much as touches a boundary, and is then
// the depth of the worst breach, to within 2 cm. A leg whose ends are over
// 10,000 km apart counts as not valid.
func (l Layer) Along(from, to orb.Point) Clearance {
	if l.airspace.isOpen() {
		return Clearance{Metres: math.Inf(1)}
	}
	leg := surface.Arc{A: surface.At(from), B: surface.At(to)}
	if !geo.Valid(from) || !geo.Valid(to) || leg.LenM() > maxLegM {
		return Clearance{Metres: math.Inf(-1)}
	}
	least, end := l.at(leg.A), l.at(leg.B)
	least.lower(end.Metres, end.Zone)
	l.along(leg, &least)
	return least
}

// along lowers least to the clearance of leg, whose ends it already reflects.
func (l Layer) along(leg surface.Arc, least *Clearance) {
	if leg.LenM() > surface.MaxArcM {
		first, second := leg.Halves()
		middle := l.at(first.B)
		least.lower(middle.Metres, middle.Zone)
		// Clearance changes by no more than the distance flown.
		if middle.Metres-surface.GroundM(max(first.LenM(), second.LenM()))-seamReachM < least.Metres {
			l.along(first, least)
			l.along(second, least)
		}
		return
	}
	for _, s := range l.airspace.keepIn {
		if s.area != nil && s.meets(l.low, l.high) {
			keepInside(s.area, leg, least)
		}
	}
	around := index.Around(leg)
	l.airspace.keepOut.tree.Near(&around, max(least.Metres, 0), func(i int) float64 {
		if !l.misses(i) {
			keepOutside(l.airspace.keepOut.zones[i], leg, least)
		}
		return max(least.Metres, 0)
	})
}
