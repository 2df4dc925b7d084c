package assess

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// isInReach goes by the likely energy. A tailwind counts, but not for setting out across a no-land area, as it may drop.
func (w *energyWatch) isInReach(a *Assessor, way *planner.Option) bool {
	if !way.Within(a.LikelyLeftS) || w.mayBeLandedInNoLand(a, way) {
		return false
	}
	needsTailwind := a.LikelyLeftS < way.HoverS && a.Wind.Dot(geo.Offset(a.Motion.Point, way.Site.Ground.Point)) > 0
	return !needsTailwind || a.Map.NoLandAt(a.Motion.Point).Metres <= 0 || w.mayCross(a, way)
}

// mayCross is false just before a no-land area that the aircraft might not get across. It must be landed short of that.
func (w *energyWatch) mayCross(a *Assessor, way *planner.Option) bool {
	crossing, isAhead := w.crossing(a, way)
	return !isAhead || a.LikelyLeftS > crossing.PaddedS(a.cfg.Energy.ReturnFactor)+a.cfg.Energy.Reserve.Seconds() && !w.mayBeLandedInNoLand(a, way)
}

// mayBeLandedInNoLand reports whether the battery failsafe may end a way in a no-land area that it is about to enter, or could
// yet leave. Once that is too late, a stop would only shorten the way out.
func (w *energyWatch) mayBeLandedInNoLand(a *Assessor, way *planner.Option) bool {
	if a.beatsFailsafe(way.Cost) {
		return false
	}
	mayLeave := a.Forced.Moves() && a.flight.ways.planner.MarginToFailsafeS(a.Forced.Cost, 1) > 0
	if !mayLeave && a.Map.NoLandAt(a.Motion.Point).Metres <= 0 {
		return false
	}
	crossing, isAhead := w.crossing(a, way)
	return isAhead && !a.beatsFailsafe(crossing)
}

func (w *energyWatch) crossing(a *Assessor, way *planner.Option) (cost energy.Cost, isAhead bool) {
	const noticeS = 3
	return a.flight.ways.planner.Crossing(way, w.noSite.Fail.Seconds()+noticeS)
}

// patience returns how long a base must be out of reach before a diversion, and every site before a landing. With plenty
// of energy left it is the wind that puts them there, and that may be a gust.
func (a *Assessor) patience(descent *planner.Option) (divert, land time.Duration) {
	const gustS, squallTime = 15, time.Minute
	gust := time.Duration(min(a.LikelyLeftS/40, gustS) * float64(time.Second))
	divert, land = max(gust/3, shortageTime), max(gust, shortageTime)
	switch {
	case a.Diversion.Within(a.LikelyLeftS) && !a.beatsFailsafe(a.Diversion.Cost): // that is no gust
		land = shortageTime
	case a.Causes.Has(cause.Energy) && a.mayRideOutSquall(descent):
		land = squallTime
	}
	return divert, land
}

// mayRideOutSquall reports whether a later landing would be no worse than one now, wherever the wind takes it on the way down.
func (a *Assessor) mayRideOutSquall(descent *planner.Option) bool {
	const plentyS, leastDriftM = 240, 50
	driftM := leastDriftM + a.Wind.Len()*descent.TimeS
	isPackSound := a.HoverLeftS > descent.MostS+plentyS && !a.Causes.Has(cause.BatteryFault) && !a.Notices.Has(notice.BatteryMonitorLost)
	// One that has no way out of a no-land area has nothing to lose there.
	hasRoom := a.Clearance.Metres > driftM && (a.Forced.Over != "" || a.Map.NoLandAt(a.Motion.Point).Metres > driftM)
	return isPackSound && hasRoom && a.flight.ways.planner.MayDrift(driftM)
}
