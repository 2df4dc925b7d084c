package status

import (
	"fmt"
	"strings"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// wording is indexed by whether we command an action, would command it, or advise the pilot.
type wording [3]string

var (
	headlines = [...]wording{
		cause.Slow:   {"Slowing down", "Would slow down", "Pilot: slow down"},
		cause.Hold:   {"Holding position", "Would hold position", "Pilot: stop now"},
		cause.Return: {"Returning to SITE", "Would return to SITE", "Pilot: return to SITE"},
		cause.Divert: {"Diverting to SITE", "Would divert to SITE", "Pilot: land at SITE"},
		cause.Land:   {"Landing now", "Would land now", "Pilot: land now"},
	}
	returningHome = wording{"Returning home", "Would return home", "Pilot: return home"}
	goingOn       = wording{"Going to SITE", "Would go to SITE", "Pilot: go to SITE"}
	finishing     = wording{"Letting the mission finish", "Would let the mission finish", "Pilot: let the mission finish"}
	seekingRefuge = wording{"Flying to open ground", "Would fly to open ground", "Pilot: land on open ground"}
)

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
	case view.Intent.Action != cause.Continue && a.Flying && (a.Fresh || view.Intent.Cause == cause.PositionLost):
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

// headline goes by the way that was last chosen, which still holds while the position is stale.
func headline(view *core.View, voice alert.Voice, landing *web.Landing) string {
	words, site := headlines[view.Intent.Action], airspace.Site{Name: "home", Role: airspace.Home}
	if way := chosenWay(view); way.Legal() {
		site = way.Site
	}
	switch {
	case landing.Moves():
		words = seekingRefuge
	case view.Intent.Action != cause.Return:
	case letsMissionFinish(view):
		words = finishing
	case site.Role.IsOtherBase():
		words = goingOn
	case site.Name == "home":
		words = returningHome
	}
	return strings.Replace(words[voice], "SITE", site.Name, 1)
}

// ending says where the flight ends, if the headline leaves that out.
func ending(view *core.View, landing *web.Landing) string {
	switch {
	case landing.Moves():
		return fmt.Sprintf(" Touchdown at %.5f,%.5f.", landing.Position[1], landing.Position[0])
	case landing != nil && landing.Over != "":
		return " Above no-land area " + landing.Over + "."
	case view.Intent.Action == cause.Return && letsMissionFinish(view):
		return " The mission ends at " + view.Situation.Return.Site.Name + "."
	}
	return ""
}

func putIntentInWords(view *core.View, state *web.State) {
	voice := view.Voice
	if voice == alert.Would && view.Config.Authority != config.Observe && view.Situation.Landing && view.Intent.Action == cause.Return && letsMissionFinish(view) {
		voice = alert.Doing // no command is held back, since none is wanted
	}
	state.Headline = headline(view, voice, state.Landing)
	state.Level, state.Reason = web.Caution, view.Intent.Cause.Reason()
	if view.Intent.Action >= cause.Divert {
		state.Level = web.Emergency
	}
	if view.Intent.Rule != "" {
		state.Reason += ": " + view.Intent.Rule
	}
	state.Reason += "." + ending(view, state.Landing)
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
