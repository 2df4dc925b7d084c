package flight

import (
	"errors"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Link carries one step's bytes between aircraft and supervisor, and returns what arrives.
type Link interface {
	Down(now time.Duration, fromAircraft []byte) []wire.Frame
	Up(now time.Duration, fromSupervisor []byte) []byte
}

// Wire is a link in memory.
type Wire struct {
	Delay time.Duration // each way
	Cut   bool

	down, up []parcel
	scanner  wire.Scanner
	frames   []wire.Frame
}

type parcel struct {
	dueAt time.Duration
	data  []byte
}

// Down implements Link.
func (w *Wire) Down(now time.Duration, data []byte) []wire.Frame {
	w.frames = w.scanner.Scan(w.frames[:0], w.carry(&w.down, now, data))
	return w.frames
}

// Up implements Link.
func (w *Wire) Up(now time.Duration, data []byte) []byte { return w.carry(&w.up, now, data) }

func (w *Wire) carry(queue *[]parcel, now time.Duration, data []byte) (arrived []byte) {
	if w.Cut {
		return nil
	}
	if w.Delay == 0 {
		return data
	}
	*queue = append(*queue, parcel{now + w.Delay, slices.Clone(data)})
	for len(*queue) > 0 && (*queue)[0].dueAt <= now {
		arrived, *queue = append(arrived, (*queue)[0].data...), (*queue)[1:]
	}
	return arrived
}

// A datagram that takes longer than this to cross the loopback counts as lost.
const loopbackTimeout = time.Second

// Loopback is the daemon's own UDP link, on 127.0.0.1. Each step waits for its datagram,
// so simulated time can run as fast as the sockets allow.
type Loopback struct {
	companion *link.Link
	autopilot net.Conn
	buffer    [1 << 16]byte
}

// OpenLoopback opens both ends on free ports.
func OpenLoopback() (*Loopback, error) {
	address, err := link.Parse("udpin://127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	companion, err := link.Open(address)
	if err != nil {
		return nil, err
	}
	autopilot, err := net.Dial("udp", strings.TrimPrefix(companion.Address().String(), "udpin://"))
	if err != nil {
		return nil, errors.Join(err, companion.Close())
	}
	return &Loopback{companion: companion, autopilot: autopilot}, nil
}

// Close closes both ends.
func (l *Loopback) Close() error { return errors.Join(l.autopilot.Close(), l.companion.Close()) }

// Down implements Link.
func (l *Loopback) Down(_ time.Duration, data []byte) []wire.Frame {
	if len(data) == 0 {
		return nil
	}
	if _, err := l.autopilot.Write(data); err != nil {
		return nil
	}
	for timeout := time.After(loopbackTimeout); ; {
		select {
		case event := <-l.companion.Events():
			if event.Frames != nil {
				return event.Frames
			}
		case <-timeout:
			return nil
		}
	}
}

// Up implements Link.
func (l *Loopback) Up(_ time.Duration, data []byte) []byte {
	if len(data) == 0 || l.companion.Send(data) != nil || l.autopilot.SetReadDeadline(time.Now().Add(loopbackTimeout)) != nil {
		return nil
	}
	n, _ := l.autopilot.Read(l.buffer[:])
	return l.buffer[:n]
}
