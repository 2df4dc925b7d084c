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

// Rival returns a gauge for the larger count of cells, if the pack at rest is as likely to be a
// used one of that size. It is not if it looks just like a full pack, or would be too flat to launch.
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

// IsOutlived reports whether more has been drawn than the voltage at rest allowed for, which
// shows that the pack does not have the cells that the gauge takes it to have.
func (g *Gauge) IsOutlived() bool {
	const doubt = 0.08
	return g.restingV > 0 && g.CapacityMAh() > 0 && g.countedMAh/g.CapacityMAh() > g.Chemistry.charge(g.restingV)+doubt
}
