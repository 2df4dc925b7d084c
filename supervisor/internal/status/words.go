package status

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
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
	orders = [...]string{cause.Slow: "slow down", cause.Hold: "hold", cause.Return: "return", cause.Divert: "divert", cause.Land: "land"}

	returningHome = wording{"Returning home", "Would return home", "Pilot: return home"}
	goingOn       = wording{"Going to SITE", "Would go to SITE", "Pilot: go to SITE"}
	finishing     = wording{"Letting the mission finish", "Would let the mission finish", "Pilot: let the mission finish"}
	seekingRefuge = wording{"Flying to open ground", "Would fly to open ground", "Pilot: land on open ground"}
)

// putInWords says what the aircraft is doing, what the supervisor wants of it, and why.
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
		say(web.Caution, activity(view), overruled.Reason()+", but the supervisor is not acting on it.")
	default:
		level, reason := protection(view, state.Guards)
		say(level, activity(view), reason)
	}
}

// protection says how well a flight is guarded while no guard has failed. Only fresh data for every guard is normal.
func protection(view *core.View, guards []web.Guard) (web.Level, string) {
	var blind, poor, gaps []string
	for _, g := range guards {
		if name := strings.ReplaceAll(g.Name, "_", " "); g.Blind {
			blind = append(blind, name)
		} else if g.State == web.Degraded {
			poor = append(poor, name)
		}
	}
	if view.Situation.Notices.Has(notice.RuleWithoutData) {
		blind = append(blind, "a rule")
	}
	if len(blind) > 0 {
		gaps = append(gaps, "Not fully guarded: no fresh data for "+strings.Join(blind, ", ")+".")
	}
	if len(poor) > 0 {
		gaps = append(gaps, "Near a limit: "+strings.Join(poor, ", ")+".")
	}
	switch s := &view.Situation; {
	case view.Config.Authority == config.Observe:
		if len(gaps) == 0 {
			return web.Normal, "No guard has failed. Authority is observe, so no command will be sent."
		}
	case view.Refusal != "" && (!s.Landing && !s.TakingOff || !view.Telemetry.Commandable()):
		gaps = append(gaps, "Alerts only: "+whyWithheld(view)+".")
	case view.Overruled != 0:
		gaps = append(gaps, "Taken over: the supervisor stands back from what was overruled.")
	}
	if len(gaps) > 0 {
		return web.Caution, strings.Join(gaps, " ")
	}
	return web.Normal, "Guarded. No guard has failed."
}

// whyWithheld leaves out the rule's number.
func whyWithheld(view *core.View) string {
	_, why, _ := strings.Cut(string(view.Refusal), ": ")
	return cmp.Or(why, "there is no safe way to fly it")
}

func reason(intent cause.Intent) string {
	if intent.Rule != "" {
		return intent.Cause.Reason() + ": " + intent.Rule
	}
	return intent.Cause.Reason()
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
	state.Headline, state.Level, state.Reason = headline(view, voice, state.Landing), web.Caution, reason(view.Intent)+"."
	if view.Intent.Action >= cause.Divert {
		state.Level = web.Emergency
	}
	switch order := orders[view.Intent.Action]; {
	case voice != alert.Doing:
		state.Withheld = string(view.Refusal)
		state.Reason += fmt.Sprintf("%s %s. No command is sent: %s.", ending(view, state.Landing), activity(view), whyWithheld(view))
	case view.Obedience.Ignored:
		state.Headline, state.Level, state.Disobeyed = "Not obeying: "+strings.ToLower(activity(view)), web.Emergency, true
		state.Reason += fmt.Sprintf(" Told to %s, but no order has been followed for %.0f s. Take over.", order, view.Obedience.Waited.Seconds())
	case !modeShowsIntent(view):
		state.Headline = activity(view)
		state.Reason += fmt.Sprintf(" Told to %s; telemetry does not show it yet.", order)
	default:
		state.Reason += ending(view, state.Landing)
		qualify(view, state)
	}
}

// qualify corrects the headline of an action that is being flown, where it would promise too much.
func qualify(view *core.View, state *web.State) {
	s, way := &view.Situation, chosenWay(view)
	switch action := view.Intent.Action; {
	case action == cause.Hold && view.Obedience.Reentering:
		state.Headline = "Flying back inside the fence"
	case action == cause.Hold && isMoving(view):
		state.Headline = "Stopping"
	case action != cause.Return && action != cause.Divert, s.Landing, !isJudging(view):
	case !way.Legal() && view.Telemetry.Status.Value.Mode != mavlink.ModeReturn:
		state.Headline = activity(view)
		state.Reason += " There is no legal route to fly."
	case reachOf(way, s) == web.TooFar:
		state.Headline, state.Level = "Heading for "+way.Site.Name+", which is too far", web.Emergency
		state.Reason += " Expect a forced landing on the way."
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
