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

// line is a least-squares line whose older points count for less.
type line struct{ n, x, y, xx, xy float64 }

func (l *line) add(x, y, keep float64) {
	*l = line{l.n*keep + 1, l.x*keep + x, l.y*keep + y, l.xx*keep + x*x, l.xy*keep + x*y}
}

func (l *line) slope() float64 {
	return (l.n*l.xy - l.x*l.y) / (l.n*l.xx - l.x*l.x)
}
