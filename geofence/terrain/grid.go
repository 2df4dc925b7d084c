package terrain

import (
	"errors"
	"math"

	"github.com/paulmach/orb"
)

const metresPerDeg = 111_195 // on the mean sphere, which is near enough to rank and describe files

// grid says where a file's nodes are. The node of a cell that stands for an area is its centre.
type grid struct {
	columns, rows int
	zone          zone
	first, step   orb.Point // node (0, 0) and the way to node (1, 1), in the zone's units

	// measure sets these.
	cellEastM, cellNorthM float64
	bound                 orb.Bound // round the nodes
	reach                 orb.Bound // round the seam beyond them too
}

func (g *grid) node(column, row float64) orb.Point {
	return orb.Point{g.first[0] + column*g.step[0], g.first[1] + row*g.step[1]}
}

// locate takes a point in the zone's units.
func (g *grid) locate(p orb.Point) (column, row float64) {
	if g.zone == 0 {
		p[0] += turnDeg(p[0], g.bound)
	}
	return snap((p[0] - g.first[0]) / g.step[0]), snap((p[1] - g.first[1]) / g.step[1])
}

// turnDeg returns the whole turns that bring a longitude nearest to a box.
func turnDeg(lonDeg float64, box orb.Bound) float64 {
	return 360 * math.Round((box.Center().Lon()-lonDeg)/360)
}

// overlaps allows for either box being written a whole turn from the other.
func overlaps(a, b orb.Bound) bool {
	turn := turnDeg(a.Center().Lon(), b)
	a.Min[0], a.Max[0] = a.Min[0]+turn, a.Max[0]+turn
	return a.Intersects(b)
}

func (g *grid) cellM() float64 { return max(g.cellEastM, g.cellNorthM) }

func (g *grid) measure() error {
	world := orb.Bound{Min: orb.Point{-361, -90.5}, Max: orb.Point{361, 90.5}}
	if g.zone != 0 {
		world = orb.Bound{Min: orb.Point{-1000e3, -1000e3}, Max: orb.Point{2000e3, 11000e3}}
	}
	for _, p := range [...]orb.Point{g.first, g.node(float64(g.columns-1), float64(g.rows-1))} {
		if math.IsNaN(p[0]+p[1]) || !world.Contains(p) {
			return errors.New("its coordinates are impossible in the system that it names; set the right one with: gdal_translate -a_srs EPSG:<code> in.tif out.tif")
		}
	}
	g.bound, g.reach = g.outline(0), g.outline(2)
	g.cellEastM, g.cellNorthM = math.Abs(g.step[0]), math.Abs(g.step[1])
	if g.zone == 0 {
		g.cellEastM *= metresPerDeg * math.Abs(math.Cos(g.bound.Center().Lat()*radiansPerDeg))
		g.cellNorthM *= metresPerDeg
	}
	if min(g.cellEastM, g.cellNorthM) < 0.001 || g.cellM() > 200e3 {
		return errors.New("its cells are not between 1 mm and 200 km; check it with gdalinfo, and export it again")
	}
	return nil
}

// outline walks the sides, because those of a UTM file curve in longitude and latitude.
func (g *grid) outline(marginCells float64) orb.Bound {
	const steps = 32
	box := g.zone.unproject(g.first).Bound()
	width, height := float64(g.columns-1)+2*marginCells, float64(g.rows-1)+2*marginCells
	for i := range steps + 1 {
		share := float64(i) / steps
		for _, at := range [...][2]float64{{share, 0}, {share, 1}, {0, share}, {1, share}} {
			box = box.Extend(g.zone.unproject(g.node(at[0]*width-marginCells, at[1]*height-marginCells)))
		}
	}
	return box
}
