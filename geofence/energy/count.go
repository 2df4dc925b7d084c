package energy

// CellCount returns how many cells the gauge takes the pack at rest to have, or 0 with no
// voltage. If it had to infer that, rival is a larger count that would also fit, as a used pack.
func (g *Gauge) CellCount() (count, rival int) {
	const belowKneeV = 0.1 // a pack flown to empty recovers this far
	if count = int(g.cells); count == 0 || count == g.Cells {
		return count, 0
	}
	if rival = count + 1; rival > 8 {
		rival += rival % 2
	}
	if g.restingV*g.cells/float64(rival) < cells[g.Chemistry].kneeV-belowKneeV {
		return count, 0
	}
	return count, rival
}

// Rival returns a gauge for the next larger cell count, if the resting voltage could equally be a part-used
// pack of that size. That is ruled out if the voltage matches a full pack, or if the larger pack would be too
// flat to take off.
func (g *Gauge) Rival(rest Sample) (rival Gauge, credible bool) {
	const leastCharge, oddlyFullV, plainlyOverV, overfullV = 0.06, 4.215, 4.25, 4.37
	_, count := g.CellCount()
	if count == 0 || g.restingV < oddlyFullV || count%2 == 1 && g.restingV < overfullV { // odd counts are rare
		return rival, false
	}
	rival = Gauge{Chemistry: g.Chemistry, Cells: count}
	if rival.Rest(rest); rival.Chemistry.charge(rival.restingV) <= leastCharge && g.MayBeLiIon && g.restingV > plainlyOverV {
		rival.Chemistry = LiIon
		rival.Rest(rest)
	}
	return rival, rival.Chemistry.charge(rival.restingV) > leastCharge
}

// IsOutlived reports whether more charge has been drawn than the resting voltage allowed for, which proves
// this gauge's cell count wrong.
func (g *Gauge) IsOutlived() bool {
	return g.CapacityMAh() > 0 && g.couldNotGive(g.countedMAh/g.CapacityMAh())
}

// couldNotGive reports whether a share of the stated capacity is more than the resting voltage allows for.
func (g *Gauge) couldNotGive(share float64) bool {
	const uncertainty = 0.08
	return g.restingV > 0 && share > g.Chemistry.charge(g.restingV)+uncertainty
}

// RulesOut reports whether earlier flights settle the cell count against a rival's. One of them must have drawn more than
// the rival could give, from a pack with which this one has so far kept pace, and none may have had the rival's count.
func (g *Gauge) RulesOut(rival *Gauge, capacityMAh float64) (isRuledOut bool) {
	for i := range g.History {
		switch earlier := &g.History[i]; {
		case float64(earlier.Cells) == rival.cells:
			return false
		case float64(earlier.Cells) == g.cells && earlier.CapacityMAh == capacityMAh && g.likeness.to[i].keepsPace():
			isRuledOut = isRuledOut || rival.couldNotGive(earlier.drawn())
		}
	}
	return isRuledOut
}
