package flight

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// Channel is the companion link with a scenario's faults, for any world. It keeps the
// record's Up and Down. A frame still on its way is recorded as lost until it arrives.
type Channel struct {
	link      scenario.Link
	dropped   []uint32
	random    *rand.Rand
	corrupter corrupter
	down, up  lane
}

// lane is one direction.
type lane struct {
	passages *[]scenario.Passage
	waiting  []pendingFrame // by the time due
	arrived  []wire.Frame
}

type pendingFrame struct {
	dueAt time.Duration
	index int
}

// NewChannel returns the link as the scenario starts it.
func NewChannel(s scenario.Scenario, record *scenario.Record) *Channel {
	c := &Channel{
		random: rand.New(rand.NewPCG(s.Seed, 191)), corrupter: corrupter{system: cmp.Or(s.Vehicle.SystemID, 1), version: s.Vehicle.PackedVersion()},
		down: lane{passages: &record.Down}, up: lane{passages: &record.Up},
	}
	c.Apply(scenario.Act{Kind: scenario.SetLink, Link: s.Link})
	return c
}

// Apply does an act that is injected on the link, and reports whether it was one.
func (c *Channel) Apply(act scenario.Act) bool {
	if act.Kind != scenario.SetLink {
		return c.corrupter.apply(act)
	}
	c.link, c.dropped = act.Link, nil
	for _, name := range c.link.Drop {
		if id, known := scenario.MessageID(name); known {
			c.dropped = append(c.dropped, id)
		}
	}
	return true
}

// Down takes the aircraft's frames, whose messages it may change, and returns those that
// reach the supervisor by now. They are valid until the next call.
func (c *Channel) Down(now time.Duration, frames []wire.Frame) []wire.Frame {
	for _, frame := range frames {
		c.sendDown(now, frame, c.corrupter.alter(frame, c.link))
	}
	for _, frame := range c.corrupter.onBoardFrames(now) {
		c.sendDown(now, frame, true)
	}
	return c.down.deliver(now)
}

func (c *Channel) sendDown(now time.Duration, frame wire.Frame, altered bool) {
	lost, delay := c.lossAndDelay()
	lost = lost || slices.Contains(c.link.Drop, "all") || slices.Contains(c.dropped, frame.Message.GetID())
	if ack, ok := frame.Message.(*common.MessageCommandAck); ok {
		lost, delay = lost || c.chance(c.link.AckLoss), delay+c.link.AckDelay
		if _, isFlight := scenario.FlightCommand(&common.MessageCommandLong{Command: ack.Command}); isFlight && c.chance(c.link.AckLies) {
			altered, ack.Result = true, cmp.Or(lies[ack.Result], common.MAV_RESULT_ACCEPTED)
		}
	}
	if altered {
		frame.Raw = (&wire.Encoder{System: frame.System, Component: frame.Component, V1: frame.V1}).Append(nil, frame.Message)
	}
	c.down.send(scenario.Passage{Frame: frame, SentAt: now, Altered: altered}, lost, delay)
}

var lies = map[common.MAV_RESULT]common.MAV_RESULT{common.MAV_RESULT_ACCEPTED: common.MAV_RESULT_UNSUPPORTED}

// Up takes the supervisor's frames, and returns those that reach the aircraft by now.
func (c *Channel) Up(now time.Duration, frames []wire.Frame) []wire.Frame {
	for _, frame := range frames {
		lost, delay := c.lossAndDelay()
		if _, isFlight := scenario.FlightCommand(frame.Message); isFlight && c.link.LostCommands > 0 {
			lost = true
			c.link.LostCommands--
		}
		c.up.send(scenario.Passage{Frame: frame, SentAt: now}, lost, delay)
	}
	return c.up.deliver(now)
}

// InTransit reports whether a delayed frame has yet to arrive.
func (c *Channel) InTransit() bool { return len(c.down.waiting)+len(c.up.waiting) > 0 }

func (c *Channel) lossAndDelay() (lost bool, delay time.Duration) {
	if c.link.Jitter > 0 {
		delay = time.Duration(c.random.Int64N(int64(c.link.Jitter)))
	}
	return c.link.Cut || c.chance(c.link.Loss), delay + c.link.Delay
}

func (c *Channel) chance(p float64) bool { return p > 0 && c.random.Float64() < p }

func (l *lane) send(p scenario.Passage, lost bool, delay time.Duration) {
	if !lost {
		next, i := pendingFrame{p.SentAt + delay, len(*l.passages)}, len(l.waiting)
		for i > 0 && l.waiting[i-1].dueAt > next.dueAt {
			i--
		}
		l.waiting = slices.Insert(l.waiting, i, next)
	}
	p.Lost = true
	*l.passages = scenario.AppendDoubling(*l.passages, p)
}

func (l *lane) deliver(now time.Duration) []wire.Frame {
	l.arrived = l.arrived[:0]
	for _, next := range l.waiting {
		if next.dueAt > now {
			break
		}
		p := &(*l.passages)[next.index]
		p.Lost, p.DeliveredAt = false, now
		l.arrived = append(l.arrived, p.Frame)
	}
	l.waiting = slices.Delete(l.waiting, 0, len(l.arrived))
	return l.arrived
}
