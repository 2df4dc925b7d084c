package scenario

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const secondsPerDegree = 3600

// writeHills writes the ground at one arc-second, as SRTM has it. A flight by the antimeridian gets
// a file for each side.
func (r *runner) writeHills() (paths []string, err error) {
	const halfTurn, maxCells = 180 * secondsPerDegree, 4 << 20
	ground := r.Scenario.Ground()
	west, south, east, north := r.Scenario.span(r.home, secondsPerDegree)
	if (east-west)*(north-south) > maxCells {
		return nil, errors.New("hills_known: the flight covers too large an area; give it a terrain file")
	}
	for _, shift := range []int{0, -2 * halfTurn, 2 * halfTurn} {
		from, to := max(west+shift, -halfTurn), min(east+shift, halfTurn)
		if from >= to {
			continue
		}
		path, err := r.writeFile(fmt.Sprintf("hills-%d.tif", len(paths)+1), geoTIFF(from, south, to, north, func(p orb.Point) float64 {
			return float64(r.home.Height) + ground(geo.Offset(r.home.Point, p))
		}))
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// geoTIFF encodes one uncompressed strip of float32 heights on WGS 84. The edges are in arc-seconds.
func geoTIFF(west, south, east, north int, amslM func(orb.Point) float64) []byte {
	const short, long, double, headerBytes = 3, 4, 12, 8
	columns, rows := uint32(east-west+1), uint32(north-south+1)
	heights := make([]float32, 0, columns*rows)
	for lat := north; lat >= south; lat-- {
		for lon := west; lon <= east; lon++ {
			heights = append(heights, float32(amslM(orb.Point{float64(lon) / secondsPerDegree, float64(lat) / secondsPerDegree})))
		}
	}
	scale := [3]float64{1.0 / secondsPerDegree, 1.0 / secondsPerDegree}
	tiePoint := [6]float64{3: float64(west) / secondsPerDegree, 4: float64(north) / secondsPerDegree}
	keys := [16]uint16{1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 2, 2048, 0, 1, 4326} // geographic, pixel is point, WGS 84

	stripBytes := 4 * columns * rows
	scaleAt := headerBytes + stripBytes
	tiePointAt := scaleAt + uint32(binary.Size(scale))
	keysAt := tiePointAt + uint32(binary.Size(tiePoint))
	entries := []struct {
		Tag, Type    uint16
		Count, Value uint32
	}{
		{256, long, 1, columns}, {257, long, 1, rows}, {258, short, 1, 32}, // width, length, bits per sample
		{259, short, 1, 1}, {262, short, 1, 1}, {273, long, 1, headerBytes}, // no compression, grey, the strip's offset
		{277, short, 1, 1}, {278, long, 1, rows}, {279, long, 1, stripBytes}, // one sample, rows per strip, the strip's size
		{339, short, 1, 3}, // floating point
		{33550, double, 3, scaleAt}, {33922, double, 6, tiePointAt}, {34735, short, 16, keysAt},
	}
	var file bytes.Buffer
	directoryAt := keysAt + uint32(binary.Size(keys))
	for _, part := range []any{[]byte("II*\x00"), directoryAt, heights, scale, tiePoint, keys, uint16(len(entries)), entries, uint32(0)} {
		_ = binary.Write(&file, binary.LittleEndian, part) // each has a fixed size, and a buffer takes all
	}
	return file.Bytes()
}
