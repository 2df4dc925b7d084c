package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Longer than any round trip that we would command over, so an answer has one question.
const probePeriod = 2 * time.Second

// probe asks the autopilot for the time, and times the answer. Unlike TIMESYNC it goes
// the way a command goes, and no ground station answers it.
type probe struct {
	asked  Reading[struct{}]
	nextAt time.Duration
	turn   int

	forTime, forVersion wire.Prepared
}

func (p *probe) poll(v *Vehicle, now time.Duration) {
	// The answers in a recording are to somebody else's questions.
	if now >= p.nextAt && !v.recorded {
		p.nextAt = now + probePeriod
		const startUpTurns = 2
		if p.asked.Known && (v.RoundTrip.Known || p.turn > startUpTurns) {
			v.Unanswered.set(now, struct{}{})
		}
		p.asked.set(now, struct{}{})
		p.ask(v)
	}
}

// ask gives every other turn to the firmware's version, for as long as that is unknown.
func (p *probe) ask(v *Vehicle) {
	if p.forTime.Payload == nil {
		p.forTime = wire.Prepare(v.commandLong(common.MAV_CMD_REQUEST_MESSAGE, float32(idOf[*common.MessageSystemTime]())))
		p.forVersion = wire.Prepare(v.commandLong(common.MAV_CMD_REQUEST_MESSAGE, float32(idOf[*common.MessageAutopilotVersion]())))
	}
	if p.turn++; p.turn%2 == 0 && !v.evidence.versionHeard {
		v.repeat(p.forVersion)
	} else {
		v.repeat(p.forTime)
	}
}

// acknowledged believes a longer round trip at once, and a shorter one by degrees.
func (p *probe) acknowledged(v *Vehicle, now time.Duration, ack *common.MessageCommandAck) {
	if ack.Command != common.MAV_CMD_REQUEST_MESSAGE || ack.TargetComponent != v.OwnComponent() || !p.asked.Known {
		return
	}
	took := now - p.asked.At
	p.asked.Known = false
	v.RoundTrip.set(now, max(took, (v.RoundTrip.Value+took)/2))
}
