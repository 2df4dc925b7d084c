package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Longer than any usable round trip, so that each ACK matches exactly one request.
const probePeriod = 2 * time.Second

// probe measures the round trip by requesting SYSTEM_TIME. Unlike TIMESYNC, the request takes the same path as
// a command, and no GCS answers it.
type probe struct {
	asked   Reading[struct{}]
	nextAt  time.Duration
	turn    int
	isTimed bool // by an ACK

	forTime, forVersion wire.Prepared
}

func (p *probe) poll(v *Vehicle, now time.Duration) {
	// In a replay, the ACKs answer another program's requests.
	if now >= p.nextAt && !v.recorded {
		p.nextAt = now + probePeriod
		const startUpTurns = 2
		if p.asked.Known && (v.RoundTrip.Known || p.turn > startUpTurns) {
			v.Unanswered.set(now, struct{}{})
			// Taken for a fast one, a slow link that passes no ACK would make our own commands look like somebody else's.
			if replyTime := v.downloads.replyTime; !p.isTimed && replyTime > slowRoundTrip {
				v.RoundTrip.set(now, replyTime)
			}
		}
		p.asked.set(now, struct{}{})
		p.ask(v)
	}
}

// ask requests AUTOPILOT_VERSION instead on every other turn, until the version is known.
func (p *probe) ask(v *Vehicle) {
	if p.forTime.Payload == nil {
		p.forTime = wire.Prepare(v.commandLong(common.MAV_CMD_REQUEST_MESSAGE, float32(idOf[*common.MessageSystemTime]())))
		p.forVersion = wire.Prepare(v.commandLong(common.MAV_CMD_REQUEST_MESSAGE, float32(idOf[*common.MessageAutopilotVersion]())))
	}
	if p.turn++; p.turn%2 == 0 && !v.sinceBoot.versionHeard {
		v.sendPrepared(p.forVersion)
	} else {
		v.sendPrepared(p.forTime)
	}
}

// acknowledged raises the round-trip estimate at once and lowers it gradually, to stay conservative.
func (p *probe) acknowledged(v *Vehicle, now time.Duration, ack *common.MessageCommandAck) {
	if ack.Command != common.MAV_CMD_REQUEST_MESSAGE || ack.TargetComponent != v.OwnComponent() || !p.asked.Known {
		return
	}
	took := now - p.asked.At
	p.asked.Known, p.isTimed = false, true
	v.RoundTrip.set(now, max(took, (v.RoundTrip.Value+took)/2))
}
