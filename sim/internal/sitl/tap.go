package sitl

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// tap stands between the companion link and the daemon. It records every frame, and
// injects the faults of the link.
type tap struct {
	autopilot, daemon *link.Link
	system            uint8
	epoch             time.Time
	quit, done        chan struct{}

	mu        sync.Mutex
	record    scenario.Record
	channel   *flight.Channel
	connected bool
	ignored   []string
	ordered   time.Time // when a flight command last reached the autopilot
}

func startTap(autopilot *link.Link, system uint8, s scenario.Scenario, epoch time.Time) (*tap, error) {
	daemon, err := openNetwork("udpin://127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	t := &tap{autopilot: autopilot, daemon: daemon, system: system, epoch: epoch, quit: make(chan struct{}), done: make(chan struct{})}
	t.channel = flight.NewChannel(s, &t.record)
	go t.run()
	return t, nil
}

// url is the daemon's link.
func (t *tap) url() string { return strings.Replace(t.daemon.Address().String(), "udpin", "udpout", 1) }

func (t *tap) run() {
	defer close(t.done)
	delayed := time.NewTicker(20 * time.Millisecond)
	defer delayed.Stop()
	for {
		select {
		case <-t.quit:
			return
		case event := <-t.autopilot.Events():
			t.carry(event.Frames, nil)
		case event := <-t.daemon.Events():
			t.carry(nil, event.Frames)
		case <-delayed.C:
			t.carry(nil, nil)
		}
	}
}

func (t *tap) carry(down, up []wire.Frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.connected {
		down, up = nil, nil
	}
	now := time.Since(t.epoch)
	var obeyed []wire.Frame
	for _, frame := range t.channel.Up(now, up) {
		command, isFlight := scenario.FlightCommand(frame.Message)
		switch {
		case isFlight && (slices.Contains(t.ignored, "all") || slices.Contains(t.ignored, scenario.CommandName(command))):
			down = append(down, t.acceptance(frame, command))
			continue
		case isFlight:
			t.ordered = time.Now()
		}
		obeyed = append(obeyed, frame)
	}
	forward(t.autopilot, obeyed)
	forward(t.daemon, t.channel.Down(now, down))
}

func (t *tap) acceptance(of wire.Frame, command common.MAV_CMD) wire.Frame {
	ack := &common.MessageCommandAck{Command: command, Result: common.MAV_RESULT_ACCEPTED, TargetSystem: of.System, TargetComponent: of.Component}
	encoder := wire.Encoder{System: t.system, Component: autopilotComponent}
	return wire.Frame{System: t.system, Component: autopilotComponent, Message: ack, Raw: encoder.Append(nil, ack)}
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
	if !t.channel.Apply(act) {
		t.ignored = act.Names
	}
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
