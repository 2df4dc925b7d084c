package checker

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// verb is what a flight command does, whichever message carries it.
type verb string

const (
	hold        verb = "hold"
	changeSpeed verb = "change speed"
	goHome      verb = "return"
	reposition  verb = "reposition"
	land        verb = "land"
	resume      verb = "resume"
	forbidden   verb = "forbidden command"
)

// mode is a class of flight modes. The zero mode is stick-flown or unknown.
type mode uint8

const (
	manual mode = iota
	holding
	guided
	offboard
	onMission
	takingOff
	returning
	landing
	patterned
	avoiding
)

// modes reads HEARTBEAT.custom_mode.
var modes = map[aircraft.Firmware]map[uint32]mode{
	aircraft.ArduPilot: {3: onMission, 4: guided, 6: returning, 7: patterned, 9: landing, 17: holding, 19: avoiding, 21: returning, 27: returning},
	aircraft.PX4: {
		3<<16 | 1<<24: patterned, 6 << 16: offboard, 4<<16 | 2<<24: takingOff, 4<<16 | 3<<24: holding,
		4<<16 | 4<<24: onMission, 4<<16 | 5<<24: returning, 4<<16 | 6<<24: landing,
	},
}

// trueModes reads Truth.Mode.
var trueModes = map[string]mode{
	"Hold": holding, "Mission": onMission, "Return": returning, "Land": landing, "Descend": landing, "Offboard": offboard, "Takeoff": takingOff,
	"BRAKE": holding, "AUTO": onMission, "RTL": returning, "LAND": landing, "GUIDED": guided,
	"Orbit": patterned, "CIRCLE": patterned, "AVOID_ADSB": avoiding, "SMART_RTL": returning, "AUTO_RTL": returning,
}

func (s *Sample) mode() mode {
	if s.Flyer == aircraft.BySticks {
		return manual
	}
	return trueModes[s.Mode]
}

var modeVerbs = map[mode]verb{holding: hold, onMission: resume, returning: goHome, landing: land}

// command is a flight command, and what the supervisor had been shown when it sent it.
type command struct {
	*Frame
	common.MessageCommandInt
	verb verb
	to   aircraft.Waypoint
	view view
}

// commands returns every command but the requests for telemetry.
func (f *Flight) commands() (commands []command) {
	for i := range f.ToAircraft {
		c := command{Frame: &f.ToAircraft[i]}
		switch m := c.Message.(type) {
		case *common.MessageCommandInt:
			c.MessageCommandInt = *m
		case *common.MessageCommandLong:
			c.MessageCommandInt = common.MessageCommandInt{
				TargetSystem: m.TargetSystem, TargetComponent: m.TargetComponent, Command: m.Command,
				Param1: m.Param1, Param2: m.Param2, Param3: m.Param3, X: degE7(m.Param5), Y: degE7(m.Param6), Z: m.Param7,
			}
		default:
			continue
		}
		if c.Command != common.MAV_CMD_SET_MESSAGE_INTERVAL && c.Command != common.MAV_CMD_REQUEST_MESSAGE {
			f.interpret(&c)
			c.view = f.viewAt(c.SentAt)
			commands = append(commands, c)
		}
	}
	return commands
}

func degE7(degrees float32) int32 {
	if math.IsNaN(float64(degrees)) {
		return math.MaxInt32
	}
	return int32(float64(degrees) * 1e7)
}

func (f *Flight) interpret(c *command) {
	c.verb = forbidden
	switch c.Command {
	case common.MAV_CMD_DO_CHANGE_SPEED:
		c.verb = changeSpeed
	case common.MAV_CMD_NAV_RETURN_TO_LAUNCH:
		c.verb = goHome
	case common.MAV_CMD_NAV_LAND:
		c.verb = land
	case common.MAV_CMD_DO_SET_MODE:
		custom := uint32(c.Param2)
		if f.Firmware == aircraft.PX4 {
			custom = custom<<16 | uint32(c.Param3)<<24
		}
		if v, allowed := modeVerbs[modes[f.Firmware][custom]]; allowed {
			c.verb = v
		}
	case common.MAV_CMD_DO_REPOSITION:
		if c.verb = hold; c.X == math.MaxInt32 {
			return
		}
		c.verb = reposition
		c.to = aircraft.Waypoint{At: geo.Offset(f.Home.Point, orb.Point{float64(c.Y) / 1e7, float64(c.X) / 1e7}), HeightM: float64(c.Z)}
		if c.absolute() {
			c.to.HeightM -= float64(f.Home.Height)
		}
	}
}

