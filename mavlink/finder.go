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

// finder picks our autopilot out of everything on the link. A heartbeat does not
// say which aircraft we ride on, so each autopilot heard is asked a question.
// When several answer we cannot tell, and Telemetry.Ambiguous says so.
type finder struct {
	wanted     uint8
	candidates []candidate
	decideAt   time.Duration
	held       []heldFrame // given to the vehicle once it is pinned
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
		if isAck && ack.Command == common.MAV_CMD_REQUEST_MESSAGE && ack.TargetComponent == Component {
			f.candidates[known].answered = true
		}
		return
	}
	beat, isBeat := frame.Message.(*common.MessageHeartbeat)
	if !isBeat || !isAutopilot(beat, frame.Component) || len(f.candidates) == maxCandidates ||
		(f.wanted != 0 && frame.System != f.wanted) {
		return
	}
	if len(f.candidates) == 0 && f.wanted == 0 {
		f.decideAt = now + listenTime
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
	v.Ambiguous = slices.ContainsFunc(rivals, func(c candidate) bool { return c.system != chosen.system })
	held := f.held
	*f = finder{}

	v.pin(now, chosen)
	for _, h := range held {
		v.Receive(h.at, h.frame)
	}
}

func (v *Vehicle) pin(now time.Duration, c candidate) {
	v.firmware, v.autopilot = &px4{}, c.beat.Autopilot
	if c.beat.Autopilot == common.MAV_AUTOPILOT_ARDUPILOTMEGA {
		v.firmware = &arduPilot{}
	}
	v.System, v.component, v.encoder.System = c.system, c.component, c.system
	v.Firmware = v.firmware.name()
	v.Multicopter = isMulticopter(c.beat.Type)
	v.Performance = v.firmware.performance(nil)
	v.streams.reset(v.firmware.streams(), now)
	v.notice("found %s at system %d, component %d", v.Firmware, c.system, c.component)
}

// isAutopilot looks past the autopilot field, which gimbals, trackers and some
// ground stations fill in as if they flew.
func isAutopilot(beat *common.MessageHeartbeat, component uint8) bool {
	switch beat.Type {
	case common.MAV_TYPE_GCS, common.MAV_TYPE_ANTENNA_TRACKER, common.MAV_TYPE_ONBOARD_CONTROLLER,
		common.MAV_TYPE_GIMBAL, common.MAV_TYPE_CAMERA, common.MAV_TYPE_ADSB:
		return false
	}
	return component != Component &&
		(beat.Autopilot == common.MAV_AUTOPILOT_PX4 || beat.Autopilot == common.MAV_AUTOPILOT_ARDUPILOTMEGA)
}

func isMulticopter(airframe common.MAV_TYPE) bool {
	switch airframe {
	case common.MAV_TYPE_QUADROTOR, common.MAV_TYPE_TRICOPTER, common.MAV_TYPE_HEXAROTOR, common.MAV_TYPE_OCTOROTOR,
		common.MAV_TYPE_DECAROTOR, common.MAV_TYPE_DODECAROTOR, common.MAV_TYPE_GENERIC_MULTIROTOR:
		return true
	}
	return false
}
