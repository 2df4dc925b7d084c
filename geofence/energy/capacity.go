package energy

import "math"

const (
	// A pack is trusted to give 80% of its stated capacity, until its voltage shows more.
	derating = 0.8 + unusable
	// A voltage that shows this much more charge than coulomb counting is taken to be stuck, and cannot confirm
	// the capacity.
	stuckBy = 0.3
	// Over a smaller share of the pack, a small error in the charge is a large one in the capacity.
	leastRestedShare = 0.2
)

// capacity is what this flight has shown of a pack's real capacity, as shares of the stated one.
type capacity struct {
	confirmed float64 // it holds at least this
	sagUsed   float64 // what had been drawn when the sag was measured
}

// count returns the charge that the monitor's count began at, and the share of the stated capacity drawn since:
// before this flight, and in all.
func (g *Gauge) count() (start, before, used float64, counting bool) {
	capacityMAh := g.CapacityMAh()
	if capacityMAh == 0 || g.sensing != coulombCounting {
		return 0, 0, 0, false
	}
	if g.first.ConsumedMAh > 0 {
		before = g.first.ConsumedMAh / capacityMAh
	}
	start, used = 1, before+g.countedMAh/capacityMAh
	if g.last.ConsumedMAh > 0 {
		used = (g.last.ConsumedMAh + g.missedMAh) / capacityMAh
	}
	if !math.IsNaN(g.first.Remaining) {
		start = min(1, g.first.Remaining+before+0.01)
	}
	return start - g.shortfall, before, used, true
}

// healthShown is the charge drawn, divided by the drop in state of charge that the voltage shows.
func healthShown(used, drop float64) float64 { return min(max(used/max(drop, 1e-9), derating), 1) }

// followCapacity holds the count against the voltage, both as it is now and as it was at rest.
func (g *Gauge) followCapacity() {
	start, before, used, counting := g.count()
	least := g.leastByVoltage()
	if !counting || g.hasVoltage() && least >= start-used+stuckBy {
		g.capacity.confirmed = 0
		return
	}
	confirmed := 0.0
	if g.hasVoltage() {
		confirmed = healthShown(used, start-least)
	}
	if g.sagged && g.shortfall == 0 && before > leastRestedShare {
		rested := g.Chemistry.charge(g.restingV - cells[g.Chemistry].uncertaintyV)
		confirmed = max(confirmed, healthShown(before, start-rested))
	}
	g.capacity.confirmed = confirmed
}

// leastByVoltage returns the least charge that the voltage allows. Its errors are independent, so they add as squares do.
func (g *Gauge) leastByVoltage() float64 {
	if g.restingV == 0 || g.sagAmps == 0 {
		return g.byVoltage(-1)
	}
	chemistry, sagV := g.Chemistry, g.amps*g.sagV/g.sagAmps
	cellDoubtV := cells[chemistry].uncertaintyV
	if g.restingV > fullV-cellDoubtV { // a charger ends at a known voltage, so a full pack has checked the voltmeter
		cellDoubtV = cells[chemistry].makesV
	}
	// The sag was measured as if the pack held all that is stated. If it holds less, some of that was discharge.
	start, used := chemistry.charge(g.restingV), g.capacity.sagUsed
	mistakenV := chemistry.restingV(start-used) - chemistry.restingV(start-used/max(g.capacity.confirmed, derating))
	doubtV := math.Sqrt(cellDoubtV*cellDoubtV + sagV*sagV*sagDoubt*sagDoubt + mistakenV*mistakenV)
	return chemistry.charge((g.cellV+sagV)*fullV/max(g.restingV, fullV) - doubtV)
}

// health returns the share of the stated capacity that the pack holds.
func (g *Gauge) health(outlook Outlook, start, used float64) float64 {
	health := 1.0
	if outlook == Worst {
		health = max(derating, g.capacity.confirmed)
	}
	if !g.hasVoltage() {
		return health
	}
	// Coulomb counting is evidence too, so the voltage must be well below it to lower the likely figure.
	if outlook == Likely {
		health = healthShown(used, start-g.byVoltage(0.5))
	}
	if spent := min(start, g.Chemistry.charge(g.restingV)) - g.byVoltage([...]float64{Worst: 0.5, Likely: 1}[outlook]); spent > partUsedBy {
		health = min(health, used/spent) // a worn pack
	}
	return health
}
