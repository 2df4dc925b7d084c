package link

import (
	"context"
	"slices"
	"sync/atomic"
)

const (
	maxBacklogFrames  = 8192 // more than one event holds
	maxBacklogChanges = 16
)

// A relay passes events on without ever making their sender wait for their receiver.
type relay struct {
	in, out chan Event
	held    atomic.Int64 // events given to run, and not yet received or dropped
}

func newRelay() *relay { return &relay{in: make(chan Event), out: make(chan Event)} }

// pass hands the event directly to a waiting receiver if no older event is queued, because waking the relay's
// goroutine costs more than reading a frame.
func (r *relay) pass(ctx context.Context, event Event) {
	if r.held.Load() == 0 {
		select {
		case r.out <- event:
			return
		default:
		}
	}
	r.held.Add(1)
	select {
	case r.in <- event:
	case <-ctx.Done():
	}
}

func (r *relay) run(ctx context.Context) {
	var waiting backlog
	for {
		var receiver chan<- Event // nil while there is nothing to give
		var oldest Event
		counted := len(waiting.events)
		if counted > 0 {
			receiver, oldest = r.out, waiting.events[0]
		}
		select {
		case event := <-r.in:
			counted++
			waiting.add(event)
		case receiver <- oldest:
			waiting.remove(0)
		case <-ctx.Done():
			return
		}
		r.held.Add(int64(len(waiting.events) - counted))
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
