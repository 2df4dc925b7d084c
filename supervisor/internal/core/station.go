package core

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
)

const (
	drillName = "FW_DRILL"
	drillTime = 3 * time.Second
	// Replies about parameters are limited to one per replyPeriod on average, with bursts of up to replyBurst's worth.
	replyPeriod, replyBurst = 500 * time.Millisecond, 8 * time.Second
)

// station is the core's side of the parameter protocol. A change arrives as a frame and is
// made in place, so it holds at once and a record replays it.
type station struct {
	*mavlink.Station                    // nil for a plain log
	parameters       []config.Parameter // the drill comes after them
	limits           params.Limits
	// standsDown says that authority was lowered for this flight only.
	standsDown bool
	// Replies bypass the core's announcer, which would drop a line that the previous core had sent.
	answers   *alert.Announcer
	repliedTo time.Duration
	waiting   []waitingSet // oldest first, and one at most for each parameter

	clearance mavlink.Clearance

	drilling    bool
	drillEndsAt time.Duration
}

// waitingSet waits for a heartbeat newer than itself. ArduPilot's last one can still say
// disarmed a second after arming.
type waitingSet struct {
	mavlink.ParamSet
	at time.Duration
}

func (c *Core) openStation(limits params.Limits) {
	s := &c.station
	s.parameters, s.limits = config.Parameters(), limits
	var names []string
	for _, p := range s.parameters {
		names = append(names, p.Name)
	}
	s.Station = mavlink.NewStation(c.vehicle, append(names, drillName), func(index int) float32 {
		switch {
		case index < len(s.parameters):
			return s.parameters[index].Get(&c.cfg)
		case s.drilling:
			return 1
		}
		return 0
	})
	s.answers = alert.New(func(line alert.Line) {
		c.vehicle.Say(line.Severity, line.Text)
		c.record(Event{Kind: KindAlert, Text: line.Text, Severity: new(int(line.Severity))})
	})
}

func (c *Core) hearStation(frame wire.Frame) {
	if c.station.Station == nil {
		return
	}
	s := &c.station
	set, isSet := s.Receive(frame)
	if !isSet || slices.ContainsFunc(s.waiting, func(w waitingSet) bool { return w.ParamSet == set }) {
		return
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(w waitingSet) bool { return w.Index == set.Index })
	if set.Index < 0 || s.isToObserve(set) || !c.seemsParked() {
		c.answerSet(set)
		return
	}
	s.waiting = append(s.waiting, waitingSet{set, c.now})
	s.AskHeartbeat()
}

func (s *station) isBusy() bool {
	return len(s.waiting) > 0 || s.drilling || s.Station != nil && s.Busy()
}

func (c *Core) seemsParked() bool { return c.assessor.StatusFresh && !c.vehicle.Status.Value.Armed }

func (s *station) isToObserve(set mavlink.ParamSet) bool {
	return set.Name != drillName && s.parameters[set.Index].Key == "authority" && set.Value == 0
}

func (c *Core) answerSet(set mavlink.ParamSet) {
	if err := c.setParameter(set); err != nil {
		c.reply(alert.Critical, "Refused: "+err.Error())
	}
	c.station.Tell(set.Index)
	c.out.Answered = true
}

func (c *Core) setParameter(set mavlink.ParamSet) error {
	s := &c.station
	switch {
	case set.Index < 0:
		return fmt.Errorf("%s is not a parameter", set.Name)
	case !c.cfg.GroundStation.AllowChanges:
		return errors.New("ground_station.allow_changes is false")
	case set.Ambiguous:
		return fmt.Errorf("%s must be sent as REAL32", set.Name)
	case s.isToObserve(set) && (c.vehicle.Status.Value.Armed || c.restart.state == RestartWaiting):
		c.standDown()
		c.reply(alert.Warning, set.Name+" set to observe until disarmed")
		return nil
	case s.isToObserve(set):
	case c.vehicle.Status.Value.Armed:
		return fmt.Errorf("%s while armed", set.Name)
	case !c.assessor.StatusFresh:
		return fmt.Errorf("%s, autopilot not heard", set.Name)
	case set.Name == drillName:
		return c.startDrill(set.Value)
	}

	p := s.parameters[set.Index]
	old := p.Get(&c.cfg)
	if err := s.limits.Set(&c.cfg, p, set.Value); err != nil {
		return err
	}
	// All else reads c.cfg as it goes, or copies from it on arming.
	c.maps.oldConfig = c.maps.oldConfig || !s.isToObserve(set)
	c.out.Changed[p.Key] = p.Get(&c.cfg)
	text := fmt.Sprintf("%s set to %v, was %v", p.Name, p.Get(&c.cfg), old)
	if p.Key == "authority" {
		text = fmt.Sprintf("%s set to %s", p.Name, c.cfg.Authority)
	}
	c.reply(alert.Warning, text)
	return nil
}

// standDown lowers authority for the rest of a flight. A pilot who does that in a hurry does not
// mean to leave every later flight unguarded.
func (c *Core) standDown() {
	c.station.standsDown = c.station.standsDown || c.cfg.Authority == config.Command
	c.cfg.Authority = config.Observe
}

func (c *Core) standUpIfDisarmed() {
	s := &c.station
	if !s.standsDown || !c.seemsParked() {
		return
	}
	s.standsDown, c.cfg.Authority = false, config.Command
	index := slices.IndexFunc(s.parameters, func(p config.Parameter) bool { return p.Key == "authority" })
	c.reply(alert.Warning, s.parameters[index].Name+" is back to command")
	s.Tell(index)
	c.out.Answered = true
}

// reply records every line, and sends those that the radio has room for.
func (c *Core) reply(severity alert.Severity, text string) {
	s := &c.station
	if s.repliedTo > c.now+replyBurst {
		c.notice(fmt.Sprintf("not sent: %+q", text))
		return
	}
	s.repliedTo = max(s.repliedTo, c.now) + replyPeriod
	s.answers.Say(severity, cause.None, text)
}

func (c *Core) startDrill(value float32) error {
	s := &c.station
	if value != 0 && value != 1 {
		return fmt.Errorf("%s must be 0 or 1", drillName)
	}
	if value == 1 && !s.drilling {
		s.drilling, s.drillEndsAt = true, c.now+drillTime
		text := "DRILL MAYDAY test only"
		if at := c.vehicle.Motion.Value.Point; geo.Valid(at) {
			text += fmt.Sprintf(" %.5f,%.5f", at.Lat(), at.Lon())
		}
		s.answers.Say(alert.Emergency, cause.None, text)
	}
	return nil
}

func (c *Core) serveStation() {
	s := &c.station
	if s.Station == nil {
		return
	}
	c.standUpIfDisarmed()
	for len(s.waiting) > 0 && (c.vehicle.Status.At > s.waiting[0].at || !c.seemsParked()) {
		c.answerSet(s.waiting[0].ParamSet)
		s.waiting = s.waiting[1:]
	}
	if s.drilling && (c.now >= s.drillEndsAt || c.vehicle.Status.Value.Armed) {
		s.drilling = false
		s.answers.Say(alert.Critical, cause.None, "DRILL over: there was no emergency")
		s.Tell(len(s.parameters))
	}
	if refusal := c.vehicle.ServeArming(c.now, s.clearance); refusal != "" {
		c.reply(alert.Critical, refusal)
	}
	s.Poll(c.now)
}
