// Package terrain gives the height of the ground, from elevation files.
//
// Files reads them, a Patch at a time. A Ground is the patches around one flight, and is quick
// enough for a tick. A void, and anything beyond the files' edges, is unknown and never zero.
package terrain

import (
	"errors"
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// maxGroundPatches bounds the box round a Ground's patches, to about 17 degrees square and 8 MB of index.
const maxGroundPatches = 1 << 20

// Source has the patches of some part of the world. It is safe for concurrent use.
type Source interface {
	// Patch returns nil where nothing is known.
	Patch(Key) (*Patch, error)
}

// Ground is some patches in memory. It is read-only, and a nil Ground knows nothing.
type Ground struct {
	west, south   int // in arc-minutes
	columns, rows int
	patches       []*Patch // row by row from the south-west; nil where unknown
}

// Load reads the given patches. After an error it still returns all that could be read.
func Load(source Source, keys []Key) (g *Ground, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	first := keys[0]
	west, east, south, north := 0, 0, first.Lat, first.Lat
	for _, key := range keys {
		offset := wrap(key.Lon-first.Lon+minutesRound/2) - minutesRound/2 // the short way round
		west, east, south, north = min(west, offset), max(east, offset), min(south, key.Lat), max(north, key.Lat)
	}
	if south < -minutesRound/4 || north > minutesRound/4 || (east-west+1)*(north-south+1) > maxGroundPatches {
		return nil, errors.New("the places are too far apart, or beyond a pole, to hold the ground of all at once")
	}
	g = &Ground{west: first.Lon + west, south: south, columns: east - west + 1, rows: north - south + 1}
	g.patches = make([]*Patch, g.columns*g.rows)
	for _, key := range keys {
		patch, patchErr := source.Patch(key)
		if patchErr != nil && err == nil {
			err = patchErr
		}
		g.patches[(key.Lat-south)*g.columns+wrap(key.Lon-g.west)] = patch
	}
	return g, err
}

// HeightAt interpolates the height of the ground bilinearly.
func (g *Ground) HeightAt(p orb.Point) (height geo.AMSL, known bool) {
	x, y := p.Lon()*60, p.Lat()*60
	lon, lat := math.Floor(x), math.Floor(y)
	patch := g.patch(int(lon), int(lat))
	x, y = x-lon, y-lat
	if patch == nil || !(x+y >= 0) { // NaN, if the point is not finite
		return 0, false
	}
	// This is the tick's path, so it makes no call unless there is a void.
	cells := patch.cells
	x, y = x*float64(cells), y*float64(cells)
	column, row := min(int(x), cells-1), min(int(y), cells-1)
	east, north := x-float64(column), y-float64(row)
	south := row*(cells+1) + column
	heights, above := patch.heights, south+cells+1
	h := (float64(heights[south])*(1-east)+float64(heights[south+1])*east)*(1-north) +
		(float64(heights[above])*(1-east)+float64(heights[above+1])*east)*north
	if math.IsNaN(h) {
		return patch.besideVoid(x, y)
	}
	return geo.AMSL(h), true
}

func (g *Ground) patch(lon, lat int) *Patch {
	if g == nil {
		return nil
	}
	column, row := lon-g.west, lat-g.south
	if uint(column) >= uint(g.columns) {
		column = wrap(column)
	}
	if column >= g.columns || uint(row) >= uint(g.rows) {
		return nil
	}
	return g.patches[row*g.columns+column]
}

// Patches lists those that are known.
func (g *Ground) Patches(yield func(*Patch) bool) {
	for i := 0; g != nil && i < len(g.patches); i++ {
		if g.patches[i] != nil && !yield(g.patches[i]) {
			return
		}
	}
}

// Within returns the lowest and highest ground in the part of a box that lies in the known patches.
// It is unknown if there is no such part, or it has a void.
// A box may cross the antimeridian by running past 180 degrees, or by ending west of its start.
func (g *Ground) Within(box orb.Bound) (low, high geo.AMSL, known bool) {
	if box.Max[0] < box.Min[0] {
		box.Max[0] += 360
	}
	if !(box.Min[0] <= box.Max[0] && box.Min[1] <= box.Max[1]) {
		return 0, 0, false
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for patch := range g.Patches {
		for _, turnDeg := range [...]float64{-360, 0, 360} {
			turned := orb.Bound{Min: orb.Point{box.Min[0] + turnDeg, box.Min[1]}, Max: orb.Point{box.Max[0] + turnDeg, box.Max[1]}}
			if turned.Intersects(patch.Key.Bound()) {
				l, h := patch.within(turned)
				lowest, highest = min(lowest, l), max(highest, h)
			}
		}
	}
	return geo.AMSL(lowest), geo.AMSL(highest), lowest <= highest
}
