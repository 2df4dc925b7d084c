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

// corrupter injects the faults that change the telemetry but not the true state.
type corrupter struct {
	system      uint8
	clockOffset time.Duration
	corrupted   map[uint32]bool // the messages seen since a BadSample
	wild        string          // the field that a pending WildSample will corrupt
	version     uint32          // reported in place of the true one, unless 0

	posing   bool // another program on board sends a ground station's heartbeat
	values   scenario.Act
	valuesAt time.Duration
}

func (f *corrupter) apply(act scenario.Act) bool {
	switch act.Kind {
	case scenario.BadSample:
		f.corrupted = map[uint32]bool{}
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
func (f *corrupter) alter(frame wire.Frame, link scenario.Link) (altered bool) {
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
	if id := frame.Message.GetID(); f.corrupted != nil && !f.corrupted[id] {
		f.corrupted[id] = true
		return corrupt(frame) || altered
	}
	return altered
}

func corrupt(frame wire.Frame) bool {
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

// makeWild puts an outlier in one field, if the frame has it.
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
func (f *corrupter) onBoardFrames(now time.Duration) (frames []wire.Frame) {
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

// blankBattery applies a link's battery_fields, and reports whether it changed the message.
func blankBattery(m *common.MessageBatteryStatus, fields string) bool {
	switch fields {
	case "zero": // a percentage of zero is a real figure, and is left alone
		m.CurrentBattery, m.CurrentConsumed, m.EnergyConsumed, m.TimeRemaining = 0, 0, 0, 0
	case "unknown":
		m.CurrentBattery, m.CurrentConsumed, m.EnergyConsumed, m.TimeRemaining, m.BatteryRemaining = -1, -1, -1, 0, -1
	}
	return fields != ""
}
