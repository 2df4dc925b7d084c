// Package link carries MAVLink over UDP, TCP or a serial port, on Linux and macOS.
//
// A link reconnects by itself and never makes its user wait. In both directions it
// prefers losing data to delivering it late: old telemetry misleads, and an old
// flight command is dangerous.
package link

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	maxWait      = 500 * time.Millisecond // in a queue, in either direction
	stallTimeout = time.Second            // for a port to take what is written
	retryPause   = 500 * time.Millisecond
	maxPeers     = 16
	maxSendSize  = 65507 // the largest UDP datagram
	readSize     = 64 << 10
)

// Event is exactly one of: frames that arrived, the link coming up, or the link
// going down. A link is up while it has someone to send to, so one that listens
// comes up with its first peer and goes down with its last.
type Event struct {
	Frames  []wire.Frame
	Arrived time.Time // when the frames were read, or the change was seen
	Up      bool
	Down    error // why, in an operator's words; repeated only if the reason changes
}

// Link is an open link. Its methods may be called from any goroutine.
type Link struct {
	address Address
	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	workers sync.WaitGroup
	receive func(Event)
	events  chan Event
	closed  sync.Once

	changing sync.Mutex // keeps Up and Down in order, and leaves mu free for receive to Send
	mu       sync.Mutex
	outboxes map[*outbox]struct{} // one for each peer
	down     error                // the reason last announced, until the link comes up
}

// Open starts a link. It fails only if it cannot listen on the address; any other
// trouble is a Down event, and the link keeps trying.
func Open(address Address) (*Link, error) {
	l := newLink(address)
	relay := newRelay()
	l.events, l.receive = relay.out, func(event Event) { relay.pass(l.ctx, event) }
	l.workers.Go(func() { relay.run(l.ctx) })
	return l.start()
}

// OpenFunc is Open with a callback, which avoids waking a goroutine for each event; that costs more than the
// read. The reading goroutines call receive, possibly concurrently, and wait for it to return. It may call
// Send but not Close. Events delivers nothing.
func OpenFunc(address Address, receive func(Event)) (*Link, error) {
	l := newLink(address)
	l.receive = receive
	return l.start()
}

func newLink(address Address) *Link {
	l := &Link{address: address, events: make(chan Event), outboxes: map[*outbox]struct{}{}}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	return l
}

func (l *Link) start() (*Link, error) {
	var err error
	switch l.address.scheme {
	case "udpin":
		err = l.listenUDP()
	case "udpout":
		err = l.dialUDP()
	case "tcpin":
		err = l.listenTCP()
	case "tcpout":
		l.workers.Go(func() { l.keepConnected(dialTCP) })
	case "serial":
		l.workers.Go(func() { l.keepConnected(openSerial) })
	default:
		err = errors.New("no address: " + spellings)
	}
	if err != nil {
		l.cancel()
		return nil, fmt.Errorf("cannot open %s: %w", l.address, explain(err))
	}
	return l, nil
}

// Address returns the link's address, with the port it took if asked for port 0.
func (l *Link) Address() Address { return l.address }

// Events returns the link's events, in order. A receiver that falls behind loses
// the oldest frames. Close closes the channel.
func (l *Link) Events() <-chan Event { return l.events }

// Send sends or queues a copy of data, which should be whole frames, for every peer. It
// never blocks, and fails if no peer's queue took the data. What cannot leave
// within half a second, or before the link goes down or closes, is dropped.
// The flight commands that data begins with go ahead of whatever else waits.
func (l *Link) Send(data []byte) error {
	if len(data) > maxSendSize {
		return fmt.Errorf("cannot send %d bytes at once: the limit is %d", len(data), maxSendSize)
	}
	data = bytes.Clone(data)

	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.ctx.Err() != nil:
		return errors.New("the link is closed")
	case l.down != nil:
		return fmt.Errorf("the link is down: %w", l.down)
	case len(l.outboxes) == 0:
		return errors.New("the link has no peer yet")
	}
	err := errQueueFull
	for box := range l.outboxes {
		if box.offer(data) {
			err = nil
		}
	}
	return err
}

// Close stops the link and waits for its goroutines. It may be called again.
func (l *Link) Close() error {
	l.cancel()
	l.workers.Wait()
	l.closed.Do(func() { close(l.events) })
	return nil
}

// attach adds a peer. Its outbox is new, so it gets nothing that was sent before.
func (l *Link) attach(writeNow func([]byte) bool) *outbox {
	box := newOutbox(writeNow)
	l.change(Event{Up: true}, func() bool {
		l.outboxes[box], l.down = struct{}{}, nil
		return len(l.outboxes) == 1
	})
	return box
}

// detach removes a peer.
func (l *Link) detach(box *outbox, cause error) {
	l.mu.Lock()
	delete(l.outboxes, box)
	l.mu.Unlock()
	l.fail(cause)
}

// fail reports why the link is down, unless a peer remains or the reason is unchanged.
func (l *Link) fail(cause error) {
	cause = fmt.Errorf("%s: %w", l.address, explain(cause))
	l.change(Event{Down: cause}, func() bool {
		if len(l.outboxes) > 0 || l.down != nil && l.down.Error() == cause.Error() {
			return false
		}
		l.down = cause
		return true
	})
}

// change runs apply under the lock, and publishes event if apply reports a change of state.
func (l *Link) change(event Event, apply func() (isNews bool)) {
	l.changing.Lock()
	defer l.changing.Unlock()
	l.mu.Lock()
	isNews := apply()
	l.mu.Unlock()
	if isNews {
		l.publish(event)
	}
}

func (l *Link) publish(event Event) {
	if l.ctx.Err() != nil {
		return // closing is not a fault to report
	}
	event.Arrived = time.Now()
	l.receive(event)
}

// retry runs attempt again and again, with a pause between, until the link closes.
func (l *Link) retry(attempt func()) {
	for {
		attempt()
		select {
		case <-time.After(retryPause):
		case <-l.ctx.Done():
			return
		}
	}
}

// closeAtEnd calls release when the link closes, and makes Close wait for it.
func (l *Link) closeAtEnd(release func() error) {
	l.workers.Go(func() {
		<-l.ctx.Done()
		_ = release() // the socket is gone either way
	})
}
