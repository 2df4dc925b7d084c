package link

import (
	"context"
	"slices"
)

const (
	maxBacklogFrames  = 8192 // more than the largest datagram holds
	maxBacklogChanges = 16
)

// relay passes events on without ever making their sender wait for their receiver.
func relay(ctx context.Context, in <-chan Event, out chan<- Event) {
	defer close(out)
	var waiting backlog
	for {
		var receiver chan<- Event // nil while there is nothing to give
		var oldest Event
		if len(waiting.events) > 0 {
			receiver, oldest = out, waiting.events[0]
		}
		select {
		case event := <-in:
			waiting.add(event)
		case receiver <- oldest:
			waiting.remove(0)
		case <-ctx.Done():
			return
		}
	}
}

// A backlog holds the events not yet received. New frames push out old frames,
// but never news of the link going up or down.
type backlog struct {
	events          []Event
	frames, changes int
}

func hasFrames(e Event) bool { return len(e.Frames) > 0 }
func isChange(e Event) bool  { return !hasFrames(e) }

func (b *backlog) add(event Event) {
	b.events = append(b.events, event)
	b.count(event, +1)
	if b.changes > maxBacklogChanges {
		b.remove(slices.IndexFunc(b.events, isChange))
	}
	for b.frames > 0 {
		oldest := slices.IndexFunc(b.events, hasFrames)
		if b.frames <= maxBacklogFrames && event.Arrived.Sub(b.events[oldest].Arrived) <= maxWait {
			break
		}
		b.remove(oldest)
	}
}

// remove closes the gap from the front, where i nearly always is.
func (b *backlog) remove(i int) {
	b.count(b.events[i], -1)
	copy(b.events[1:], b.events[:i])
	b.events[0] = Event{}
	b.events = b.events[1:]
}

func (b *backlog) count(event Event, sign int) {
	b.frames += sign * len(event.Frames)
	if isChange(event) {
		b.changes += sign
	}
}