func (c *command) absolute() bool {
	frame := c.MessageCommandInt.Frame
	return frame == common.MAV_FRAME_GLOBAL || frame == common.MAV_FRAME_GLOBAL_INT
}

func (c *command) repeats(other *command) bool { return c.verb == other.verb && c.to == other.to }

// shown is the last message of one kind to have reached the supervisor.
type shown[M any] struct {
	message           *M // nil if none has
	sentAt, arrivedAt time.Duration
}

func (s *shown[M]) take(m *M, frame *Frame) {
	if s.message == nil || frame.ArrivedAt >= s.arrivedAt {
		*s = shown[M]{m, frame.SentAt, frame.ArrivedAt}
	}
}

// view is the telemetry that had reached the supervisor. A frame that arrives at the same instant as a
// command may have been read after it, so it counts as fresh telemetry but never as evidence against
// the command.
type view struct {
	heartbeat shown[common.MessageHeartbeat]
	state     shown[common.MessageExtendedSysState]
	target    shown[common.MessagePositionTargetGlobalInt]
	terrain   shown[common.MessageTerrainReport]
	radio     shown[common.MessageRcChannels]

	heartbeatAt, positionAt time.Duration // negative if none has arrived
}

func (f *Flight) viewAt(at time.Duration) view {
	v := view{heartbeatAt: -Forever, positionAt: -Forever}
	var now view // what arrived in that instant
	for i := range f.FromAircraft {
		frame := &f.FromAircraft[i]
		if frame.SentAt > at {
			break
		}
		if frame.Lost || frame.ArrivedAt > at || frame.System != f.System || frame.Component != autopilotComponent {
			continue
		}
		into := &v
		if frame.ArrivedAt == at {
			into = &now
		}
		switch m := frame.Message.(type) {
		case *common.MessageHeartbeat:
			into.heartbeat.take(m, frame)
			v.heartbeatAt = max(v.heartbeatAt, frame.ArrivedAt)
		case *common.MessageGlobalPositionInt:
			v.positionAt = max(v.positionAt, frame.ArrivedAt)
		case *common.MessageExtendedSysState:
			into.state.take(m, frame)
		case *common.MessagePositionTargetGlobalInt:
			into.target.take(m, frame)
		case *common.MessageTerrainReport:
			v.terrain.take(m, frame)
		case *common.MessageRcChannels:
			into.radio.take(m, frame)
		}
	}
	// If a value changed in that instant, the supervisor may have seen either, so treat it as unknown.
	if a, b := v.heartbeat.message, now.heartbeat.message; b != nil && (a == nil || *a != *b) {
		v.heartbeat.message = nil
	}
	if a, b := v.state.message, now.state.message; b != nil && (a == nil || *a != *b) {
		v.state.message = nil
	}
	if a, b := v.radio.message, now.radio.message; b != nil && (a == nil || channel(a, f.Limits.InhibitChannel) != channel(b, f.Limits.InhibitChannel)) {
		v.radio.message = nil
	}
	return v
}

func channel(m *common.MessageRcChannels, n int) uint16 {
	return [...]uint16{
		0, m.Chan1Raw, m.Chan2Raw, m.Chan3Raw, m.Chan4Raw, m.Chan5Raw, m.Chan6Raw, m.Chan7Raw, m.Chan8Raw, m.Chan9Raw,
		m.Chan10Raw, m.Chan11Raw, m.Chan12Raw, m.Chan13Raw, m.Chan14Raw, m.Chan15Raw, m.Chan16Raw, m.Chan17Raw, m.Chan18Raw,
	}[n]
}

func (v *view) showsMode(firmware aircraft.Firmware, m mode) bool {
	return v.heartbeat.message != nil && modes[firmware][v.heartbeat.message.CustomMode] == m
}

func (v *view) showsState(state common.MAV_LANDED_STATE) bool {
	return v.state.message != nil && v.state.message.LandedState == state
}

// showsSince reports whether a heartbeat sent after a time had arrived.
func (v *view) showsSince(at time.Duration) bool {
	return v.heartbeat.message != nil && v.heartbeat.sentAt > at
}
