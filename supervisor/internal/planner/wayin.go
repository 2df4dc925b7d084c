package planner

import (
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// A shorter way has no room for a hill.
const hillM = 30

// WayIn returns where an aircraft that is outside should come back in. Over unknown ground that is where it left, if it
// has flown straight from there, and no lower than it has flown on the way. It is one leg, as an autopilot may refuse
// any target outside its fence.
func WayIn(m *airspace.Map, start *Start) (to geo.Place, found bool) {
	to, found = m.WayIn(&start.Aircraft)
	if _, known := m.Elevation(start.Point); !found || known || start.LevelGround || geo.DistanceM(start.Point, to.Point) < hillM {
		return to, found
	}
	if track := start.Track; track != nil && !track.footprint.covers(start.Point, to.Point) {
		if exit, isBehind := track.exit(m, start.Aircraft); isBehind && geo.DistanceM(start.Point, exit.Point) < longestRetraceM(start.Point, to.Point) {
			to = exit
		}
	}
	raised := geo.Place{Point: to.Point, Height: min(start.Flown.Over(start.Point, to.Point), m.TopAt(to.Point))}
	if raised.Height > to.Height+wanderM && m.IsClear(raised, raised) {
		to = raised
	}
	return to, true
}

// exit returns the way in at the place where the track left the airspace. It reports false unless the track leads straight there.
func (t *Track) exit(m *airspace.Map, from airspace.Aircraft) (to geo.Place, isBehind bool) {
	for _, corner := range slices.Backward(t.Places()) {
		if !m.IsLegal(corner, corner) {
			continue
		}
		here, back := from.Point, geo.Offset(from.Point, corner.Point)
		for alongM := 0.0; alongM < back.Len() && !m.IsLegal(from.Place, from.Place); alongM += cellM {
			from.Point = geo.Move(here, back.Unit().Scale(alongM))
		}
		to, isBehind = m.WayIn(&from)
		return to, isBehind && t.footprint.covers(here, from.Point) && geo.DistanceM(from.Point, to.Point) < hillM
	}
	return to, false
}
