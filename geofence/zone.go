package geofence

import "time"

// Zone is a volume of airspace, with the name that an operator knows it by.
type Zone struct {
	Name           string
	Shape          *Shape
	Floor, Ceiling Limit
	Periods        []Period // when it applies; with none, always
}

// Datum is what a height is measured from.
type Datum uint8

// The datums. There is no terrain model, so the ground is taken to be level with home.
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

// Period is a span of time. A zero end is open.
type Period struct{ From, Until time.Time }
