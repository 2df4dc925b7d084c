package link

import (
	"context"
	"errors"
	"time"
)

const outboxSize = 256

var errQueueFull = errors.New("the link's send queue is full")

// A parcel is the data of one Send.
type parcel struct {
	data   []byte
	queued time.Time
}

// An outbox queues parcels for one peer, so that a slow peer delays no other.
type outbox chan parcel

func (box outbox) offer(p parcel) bool {
	select {
	case box <- p:
		return true
	default:
		return false
	}
}

// drain writes the parcels that are still fresh until write fails or ctx ends,
// and returns the reason.
func (box outbox) drain(ctx context.Context, write func([]byte) error) error {
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case p := <-box:
			if time.Since(p.queued) > maxWait {
				continue
			}
			if err := write(p.data); err != nil {
				return err
			}
		}
	}
}
