package energy

import (
	"math"
	"time"
)

// A pack is trusted to give 80% of its stated capacity, until its voltage shows more.
const derating = 0.8 + Unusable

// capacity is what this flight has shown of the charge that a pack really holds.
type capacity struct {
	beliefs [len(cells)]belief  // for the chemistries that it may have
	earlier [len(cells)]emptyAt // what was believed before a restart

	quickAmps, slowAmps float64 // the current, as each polarisation has followed it
	takeoffAmps, sagV   float64 // once the sag of take-off has settled
	sum                 reading // of the samples since the last reading, with currents in amperes
	samples             float64
	lastV               float64
	readAt              time.Duration
}

// emptyAt is the share of the stated capacity at which the monitor's count will find the pack empty, by Outlook.
type emptyAt [2]float64

// emptyAt returns what is believed of the pack if it has this chemistry, or zero.
func (c *capacity) emptyAt(chemistry Chemistry) emptyAt {
	if b := &c.beliefs[chemistry]; b.guesses != nil {
		return emptyAt{b.before + b.held[Worst], b.before + b.held[Likely]}
	}
	return c.earlier[chemistry]
}

// lessThan is a distribution with these quantiles. Under the Worst it has the long tail of badly worn packs, which
// the voltage is slow to bring out again after a restart.
func (e emptyAt) lessThan(at float64) float64 {
	const worstSigmas, mistakeChance = 1.28, 0.01
	spread := max(e[Likely]-e[Worst], healthStep/4)
	sigmas := (at - e[Likely]) * worstSigmas / spread
	chance := math.Erfc(-sigmas/math.Sqrt2) / 2
	if sigmas < -worstSigmas {
		chance = worstChance * math.Exp((at-e[Likely]+spread)/spread)
	}
	return (1-mistakeChance)*chance + mistakeChance*usualHealth(at)
}

// count returns where the monitor's count began, and the share of the stated capacity drawn since take-off.
func (g *Gauge) count() (from origin, drawn float64, counting bool) {
	capacityMAh := g.CapacityMAh()
	if capacityMAh == 0 || g.sensing != coulombCounting {
		return from, 0, false
	}
	if g.first.ConsumedMAh > 0 {
		from.before = g.first.ConsumedMAh / capacityMAh
	}
	from.start, drawn = 1, g.countedMAh/capacityMAh
	if g.last.ConsumedMAh > 0 {
		drawn = (g.last.ConsumedMAh+g.missedMAh)/capacityMAh - from.before
	}
	if !math.IsNaN(g.first.Remaining) {
		from.start = min(1, g.first.Remaining+from.before+0.01)
	}
	return from, drawn, true
}

// followCapacity holds the count against the voltage.
func (g *Gauge) followCapacity(step time.Duration) {
	c := &g.capacity
	// One wild sample would shift a reading by more than a worn pack does, so a jump counts only if it lasts.
	beforeV := c.lastV
	if c.lastV = g.last.VoltageV; beforeV > 0 && math.Abs(c.lastV-beforeV) > maxSagV*g.cells {
		return
	}
	if g.last.CurrentA > 0 {
		c.polarise(g.last.CurrentA, step)
	}
	from, drawn, counting := g.count()
	if !counting {
		return
	}
	r, isDue := g.takeReading(drawn)
	if startDepth := 1 - from.start + from.before; isDue {
		o := observation{startDepth + r.drawn, r.cellV, currents{r.load * c.takeoffAmps, r.quickLoad * c.takeoffAmps, r.slowLoad * c.takeoffAmps}}
		g.trace.rest = observation{depth: startDepth, cellV: g.restingV}
		g.compare(o)
		g.trace.add(o)
	}
	for i := range c.beliefs {
		b, chemistry := &c.beliefs[i], Chemistry(i)
		if chemistry != g.Chemistry && (chemistry != LiIon || !g.MayBeLiIon) && !g.likeness.lendsLiIon {
			continue
		}
		if b.guesses == nil {
			*b = g.firstBelief(chemistry, from)
		}
		if isDue {
			b.observe(&r)
		}
	}
}

func (c *capacity) polarise(amps float64, step time.Duration) {
	c.quickAmps -= (amps - c.quickAmps) * math.Expm1(-step.Seconds()/quickPolarisationS)
	c.slowAmps -= (amps - c.slowAmps) * math.Expm1(-step.Seconds()/slowPolarisationS)
}

