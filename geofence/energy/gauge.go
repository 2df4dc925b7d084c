package energy

import (
	"math"
	"time"
)

// Unusable is the last share of the charge. It comes at a voltage too low to rely on, and a Gauge leaves it out.
const Unusable = 0.02

const (
	// A pack is part-used if its resting voltage shows this much less charge than the reported percentage.
	partUsedBy = 0.15
	// The capacity can be inferred once this fraction of the pack has been coulomb counted.
	minCountedShare = 0.05
	// A monitor that is silent for this long may not have been counting.
	absenceTime = 5 * time.Second
	// Some monitors send 0% for "unknown", so 0% is accepted only if the previous report was at most this.
	nearlyEmpty = 0.05
	// No LiPo cell that rests below this could lift an aircraft.
	flatLiPoV = 3.4
	// A cell that rests above this is a high-voltage one, or its voltmeter reads high.
	fullV = 4.2

	// Voltage sag settles within settleTime of take-off, and is measured until sagTime.
	settleTime, sagTime = 15 * time.Second, 75 * time.Second
	takeoffSagV         = 0.3
	typicalSagV         = 0.2
	sagDoubt            = 0.1  // the share by which a measured sag may change in flight
	plainSagV           = 0.06 // more than a simulated pack, which has no sag, drops just after take-off
	maxSagV             = 0.5
	suddenDropV         = 0.25
	smoothTime          = 8 * time.Second
)

// Sample is one battery report. NaN is unknown. Leave out one that is wild, as a Gauge would learn from it.
type Sample struct {
	At          time.Duration
	VoltageV    float64
	CurrentA    float64
	ConsumedMAh float64
	Remaining   float64 // a fraction
	CapacityMAh float64 // 0 if unknown
	Load        float64 // modelled power as a multiple of hover power; used when current is not measured

	RemainingIsVoltage bool // the autopilot is known to read Remaining from the voltage
}

// Gauge estimates one pack's state of charge. It takes the lowest credible result of coulomb counting, the
// reported percentage and the sag-compensated voltage.
type Gauge struct {
	Chemistry Chemistry
	Cells     int // 0 infers them
	// MayBeLiIon says that LiPo is only an assumption, so the discharge curve may change Chemistry.
	MayBeLiIon bool
	// History lessens the doubt about a pack that behaves as an earlier one did.
	History History
	// Performance is remembered with the pack.
	Performance Performance

	cells       float64
	restingV    float64 // of a cell before the flight; 0 if not seen
	restingAmps float64 // drawn at that time
	shortfall   float64 // by how much the percentage then exceeded the charge shown by the voltage
	flying      bool
	sensing     sensing
	sagged      bool // the voltage fell under the load of take-off, so it is really measured
	weakened    bool // its resistance has risen in flight
	first       Sample
	last        Sample
	countedMAh  float64 // our own coulomb count, for a monitor that has none
	missedMAh   float64 // charge that the monitor's own count missed while it was silent

	beforeRestart progress

	cellV, amps   float64 // smoothed; without a sensor, amps is the load
	peakAmps      float64 // of the last half minute or so
	sagV, sagAmps float64 // their ratio is a cell's resistance
	steadyAt      time.Duration
	dischargeRate dischargeRate
	shape         shape
	capacity      capacity
	likeness      likeness
	trace         trace
}

// Rest takes a sample from an aircraft on the ground, where the pack may be changed.
func (g *Gauge) Rest(s Sample) {
	*g = Gauge{Chemistry: g.Chemistry, Cells: g.Cells, MayBeLiIon: g.MayBeLiIon, History: g.History}
	if g.countCells(s.VoltageV); g.cells == 0 {
		return
	}
	if s.CurrentA > 0 {
		g.restingAmps = s.CurrentA
	}
	if g.restingV = s.VoltageV / g.cells; g.restingV < flatLiPoV && g.MayBeLiIon {
		g.Chemistry, g.MayBeLiIon = LiIon, false
	}
	if s.Remaining-g.Chemistry.charge(g.restingV+cells[g.Chemistry].uncertaintyV) > partUsedBy {
		g.shortfall = s.Remaining - g.Chemistry.charge(g.restingV)
	}
}

