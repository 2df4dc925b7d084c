package link

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const outboxSize = 256 // packets in each queue

var errQueueFull = errors.New("the link's send queue is full")

// A packet is the data of one Send.
type packet struct {
	data    []byte
	queued  time.Time
	command bool // data begins with a flight command
}

// beginsWithCommand distinguishes flight commands from requests for telemetry.
func beginsWithCommand(data []byte) bool {
	const maxFrameSize = 280
	first, _ := wire.Cut(data[:min(len(data), maxFrameSize)])
	for _, frame := range new(wire.Scanner).Scan(nil, first) {
		switch m := frame.Message.(type) {
		case *common.MessageCommandInt:
			return true
		case *common.MessageCommandLong:
			return m.Command != common.MAV_CMD_SET_MESSAGE_INTERVAL && m.Command != common.MAV_CMD_REQUEST_MESSAGE
		}
	}
	return false
}

// An outbox queues packets for one peer, so that a slow peer delays no other. Flight commands have their own
// queue, so routine traffic can neither crowd them out nor delay them.
type outbox struct {
	commands, routine chan packet
	// writeNow, if there is one, writes a whole packet without waiting, or else none of it.
	writeNow func(data []byte) (written bool)

	queued   int64        // packets ever queued; only offer uses it
	finished atomic.Int64 // those that drain had written or dropped when it last ran out of work
}

func newOutbox(writeNow func([]byte) bool) *outbox {
	return &outbox{commands: make(chan packet, outboxSize), routine: make(chan packet, outboxSize), writeNow: writeNow}
}

// offer writes a packet itself if that overtakes no other, since waking drain's thread takes longer than a tick
// does. Calls must not overlap.
func (box *outbox) offer(p packet) bool {
	if box.writeNow != nil && box.finished.Load() == box.queued && box.writeNow(p.data) {
		return true
	}
	queue := box.routine
	if p.command {
		queue = box.commands
	}
	select {
	case queue <- p:
		box.queued++
		return true
	default:
		return false
	}
}

// A cutter splits off as much of a packet as should go in one write.
type cutter func(data []byte) (first, rest []byte)

func whole(data []byte) (first, rest []byte) { return data, nil }

// drain writes the packets that have not expired until write fails or ctx ends, and returns the reason. A
// command waits only for the write in progress and for earlier commands.
func (box *outbox) drain(ctx context.Context, cut cutter, write func([]byte) error) error {
	var begun []packet // in the order that they are to be finished
	for taken := int64(0); ctx.Err() == nil; {
		switch {
		case len(box.commands) > 0 && (len(begun) == 0 || !begun[0].command):
			begun = slices.Insert(begun, 0, <-box.commands)
			begun, taken = begun[:min(len(begun), outboxSize)], taken+1
		case len(begun) == 0:
			box.finished.Store(taken)
			select {
			case p := <-box.commands:
				begun = append(begun, p)
			case p := <-box.routine:
				begun = append(begun, p)
			case <-ctx.Done():
			}
			taken++
			continue
		}
		p := &begun[0]
		if time.Since(p.queued) > maxWait {
			begun = slices.Delete(begun, 0, 1)
			continue
		}
		first, rest := cut(p.data)
		if p.data, p.command = rest, p.command && beginsWithCommand(rest); len(rest) == 0 {
			begun = slices.Delete(begun, 0, 1)
		}
		if err := write(first); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}
