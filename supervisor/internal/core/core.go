package core

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/navigator"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
)

// Options are what a core is built from.
type Options struct {
	Config   config.Config
	Files    *missions.Contents
	Tree     *policy.Tree
	Limits   params.Limits // on a ground station's changes
	Warnings []string      // about the files, for the log

	// Recorded is for a plain log, in which nobody answers our requests.
	Recorded bool
	// BuildsMaps has Step build each new map itself, for a driver that is in no hurry.
	BuildsMaps bool
}

// Input is all that has happened since the last step.
type Input struct {
	Now    time.Duration // on a clock that never goes back
	Frames []wire.Frame
	Map    *airspace.Map // the result of the last Output.BuildMap, once it is ready
	// Alert is a line from the driver to the ground station. Unless Paced says that the driver
	// decides when it bears repeating, it is dropped if the last core has just said it.
	Alert     string
	Paced     bool
	Clearance *mavlink.Clearance // a new verdict on arming
}

// Output is valid until the next step.
type Output struct {
	Bytes  []byte // to send
	Events []Event
	// BuildMap is set once when a new map is due. It can take longer than a tick, and may run on
	// any goroutine while the old map serves.
	BuildMap func() *airspace.Map
	// Answered says that a ground station was told a parameter's value. Changed has those that it set, by key.
	Answered bool
	Changed  map[string]float32
	Packs    energy.History // set when it has changed, and is to be stored
	NextTick time.Duration  // Step must be called again by then
}

// Core is the supervisor. It is not safe for concurrent use.
type Core struct {
	cfg   config.Config
	files *missions.Contents

	// The stages of a tick, in order.
	vehicle   *mavlink.Vehicle
	assessor  *assess.Assessor
	gate      *authority.Gate
	policy    *policy.Policy
	navigator *navigator.Navigator
	announcer *alert.Announcer

	station station
	restart restart
	maps    maps
	packs   packWatch
	// Lines about the aircraft on the ground: those that the last core sent, and ours.
	inheritedLines, groundLines []string

	now, nextGauges time.Duration
	causes          cause.Set // as the tree sees them
	intent          cause.Intent
	out             Output
	stepped         bool // out has been handed to the driver
}

// New refuses command authority for a tree that may not have it.
func New(o Options) (c *Core, err error) {
	if err := o.Tree.MayCommand(o.Config.TreeGivesUp); err != nil && o.Config.Authority == config.Command {
		return nil, err
	}
	c = &Core{cfg: o.Config, files: o.Files, maps: maps{inline: o.BuildsMaps}, out: Output{Changed: map[string]float32{}}}
	c.vehicle = mavlink.NewVehicle(mavlink.Options{System: uint8(c.cfg.SystemID), Component: uint8(c.cfg.ComponentID), Recorded: o.Recorded})
	c.assessor = assess.New(&c.cfg, airspace.Build(&c.cfg, c.files, airspace.Source{}), c.vehicle)
	situation := &c.assessor.Situation
	c.gate = authority.NewGate(&c.cfg, c.vehicle, situation)
	c.navigator = navigator.New(&c.cfg, c.vehicle, situation, c.gate, orderReport{c})
	c.announcer = alert.New(c.sendLine)
	if !o.Recorded {
		c.openStation(o.Limits)
	}
	for _, warning := range slices.Concat(o.Warnings, o.Tree.Warnings()) {
		c.notice(warning)
	}
	c.policy, err = policy.New(o.Tree, c.vehicle, situation)
	return c, err
}

