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
