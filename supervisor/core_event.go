package supervisor

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const (
	kindAction   = "action"
	kindAlert    = "alert"
	kindCommand  = "command"
	kindTakeover = "takeover"
	kindNotice   = "notice"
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
	return fmt.Sprintf("%7.1f s  %-8s  %s", e.T, e.Kind, e.summary())
}

// Choices lists each action that an event can have, with each of its causes: "hold/fence".
func Choices() []string {
	choices := []string{cause.None.Key()}
	for c := range cause.Count {
		if c.Action() != cause.Continue {
			choices = append(choices, c.Key())
		}
	}
	return choices
}

func (e Event) summary() string {
	switch {
	case e.Kind != kindAction:
		return e.Text
	case e.Action == cause.Continue.String():
		return e.Action
	}
	return strings.TrimSuffix(fmt.Sprintf("%s for %s: %s", strings.ToUpper(e.Action), e.Cause, e.Text), ": ")
}

func (c *Core) stamp() float64 { return float64(c.now.Milliseconds()) / 1000 }

func (c *Core) record(e Event) {
	e.T = c.stamp()
	c.events = append(c.events, e)
}

func (c *Core) sendLine(line alert.Line) {
	if c.isOldNews(line.Text) {
		return
	}
	c.vehicle.Say(line.Severity, line.Text)
	event := Event{Kind: kindAlert, Text: line.Text, Severity: new(int(line.Severity))}
	if line.Cause != cause.None {
		event.Cause = line.Cause.String()
	}
	c.record(event)
}

// isOldNews keeps each new core from repeating what the last one said of a parked aircraft.
func (c *Core) isOldNews(text string) bool {
	const maxLines = 32
	if c.vehicle.Status.Value.Armed || c.now > maxHandover {
		return false
	}
	if len(c.groundLines) < maxLines {
		c.groundLines = append(c.groundLines, text)
	}
	return slices.Contains(c.announced, text)
}

// knownValues gives the blackboard's numbers, and the others that decisions rest on.
func (c *Core) knownValues() map[string]float64 {
	s, v := &c.assessor.Situation, c.vehicle
	known := map[string]float64{}
	put := func(name string, x, scale float64) {
		if x = math.Round(x*scale) / scale; !math.IsNaN(x) && !math.IsInf(x, 0) {
			known[name] = x + 0 // never -0
		}
	}
	const hundredths, centimetres = 1e2, 1e7
	for name, read := range values {
		x, _ := read(c)
		put(name, x, hundredths)
	}
	placed := s.PositionFresh && geo.Valid(s.Motion.Point)
	put("lat", knownIf(placed, s.Motion.Point.Lat()), centimetres)
	put("lon", knownIf(placed, s.Motion.Point.Lon()), centimetres)
	for name, x := range map[string]float64{
		"fence_at_rest_m":         knownIf(placed, s.AtRest.Metres),
		"headroom_m":              knownIf(placed, s.HeadroomM),
		"hover_w":                 s.HoverW,
		"hover_likely_s":          s.LikelyLeftS,
		"return_hover_s":          knownIf(s.Return.Legal(), s.Return.HoverS),
		"diversion_hover_s":       knownIf(s.Diversion.Legal(), s.Diversion.HoverS),
		"position_error_m":        knownIf(s.PositionErrorM > 0, s.PositionErrorM),
		"satellites":              knownIf(v.GNSS.Known, v.GNSS.Value.Satellites),
		"throttle_pct":            knownIf(v.ThrottlePct.Known, v.ThrottlePct.Value),
		"ground_station_silent_s": knownIf(v.GroundStation.Known, (c.now - v.GroundStation.At).Seconds()),
	} {
		put(name, x, hundredths)
	}
	return known
}

func (c *Core) actionEvent() Event {
	return Event{T: c.stamp(), Kind: kindAction, Action: c.intent.Action.String(), Cause: c.intent.Cause.String(), Text: c.evidence(), Values: c.knownValues()}
}

