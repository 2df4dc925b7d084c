package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

// leaf is a kind of node: how files write it, what the proof takes it for, and what it does.
type leaf struct {
	bt.Model
	role  proof.Role
	build func(*Policy, *bt.Spec) *bt.Node
}

type leafSet []leaf

var shippedLeaves = leafSet{
	trigger("IsImmediateLandingRequired", cause.Land, "One of the causes calls for landing here and now."),
	trigger("IsEmergencyLandingRequired", cause.Divert, "One of the causes calls for the nearest landing site, and the position is good."),
	trigger("IsReturnRequired", cause.Return, "One of the causes calls for a return, and the position is good."),
	trigger("IsWarning", cause.Slow, "One of the causes calls for slowing down."),
	holdIsFinal,
	guard("IsLocalizationValid", cause.Position.Set(), "The position is fit to navigate on."),
	guard("IsWithinGeofence", cause.Airspace, "The aircraft can still stop inside its airspace."),
	guard("IsEnergyForReturnAvailable", cause.Energy.Set(), "There is energy for the return, with its margin."),
	guard("IsCommunicationAlive", cause.GroundStation.Set(), "The ground station has not gone silent."),
	guard("IsWeatherFlyable", cause.Wind.Set(), "The wind is within the limit."),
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

func (n *Node) build(p *Policy, s *bt.Spec) *bt.Node {
	if n.NewCondition != nil {
		return p.ruleNode(s, n.Guard, func() rule { return n.newRule(s, p.values) })
	}
	p.feedInputs(s)
	tick, halt := n.NewAction(s, p.values)
	return bt.Action(s.String(), func() bt.Status { return tick(p.now) }, halt)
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

// flightAction states an intent for as long as it runs, under the cause that started it. If only a
// rule did, a cause of our own takes over when there is one. It never fails: retrying a command is the
// navigator's job.
func flightAction(id string, action cause.Action, doc string) leaf {
	return leaf{bt.Model{ID: id, Doc: doc}, proof.Role{Flight: true, Intent: action}, func(p *Policy, s *bt.Spec) *bt.Node {
		own, byRule := &cause.Intent{Action: action}, cause.OfRule(action)
		tick := func() bt.Status {
			ours := cmp.Or(p.causes&p.Responses[action], p.causes.For(action)).Leading()
			// A corner asks for the least slowing, so it gives way to any other reason.
			if ours == cause.Corner && p.ruleInAlarm != "" {
				ours = cause.None
			}
			if own.Cause == cause.Corner {
				own.Cause = cause.None
			}
			switch {
			case action == cause.Continue:
			case ours != cause.None && (own.Cause == cause.None || own.Cause == byRule):
				own.Cause, own.Rule = ours, ""
			case own.Cause == cause.None:
				own.Cause, own.Rule = byRule, p.ruleInAlarm
			}
			p.intent = own
			return bt.Running
		}
		halt := func() {
			if *own = (cause.Intent{Action: action}); p.intent == own {
				p.intent = nil
			}
		}
		return bt.Action(s.String(), tick, halt).Writes("intent")
	}}
}

// alertAction has the tick's intent announced. The intent picks the words, so no tree can
// make us call a mayday for a landing that is not happening.
func alertAction(id string) leaf {
	return leaf{bt.Model{ID: id, Doc: "Tell the pilot of the flight action in force."}, proof.Role{Alert: true}, func(p *Policy, s *bt.Spec) *bt.Node {
		return bt.Action(s.String(), func() bt.Status {
			p.announce = true
			return bt.Running
		}, nil)
	}}
}
