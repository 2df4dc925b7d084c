package drawing

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// quantity is what a property measures.
type quantity uint8

const (
	nothing quantity = iota
	upper
	lower
	radius
	diameter
	width
	someHeight // it looks like a limit, but which is not clear
	someRadius
)

// aspect is the part of a quantity that a property gives.
type aspect uint8

const (
	itsValue aspect = iota
	itsUnit
	itsDatum
	someUnit // a unit, but of an unknown quantity
)

// meaning is what a property's name says. A unit or datum with no quantity applies to all quantities.
type meaning struct {
	quantity
	aspect
	unit, datum string // as in ceiling_agl_m
}

// Names are made of these words, such as upperVerticalReference and MAX_ALT_FT.
var (
	quantityWords = map[string]quantity{
		"upper": upper, "ceiling": upper, "lower": lower, "floor": lower, "radius": radius, "diameter": diameter, "width": width,
	}
	// These are limits of height only beside a word that says so.
	extremeWords = map[string]quantity{
		"max": upper, "maximum": upper, "top": upper, "min": lower, "minimum": lower, "bottom": lower, "base": lower,
	}
	heightWords = []string{"altitude", "altitudes", "alt", "height", "heights", "vertical", "limit", "limits"}
	aspectWords = map[string]aspect{
		"unit": itsUnit, "units": itsUnit, "uom": itsUnit, "reference": itsDatum, "ref": itsDatum, "datum": itsDatum, "code": itsDatum,
	}
	fillerWords = []string{"value", "val", "dimensions", "layer", "level", "flight", "corridor", "above", "in"}

	knownWord = longestOf(slices.Concat(heightWords, fillerWords, keysOf(quantityWords), keysOf(extremeWords), keysOf(aspectWords), keysOf(metresPer), keysOf(datums)))
	anyWord   = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

	heightLike = regexp.MustCompile(`(?m)^(upper|lower|ceiling|floor$|altitude|height|alt$|agl$|amsl$|maxalt|maxheight|ceil|roof$|[zh]m(ax|in)$)|^m(ax|in)\n(z|h|elev)|^(z|h|elev\w*)\nm(ax|in)`)
	radiusLike = regexp.MustCompile(`(?m)^(radius|diameter|buffer|setback|standoff|rad$)`)
	unitLike   = regexp.MustCompile(`(?m)^(uni|units?|uom)$`) // a shapefile cuts names to ten letters
	// Map tools write these for how a shape looks.
	styleLike = regexp.MustCompile(`(?m)^(stroke|style|marker|icon|label|font|image|name|extruded?)`)
)

func keysOf[V any](words map[string]V) []string { return slices.Collect(maps.Keys(words)) }

func longestOf(words []string) *regexp.Regexp {
	slices.Sort(words)
	pattern := regexp.MustCompile(strings.Join(words, "|"))
	pattern.Longest()
	return pattern
}

// meaningOf caches its results, because a file has few property names and many features.
func (d *Drawing) meaningOf(key string) meaning {
	const mostKept, longestKey = 1000, 100
	m, known := d.meanings[key]
	if known || len(key) > longestKey {
		return m
	}
	if d.meanings == nil {
		d.meanings = map[string]meaning{}
	}
	if m = readKey(key); len(d.meanings) < mostKept {
		d.meanings[key] = m
	}
	return m
}

func readKey(key string) meaning {
	written := strings.ToLower(strings.Join(anyWord.FindAllString(key, -1), "\n"))
	var words []string
	for word := range strings.SplitSeq(written, "\n") {
		words = append(words, knownWord.FindAllString(word, -1)...)
	}
	// A digit or a letter of another alphabet may say anything, as in ceiling2.
	isPlain := !strings.ContainsFunc(key, func(r rune) bool { return r > 'z' || r >= '0' && r <= '9' })
	switch {
	case isPlain && strings.Join(words, "") == strings.ReplaceAll(written, "\n", ""):
		return meaningOfWords(words)
	case styleLike.MatchString(written):
	case unitLike.MatchString(written):
		return meaning{aspect: someUnit}
	case radiusLike.MatchString(written):
		return meaning{quantity: someRadius}
	case heightLike.MatchString(written):
		return meaning{quantity: someHeight}
	}
	return meaning{}
}

func meaningOfWords(words []string) (m meaning) {
	extreme, isHeight := nothing, false
	for _, word := range words {
		_, isDatum := datums[word]
		switch {
		case quantityWords[word] != nothing && m.quantity != nothing && m.quantity != quantityWords[word]:
			return meaning{quantity: someHeight}
		case quantityWords[word] != nothing:
			m.quantity = quantityWords[word]
		case extremeWords[word] != nothing:
			extreme = extremeWords[word]
		case aspectWords[word] != itsValue:
			m.aspect = aspectWords[word]
		case metresPer[word] != 0:
			m.unit += word // two, as in "mm", make one that is not known
		case isDatum:
			m.datum, isHeight = word, true
		default:
			isHeight = isHeight || slices.Contains(heightWords, word)
		}
	}
	switch {
	case m.quantity != nothing:
	case extreme != nothing && (isHeight || m.unit != "" || m.aspect != itsValue):
		m.quantity = extreme
	case m.aspect == itsValue && isHeight:
		m.quantity = someHeight
	}
	return m
}
