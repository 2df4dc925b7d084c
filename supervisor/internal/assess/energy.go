package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const (
	// A shortage must show in every battery report for this long, and so in at least two.
	shortageTime = time.Second
	// The time after take-off by which a working monitor has been heard.
	batteryGrace = 10 * time.Second
	hopefulShare = 0.4
	gustS        = 15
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
func (w *energyWatch) update(a *Assessor) {
	if len(a.Options) == 0 || !a.FenceLoaded {
		return
	}
	leftS, likelyS, limits, sampledAt := a.HoverLeftS, a.LikelyLeftS, &a.cfg.Energy, a.flight.gauges.sampledAt
	// With plenty left, it is the wind that puts a site out of reach, and that may be a gust.
	if patience := time.Duration(min(likelyS/40, gustS) * float64(time.Second)); likelyS > 0 {
		w.outOfReach.Fail, w.noSite.Fail = max(patience/3, shortageTime), max(patience, shortageTime)
	}
	descent := planner.Option{Cost: a.flight.ways.planner.Descent(a.heightToLandM())}
	marginOver := func(way *planner.Option) float64 { return a.flight.ways.planner.MarginS(way, leftS) }
	a.MarginS, a.MayWait = marginOver(&a.Reserved), marginOver(&descent) > 0
	a.TurnBackS = a.MarginS / w.spending(a, &a.Reserved)
	if a.Landing {
		// There is nowhere else to go, but the pilot must hear if it will not get down.
		a.MarginS, a.TurnBackS = marginOver(&descent), math.NaN()
		a.Causes.Put(cause.Energy, w.low.Failed(sampledAt, false))
		a.Causes.Put(cause.HomeOutOfReach, w.outOfReach.Failed(sampledAt, false))
		a.Causes.Put(cause.NoSite, w.noSite.Failed(sampledAt, false))
		a.Causes.Put(cause.EnergySpent, w.spent.Failed(sampledAt, likelyS < descent.LeastS))
		return
	}

	// If the energy covers over 40% of the trip to a site, the aircraft flies towards it for as long as it could
	// still land with a margin. The estimate may be wrong, and the ground is no better here than further on.
	toSpare := a.feedback.Intent.Action >= cause.Return && likelyS > descent.PaddedS(limits.ReturnFactor)+2*limits.Reserve.Seconds()
	worthTrying := a.Diversion.Legal() && (!(likelyS < a.Diversion.LeastS) || toSpare && likelyS > hopefulShare*a.Diversion.LeastS)
	nearerSite := worthTrying && !math.IsNaN(likelyS) && a.Diversion.Site != a.Return.Site
	stranded := (a.Diversion.Legal() && !worthTrying) || (!a.Diversion.Legal() && marginOver(&descent) <= 0)
	stranded = stranded && !(a.AutopilotRTL.Chosen && a.AutopilotRTL.Within(likelyS)) // it may be faster than our legs, or know a way

	a.Causes.Put(cause.Energy, w.low.Failed(sampledAt, a.MarginS <= 0))
	a.Causes.Put(cause.HomeOutOfReach, w.outOfReach.Failed(sampledAt, nearerSite && !a.Return.Within(leftS)))
	a.Causes.Put(cause.NoSite, w.noSite.Failed(sampledAt, stranded) || a.flight.ways.stranded)
	// A take-off cannot be turned back, and each further metre costs energy both up and down.
	climbsInVain := a.TakingOff && marginOver(&descent) <= 0
	a.Causes.Put(cause.EnergySpent, w.spent.Failed(sampledAt, likelyS <= descent.MostS || climbsInVain))
}

// heightToLandM takes unknown ground to be level with home.
func (a *Assessor) heightToLandM() float64 {
	if math.IsNaN(a.HeightAGLM) {
		return float64(a.Motion.AboveHome)
	}
	return a.HeightAGLM
}

// spending returns the seconds of margin that each second of the present flight uses up.
func (w *energyWatch) spending(a *Assessor, back *planner.Option) float64 {
	load := 1.0
	if a.flight.gauges.counted {
		load = a.flight.learner.load
	}
	if back.Legal() {
		awayMPS := -a.Motion.Velocity.Dot(geo.Offset(a.Motion.Point, back.Points[0].Point).Unit())
		load += a.cfg.Energy.ReturnFactor * back.PerMetreS * max(awayMPS, 0)
	}
	return load
}

// gauged converts trip costs to the unit in which the remaining energy is known.
type gauged struct {
	airframe.Airframe
	flight *flight
}

// Cost allows for a pack with no current sensor. What it has left is known only as time at the
// recent power, so a trip at lower power gets no credit for that.
func (g gauged) Cost(trip *energy.Trip) energy.Cost {
	c := g.Airframe.Cost(trip)
	if !g.flight.gauges.counted {
		rescale := func(hoverS float64) float64 { return max(hoverS/g.flight.learner.recentLoad, min(hoverS, c.TimeS)) }
		c.LeastS, c.HoverS, c.MostS = rescale(c.LeastS), rescale(c.HoverS), rescale(c.MostS)
	}
	return c
}
