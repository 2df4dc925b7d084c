package rows

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// ReadPoly reads Mission Planner's polygon: a vertex to a row.
func ReadPoly(d *drawing.Drawing, text []byte) error {
	return readOutline(d, text, &drawing.Area{Label: drawing.Label{Place: "polygon"}}, nil)
}

// ReadFen reads ArduPilot's old fence: a return point, then the vertices.
func ReadFen(d *drawing.Drawing, text []byte) error {
	return readOutline(d, text, inclusion(), func(r row) error {
		_, err := r.vertex()
		return err
	})
}

// ReadPX4 reads PX4's geofence.txt: the lowest and highest altitude, then the vertices.
func ReadPX4(d *drawing.Drawing, text []byte) error {
	a := inclusion()
	return readOutline(d, text, a, func(r row) error {
		n, err := r.numbers(0, 2, 2, "the lowest and the highest altitude")
		switch {
		case err != nil:
			return err
		case strings.Contains(r.fields[0]+r.fields[1], ","):
			return r.errorf("a comma in an altitude could mark decimals or thousands: leave it out")
		case n[1] > n[0]:
			a.Floor = geofence.Limit{Metres: n[0], Datum: geofence.AboveSea}
			a.Ceiling = geofence.Limit{Metres: n[1], Datum: geofence.AboveSea}
		case n[0] != 0 || n[1] != 0:
			d.Warn(a.Label, "the highest altitude is not above the lowest, so, as in PX4, neither applies")
		}
		return nil
	})
}

func inclusion() *drawing.Area {
	return &drawing.Area{Label: drawing.Label{Place: "inclusion polygon"}, Role: drawing.KeepIn}
}

// readOutline gives the first row to heading, if there is one, and the rest to the area.
func readOutline(d *drawing.Drawing, text []byte, a *drawing.Area, heading func(row) error) error {
	ring := orb.Ring{}
	for r := range scan(text) {
		if heading != nil {
			if err := heading(r); err != nil {
				return err
			}
			heading = nil
			continue
		}
		p, err := r.vertex()
		if err != nil {
			return err
		}
		if ring = append(ring, p); len(ring) > drawing.MaxVertices {
			return drawing.ErrTooManyVertices
		}
	}
	if len(ring) < 3 {
		return errors.New("a polygon needs at least three vertices")
	}
	a.Polygon = orb.Polygon{ring}
	return d.Add(*a)
}

func (r row) vertex() (orb.Point, error) {
	if !r.startsWith("DMS") {
		n, err := r.numbers(0, 2, 2, "a latitude and a longitude")
		if err != nil {
			return orb.Point{}, err
		}
		if n[1] > 360 && n[0] == math.Trunc(n[0]) && n[1] == math.Trunc(n[1]) && n[1] < 20e3 {
			return orb.Point{}, r.errorf("this would be a vertex at longitude %g: altitudes belong only on the first row of PX4's geofence.txt, which holds one fence", n[1])
		}
		return r.point(n[0], n[1])
	}
	n, err := r.numbers(1, 6, 6, "degrees, minutes and seconds of latitude, then of longitude")
	if err != nil {
		return orb.Point{}, err
	}
	var degrees [2]float64
	for i, dms := range [][]float64{n[:3], n[3:]} {
		switch {
		case slices.Min(dms) < 0 && slices.Max(dms) > 0, math.Signbit(dms[0]) && slices.Max(dms) > 0:
			return orb.Point{}, r.errorf("PX4 adds degrees, minutes and seconds, so south and west need a minus sign on all three")
		case math.Abs(dms[1]) > 60 || math.Abs(dms[2]) > 60:
			return orb.Point{}, r.errorf("minutes and seconds run up to 60")
		}
		degrees[i] = dms[0] + dms[1]/60 + dms[2]/3600
	}
	return r.point(degrees[0], degrees[1])
}

// ReadRally reads ArduPilot's old list of rally points.
func ReadRally(d *drawing.Drawing, text []byte) error {
	const want = "RALLY, then latitude, longitude, altitude, break altitude, heading and flags"
	for r := range scan(text) {
		if !r.startsWith("RALLY") {
			return r.errorf("expected %s", want)
		}
		n, err := r.numbers(1, 3, 6, want)
		if err != nil {
			return err
		}
		if err := d.AddRally(orb.Point{n[1], n[0]}, n[2]); err != nil {
			return r.errorf("%w", err)
		}
	}
	return nil
}

// Ambiguous is what Recognise returns for rows of two numbers that fit more than one format.
const Ambiguous = "ambiguous"

// Recognise returns the short name of the text's format, or "" if it is none of this package's.
func Recognise(text []byte) string {
	var first, second, last orb.Point
	var count int
	for r := range scan(text) {
		switch {
		case count == 0 && r.startsWith("QGC"):
			return "wpl"
		case count == 0 && r.startsWith("RALLY"):
			return "ral"
		case r.startsWith("DMS"):
			return "px4"
		}
		n, err := r.numbers(0, 2, 2, "")
		if err != nil && count == 0 {
			return ""
		}
		if err != nil {
			continue // the reader names it
		}
		last = orb.Point{n[1], n[0]}
		switch count++; count {
		case 1:
			first = last
		case 2:
			second = last
		}
	}
	round := first == orb.Point{math.Trunc(first[0]), math.Trunc(first[1])} // as altitudes are
	switch {
	case count == 0:
		return ""
	case last == first:
		return "poly"
	case drawing.CheckDegrees(first) != nil, round && geo.DistanceM(first, second) > 10*drawing.FarM:
		return "px4"
	case last == second && !round && geo.DistanceM(first, second) < drawing.FarM:
		return "fen"
	}
	return Ambiguous
}
