package webhook

import (
	"crypto/rand"
	"time"
)

// The values of Routine.Event.
const (
	ActionChanged  = "action"
	PositionReport = "position"
)

// Routine is the body of a request that is no distress call.
type Routine struct {
	Version  int       `json:"version"`
	Run      string    `json:"run"`
	Sequence int       `json:"sequence"`
	Event    string    `json:"event"`
	Time     time.Time `json:"time"`
	Flight
}

// Flight is how a flight stands. Unknown values are nil.
type Flight struct {
	Name       string    `json:"name,omitempty"`
	SystemID   uint8     `json:"system_id"`
	Armed      bool      `json:"armed"`
	Flying     bool      `json:"flying"`
	Mode       string    `json:"mode"`
	Cause      string    `json:"cause"`
	Action     string    `json:"action"`
	Commanding bool      `json:"commanding"`
	Position   *Position `json:"position"`
	BatteryPct *float64  `json:"battery_pct"`
}

// Run numbers the routine posts from one start of the daemon.
type Run struct {
	id       string
	sequence int
}

// Report returns the next post.
func (r *Run) Report(now time.Time, event string, f Flight) Routine {
	if r.sequence++; r.id == "" {
		r.id = rand.Text()
	}
	return Routine{Version: formatVersion, Run: r.id, Sequence: r.sequence, Event: event, Time: now.UTC(), Flight: f}
}

func (r Routine) body() any { return r }

func (r Routine) worth() int {
	if r.Event == PositionReport {
		return expendable
	}
	return expendable + 1
}

// replaces keeps an outage from ending in a backlog of places where the aircraft no longer is.
func (r Routine) replaces(older Routine) bool {
	return r.Event == PositionReport && older.Event == PositionReport
}

func (Routine) pauseAfter() time.Duration { return 200 * time.Millisecond }
