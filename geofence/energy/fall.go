package energy

import (
	"math"
	"time"
)

const (
	// A percentage that is derived from voltage drops with the sag of take-off, and
	// needs some seconds to show its real slope.
	fallFrom, fallKnownFrom = 25 * time.Second, 40 * time.Second
	shortMemory, longMemory = 40 * time.Second, 10 * time.Minute
	// A step of more than this in one sample is a correction, not consumption.
	correctionStep = 0.05
	// A voltage that has not fallen by this much charge may be no measurement at all.
	leastFall = 0.08
)

// fall is the rate at which a charge is falling.
type fall struct {
	seen              bool
	first, last       float64
	corrections       float64
	flown             time.Duration
	recent, allFlight line
}

func (f *fall) observe(flown, step time.Duration, charge float64) {
	if !f.seen {
		f.seen, f.first, f.last = true, charge, charge
	}
	if change := charge - f.last; math.Abs(change) > correctionStep && step < 3*time.Second {
		f.corrections += change
	}
	if f.last, f.flown = charge, flown; flown >= fallFrom {
		f.recent.add(flown.Seconds(), charge-f.corrections, math.Exp(-float64(step)/float64(shortMemory)))
		f.allFlight.add(flown.Seconds(), charge-f.corrections, math.Exp(-float64(step)/float64(longMemory)))
	}
}

func (f *fall) hasFallen() bool { return f.first-f.last > leastFall }

// perSecond is NaN until it can be told. The whole flight's rate covers the flat middle of
// a discharge; the recent one counts only if asked for.
func (f *fall) perSecond(orRecent bool) float64 {
	rate := -f.allFlight.slope()
	if orRecent {
		rate = max(rate, -f.recent.slope())
	}
	if f.flown < fallKnownFrom || !(rate > 1e-6) {
		return math.NaN()
	}
	return rate
}

// crediblePerSecond is for a charge read from voltage, which a change of load moves as much as
// minutes of flight do. It starts from a guess, and trusts the slope as that grows longer.
func (f *fall) crediblePerSecond(outlook Outlook) float64 {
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
