package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const (
	// A shortage must show in every battery report for this long, and so in at least two.
	shortageTime = time.Second
	// The time after take-off by which a working monitor has been heard.
	batteryGrace = 10 * time.Second
	// The aircraft still flies towards a site if the energy covers this share of the trip.
	hopefulShare = 0.4
)

// energyWatch compares the energy needed to reach each landing site with the energy left.
type energyWatch struct {
	low, outOfReach, noSite, spent bt.Persistence
}

func newEnergyWatch() energyWatch {
	shortage := bt.Persistence{Fail: shortageTime, Recover: 3 * shortageTime}
	return energyWatch{low: shortage, outOfReach: shortage, noSite: shortage, spent: shortage}
}

// update returns on the worst-case estimate. It lands in place only if even the likely estimate reaches no
// site. An unknown energy is NaN, so every comparison is false and no cause is raised.
func (w *energyWatch) update(a *Assessor, now time.Duration) {
	if len(a.Options) == 0 || !a.FenceLoaded {
		return
	}
	leftS, likelyS, limits := a.HoverLeftS, a.LikelyLeftS, &a.cfg.Energy
	// One pack's reports must not confirm another's bad sample.
	sampledAt := a.packs.allHeardAt(now, a.flight.gauges.sampledAt)
	descent := planner.Option{Cost: a.flight.ways.planner.Descent(a.heightToLandM())}
	if likelyS > 0 {
		w.outOfReach.Fail, w.noSite.Fail = a.patience(&descent)
	}
	marginOver := func(way *planner.Option) float64 { return a.flight.ways.planner.MarginS(way, leftS) }
	down := &a.Forced.Option // which is more than the descent over a no-land area
	if !a.Forced.Moves() || a.Map.NoLandAt(a.Motion.Point).Metres > 0 {
		down = &descent
	}
	a.MarginS, a.MayWait = marginOver(&a.Reserved), marginOver(down) > 0
	w.countDown(a)
	finishS := a.flight.ways.planner.FinishMarginS(&a.Rest, leftS, likelyS)
	if finishS > 0 {
		a.MarginS, a.TurnBackS = max(a.MarginS, finishS), math.Inf(1)
	}
	if a.Landing {
		// There is nowhere else to go, but the pilot must hear if it will not get down.
		a.MarginS, a.TurnBackS, a.NoReturnS = marginOver(&descent), math.NaN(), math.NaN()
		a.Causes.Put(cause.Energy, w.low.Failed(sampledAt, false))
		a.Causes.Put(cause.HomeOutOfReach, w.outOfReach.Failed(sampledAt, false))
		a.Causes.Put(cause.NoSite, w.noSite.Failed(sampledAt, false))
		a.Causes.Put(cause.EnergySpent, w.spent.Failed(sampledAt, likelyS < descent.LeastS))
		return
	}

	// If the energy covers over 40% of the trip to a site, the aircraft flies towards it for as long as it could
	// still land with a margin. The estimate may be wrong, and the ground is no better here than further on.
	toSpare := a.feedback.Intent.Action >= cause.Return && likelyS > down.PaddedS(limits.ReturnFactor)+2*limits.Reserve.Seconds()
	worthTrying := a.Diversion.Legal() &&
		(w.isInReach(a, &a.Diversion) || toSpare && likelyS > hopefulShare*a.Diversion.LeastS && w.mayCross(a, &a.Diversion))
	// The choice among bases is the planner's, and no emergency.
	isBase := a.Diversion.Site.Role.IsOtherBase() || a.Diversion.Site.Role == airspace.Home && a.Return.Site.Role.IsOtherBase()
	isNearer := a.Diversion.Site != a.Return.Site && (!a.Return.Legal() || a.Diversion.HoverS < a.Return.HoverS)
	nearerSite := worthTrying && !math.IsNaN(likelyS) && isNearer && !isBase
	stranded := (a.Diversion.Legal() && !worthTrying) || (!a.Diversion.Legal() && !a.MayWait && !math.IsNaN(leftS))
	if stranded && (a.AutopilotRTL.Chosen || a.Finishes) { // the autopilot may be faster than our legs, or know a way
		stranded = !w.isInReach(a, &a.Return)
	}
	if finishS > 0 && a.feedback.Intent.Action < cause.Return {
		nearerSite, stranded = false, false // the mission itself reaches a base with the margin
	}

	// A stop on the way is a better place to stay than wherever a doubtful return would end.
	staysAtStop := a.isLiftingOff() && a.Diversion.Legal() && !a.Diversion.Within(leftS) && likelyS < a.Diversion.PaddedS(limits.ReturnFactor)
	stranded = stranded || staysAtStop && a.Map.NoLandAt(a.Motion.Point).Metres > 0

	// A return latches, and would begin with the same climb as a take-off. After that the power with the present load is known.
	a.Causes.Put(cause.Energy, w.low.Failed(sampledAt, a.MarginS <= 0) && !a.isLiftingOff())
	a.Causes.Put(cause.HomeOutOfReach, w.outOfReach.Failed(sampledAt, nearerSite && !a.flight.ways.planner.Reaches(&a.Return, leftS)))
	a.Causes.Put(cause.NoSite, w.noSite.Failed(sampledAt, stranded && !a.flight.gale.hasStalled) || a.flight.ways.stranded)
	// A take-off cannot be turned back, and each further metre costs energy both up and down.
	climbsInVain := a.isLiftingOff() && marginOver(&descent) <= 0 && !(finishS > 0)
	// An RTL that waits over its site will land there anyway, so the worst case decides.
	waitsInVain := a.Lingering && a.hasOnlyTheDescentLeft()
	// Over a valley, a site may take less than the descent.
	siteIsCheaper := a.Navigable() && a.Diversion.Legal() && a.Diversion.MostS < descent.LeastS && a.Diversion.Within(likelyS)
	a.Causes.Put(cause.EnergySpent, w.spent.Failed(sampledAt, likelyS <= descent.MostS && !siteIsCheaper || climbsInVain || waitsInVain))
}

// heightToLandM takes unknown ground to be level with home, unless the aircraft is below that.
func (a *Assessor) heightToLandM() float64 {
	const usualHeightM = 30
	switch {
	case !math.IsNaN(a.HeightAGLM):
		return a.HeightAGLM
	case a.Motion.AboveHome < -2*WanderM && !a.Landing && !a.TakingOff:
		return usualHeightM
	}
	return float64(a.Motion.AboveHome)
}

// gauged converts trip costs to the unit in which the remaining energy is known.
type gauged struct {
	airframe.Airframe
	flight *flight
}

func (g gauged) Cost(trip *energy.Trip) energy.Cost {
	c := g.Airframe.Cost(trip)
	c.DescentS = g.rescale(c.DescentS, c.DescentS)
	c.LeastS, c.HoverS, c.MostS = g.rescale(c.LeastS, c.TimeS), g.rescale(c.HoverS, c.TimeS), g.rescale(c.MostS, c.TimeS)
	return c
}

func (g gauged) Expect(course *airframe.Course) energy.Expected {
	e := g.Airframe.Expect(course)
	e.HoverS = g.rescale(e.HoverS, e.TimeS)
	return e
}

// rescale allows for a pack with no current sensor. What it has left is known only as time at the
// recent power, so a trip at lower power gets no credit for that.
func (g gauged) rescale(hoverS, timeS float64) float64 {
	if g.flight.gauges.counted {
		return hoverS
	}
	return max(hoverS/g.flight.learner.recentLoad, min(hoverS, timeS))
}
