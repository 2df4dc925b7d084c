package supervisor

import (
	"fmt"
	"slices"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

// blackboard is what the leaves share: conditions read the causes, and actions state an intent.
type blackboard struct {
	causes cause.Set
	values *bt.Blackboard // the numbers that ports name
	// intent belongs to the node that stated it. A pre-empted node is halted after its
	// successor's first tick, and must withdraw only its own.
	intent *cause.Intent

	// These last one tick.
	rule     string // the latest that the tree found in alarm
	announce bool
}

// leaf is a kind of node: how files write it, what the proof takes it for, and what it does.
type leaf struct {
	bt.Model
	role  proof.Role
	build func(*Core, *bt.Spec) *bt.Node
}

type leafSet []leaf

var shippedLeaves = leafSet{
	trigger("IsImmediateLandingRequired", cause.Land, "Something calls for landing here and now."),
	trigger("IsEmergencyLandingRequired", cause.Divert, "Something calls for the nearest landing site, and the position is good."),
	trigger("IsReturnRequired", cause.Return, "Something calls for a return, and the position is good."),
	trigger("IsWarning", cause.Slow, "The position is degraded but usable."),
	condition("IsHoldFinal", proof.Role{Final: true}, "The hold is for the fence, or the resumes are used up.",
		func(c *Core) bool { return c.board.causes&cause.Airspace != 0 || !c.pilot.MayResume() }),
	guard("IsLocalizationValid", 1<<cause.Position, "The position is fit to navigate on."),
	guard("IsWithinGeofence", cause.Airspace, "The aircraft can still stop inside its airspace."),
	guard("IsEnergyForReturnAvailable", 1<<cause.Energy, "There is energy for the return, with its margin."),
	guard("IsCommunicationAlive", 1<<cause.GroundStation, "The ground station has not gone silent."),
	guard("IsWeatherFlyable", 1<<cause.Wind, "The wind is within the limit."),
	comparison("IsValueAbove", "A value has stayed above a threshold.", 1),
	comparison("IsValueBelow", "A value has stayed below a threshold.", -1),

	flightAction("ExecuteMission", cause.Continue, "Leave the flight alone."),
	flightAction("ReduceSpeed", cause.Slow, "Fly the mission slowly."),
	flightAction("EmergencyStop", cause.Hold, "Stop and hover."),
	flightAction("ReturnToBase", cause.Return, "Fly home by a legal route."),
	flightAction("NavigateToNearestLandingZone", cause.Divert, "Fly to the nearest landing site and land."),
	flightAction("ExecuteVerticalDescent", cause.Land, "Land here."),
	alertAction("LogWarning"), alertAction("SendAlert"), alertAction("TransmitTelemetry"), alertAction("BroadcastMayday"),
}

func leavesWith(nodes []Node) (leafSet, error) {
	leaves := slices.Clone(shippedLeaves)
	for _, n := range nodes {
		if n.ID == "" || (n.NewCondition == nil) == (n.NewAction == nil) {
			return nil, fmt.Errorf("the node %q needs an ID, and one of NewCondition and NewAction", n.ID)
		}
		model := bt.Model{ID: n.ID, Condition: n.NewCondition != nil, Doc: n.Doc, Ports: n.Ports}
		leaves = append(leaves, leaf{model, proof.Role{Guard: n.Guard}, n.build})
	}
	return leaves, nil
}

func (n *Node) build(c *Core, s *bt.Spec) *bt.Node {
	if n.NewCondition != nil {
		return c.ruleNode(s, n.Guard, func() rule { return n.newRule(s, c.board.values) })
	}
	c.feedInputs(s)
	tick, halt := n.NewAction(s, c.board.values)
	return bt.Action(s.String(), func() bt.Status { return tick(c.now) }, halt)
}

func (set leafSet) find(id string) *leaf {
	return &set[slices.IndexFunc(set, func(l leaf) bool { return l.ID == id })]
}

func (set leafSet) models() (models []bt.Model) {
	for _, l := range set {
		models = append(models, l.Model)
	}
	return models
}

func (set leafSet) roles() map[string]proof.Role {
	roles := map[string]proof.Role{}
	for _, l := range set {
		roles[l.ID] = l.role
	}
	return roles
}

func condition(id string, role proof.Role, doc string, holds func(*Core) bool) leaf {
	return leaf{bt.Model{ID: id, Condition: true, Doc: doc}, role, func(c *Core, s *bt.Spec) *bt.Node {
		return bt.Condition(s.String(), func() bool { return holds(c) })
	}}
}

func guard(id string, against cause.Set, doc string) leaf {
	return condition(id, proof.Role{Guard: true, CallsFor: cause.Hold}, doc, func(c *Core) bool { return c.board.causes&against == 0 })
}

// Nothing navigates on a bad position, so a return or a diversion waits for a good one.
func trigger(id string, action cause.Action, doc string) leaf {
	navigates := action == cause.Return || action == cause.Divert
	return condition(id, proof.Role{CallsFor: action}, doc, func(c *Core) bool {
		return c.board.causes.For(action) != 0 && (!navigates || !c.board.causes.Has(cause.Position))
	})
}

// flightAction states an intent for as long as it runs, under the cause that started it.
// If only a rule did, a cause of our own takes over when there is one. It never fails:
// a command that does not work is the pilot's to mend.
func flightAction(id string, action cause.Action, doc string) leaf {
	return leaf{bt.Model{ID: id, Doc: doc}, proof.Role{Flight: true, Intent: action}, func(c *Core, s *bt.Spec) *bt.Node {
		own, byRule := &cause.Intent{Action: action}, cause.OfRule(action)
		tick := func() bt.Status {
			switch ours := c.board.causes.For(action).Leading(); {
			case action == cause.Continue:
			case ours != cause.None && (own.Cause == cause.None || own.Cause == byRule):
				own.Cause, own.Rule = ours, ""
			case own.Cause == cause.None:
				own.Cause, own.Rule = byRule, c.board.rule
			}
			c.board.intent = own
			return bt.Running
		}
		halt := func() {
			if *own = (cause.Intent{Action: action}); c.board.intent == own {
				c.board.intent = nil
			}
		}
		return bt.Action(s.String(), tick, halt).Writes("intent")
	}}
}

// alertAction has the tick's intent announced. The intent picks the words, so no tree can
// make us call a mayday for a landing that is not happening.
func alertAction(id string) leaf {
	return leaf{bt.Model{ID: id, Doc: "Tell the pilot of the flight action in force."}, proof.Role{Alert: true}, func(c *Core, s *bt.Spec) *bt.Node {
		return bt.Action(s.String(), func() bt.Status {
			c.board.announce = true
			return bt.Running
		}, nil)
	}}
}
