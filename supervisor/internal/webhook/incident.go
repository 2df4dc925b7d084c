// Package webhook tells an operations room of a PAN-PAN or a MAYDAY over HTTP, and of actions and positions if it asks.
package webhook

import (
	"crypto/rand"
	"time"
)

const (
	formatVersion = 1
	updatePeriod  = 5 * time.Second
)

// The values of Message.Event.
const (
	Opened    = "opened"
	Escalated = "escalated"
	Updated   = "updated"
	Closed    = "closed"
)

// The values of Distress.Call.
const (
	PanPan = "PAN-PAN"
	Mayday = "MAYDAY"
)

// Message is the body of one request about an incident.
type Message struct {
	Version  int       `json:"version"`
	Incident string    `json:"incident"`
	Sequence int       `json:"sequence"`
	Event    string    `json:"event"`
	Time     time.Time `json:"time"`
	Distress
	Outcome string `json:"outcome,omitempty"`
}

func (m Message) body() any {
	m.Time = m.Time.UTC()
	return m
}

func (m Message) worth() int {
	switch {
	case m.Event == Updated:
		return expendable
	case m.Drill:
		return expendable + 1
	}
	return expendable + 2
}

func (Message) replaces(Message) bool     { return false }
func (Message) pauseAfter() time.Duration { return 0 }

// Distress is the current state of an incident. Unknown values are nil.
type Distress struct {
	Call        string    `json:"call"`
	Drill       bool      `json:"drill"`
	Name        string    `json:"name,omitempty"`
	SystemID    uint8     `json:"system_id"`
	Cause       string    `json:"cause"`
	Action      string    `json:"action"`
	Commanding  bool      `json:"commanding"`
	Position    *Position `json:"position"`
	Touchdown   *Point    `json:"touchdown"`
	Site        string    `json:"site,omitempty"`
	Over        string    `json:"over,omitempty"` // the no-land area under a straight descent
	TimeToLandS *float64  `json:"time_to_land_s"`
}

// Point is in WGS84 degrees.
type Point struct {
	Lat float64 `json:"lat"`
	Lon float64 `json:"lon"`
}

// Position is the last reported position or, if LastGood is set, the last one that was trusted.
type Position struct {
	Point
	AMSLM      float64 `json:"amsl_m"`
	AboveHomeM float64 `json:"above_home_m"`
	AgeS       float64 `json:"age_s"`
	Trusted    bool    `json:"trusted"`
	LastGood   bool    `json:"last_good"`
}

// Incident numbers the messages of each emergency, and limits their rate.
type Incident struct {
	last Message // has no Incident between emergencies
}

// IsOpen reports whether there is an incident to close.
func (i *Incident) IsOpen() bool { return i.last.Incident != "" }

// IsDrill reports whether the open incident is a drill.
func (i *Incident) IsDrill() bool { return i.last.Drill }

// IsDue reports whether a call needs a message now.
func (i *Incident) IsDue(now time.Time, call string) bool {
	return call != i.last.Call || now.Sub(i.last.Time) >= updatePeriod
}

// Report opens an incident, or carries on with the open one.
func (i *Incident) Report(now time.Time, d Distress) Message {
	m := Message{Version: formatVersion, Incident: i.last.Incident, Sequence: i.last.Sequence + 1, Event: Updated, Time: now, Distress: d}
	switch {
	case !i.IsOpen():
		m.Incident, m.Event = rand.Text(), Opened
	case d.Call == Mayday && i.last.Call != Mayday:
		m.Event = Escalated
	}
	i.last = m
	return m
}

// Close ends the open incident, with the aircraft at the given position.
func (i *Incident) Close(now time.Time, outcome string, at *Position) Message {
	m := i.last
	m.Sequence, m.Event, m.Time, m.Outcome = m.Sequence+1, Closed, now, outcome
	m.Position, m.Touchdown, m.TimeToLandS, m.Commanding = at, nil, nil, false
	i.last = Message{}
	return m
}