// HasRested reports whether the pack's voltage was seen before the flight.
func (g *Gauge) HasRested() bool { return g.restingV > 0 }

// countCells believes a stated count only if the voltage allows it.
func (g *Gauge) countCells(packV float64) {
	if perCellV := packV / float64(g.Cells); perCellV > 2.9 && perCellV < misreadCellV {
		g.cells = float64(g.Cells)
	} else if packV > 0 {
		g.cells = float64(g.Chemistry.countCells(packV))
	}
}

// PartUsed returns the charge that the voltage at rest showed, if the percentage claimed far more.
func (g *Gauge) PartUsed() (charge float64, partUsed bool) {
	return g.Chemistry.charge(g.restingV), g.shortfall > 0
}

// Observe takes a sample in flight.
func (g *Gauge) Observe(s Sample) {
	if s.Remaining == 0 && !(g.flying && g.last.Remaining <= nearlyEmpty) {
		s.Remaining = math.NaN()
	}
	g.followSensing()
	s = g.sensing.trusted(s)
	if !g.flying {
		g.flying, g.first, g.last = true, s, s
	}
	if g.cells == 0 {
		g.countCells(s.VoltageV)
	}
	step, flown := s.At-g.last.At, s.At-g.first.At
	if missedMAh := min(s.CurrentA, g.last.CurrentA)*step.Seconds()/3.6 - (s.ConsumedMAh - g.last.ConsumedMAh); step > absenceTime && missedMAh > 0 {
		g.missedMAh += missedMAh
	}
	g.last, g.likeness.lapsed = s, false
	g.countCharge(s.CurrentA, step)
	if math.IsNaN(g.first.ConsumedMAh) { // after a restart, the first report may be a summary that has no count
		g.first.ConsumedMAh = s.ConsumedMAh - g.countedMAh
	}
	if s.VoltageV > 0 {
		g.followVoltage(step, flown)
	}
	if g.MayBeLiIon {
		g.followChemistry(flown)
	}
	switch {
	case !math.IsNaN(s.Remaining):
		g.dischargeRate.observe(flown, step, s.Remaining)
	case math.IsNaN(g.first.Remaining) && g.hasVoltage():
		g.dischargeRate.observe(flown, step, g.byVoltage(0))
	}
	g.followCapacity(step)
}

// followChemistry finds Li-ion from the discharge curve. That shows only once a LiPo would be nearly empty, so until
// then the pack is taken for Li-ion for as long as it behaves like one that was.
func (g *Gauge) followChemistry(flown time.Duration) {
	switch l, since := &g.likeness, g.sinceTakeOff(); {
	case since.RestingV > 0 && g.sagAmps > 0 && g.sensing == coulombCounting && since.Time > sagTime && flown > smoothTime &&
		g.shape.showsLiIon(since.RestingV, g.cellV+g.amps*g.sagV/g.sagAmps, since.DrawnMAh):
		g.Chemistry, l.lendsLiIon = LiIon, false
	case g.Chemistry == LiPo && g.isLikeLiIon():
		g.Chemistry, l.lendsLiIon = LiIon, true
	case l.lendsLiIon && !g.isLikeLiIon():
		g.Chemistry, l.lendsLiIon = LiPo, false
	}
}

// IsWarmingUp reports whether the voltage has sagged under load. If so it is really measured, and will give a
// state of charge once it has been observed for long enough.
func (g *Gauge) IsWarmingUp() bool {
	return g.cellV > 0 && g.restingV-g.cellV > cells[g.Chemistry].uncertaintyV
}

