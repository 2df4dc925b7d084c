package energy

import (
	"cmp"
	"math"
	"slices"
)

// These are the chances, before any voltage is seen, of each thing that a monitor's count cannot show.
const (
	wornChance          = 0.45 // the pack holds less than is stated, or the current sensor reads low
	partUsedChance      = 0.2  // the count did not begin at the charge that is reported
	highVoltageChance   = 0.1
	miscalibratedChance = 0.1  // the voltmeter is further out than calibrationV
	stuckChance         = 0.02 // the voltage does not follow the charge

	// worstChance is the chance that a pack holds less than its Worst estimate.
	worstChance = 0.1
	// The typical error of a miscalibrated voltmeter, for one cell.
	miscalibratedV = 0.08
	// A high-voltage cell is a LiPo that is charged further up the same curve.
	highVoltageV = 4.35

	// Each capacity that is considered is smaller than the last by this share, from the stated one to a third of it.
	healthStep, healthSteps = 0.045, 24
)

// guess is one pack that the telemetry might be of. Charges are shares of the stated capacity.
type guess struct {
	held  float64 // at take-off
	start float64 // the state of charge that the count began at
	// Its voltage is that of the discharge curve at top, less slope for each share drawn.
	top, slope float64
	errors     voltageErrors // that best explain the voltages so far, if this is the pack
	missV      float64       // of the last reading
	logWeight  float64
	weight     float64
}

// origin is where a flight's count of charge begins.
type origin struct {
	start  float64 // the state of charge that the monitor's count began at, as reported
	before float64 // the share of the stated capacity that it had counted by take-off
}

// belief is a Bayesian estimate of how much a pack of one chemistry held at take-off. It weighs guesses by
// how well each explains the voltage. Their errors are linear, so one Kalman filter's gain serves them all.
type belief struct {
	origin
	chemistry Chemistry
	guesses   []guess
	filter    voltageFilter
	surprised bool // by the last reading

	held   [2]float64 // by Outlook
	health [2]float64 // the share of the stated capacity that the pack holds when full
}

// newBelief takes the pack's voltage at rest, which is 0 if that was not seen, and the chance that its health is
// less than any share. The first step of health stands for every pack that holds all that is stated.
func newBelief(chemistry Chemistry, from origin, rest restingVoltage, lessThan func(health float64) float64) belief {
	b := belief{origin: from, chemistry: chemistry, filter: newVoltageFilter(chemistry)}
	above := 1.0
	for step := range healthSteps {
		least := math.Pow(1-healthStep, float64(step))
		b.addGuesses(least/(1-healthStep/2), above-lessThan(least), rest.cellV)
		above = lessThan(least)
	}
	if rest.cellV > 0 {
		r := &reading{cellV: rest.cellV, doubtV: rest.doubtV}
		for i := range b.guesses {
			b.guesses[i].missV = b.missV(&b.guesses[i], r)
		}
		b.weigh(r)
	}
	b.summarise()
	return b
}

// usualHealth is the chance that a pack's health is less than a share, by which the Worst estimate is the derating.
// A pack is as likely to be at any stage of its life, and seldom flown beyond its end.
func usualHealth(health float64) float64 {
	const endOfLife, tailShare = 0.8, 0.15
	inService := worstChance + (wornChance-worstChance)*(max(health, endOfLife)-derating)/(1-derating)
	return inService * math.Exp(min(health-endOfLife, 0)/tailShare)
}

