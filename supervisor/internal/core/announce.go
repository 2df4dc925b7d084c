package core

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

const (
	gaugePeriod = time.Second
	// By this time a new core has learnt again all that the last one knew of a parked aircraft.
	inheritedLinesLast = 30 * time.Second
	outcomeDown        = "aircraft is on the ground"
)

// announce speaks of the intent until the aircraft is down.
func (c *Core) announce() {
	switch intent := c.intent; {
	case !c.assessor.Flying:
		c.announcer.Close(outcomeDown)
	case intent.Action == cause.Land:
		c.announcer.Mayday(c.now, intent, c.voice(intent), c.fix(), c.touchdown())
	case intent.Action == cause.Divert:
		c.panPan(intent, c.voice(intent))
	case intent.Action == cause.Return && c.assessor.PositionBad: // the return waits for a position
		c.announcer.Alert(c.now, cause.Intent{Action: cause.Hold, Cause: cause.Position}, c.voice(intent), c.causes, "")
	case intent.Action != cause.Continue:
		c.announcer.Alert(c.now, intent, c.voice(intent), c.causes, c.otherSite())
	}
}

// announceNotices adds those of the rules and the navigator to the assessor's, and says what is new.
func (c *Core) announceNotices() {
	notices, silentValue := &c.assessor.Notices, c.policy.SilentValue()
	notices.Put(notice.RuleWithoutData, silentValue != "")
	c.navigator.Notice(c.now, notices)
	c.announcer.Notice(c.now, *notices, silentValue)
}

// otherSite names where the return in force ends, unless that is home.
func (c *Core) otherSite() string {
	way := &c.assessor.Return
	if c.intent.Action == cause.Return && way.Site.Role != airspace.Home && way.Legal() && slices.Contains(c.assessor.Map.Sites, way.Site) {
		return way.Site.Name
	}
	return ""
}

func (c *Core) touchdown() (down alert.Touchdown) {
	s := &c.assessor.Situation
	if s.Forced.Moves() && (s.MaySeekRefuge(c.intent) || !s.PositionFresh && s.MayAwaitRefuge(c.intent)) {
		down.Refuge, down.TimeS = s.Forced.Site.Ground.Point, s.Forced.TimeS
	} else if area := s.Map.NoLandAt(c.fix().Point); area.Metres <= 0 {
		down.Over = area.Zone
	}
	return down
}

func (c *Core) panPan(intent cause.Intent, voice alert.Voice) {
	s := &c.assessor.Situation
	progress := alert.Progress{At: c.fix(), BatteryLeft: s.BatteryLeft}
	if s.Diversion.Legal() {
		progress.Site, progress.TimeToLandS = s.Diversion.Site.Name, s.Diversion.TimeS
	}
	c.announcer.PanPan(c.now, intent, voice, progress)
}

// voice says that we are doing an action only if we may, or if it is already under way. A gap in telemetry
// does not show that it has stopped.
func (c *Core) voice(intent cause.Intent) alert.Voice {
	mode := c.vehicle.Status.Value.Mode
	refusal := c.gate.Standing(c.now, intent)
	switch {
	case c.cfg.Authority == config.Observe:
		return alert.Would
	case refusal == authority.PilotFlying, refusal == authority.TakenOver,
		intent.Action == cause.Return && c.gate.Foreign() && !c.assessor.AutopilotRTL.IsUsable():
		return alert.Advising
	case refusal == authority.Allowed,
		refusal == authority.Stale && (c.gate.Ours() || c.announcer.Claims(intent)),
		refusal == authority.LandingNow && (intent.Action == cause.Land || c.gate.Ours() || c.isOverBase()),
		mode == mavlink.ModeReturn && intent.Action == cause.Return && (c.otherSite() == "" || c.assessor.AutopilotRTL.Chosen):
		return alert.Doing
	}
	return alert.Would
}

