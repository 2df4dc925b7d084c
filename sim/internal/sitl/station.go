package sitl

import (
	"sync"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

const (
	stationSystem = 255
	// ArduPilot does not forward a sender's heartbeats to a link on which it has heard that sender, so the
	// companion link is checked under another system ID.
	probeSystem        = 254
	stationComponent   = 190
	autopilotComponent = 1

	inputPeriod = 100 * time.Millisecond
)

// replyTimeout is how long one attempt waits for a reply. Every other wait is a multiple of it.
var replyTimeout = time.Second

// station is a GCS. One goroutine receives and sends heartbeats; one other may make requests.
type station struct {
	link       *link.Link
	system     uint8
	answers    chan message.Message
	moved      chan struct{} // signalled by each true state
	quit, done chan struct{}

	orderedAt time.Time // of the last change of mode asked for

	mu      sync.Mutex
	encoder wire.Encoder
	view    view
	texts   []aircraft.Text
	silent  bool                       // sends no heartbeats and ignores STATUSTEXT
	survey  *survey                    // nil if it has no terrain to give
	inputs  map[uint32]message.Message // sticks and setpoints, repeated until withdrawn
}

// startStation starts silent: a real aircraft that heard a ground station come and go
// would start its failsafe.
func startStation(conn *link.Link, system uint8) *station {
	s := &station{
		link: conn, system: system, answers: make(chan message.Message, 256), moved: make(chan struct{}, 1),
		quit: make(chan struct{}), done: make(chan struct{}), silent: true,
		encoder: wire.Encoder{System: system, Component: stationComponent},
		inputs:  map[uint32]message.Message{},
	}
	go s.listen()
	return s
}

// stop leaves the link open.
func (s *station) stop() {
	close(s.quit)
	<-s.done
}

func (s *station) listen() {
	defer close(s.done)
	ticker := time.NewTicker(inputPeriod)
	defer ticker.Stop()
	for ticks := 0; ; {
		select {
		case <-s.quit:
			return
		case event := <-s.link.Events():
			for _, frame := range event.Frames {
				s.hear(frame, event.Arrived)
			}
		case <-ticker.C:
			s.repeat(ticks%int(time.Second/inputPeriod) == 0)
			ticks++
		}
	}
}

func (s *station) repeat(withHeartbeat bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if withHeartbeat && !s.silent {
		s.write(&common.MessageHeartbeat{
			Type: common.MAV_TYPE_GCS, Autopilot: common.MAV_AUTOPILOT_INVALID,
			SystemStatus: common.MAV_STATE_ACTIVE, MavlinkVersion: 3,
		})
	}
	for _, input := range s.inputs {
		// ArduCopter counts RC overrides as GCS activity, so a silent GCS stops them. RC_OVERRIDE_TIME keeps the last.
		if _, sticks := input.(*common.MessageRcChannelsOverride); !sticks || !s.silent || s.view.firmware == aircraft.PX4 {
			s.write(input)
		}
	}
}

func (s *station) hear(frame wire.Frame, at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m, ok := frame.Message.(*common.MessageStatustext); ok && !s.silent {
		s.texts = append(s.texts, aircraft.Text{Component: frame.Component, Severity: m.Severity, Text: m.Text})
	}
	if !s.view.update(frame, at) {
		return
	}
	switch m := frame.Message.(type) {
	case *common.MessageTerrainRequest:
		if s.survey != nil {
			for _, tile := range s.survey.answer(m) {
				s.write(tile)
			}
		}
	case *common.MessageHilStateQuaternion, *common.MessageSimState:
		select {
		case s.moved <- struct{}{}:
		default: // the last is still unread
		}
	case *common.MessageCommandAck, *common.MessageParamValue, *common.MessageMissionAck, *common.MessageMissionCount,
		*common.MessageMissionItemInt, *common.MessageMissionRequest, *common.MessageMissionRequestInt, *common.MessageAutopilotVersion:
		select {
		case s.answers <- frame.Message:
		default: // nobody is asking
		}
	}
}

// write needs the lock. Errors are ignored: a lost message is retried, or times out.
func (s *station) write(m message.Message) { _ = s.link.Send(s.encoder.Append(nil, m)) }

func (s *station) send(m message.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(m)
}

func (s *station) snapshot() view {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view
}

func (s *station) takeTexts() []aircraft.Text {
	s.mu.Lock()
	defer s.mu.Unlock()
	texts := s.texts
	s.texts = nil
	return texts
}

func (s *station) setSilent(silent bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.silent = silent
}

func (s *station) isSilent() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.silent
}

// stream repeats a message in place of the last of its kind, and reports whether it is the first.
func (s *station) stream(m message.Message) (began bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	began = s.inputs[m.GetID()] == nil
	s.inputs[m.GetID()] = m
	s.write(m)
	return began
}

func (s *station) isStreaming(kind message.Message) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.inputs[kind.GetID()] != nil
}

func (s *station) withdraw(kinds ...message.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range kinds {
		delete(s.inputs, m.GetID())
	}
}
