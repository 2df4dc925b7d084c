package supervisor

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	gaugePeriod = time.Second
	outcomeDown = "aircraft is on the ground"
)

// announce speaks of the intent until the aircraft is down.
func (c *Core) announce() {
	switch intent := c.intent; {
	case !c.assessor.Flying:
		c.announcer.Close(outcomeDown)
	case intent.Action == cause.Land:
		c.announcer.Mayday(c.now, intent, c.voice(intent), c.fix())
	case intent.Action == cause.Divert:
		c.panPan(intent, c.voice(intent))
	case intent.Action == cause.Return && c.assessor.PositionBad: // the return waits for a position
		c.announcer.Alert(c.now, cause.Intent{Action: cause.Hold, Cause: cause.Position}, c.voice(intent), c.board.causes)
	case intent.Action != cause.Continue:
		c.announcer.Alert(c.now, intent, c.voice(intent), c.board.causes)
	}
}

func (c *Core) panPan(intent cause.Intent, voice alert.Voice) {
	s := &c.assessor.Situation
	progress := alert.Progress{At: c.fix(), BatteryLeft: s.BatteryLeft}
	if s.Diversion.Legal() {
		progress.Site, progress.TimeToLandS = s.Diversion.Site.Name, s.Diversion.TimeS
	}
	c.announcer.PanPan(c.now, intent, voice, progress)
}

// voice claims an action only if we may take it, or it is being taken already.
func (c *Core) voice(intent cause.Intent) alert.Voice {
	mode := c.vehicle.Status.Value.Mode
	refusal := c.gate.Standing(c.now, intent)
	switch {
	case c.cfg.Authority == config.Observe:
		return alert.Would
	case refusal == authority.PilotFlying, refusal == authority.TakenOver,
		intent.Action == cause.Return && c.gate.Foreign() && !c.assessor.OwnReturn.Clear:
		return alert.Advising
	case refusal == authority.Allowed,
		refusal == authority.LandingNow && (intent.Action == cause.Land || c.gate.Ours()),
		mode == mavlink.ModeReturn && intent.Action == cause.Return:
		return alert.Doing
	}
	return alert.Would
}

// announceRest speaks of the dangers that the tree's intent does not name.
func (c *Core) announceRest() {
	s := &c.assessor.Situation
	if !s.Flying || !s.StatusFresh {
		return
	}
	// What we are flying answers every cause that reached the tree. What was overruled did not reach it.
	unanswered, voice := s.Causes, alert.Advising
	if c.voice(c.intent) == alert.Doing {
		unanswered &^= c.board.causes
	}
	if c.cfg.Authority == config.Observe {
		voice = alert.Would
	}
	c.announcer.Unanswered(c.now, unanswered, voice)

	var besideM, aboveM float64
	if s.Causes.Has(cause.OutsideFence) {
		besideM = -s.Clearance.Metres
	}
	if s.Causes.Has(cause.Ceiling) && !s.Landing {
		aboveM = -s.HeadroomM
	}
	c.announcer.Outside(c.now, besideM, aboveM)
	left, waiting := c.pilot.HoldLeft(c.now)
	c.announcer.HoldCountdown(left, waiting && !s.PositionBad) // with no position, no return will come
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
		c.announcer.Countdown(s.TurnBackS, c.voice(cause.Intent{Action: cause.Return, Cause: cause.Energy}))
	}
}
