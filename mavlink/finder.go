package mavlink

import (
	"cmp"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	// listenTime lets every 1 Hz heartbeat on the link be heard once.
	listenTime    = 1200 * time.Millisecond
	maxHeldFrames = 4096
	maxCandidates = 32
)

// finder picks which autopilot on the link to follow, preferring one that answers a request. Whether it is the
// aircraft we are on is decided by neighbours.
type finder struct {
	wanted     uint8
	expected   uint8 // the aircraft of a flight that a restart interrupted
	candidates []candidate
	decideAt   time.Duration
	held       []heldFrame // replayed to the vehicle once an autopilot is selected
}

type candidate struct {
	system, component uint8
	beat              *common.MessageHeartbeat
	frames            int
	answered          bool
}

type heldFrame struct {
	at    time.Duration
	frame wire.Frame
}

// Expect makes discovery take this system id as soon as it is heard.
func (v *Vehicle) Expect(system uint8) { v.finder.expected = system }

func (f *finder) hear(v *Vehicle, now time.Duration, frame wire.Frame) {
	if len(f.held) == maxHeldFrames {
		f.held = slices.Delete(f.held, 0, maxHeldFrames/2)
	}
	f.held = append(f.held, heldFrame{now, frame})

	known := slices.IndexFunc(f.candidates, func(c candidate) bool {
		return c.system == frame.System && c.component == frame.Component
	})
	if known >= 0 {
		ack, isAck := frame.Message.(*common.MessageCommandAck)
		f.candidates[known].frames++
		if isAck && ack.Command == common.MAV_CMD_REQUEST_MESSAGE && ack.TargetComponent == v.OwnComponent() {
			f.candidates[known].answered = true
		}
		return
	}
	beat, isBeat := frame.Message.(*common.MessageHeartbeat)
	if !isBeat || !isAutopilot(beat, frame.Component) || len(f.candidates) == maxCandidates ||
		(f.wanted != 0 && frame.System != f.wanted) {
		return
	}
	// A recorded frame with no bytes comes from an autopilot's own log, which has no other to wait for.
	if ownLog := v.recorded && frame.Raw == nil; len(f.candidates) == 0 && f.wanted == 0 && !ownLog {
		f.decideAt = now + listenTime
	}
	if frame.System == f.expected { // it would be chosen whoever else is heard, and it is flying unguarded
		f.decideAt = now
	}
	f.candidates = append(f.candidates, candidate{system: frame.System, component: frame.Component, beat: beat})
	v.encoder.System, v.encoder.V1 = f.candidates[0].system, frame.V1
	v.send(&common.MessageCommandLong{
		TargetSystem: frame.System, TargetComponent: frame.Component,
		Command: common.MAV_CMD_REQUEST_MESSAGE, Param1: float32(idOf[*common.MessageAutopilotVersion]()),
	})
}

func (f *finder) decide(v *Vehicle, now time.Duration) {
	if len(f.candidates) == 0 || now < f.decideAt {
		return
	}
	rivals := slices.DeleteFunc(slices.Clone(f.candidates), func(c candidate) bool { return !c.answered })
	if len(rivals) == 0 {
		rivals = f.candidates
	}
	chosen := slices.MaxFunc(rivals, func(a, b candidate) int { return cmp.Compare(a.frames, b.frames) })
	if i := slices.IndexFunc(f.candidates, func(c candidate) bool { return c.system == f.expected }); i >= 0 {
		chosen = f.candidates[i]
	}
	candidates, held := f.candidates, f.held
	*f = finder{wanted: f.wanted}

	v.selectAutopilot(now, chosen)
	for _, c := range candidates {
		if c.system != chosen.system {
			v.neighbours.note(v, now, c.system)
		}
	}
	for _, h := range held {
		v.Receive(h.at, h.frame)
	}
}

func (v *Vehicle) selectAutopilot(now time.Duration, c candidate) {
	v.firmware, v.autopilot = &px4{}, c.beat.Autopilot
	if c.beat.Autopilot == common.MAV_AUTOPILOT_ARDUPILOTMEGA {
		v.firmware = &arduPilot{}
	}
	v.System, v.component, v.encoder.System = c.system, c.component, c.system
	v.Firmware = v.firmware.name()
	v.Multicopter = IsMulticopter(c.beat.Type)
	v.Params = v.firmware.interpret(nil)
	v.streams.reset(v, now)
	v.notice("found %s at system %d, component %d", v.Firmware, c.system, c.component)
}
