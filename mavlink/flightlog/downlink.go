package flightlog

import (
	"cmp"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// About the periods at which the daemon asks for its streams.
const (
	positionPeriod = 100 * time.Millisecond
	fastPeriod     = 250 * time.Millisecond
	statusPeriod   = 500 * time.Millisecond
	slowPeriod     = time.Second
)

const (
	// Frames wait this long before they are read, because a log tells of some things only afterwards.
	hindsight = 30 * time.Second
	// That bounds memory only while the clock runs.
	maxWaitingFrames = 8192
)

// A pace thins one stream to a period.
type pace struct {
	next    time.Duration
	started bool
}

// downlink holds the frames that the autopilot would have sent, until they are read.
type downlink struct {
	now     time.Duration
	waiting []wire.Record
	read    time.Duration // the time of the last frame read

	system uint8 // as the log states it
	sender uint8 // the system of the frames read so far, which must not change
}

// isDue reports whether to send a stream's next message now. One may be early by half a period if another
// was late, so that jitter does not halve a topic which is logged at that period.
func (d *downlink) isDue(p *pace, period time.Duration) bool {
	if p.started && d.now < p.next {
		return false
	}
	if !p.started {
		*p = pace{d.now - period/2, true}
	}
	p.next = max(p.next, d.now-period/2) + period
	return true
}

// send queues a message from the autopilot.
func (d *downlink) send(m message.Message) {
	d.waiting = append(d.waiting, wire.Record{At: d.now, Frame: wire.Frame{Component: uint8(common.MAV_COMP_ID_AUTOPILOT1), Message: m}})
}

// hasSettled reports whether there is a frame that nothing later in the log can change.
func (d *downlink) hasSettled() bool {
	return len(d.waiting) > 0 && (d.now-d.waiting[0].At > hindsight || len(d.waiting) > maxWaitingFrames)
}

func (d *downlink) receive() (record wire.Record, sent bool) {
	if len(d.waiting) == 0 {
		return record, false
	}
	record, d.waiting = d.waiting[0], d.waiting[1:]
	d.read, d.sender = record.At, cmp.Or(d.sender, d.system, 1)
	if record.Frame.System = d.sender; isFromStation(record) {
		record.Frame.System = stationSystem(d.sender)
	}
	return record, true
}

// A state is a message that is sent when it changes, and at a period in between.
type state[T comparable] struct {
	sent T
	pace pace
}

// isDue reports whether a value is to be sent now.
func (s *state[T]) isDue(d *downlink, value T, period time.Duration) bool {
	if value != s.sent {
		s.sent, s.pace.started = value, false
	}
	return d.isDue(&s.pace, period)
}