func (g *Gauge) followVoltage(step, flown time.Duration) {
	cellV, amps := g.last.VoltageV/g.cells, max(g.last.Load, 1)
	if g.last.CurrentA > 0 {
		amps = g.last.CurrentA
	} else if g.sensing.measuresCurrent() {
		amps = g.amps
	}
	if flown < settleTime/3 {
		g.cellV, g.amps = max(cellV, g.cellV-suddenDropV), amps
	} else if flown < settleTime/2 && g.restingV-g.cellV > plainSagV {
		g.sagged, g.dischargeRate = true, dischargeRate{}
	}
	// Charge cannot go in a moment, so a sudden, lasting drop is a rise in resistance. That is believed
	// only if something besides the voltage would show a loss of charge.
	if g.sagAmps == 0 || g.sensing == percentSags || g.cellV-(amps-g.amps)*g.sagV/g.sagAmps-cellV < suddenDropV {
		g.steadyAt = g.last.At
	} else if g.last.At-g.steadyAt > max(time.Second, step) {
		g.sagV = g.sagAmps * (g.cellV + g.amps*g.sagV/g.sagAmps - cellV) / amps
		g.cellV, g.amps, g.weakened = cellV, amps, true
	}
	// Each step of the low-pass filter is clamped, so that an outlier has little effect.
	weight := min(1, float64(step)/float64(smoothTime))
	g.cellV += min(max(cellV-g.cellV, -0.15), 0.15) * weight
	g.amps += min(amps-g.amps, g.amps+1) * weight
	g.peakAmps = max(g.amps, g.peakAmps+(g.amps-g.peakAmps)*weight/4)
	if since := g.sinceTakeOff(); since.Time > settleTime && g.isMeasuringSag() {
		used := 0.0
		if capacityMAh := g.CapacityMAh(); capacityMAh > 0 {
			used = since.DrawnMAh / capacityMAh
		}
		start := g.Chemistry.charge(since.RestingV)
		spentV := g.Chemistry.restingV(start) - g.Chemistry.restingV(start-used)
		// The later samples count for more: part of the sag takes a minute to come.
		g.sagV += (min(max(since.RestingV-spentV-g.cellV, 0), maxSagV) - g.sagV) * weight
		g.sagAmps += (g.amps - g.sagAmps) * weight
	}
}

// isMeasuringSag ends early without coulomb counting, because the voltage lost to discharge would be mistaken for sag.
func (g *Gauge) isMeasuringSag() bool {
	since := g.sinceTakeOff()
	return since.RestingV > 0 && since.Time < sagTime && (g.sensing == coulombCounting || since.Time < rateFrom)
}

func (g *Gauge) hasVoltage() bool { return g.cellV > 0 && g.last.At-g.first.At > 2*settleTime }

// byVoltage returns the state of charge from the sag-compensated voltage, offset by sigmas times its uncertainty.
func (g *Gauge) byVoltage(sigmas float64) float64 { return g.Chemistry.charge(g.unloadedV(sigmas)) }

// unloadedV returns a cell's voltage with the sag taken out, offset by sigmas times its uncertainty.
func (g *Gauge) unloadedV(sigmas float64) float64 {
	sagV, sagUncertaintyV := typicalSagV, typicalSagV
	if g.sagAmps > 0 {
		sagV = g.amps * g.sagV / g.sagAmps
		if sagUncertaintyV = sagV * sagDoubt; sigmas > 0 {
			// Part of the sag is slow to come and to go, so more may be hidden after a heavier load than was measured.
			sagV += (g.peakAmps - min(g.sagAmps, g.amps)) / 2 * g.sagV / g.sagAmps
		}
	}
	restingV := g.cellV + sagV
	if sigmas <= -1 {
		restingV *= fullV / max(g.sinceTakeOff().RestingV, fullV)
	}
	return restingV + sigmas*(cells[g.Chemistry].uncertaintyV+sagUncertaintyV)
}

// CapacityMAh returns the stated capacity, or else the one that the percentage implies, or 0.
// A percentage that is read from voltage drops at take-off, so only its steady fall counts.
func (g *Gauge) CapacityMAh() float64 {
	if g.last.CapacityMAh > 0 {
		return g.last.CapacityMAh
	}
	steady := &g.dischargeRate.drain
	mayYetBeStated := g.last.At-g.first.At < settleTime // after a restart, the parameter is still being read
	if used := -steady.Change; used >= minCountedShare && !math.IsNaN(g.first.Remaining) && !mayYetBeStated {
		since := g.sinceTakeOff() // the fall is of the whole flight, so the mean current must be too
		return since.DrawnMAh / since.Time.Seconds() * steady.Seconds / used
	}
	return 0
}

