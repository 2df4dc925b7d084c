package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Longer than any round trip that we would command over, so an answer has one question.
const probePeriod = 2 * time.Second

// An autopilot that has not been told the date counts from 1970 or 2000.
var earliestDate = time.Date(2010, time.January, 1, 0, 0, 0, 0, time.UTC)

// probe asks the autopilot for the time, and times the answer. Unlike TIMESYNC it goes
// the way a command goes, and no ground station answers it.
type probe struct {
	asked    Reading[struct{}]
	nextAt   time.Duration
	question wire.Prepared
}

func (p *probe) poll(v *Vehicle, now time.Duration) {
	// The answers in a recording are to somebody else's questions.
	if now >= p.nextAt && !v.downloads.readOnce {
		p.nextAt = now + probePeriod
		if p.asked.Known && v.RoundTrip.Known {
			v.Unanswered.set(now, struct{}{})
		}
		p.asked.set(now, struct{}{})
		if p.question.Payload == nil {
			p.question = wire.Prepare(v.commandLong(common.MAV_CMD_REQUEST_MESSAGE, float32(idOf[*common.MessageSystemTime]())))
		}
		v.repeat(p.question)
	}
}

// acknowledged believes a longer round trip at once, and a shorter one by degrees.
func (p *probe) acknowledged(v *Vehicle, now time.Duration, ack *common.MessageCommandAck) {
	if ack.Command != common.MAV_CMD_REQUEST_MESSAGE || ack.TargetComponent != Component || !p.asked.Known {
		return
	}
	took := now - p.asked.At
	p.asked.Known = false
	v.RoundTrip.set(now, max(took, (v.RoundTrip.Value+took)/2))
}

func (v *Vehicle) decodeDate(now time.Duration, m *common.MessageSystemTime) {
	if date := time.UnixMicro(int64(m.TimeUnixUsec)); v.GNSS.Value.Fix && date.After(earliestDate) {
		v.date.set(now, date.UTC())
	}
}

// Date returns the time by GNSS, or the zero time if that is not known.
func (t *Telemetry) Date(now time.Duration) time.Time {
	if !t.date.Known {
		return time.Time{}
	}
	return t.date.Value.Add(now - t.date.At)
}
