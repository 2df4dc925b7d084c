package assess

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// forfeitS returns how much of the likely energy will be left at a level of the battery failsafe. It is 0 if the pack would run out
// first, or if the level has been passed, as the failsafe has then had its turn.
func (a *Assessor) forfeitS(level *mavlink.BatteryLevel, outlook energy.Outlook) float64 {
	main := &a.vehicle.Battery().Value
	i := slices.IndexFunc(a.packs[:], func(p pack) bool { return p.drives && p.last.ID() == main.ID() })
	if i < 0 || a.Notices.Has(notice.BatteryMonitorLost) || !(a.LikelyLeftS < math.Inf(1)) || !a.vehicle.HasFailsafeLevels(main) {
		return 0
	}
	pack, usable := &a.packs[i], 1.0
	if share := (pack.last.Remaining - level.Remaining) / a.BatteryLeft; level.Remaining > 0 && share >= 0 {
		usable = min(usable, share)
	}
	if share := pack.ShareAbove(level.VoltageV, level.IsUnloaded, outlook); level.VoltageV > 0 && share >= 0 {
		usable = min(usable, share)
	}
	return (1 - usable) * a.LikelyLeftS
}
