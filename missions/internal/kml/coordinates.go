package kml

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// coordinates reads tuples of longitude, latitude and perhaps height. Spaces
// separate tuples, except beside a comma, where people type them.
func (r *reader) coordinates(text []byte, hole bool) error {
	s := &r.shapes[len(r.shapes)-1]
	ring := r.ring[:0]
	var tuple []byte
	var count int
	finish := func() {
		count++
		if p, heightM, err := position(string(tuple)); err == nil {
			ring, s.lowM, s.highM = append(ring, p), min(s.lowM, heightM), max(s.highM, heightM)
		} else if s.damage == nil {
			s.damage = fmt.Errorf("vertex %d: %w", count, err)
		}
		tuple = tuple[:0]
	}
	for word := range bytes.FieldsSeq(text) {
		if len(tuple) > 0 && word[0] != ',' && (tuple[len(tuple)-1] != ',' || bytes.Count(word, []byte(",")) > 1) {
			finish()
		}
		if tuple = append(tuple, word...); r.vertices+count > drawing.MaxVertices {
			return drawing.ErrTooManyVertices
		}
	}
	if len(tuple) > 0 {
		finish()
	}
	r.vertices, r.ring, ring = r.vertices+count+1, ring, slices.Clone(ring)
	if hole {
		s.holes = append(s.holes, ring)
	} else {
		s.outer = append(s.outer, ring)
	}
	if r.vertices > drawing.MaxVertices {
		return drawing.ErrTooManyVertices
	}
	return nil
}

func position(tuple string) (_ orb.Point, heightM float64, _ error) {
	lonText, rest, _ := strings.Cut(tuple, ",")
	latText, heightText, _ := strings.Cut(rest, ",")
	lon, lonErr := strconv.ParseFloat(lonText, 64)
	lat, latErr := strconv.ParseFloat(latText, 64)
	height, heightErr := strconv.ParseFloat(cmp.Or(strings.TrimSuffix(heightText, ","), "0"), 64)
	if cmp.Or(lonErr, latErr, heightErr) != nil || math.IsNaN(height) || math.IsInf(height, 0) {
		return orb.Point{}, 0, fmt.Errorf("%.40q is not longitude,latitude or longitude,latitude,height", tuple)
	}
	return orb.Point{lon, lat}, height, drawing.CheckDegrees(orb.Point{lon, lat})
}
