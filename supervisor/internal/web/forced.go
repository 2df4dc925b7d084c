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

// Distress is a distress call and where the aircraft is. It is kept until the next flight.
type Distress struct {
	Call   string `json:"call"` // MAYDAY or PAN-PAN
	Reason string `json:"reason"`
	Down   bool   `json:"down"`

	Position     *Point `json:"position"`
	PositionAgeS Number `json:"position_age_s"`
	// LastGood says that the present position is unknown, or unfit to go by.
	LastGood bool `json:"last_good"`
	// These are from home as it was at the call, the bearing from true north.
	DistanceM  Number `json:"distance_m"`
	BearingDeg Number `json:"bearing_deg"`
}

func (e *Distress) String() string {
	if e.Position == nil {
		return "no position is known"
	}
	text := fmt.Sprintf("%.6f,%.6f, %s from home on a bearing of %s", e.Position[1], e.Position[0], e.DistanceM.in("m"), e.BearingDeg.in("degrees"))
	switch {
	case e.LastGood && e.PositionAgeS.Known():
		text += ", last good " + e.PositionAgeS.in("s ago")
	case e.LastGood:
		text += ", last good before a restart"
	}
	return text
}

// Reach is the ground that the aircraft can still fly to and land on, were there no fence and no hills.
type Reach struct {
	Centre Point `json:"centre"`
	// DistancesM are on evenly spaced bearings, clockwise from north.
	DistancesM []Number `json:"distances_m"`
}

func (r *Reach) String() string {
	return fmt.Sprintf("%s to %s, by the direction", slices.Min(r.DistancesM).in("m"), slices.Max(r.DistancesM).in("m"))
}
