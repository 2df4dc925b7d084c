package terrain

import (
	"math"

	"github.com/paulmach/orb"
)

// mosaic joins the files round one place into one surface.
type mosaic struct {
	reader
	rasters []*raster // the finest first
}

func (m *mosaic) heightAt(p orb.Point) (metres float64, known bool) {
	metres = m.sampleM(p, 0, true)
	return metres, !math.IsNaN(metres)
}

// sampleM takes a point in the units of a zone. Tiles that share no edge leave a seam one cell wide.
// To bridge it, a node just outside one file is taken from the file that has that place.
func (m *mosaic) sampleM(p orb.Point, in zone, bridge bool) float64 {
	for _, r := range m.rasters {
		at := p
		if r.zone != in {
			at = r.zone.project(in.unproject(p))
		}
		x, y := r.locate(at)
		if !(x > -1 && x < float64(r.columns) && y > -1 && y < float64(r.rows)) {
			continue
		}
		metres := bilinear(x, y, func(column, row int) float64 {
			switch {
			case column >= 0 && column < r.columns && row >= 0 && row < r.rows:
				return m.nodeM(r, column, row)
			case bridge:
				return m.sampleM(r.node(float64(column), float64(row)), r.zone, false)
			}
			return math.NaN()
		})
		if !math.IsNaN(metres) {
			return metres
		}
	}
	return math.NaN()
}
