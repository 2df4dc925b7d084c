package geofence

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Zone is a volume of airspace, with the name that an operator knows it by.
type Zone struct {
	Name           string
	Shape          *Shape
	Floor, Ceiling Limit
	Periods        []Period // when it applies; with none, always
}

// Datum is what a height is measured from.
type Datum uint8

// The datums. An Airspace has one height for the ground, so over hills the caller converts limits to AboveSea first.
const (
	Unlimited Datum = iota
	AboveGround
	AboveSea
)

// Limit is a floor or a ceiling. The zero Limit limits nothing.
type Limit struct {
	Metres float64
	Datum  Datum
}

// Period is a span of time that includes From but not Until. A zero end is open.
type Period struct{ From, Until time.Time }

// Includes reports whether a time lies in the period.
func (p Period) Includes(t time.Time) bool {
	return !t.Before(p.From) && (p.Until.IsZero() || t.Before(p.Until))
}

func (p Period) String() string {
	date := func(word string, t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return t.UTC().Format(word + " 2006-01-02 15:04 ")
	}
	return date("from", p.From) + date("until", p.Until) + "UTC"
}

func (z Zone) appliesAt(now time.Time) bool {
	return len(z.Periods) == 0 || slices.ContainsFunc(z.Periods, func(p Period) bool { return p.Includes(now) })
}

var endless = geo.AMSL(math.Inf(1))

// span is the heights above a floor, up to and including a ceiling.
type span struct{ floor, ceiling geo.AMSL }

func (s span) meets(low, high geo.AMSL) bool { return s.floor < high && low <= s.ceiling }

// spansBetween returns the spans from each height to the next, lowest first.
func spansBetween(cuts []geo.AMSL) (spans []span) {
	cuts = slices.Compact(slices.Sorted(slices.Values(cuts)))
	for i, ceiling := range cuts[1:] {
		spans = append(spans, span{cuts[i], ceiling})
	}
	return spans
}

func (z Zone) span(ground geo.AMSL) span {
	s := span{z.Floor.height(ground, -endless), z.Ceiling.height(ground, endless)}
	if s.floor <= ground {
		s.floor = -endless
	}
	return s
}

// height returns open for a limit that limits nothing or cannot be placed.
func (l Limit) height(ground, open geo.AMSL) geo.AMSL {
	h := geo.AMSL(l.Metres)
	if l.Datum == AboveGround {
		h += ground
	}
	if l.Datum == Unlimited || math.IsNaN(float64(h)) {
		return open
	}
	return h
}
