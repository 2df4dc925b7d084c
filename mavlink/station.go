package mavlink

import (
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// A PARAM_VALUE is 37 bytes, so this takes a fifteenth of a 57,600-baud radio.
const paramValueGap = 100 * time.Millisecond

// Station serves our own parameters to ground stations. All are REAL32, the one type that
// PX4's ground stations and ArduPilot's encode alike.
type Station struct {
	vehicle *Vehicle
	names   []string
	value   func(index int) float32

	pending []int // each index at most once, so no flood of requests can grow it
	sendAt  time.Duration

	wantsHeartbeat bool
	askAt          time.Duration
}

// ParamSet is a ground station's request for a change.
type ParamSet struct {
	Name  string
	Index int // -1 if the name is not ours
	Value float32
	// Ambiguous says that it came as an integer, which may be encoded bytewise or by value.
	Ambiguous bool
}

// NewStation returns a Station that sends over the vehicle's link.
func NewStation(v *Vehicle, names []string, value func(index int) float32) *Station {
	return &Station{vehicle: v, names: names, value: value}
}

// Receive takes in one frame. The caller decides on a set, and answers it with Tell.
func (s *Station) Receive(frame wire.Frame) (set ParamSet, isSet bool) {
	switch m := frame.Message.(type) {
	case *common.MessageParamRequestList:
		if s.isAsked(m.TargetSystem, m.TargetComponent) {
			for index := range s.names {
				if !slices.Contains(s.pending, index) {
					s.pending = append(s.pending, index)
				}
			}
		}
	case *common.MessageParamRequestRead:
		index := int(m.ParamIndex)
		if index < 0 {
			index = slices.Index(s.names, m.ParamId)
		}
		if s.isAsked(m.TargetSystem, m.TargetComponent) {
			s.Tell(index)
		}
	case *common.MessageParamSet:
		index := slices.Index(s.names, m.ParamId)
		// A set for every system would change a whole fleet.
		if m.TargetSystem == 0 || !s.isAsked(m.TargetSystem, m.TargetComponent) || index < 0 && m.TargetComponent == 0 {
			break
		}
		isZero := math.Float32bits(m.ParamValue) == 0 // in every encoding
		return ParamSet{m.ParamId, index, m.ParamValue, m.ParamType != common.MAV_PARAM_TYPE_REAL32 && !isZero}, true
	}
	return ParamSet{}, false
}

// Tell queues a PARAM_VALUE ahead of any list being sent. An unknown index is ignored.
func (s *Station) Tell(index int) {
	if index >= 0 && index < len(s.names) {
		s.pending = slices.Insert(slices.DeleteFunc(s.pending, func(i int) bool { return i == index }), 0, index)
	}
}

// AskHeartbeat requests a heartbeat from the autopilot without waiting for the next periodic one.
func (s *Station) AskHeartbeat() { s.wantsHeartbeat = true }

// Busy reports whether any answer is still to be sent.
func (s *Station) Busy() bool { return len(s.pending) > 0 }

// Poll sends what is due, paced so as not to saturate a telemetry radio.
func (s *Station) Poll(now time.Duration) {
	if v := s.vehicle; s.wantsHeartbeat && now >= s.askAt {
		s.wantsHeartbeat, s.askAt = false, now+paramValueGap
		v.send(v.commandLong(common.MAV_CMD_REQUEST_MESSAGE, float32(idOf[*common.MessageHeartbeat]())))
	}
	if !s.Busy() || now < s.sendAt {
		return
	}
	index := s.pending[0]
	s.pending, s.sendAt = slices.Delete(s.pending, 0, 1), now+paramValueGap
	s.vehicle.send(&common.MessageParamValue{
		ParamId: s.names[index], ParamValue: s.value(index), ParamType: common.MAV_PARAM_TYPE_REAL32,
		ParamCount: uint16(len(s.names)), ParamIndex: uint16(index),
	})
}

func (s *Station) isAsked(system, component uint8) bool {
	v := s.vehicle
	knowsSystem := v.firmware != nil || v.finder.wanted != 0
	return knowsSystem && (system == 0 || system == v.encoder.System) && (component == 0 || component == v.OwnComponent())
}
