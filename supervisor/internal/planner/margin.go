package planner

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/energy"
)

// A return takes this long to be decided on and begun.
const setOutS = 5

// MarginS returns the seconds of hover to spare after flying an option, with the safety factor and the reserve. It is
// less if that is all there is to spare in getting over the site before the battery failsafe lands the aircraft.
func (p *Planner) MarginS(way *Option, leftS float64) float64 {
	limits := &p.limits.Energy
	return min(leftS-way.PaddedS(limits.ReturnFactor)-limits.Reserve.Seconds(), p.MarginToFailsafeS(way.Cost, limits.ReturnFactor))
}

// FinishMarginS returns the seconds of hover to spare after the rest of a mission, with the safety factor and the
// reserve, or -Inf if that was not priced. The pack's doubt is independent of the trip's, so they add as squares
// do. A return adds them outright, because it is the last chance to leave a mission that may go on and on.
func (p *Planner) FinishMarginS(rest *Rest, worstS, likelyS float64) float64 {
	if !rest.Legal() || math.IsInf(rest.MostS, 1) {
		return math.Inf(-1)
	}
	cost := energy.Cost{HoverS: rest.ExpectedS, MostS: rest.MostS + max(rest.ExpectedS-rest.HoverS, 0), DescentS: rest.DescentS}
	doubtS := math.Hypot(cost.PaddedS(p.limits.Energy.ReturnFactor)-cost.HoverS, likelyS-worstS)
	return min(likelyS-cost.HoverS-doubtS-p.limits.Energy.Reserve.Seconds(), p.MarginToFailsafeS(cost, 1))
}

// Reaches reports whether an option can be flown on this energy, and without the battery failsafe landing it short.
func (p *Planner) Reaches(way *Option, leftS float64) bool {
	return way.Within(leftS) && !(p.start.SureForfeitS > 0 && p.start.LikelyS-p.start.SureForfeitS < way.EnRoute().LeastS)
}

// MarginToFailsafeS is +Inf if no failsafe would land the aircraft, or it is over the site already. The failsafe goes by
// the monitor's own figures, so the doubt about the pack's capacity does not count.
func (p *Planner) MarginToFailsafeS(cost energy.Cost, factor float64) float64 {
	enRoute := cost.EnRoute()
	if !(p.start.ForfeitS > 0 && enRoute.MostS > 0) {
		return math.Inf(1)
	}
	return p.start.LikelyS - p.start.ForfeitS - enRoute.PaddedS(factor) - setOutS
}
