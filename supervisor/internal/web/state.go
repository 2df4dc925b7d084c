// Package web shows people and monitors what the supervisor is doing: the status page, its
// JSON state, a health check, metrics, and the flight report. Nothing here can change a flight.
package web

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
)

// Version is the format of every JSON document here. Adding a field does not change it.
const Version = 1

// State is the supervisor at one moment. Once posted it is never changed.
type State struct {
	Version int `json:"version"`
	// Name is the operator's name for the aircraft, if it has one.
	Name string `json:"name,omitempty"`
	// ProgramVersion is that of the running daemon.
	ProgramVersion string `json:"program_version,omitempty"`
	// T is in seconds since the daemon started. AgeS is how long ago that was, when served.
	T    Number `json:"t"`
	AgeS Number `json:"age_s"`

	Headline string `json:"headline"`
	Reason   string `json:"reason"`
	Level    Level  `json:"level"`

	Authority string `json:"authority"`
	Action    string `json:"action"`
	Cause     string `json:"cause"`
	// Withheld is the rule that keeps the action from being commanded, if one does.
	Withheld string `json:"withheld,omitempty"`
	// Disobeyed says that telemetry does not show the action that was commanded.
	Disobeyed bool `json:"disobeyed,omitempty"`
	// Next is the timer that will run out first, if that is sooner than the energy's.
	Next     *Next     `json:"next,omitempty"`
	Distress *Distress `json:"distress,omitempty"`
	// Warnings are gaps in protection, and trouble in the daemon.
	Warnings []string `json:"warnings,omitempty"`
	// Check is go or no-go, while the aircraft is on the ground.
	Check *preflight.Report `json:"check,omitempty"`

	Aircraft Aircraft `json:"aircraft"`
	Energy   Energy   `json:"energy"`
	Guards   []Guard  `json:"guards"`
	Sites    []Site   `json:"sites,omitempty"`
	// NoLandBelow names the no-land area that the aircraft is flying over.
	NoLandBelow string `json:"no_land_below,omitempty"`
	Course
	Tree   []Node  `json:"tree"`
	Events []Event `json:"events,omitempty"`
	// Settings are the config in force, without its secrets.
	Settings []Setting `json:"settings,omitempty"`
	// Track is the flight so far, thinned.
	Track []Point `json:"track,omitempty"`
	// ChartID changes when the Map does.
	ChartID string `json:"chart_id"`
}

// Level is how much attention the state needs.
type Level string

// The levels.
const (
	Idle      Level = "idle"
	Normal    Level = "normal"
	Caution   Level = "caution"
	Emergency Level = "emergency"
	Blind     Level = "blind" // there is no telemetry, and so no protection
)

// Next is an action that will be taken unless something changes.
type Next struct {
	Action string `json:"action"`
	Cause  string `json:"cause"`
	InS    Number `json:"in_s"`
}

// Aircraft is the latest telemetry.
type Aircraft struct {
	Autopilot string `json:"autopilot"` // empty until one is heard
	SystemID  int    `json:"system_id"`
	Mode      string `json:"mode"`
	Armed     bool   `json:"armed"`
	Flying    bool   `json:"flying"`
	// Fresh says that the heartbeat and, in flight, the position are recent enough to act on.
	Fresh         bool   `json:"fresh"`
	HeartbeatAgeS Number `json:"heartbeat_age_s"`
	PositionAgeS  Number `json:"position_age_s"`
	// LastGoodAgeS is known only while the position is lost. Position is then the last good one.
	LastGoodAgeS Number `json:"last_good_age_s"`

	Position       *Point `json:"position"`
	Stop           *Point `json:"stop"` // where it would come to rest, if there is a fence
	HeightM        Number `json:"height_m"`
	SpeedMPS       Number `json:"speed_mps"`
	CourseDeg      Number `json:"course_deg"`
	HomeDistanceM  Number `json:"home_distance_m"`
	FenceDistanceM Number `json:"fence_distance_m"`
}

// Energy is in seconds of hover, except BatteryPct and the two countdowns.
type Energy struct {
	BatteryPct Number `json:"battery_pct"`
	LeftS      Number `json:"left_s"` // at worst
	LikelyS    Number `json:"likely_s"`
	ReturnS    Number `json:"return_s"`
	NeededS    Number `json:"needed_s"` // the return, with its factor and reserve
	TurnBackS  Number `json:"turn_back_s"`
	// NoTurnBack says that TurnBackS is unknown only because no turn-back is coming.
	NoTurnBack bool `json:"no_turn_back,omitempty"`
	// NoReturn is nil unless another base will be within the margin when home no longer is.
	NoReturn *NoReturn `json:"no_return,omitempty"`
}

