package preflight

import (
	"cmp"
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

// A walk knows neither the aircraft's drag nor its rotors. Few real or simulated flights take more than this
// share beyond its estimate, so a plan is a go only if it could take that much and not be turned back.
const walkDoubt = 0.1

// packS returns the seconds of hover in the pack at take-off, or 0 if that is unknown.
func (ch *checker) packS() float64 { return ch.Charge * ch.cfg.Battery.Endurance.Seconds() }

// budget is the energy of a walk, in seconds of hover.
type budget struct {
	worstS, likelyS        float64 // at take-off; NaN if unknown, so that nothing is ever short
	forfeitS, sureForfeitS float64 // what is left of the likely energy when the battery failsafe lands
	usedS                  float64
	peakS                  float64 // the peak of energy used plus energy reserved

	planner    *planner.Planner
	airspace   *airspace.Map // for the place that the walk has got to
	ways       planner.Ways  // from the last place weighed
	flown      airspace.Flown
	track      planner.Track
	crossings  crossings
	outOfReach bool // at the last place weighed
	returns    []returnStretch
}

func (ch *checker) checkEnergy(c *course) {
	f, b := ch.Report.Plan, budget{worstS: math.NaN(), likelyS: math.NaN(), airspace: ch.airspace}
	b.planner = planner.New(ch.cfg, &ch.vehicle.Telemetry, &ch.airframe)
	enduranceS := ch.cfg.Battery.Endurance.Seconds()
	if enduranceS > 0 {
		b.worstS, b.likelyS = enduranceS*ch.trusted(energy.Worst), enduranceS*ch.trusted(energy.Likely)
		level := &ch.vehicle.Params.BatteryLandsAt
		b.sureForfeitS = enduranceS * max(level.Remaining-energy.Unusable, 0)
		b.forfeitS = max(b.sureForfeitS, enduranceS*(ch.pack.ChargeAt(level.VoltageV, level.IsUnloaded)-energy.Unusable))
	}
	var timeS, distanceM float64
	for i := range c.legs {
		l := &c.legs[i]
		distanceM += geo.DistanceM(l.from.Point, l.to.Point)
		for s := range l.steps() {
			timeS, b.usedS = timeS+s.timeS, b.usedS+s.hoverS
			if !l.landing {
				ch.weigh(&b, l, s.to, Moment{l.item, math.Round(timeS), math.Round(geo.DistanceM(ch.home.Point, s.to.Point)), s.to.Point})
			}
			if ch.Traced {
				ch.trace(Progress{TimeS: timeS, Place: s.to, UsedS: b.usedS, LeftS: b.worstS - b.usedS, NeededS: ch.keptS(&b, l)})
			}
		}
	}
	if c.end == hovering && c.airborne {
		ch.findWays(&b, &leg{item: c.item}, c.at)
		if back := &b.ways.Reserved; !math.IsInf(back.HoverS, 1) {
			timeS, b.usedS = timeS+back.TimeS, b.usedS+back.HoverS
		}
	}
	ch.reportReturns(b.returns)
	ch.reportCrossings(&b.crossings)
	ch.reportTurnBack(c.end == endless)
	if c.end == endless || c.end == tooLong {
		if enduranceS == 0 {
			ch.failUnknownEndurance("energy")
		}
		return
	}
	f.DistanceM, f.TimeS, f.HoverS = math.Round(distanceM), math.Round(timeS), math.Round(b.usedS)
	if neededS := max(b.peakS, b.usedS+ch.cfg.Energy.Reserve.Seconds()) / ch.trusted(energy.Worst); neededS < math.Inf(1) {
		f.EnduranceNeededS = math.Ceil(neededS)
	}
	ch.reportLanding(&b)
}

// weigh runs the supervisor's in-flight energy checks at one point of the mission.
func (ch *checker) weigh(b *budget, l *leg, at geo.Place, now Moment) {
	f := ch.Report.Plan
	ch.findWays(b, l, at)
	if !l.returning { // the mission is already returning, so we would not intervene
		b.returns = noteReturn(b.returns, &b.ways, l.item)
		neededS := b.usedS + ch.keptS(b, l)
		cautiousS := (1 + walkDoubt) * (b.usedS + ch.keptS(b, l)/(1-unlearntShare(now.TimeS)))
		b.peakS = max(b.peakS, cautiousS)
		if f.EarliestTurnBack == nil && b.worstS <= cautiousS {
			f.EarliestTurnBack = new(now)
		}
		if f.LatestTurnBack == nil && b.likelyS <= neededS {
			f.LatestTurnBack = new(now)
		}
	}
	ch.weighNoLand(b, at, now)
	if b.ways.Onward.Legal() && f.NoReturn == nil && b.planner.MarginS(&b.ways.Homeward, b.worstS-b.usedS) <= 0 && f.EarliestTurnBack == nil {
		f.NoReturn = new(now)
	}
	leftS := b.likelyS - b.usedS
	inReach := func(o planner.Option) bool { return o.Legal() && b.planner.Reaches(&o, leftS) }
	// Outside the fence no way is legal, and that has a finding of its own.
	outOfReach := ch.airspace.IsLegal(ch.home, ch.home) && !inReach(b.ways.Return) && !slices.ContainsFunc(b.ways.Options, inReach)
	switch {
	case outOfReach && b.outOfReach:
		f.OutOfReach[len(f.OutOfReach)-1].To = now
	case outOfReach:
		f.OutOfReach, f.NoSite = append(f.OutOfReach, Stretch{now, now}), cmp.Or(f.NoSite, new(now))
	}
	b.outOfReach = outOfReach
}

// unlearntShare is the fraction by which the supervisor may underestimate the energy left early in a flight.
// It has not yet learnt the power and the wind, and the autopilot's percentage may sag under the first load.
func unlearntShare(flownS float64) float64 {
	const atTakeOff, learntS = 0.3, 180
	return atTakeOff * max(1-flownS/learntS, 0)
}

// keptS returns the energy reserved for a return from the last point weighed, or NaN if the mission is already
// returning or landing.
func (ch *checker) keptS(b *budget, l *leg) float64 {
	if l.returning || l.landing {
		return math.NaN()
	}
	way, limits := &b.ways.Reserved, &ch.cfg.Energy
	keptS := way.PaddedS(limits.ReturnFactor) + limits.Reserve.Seconds()
	if b.forfeitS > 0 {
		return max(keptS, b.worstS-b.usedS-b.planner.MarginToFailsafeS(way.Cost, limits.ReturnFactor))
	}
	return keptS
}

func (ch *checker) trace(p Progress) {
	p.FenceM = ch.airspace.Airspace.Between(p.Height, p.Height).At(p.Point).Metres
	ch.Trace = append(ch.Trace, p)
}

func (ch *checker) traceWithoutEnergy(legs []leg) {
	var timeS float64
	for i := range legs {
		for s := range legs[i].steps() {
			timeS += s.timeS
			ch.trace(Progress{TimeS: timeS, Place: s.to, UsedS: math.NaN(), LeftS: math.NaN(), NeededS: math.NaN()})
		}
	}
}

// findWays finds the ways down from a place on a leg, as the supervisor would in flight.
func (ch *checker) findWays(b *budget, l *leg, at geo.Place) {
	b.flown.Follow(at, at.Height)
	b.flown.FollowMission(ch.mission, l.item-1, ch.home.Height)
	b.track.Follow(at, false)
	start := planner.Start{
		Aircraft: ch.airspace.AircraftAt(at, &b.flown, mavlink.Reading[geo.AMSL]{}), Velocity: l.velocity, WorstS: b.worstS - b.usedS, LikelyS: b.likelyS - b.usedS,
		Departure: mavlink.Departure{Place: at, Home: ch.home, Mission: ch.mission, Item: l.item - 1, OnMission: true},
		ForfeitS:  b.forfeitS, SureForfeitS: b.sureForfeitS,
		Wind: ch.Wind, PositionErrorM: positionErrorM, Track: &b.track,
		Destination: b.flown.Destination, MissionMPS: cmp.Or(l.cruiseMPS, ch.vehicle.Params.CruiseMPS), MayFinish: !l.returning,
	}
	if !ch.airspace.IsLegal(at, at) || at.Height > ch.airspace.CeilingAt(at.Point) {
		if in, found := ch.airspace.WayIn(&start.Aircraft); found {
			start.WayIn = in
		}
	}
	if !b.airspace.Serves(at.Point) {
		b.airspace = b.airspace.From(at.Point)
	}
	b.planner.Plan(&b.ways, b.airspace, &start)
}

// reportTurnBack reports where the supervisor would turn back. For an endless mission that is only a warning,
// since it is meant to end that way.
func (ch *checker) reportTurnBack(isEndless bool) {
	f, verdict := ch.Report.Plan, Fail
	if isEndless {
		verdict = Warn
	}
	switch {
	case f.LatestTurnBack != nil:
		ch.add("turn-back", verdict, fmt.Sprintf("the supervisor would turn back %v, and may do so %v", f.LatestTurnBack, f.EarliestTurnBack), shorten).at(f.EarliestTurnBack.point)
	case f.EarliestTurnBack != nil:
		ch.add("turn-back", verdict, fmt.Sprintf("the supervisor may turn back %v, unless voltage has confirmed the pack's capacity by then", f.EarliestTurnBack), shorten).at(f.EarliestTurnBack.point)
	case ch.packS() > 0:
		if ch.add("turn-back", Pass, "the supervisor would not turn back for energy", ""); f.NoReturn != nil {
			ch.add("no-return", Pass, fmt.Sprintf("the point of no return is %v; a return from beyond it goes on to another base", f.NoReturn), "").at(f.NoReturn.point).Brief = true
		}
	}
	switch {
	case f.NoSite != nil && isEndless && f.LatestTurnBack != nil && f.LatestTurnBack.TimeS < f.NoSite.TimeS:
		ch.add("reach", Warn, fmt.Sprint("if nobody turns back, no landing site can be reached ", f.NoSite), "end the flight before that").at(f.NoSite.point)
	case f.NoSite != nil:
		for _, stretch := range f.OutOfReach[:min(len(f.OutOfReach), maxTroublesListed)] {
			ch.add("reach", Fail, fmt.Sprint("no landing site can be reached ", stretch), "shorten the plan, or add a landing zone with a legal way to it").at(stretch.From.point)
		}
	case ch.packS() > 0 && ch.airspace.IsLegal(ch.home, ch.home):
		ch.add("reach", Pass, "a landing site is within reach all the way", "")
	}
}

func (ch *checker) reportLanding(b *budget) {
	f, enduranceS := ch.Report.Plan, ch.cfg.Battery.Endurance.Seconds()
	text := fmt.Sprintf("%.1f km in %s takes %s of hover", f.DistanceM/1000, minutes(f.TimeS), minutes(f.HoverS))
	if ch.packs.Performance() != (energy.Performance{}) {
		text += " by earlier flights"
	}
	if enduranceS == 0 {
		if f.EnduranceNeededS > 0 {
			text += fmt.Sprintf(", and with margins a pack that hovers for %s", minutes(f.EnduranceNeededS))
		}
		ch.failUnknownEndurance(text + "; this")
		return
	}
	leftS := ch.packS() - b.usedS
	f.LandingPct = new(tenths(100 * leftS / enduranceS))
	lands := fmt.Sprintf("%s, and lands with %.0f%% (%s)", text, *f.LandingPct, minutes(leftS))
	switch {
	case leftS <= 0:
		ch.add("energy", Fail, fmt.Sprintf("%s, but the pack has only %s", text, minutes(ch.packS())), shorten)
	case b.likelyS-b.usedS < ch.cfg.Energy.Reserve.Seconds():
		ch.add("energy", Fail, lands+", which does not leave the reserve", shorten)
	default:
		ch.add("energy", Pass, lands, "").Brief = true
	}
}

func (ch *checker) failUnknownEndurance(what string) {
	ch.add("energy", Fail, what+" cannot be judged without the pack's endurance", "set battery.endurance, or pass --endurance").reason = "set battery.endurance"
}
