package terrain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	minutesRound = 360 * 60
	// A patch has this many cells along each side: 1 arc-second each, or a quarter of that for a finer file.
	coarseCells, fineCells = 60, 240
)

// Key names a patch by its south-west corner, in arc-minutes east and north.
type Key struct{ Lon, Lat int }

// KeyAt returns the patch that a point is in.
func KeyAt(p orb.Point) Key {
	return Key{int(math.Floor(p.Lon() * 60)), int(math.Floor(p.Lat() * 60))}.wrapped()
}

func (k Key) wrapped() Key { return Key{wrap(k.Lon+minutesRound/2) - minutesRound/2, k.Lat} }

func wrap(minutes int) int { return (minutes%minutesRound + minutesRound) % minutesRound }

// Bound returns the patch's square.
func (k Key) Bound() orb.Bound {
	return orb.Bound{Min: orb.Point{float64(k.Lon) / 60, float64(k.Lat) / 60}, Max: orb.Point{float64(k.Lon+1) / 60, float64(k.Lat+1) / 60}}
}

// TileName returns the name of the SRTM tile that has the patch, such as N47E008.
func (k Key) TileName() string {
	centre := k.wrapped().Bound().Center()
	lat, lon := math.Floor(centre.Lat()), math.Floor(centre.Lon())
	hemisphere := func(degrees float64, positive, negative string) string {
		if degrees < 0 {
			return negative
		}
		return positive
	}
	return fmt.Sprintf("%s%02.0f%s%03.0f", hemisphere(lat, "N", "S"), math.Abs(lat), hemisphere(lon, "E", "W"), math.Abs(lon))
}

// Patch is the ground over one square arc-minute. Its grid lies on whole arc-seconds, as those of
// SRTM and Copernicus do, so their heights come through unchanged. It is read-only.
type Patch struct {
	Key     Key
	cells   int
	heights []float32 // above sea level, row by row from the south-west corner; NaN is unknown
}

// NewPatch samples the ground, at a quarter of an arc-second if fine. It returns nil if all is unknown.
func NewPatch(key Key, fine bool, heightAt func(orb.Point) (metres float64, known bool)) *Patch {
	p, anyKnown := &Patch{Key: key, cells: coarseCells}, false
	if fine {
		p.cells = fineCells
	}
	p.heights = make([]float32, (p.cells+1)*(p.cells+1))
	for i := range p.heights {
		column, row := i%(p.cells+1), i/(p.cells+1)
		metres, known := heightAt(orb.Point{float64(key.Lon*p.cells+column) / float64(60*p.cells), float64(key.Lat*p.cells+row) / float64(60*p.cells)})
		if anyKnown = anyKnown || known; !known {
			metres = math.NaN()
		}
		p.heights[i] = float32(metres)
	}
	if !anyKnown {
		return nil
	}
	return p
}

// besideVoid takes cells from the south-west corner. A point on a node or a grid line is still known there.
func (p *Patch) besideVoid(x, y float64) (height geo.AMSL, known bool) {
	metres := bilinear(x, y, func(column, row int) float64 { return float64(p.heights[row*(p.cells+1)+column]) })
	if math.IsNaN(metres) {
		return 0, false
	}
	return geo.AMSL(metres), true
}

// within returns NaN if there is a void in the box.
func (p *Patch) within(box orb.Bound) (low, high float64) {
	index := func(degrees float64, minutes int, round func(float64) float64) int {
		return int(min(max(round(snap((degrees*60-float64(minutes))*float64(p.cells))), 0), float64(p.cells)))
	}
	west, east := index(box.Min.Lon(), p.Key.Lon, math.Floor), index(box.Max.Lon(), p.Key.Lon, math.Ceil)
	low, high = math.Inf(1), math.Inf(-1)
	for row := index(box.Min.Lat(), p.Key.Lat, math.Floor); row <= index(box.Max.Lat(), p.Key.Lat, math.Ceil); row++ {
		for _, h := range p.heights[row*(p.cells+1)+west : row*(p.cells+1)+east+1] {
			low, high = min(low, float64(h)), max(high, float64(h))
		}
	}
	return low, high
}

// Bytes returns the heights as little-endian float32, for a flight record.
func (p *Patch) Bytes() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, p.heights) // float32 has a fixed size
	return data
}

// ParsePatch undoes Bytes.
func ParsePatch(key Key, data []byte) (*Patch, error) {
	for _, cells := range [...]int{coarseCells, fineCells} {
		if count := (cells + 1) * (cells + 1); len(data) == 4*count {
			p := &Patch{key, cells, make([]float32, count)}
			_, err := binary.Decode(data, binary.LittleEndian, p.heights)
			for i, metres := range p.heights {
				if math.IsInf(float64(metres), 0) { // a damaged record must not give a known, endless height
					p.heights[i] = float32(math.NaN())
				}
			}
			return p, err
		}
	}
	return nil, errors.New("not the size of a patch of terrain")
}
