// Package mavlink presents a PX4 or an ArduPilot autopilot as one Vehicle, with
// one vocabulary of telemetry and one of commands. It has no clock and does no
// I/O: it is given frames and the time, and hands back bytes to send.
package mavlink

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	heartbeatPeriod = time.Second
	silenceTime     = 4 * heartbeatPeriod
)

// Options choose the autopilot to follow.
type Options struct {
	// System is the aircraft's system id; 0 finds it.
	System uint8
	// Component is our own id; 0 takes [Component], or a free id if another program has that.
	Component uint8
	// Recorded says that nobody will answer requests, so a plan is taken as it
	// appears rather than read a second time.
	Recorded bool
}

// Vehicle follows one autopilot. It is not safe for concurrent use.
type Vehicle struct {
	Telemetry

	recorded   bool
	finder     finder
	neighbours neighbours
	components components
	firmware   firmware // nil until an autopilot is selected
	autopilot  common.MAV_AUTOPILOT
	component  uint8
	version    Version // 0 while unknown
	sinceBoot  sinceBoot
	silent     bool
	decoder    decoder
	streams    streams
	params     params
	downloads  downloads
	probe      probe
	arming     armingGate
	heldFrom   Motion // the motion when we last sent a hold
	named      map[string]*Reading[float64]

	extraStreams []stream // that only an operator's rule needs

	lastVerb     Verb // that was sent, until the mission is resumed
	mainGCSHeard bool // in this flight

	encoder                             wire.Encoder
	heartbeat, namedValue, terrainCheck wire.Prepared
	commands                            []byte
	routine                             []byte
	notices                             []string
	nextHeartbeat                       time.Duration
}

// NewVehicle returns a Vehicle that has heard nothing yet.
func NewVehicle(options Options) *Vehicle {
	v := &Vehicle{recorded: options.Recorded, encoder: wire.Encoder{System: max(options.System, 1), Component: cmp.Or(options.Component, Component)}}
	v.named = map[string]*Reading[float64]{}
	v.terrainCheck = wire.Prepare(&common.MessageTerrainCheck{})
	v.namedValue = wire.Prepare(&common.MessageNamedValueFloat{})
	v.heartbeat = wire.Prepare(&common.MessageHeartbeat{
		Type: common.MAV_TYPE_ONBOARD_CONTROLLER, Autopilot: common.MAV_AUTOPILOT_INVALID,
		SystemStatus: common.MAV_STATE_ACTIVE, CustomMode: heartbeatMark, MavlinkVersion: 3,
	})
	v.finder.wanted = options.System
	v.components.configured = options.Component != 0
	return v
}

// Receive takes in one frame. It reports whether the frame is a position or a
// heartbeat of the autopilot, which should be acted on without delay.
func (v *Vehicle) Receive(now time.Duration, frame wire.Frame) (urgent bool) {
	if v.firmware == nil {
		v.finder.hear(v, now, frame)
		return false
	}
	if m, isNamed := frame.Message.(*common.MessageNamedValueFloat); isNamed && frame.System == v.System && v.named[m.Name] != nil {
		v.named[m.Name].set(now, float64(m.Value))
	}
	beat, isBeat := frame.Message.(*common.MessageHeartbeat)
	isOurs := frame.System == v.System && frame.Component == v.component
	if isBeat && (!isOurs || isAutopilot(beat, frame.Component) && beat.Autopilot != v.autopilot) {
		v.hearOther(now, frame, beat)
		return false
	}
	if !isOurs {
		return false
	}
	v.LastHeard.set(now, struct{}{})
	if v.decoder.modes.isOvertaken(&v.Telemetry, now, frame) {
		return false
	}
	if isBeat {
		v.encoder.V1 = frame.V1
		v.neighbours.followArming(v, now, isArmed(beat))
		v.mainGCSHeard = v.mainGCSHeard && isArmed(beat)
	}
	// Each pack sends its own BATTERY_STATUS, so only the main pack's counts towards the rate.
	if pack, is := frame.Message.(*common.MessageBatteryStatus); !is || !v.Packs[1].Known || pack.Id == v.Battery().Value.id {
		v.streams.count(frame.Message.GetID())
	}
	before := v.Status
	v.identify(frame.Message)
	v.decode(now, frame.Message)
	v.downloads.receive(v, now, frame.Message)
	v.decodeControl(now, frame.Message)
	v.firmware.decode(&v.Telemetry, now, frame.Message)
	v.inferFailsafeReason(now)
	v.followResume(before)
	if !v.Multicopter {
		v.Status.Value.Mode = ModeManual // we know only a multicopter's mode numbers
	}
	_, isPosition := frame.Message.(*common.MessageGlobalPositionInt)
	return isBeat || isPosition
}

// NamedValue returns a reading that follows the NAMED_VALUE_FLOAT of that name, from any
// component of the aircraft. Only names asked for are kept, so no sender can crowd one out.
func (v *Vehicle) NamedValue(name string) *Reading[float64] {
	if v.named[name] == nil {
		v.named[name] = &Reading[float64]{}
	}
	return v.named[name]
}

