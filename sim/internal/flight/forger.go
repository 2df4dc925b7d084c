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
	wild        string          // the figure that a WildSample is waiting to spoil
	version     uint32          // reported in place of the true one, unless 0

	posing   bool // another program on board sends a ground station's heartbeat
	values   scenario.Act
	valuesAt time.Duration
}

func newForger(v scenario.Vehicle) forger {
	return forger{system: cmp.Or(v.SystemID, 1), version: v.PackedVersion()}
}

func (f *forger) apply(act scenario.Act) bool {
	switch act.Kind {
	case scenario.BadSample:
		f.spoilt = map[uint32]bool{}
	case scenario.WildSample:
		f.wild = act.Name
	case scenario.CompanionPosesAsStation:
		f.posing = true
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
	case *common.MessageAutopilotVersion:
		altered, m.FlightSwVersion = f.version != 0, cmp.Or(f.version, m.FlightSwVersion)
	}
	if f.wild != "" && makeWild(frame, f.wild) {
		f.wild, altered = "", true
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

// makeWild spoils one figure, if the frame has it.
func makeWild(frame wire.Frame, figure string) bool {
	position, isPosition := frame.Message.(*common.MessageGlobalPositionInt)
	home, isHome := frame.Message.(*common.MessageHomePosition)
	switch {
	case isPosition && figure == "height":
		position.Alt, position.RelativeAlt = position.Alt+500_000, position.RelativeAlt+500_000
	case isPosition && figure == "climb":
		position.Vz = -9000
	case isHome && figure == "home":
		home.Latitude, home.Altitude = home.Latitude+10_000_000, home.Altitude-500_000
	default:
		return false
	}
	return true
}

// onBoardFrames returns what other programs send, once a second.
func (f *forger) onBoardFrames(now time.Duration) (frames []wire.Frame) {
	second := now.Truncate(time.Second)
	if second == f.valuesAt {
		return nil
	}
	f.valuesAt = second
	system := f.system
	if f.posing {
		beat := &common.MessageHeartbeat{Type: common.MAV_TYPE_GCS, Autopilot: common.MAV_AUTOPILOT_INVALID}
		frames = append(frames, wire.Frame{System: system, Component: sensorComponent, Message: beat})
	}
	if f.values.Kind == scenario.OthersValues {
		system = system%254 + 1
	}
	for _, name := range slices.Sorted(maps.Keys(f.values.Values)) {
		value := &common.MessageNamedValueFloat{Name: name, Value: float32(f.values.Values[name])}
		frames = append(frames, wire.Frame{System: system, Component: sensorComponent, Message: value})
	}
	return frames
}
