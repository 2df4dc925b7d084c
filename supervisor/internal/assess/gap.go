package assess

import (
	"cmp"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const (
	// A longer step between two positions has room for a turn round a hill.
	gapM = 100
	// A long mission takes this long to read over a slow link.
	missionPatience = time.Minute
)

// fillGap lets the mission's legs stand in for a part of the flight that we did not see, as when we were not running.
// A straight line across the gap would pass for ground flown over. It reports false while it waits for home and the mission.
func (w *ways) fillGap(a *Assessor, now time.Duration) (filled bool) {
	plan, home, here := &a.vehicle.Plan, a.Map.Source.Home, a.Motion.Place
	from := cmp.Or(w.track.Last(), home)
	switch isKnown := geo.Valid(home.Point) && plan.IsProgressKnown(); {
	case geo.Valid(from.Point) && geo.DistanceM(from.Point, here.Point) < gapM:
	case !isKnown && now-max(w.gaplessAt, a.flight.airborneAt) < missionPatience:
		return false
	case isKnown && plan.Current > 0:
		begun := mavlink.Waypoints(nil, plan.Mission[:min(plan.Current+1, len(plan.Mission))], home.Height)
		for _, corner := range planner.CornersBetween(home, begun, from, here) {
			a.flight.ground.flown.NoteLeg(from.Point, corner.Point, max(from.Height, corner.Height))
			w.track.Follow(corner, false)
			from = corner
		}
	}
	w.gaplessAt = now
	return true
}
