package aircraft

import (
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	autopilotComponent = 1

	accepted    = common.MAV_RESULT_ACCEPTED
	rejected    = common.MAV_RESULT_TEMPORARILY_REJECTED
	denied      = common.MAV_RESULT_DENIED
	unsupported = common.MAV_RESULT_UNSUPPORTED
	failed      = common.MAV_RESULT_FAILED

	// noCoordinate is COMMAND_INT's way of saying NaN.
	noCoordinate = math.MaxInt32
)

// CompanionPort is the PX4 parameter that, at 0, turns off the companion's port, which saves
// encoding telemetry that nobody reads. Copter streams nothing unless asked.
const CompanionPort = "MAV_1_CONFIG"

// link is the companion's port.
type link struct {
	scanner wire.Scanner
	frames  []wire.Frame
	encoder wire.Encoder
	out     []byte

	streams, defaults []stream
	ignores           func(common.MAV_CMD) bool
}

type stream struct {
	id         uint32
	every, due time.Duration
}

// command is a COMMAND_INT, or a COMMAND_LONG converted to one.
type command struct {
	common.MessageCommandInt
	long              bool
	system, component uint8 // the sender; zero for the ground station, whose ACKs go elsewhere
}

func (l *link) restart(system uint8) {
	l.encoder, l.out = wire.Encoder{System: system, Component: autopilotComponent}, l.out[:0]
}

// Transmit appends the bytes sent to the companion since the last call.
func (a *Aircraft) Transmit(dst []byte) []byte {
	dst = append(dst, a.link.out...)
	a.link.out = a.link.out[:0]
	return dst
}

// Receive takes bytes from the companion, in pieces of any size.
func (a *Aircraft) Receive(data []byte) {
	if !a.running() {
		return
	}
	a.link.frames = a.link.scanner.Scan(a.link.frames[:0], data)
	for _, f := range a.link.frames {
		a.handle(f)
	}
}

func (a *Aircraft) send(m message.Message) {
	if m != nil && a.running() {
		a.link.out = a.link.encoder.Append(a.link.out, m)
	}
}

func (a *Aircraft) addressed(system, component uint8) bool {
	return (system == 0 || system == a.spec.SystemID) &&
		(component <= autopilotComponent || a.traits.acceptsAnyComponent)
}

func (a *Aircraft) handle(f wire.Frame) {
	switch m := f.Message.(type) {
	case *common.MessageHeartbeat:
		// A companion that poses as a ground station hides the loss of the real one.
		if a.firmware.isStation(f.System, m.Type) {
			a.station.hear(a.now)
		}
	case *common.MessageStatustext:
		a.station.show(f.Component, m.Severity, m.Text)
	case *common.MessageTerrainCheck:
		if copter, is := a.firmware.(*ardupilot); is {
			a.send(copter.terrainReport(a.fromDegE7(m.Lat, m.Lon)))
		}
	case *common.MessageTimesync:
		if m.Tc1 == 0 {
			a.send(&common.MessageTimesync{Tc1: a.uptime().Nanoseconds(), Ts1: m.Ts1})
		}
	case *common.MessageParamRequestRead:
		if a.addressed(m.TargetSystem, m.TargetComponent) {
			a.sendParam(m.ParamId)
		}
	case *common.MessageParamRequestList:
		if a.addressed(m.TargetSystem, m.TargetComponent) {
			a.listParams()
		}
	case *common.MessageMissionCount: // only the scenario uploads
		if a.addressed(m.TargetSystem, m.TargetComponent) {
			a.refuseTransfer(readerOf(f), m.MissionType, common.MAV_MISSION_UNSUPPORTED)
		}
	case *common.MessageMissionRequestList:
		if a.addressed(m.TargetSystem, m.TargetComponent) {
			a.beginDownload(readerOf(f), m.MissionType)
		}
	case *common.MessageMissionAck:
		if a.addressed(m.TargetSystem, m.TargetComponent) {
			a.acceptAck(readerOf(f), m.MissionType)
		}
	case *common.MessageMissionRequestInt:
		if a.addressed(m.TargetSystem, m.TargetComponent) {
			a.sendItem(readerOf(f), m.MissionType, m.Seq)
		}
	case *common.MessageCommandInt:
		a.execute(command{*m, false, f.System, f.Component})
	case *common.MessageCommandLong:
		a.execute(command{common.MessageCommandInt{
			TargetSystem: m.TargetSystem, TargetComponent: m.TargetComponent, Command: m.Command,
			Param1: m.Param1, Param2: m.Param2, Param3: m.Param3, Param4: m.Param4,
			X: coordinate(m.Param5), Y: coordinate(m.Param6), Z: m.Param7,
		}, true, f.System, f.Component})
	}
}

func coordinate(degrees float32) int32 {
	if !(degrees >= -180 && degrees <= 180) {
		return noCoordinate
	}
	return int32(float64(degrees) * 1e7)
}

func finite(x float32) bool { return !math.IsNaN(float64(x)) && !math.IsInf(float64(x), 0) }

func (a *Aircraft) execute(c command) {
	switch {
	case !a.addressed(c.TargetSystem, c.TargetComponent):
	case a.link.ignores != nil && a.link.ignores(c.Command):
		a.acknowledge(c, accepted)
	case c.Command == common.MAV_CMD_SET_MESSAGE_INTERVAL:
		a.acknowledge(c, a.setInterval(uint32(c.Param1), c.Param2))
	case c.Command == common.MAV_CMD_REQUEST_MESSAGE:
		a.requestMessage(c)
	default:
		failsafe, mode := a.failsafe, a.firmware.modeName()
		a.acknowledge(c, a.firmware.obey(c))
		if failsafe != "" && a.failsafe == "" {
			a.cancelled++
		}
		a.announceMode(mode)
	}
}

func (a *Aircraft) acknowledge(c command, result common.MAV_RESULT) {
	if c.system != 0 {
		a.send(&common.MessageCommandAck{Command: c.Command, Result: result, TargetSystem: c.system, TargetComponent: c.component})
	}
}

func (a *Aircraft) requestMessage(c command) {
	id := uint32(c.Param1)
	if id != autopilotVersionID && a.firmware.canStream(id) != accepted || id == currentModeID {
		a.acknowledge(c, denied)
		return
	}
	a.acknowledge(c, accepted)
	a.send(a.firmware.report(id))
}

// setInterval stops a stream for a negative interval, and restores its default for zero.
func (a *Aircraft) setInterval(id uint32, micros float32) common.MAV_RESULT {
	if result := a.firmware.canStream(id); result != accepted {
		return result
	}
	same := func(s stream) bool { return s.id == id }
	a.link.streams = slices.DeleteFunc(a.link.streams, same)
	if micros > 0 {
		a.link.streams = append(a.link.streams, stream{id, time.Duration(micros) * time.Microsecond, a.now})
	} else if i := slices.IndexFunc(a.link.defaults, same); micros == 0 && i >= 0 {
		a.link.streams = append(a.link.streams, a.link.defaults[i])
	}
	return accepted
}

// stream sends what is due, each message at most once a tick.
func (a *Aircraft) stream() {
	for i := range a.link.streams {
		if s := &a.link.streams[i]; a.now >= s.due {
			if s.due += s.every; s.due <= a.now {
				s.due = a.now + s.every
			}
			a.send(a.firmware.report(s.id))
		}
	}
}