// Outlook selects the worst-case or the most likely value of an uncertain estimate.
type Outlook uint8

// Returning early costs little, so it is decided on the Worst estimate. Landing short of a site can cost the
// aircraft, so it happens only when even the Likely estimate is too low.
const (
	Worst Outlook = iota
	Likely
)

func (o Outlook) sigmas() float64 { return [...]float64{Worst: -1, Likely: 0}[o] }

// goesByVoltage reports whether there is no percentage, and the voltage has moved enough to be a real measurement.
func (g *Gauge) goesByVoltage() bool {
	return math.IsNaN(g.last.Remaining) && (g.sagged || g.dischargeRate.hasDropped())
}

// Left returns the fraction of the pack that can still be used, or NaN.
func (g *Gauge) Left(outlook Outlook) float64 {
	left := g.counted(outlook)
	switch {
	case !g.flying:
		return math.NaN()
	case !math.IsNaN(left):
	case !g.hasVoltage() && g.goesByVoltage() && g.restingV > 0:
		left = g.Chemistry.charge(g.restingV + outlook.sigmas()*cells[g.Chemistry].uncertaintyV)
	case !g.hasVoltage():
		left = g.last.Remaining - g.shortfall
	case g.goesByVoltage():
		left = g.byVoltage(outlook.sigmas())
	default:
		left = min(g.last.Remaining-g.shortfall, g.byVoltage(2))
	}
	return max(left-Unusable, 0)
}

// LeftWh returns the energy that can still be used, or NaN without a count of charge.
func (g *Gauge) LeftWh(outlook Outlook) float64 {
	if math.IsNaN(g.counted(outlook)) || g.cellV == 0 {
		return math.NaN()
	}
	// The mean voltage over the rest of the discharge is about the voltage at half the remaining charge.
	left := g.Left(outlook)
	charge := min(left/derating, 1)
	dropV := g.Chemistry.restingV(charge) - g.Chemistry.restingV(charge/2)
	return left * g.CapacityMAh() / 1000 * g.cells * (g.cellV - dropV)
}

// PowerW returns the pack's recent power, or 0 if that is not measured.
func (g *Gauge) PowerW() float64 {
	if !g.sensing.measuresCurrent() {
		return 0
	}
	return g.amps * g.cellV * g.cells
}

// LastsS returns how long the pack will last at its measured discharge rate, or NaN.
func (g *Gauge) LastsS(outlook Outlook) float64 {
	rate := &g.dischargeRate
	switch {
	case g.sensing == percentSags: // the current takes the sag out, which leaves the charge and the rate independent doubts
		return min(g.Left(outlook)/rate.crediblePerSecond(Likely, g.sensing), g.Left(Likely)/rate.crediblePerSecond(outlook, g.sensing))
	case g.goesByVoltage() && outlook == Worst:
		return g.Left(outlook) / max(rate.crediblePerSecond(outlook, g.sensing), g.leastMeanPerSecond())
	case g.goesByVoltage():
		return g.Left(outlook) / rate.crediblePerSecond(outlook, g.sensing)
	}
	return g.Left(outlook) / rate.perSecond(outlook == Worst)
}

// leastMeanPerSecond is the least that the voltage shows the discharge rate to have been since take-off. The fitted rate
// can be far lower, as it leaves out each sudden dip under load and counts the slow recovery.
func (g *Gauge) leastMeanPerSecond() float64 {
	since := g.sinceTakeOff()
	if since.RestingV == 0 || !g.hasVoltage() {
		return 0
	}
	return (g.Chemistry.charge(since.RestingV) - g.byVoltage(1)) / since.Time.Seconds()
}
