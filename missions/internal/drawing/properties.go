package drawing

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
)

// Property is one attribute of a feature or a placemark, with its name as written.
type Property struct{ Key, Value string }

// Measures are the properties that look like a limit, a radius, a width or a unit. Each is
// either understood or refused by its name.
type Measures struct {
	lengths     map[quantity][]Length
	radiusUnits []string // stated, whether or not a radius is
	// Other names a property that looks like none of those, if there is one.
	Other string
}

var looksMeasured = regexp.MustCompile(`(?i)\d|^(gnd|sfc|unl)`)

// Measure picks the measures out of some properties.
func (d *Drawing) Measure(properties []Property) (m Measures) {
	var units, references [someRadius + 1][]string
	for _, p := range properties {
		said := d.meaningOf(p.Key)
		if said.quantity == nothing && said.aspect == itsValue && statesHeight(p.Value) {
			said.quantity = someHeight // in whatever language it is named
		}
		switch _, isDatum := datums[strings.ToLower(p.Value)]; {
		case said.aspect == itsUnit, said.aspect == someUnit && IsUnit(p.Value):
			units[said.quantity] = append(units[said.quantity], p.Value)
		case said.aspect == itsDatum && (isDatum || said.quantity != nothing):
			references[said.quantity] = append(references[said.quantity], p.Value)
		case said.quantity == nothing:
			m.Other = p.Key
		case said.quantity < someHeight || looksMeasured.MatchString(p.Value) && !isZero(p.Value):
			if m.lengths == nil {
				m.lengths = map[quantity][]Length{}
			}
			m.lengths[said.quantity] = append(m.lengths[said.quantity], Length{Key: p.Key, Text: p.Value, Units: []string{said.unit}, Datums: []string{said.datum}})
		}
	}
	m.radiusUnits = slices.Concat(units[radius], units[nothing])
	m.share(units, func(l *Length) *[]string { return &l.Units })
	m.share(references, func(l *Length) *[]string { return &l.Datums })
	return m
}

// share gives each length the units or datums stated for its quantity. One stated for no particular quantity
// goes to the lengths that have none, or to all of them if each has its own.
func (m Measures) share(words [someRadius + 1][]string, of func(*Length) *[]string) {
	var all, lacking []*[]string
	for q, lengths := range m.lengths {
		for i := range lengths {
			own := of(&lengths[i])
			if *own, all = append(*own, words[q]...), append(all, own); strings.Join(*own, "") == "" {
				lacking = append(lacking, own)
			}
		}
	}
	if lacking == nil {
		lacking = all
	}
	for _, own := range lacking {
		*own = append(*own, words[nothing]...)
	}
}

// statesHeight reports whether a text is a height and its datum, as "50 m AGL" is.
func statesHeight(text string) bool {
	const longest = 30
	if len(text) > longest {
		return false
	}
	parts := lengthPattern.FindStringSubmatch(strings.ToLower(text))
	return parts != nil && parts[4] != ""
}

// isZero is true of what tools write for "not set".
func isZero(text string) bool {
	number, err := strconv.ParseFloat(text, 64)
	return err == nil && number == 0
}

// WithRadius returns measures that have only a radius, from outside the properties but in their unit.
func (m Measures) WithRadius(text string) Measures {
	return Measures{lengths: map[quantity][]Length{radius: {{Key: "radius", Text: text, Units: m.radiusUnits}}}}
}

// SetHeights gives an area the floor and the ceiling that are stated.
func (m Measures) SetHeights(a *Area, usualUnit string) {
	for _, l := range m.lengths[lower] {
		l.UsualUnit = usualUnit
		a.SetFloor(l)
	}
	for _, l := range m.lengths[upper] {
		l.UsualUnit = usualUnit
		a.SetCeiling(l)
	}
	for _, l := range m.lengths[someHeight] {
		a.Ambiguity = cmp.Or(a.Ambiguity, fmt.Errorf("%.40q looks like a limit of height, but is not understood and is not used", l.Key))
	}
}

// distanceM returns the distance that all the lengths agree on, or NaN if there are none. Those in twice are
// diameters, and are halved.
func distanceM(whole, twice []Length, usualUnit string) (float64, error) {
	const roundingShare = 0.01
	statedM, firstKey := math.NaN(), ""
	for i, l := range slices.Concat(whole, twice) {
		l.UsualUnit = usualUnit
		metres, err := l.Metres()
		if err != nil {
			return 0, err
		}
		if i >= len(whole) {
			metres /= 2
		}
		if math.Abs(metres-statedM) > roundingShare*metres {
			return 0, fmt.Errorf("%.40q and %.40q differ", firstKey, l.Key)
		}
		statedM, firstKey = metres, cmp.Or(firstKey, l.Key)
	}
	return statedM, nil
}

// radiusM returns NaN and no error if nothing looks like a radius.
func (m Measures) radiusM() (float64, error) {
	if vague := m.lengths[someRadius]; vague != nil {
		return 0, fmt.Errorf("%.40q looks like a radius, but is not understood", vague[0].Key)
	}
	return distanceM(m.lengths[radius], m.lengths[diameter], "m")
}

func (m Measures) margin() *Margin {
	stated := slices.Concat(m.lengths[someRadius], m.lengths[radius], m.lengths[diameter])
	switch radiusM, err := m.radiusM(); {
	case err != nil:
		return &Margin{stated[0].Key, math.Inf(1)}
	case radiusM > 0:
		return &Margin{stated[0].Key, radiusM}
	}
	return nil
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
		a.Damage = cmp.Or(a.Damage, errors.New("the circle has no radius"))
	case a.Damage == nil:
		return d.addPoint(Point{Label: a.Label, At: at})
	}
	return d.Add(a)
}

// AddPath adds a line, with the width that the measures give.
func (d *Drawing) AddPath(a Area, line orb.Ring, m Measures) error {
	// A width with no unit could just as well be the stroke width.
	switch widthM, err := distanceM(m.lengths[width], nil, ""); {
	case err != nil:
		d.Warn(a.Label, `%v, so it is not used: give a corridor's width as "width_m"`, err)
	case !math.IsNaN(widthM):
		a.WidthM = widthM
	}
	if a.Margin = m.margin(); a.Margin != nil {
		a.Margin.RadiusM = math.Inf(1) // a line has no middle
	}
	return d.AddLine(a, line)
}

// AddOutline adds a polygon.
func (d *Drawing) AddOutline(a Area, m Measures) error {
	a.Margin = m.margin()
	return d.Add(a)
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
