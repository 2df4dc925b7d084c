package sitl

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// tap stands between the companion link and the daemon. It records every frame, and
// injects the faults of the link.
type tap struct {
	autopilot, daemon *link.Link
	epoch             time.Time
	quit, done        chan struct{}

	mu        sync.Mutex
	record    scenario.Record
	channel   *flight.Channel
	standIn   standIn
	connected bool
	rates     map[float32]common.MessageCommandLong // the daemon's requests for streams, by message
	ignored   []string
	ordered   time.Time // when a flight command last reached the autopilot
}

func startTap(autopilot *link.Link, system uint8, s scenario.Scenario, epoch time.Time) (*tap, error) {
	daemon, err := openNetwork("udpin://127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	t := &tap{autopilot: autopilot, daemon: daemon, standIn: newStandIn(s, system), epoch: epoch,
		rates: map[float32]common.MessageCommandLong{}, quit: make(chan struct{}), done: make(chan struct{})}
	t.channel = flight.NewChannel(s, &t.record)
	go t.run()
	return t, nil
}

// url is the daemon's link.
func (t *tap) url() string { return strings.Replace(t.daemon.Address().String(), "udpin", "udpout", 1) }

func (t *tap) run() {
	defer close(t.done)
	var delayed <-chan time.Time
	for {
		var down, up link.Event
		select {
		case <-t.quit:
			return
		case down = <-t.autopilot.Events():
		case up = <-t.daemon.Events():
		case <-delayed:
		}
		if delayed = nil; t.carry(down.Frames, up.Frames) {
			delayed = time.After(20 * time.Millisecond)
		}
	}
}

// carry passes frames on, and reports whether it is still holding any back.
func (t *tap) carry(down, up []wire.Frame) (holding bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.connected {
		down, up = nil, nil
	}
	now := time.Since(t.epoch)
	down = t.standIn.down(down)
	var obeyed []wire.Frame
	for _, frame := range t.channel.Up(now, up) {
		if reply := t.intercept(frame); reply != nil {
			down = append(down, t.standIn.frame(reply))
		} else {
			obeyed = append(obeyed, frame)
		}
	}
	forward(t.autopilot, obeyed)
	forward(t.daemon, t.channel.Down(now, down))
	return t.channel.InTransit()
}

// intercept returns the reply to a frame of the daemon's that the autopilot is not to see, or nil.
func (t *tap) intercept(frame wire.Frame) message.Message {
	if value := t.standIn.answer(frame.Message); value != nil {
		return value
	}
	if m, is := frame.Message.(*common.MessageCommandLong); is && m.Command == common.MAV_CMD_SET_MESSAGE_INTERVAL {
		t.rates[m.Param1] = *m
	}
	switch command, isFlight := scenario.FlightCommand(frame.Message); {
	case isFlight && (slices.Contains(t.ignored, "all") || slices.Contains(t.ignored, scenario.CommandName(command))):
		return &common.MessageCommandAck{Command: command, Result: common.MAV_RESULT_ACCEPTED, TargetSystem: frame.System, TargetComponent: frame.Component}
	case isFlight:
		t.ordered = time.Now()
	}
	return nil
}

func forward(to *link.Link, frames []wire.Frame) {
	const perDatagram = 32
	for batch := range slices.Chunk(frames, perDatagram) {
		var data []byte
		for _, frame := range batch {
			data = append(data, frame.Raw...)
		}
		_ = to.Send(data) // fails only while nobody is at that end
	}
}

func (t *tap) apply(act scenario.Act) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if act.Kind == scenario.IgnoreCommands {
		t.ignored = act.Names
	} else if !t.channel.Apply(act) {
		t.standIn.apply(act)
	}
}

// forgetStreams undoes each of the daemon's requests for a stream.
func (t *tap) forgetStreams() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	var data []byte
	encoder := wire.Encoder{System: probeSystem, Component: stationComponent}
	for _, request := range t.rates {
		request.Param2 = 0
		data = encoder.Append(data, &request)
	}
	return t.autopilot.Send(data)
}

func (t *tap) setConnected(connected bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.connected = connected
}

func (t *tap) orderedAt() time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.ordered
}

// copyTo brings a record up to date, for the checks that are made during the flight.
func (t *tap) copyTo(record *scenario.Record) {
	t.mu.Lock()
	defer t.mu.Unlock()
	record.Up, record.Down = caughtUp(record.Up, t.record.Up), caughtUp(record.Down, t.record.Down)
}

// caughtUp extends an earlier copy of passages. It copies the last of them again, since a delayed frame counts as lost until it arrives.
func caughtUp(earlier, passages []scenario.Passage) []scenario.Passage {
	const longestDelay = 10 * time.Second
	settled := len(earlier)
	for settled > 0 && earlier[len(earlier)-1].SentAt-earlier[settled-1].SentAt < longestDelay {
		settled--
	}
	return append(earlier[:settled], passages[settled:]...)
}

// stop completes a record with both directions.
func (t *tap) stop(record *scenario.Record) {
	close(t.quit)
	<-t.done
	t.daemon.Close()
	record.Up, record.Down = t.record.Up, t.record.Down
}
