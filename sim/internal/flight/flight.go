// Package flight flies the supervisor's core against a simulated aircraft, on simulated
// time, and judges the flight only by what truly happened and by the bytes on the link.
package flight

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/supervisor"
)

const step = 50 * time.Millisecond

// Sent is a frame from the supervisor.
type Sent struct {
	At time.Duration
	wire.Frame
}

// Flight is one aircraft, with or without a supervisor.
type Flight struct {
	*aircraft.Aircraft
	Now  time.Duration
	Link Link
	// Fence is what ClosestM is measured to. It starts as the autopilot's own.
	Fence []aircraft.Shape

	Events   []supervisor.Event
	Frames   []Sent
	Texts    []aircraft.Text // as the ground station received them
	ClosestM float64         // the least clearance from the fence; negative outside
	HighestM float64

	core       *supervisor.Core
	coreBornAt time.Duration
	scanner    wire.Scanner
	buffer     []byte
}

// New returns an aircraft on the ground, with no supervisor.
func New(spec aircraft.Spec) *Flight {
	return &Flight{Aircraft: aircraft.New(spec), Link: &Wire{}, Fence: spec.Fence, ClosestM: math.Inf(1)}
}

// Supervise starts a supervisor, in place of any that is running.
func (f *Flight) Supervise(setup supervisor.Setup) (err error) {
	f.core, err = supervisor.NewCore(setup)
	f.coreBornAt = f.Now
	return err
}

// KillSupervisor stops the supervisor without warning.
func (f *Flight) KillSupervisor() { f.core = nil }

// Launch gives the supervisor time to meet the autopilot, and starts the mission.
func (f *Flight) Launch() {
	f.For(5 * time.Second)
	f.StartMission()
	f.Until(time.Minute, func(t aircraft.Truth) bool { return t.Airborne })
}

// For flies on for a time.
func (f *Flight) For(duration time.Duration) {
	f.Until(duration, func(aircraft.Truth) bool { return false })
}

// Until flies on until a condition holds, and reports whether it did within the limit.
func (f *Flight) Until(limit time.Duration, done func(aircraft.Truth) bool) bool {
	for end := f.Now + limit; f.Now < end; {
		f.advance()
		if done(f.Truth()) {
			return true
		}
	}
	return false
}

// Finish flies on until the aircraft is down, and reports whether it came down in time.
func (f *Flight) Finish(limit time.Duration) bool {
	down := f.Until(limit, func(t aircraft.Truth) bool { return !t.Airborne })
	f.For(12 * time.Second) // to disarm, and hear the closing lines
	return down
}

func (f *Flight) advance() {
	f.Now += step
	f.Step(step)
	f.buffer = f.Transmit(f.buffer[:0])
	if f.core != nil {
		outgoing, events := f.core.Step(f.Now-f.coreBornAt, f.Link.Down(f.Now, f.buffer))
		for _, event := range events {
			event.T += f.coreBornAt.Seconds()
			f.Events = append(f.Events, event)
		}
		for _, frame := range f.scanner.Scan(nil, outgoing) {
			f.Frames = append(f.Frames, Sent{f.Now, frame})
		}
		f.Receive(f.Link.Up(f.Now, outgoing))
	}
	f.Texts = append(f.Texts, f.GroundStationTexts()...)
	if truth := f.Truth(); truth.Airborne {
		f.ClosestM = min(f.ClosestM, ClearanceM(f.Fence, truth.Position))
		f.HighestM = max(f.HighestM, truth.HeightM)
	}
}

// Commands returns the flight commands that the supervisor has sent since a time: every
// command but the requests for telemetry.
func (f *Flight) Commands(since time.Duration) []common.MAV_CMD {
	var commands []common.MAV_CMD
	for _, sent := range f.Frames {
		var command common.MAV_CMD
		switch m := sent.Message.(type) {
		case *common.MessageCommandLong:
			command = m.Command
		case *common.MessageCommandInt:
			command = m.Command
		}
		if sent.At >= since && command != 0 && command != common.MAV_CMD_SET_MESSAGE_INTERVAL && command != common.MAV_CMD_REQUEST_MESSAGE {
			commands = append(commands, command)
		}
	}
	return commands
}

// Actions returns the supervisor's choices in order, each as "action/cause".
func (f *Flight) Actions() []string {
	var actions []string
	for _, event := range f.Events {
		if event.Kind == "action" {
			actions = append(actions, event.Action+"/"+event.Cause)
		}
	}
	return actions
}
