package supervisor

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// headlines are by action, then by voice.
var headlines = [...][3]string{
	cause.Slow:   {"Slowing down", "Would slow down", "Pilot: slow down"},
	cause.Hold:   {"Holding position", "Would hold position", "Pilot: stop now"},
	cause.Return: {"Returning to SITE", "Would return to SITE", "Pilot: return to SITE"},
	cause.Divert: {"Diverting to SITE", "Would divert to SITE", "Pilot: land at SITE"},
	cause.Land:   {"Landing now", "Would land now", "Pilot: land now"},
}

// reasons spell out the words that a line to the ground station has to clip.
var reasons = [cause.Count]string{
	cause.HomeOutOfReach:  "Home is out of reach",
	cause.BatteryFault:    "The battery is failing",
	cause.FarOutside:      "Far outside the fence and flying away",
	cause.FailsafeLand:    "The autopilot's failsafe called for a landing",
	cause.NoSite:          "No landing site is within reach",
	cause.BatteryCollapse: "The battery is about to give out",
	cause.EnergySpent:     "Only the energy for the descent is left",
	cause.PositionLost:    "The position is lost",
	cause.ThrustLost:      "Thrust is lost",
	cause.ResumedReturn:   "Carrying on after a restart",
	cause.ResumedDivert:   "Carrying on after a restart",
	cause.ResumedLand:     "Carrying on after a restart",
}

func reasonFor(why cause.Cause) string {
	if cause.Rules.Has(why) {
		return "A rule of the tree"
	}
	return cmp.Or(reasons[why], why.Words())
}

// putInWords says what the supervisor is doing, and why.
func (c *Core) putInWords(state *web.State) {
	a := &state.Aircraft
	say := func(level web.Level, headline, reason string) {
		state.Level, state.Headline, state.Reason = level, headline, reason
	}
	// Causes that call for an action while the tree takes none have been overruled.
	overruled := c.assessor.Causes.Leading()
	switch {
	case !a.HeartbeatAgeS.Known():
		say(web.Blind, "Waiting for an autopilot", "No PX4 or ArduPilot heartbeat on "+c.cfg.Link+".")
	case !c.assessor.StatusFresh:
		say(web.Blind, "Autopilot link lost", fmt.Sprintf("No heartbeat for %.0f s. Nothing is being guarded.", a.HeartbeatAgeS))
	case c.intent.Action != cause.Continue && (a.Fresh || c.intent.Cause == cause.PositionLost):
		c.putIntentInWords(state)
	case !c.vehicle.Multicopter:
		say(web.Idle, "Not a multicopter", "Nothing is being guarded.")
	case !a.Fresh:
		say(web.Blind, "No position from the autopilot", "The fence and the energy for the return cannot be judged.")
	case !a.Flying && a.Armed:
		say(web.Idle, "Armed, on the ground", "Guarding begins at take-off.")
	case !a.Flying:
		say(web.Idle, "On the ground", "Guarding begins at take-off.")
	case overruled.Action() != cause.Continue:
		say(web.Caution, "Standing back", reasonFor(overruled)+", but the supervisor is not acting on it.")
	case c.cfg.Authority == config.Observe:
		say(web.Normal, "Observing", "No guard has failed. Authority is observe, so no command will be sent.")
	case !c.vehicle.Commandable():
		say(web.Caution, "Observing", "No guard has failed. No command will be sent to this aircraft.")
	default:
		say(web.Normal, "Guarding the flight", "No guard has failed.")
	}
}

func (c *Core) putIntentInWords(state *web.State) {
	site, voice := "home", c.voice(c.intent)
	if state.Route != nil {
		site = state.Route.Site
	}
	state.Headline = strings.Replace(headlines[c.intent.Action][voice], "SITE", site, 1)
	if c.intent.Action == cause.Return && site == "home" {
		state.Headline = strings.Replace(state.Headline, " to home", " home", 1)
	}
	state.Level, state.Reason = web.Caution, reasonFor(c.intent.Cause)
	if c.intent.Action >= cause.Divert {
		state.Level = web.Emergency
	}
	if c.intent.Rule != "" {
		state.Reason += ": " + c.intent.Rule
	}
	state.Reason += "."
	if voice == alert.Doing && cause.Airspace.Has(c.intent.Cause) {
		state.Reason += fmt.Sprintf(" A hold that nobody answers in %.0f s becomes a return.", c.cfg.HoldTimeout.Seconds())
	}
	if voice != alert.Doing {
		state.Withheld = string(c.gate.Standing(c.now, c.intent))
		_, why, _ := strings.Cut(state.Withheld, ": ")
		state.Reason += " No command is sent: " + why + "."
	}
}

