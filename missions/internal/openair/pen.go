package openair

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

const (
	// An arc is drawn as edges that cut inside it by no more than this.
	arcSagM    = 0.25
	maxRadiusM = 1000e3
)

// pen follows the records that draw an airspace.
type pen struct {
	centre        orb.Point
	anticlockwise bool
	airwayWidthM  float64

	outline  orb.Ring
	others   []drawing.Area // circles and airways
	vertices int
}

func (p *pen) draw(r record) error {
	switch r.kind {
	case "V":
		name, value, _ := strings.Cut(r.rest, "=")
		return p.set(strings.ToUpper(strings.TrimSpace(name)), strings.TrimSpace(value))
	case "DP":
		at, err := positions(r.rest, 1)
		p.lineTo(at...)
		return err
	case "DC":
		radiusM, err := p.radiusM(r.rest)
		if err == nil {
			p.others, p.vertices = append(p.others, drawing.Area{Centre: p.centre, RadiusM: radiusM}), p.vertices+1
		}
		return err
	case "DA":
		return p.arcByAngles(strings.Split(r.rest, ","))
	case "DB":
		return p.arcByEnds(r.rest)
	case "DY":
		return p.airwayTo(r.rest)
	}
	return errors.New("not a record of OpenAir")
}

func (p *pen) lineTo(points ...orb.Point) {
	p.outline, p.vertices = append(p.outline, points...), p.vertices+len(points)
}

func (p *pen) set(name, value string) (err error) {
	switch {
	case name == "X":
		p.centre = orb.Point{}
		at, err := positions(value, 1)
		if err == nil {
			p.centre = at[0]
		}
		return err
	case name == "D" && (value == "+" || value == "-"):
		p.anticlockwise = value == "-"
	case name == "W":
		p.airwayWidthM, err = distanceM(value)
	case name != "Z": // the zoom at which a map shows it
		return errors.New("expected X= and a position, D=+, D=- or W= and a width")
	}
	return err
}

func distanceM(text string) (float64, error) {
	metres, err := drawing.Length{Key: "the distance", Text: text, UsualUnit: "nm"}.Metres()
	if err == nil && (metres <= 0 || metres > maxRadiusM) {
		err = fmt.Errorf("a distance must be above 0 and at most %.0f km", maxRadiusM/1000)
	}
	return metres, err
}

var errNoCentre = errors.New("no V X= has given its centre")

func (p *pen) radiusM(text string) (float64, error) {
	if !geo.Valid(p.centre) {
		return 0, errNoCentre
	}
	return distanceM(text)
}

// bearing is a place as seen from the centre.
type bearing struct{ degrees, rangeM float64 }

func (p *pen) arcByAngles(fields []string) error {
	errForm := errors.New("expected a radius, a first angle and a last angle, with commas between")
	if len(fields) != 3 {
		return errForm
	}
	radiusM, err := p.radiusM(fields[0])
	if err != nil {
		return err
	}
	var ends [2]bearing
	for i := range ends {
		degrees, err := strconv.ParseFloat(strings.TrimSpace(fields[i+1]), 64)
		if err != nil || !(math.Abs(degrees) <= 360) {
			return errForm
		}
		ends[i] = bearing{degrees, radiusM}
	}
	p.lineTo(geo.Travel(p.centre, ends[0].degrees, radiusM))
	p.sweep(ends[0], ends[1])
	p.lineTo(geo.Travel(p.centre, ends[1].degrees, radiusM))
	return nil
}

func (p *pen) arcByEnds(text string) error {
	at, err := positions(text, 2)
	if err != nil {
		return err
	}
	p.lineTo(at[0])
	defer p.lineTo(at[1])
	if !geo.Valid(p.centre) {
		return errNoCentre
	}
	var ends [2]bearing
	for i := range ends {
		way := geo.Offset(p.centre, at[i])
		if ends[i] = (bearing{math.Atan2(way.East, way.North) * 180 / math.Pi, geo.DistanceM(p.centre, at[i])}); ends[i].rangeM > maxRadiusM {
			return fmt.Errorf("it is over %.0f km from its centre", maxRadiusM/1000)
		}
	}
	p.sweep(ends[0], ends[1])
	return nil
}

// sweep draws the arc between two ends. They are rounded to arc seconds, so their distances from the centre
// differ and the radius is interpolated. Equal ends make a full circle.
func (p *pen) sweep(from, to bearing) {
	sign := 1.0
	if p.anticlockwise {
		sign = -1
	}
	turnDeg := math.Mod(sign*(to.degrees-from.degrees)+720, 360)
	if turnDeg == 0 {
		turnDeg = 360
	}
	stepDeg := math.Sqrt(8*arcSagM/max(from.rangeM, to.rangeM, 1)) * 180 / math.Pi
	steps := math.Ceil(turnDeg / stepDeg)
	for i := 1.0; i < steps; i++ {
		p.lineTo(geo.Travel(p.centre, from.degrees+sign*turnDeg*i/steps, from.rangeM+(to.rangeM-from.rangeM)*i/steps))
	}
}

func (p *pen) airwayTo(text string) error {
	at, err := positions(text, 1)
	if err != nil {
		return err
	}
	if n := len(p.others); n == 0 || p.others[n-1].Line == nil {
		p.others = append(p.others, drawing.Area{})
	}
	airway := &p.others[len(p.others)-1]
	airway.Line, airway.WidthM, p.vertices = append(airway.Line, at[0]), max(airway.WidthM, p.airwayWidthM), p.vertices+1
	return nil
}

// An angle is in degrees, perhaps with minutes, and then perhaps with seconds.
var anglePattern = regexp.MustCompile(`^[\s,]*(\d{1,3}(?:\.\d+)?)(?:\s*:\s*(\d+(?:\.\d*)?))?(?:\s*:\s*(\d+(?:\.\d*)?))?\s*([NSEW])`)

// positions reads so many pairs of latitude and longitude, and returns none with an error.
func positions(text string, count int) (points []orb.Point, _ error) {
	errForm := errors.New("expected a position such as 46:58:29 N 008:15:29 E")
	text = strings.ToUpper(text)
	for range count {
		var point orb.Point
		for axis, signs := range slices.Backward([]string{"EW", "NS"}) {
			parts := anglePattern.FindStringSubmatch(text)
			if parts == nil || !strings.Contains(signs, parts[4]) {
				return nil, errForm
			}
			text = text[len(parts[0]):]
			for i, perDegree := range []float64{1, 60, 3600} {
				number, _ := strconv.ParseFloat(parts[i+1], 64) // 0 for a part that is left out
				if point[axis] += number / perDegree; i > 0 && number > 60 {
					return nil, errors.New("minutes and seconds run up to 60")
				}
			}
			if parts[4] == signs[1:] {
				point[axis] = -point[axis]
			}
		}
		if err := drawing.CheckDegrees(point); err != nil {
			return nil, err
		}
		points = append(points, point)
	}
	if strings.Trim(text, " ,") != "" {
		return nil, errForm
	}
	return points, nil
}
