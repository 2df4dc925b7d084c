package energy

import (
	"math"
	"time"
)

const (
	// A percentage that is derived from voltage drops with the sag of take-off, and
	// needs some seconds to show its real slope.
	fallFrom, fallKnownAfterS = 25 * time.Second, 15
	shortMemory, longMemory   = 40 * time.Second, 10 * time.Minute
	intervalS                 = 2
	// A change faster than this is a correction, not consumption, and takes some time to settle.
	fastestPerS, correctionTime = 0.025, 8 * time.Second
	// A voltage that has not fallen by this much charge may be no measurement at all.
	leastFall = 0.08
)

// dischargeRate is the rate at which a charge is falling.
type dischargeRate struct {
	seen              bool
	first, last       float64
	flown             time.Duration
	open, closed      interval
	pending           interval // from one spell to the next; held back, as it may be the start of a correction
	settledAt         time.Duration
	drained           interval // the sum of all that was consumption
	recent, allFlight line
}

// interval is a charge over some seconds.
type interval struct{ seconds, charge float64 }

func (f *dischargeRate) observe(flown, step time.Duration, charge float64) {
	if !f.seen {
		f.seen, f.first = true, charge
	}
	f.last, f.flown = charge, flown
	f.open = interval{f.open.seconds + step.Seconds(), f.open.charge + charge*step.Seconds()}
	if f.open.seconds < intervalS {
		return
	}
	mean := interval{f.open.seconds, f.open.charge / f.open.seconds}
	if f.closed.seconds > 0 {
		f.count(interval{(f.closed.seconds + mean.seconds) / 2, mean.charge - f.closed.charge})
	}
	f.open, f.closed = interval{}, mean
}

// count leaves out a correction with the seconds around it: PX4 smooths one over several.
func (f *dischargeRate) count(change interval) {
	if math.Abs(change.charge) > fastestPerS*change.seconds {
		f.settledAt = f.flown + correctionTime
	}
	change, f.pending = f.pending, change
	if f.flown < max(f.settledAt, fallFrom) {
		return
	}
	f.drained = interval{f.drained.seconds + change.seconds, f.drained.charge + change.charge}
	f.recent.add(f.drained.seconds, f.drained.charge, math.Exp(-change.seconds/shortMemory.Seconds()))
	f.allFlight.add(f.drained.seconds, f.drained.charge, math.Exp(-change.seconds/longMemory.Seconds()))
}

func (f *dischargeRate) hasFallen() bool { return f.first-f.last > leastFall }

// perSecond is NaN until it can be told. The whole flight's rate covers the flat middle of
// a discharge; the recent one counts only if asked for.
func (f *dischargeRate) perSecond(orRecent bool) float64 {
	rate := -f.allFlight.slope()
	if orRecent {
		rate = max(rate, -f.recent.slope())
	}
	if f.drained.seconds < fallKnownAfterS || !(rate > 1e-6) {
		return math.NaN()
	}
	return rate
}

// crediblePerSecond is for a charge read from voltage, which a change of load moves as much as
// minutes of flight do. It starts from a guess, and trusts the slope as that grows longer.
func (f *dischargeRate) crediblePerSecond(outlook Outlook) float64 {
	const guessDoubt, chargeDoubt = 1.0 / 500, 0.1
	packS := [...]float64{Worst: 6 * 60, Likely: 15 * 60}[outlook]
	weight := 1 / (guessDoubt * guessDoubt)
	sum := weight / packS
	if spanS := f.allFlight.span(); spanS > 1 {
		slopeWeight := spanS * spanS / (chargeDoubt * chargeDoubt)
		sum, weight = sum+max(-f.allFlight.slope(), 0)*slopeWeight, weight+slopeWeight
	}
	return sum / weight
}

// line is a least-squares line whose older points count for less.
type line struct{ n, x, y, xx, xy float64 }

func (l *line) add(x, y, keep float64) {
	*l = line{l.n*keep + 1, l.x*keep + x, l.y*keep + y, l.xx*keep + x*x, l.xy*keep + x*y}
}

func (l *line) slope() float64 {
	return (l.n*l.xy - l.x*l.y) / (l.n*l.xx - l.x*l.x)
}

// span is the width of evenly spread points that would pin the slope as well.
func (l *line) span() float64 { return math.Sqrt(12*(l.n*l.xx-l.x*l.x)) / l.n }