// NoReturn is the point of no return, beyond which a return goes on to another base.
type NoReturn struct {
	InS    Number `json:"in_s"` // 0 once it is passed
	Passed bool   `json:"passed"`
	Base   string `json:"base"`
}

// Guard is one monitored limit.
type Guard struct {
	Name   string `json:"name"`
	State  string `json:"state"`  // one of the four below
	Margin Number `json:"margin"` // what is left before its limit
	Unit   string `json:"unit"`
	Text   string `json:"text"`
	// Blind says that the guard lacks the fresh data that it needs in flight.
	Blind bool `json:"blind,omitempty"`
}

// The states of a guard.
const (
	OK       = "ok"
	Degraded = "degraded"
	Failed   = "failed"
	Unknown  = "unknown"
)

// Site is a place to land.
type Site struct {
	Name     string `json:"name"`
	Role     string `json:"role"`
	Position Point  `json:"position"`
	Reach    string `json:"reach"` // one of the four below, or Unknown
	FlightS  Number `json:"flight_s"`
	// InUse marks the site at which the route ends.
	InUse bool `json:"in_use,omitempty"`
}

// RoleOf names what a site is to the flight. A return may end at any but an alternate.
func RoleOf(site airspace.Site) string {
	return [...]string{
		airspace.Alternate: "alternate", airspace.Home: "home", airspace.Base: "base", airspace.Destination: "destination", airspace.Refuge: "refuge",
	}[site.Role]
}

// Whether a site can be reached.
const (
	Reachable = "reachable"
	Marginal  = "marginal"
	TooFar    = "too_far"
	NoRoute   = "no_route"
)

// Course is where the aircraft is bound, or would be after a return, and where else it could get to.
type Course struct {
	Route       *Route   `json:"route,omitempty"`
	Landing     *Landing `json:"landing,omitempty"`
	WithinReach *Reach   `json:"within_reach,omitempty"`
}

// Route is the way that a return would take, or that a diversion takes.
type Route struct {
	Site    string  `json:"site"`
	Role    string  `json:"role"` // of the site
	Points  []Point `json:"points"`
	FlightS Number  `json:"flight_s"`
	// Finishes says that it is the rest of the mission, and needs no command.
	Finishes bool `json:"finishes,omitempty"`
	// Side is the route seen from the side, if there is a terrain model.
	Side []Section `json:"side,omitempty"`
}

// Node is one line of the tree, depth first.
type Node struct {
	Depth  int    `json:"depth"`
	Name   string `json:"name"`
	Status string `json:"status"` // of its latest tick
}

// Event is one of the supervisor's events, or a STATUSTEXT of the kind "autopilot".
type Event struct {
	T      Number             `json:"t"`
	Kind   string             `json:"kind"`
	Action string             `json:"action,omitempty"`
	Cause  string             `json:"cause,omitempty"`
	Text   string             `json:"text"`
	Values map[string]float64 `json:"values,omitempty"`
}

// Number is NaN while unknown. JSON has it to two places, or as null.
type Number float64

// Known reports whether n is finite.
func (n Number) Known() bool { return !math.IsNaN(float64(n)) && !math.IsInf(float64(n), 0) }

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) { return appendRounded(nil, float64(n), 1e2), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (n *Number) UnmarshalJSON(text []byte) error {
	*n = Number(math.NaN()) // null leaves it so
	return json.Unmarshal(text, (*float64)(n))
}

// Point is a longitude and a latitude, as in GeoJSON. JSON has it to a centimetre.
type Point orb.Point

// MarshalJSON implements json.Marshaler.
func (p Point) MarshalJSON() ([]byte, error) {
	text := appendRounded([]byte{'['}, p[0], 1e7)
	return append(appendRounded(append(text, ','), p[1], 1e7), ']'), nil
}

func appendRounded(text []byte, x, scale float64) []byte {
	if x = math.Round(x*scale) / scale; !Number(x).Known() {
		return append(text, "null"...)
	}
	return strconv.AppendFloat(text, x, 'f', -1, 64)
}