// addGuesses adds each explanation of the resting voltage, for a pack of one health.
func (b *belief) addGuesses(health, chance, restingV float64) {
	reported := b.start - b.before/health
	add := func(share, charge, top, slope, offsetV float64) {
		b.guesses = append(b.guesses, guess{
			held: charge * health, start: charge + b.before/health, top: top, slope: slope,
			errors: voltageErrors{calibration: offsetV}, logWeight: math.Log(chance * share),
		})
	}
	add(1, reported, reported, 1/health, 0)
	add(stuckChance, reported, b.start-b.before, 0, 0)
	if b.chemistry == LiPo {
		full := LiPo.curve(highVoltageV)
		add(highVoltageChance, reported, full*reported, full/health, 0)
	}
	if restingV == 0 {
		return
	}
	offsetV := restingV - b.chemistry.restingV(reported)
	add(miscalibratedChance*math.Exp(-math.Abs(offsetV)/miscalibratedV), reported, reported, 1/health, offsetV)
	stepV := cells[b.chemistry].uncertaintyV
	for sigmas := -2.0; sigmas <= 2; sigmas++ {
		cellV := restingV + sigmas*stepV
		low, high := b.chemistry.charge(cellV-stepV/2), min(b.chemistry.charge(cellV+stepV/2), reported)
		if charge := (low + high) / 2; low < high {
			add(partUsedChance*(high-low), charge, charge, 1/health, 0)
		}
	}
}

// observe takes a reading in flight. Charge cannot go in a moment, so a step in the count or in the voltage is
// first taken for a bad sample. One in the voltage that lasts is a change of resistance.
func (b *belief) observe(r *reading) {
	const surpriseSigmas = 4
	if !b.surprised && math.Abs(r.drawn-b.filter.drawn) > fastestPerS*readingTime.Seconds() {
		b.surprised = true
		return
	}
	if !b.filter.loaded {
		for i := range b.guesses {
			b.guesses[i].errors[slowPolarisation] = slowShare * r.sagV // the other sags show within seconds
		}
	}
	b.filter.advance(r)
	for i := range b.guesses {
		g := &b.guesses[i]
		b.filter.fade(&g.errors)
		g.missV = b.missV(g, r)
	}
	missV, wasSurprised := b.best().missV, b.surprised
	b.surprised = missV*missV > surpriseSigmas*surpriseSigmas*b.filter.variance(r)
	if b.surprised && !wasSurprised {
		return
	}
	if b.surprised {
		b.filter.doubtResistance(missV, r)
	}
	b.weigh(r)
	b.summarise()
}

// missV returns by how much a reading exceeds what a guess expects.
func (b *belief) missV(g *guess, r *reading) float64 {
	const pastEmptyV = 10 // for each share of the pack: an empty one's voltage collapses
	charge := g.top - g.slope*r.drawn
	return r.cellV - b.chemistry.restingV(charge) - pastEmptyV*min(charge, 0) - g.errors.volts(r)
}

func (b *belief) weigh(r *reading) {
	gain, variance := b.filter.update(r)
	for i := range b.guesses {
		g := &b.guesses[i]
		g.logWeight -= g.missV * g.missV / (2 * variance)
		for j := range gain {
			g.errors[j] += gain[j] * g.missV
		}
	}
}

func (b *belief) best() guess {
	return slices.MaxFunc(b.guesses, func(g, other guess) int { return cmp.Compare(g.logWeight, other.logWeight) })
}

func (b *belief) summarise() {
	best, total, start := b.best().logWeight, 0.0, 0.0
	for i := range b.guesses {
		b.guesses[i].weight = math.Exp(b.guesses[i].logWeight - best)
		total += b.guesses[i].weight
	}
	for i := range b.guesses {
		b.guesses[i].weight /= total
		start += b.guesses[i].weight * b.guesses[i].start
	}
	for outlook, chance := range [...]float64{Worst: worstChance, Likely: 0.5} {
		b.held[outlook] = min(b.quantile(chance), b.start-b.before) // never more than is stated
		b.health[outlook] = min((b.held[outlook]+b.before)/start, 1)
	}
}

// quantile returns the charge that the pack has this chance of having held less than. Each guess stands for
// all of its step of health.
func (b *belief) quantile(chance float64) float64 {
	const halvings = 11
	low, high := 0.0, 1.0
	for range halvings {
		middle, below := (low+high)/2, 0.0
		for i := range b.guesses {
			g := &b.guesses[i]
			if over, width := middle-g.held, healthStep*(g.held+b.before); over >= width/2 {
				below += g.weight
			} else if over > -width/2 {
				below += g.weight * (0.5 + over/width)
			}
		}
		if below < chance {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