// Poll runs the timers of the protocols, our heartbeat among them. Call it on
// every tick and only then, so that the heartbeat stops when the tick does.
func (v *Vehicle) Poll(now time.Duration) {
	if v.firmware == nil {
		v.finder.decide(v, now)
	}
	v.neighbours.updateAmbiguity(v, now)
	if now >= v.nextHeartbeat {
		v.nextHeartbeat = now + heartbeatPeriod
		v.sendHeartbeat()
	}
	_, heard := v.LastHeard.Fresh(now, silenceTime)
	if silent := v.LastHeard.Known && !heard; silent != v.silent {
		if v.silent = silent; silent {
			v.notice("the autopilot has gone silent")
		} else {
			v.notice("the autopilot is heard again")
		}
	}
	if heard {
		v.streams.poll(v, now)
		v.params.poll(v, now)
		v.downloads.poll(v, now)
		v.probe.poll(v, now)
	}
}

// Outgoing appends the bytes that wait to be sent, flight commands first.
func (v *Vehicle) Outgoing(dst []byte) []byte {
	dst = append(append(dst, v.commands...), v.routine...)
	v.commands, v.routine = v.commands[:0], v.routine[:0]
	return dst
}

// Notices returns what was learnt about the autopilot since the last call, in
// words for the log.
func (v *Vehicle) Notices() []string {
	notices := v.notices
	v.notices = nil
	return notices
}

// Say sends the ground station one line of at most 50 bytes.
func (v *Vehicle) Say(severity common.MAV_SEVERITY, text string) {
	v.send(&common.MessageStatustext{Severity: severity, Text: text})
}

// Publish sends the ground station a number to plot, under a name of at most 10 bytes.
func (v *Vehicle) Publish(now time.Duration, name string, value float64) {
	payload := v.namedValue.Payload
	binary.LittleEndian.PutUint32(payload, uint32(now.Milliseconds()))
	binary.LittleEndian.PutUint32(payload[4:], math.Float32bits(float32(value)))
	clear(payload[8+copy(payload[8:], name):])
	v.sendPrepared(v.namedValue)
}

func (v *Vehicle) sendHeartbeat() {
	v.sendPrepared(v.heartbeat)
	if v.encoder.V1 {
		// PX4 can start in MAVLink 1 and move up only once it hears MAVLink 2.
		v.encoder.V1 = false
		v.sendPrepared(v.heartbeat)
		v.encoder.V1 = true
	}
}

// sendPrepared is for messages sent throughout a flight, so it must not allocate.
func (v *Vehicle) sendPrepared(p wire.Prepared) { v.routine = v.encoder.AppendPrepared(v.routine, p) }

func (v *Vehicle) send(m message.Message) {
	v.routine = v.encoder.Append(v.routine, m)
}

func (v *Vehicle) notice(format string, args ...any) {
	v.notices = append(v.notices, fmt.Sprintf(format, args...))
}

// hearOther takes any heartbeat but that of the autopilot that we follow.
func (v *Vehicle) hearOther(now time.Duration, frame wire.Frame, beat *common.MessageHeartbeat) {
	switch {
	case !isAutopilot(beat, frame.Component):
		v.hearHeartbeat(now, frame, beat)
	case frame.System != v.System:
		v.neighbours.hear(v, now, frame, beat)
	case frame.Component != v.component: // a second autopilot of this aircraft
	case v.Status.Since(now - silenceTime):
		v.neighbours.noteDuplicateID(v, now)
	default: // it was reflashed with the other firmware
		v.startAgain(now, candidate{system: frame.System, component: frame.Component, beat: beat})
	}
}

// startAgain forgets one autopilot, and follows another.
func (v *Vehicle) startAgain(now time.Duration, next candidate) {
	v.Telemetry = Telemetry{Plan: Plan{Revision: v.Plan.Revision + 1, Changes: v.Plan.Changes + 1}}
	v.version, v.sinceBoot, v.decoder, v.params, v.downloads, v.probe = 0, sinceBoot{}, decoder{}, params{}, downloads{}, probe{}
	v.selectAutopilot(now, next)
}

// rebooted forgets what an autopilot loses, or may change, when it restarts.
func (v *Vehicle) rebooted(now time.Duration) {
	if v.neighbours.noteRestart(v, now); v.neighbours.duplicateID.Since(now - goneTime) {
		return
	}
	v.notice("the autopilot restarted")
	v.Motion, v.Target, v.Phase = Reading[Motion]{}, Reading[Place]{}, Reading[common.MAV_LANDED_STATE]{}
	v.decoder, v.sinceBoot, v.gnssClock = decoder{}, sinceBoot{}, gnssClock{}
	v.streams.reset(v, now)
	v.params.reread(now)
	v.downloads.abandon()
}
