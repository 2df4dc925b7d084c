package web

import (
	"fmt"
	"slices"
)

// Landing is a forced landing that has been decided on.
type Landing struct {
	// Position is where it ends. It is nil for a descent with no position, which drifts.
	Position *Point `json:"position"`
	// Points are the way to open ground. A straight descent has none.
	Points  []Point `json:"points,omitempty"`
	FlightS Number  `json:"flight_s"`
	// Over is the no-land area that a straight descent is over.
	Over string `json:"over,omitempty"`
}

// Moves reports whether the aircraft first flies to open ground.
func (l *Landing) Moves() bool { return l != nil && len(l.Points) > 0 }

// Reach is the ground that the aircraft can still fly to and land on, were there no fence and no hills.
type Reach struct {
	Centre Point `json:"centre"`
	// DistancesM are on evenly spaced bearings, clockwise from north.
	DistancesM []Number `json:"distances_m"`
}

func (r *Reach) String() string {
	return fmt.Sprintf("%s to %s, by the direction", slices.Min(r.DistancesM).in("m"), slices.Max(r.DistancesM).in("m"))
}
