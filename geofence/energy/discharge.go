package energy

import (
	"math"
	"time"
)

const (
	// A percentage that is derived from voltage drops with the sag of take-off, and
	// needs some seconds to show its real slope.
	rateFrom, rateKnownAfterS = 25 * time.Second, 15
	shortMemory, longMemory   = 40 * time.Second, 10 * time.Minute
	intervalS                 = 2
	// A change faster than this is a correction, not consumption, and takes some time to settle.
	fastestPerS, correctionTime = 0.025, 8 * time.Second
	// A voltage that has not fallen by this much charge may be no measurement at all.
	leastDrop = 0.08
)

// dischargeRate estimates how fast the state of charge is dropping.
type dischargeRate struct {
	seen         bool
	first, last  float64
	flown        time.Duration
	open, closed interval
	pending      interval // the latest change between intervals; held back in case it starts a correction
	settledAt    time.Duration
	drain
}

// drain is the sum of all the changes that were consumption, and the lines through them. A checkpoint stores it.
type drain struct {
	Seconds   float64 `json:"seconds"`
	Change    float64 `json:"change"`
	Recent    line    `json:"recent"`
	AllFlight line    `json:"all_flight"`
}

// interval is a duration, with a state of charge or a change in it.
type interval struct{ seconds, charge float64 }

func (r *dischargeRate) observe(flown, step time.Duration, charge float64) {
	if !r.seen {
		r.seen, r.first = true, charge
	}
	r.last, r.flown = charge, flown
	r.open = interval{r.open.seconds + step.Seconds(), r.open.charge + charge*step.Seconds()}
	if r.open.seconds < intervalS {
		return
	}
	mean := interval{r.open.seconds, r.open.charge / r.open.seconds}
	if r.closed.seconds > 0 {
		r.count(interval{(r.closed.seconds + mean.seconds) / 2, mean.charge - r.closed.charge})
	}
	r.open, r.closed = interval{}, mean
}

// count adds a change to the fit. It skips a correction and the seconds around it, because PX4 spreads one
// over several seconds.
func (r *dischargeRate) count(change interval) {
	if math.Abs(change.charge) > fastestPerS*change.seconds {
		r.settledAt = r.flown + correctionTime
	}
	change, r.pending = r.pending, change
	if r.flown < max(r.settledAt, rateFrom) {
		return
	}
	r.Seconds, r.Change = r.Seconds+change.seconds, r.Change+change.charge
	r.Recent.add(r.Seconds, r.Change, math.Exp(-change.seconds/shortMemory.Seconds()))
	r.AllFlight.add(r.Seconds, r.Change, math.Exp(-change.seconds/longMemory.Seconds()))
}

func (r *dischargeRate) hasDropped() bool { return r.first-r.last > leastDrop }

// perSecond returns the discharge rate, or NaN until there is enough data. The whole flight's rate covers the
// flat middle of the discharge curve. With orRecent, the recent rate is used if it is higher.
func (r *dischargeRate) perSecond(orRecent bool) float64 {
	rate := -r.AllFlight.slope()
	if orRecent {
		rate = max(rate, -r.Recent.slope())
	}
	if r.Seconds < rateKnownAfterS || !(rate > 1e-6) {
		return math.NaN()
	}
	return rate
}

// crediblePerSecond returns the discharge rate when the state of charge comes from voltage. A change of load
// moves that as much as minutes of flight do, so it starts from a prior and gives the measured slope more
// weight as the data gets longer.
// With a current sensor the load moves it less, so a short pack shows sooner and need not be assumed as readily.
func (r *dischargeRate) crediblePerSecond(outlook Outlook, state sensing) float64 {
	const guessSigma = 1.0 / 500
	chargeSigma, shortPackS := 0.1, 6*60.0
	if state.measuresCurrent() {
		chargeSigma, shortPackS = 0.06, 8*60
	}
	packS := [...]float64{Worst: shortPackS, Likely: 15 * 60}[outlook]
	weight := 1 / (guessSigma * guessSigma)
	sum := weight / packS
	if spanS := r.AllFlight.span(); spanS > 1 {
		slopeWeight := spanS * spanS / (chargeSigma * chargeSigma)
		sum, weight = sum+max(-r.AllFlight.slope(), 0)*slopeWeight, weight+slopeWeight
	}
	return sum / weight
}

// line is a least-squares fit with exponential forgetting.
type line struct{ N, X, Y, XX, XY float64 }

func (l *line) add(x, y, keep float64) {
	*l = line{l.N*keep + 1, l.X*keep + x, l.Y*keep + y, l.XX*keep + x*x, l.XY*keep + x*y}
}

func (l *line) slope() float64 {
	return (l.N*l.XY - l.X*l.Y) / (l.N*l.XX - l.X*l.X)
}

// span returns the width of evenly spaced points that would determine the slope equally well.
func (l *line) span() float64 { return math.Sqrt(12*(l.N*l.XX-l.X*l.X)) / l.N }
