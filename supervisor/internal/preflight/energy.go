package preflight

import (
	"fmt"
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const shorten = "shorten the plan, or start with more charge"

// packS is the hover in the pack at take-off, or 0 if that is unknown.
func (d *checker) packS() float64 { return d.Charge * d.cfg.Battery.Endurance.Seconds() }

// budget is the energy of a walk, in seconds of hover.
type budget struct {
	worstS, likelyS float64 // at take-off; NaN if unknown, so that nothing is ever short
	usedS           float64
	peakS           float64 // the most that is ever used and held back together

	planner  *planner.Planner
	airspace *airspace.Map // for the place that the walk has got to
	ways     planner.Ways  // from the last place weighed
	highest  geo.AMSL
	returns  []returnStretch
}

func (d *checker) checkEnergy(c *course) {
	f, b := d.Report.Plan, budget{worstS: math.NaN(), likelyS: math.NaN(), airspace: d.airspace}
	b.planner, b.highest = planner.New(d.cfg, &d.vehicle.Telemetry, &d.airframe), d.home.Height
	enduranceS := d.cfg.Battery.Endurance.Seconds()
	if enduranceS > 0 {
		b.worstS, b.likelyS = enduranceS*d.trusted(energy.Worst), enduranceS*d.trusted(energy.Likely)
	}
	var timeS, distanceM float64
	for i := range c.legs {
		l := &c.legs[i]
		distanceM += geo.DistanceM(l.from.Point, l.to.Point)
		for s := range l.steps() {
			timeS, b.usedS = timeS+s.timeS, b.usedS+s.hoverS
			if !l.landing {
				d.weigh(&b, l, s.to, Moment{l.item, math.Round(timeS), math.Round(geo.DistanceM(d.home.Point, s.to.Point)), s.to.Point})
			}
			if d.Traced {
				d.trace(Progress{TimeS: timeS, Place: s.to, UsedS: b.usedS, LeftS: b.worstS - b.usedS, NeededS: d.keptS(&b, l)})
			}
		}
	}
	if c.end == hovering && c.airborne {
		d.findWays(&b, &leg{item: c.item}, c.at)
		if back := &b.ways.Reserved; !math.IsInf(back.HoverS, 1) {
			timeS, b.usedS = timeS+back.TimeS, b.usedS+back.HoverS
		}
	}
	d.reportReturns(b.returns)
	d.reportTurnBack(c.end == endless)
	if c.end == endless || c.end == tooLong {
		if enduranceS == 0 {
			d.failUnknownEndurance("energy")
		}
		return
	}
	f.DistanceM, f.TimeS, f.HoverS = math.Round(distanceM), math.Round(timeS), math.Round(b.usedS)
	if neededS := max(b.peakS, b.usedS+d.cfg.Energy.Reserve.Seconds()) / d.trusted(energy.Worst); neededS < math.Inf(1) {
		f.EnduranceNeededS = math.Ceil(neededS)
	}
	d.reportLanding(&b)
}

// weigh asks at one place what the supervisor asks on every tick.
func (d *checker) weigh(b *budget, l *leg, at geo.Place, now Moment) {
	f := d.Report.Plan
	d.findWays(b, l, at)
	if !l.returning { // the plan's own return satisfies ours
		b.returns = noteReturn(b.returns, &b.ways, l.item)
		neededS, cautiousS := b.usedS+d.keptS(b, l), b.usedS+d.keptS(b, l)/(1-unlearntShare(now.TimeS))
		b.peakS = max(b.peakS, cautiousS)
		if f.EarliestTurnBack == nil && b.worstS <= cautiousS {
			f.EarliestTurnBack = new(now)
		}
		if f.LatestTurnBack == nil && b.likelyS <= neededS {
			f.LatestTurnBack = new(now)
		}
	}
	leftS := b.likelyS - b.usedS
	inReach := func(o planner.Option) bool { return o.Legal() && o.Within(leftS) }
	// Outside the fence no way is legal, and that has a finding of its own.
	if f.NoSite == nil && d.airspace.IsLegal(d.home, d.home) && !inReach(b.ways.Return) && !slices.ContainsFunc(b.ways.Options, inReach) {
		f.NoSite = new(now)
	}
}

// unlearntShare is how much lower the supervisor may put what is left, early in a flight. It has
// then yet to learn the power and the wind, and the autopilot's percentage may sag under the first load.
func unlearntShare(flownS float64) float64 {
	const atTakeOff, learntS = 0.3, 180
	return atTakeOff * max(1-flownS/learntS, 0)
}

// keptS returns what the supervisor holds back at the last place weighed, or NaN if the plan is on its own way down.
func (d *checker) keptS(b *budget, l *leg) float64 {
	if l.returning || l.landing {
		return math.NaN()
	}
	return b.ways.Reserved.PaddedS(d.cfg.Energy.ReturnFactor) + d.cfg.Energy.Reserve.Seconds()
}

func (d *checker) trace(p Progress) {
	p.FenceM = d.airspace.Airspace.Between(p.Height, p.Height).At(p.Point).Metres
	d.Trace = append(d.Trace, p)
}

func (d *checker) traceWithoutEnergy(legs []leg) {
	var timeS float64
	for i := range legs {
		for s := range legs[i].steps() {
			timeS += s.timeS
			d.trace(Progress{TimeS: timeS, Place: s.to, UsedS: math.NaN(), LeftS: math.NaN(), NeededS: math.NaN()})
		}
	}
}

// findWays finds the ways down from a place on a leg, as the supervisor would in flight.
func (d *checker) findWays(b *budget, l *leg, at geo.Place) {
	b.highest = max(b.highest, at.Height)
	start := planner.Start{
		Place: at, Velocity: l.velocity, Highest: b.highest, WorstS: b.worstS - b.usedS, LikelyS: b.likelyS - b.usedS,
		Departure: mavlink.Departure{Place: at, Home: d.home, Mission: d.mission, Item: l.item - 1, OnMission: true},
	}
	if !d.airspace.IsLegal(at, at) {
		if in, found := d.airspace.WayIn(at); found {
			start.WayIn = in
		}
	}
	if !b.airspace.Serves(at.Point) {
		b.airspace = b.airspace.From(at.Point)
	}
	b.planner.Plan(&b.ways, b.airspace, &start)
}

// reportTurnBack does not fail a plan without an end for being ended: that is how it is meant to finish.
func (d *checker) reportTurnBack(isEndless bool) {
	f, verdict := d.Report.Plan, Fail
	if isEndless {
		verdict = Warn
	}
	switch {
	case f.LatestTurnBack != nil:
		d.add("turn-back", verdict, fmt.Sprintf("the supervisor would turn back %v, and may do so %v", f.LatestTurnBack, f.EarliestTurnBack), shorten).at(f.EarliestTurnBack.point)
	case f.EarliestTurnBack != nil:
		d.add("turn-back", verdict, fmt.Sprintf("the supervisor may turn back %v, unless voltage has confirmed the pack's capacity by then", f.EarliestTurnBack), shorten).at(f.EarliestTurnBack.point)
	case d.packS() > 0:
		d.add("turn-back", Pass, "the supervisor would not turn back for energy", "")
	}
	switch {
	case f.NoSite != nil && isEndless && f.LatestTurnBack != nil && f.LatestTurnBack.TimeS < f.NoSite.TimeS:
		d.add("reach", Warn, fmt.Sprint("if nobody turns back, no landing site can be reached ", f.NoSite), "end the flight before that").at(f.NoSite.point)
	case f.NoSite != nil:
		d.add("reach", Fail, fmt.Sprint("no landing site can be reached ", f.NoSite), "shorten the plan, or add a landing zone with a legal way to it").at(f.NoSite.point)
	case d.packS() > 0 && d.airspace.IsLegal(d.home, d.home):
		d.add("reach", Pass, "a landing site is within reach all the way", "")
	}
}

func (d *checker) reportLanding(b *budget) {
	f, enduranceS := d.Report.Plan, d.cfg.Battery.Endurance.Seconds()
	text := fmt.Sprintf("%.1f km in %s takes %s of hover", f.DistanceM/1000, minutes(f.TimeS), minutes(f.HoverS))
	if enduranceS == 0 {
		if f.EnduranceNeededS > 0 {
			text += fmt.Sprintf(", and with margins a pack that hovers for %s", minutes(f.EnduranceNeededS))
		}
		d.failUnknownEndurance(text + "; this")
		return
	}
	leftS := d.packS() - b.usedS
	f.LandingPct = new(tenths(100 * leftS / enduranceS))
	lands := fmt.Sprintf("%s, and lands with %.0f%% (%s)", text, *f.LandingPct, minutes(leftS))
	switch {
	case leftS <= 0:
		d.add("energy", Fail, fmt.Sprintf("%s, but the pack has only %s", text, minutes(d.packS())), shorten)
	case b.likelyS-b.usedS < d.cfg.Energy.Reserve.Seconds():
		d.add("energy", Fail, lands+", which does not leave the reserve", shorten)
	default:
		d.add("energy", Pass, lands, "").Brief = true
	}
}

func (d *checker) failUnknownEndurance(what string) {
	d.add("energy", Fail, what+" cannot be judged without the pack's endurance", "set battery.endurance, or pass --endurance").reason = "set battery.endurance"
}
