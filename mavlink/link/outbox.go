package link

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const outboxSize = 256 // packets in each queue

var errQueueFull = errors.New("the link's send queue is full")

// A packet is the flight commands of one Send, or the rest of it.
type packet struct {
	data   []byte
	queued time.Time
}

// CutCommands splits off the flight commands that data begins with. A link sends those ahead of whatever else
// waits, and keeps the order within each kind.
func CutCommands(data []byte) (commands, rest []byte) {
	for rest = data; len(rest) > 0; {
		frame, after := wire.Cut(rest)
		if !isFlightCommand(frame) {
			break
		}
		rest = after
	}
	return data[:len(data)-len(rest)], rest
}

// isFlightCommand distinguishes flight commands from requests for telemetry.
func isFlightCommand(data []byte) bool {
	const maxFrameSize = 280
	for _, frame := range new(wire.Scanner).Scan(nil, data[:min(len(data), maxFrameSize)]) {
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

	queued   int64        // packets ever queued; only put uses it
	finished atomic.Int64 // those that drain had written or dropped when it last ran out of work
}

func newOutbox(writeNow func([]byte) bool) *outbox {
	return &outbox{commands: make(chan packet, outboxSize), routine: make(chan packet, outboxSize), writeNow: writeNow}
}

// offer reports whether the data was taken or, if it has flight commands, whether those were. Calls must not overlap.
func (box *outbox) offer(data []byte) bool {
	commands, rest := CutCommands(data)
	tookCommands, tookRest := box.put(box.commands, commands), box.put(box.routine, rest)
	return tookCommands && (tookRest || len(commands) > 0)
}

// put writes a packet itself if that overtakes no other, since waking drain's thread takes longer than a tick does.
func (box *outbox) put(queue chan packet, data []byte) bool {
	if len(data) == 0 || box.writeNow != nil && box.finished.Load() == box.queued && box.writeNow(data) {
		return true
	}
	select {
	case queue <- packet{data, time.Now()}:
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
	var command, routine packet // what is left to write of each
	for taken := int64(0); ctx.Err() == nil; {
		switch {
		case len(command.data) == 0 && len(box.commands) > 0:
			command, taken = <-box.commands, taken+1
		case len(command.data) == 0 && len(routine.data) == 0:
			box.finished.Store(taken)
			select {
			case command = <-box.commands:
			case routine = <-box.routine:
			case <-ctx.Done():
			}
			taken++
			continue
		}
		p := &routine
		if len(command.data) > 0 {
			p = &command
		}
		if time.Since(p.queued) > maxWait {
			p.data = nil
			continue
		}
		first, rest := cut(p.data)
		if err := write(first); err != nil {
			return err
		}
		p.data = rest
	}
	return context.Cause(ctx)
}
