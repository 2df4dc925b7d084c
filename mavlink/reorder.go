package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	// On any link, a message may be overtaken by this much.
	leastReorderTime = 150 * time.Millisecond
	// A link is taken to reorder as badly as it has done within this time, up to a limit.
	reorderMemory, mostReorderTime = time.Minute, time.Second
)

// ReorderTime returns by how much a message may have been overtaken on the link.
func (t *Telemetry) ReorderTime(now time.Duration) time.Duration {
	return leastReorderTime + t.seenReorderTime(now)
}

// seenReorderTime is 0 on a link that keeps its frames in order.
func (t *Telemetry) seenReorderTime(now time.Duration) time.Duration {
	if lag, isRecent := t.overtakenBy.Fresh(now, reorderMemory); isRecent {
		return lag
	}
	return 0
}

// noteOvertaken takes the lag of a message whose timestamp is older than that of one before it.
func (t *Telemetry) noteOvertaken(now, lag time.Duration) {
	if lag = min(lag, mostReorderTime); lag >= t.seenReorderTime(now) {
		t.overtakenBy.set(now, lag)
	}
}

// modeReports follows the messages that give the mode. They have no timestamp, and one that was overtaken on the link
// would look like somebody undoing the change. If that is what it was, the next heartbeat says so.
type modeReports struct {
	current, previous uint32 // as custom_mode
	changedAt         time.Duration
	changedBy         uint8 // the sequence number of the frame that showed the change
	heard             int   // modes so far
}

func (r *modeReports) isOvertaken(t *Telemetry, now time.Duration, frame wire.Frame) bool {
	var mode uint32
	switch m := frame.Message.(type) {
	case *common.MessageHeartbeat:
		mode = m.CustomMode
	case *common.MessageCurrentMode:
		mode = m.CustomMode
	default:
		return false
	}
	if r.heard > 0 && mode == r.current {
		return false
	}
	// PX4 uses up half of the sequence numbers in 250 ms, so they tell nothing over the longer time of a link that reorders.
	mayBeOlder := int8(frame.Sequence-r.changedBy) < 0 || t.seenReorderTime(now) > 0
	if r.heard > 1 && mode == r.previous && now-r.changedAt < t.ReorderTime(now) && mayBeOlder {
		return true
	}
	*r = modeReports{current: mode, previous: r.current, changedAt: now, changedBy: frame.Sequence, heard: r.heard + 1}
	return false
}