// isOverBase reports whether a landing here, whoever began it, is the end that a return would have.
func (c *Core) isOverBase() bool {
	const overM = 15
	s := &c.assessor.Situation
	return c.intent.Action == cause.Return && s.Return.Legal() && geo.DistanceM(s.Motion.Point, s.Return.Site.Ground.Point) < overM
}

// announceUnanswered speaks of the dangers that the tree's intent does not name.
func (c *Core) announceUnanswered() {
	s := &c.assessor.Situation
	if !s.Flying || !s.StatusFresh {
		return
	}
	// Our action covers every cause that reached the tree. Muted causes did not reach it, so they are still announced.
	unanswered, voice := s.Causes, alert.Advising
	if c.voice(c.intent) == alert.Doing {
		unanswered &^= c.causes
	}
	if c.cfg.Authority == config.Observe {
		voice = alert.Would
	}
	c.announcer.Unanswered(c.now, unanswered, &c.policy.Responses, voice)

	var besideM, aboveM float64
	if s.Causes.Has(cause.OutsideFence) {
		besideM = -s.Clearance.Metres
	}
	if s.Causes.Has(cause.Ceiling) && !s.Landing {
		aboveM = -s.HeadroomM
	}
	c.announcer.Outside(c.now, besideM, aboveM)
	left, waiting := c.navigator.HoldLeft(c.now)
	next := c.policy.Responses.To(cause.HoldUnanswered)
	c.announcer.HoldCountdown(left, waiting && next > cause.Hold && (!s.PositionBad || !next.Navigates()), next) // with no position, no return will come
}

// informPilot publishes our margins as named values, and warns before we turn back.
func (c *Core) informPilot() {
	s := &c.assessor.Situation
	if !s.Flying || !s.PositionFresh || !c.vehicle.Multicopter || c.now < c.nextGauges {
		return
	}
	c.nextGauges = c.now + gaugePeriod
	for _, gauge := range [...]struct {
		name  string
		value float64
	}{{"FW_TURN_S", max(s.TurnBackS, 0)}, {"FW_MARGIN", s.MarginS}, {"FW_FENCE_M", s.Clearance.Metres}} {
		if !math.IsNaN(gauge.value) && !math.IsInf(gauge.value, 0) {
			c.vehicle.Publish(c.now, gauge.name, gauge.value)
		}
	}
	if c.intent.Action < cause.Return && c.vehicle.Status.Value.Mode != mavlink.ModeReturn {
		c.announcer.Countdown(c.now, s.TurnBackS, c.voice(cause.Intent{Action: cause.Return, Cause: cause.Energy}))
		c.announcer.NoReturn(c.now, s.NoReturnS, s.Onward.Site.Name)
	}
}

func (c *Core) sendLine(line alert.Line) {
	if c.isOldNews(line.Text) {
		return
	}
	c.vehicle.Say(line.Severity, line.Text)
	c.record(Event{Kind: KindAlert, Text: line.Text, Severity: new(int(line.Severity)), Cause: line.Cause})
}

// isOldNews stops a new core from repeating the previous core's messages about a disarmed aircraft.
func (c *Core) isOldNews(text string) bool {
	const maxLines = 32
	if c.assessor.Flying || c.now > inheritedLinesLast {
		return false
	}
	if len(c.groundLines) < maxLines {
		c.groundLines = append(c.groundLines, text)
	}
	return !c.vehicle.Status.Value.Armed && slices.Contains(c.inheritedLines, text)
}

// fix returns the position for a distress call. It is unknown if there has been no good one.
func (c *Core) fix() alert.Fix {
	s := &c.assessor.Situation
	switch {
	case s.IsPositionLost():
		return alert.Fix{Point: s.LastGood.Value.Point, LastGood: true, Age: c.now - s.LastGood.At}
	case s.PositionBad:
		return alert.Fix{}
	}
	return alert.Fix{Point: s.Motion.Point}
}