func (c *Core) guardStates() []web.Guard {
	s, v, cfg := &c.assessor.Situation, c.vehicle, &c.cfg
	judging := c.isJudging()
	guard := func(name string, known bool, margin float64, unit, text string, causes ...cause.Cause) web.Guard {
		g := web.Guard{Name: name, State: web.OK, Margin: numberIf(known, margin), Unit: unit, Text: text}
		if !known {
			g.State, g.Text = web.Unknown, "no data"
		}
		if !known && s.StatusFresh && !s.Flying {
			g.Text = "judged in flight"
		}
		for _, why := range causes { // the worse come later
			if s.StatusFresh && s.Causes.Has(why) {
				g.State = web.Failed
				if why.Action() == cause.Slow {
					g.State = web.Degraded
				}
			}
		}
		return g
	}

	fence := guard("fence", judging, s.AtRest.Metres-cfg.Fence.BufferM-s.PositionErrorM, "m",
		fmt.Sprintf("%.0f m from %s at rest", s.AtRest.Metres, s.AtRest.Zone), cause.Fence, cause.OutsideFence, cause.FarOutside)
	switch {
	case !judging:
	case math.IsInf(s.AtRest.Metres, 1):
		fence.State, fence.Text = web.Unknown, "no fence is set"
	case math.IsInf(s.AtRest.Metres, -1):
		fence.Text = "above the fence"
	case s.Clearance.Metres < 0:
		fence.Text = fmt.Sprintf("%.0f m past the edge of %s", -s.Clearance.Metres, s.Clearance.Zone)
	case s.AtRest.Metres < 0:
		fence.Text = fmt.Sprintf("%.0f m past the edge of %s at rest", -s.AtRest.Metres, s.AtRest.Zone)
	}
	height := guard("height", judging, s.HeadroomM-cfg.Fence.CeilingBufferM, "m",
		fmt.Sprintf("the ceiling is at %.0f m", float64(s.Motion.AboveHome)+s.HeadroomM), cause.Floor, cause.Ceiling)
	if judging && math.IsInf(s.HeadroomM, 1) && height.State == web.OK {
		height.State, height.Text = web.Unknown, "no ceiling is set"
	}
	energy := guard("energy", judging && !math.IsNaN(s.MarginS), s.MarginS, "s",
		fmt.Sprintf("%.0f to %.0f s left, %.0f s needed", s.HoverLeftS, s.LikelyLeftS, s.HoverLeftS-s.MarginS),
		cause.Energy, cause.HomeOutOfReach, cause.BatteryFault, cause.NoSite, cause.EnergySpent, cause.BatteryCollapse)
	if energy.Margin.Known() && s.LikelyLeftS-s.HoverLeftS < 1 {
		energy.Text = fmt.Sprintf("%.0f s left, %.0f s needed", s.HoverLeftS, s.HoverLeftS-s.MarginS)
	}
	if judging && math.IsNaN(s.HoverLeftS) && !math.IsNaN(s.BatteryLeft) {
		energy.Text = "the pack's drain is not known yet"
	}
	if judging && math.IsInf(s.MarginS, -1) {
		energy.Text = "the return is against too much wind"
	}
	silentS := (c.now - v.GroundStation.At).Seconds()
	windMPS := s.Wind.Len()
	if v.Wind.Known {
		windMPS = v.Wind.Value.Len()
	}
	return []web.Guard{
		fence, height, energy,
		guard("position", s.StatusFresh && (judging || s.PositionBad), knownIf(s.PositionErrorM > 0, cfg.Position.HoldErrorM-s.PositionErrorM), "m",
			describePosition(v.GNSS.Value, v.Estimator), cause.PositionDegraded, cause.Position, cause.PositionLost),
		guard("ground_station", s.StatusFresh && s.Flying && v.GroundStation.Known && !s.Causes.Has(cause.NoGroundStation),
			cfg.GroundStation.Timeout.Seconds()-silentS, "s", fmt.Sprintf("heard %.0f s ago", silentS), cause.GroundStation),
		guard("wind", judging, cfg.Weather.MaxWindMPS-windMPS, "m/s",
			fmt.Sprintf("about %.0f m/s, limit %.0f", windMPS, cfg.Weather.MaxWindMPS), cause.Wind),
	}
}

// shown returns an event as the page and the report list it.
func (e Event) shown() web.Event {
	text := e.summary()
	if why := cause.SetOf(e.Action + "/" + e.Cause).Leading(); e.Kind == kindAction && why != cause.None {
		text = strings.TrimSuffix(fmt.Sprintf("%s. %s: %s", strings.ToUpper(e.Action), reasonFor(why), e.Text), ": ")
	} else if e.Kind == kindAction {
		text = strings.ToUpper(e.Action)
	}
	return web.Event{T: web.Number(e.T), Kind: e.Kind, Action: e.Action, Cause: e.Cause, Text: text, Values: e.Values}
}
