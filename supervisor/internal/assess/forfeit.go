package assess

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// forfeitS returns how much of the likely energy will be left at a level of the battery failsafe: surely, as a count of
// charge shows, and at most, as the voltage may. Each is 0 if the pack would run out first, or if the level has been
// passed, as the failsafe has then had its turn. A percentage that follows the voltage falls too unevenly to foresee.
func (a *Assessor) forfeitS(level *mavlink.BatteryLevel) (sureS, mostS float64) {
	main := &a.vehicle.Battery().Value
	i := slices.IndexFunc(a.packs[:], func(p pack) bool { return p.drives && p.last.ID() == main.ID() })
	if i < 0 || a.Notices.Has(notice.BatteryMonitorLost) || !(a.LikelyLeftS < math.Inf(1)) || !a.vehicle.HasFailsafeLevels(main) {
		return 0, 0
	}
	beyond := func(usable float64) float64 {
		if usable >= 0 && usable < 1 {
			return (1 - usable) * a.LikelyLeftS
		}
		return 0
	}
	pack := &a.packs[i]
	if level.Remaining > 0 && a.flight.gauges.counted {
		sureS = beyond((pack.last.Remaining - level.Remaining) / a.BatteryLeft)
	}
	if level.VoltageV > 0 {
		mostS = beyond(pack.ShareAbove(level.VoltageV, level.IsUnloaded))
	}
	return sureS, max(sureS, mostS)
}

// beatsFailsafe reports whether a trip gets over its site before the battery failsafe may land the aircraft.
func (a *Assessor) beatsFailsafe(trip energy.Cost) bool {
	return a.ForfeitS == 0 || trip.EnRoute().HoverS <= a.LikelyLeftS-a.ForfeitS
}
