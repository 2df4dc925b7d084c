package terrain

import "math"

// snapCells is how near a grid line counts as on it. It covers rounding, here and in a file's header.
const snapCells = 1e-4

func snap(cells float64) float64 {
	if whole := math.Round(cells); math.Abs(cells-whole) < snapCells {
		return whole
	}
	return cells
}

// bilinear asks only for the nodes that carry weight, so a void or an edge beside a node does not hide it.
func bilinear(x, y float64, nodeM func(column, row int) float64) float64 {
	x, y = snap(x), snap(y)
	column, row := math.Floor(x), math.Floor(y)
	metres := 0.0
	for down, rowWeight := range [...]float64{1 - (y - row), y - row} {
		for across, columnWeight := range [...]float64{1 - (x - column), x - column} {
			if weight := rowWeight * columnWeight; weight > 0 {
				metres += weight * nodeM(int(column)+across, int(row)+down)
			}
		}
	}
	return metres
}
