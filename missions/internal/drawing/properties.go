package drawing

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/paulmach/orb"
)

// Property is one attribute of a feature or a placemark, with its name as written.
type Property struct{ Key, Value string }

// Measures are the properties that look like a limit, a radius, a width or a unit. Each is
// either understood or refused by its name.
type Measures struct {
	lengths    map[quantity][]Length
	radiusUnit string // stated, whether or not a radius is
	// Other names a property that looks like none of those, if there is one.
	Other string
}

var looksMeasured = regexp.MustCompile(`(?i)\d|^(gnd|sfc|unl)`)

// Measure picks the measures out of some properties.
func (d *Drawing) Measure(properties []Property) (m Measures) {
	var units, references [someRadius + 1]string
	for _, p := range properties {
		switch said := d.meaningOf(p.Key); {
		case said.aspect == itsUnit:
			units[said.quantity] = p.Value
		case said.aspect == itsDatum:
			references[said.quantity] = p.Value
		case said.quantity == nothing:
			m.Other = p.Key
		case said.quantity < someHeight || looksMeasured.MatchString(p.Value):
			if m.lengths == nil {
				m.lengths = map[quantity][]Length{}
			}
			m.lengths[said.quantity] = append(m.lengths[said.quantity], Length{Key: p.Key, Text: p.Value, Unit: said.unit, Datum: said.datum})
		}
	}
	m.radiusUnit = cmp.Or(units[radius], units[nothing])
	for q, lengths := range m.lengths {
		// One that names its unit, as radius_m does, stands in for any that does not.
		if hasUnit := func(l Length) bool { return l.Unit != "" }; slices.ContainsFunc(lengths, hasUnit) {
			lengths = slices.DeleteFunc(lengths, func(l Length) bool { return !hasUnit(l) })
		}
		for i := range lengths {
			l := &lengths[i]
			l.Unit, l.Datum = cmp.Or(l.Unit, units[q], units[nothing]), cmp.Or(l.Datum, references[q], references[nothing])
		}
		m.lengths[q] = lengths
	}
	return m
}

// WithRadius returns measures that have only a radius, from outside the properties but in their unit.
func (m Measures) WithRadius(text string) Measures {
	return Measures{lengths: map[quantity][]Length{radius: {{Key: "radius", Text: text, Unit: m.radiusUnit}}}}
}

// SetHeights gives an area the floor and the ceiling that are stated.
func (m Measures) SetHeights(a *Area, usualUnit string) {
	for _, l := range m.lengths[someHeight] {
		if metres, err := (Length{Text: l.Text, Unit: "m"}).Metres(); err != nil || metres != 0 { // tools write 0 for "not set"
			a.Doubt = fmt.Errorf("%.40q looks like a limit of height, but is not understood and is not used", l.Key)
		}
	}
	for _, l := range m.lengths[lower] {
		l.UsualUnit = usualUnit
		a.SetHeights(l, Length{})
	}
	for _, l := range m.lengths[upper] {
		l.UsualUnit = usualUnit
		a.SetHeights(Length{}, l)
	}
}

// distanceM returns the one distance that some lengths state, or NaN if there are none.
func distanceM(lengths []Length, usualUnit string) (float64, error) {
	const roundingShare = 0.01
	statedM := math.NaN()
	for _, l := range lengths {
		l.UsualUnit = usualUnit
		metres, err := l.Metres()
		if err != nil {
			return 0, err
		}
		if math.Abs(metres-statedM) > roundingShare*metres {
			return 0, fmt.Errorf("%.40q and %.40q differ", lengths[0].Key, l.Key)
		}
		statedM = metres
	}
	return statedM, nil
}

// radiusM returns NaN and no error if nothing looks like a radius.
func (m Measures) radiusM() (float64, error) {
	switch {
	case m.lengths[radius] != nil:
		return distanceM(m.lengths[radius], "m")
	case m.lengths[diameter] != nil:
		diameterM, err := distanceM(m.lengths[diameter], "m")
		return diameterM / 2, err
	case m.lengths[someRadius] != nil:
		return 0, fmt.Errorf("%.40q looks like a radius, but is not understood", m.lengths[someRadius][0].Key)
	}
	return math.NaN(), nil
}

// AddCentre adds a circle if the measures give a radius, and otherwise a plain point.
func (d *Drawing) AddCentre(a Area, at orb.Point, m Measures, isCircle bool) error {
	radiusM, err := m.radiusM()
	switch a.Centre = at; {
	case err != nil:
		a.Damage = cmp.Or(a.Damage, fmt.Errorf(`%w: give the radius in metres, as "radius_m"`, err))
	case !math.IsNaN(radiusM):
		a.RadiusM = radiusM
	case isCircle:
		a.Damage = cmp.Or(a.Damage, errNoRadius)
	case a.Damage == nil:
		return d.AddPoint(Point{Label: a.Label, At: at})
	}
	return d.Add(a)
}

var errNoRadius = errors.New("the circle has no radius")

// AddPath adds a line, with the width that the measures give.
func (d *Drawing) AddPath(a Area, line orb.Ring, m Measures) error {
	// A width with no unit is as likely that of the pen.
	switch widthM, err := distanceM(m.lengths[width], ""); {
	case err != nil:
		d.Warn(a.Label, `%v, so it is not used: give a corridor's width as "width_m"`, err)
	case !math.IsNaN(widthM):
		a.WidthM = widthM
	}
	d.noteUnused(a.Label, m, "the line", radius, diameter, someRadius)
	return d.AddLine(a, line)
}

// AddOutline adds a polygon.
func (d *Drawing) AddOutline(a Area, m Measures) error {
	d.noteUnused(a.Label, m, "the polygon", radius, diameter, someRadius)
	return d.Add(a)
}

func (d *Drawing) noteUnused(about Label, m Measures, shape string, quantities ...quantity) {
	for _, q := range quantities {
		for _, l := range m.lengths[q] {
			d.Warn(about, "%.40q is not used: %s is taken as drawn", l.Key, shape)
		}
	}
}

// Find returns the value of the first of some keys that is there, whatever its case.
func Find(properties []Property, keys ...string) string {
	for _, key := range keys {
		for _, p := range slices.Backward(properties) { // sorted, so that "name" wins over "Name"
			if strings.EqualFold(p.Key, key) {
				return p.Value
			}
		}
	}
	return ""
}

// IsUnit reports whether a word is a unit of length.
func IsUnit(word string) bool { return metresPer[strings.ToLower(word)] != 0 }
