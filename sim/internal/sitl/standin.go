package sitl

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// standIn supplies, on the companion link, what a SITL does not simulate: vibration, a rangefinder, PX4's poor fix,
// and the pack. PX4's own pack ignores the load and reports no current, and ArduCopter's keeps a fixed voltage.
// It is the tap's, and under its lock.
type standIn struct {
	shadow  *aircraft.Shadow
	encoder wire.Encoder
}

func newStandIn(s scenario.Scenario, system uint8) standIn {
	return standIn{aircraft.NewShadow(s.Spec()), wire.Encoder{System: system, Component: autopilotComponent}}
}

// apply does the stand-in's part of an act.
func (s *standIn) apply(act scenario.Act) {
	switch act.Kind {
	case scenario.GPSError:
		s.shadow.SetGPSError(act.Value)
	case scenario.Vibration:
		s.shadow.SetVibration(act.Value)
	case scenario.Rangefinder:
		s.shadow.SetRangefinder(act.Value)
	case scenario.SetWind:
		s.shadow.SetWind(act.Point.Vec())
	default:
		flight.ApplyToPack(s.shadow.Aircraft, act)
	}
}

// down restates the autopilot's frames.
func (s *standIn) down(frames []wire.Frame) (restated []wire.Frame) {
	for _, frame := range frames {
		messages, changed := s.restate(frame)
		if !changed {
			restated = append(restated, frame)
		}
		for _, m := range messages {
			restated = append(restated, s.frame(m))
		}
	}
	return restated
}

func (s *standIn) restate(frame wire.Frame) (messages []message.Message, changed bool) {
	switch {
	case frame.System != s.encoder.System || frame.Component != autopilotComponent:
		return nil, false
	case s.shadow.RestateSensors(frame.Message):
		return []message.Message{frame.Message}, true
	}
	switch frame.Message.(type) {
	case *common.MessageDistanceSensor: // PX4's measures the level field, and not the scenario's hills
		return nil, true
	case *common.MessageAttitude:
		if reading := s.shadow.Range(); reading != nil {
			return []message.Message{frame.Message, reading}, true
		}
	}
	return s.shadow.RestateBattery(frame.Message)
}

// answer returns the reply to a request for one of the pack's parameters, or nil.
func (s *standIn) answer(m message.Message) *common.MessageParamValue {
	if request, is := m.(*common.MessageParamRequestRead); is {
		return s.shadow.PackParam(request.ParamId)
	}
	return nil
}

func (s *standIn) frame(m message.Message) wire.Frame {
	return wire.Frame{System: s.encoder.System, Component: autopilotComponent, Message: m, Raw: s.encoder.Append(nil, m)}
}

func (t *tap) volts() float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.standIn.shadow.Volts()
}

// follow moves the shadow, and returns what its autopilot believes is left of the pack.
func (t *tap) follow(truth *aircraft.Truth, lifting bool, dt time.Duration) (fraction float64, known bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.standIn.shadow.Follow(truth, lifting, dt)
	return t.standIn.shadow.Gauge()
}
