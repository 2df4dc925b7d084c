package status

import (
	"fmt"
	"strings"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// headlines is indexed by action, then by whether we command it, would command it, or advise the pilot.
var headlines = [...][3]string{
	cause.Slow:   {"Slowing down", "Would slow down", "Pilot: slow down"},
	cause.Hold:   {"Holding position", "Would hold position", "Pilot: stop now"},
	cause.Return: {"Returning to SITE", "Would return to SITE", "Pilot: return to SITE"},
	cause.Divert: {"Diverting to SITE", "Would divert to SITE", "Pilot: land at SITE"},
	cause.Land:   {"Landing now", "Would land now", "Pilot: land now"},
}

// putInWords says what the supervisor is doing, and why.
func putInWords(view *core.View, state *web.State) {
	a := &state.Aircraft
	say := func(level web.Level, headline, reason string) {
		state.Level, state.Headline, state.Reason = level, headline, reason
	}
	// A cause that calls for an action has been overruled if the tree takes none.
	overruled := view.Situation.Causes.Leading()
	switch {
	case !a.HeartbeatAgeS.Known():
		say(web.Blind, "Waiting for an autopilot", "No PX4 or ArduPilot heartbeat on "+view.Config.Link+".")
	case !view.Situation.StatusFresh:
		say(web.Blind, "Autopilot link lost", fmt.Sprintf("No heartbeat for %.0f s. Nothing is being guarded.", a.HeartbeatAgeS))
	case view.Intent.Action != cause.Continue && (a.Fresh || view.Intent.Cause == cause.PositionLost):
		putIntentInWords(view, state)
	case !view.Telemetry.Multicopter:
		say(web.Idle, "Not a multicopter", "Nothing is being guarded.")
	case !a.Fresh:
		say(web.Blind, "No position from the autopilot", "The fence and the energy for the return cannot be judged.")
	case !a.Flying && a.Armed:
		say(web.Idle, "Armed, on the ground", "Guarding begins at take-off.")
	case !a.Flying:
		say(web.Idle, "On the ground", "Guarding begins at take-off.")
	case overruled.Action() != cause.Continue:
		say(web.Caution, "Standing back", overruled.Reason()+", but the supervisor is not acting on it.")
	case view.Config.Authority == config.Observe:
		say(web.Normal, "Observing", "No guard has failed. Authority is observe, so no command will be sent.")
	case !view.Telemetry.Commandable():
		say(web.Caution, "Observing", "No guard has failed. No command will be sent to this aircraft.")
	default:
		say(web.Normal, "Guarding the flight", "No guard has failed.")
	}
}

func putIntentInWords(view *core.View, state *web.State) {
	site, voice := "home", view.Voice
	if state.Route != nil {
		site = state.Route.Site
	}
	state.Headline = strings.Replace(headlines[view.Intent.Action][voice], "SITE", site, 1)
	if view.Intent.Action == cause.Return && site == "home" {
		state.Headline = strings.Replace(state.Headline, " to home", " home", 1)
	}
	state.Level, state.Reason = web.Caution, view.Intent.Cause.Reason()
	if view.Intent.Action >= cause.Divert {
		state.Level = web.Emergency
	}
	if view.Intent.Rule != "" {
		state.Reason += ": " + view.Intent.Rule
	}
	state.Reason += "."
	if voice == alert.Doing && cause.Airspace.Has(view.Intent.Cause) {
		state.Reason += fmt.Sprintf(" A hold that nobody answers in %.0f s becomes a return.", view.Config.HoldTimeout.Seconds())
	}
	if voice != alert.Doing {
		state.Withheld = string(view.Refusal)
		_, why, _ := strings.Cut(state.Withheld, ": ")
		state.Reason += " No command is sent: " + why + "."
	}
}

// Event returns an event as the page and the report list it.
func Event(e core.Event) web.Event {
	text := e.Summary()
	if why := cause.Named(e.Cause, cause.Continue); e.Kind == core.KindAction && why != cause.None {
		text = strings.TrimSuffix(fmt.Sprintf("%s. %s: %s", strings.ToUpper(e.Action), why.Reason(), e.Text), ": ")
	} else if e.Kind == core.KindAction {
		text = strings.ToUpper(e.Action)
	}
	return web.Event{T: web.Number(e.T), Kind: e.Kind, Action: e.Action, Cause: e.Cause, Text: text, Values: e.Values}
}
