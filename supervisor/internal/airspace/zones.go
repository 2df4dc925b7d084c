package airspace

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

// sharedCeilingAGL takes a ceiling above ground off keep-ins that all have the same one, so that it
// can follow the ground point by point. It returns +Inf if they do not.
func sharedCeilingAGL(zones []geofence.Zone) (without []geofence.Zone, ceilingM float64) {
	if len(zones) == 0 || zones[0].Ceiling.Datum != geofence.AboveGround ||
		slices.ContainsFunc(zones, func(z geofence.Zone) bool { return z.Ceiling != zones[0].Ceiling }) {
		return zones, math.Inf(1)
	}
	without = slices.Clone(zones)
	for i := range without {
		without[i].Ceiling = geofence.Limit{}
	}
	return without, zones[0].Ceiling.Metres
}

// placeZones converts limits above ground to altitudes. A zone is level, so each limit is measured from
// whichever ground in the zone leaves less airspace. Where that is unknown a keep-out has no top, and the
// other limits stay measured from home.
func (m *Map) placeZones(zones []geofence.Zone, keepOut bool) []geofence.Zone {
	placed := slices.Clone(zones)
	for i := range placed {
		z := &placed[i]
		floor, ceiling := z.Floor.Datum == geofence.AboveGround && z.Floor.Metres > 0, z.Ceiling.Datum == geofence.AboveGround
		if !floor && !ceiling {
			continue
		}
		low, high, known := m.groundIn(z.Shape)
		if keepOut {
			low, high = high, low
		}
		switch {
		case !known && keepOut && ceiling && !m.flat:
			z.Ceiling = geofence.Limit{}
		case known && ceiling:
			z.Ceiling = geofence.Limit{Datum: geofence.AboveSea, Metres: z.Ceiling.Metres + float64(low)}
		}
		if known && floor {
			z.Floor = geofence.Limit{Datum: geofence.AboveSea, Metres: z.Floor.Metres + float64(high)}
		}
	}
	return placed
}

// groundIn returns the range of the loaded ground under a shape's bounding box.
func (m *Map) groundIn(shape *geofence.Shape) (low, high geo.AMSL, known bool) {
	const toleranceM = 20
	near, reachM := m.Source.nearOrHome(), float64(terrainSitesM)
	for _, to := range m.Source.Along {
		reachM = max(reachM, geo.DistanceM(near, to)+terrainMarginM)
	}
	if m.Terrain == nil || shape.DistanceM(near) < -reachM {
		return 0, 0, false
	}
	box := orb.Bound{Min: orb.Point{-180, -90}, Max: orb.Point{180, 90}} // a shape with no edge in reach covers it all
	if outline := shape.Outline(near, reachM, toleranceM); len(outline) > 0 {
		box = outline.Bound()
	}
	low, high, known = m.Terrain.Within(box)
	_, nearestKnown := m.Terrain.HeightAt(orb.Point{min(max(near[0], box.Min[0]), box.Max[0]), min(max(near[1], box.Min[1]), box.Max[1])})
	return m.atLowest(low), m.atHighest(high), known && nearestKnown
}
