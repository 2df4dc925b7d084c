package web

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	leastReachM    = 5000
	maxMapZones    = 300
	maxMapVertices = 10_000
	finestDetailM  = 0.25
)

// Map is the zones within ReachM of Centre.
type Map struct {
	Version int    `json:"version"`
	ChartID string `json:"chart_id"`
	Centre  *Point `json:"centre"` // nil until there is a position
	ReachM  Number `json:"reach_m"`
	Zones   []Zone `json:"zones,omitempty"`
	// Omitted counts the farthest zones, left out to stay within maxMapZones.
	Omitted int `json:"omitted,omitempty"`
	// The no-land areas are counted apart, so that no number of roads can push a keep-out off the map.
	NoLand        []Zone  `json:"no_land,omitempty"`
	NoLandOmitted int     `json:"no_land_omitted,omitempty"`
	Relief        *Relief `json:"relief,omitempty"`
}

// Zone is a zone's outline, with its heights above home.
type Zone struct {
	Name    string `json:"name"`
	KeepOut bool   `json:"keep_out"`
	// Group applies to keep-ins: the aircraft must be inside one zone of each group.
	Group    int       `json:"group"`
	FloorM   Number    `json:"floor_m"`
	CeilingM Number    `json:"ceiling_m"`
	Rings    [][]Point `json:"rings"`

	shape *geofence.Shape
	gapM  float64
}

// liveMap covers the aircraft and home. It may be drawn on any goroutine.
func liveMap(area *airspace.Map) Map {
	near, home := area.Source.Near, area.Source.Home.Point
	switch {
	case !geo.Valid(near):
		near = home
	case !geo.Valid(home):
		home = near
	}
	return drawMap(area, near, 2*geo.DistanceM(near, home))
}

func drawMap(area *airspace.Map, centre orb.Point, spanM float64) Map {
	if !geo.Valid(centre) {
		return Map{Version: Version}
	}
	reachM := leastReachM + spanM
	if destination := area.Source.Destination; geo.Valid(destination) {
		reachM = max(reachM, leastReachM+geo.DistanceM(centre, destination))
	}
	m := Map{Version: Version, Centre: new(Point(centre)), ReachM: Number(reachM), Relief: drawRelief(area, centre, spanM)}
	m.Zones, m.Omitted = m.nearest(area.Airspace, area)
	m.NoLand, m.NoLandOmitted = m.nearest(area.NoLand, area)
	for i := range m.NoLand {
		m.NoLand[i].KeepOut = false // it may be overflown
	}
	return m
}

// nearest outlines the zones that are nearest to the map's centre, and counts the others within its reach.
func (m *Map) nearest(from *geofence.Airspace, area *airspace.Map) (shown []Zone, omitted int) {
	centre, reachM := orb.Point(*m.Centre), float64(m.ReachM)
	add := func(zones []geofence.Zone, keepOut bool, group int) {
		for _, z := range zones {
			if gapM := -z.Shape.DistanceM(centre); !keepOut || gapM < reachM {
				shown = append(shown, Zone{
					Name: z.Name, KeepOut: keepOut, Group: group, shape: z.Shape, gapM: gapM,
					FloorM: aboveHome(z.Floor, area), CeilingM: aboveHome(z.Ceiling, area),
				})
			}
		}
	}
	keepIn, keepOut := from.Near(centre, reachM)
	for i, group := range keepIn {
		add(group, false, i+1)
	}
	add(keepOut, true, 0)
	slices.SortStableFunc(shown, func(a, b Zone) int { return cmp.Compare(a.gapM, b.gapM) })
	omitted = max(len(shown)-maxMapZones, 0)
	shown = shown[:len(shown)-omitted]
	for toleranceM := finestDetailM; m.outline(shown, toleranceM) > maxMapVertices && toleranceM < reachM; {
		toleranceM *= 4
	}
	return shown, omitted
}

func (m *Map) outline(zones []Zone, toleranceM float64) (vertices int) {
	for i := range zones {
		zone := &zones[i]
		zone.Rings = [][]Point{}
		for _, ring := range zone.shape.Outline(orb.Point(*m.Centre), float64(m.ReachM), toleranceM) {
			if len(ring) > 2 {
				points := make([]Point, len(ring))
				for i, p := range ring {
					points[i] = Point(p)
				}
				zone.Rings, vertices = append(zone.Rings, points), vertices+len(ring)
			}
		}
	}
	return vertices
}

func aboveHome(limit geofence.Limit, area *airspace.Map) Number {
	switch limit.Datum {
	case geofence.AboveGround:
		return Number(limit.Metres)
	case geofence.AboveSea:
		return Number(geo.AMSL(limit.Metres).Above(area.Source.Home.Height))
	}
	return Number(math.NaN())
}

// simplified returns a new line that strays from the old by no more than toleranceM.
func simplified(line []Point, toleranceM float64) []Point {
	flat, original := make(orb.LineString, len(line)), make(map[orb.Point]Point, len(line))
	for i, p := range line {
		offset := geo.Offset(orb.Point(line[0]), orb.Point(p))
		flat[i] = orb.Point{offset.East, offset.North}
		original[flat[i]] = p
	}
	var kept []Point
	for _, p := range simplify.DouglasPeucker(toleranceM).LineString(flat) {
		kept = append(kept, original[p])
	}
	return kept
}
