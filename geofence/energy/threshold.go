package energy

import "math"

// A sag that has been measured may go on growing by this much.
const creepV = 0.025

// ShareAbove returns how much of the charge that is left is sure to be drawn before the pack's voltage is down to packV: under
// the present load, or else unloaded. It is NaN until the voltage has settled, and once it is that low.
func (g *Gauge) ShareAbove(packV float64, isUnloaded bool) float64 {
	if !g.hasVoltage() {
		return math.NaN()
	}
	restingV, thenV := g.unloadedV(0), packV/g.cells
	if !isUnloaded {
		thenV += restingV - g.cellV
	}
	if thenV > restingV {
		return math.NaN()
	}
	return max(1-g.Chemistry.charge(thenV+creepV)/g.Chemistry.charge(restingV), 0)
}

// ChargeAt returns the share of a typical pack with these cells that may be left when its voltage is down to packV, or 0.
func (g *Gauge) ChargeAt(packV float64, isUnloaded bool) float64 {
	if packV == 0 || g.cells == 0 {
		return 0
	}
	cellV := packV/g.cells + creepV
	if !isUnloaded {
		cellV += typicalSagV
	}
	return g.Chemistry.charge(cellV)
}

// Collapsing reports whether the last sample's voltage is too low to last. A sound pack may dip
// somewhat further, under a load heavier than the one that its sag was measured at.
func (g *Gauge) Collapsing() bool {
	const mostDipV = 0.2
	dipV := 0.0
	if g.sagAmps > 0 && !g.weakened && g.last.CurrentA > g.sagAmps {
		dipV = min((g.last.CurrentA-g.sagAmps)*g.sagV/g.sagAmps, mostDipV)
	}
	return g.isBelow(cells[g.Chemistry].collapseV - dipV)
}

// GivingOut reports whether the voltage is so low that the motors may stop at any moment. A reading far below
// that is a sensor fault, since the motors would already have stopped.
func (g *Gauge) GivingOut() bool {
	const lastV, stoppedV = 0.4, 1.2
	collapseV := cells[g.Chemistry].collapseV
	return g.isBelow(collapseV-lastV) && !g.isBelow(collapseV-stoppedV)
}

// isBelow compares the voltage with a limit for one cell. The limit is lower until the sag of take-off has settled.
func (g *Gauge) isBelow(limitV float64) bool {
	if g.last.At-g.first.At < settleTime {
		limitV -= takeoffSagV
	}
	return g.flying && g.last.VoltageV < limitV*g.cells
}
