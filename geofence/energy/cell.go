package energy

import (
	"cmp"
	"math"
)

// Chemistry is a kind of cell.
type Chemistry uint8

// The chemistries.
const (
	LiPo Chemistry = iota
	LiIon
)

// cell has the voltages of one chemistry.
type cell struct {
	kneeV        float64 // at rest, where the last few per cent begin
	collapseV    float64 // under load
	uncertaintyV float64 // variation between makes of cell, and between voltage sensors
	makesV       float64 // the first of those alone
}

var cells = [...]cell{LiPo: {3.6, 3.3, 0.03, 0.02}, LiIon: {3.2, 2.8, 0.08, 0.075}}

// charge returns the fraction left in a cell at rest.
func (c Chemistry) charge(restingV float64) float64 { return min(c.curve(restingV), 1) }

// curve is a fit to published discharge curves. It goes on past a full charge.
func (c Chemistry) curve(restingV float64) float64 {
	if c == LiIon {
		return 1.12 / (1 + math.Exp((3.75-restingV)/0.2))
	}
	return 1.23 - 1.23/math.Pow(1+math.Pow(restingV/3.7, 80), 0.165)
}

// restingV is the inverse of curve.
func (c Chemistry) restingV(charge float64) float64 {
	charge = min(max(charge, 0.001), 1.1)
	if c == LiIon {
		return 3.75 - 0.2*math.Log(1.12/charge-1)
	}
	return 3.7 * math.Exp(math.Log(math.Expm1(math.Log(1.23/(1.23-charge))/0.165))/80)
}

// No cell reads higher than this, even on a sensor that is 3% out.
const misreadCellV = 4.5

// countCells takes the fewest cells that a pack of this voltage can have, so that a
// full pack is never mistaken for a larger, flat one.
func (c Chemistry) countCells(packV float64) int {
	const maxCellV = 4.4
	count := int(math.Ceil(packV / maxCellV))
	// A LiPo that would be too flat to fly is more likely a full high-voltage one, on a sensor that reads high.
	if c == LiPo && packV/float64(count) < cells[LiPo].kneeV && packV/float64(count-1) < misreadCellV {
		count--
	}
	if count > 8 { // large packs are two equal packs in series
		count += count % 2
	}
	return count
}

// shape tells the chemistries apart by voltage against charge used, whatever the capacity. A LiPo
// gives about three times as much on its plateau as in the band below it, and a Li-ion has no plateau.
type shape struct{ usedMAh [len(bandsV)]float64 } // when the voltage first fell through each

var bandsV = [...]float64{3.84, 3.72, 3.62}

// showsLiIon takes a cell's voltage before the flight and now, both at rest.
func (s *shape) showsLiIon(firstV, restingV, usedMAh float64) bool {
	const leastRatio = 0.6
	for i, bandV := range bandsV {
		if restingV < bandV && s.usedMAh[i] == 0 {
			s.usedMAh[i] = usedMAh
		}
	}
	plateauMAh, belowMAh := s.usedMAh[1]-s.usedMAh[0], cmp.Or(s.usedMAh[2], usedMAh)-s.usedMAh[1]
	return firstV > bandsV[0] && plateauMAh > 0 && belowMAh > leastRatio*plateauMAh
}

// isOpen reports whether the chemistry is still undecided, and the pack started full enough to decide it.
func (s *shape) isOpen(firstV float64) bool {
	return firstV > bandsV[0] && s.usedMAh[len(bandsV)-1] == 0
}
