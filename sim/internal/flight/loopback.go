package flight

import (
	"errors"
	"net"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// A datagram that takes longer than this to cross the loopback counts as lost.
const loopbackTimeout = time.Second

// loopback is the daemon's own UDP link, on 127.0.0.1. Each step waits for its datagram,
// so simulated time can run as fast as the sockets allow.
type loopback struct {
	companion *link.Link
	autopilot net.Conn
	buffer    [1 << 16]byte
}

func openLoopback() (*loopback, error) {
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
	return &loopback{companion: companion, autopilot: autopilot}, nil
}

func (l *loopback) close() error { return errors.Join(l.autopilot.Close(), l.companion.Close()) }

func (l *loopback) down(data []byte) []wire.Frame {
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

func (l *loopback) up(data []byte) []byte {
	if len(data) == 0 || l.companion.Send(data) != nil || l.autopilot.SetReadDeadline(time.Now().Add(loopbackTimeout)) != nil {
		return nil
	}
	n, _ := l.autopilot.Read(l.buffer[:])
	return l.buffer[:n]
}