// evidence gives the numbers behind the present intent, or says that it is a remembered one.
func (c *Core) evidence() string {
	justResumed := slices.ContainsFunc(c.events, func(e Event) bool { return e.Kind == kindNotice && strings.HasSuffix(e.Text, "after a restart") })
	if justResumed && c.gate.Memory().Owed.Has(c.intent.Cause) {
		return "carried on from before the restart"
	}
	s, v := &c.assessor.Situation, c.vehicle
	switch c.intent.Cause {
	case cause.Fence, cause.OutsideFence, cause.FarOutside:
		return clauses(ifFinite("%.0f m from %s at %.1f m/s", s.Clearance.Metres, s.AtRest.Zone, s.Motion.Velocity.Len()), ifFinite("%.0f m at rest", s.AtRest.Metres))
	case cause.Ceiling:
		return clauses(ifFinite("%.0f m above home", s.Motion.AboveHome), ifFinite("%.0f m under the ceiling", s.HeadroomM))
	case cause.Floor:
		return clauses(ifFinite("%.0f m above home", s.Motion.AboveHome), ifFinite("descending at %.1f m/s", -s.Motion.ClimbMPS))
	case cause.IllegalReturn:
		return fmt.Sprintf("a legal way to %s has %d legs", s.Return.Site.Name, len(s.Return.Points))
	case cause.Energy, cause.HomeOutOfReach, cause.NoSite, cause.EnergySpent:
		text := clauses(ifFinite("%.0f to %.0f s of hover left", s.HoverLeftS, s.LikelyLeftS), "the return "+describeCost(&s.Return, s.HoverW))
		if s.Diversion.Legal() && s.Diversion.Site.Name != s.Return.Site.Name {
			text += fmt.Sprintf(", %s %s", s.Diversion.Site.Name, describeCost(&s.Diversion, s.HoverW))
		}
		return text
	case cause.BatteryFault, cause.BatteryCollapse:
		return ifFinite("%.1f V under load", v.Battery().Value.VoltageV)
	case cause.Position, cause.PositionDegraded, cause.PositionLost:
		return describePosition(v.GNSS.Value, v.Estimator)
	case cause.Wind:
		return ifFinite("%.1f m/s", s.Wind.Len())
	case cause.GroundStation:
		return fmt.Sprintf("silent for %.0f s", (c.now - v.GroundStation.At).Seconds())
	case cause.ThrustLost:
		return ifFinite("sinking at %.0f%% throttle", v.ThrottlePct.Value)
	}
	return ""
}

// ifFinite is Sprintf, or "" if one of the numbers is unknown or infinite.
func ifFinite(format string, args ...any) string {
	for _, arg := range args {
		if x := reflect.ValueOf(arg); x.CanFloat() && (math.IsNaN(x.Float()) || math.IsInf(x.Float(), 0)) {
			return ""
		}
	}
	return fmt.Sprintf(format, args...)
}

func clauses(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ", ")
}

func describeCost(o *planner.Option, hoverW float64) string {
	switch {
	case !o.Legal():
		return "has no legal route"
	case math.IsInf(o.HoverS, 1):
		return "is against too much wind"
	}
	return cmp.Or(
		ifFinite("needs %.0f to %.0f s (%.0f s of flight, %.1f Wh)", o.HoverS, o.MostS, o.TimeS, o.HoverS*hoverW/3600),
		ifFinite("needs %.0f to %.0f s (%.0f s of flight)", o.HoverS, o.MostS, o.TimeS),
		ifFinite("needs at least %.0f s", o.HoverS),
		"has an unknown cost")
}

func describePosition(gnss mavlink.GNSS, filter mavlink.Reading[mavlink.Estimator]) string {
	text := "no GNSS fix"
	if gnss.Fix {
		text = cmp.Or(clauses(ifFinite("%.0f satellites", gnss.Satellites), ifFinite("HDOP %.1f", gnss.HDOP)), "a GNSS fix")
	}
	switch errorM := math.Sqrt(filter.Value.VarianceM2); {
	case filter.Known && !filter.Value.Valid:
		text += ", the filter has no position"
	case filter.Value.TestRatio > 1:
		text += ", the filter rejects it"
	case errorM > 0:
		text += ifFinite(", error %.1f m", errorM)
	}
	return text
}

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
	r.record(Event{Kind: kindCommand, Text: text + ": " + fmt.Sprintf(format, args...)})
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