// firstBelief goes by the voltage at rest, or else by what was known before a restart.
func (g *Gauge) firstBelief(chemistry Chemistry, from origin) belief {
	// A log may begin with the motors turning. This is a typical sag at a current that would empty the pack in an hour.
	const relaxingV, hourlySagV = 0.01, 0.03
	if g.restingV > 0 {
		sagV := min(hourlySagV*g.restingAmps*1000/g.CapacityMAh(), typicalSagV)
		return newBelief(chemistry, from, restingVoltage{g.restingV + sagV, math.Hypot(relaxingV, sagV)}, usualHealth)
	}
	from.start -= g.shortfall
	lessThan := usualHealth
	if earlier := g.capacity.earlier[chemistry]; earlier[Likely] > 0 && from.start > 0 {
		lessThan = func(health float64) float64 { return earlier.lessThan(from.start * health) }
	}
	return newBelief(chemistry, from, restingVoltage{}, lessThan)
}

// takeReading adds the last sample to a reading, once the sag of take-off has settled.
func (g *Gauge) takeReading(drawn float64) (r reading, isDue bool) {
	c, s := &g.capacity, &g.last
	wait := settleTime / 2
	if g.restingV == 0 { // nothing says how far the polarisation had got
		wait = 3 * quickPolarisationS * time.Second
	}
	if s.At-g.first.At < wait || !(s.VoltageV > 0 && s.CurrentA > 0) {
		return r, false
	}
	if c.takeoffAmps == 0 {
		c.takeoffAmps, c.sagV, c.readAt = max(g.amps, c.quickAmps), typicalSagV, s.At
		if g.restingV > 0 {
			c.sagV = min(max(g.restingV-g.cellV, plainSagV), maxSagV)
		}
	}
	return c.addToReading(s.At, s.VoltageV/g.cells, s.CurrentA, drawn)
}

// addToReading adds a sample to a mean, and returns that when it is complete.
func (c *capacity) addToReading(at time.Duration, cellV, currentA, drawn float64) (r reading, isDue bool) {
	// Voltage and current are not sampled together, so the scatter grows with the sag.
	const scatterV, scatterShare = 0.005, 0.04
	sum := &c.sum
	sum.cellV, sum.drawn, c.samples = sum.cellV+cellV, sum.drawn+drawn, c.samples+1
	sum.load, sum.quickLoad, sum.slowLoad = sum.load+currentA, sum.quickLoad+c.quickAmps, sum.slowLoad+c.slowAmps
	if at-c.readAt < readingTime {
		return r, false
	}
	amps := c.samples * c.takeoffAmps
	r = reading{
		cellV: sum.cellV / c.samples, doubtV: math.Hypot(scatterV, scatterShare*c.sagV), drawn: sum.drawn / c.samples,
		load: sum.load / amps, quickLoad: sum.quickLoad / amps, slowLoad: sum.slowLoad / amps, sagV: c.sagV,
	}
	c.sum, c.samples, c.readAt = reading{}, 0, at
	return r, true
}

// counted returns the charge left by coulomb counting, as a fraction of the stated capacity, or NaN without a count.
func (g *Gauge) counted(outlook Outlook) float64 {
	_, drawn, counting := g.count()
	if !counting || g.capacity.beliefs[g.Chemistry].guesses == nil {
		return math.NaN()
	}
	left := g.countedAs(g.Chemistry, outlook, drawn)
	// Until the discharge curve shows the chemistry, a low voltage is more likely a healthy Li-ion pack than a worn LiPo.
	if outlook == Likely && g.MayBeLiIon && g.Chemistry == LiPo && g.shape.isOpen(g.sinceTakeOff().RestingV) {
		left = max(left, g.countedAs(LiIon, outlook, drawn))
	}
	return left
}

// countedAs believes no more than the voltage alone allows, or than the monitor reports.
func (g *Gauge) countedAs(chemistry Chemistry, outlook Outlook, drawn float64) float64 {
	b, most := &g.capacity.beliefs[chemistry], 1.0
	if g.hasVoltage() {
		most = chemistry.charge(g.unloadedV(1))
		// Towards the knee the curve is steep, and the voltage a good gauge whatever has gone before. A heavy load
		// can make the flat of the curve look as low, which an earlier flight may show.
		const nearKneeV = 0.1
		if cellV := g.unloadedV(0); outlook == Worst && cellV < cells[chemistry].kneeV+nearKneeV && !g.likeness.matchesNow {
			most = chemistry.charge(cellV)
		}
	}
	// The percentage is a whole number, and Copter rounds it down.
	if reported := g.last.Remaining + [...]float64{Worst: 0, Likely: 0.005}[outlook]; reported < most {
		most = reported
	}
	held, health := b.held[outlook], b.health[outlook]
	if vouched := g.Vouched()*b.start - b.before; vouched > held {
		share := min((vouched-held)/(b.held[Likely]-held), 1)
		held, health = held+share*(b.held[Likely]-held), health+share*(b.health[Likely]-health)
	}
	// A capacity that is inferred from the percentage may have come from the voltage, which then cannot confirm it.
	if outlook == Worst && g.last.CapacityMAh == 0 {
		held = min(held, b.start*derating-b.before)
	}
	return min(held-drawn, most*health)
}
