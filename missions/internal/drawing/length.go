package drawing

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flightwarden/flightwarden/geofence"
)

const (
	footM = 0.3048
	// NauticalMileM is the unit of distance in aviation's files.
	NauticalMileM = 1852

	geoidSwingM    = 110 // sea level is nowhere this far from the WGS84 ellipsoid
	pressureSwingM = 400 // a flight level lies this far from its altitude at 48 hPa from standard
)

var metresPer = map[string]float64{
	"m": 1, "metre": 1, "metres": 1, "meter": 1, "meters": 1,
	"km": 1000, "kilometre": 1000, "kilometres": 1000, "kilometer": 1000, "kilometers": 1000,
	"f": footM, "ft": footM, "foot": footM, "feet": footM, "fl": 100 * footM,
	"nm": NauticalMileM, "nmi": NauticalMileM, "mi": 1609.344, "miles": 1609.344,
}

// datum is what a height is measured from, and by how much ours may differ from that.
type datum struct {
	geofence.Datum
	swingM float64
	name   string
}

var (
	ground, sea = datum{Datum: geofence.AboveGround}, datum{Datum: geofence.AboveSea}
	datums      = map[string]datum{
		"agl": ground, "agnd": ground, "gnd": ground, "ground": ground, "asfc": ground, "sfc": ground,
		"amsl": sea, "msl": sea, "asl": sea, "sea": sea,
		"wgs84": {geofence.AboveSea, geoidSwingM, "heights above the WGS84 ellipsoid"},
		"std":   {geofence.AboveSea, pressureSwingM, "flight levels"},
	}
	surfaceWords   = []string{"gnd", "ground", "sfc", "surface"}
	unlimitedWords = []string{"unl", "unlim", "unltd", "unlimited"}

	lengthPattern = regexp.MustCompile(`^(fl)?\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?)\s*(` +
		longestOf(keysOf(metresPer)).String() + `)??\.?\s*(` + longestOf(keysOf(datums)).String() + `)?$`)
)

// Length is a distance or a height as a file states it. Its text may have a unit and a datum of
// its own, as in "400 ft AGL" or "FL65".
type Length struct {
	Key               string // what the file calls it
	Text, Unit, Datum string
	// These two apply if nothing else says.
	UsualUnit, UsualDatum string
}

// split returns the number, with its unit and datum in lower case.
func (l Length) split() (number float64, unit, datum string, err error) {
	parts := lengthPattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(l.Text)))
	if parts == nil {
		return 0, "", "", fmt.Errorf("%.40q is %.40q, which is not a number with a known unit", l.Key, l.Text)
	}
	if number, err = strconv.ParseFloat(parts[2], 64); err != nil {
		return 0, "", "", fmt.Errorf("%.40q is %.40q, which is out of range", l.Key, l.Text)
	}
	unit = strings.ToLower(cmp.Or(parts[1], parts[3], l.Unit, l.UsualUnit))
	if unit == "fl" {
		return number, unit, "std", nil
	}
	return number, unit, strings.ToLower(cmp.Or(parts[4], l.Datum, l.UsualDatum)), nil
}

// Metres returns a distance.
func (l Length) Metres() (float64, error) {
	number, unit, _, err := l.split()
	switch {
	case err != nil:
		return 0, err
	case unit == "":
		return 0, fmt.Errorf("%.40q has no unit", l.Key)
	case metresPer[unit] == 0:
		return 0, fmt.Errorf("%.40q is in %.40q, which is not a known unit", l.Key, unit)
	}
	return number * metresPer[unit], nil
}

// limit returns a floor, for a sign of -1, or a ceiling. With an error, it is wider than stated.
func (l Length) limit(sign float64) (geofence.Limit, error) {
	word := strings.ToLower(strings.TrimSpace(l.Text))
	number, _, datumWord, err := l.split()
	switch {
	case word == "", sign > 0 && slices.Contains(unlimitedWords, word):
		return geofence.Limit{}, nil
	case slices.Contains(surfaceWords, word), err == nil && number == 0 && sign < 0:
		return geofence.Limit{Datum: geofence.AboveGround}, nil
	}
	metres, err := l.Metres()
	from, known := datums[datumWord]
	switch {
	case err != nil:
	case datumWord == "":
		err = fmt.Errorf("%.40q does not say whether it is above ground (AGL) or sea level (AMSL)", l.Key)
	case !known:
		err = fmt.Errorf("%.40q has the unknown datum %.40q", l.Key, strings.ToUpper(datumWord))
	case from.swingM > 0:
		return geofence.Limit{Metres: metres + sign*from.swingM, Datum: from.Datum},
			fmt.Errorf("%s are taken as above sea level, widened by %g m", from.name, from.swingM)
	default:
		return geofence.Limit{Metres: metres, Datum: from.Datum}, nil
	}
	return geofence.Limit{}, fmt.Errorf("%w, so that limit is removed", err)
}

// SetHeights widens what it cannot be sure of, and says so in the area's Doubt.
func (a *Area) SetHeights(lower, upper Length) {
	floor, floorDoubt := lower.limit(-1)
	ceiling, ceilingDoubt := upper.limit(1)
	a.Doubt = cmp.Or(floorDoubt, ceilingDoubt, a.Doubt)
	a.SetLimits(floor, ceiling)
}

// SetLimits adds to any limits that the area has from another part of the file.
func (a *Area) SetLimits(floor, ceiling geofence.Limit) {
	none := geofence.Limit{}
	if floor.Metres <= 0 {
		floor = none // from the surface, which may lie below home
	}
	differs := func(old, next geofence.Limit) bool { return old != none && next != none && old != next }
	twice := differs(a.Floor, floor) || differs(a.Ceiling, ceiling)
	a.Floor, a.Ceiling = cmp.Or(floor, a.Floor), cmp.Or(ceiling, a.Ceiling)
	switch {
	case twice:
		a.Floor, a.Ceiling, a.Doubt = none, none, errors.New("its heights are given twice and differ, so it has none")
	case a.Ceiling.Datum == geofence.AboveGround && a.Ceiling.Metres <= 0,
		a.Ceiling != none && a.Ceiling.Datum == a.Floor.Datum && a.Ceiling.Metres <= a.Floor.Metres:
		a.Floor, a.Ceiling, a.Doubt = none, none, errors.New("its upper limit is not above its lower, so it has neither")
	}
}
