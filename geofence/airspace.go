package geofence

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

// Airspace is where an aircraft may fly.
type Airspace struct {
	keepIn       []storey // of every group
	keepOut      zoneSet
	keepOutSpans []span
	ground       geo.AMSL
	nextChange   time.Time
	layered      bool // some zone has a floor or a ceiling
}

// storey is a group of keep-ins over a range of heights in which none of them begins or ends.
type storey struct {
	span
	area  *union // nil if no zone reaches these heights
	group int
}

func (s storey) at(p surface.Point) Clearance {
	if s.area == nil {
		return Clearance{Metres: math.Inf(-1)}
	}
	r, zone := s.area.probe(p)
	return Clearance{r.metres, s.area.zones[zone].Name}
}

// NewAirspace returns the airspace that is inside at least one zone of every
// keepIn group and outside every keepOut zone. Zones of a group that overlap or
// share an edge act as one area, and an empty group limits nothing.
//
// Only the zones that apply at now count, or all if now is zero. A group with no
// zone that applies leaves no legal airspace. A floor at or below ground is no
// floor, as aircraft fly below home; nor is a group's lowest, as they must land.
//
// The zones' shapes are shared, not indexed again, so the cost follows the number
// of zones and the length of boundary on which keep-ins meet.
func NewAirspace(keepIn [][]Zone, keepOut []Zone, ground geo.AMSL, now time.Time) *Airspace {
	a := &Airspace{ground: ground}
	for group, zones := range keepIn {
		if len(zones) > 0 {
			a.addStoreys(group, a.applying(zones, now))
		}
	}
	a.keepOut = newZoneSet(a.applying(keepOut, now))
	for _, zone := range a.keepOut.zones {
		// Limits from two datums can pass each other, since the real ground is unknown.
		s := zone.span(ground)
		a.keepOutSpans = append(a.keepOutSpans, span{min(s.floor, s.ceiling), max(s.floor, s.ceiling)})
	}
	hasLimit := func(s span) bool { return s != span{-endless, endless} }
	a.layered = slices.ContainsFunc(a.keepOutSpans, hasLimit) || slices.ContainsFunc(a.keepIn, func(s storey) bool { return hasLimit(s.span) })
	return a
}

// IsSameAtAllHeights reports whether a leg that is legal at one height is legal at any.
func (a *Airspace) IsSameAtAllHeights() bool { return !a.layered }

// applying returns the zones that apply now, and notes when that may change.
func (a *Airspace) applying(zones []Zone, now time.Time) []Zone {
	if now.IsZero() {
		return zones
	}
	for _, zone := range zones {
		for _, period := range zone.Periods {
			for _, t := range [...]time.Time{period.From, period.Until} {
				if t.After(now) && (a.nextChange.IsZero() || t.Before(a.nextChange)) {
					a.nextChange = t
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(zones), func(z Zone) bool { return !z.appliesAt(now) })
}

func (a *Airspace) addStoreys(group int, zones []Zone) {
	spans, lowest := make([]span, len(zones)), endless
	for i, zone := range zones {
		spans[i] = zone.span(a.ground)
		lowest = min(lowest, spans[i].floor)
	}
	cuts := []geo.AMSL{-endless, endless}
	for i := range spans {
		if spans[i].floor == lowest {
			spans[i].floor = -endless
		}
		cuts = append(cuts, spans[i].floor, spans[i].ceiling)
	}
	for _, heights := range spansBetween(cuts) {
		var present []Zone
		for i, zone := range zones {
			if spans[i].meets(heights.ceiling, heights.ceiling) {
				present = append(present, zone)
			}
		}
		s := storey{span: heights, group: group}
		if len(present) > 0 {
			s.area = newUnion(present)
		}
		a.keepIn = append(a.keepIn, s)
	}
}

func (a *Airspace) isOpen() bool { return len(a.keepIn) == 0 && len(a.keepOut.zones) == 0 }

// NextChange returns when a zone next begins or ends. It is zero if none ever
// does, or if the airspace was made without knowing the time.
func (a *Airspace) NextChange() time.Time { return a.nextChange }

// Room returns the legal stretch of the vertical through a legal place. An open
// end is infinite.
func (a *Airspace) Room(at geo.Place) (floor, ceiling geo.AMSL) {
	p := surface.At(at.Point)
	floor, ceiling = -endless, endless
	exclude := func(s span) {
		if s.ceiling < at.Height {
			floor = max(floor, s.ceiling)
		} else if s.floor >= at.Height {
			ceiling = min(ceiling, s.floor)
		}
	}
	for _, s := range a.keepIn {
		if !s.meets(at.Height, at.Height) && s.at(p).Metres <= 0 {
			exclude(s.span)
		}
	}
	a.keepOut.tree.Near(&index.Capsule{Axis: surface.Spot(p)}, 0, func(i int) float64 {
		if a.keepOut.zones[i].Shape.probe(p).metres >= 0 {
			exclude(a.keepOutSpans[i])
		}
		return 0
	})
	return floor, ceiling
}
