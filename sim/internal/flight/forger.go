package flight

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

const sensorComponent = 158 // MAV_COMP_ID_PERIPHERAL

// forger holds the faults that change what telemetry says, and not what is true.
type forger struct {
	system      uint8
	clockOffset time.Duration
	spoilt      map[uint32]bool // the messages seen since a BadSample

	values   scenario.Act
	valuesAt time.Duration
}

func newForger(v scenario.Vehicle) forger {
	return forger{system: cmp.Or(v.SystemID, 1)}
}

func (f *forger) apply(act scenario.Act) bool {
	switch act.Kind {
	case scenario.BadSample:
		f.spoilt = map[uint32]bool{}
	case scenario.ClockJump:
		f.clockOffset += act.Duration
	case scenario.NamedValues, scenario.OthersValues:
		f.values = act
	default:
		return false
	}
	return true
}

// alter reports whether it changed the frame's message.
func (f *forger) alter(frame wire.Frame, link scenario.Link) (altered bool) {
	switch m := frame.Message.(type) {
	case *common.MessageHeartbeat:
		if altered = link.FixedWing && frame.Component == 1; altered {
			m.Type = common.MAV_TYPE_FIXED_WING
		}
	case *common.MessageSystemTime:
		altered = f.clockOffset != 0
		m.TimeUnixUsec = uint64(max(int64(m.TimeUnixUsec)+f.clockOffset.Microseconds(), 0))
	case *common.MessageBatteryStatus:
		altered = blankBattery(m, link.BatteryFields)
	}
	if id := frame.Message.GetID(); f.spoilt != nil && !f.spoilt[id] {
		f.spoilt[id] = true
		return spoil(frame) || altered
	}
	return altered
}

func spoil(frame wire.Frame) bool {
	switch m := frame.Message.(type) {
	case *common.MessageBatteryStatus:
		m.BatteryRemaining, m.Voltages[0], m.CurrentBattery = 1, 5000, 30000
	case *common.MessageGpsRawInt:
		m.FixType = common.GPS_FIX_TYPE_NO_FIX
	case *common.MessageGlobalPositionInt:
		m.Lat += 10_000_000
	default:
		return false
	}
	return true
}

func (f *forger) sensorFrames(now time.Duration) (frames []wire.Frame) {
	second := now.Truncate(time.Second)
	if second == f.valuesAt {
		return nil
	}
	f.valuesAt = second
	system := f.system
	if f.values.Kind == scenario.OthersValues {
		system = system%254 + 1
	}
	for _, name := range slices.Sorted(maps.Keys(f.values.Values)) {
		value := &common.MessageNamedValueFloat{Name: name, Value: float32(f.values.Values[name])}
		frames = append(frames, wire.Frame{System: system, Component: sensorComponent, Message: value})
	}
	return frames
}
