package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const (
	// On any link, one message may be overtaken by this much by one of another kind.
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
	changedBy         uint32 // the id of the message that showed the change
	heard             int    // modes so far
}

func (r *modeReports) isOvertaken(t *Telemetry, now time.Duration, m message.Message) bool {
	var mode uint32
	switch m := m.(type) {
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
	within := t.ReorderTime(now)
	if m.GetID() == r.changedBy && t.seenReorderTime(now) == 0 {
		within = 0
	}
	if r.heard > 1 && mode == r.previous && now-r.changedAt < within {
		return true
	}
	*r = modeReports{current: mode, previous: r.current, changedAt: now, changedBy: m.GetID(), heard: r.heard + 1}
	return false
}
