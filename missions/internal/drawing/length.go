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

	"github.com/flightwarden/flightwarden/geofence"
)

const (
	footM         = 0.3048
	nauticalMileM = 1852

	geoidSwingM    = 110 // sea level is nowhere this far from the WGS84 ellipsoid
	pressureSwingM = 400 // a flight level lies this far from its altitude at 48 hPa from standard
)

var metresPer = map[string]float64{
	"m": 1, "metre": 1, "metres": 1, "meter": 1, "meters": 1,
	"km": 1000, "kilometre": 1000, "kilometres": 1000, "kilometer": 1000, "kilometers": 1000,
	"f": footM, "ft": footM, "foot": footM, "feet": footM, "fl": 100 * footM,
	"nm": nauticalMileM, "nmi": nauticalMileM, "mi": 1609.344, "miles": 1609.344,
}

// datum is an altitude reference, with the most that it can differ from the one we convert it to.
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

	thousandsPattern = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	lengthPattern    = regexp.MustCompile(`^(fl)?\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?)\s*(` +
		longestOf(keysOf(metresPer)).String() + `)??\.?\s*(` + longestOf(keysOf(datums)).String() + `)?$`)
)

// Length is a distance or a height as a file states it. Its text may have a unit and a datum of
// its own, as in "400 ft AGL" or "FL65".
type Length struct {
	Key, Text string // what the file calls it, and its value
	// Units and Datums are those that its name and other properties give. All must agree.
	Units, Datums []string
	// These two apply if nothing else says.
	UsualUnit, UsualDatum string
}

// agreed checks that all the words mean the same unit or datum. It returns the first, or usual if there is
// none.
func agreed[T comparable](l *Length, meanings map[string]T, usual string, words ...string) (string, error) {
	var first string
	for _, word := range words {
		switch word = strings.ToLower(word); {
		case first == "":
			first = word
		case word != "" && meanings[word] != meanings[first]:
			return "", fmt.Errorf("%.40q is said to be both %.20q and %.20q", l.Key, first, word)
		}
	}
	return cmp.Or(first, strings.ToLower(usual)), nil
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
	if parts[1] != "" { // a flight level is its own unit and datum, whatever those of the other limit
		return number, "fl", "std", nil
	}
	if unit, err = agreed(&l, metresPer, l.UsualUnit, append([]string{parts[3]}, l.Units...)...); err != nil || unit == "fl" {
		return number, unit, "std", err
	}
	// Only text that a person wrote may have a dot between its thousands.
	if isTyped := parts[3]+parts[4]+l.UsualDatum != ""; isTyped && metresPer[unit] <= 1 && thousandsPattern.MatchString(parts[2]) {
		return 0, "", "", fmt.Errorf("%.40q is %.40q, whose dot could mark decimals or thousands", l.Key, l.Text)
	}
	datum, err = agreed(&l, datums, l.UsualDatum, append([]string{parts[4]}, l.Datums...)...)
	return number, unit, datum, err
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
	case sign > 0 && slices.Contains(unlimitedWords, word):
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

// SetFloor sets the floor. It widens an ambiguous limit and records why in Ambiguity.
func (a *Area) SetFloor(l Length) {
	floor, ambiguity := l.limit(-1)
	a.Ambiguity = cmp.Or(a.Ambiguity, ambiguity)
	a.LimitBelow(floor)
}

// SetCeiling is as [Area.SetFloor].
func (a *Area) SetCeiling(l Length) {
	ceiling, ambiguity := l.limit(1)
	a.Ambiguity = cmp.Or(a.Ambiguity, ambiguity)
	a.LimitAbove(ceiling)
}

// LimitBelow sets the floor. One at the surface is none, as the surface may lie below home.
func (a *Area) LimitBelow(floor geofence.Limit) {
	if floor.Metres <= 0 {
		floor = geofence.Limit{}
	}
	a.limit(&a.Floor, &a.hasFloor, floor)
}

// LimitAbove sets the ceiling.
func (a *Area) LimitAbove(ceiling geofence.Limit) { a.limit(&a.Ceiling, &a.hasCeiling, ceiling) }

// limit sets a limit, and removes it if it conflicts with one given elsewhere in the file.
func (a *Area) limit(limit *geofence.Limit, isStated *bool, next geofence.Limit) {
	const roundingM = 1
	none := geofence.Limit{}
	switch {
	case !*isStated:
		*limit, *isStated = next, true
	case limit.Datum != next.Datum || math.Abs(limit.Metres-next.Metres) > roundingM:
		*limit, a.Ambiguity = none, cmp.Or(a.Ambiguity, errors.New("a limit of its height is given twice and the two differ, so it is removed"))
	}
	if a.Ceiling != none && (a.Ceiling.Metres <= 0 || a.Ceiling.Datum == a.Floor.Datum && a.Ceiling.Metres <= a.Floor.Metres) {
		a.Floor, a.Ceiling, a.Ambiguity = none, none, errors.New("its upper limit is not above its lower, so it has neither")
	}
}
