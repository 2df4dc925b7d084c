package supervisor

import (
	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const outcomeDown = "aircraft is on the ground"

// blackboard is what the leaves share: guards read the causes, and actions state an intent.
type blackboard struct {
	causes *bt.Entry[cause.Set]
	intent *bt.Entry[statedIntent]
}

// statedIntent remembers which node stated it. A pre-empted node is halted after its
// successor's first tick, and must withdraw only its own.
type statedIntent struct {
	cause.Intent
	by *cause.Intent
}

func newBlackboard() blackboard {
	board := bt.NewBlackboard()
	return blackboard{causes: bt.Declare[cause.Set](board, "causes"), intent: bt.Declare[statedIntent](board, "intent")}
}

func without(c cause.Cause) func(cause.Set) bool {
	return func(active cause.Set) bool { return !active.Has(c) }
}

// Nothing navigates on a bad position, so a return or a diversion waits for a good one.
func navigating(action cause.Action) func(cause.Set) bool {
	return func(active cause.Set) bool { return active.For(action) != 0 && !active.Has(cause.Position) }
}

var conditions = map[string]func(cause.Set) bool{
	"IsImmediateLandingRequired": func(active cause.Set) bool { return active.For(cause.Land) != 0 },
	"IsEmergencyLandingRequired": navigating(cause.Divert),
	"IsReturnRequired":           navigating(cause.Return),
	"IsLocalizationValid":        without(cause.Position),
	"IsWithinGeofence":           func(active cause.Set) bool { return active&cause.Airspace == 0 },
	"IsEnergyForReturnAvailable": without(cause.Energy),
	"IsCommunicationAlive":       without(cause.GroundStation),
	"IsWeatherFlyable":           without(cause.Wind),
	"IsWarning":                  func(active cause.Set) bool { return active.For(cause.Slow) != 0 },
}

var flightActions = map[string]cause.Action{
	"ExecuteMission":               cause.Continue,
	"ReduceSpeed":                  cause.Slow,
	"EmergencyStop":                cause.Hold,
	"ReturnToBase":                 cause.Return,
	"NavigateToNearestLandingZone": cause.Divert,
	"ExecuteVerticalDescent":       cause.Land,
}

// leaf makes the node of that name, or nil if there is none.
func (c *Core) leaf(name string) *bt.Node {
	if holds, found := conditions[name]; found {
		return bt.Condition(name, func() bool { return holds(c.causes()) })
	}
	if action, found := flightActions[name]; found {
		return c.flightAction(name, action)
	}
	switch name {
	case "IsHoldFinal":
		return bt.Condition(name, func() bool { return c.causes()&cause.Airspace != 0 || !c.pilot.MayResume() })
	case "SendAlert", "LogWarning":
		return c.alertAction(name, func(intent cause.Intent, voice alert.Voice) {
			c.announcer.Alert(c.now, intent, voice, c.causes())
		})
	case "TransmitTelemetry":
		return c.alertAction(name, c.panPan)
	case "BroadcastMayday":
		return c.alertAction(name, func(intent cause.Intent, voice alert.Voice) {
			c.announcer.Mayday(c.now, intent, voice, c.assessor.Motion.Point)
		})
	}
	return nil
}

func (c *Core) causes() cause.Set {
	active, _ := c.board.causes.Get()
	return active
}

// flightAction states an intent for as long as it runs, under the cause that started it.
// It never fails: a command that does not work is the pilot's to mend, and must not let
// the tree fall through to the mission.
func (c *Core) flightAction(name string, action cause.Action) *bt.Node {
	own := &cause.Intent{Action: action}
	tick := func() bt.Status {
		if own.Cause == cause.None && action != cause.Continue {
			own.Cause = c.causes().For(action).Leading()
		}
		c.board.intent.Set(c.now, statedIntent{*own, own})
		return bt.Running
	}
	halt := func() {
		own.Cause = cause.None
		if stated, _ := c.board.intent.Get(); stated.by == own {
			c.board.intent.Clear()
		}
	}
	return bt.Action(name, tick, halt).Writes(c.board.intent.Name())
}

// alertAction announces the stated intent until the aircraft is down.
func (c *Core) alertAction(name string, announce func(cause.Intent, alert.Voice)) *bt.Node {
	return bt.Action(name, func() bt.Status {
		if stated, _ := c.board.intent.Get(); c.assessor.Flying {
			announce(stated.Intent, c.voice(stated.Intent))
		} else {
			c.announcer.Close(outcomeDown)
		}
		return bt.Running
	}, nil)
}

func (c *Core) panPan(intent cause.Intent, voice alert.Voice) {
	s := &c.assessor.Situation
	progress := alert.Progress{At: s.Motion.Point, BatteryLeft: s.BatteryLeft}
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
	case refusal == authority.PilotFlying:
		return alert.Advising
	case refusal == authority.Allowed,
		refusal == authority.LandingNow && (intent.Action == cause.Land || c.gate.Ours()),
		mode == mavlink.ModeReturn && intent.Action == cause.Return:
		return alert.Doing
	}
	return alert.Would
}
