package geojson

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// position is longitude, latitude and height.
type position [3]number

// number is a JSON number, or one in quotes as some publishers write it.
type number struct {
	value float64
	given bool
}

func (n *number) UnmarshalJSON(text []byte) error {
	if value, err := strconv.ParseFloat(string(bytes.Trim(text, `" `)), 64); err == nil {
		*n = number{value, true}
	}
	return nil // decoding goes on, so that the other vertices are known
}

// ring returns the vertices that can be read, and the fault of the first that cannot.
func (r reader) ring(positions []position) (ring orb.Ring, fault error) {
	ring = make(orb.Ring, 0, len(positions))
	for i, at := range positions {
		if p, err := r.position(at); err == nil {
			ring = append(ring, p)
		} else if fault == nil {
			fault = fmt.Errorf("vertex %d: %w", i+1, err)
		}
	}
	return ring, fault
}

func (r reader) position(p position) (orb.Point, error) {
	if !p[0].given || !p[1].given {
		return orb.Point{}, errors.New("a position needs a longitude and a latitude, each a plain number")
	}
	if p[2].value != 0 && !*r.sawHeight {
		*r.sawHeight = true
		r.Warn(drawing.Label{}, "heights in coordinates are ignored: they set no floor or ceiling")
	}
	point := orb.Point{p[0].value, p[1].value}
	return point, drawing.CheckDegrees(point)
}
