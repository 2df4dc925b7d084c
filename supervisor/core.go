// Package supervisor decides what the aircraft should do, and sees that it does.
//
// Core holds every decision and has no clock, I/O, goroutine or randomness. Run,
// Replay and the simulator are three drivers of it, so the same frames at the same
// times always give the same decisions.
package supervisor

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
	"github.com/flightwarden/flightwarden/supervisor/internal/manoeuvre"
)

// Core is the supervisor. It is not safe for concurrent use.
type Core struct {
	cfg       config.Config
	files     *missions.Contents
	vehicle   *mavlink.Vehicle
	assessor  *assess.Assessor
	gate      *authority.Gate
	pilot     *manoeuvre.Pilot
	announcer *alert.Announcer
	board     blackboard
	tree      *bt.Tree
	rules     []*rule
	feeds     []feed
	station   station

	restart
	// Lines about the aircraft on the ground: those of the core before this one, and ours.
	announced, groundLines []string

	now, nextTick, nextGauges time.Duration
	intent                    cause.Intent
	events                    []Event
	outgoing                  []byte
}

// NewCore returns a Core for a setup that Load has read. It refuses command authority
// for a tree that is not proven, or that does without a guard that the config has not given up.
func NewCore(setup Setup) (*Core, error) { return newCore(setup, false) }

// newCore's recorded is for a plain log, in which nobody answers our requests.
func newCore(setup Setup, recorded bool) (*Core, error) {
	c := &Core{cfg: setup.cfg, files: &setup.files, board: blackboard{values: bt.NewBlackboard()}}
	c.vehicle = mavlink.NewVehicle(mavlink.Options{System: uint8(c.cfg.SystemID), Component: uint8(c.cfg.ComponentID), Recorded: recorded})
	c.assessor = assess.New(&c.cfg, chart.Draw(&c.cfg, c.files, chart.Source{}), c.vehicle)
	c.gate = authority.NewGate(&c.cfg, c.vehicle, &c.assessor.Situation)
	c.pilot = manoeuvre.NewPilot(&c.cfg, c.vehicle, &c.assessor.Situation, c.gate, orderReport{c})
	c.announcer = alert.New(c.sendLine)
	if !recorded {
		c.openStation(setup)
	}
	for _, warning := range setup.warnings {
		c.record(Event{Kind: kindNotice, Text: warning})
	}
	if err := c.plantTree(setup.treeInUse(), c.cfg.Authority == config.Command && !recorded); err != nil {
		return nil, err
	}
	return c, nil
}

// NextTick returns the time by which Step must be called again.
func (c *Core) NextTick() time.Duration { return c.nextTick }

// Step takes the frames that arrived by now, on a clock that never goes back. It ticks
// if a tick is due or a frame cannot wait. The results are valid until the next call.
func (c *Core) Step(now time.Duration, frames []wire.Frame) (outgoing []byte, events []Event) {
	c.now = now
	if draw := c.chartWork(); draw != nil {
		c.adoptChart(draw())
	}
	return c.step(now, frames)
}

// step is Step for a driver that has charts drawn elsewhere.
func (c *Core) step(now time.Duration, frames []wire.Frame) (outgoing []byte, events []Event) {
	c.now = now
	for _, frame := range frames {
		c.hearStation(frame)
		// A tick for each, so that no mode and no jump in position goes unseen.
		if c.vehicle.Receive(now, frame) {
			c.tick()
		}
	}
	if now >= c.nextTick {
		c.nextTick = now - now%c.cfg.TickPeriod + c.cfg.TickPeriod
		c.tick()
	}
	c.serveStation()
	c.outgoing = c.vehicle.Outgoing(c.outgoing[:0])
	events, c.events = c.events, c.events[:0]
	return c.outgoing, events
}

func (c *Core) tick() {
	c.vehicle.Poll(c.now)
	for _, notice := range c.vehicle.Notices() {
		c.record(Event{Kind: kindNotice, Text: notice})
	}

	c.assessor.Commanding = c.pilot.Commanding()
	c.assessor.Update(c.now, c.intent)
	if c.isRestarting() {
		return
	}
	change := c.gate.Watch(c.now, c.intent)
	c.followControl(change)
	c.judgeRules(change == authority.Takeover)

	causes := c.assessor.Causes | c.pilot.Causes(c.now)
	// What began with no rule that we can mute stays silenced for as long as the tree wants it.
	causes.Put(cause.OfRule(c.intent.Action), cause.Rules.Has(c.intent.Cause) && c.intent.Rule == "")
	c.board.causes = c.gate.Filter(c.now, causes) &^ cause.Rules
	c.announcer.Notice(c.now, c.board.causes)

	c.decide()
	c.pilot.Fly(c.now, c.intent)
	c.announceRest()
	c.informPilot()
}

// decide ticks the tree, and takes up the intent that it leaves.
func (c *Core) decide() {
	if !c.assessor.Armed {
		c.tree.Release() // its timers count from arming
	}
	c.board.rule, c.board.announce = "", false
	c.tree.Tick(c.now)
	var intent cause.Intent
	if c.board.intent != nil {
		intent = *c.board.intent
	}
	if intent != c.intent {
		c.intent = intent
		event := c.actionEvent()
		event.Text = cmp.Or(intent.Rule, event.Text)
		c.events = append(c.events, event)
		if intent.Action == cause.Continue {
			c.announcer.Recovered()
		}
	}
	if c.board.announce {
		c.announce()
	}
}

// followControl opens the tree's latches when the flight ends or someone takes it over.
func (c *Core) followControl(change authority.Change) {
	c.pilot.Follow(change)
	if change < authority.Released {
		return
	}
	c.tree.Release()
	switch {
	case !c.assessor.Flying:
		c.announcer.Close(outcomeDown)
	case change == authority.Released:
		c.announcer.Close("commands allowed again")
	case c.intent.Action != cause.Continue:
		mode := c.vehicle.Status.Value.Mode
		c.record(Event{Kind: kindTakeover, Text: fmt.Sprintf("taken over in %s mode", mode)})
		if !c.announcer.Close("taken over") {
			c.announcer.Say(alert.Warning, c.intent.Cause, "Taken over: supervisor stands back")
		}
	}
}

// chartWork returns the drawing of a new chart if one is due, or nil. That can take longer
// than a tick, and may run on any goroutine while the old chart serves.
func (c *Core) chartWork() func() *chart.Chart {
	if source := c.assessor.ChartSource(c.now); !c.assessor.Chart.IsStale(&source) && !c.station.redraw || c.isGroundInDoubt() {
		return nil
	}
	c.station.redraw = false
	cfg, files, source := c.cfg, c.files, c.assessor.ChartSource(c.now)
	return func() *chart.Chart { return chart.Draw(&cfg, files, source) }
}

func (c *Core) adoptChart(drawn *chart.Chart) {
	const maxLines = 4 // a radio's patience
	said := 0
	for _, warning := range drawn.Warnings {
		if slices.Contains(c.assessor.Chart.Warnings, warning) {
			continue
		}
		if said++; said <= maxLines {
			c.announcer.Say(alert.Warning, cause.None, warning.String())
		} else {
			c.record(Event{Kind: kindNotice, Text: warning.String()})
		}
	}
	c.assessor.Chart = drawn
}
