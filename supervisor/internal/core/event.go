package core

import (
	"fmt"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// The kinds of event.
const (
	KindAction   = "action"
	KindAlert    = "alert"
	KindCommand  = "command"
	KindTakeover = "takeover"
	KindNotice   = "notice"
)

// Event is one thing that the supervisor decided, said, sent or learnt.
type Event struct {
	// T is in seconds on the core's clock.
	T float64 `json:"t"`
	// Kind is "action" for a change in the tree's choice, "alert" for a line to the ground
	// station, "command" for the fate of a flight command, "takeover" or "notice".
	Kind   string `json:"kind"`
	Action string `json:"action,omitempty"`
	Cause  string `json:"cause,omitempty"`
	Text   string `json:"text,omitempty"`
	// Severity is an alert's MAV_SEVERITY, from 0 for an emergency.
	Severity *int `json:"severity,omitempty"`
	// Values are what was known when an action was chosen, by names that carry their units.
	Values map[string]float64 `json:"values,omitempty"`
}

// String returns the event as one line of a timeline.
func (e Event) String() string {
	return fmt.Sprintf("%7.1f s  %-8s  %s", e.T, e.Kind, e.Summary())
}

// Summary returns the event as a line of the log.
func (e Event) Summary() string {
	switch {
	case e.Kind != KindAction:
		return e.Text
	case e.Action == cause.Continue.String():
		return e.Action
	}
	return strings.TrimSuffix(fmt.Sprintf("%s for %s: %s", strings.ToUpper(e.Action), e.Cause, e.Text), ": ")
}

// Stamp returns a time on the core's clock as an event gives it.
func Stamp(at time.Duration) float64 { return float64(at.Milliseconds()) / 1000 }

func (c *Core) record(e Event) {
	e.T = Stamp(c.now)
	c.out.Events = append(c.out.Events, e)
}

func (c *Core) notice(text string) { c.record(Event{Kind: KindNotice, Text: text}) }

// orderReport records what becomes of each flight command.
type orderReport struct{ *Core }

func (r orderReport) note(command mavlink.Command, format string, args ...any) {
	text := command.Verb.String()
	switch command.Verb {
	case mavlink.Reposition:
		text += fmt.Sprintf(" to %.6f,%.6f at %.0f m AMSL", command.Target.Point.Lat(), command.Target.Point.Lon(), command.Target.Height)
	case mavlink.SlowDown, mavlink.SpeedUp:
		text += fmt.Sprintf(" to %.1f m/s", command.SpeedMPS)
	}
	r.record(Event{Kind: KindCommand, Text: text + ": " + fmt.Sprintf(format, args...)})
}

func (r orderReport) Sent(command mavlink.Command, attempt int) {
	if attempt == 1 {
		r.note(command, "sent")
	} else {
		r.note(command, "sent again (attempt %d)", attempt)
	}
}

func (r orderReport) Confirmed(command mavlink.Command, after time.Duration) {
	r.note(command, "confirmed after %.2f s", after.Seconds())
}

func (r orderReport) Refused(command mavlink.Command, why authority.Refusal) {
	if why != authority.Observing { // that goes without saying
		r.note(command, "withheld (%s)", why)
	}
}

func (r orderReport) Failed(command mavlink.Command) {
	r.note(command, "had no effect")
	r.announcer.Say(alert.Critical, r.intent.Cause, fmt.Sprintf("Autopilot did not obey: %s", command.Verb))
}