// Step takes in what has happened, and ticks if a tick is due or a frame cannot wait.
func (c *Core) Step(in Input) Output {
	if c.stepped { // the first step also reports what New had to say
		c.out.Events, c.out.Answered, c.out.Packs = c.out.Events[:0], false, nil
		clear(c.out.Changed)
	}
	c.now, c.stepped = in.Now, true
	c.takeMap(in.Map)
	c.takeFromDriver(&in)
	for _, frame := range in.Frames {
		c.hearStation(frame)
		// A tick for each position and heartbeat, so that no mode and no jump goes unseen.
		if c.vehicle.Receive(c.now, frame) {
			c.tick()
		}
	}
	if period := c.cfg.TickPeriod; c.now >= c.out.NextTick {
		c.out.NextTick = c.now - c.now%period + period
		c.tick()
	}
	c.serveStation()
	c.out.Bytes, c.out.BuildMap = c.vehicle.Outgoing(c.out.Bytes[:0]), c.orderMap()
	return c.out
}

func (c *Core) takeFromDriver(in *Input) {
	switch {
	case in.Paced:
		c.station.answers.Say(alert.Warning, cause.None, in.Alert)
	case in.Alert != "":
		c.announcer.Say(alert.Warning, cause.None, in.Alert)
	}
	if in.Clearance != nil {
		c.station.clearance = *in.Clearance
	}
}

func (c *Core) tick() {
	c.vehicle.Poll(c.now)
	for _, text := range c.vehicle.Notices() {
		c.notice(text)
	}

	feedback := assess.Feedback{Intent: c.intent, Commanding: c.navigator.Commanding(), Foreign: c.gate.HasProgram(c.now), RTLGivenUp: c.navigator.HasGivenUp(mavlink.Return)}
	c.assessor.Update(c.now, feedback)
	if c.followRestart() {
		return
	}
	c.followPacks()
	change := c.gate.Watch(c.now, feedback.Intent)
	c.followControl(change)
	c.policy.JudgeRules(c.now, change == authority.Takeover)
	c.causes = c.gatherCauses(feedback.Intent)
	c.announceNotices()

	c.decide(change == authority.Takeover)
	c.navigator.Fly(c.now, c.intent)
	c.announceUnanswered()
	c.informPilot()
}

// gatherCauses returns the guards' causes and the navigator's, less those that the pilot has overruled.
func (c *Core) gatherCauses(last cause.Intent) cause.Set {
	causes := c.assessor.Causes | c.navigator.Causes(c.now)
	// An action that began with no condition in alarm has no rule to mute. After a takeover, the
	// gate mutes it instead, until the tree halts it.
	causes.Put(cause.OfRule(last.Action), cause.Rules.Has(last.Cause) && last.Rule == "")
	return c.gate.Filter(c.now, causes) &^ cause.Rules
}

// decide ticks the tree, and takes up its intent. A takeover ends an action, so the same one chosen again is a new one.
func (c *Core) decide(isTakenOver bool) {
	intent, announce := c.policy.Decide(c.now, c.causes, c.navigator.MayResume())
	if intent != c.intent || isTakenOver && intent.Action != cause.Continue {
		c.intent = intent
		c.assessor.Foresee(intent)
		c.record(Event{Kind: KindAction, Action: intent.Action.String(), Cause: intent.Cause.String(), Text: cmp.Or(intent.Rule, c.evidence()), Values: c.knownValues()})
		if intent.Action == cause.Continue {
			c.announcer.Recovered(c.assessor.Notices)
		}
	}
	if announce {
		c.announce()
	}
}

// followControl opens the tree's latches when the flight ends or someone takes it over.
func (c *Core) followControl(change authority.Change) {
	c.navigator.Follow(change)
	if change < authority.Released {
		return
	}
	c.policy.Release()
	switch {
	case !c.assessor.Flying:
		c.announcer.Close(outcomeDown)
	case change == authority.Released:
		c.announcer.Close("commands allowed again")
	case c.intent.Action != cause.Continue:
		c.record(Event{Kind: KindTakeover, Text: fmt.Sprintf("taken over in %s mode", c.vehicle.Status.Value.Mode)})
		if !c.announcer.Close("taken over") {
			c.announcer.Say(alert.Warning, c.intent.Cause, "Taken over: supervisor stands back")
		}
	}
}
