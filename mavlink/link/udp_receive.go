package link

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// maxBurst limits the datagrams, and the frames, read into one event.
const maxBurst = 64

// A udpReceiver makes one event of the datagrams that are waiting together. PX4 sends
// one for each frame, and waking the link's user costs far more than decoding.
type udpReceiver struct {
	link    *Link
	socket  *net.UDPConn
	senders *udpSenders
	accepts func(netip.AddrPort) bool
	buffer  []byte
}

// receiveDatagrams starts reading socket, which it closes with the link.
func (l *Link) receiveDatagrams(socket *net.UDPConn, senders *udpSenders, accepts func(netip.AddrPort) bool) {
	r := udpReceiver{l, socket, senders, accepts, make([]byte, readSize)}
	l.closeAtEnd(socket.Close)
	l.workers.Go(func() {
		l.retry(func() {
			for errors.Is(r.receiveFor(sweepPeriod), os.ErrDeadlineExceeded) {
				senders.expire(time.Now())
			}
		})
	})
}

func (r udpReceiver) receiveFor(period time.Duration) error {
	raw, err := r.socket.SyscallConn()
	if err != nil {
		return err
	}
	var readErr error
	read := func(fd uintptr) (done bool) {
		if readErr = r.readBurst(fd); errors.Is(readErr, syscall.EAGAIN) {
			readErr = nil
			return false
		}
		return true
	}
	for err = r.socket.SetReadDeadline(time.Now().Add(period)); err == nil; {
		err = raw.Read(read)
		err = cmp.Or(err, readErr)
	}
	return err
}

func (r udpReceiver) readBurst(fd uintptr) (err error) {
	var room [maxBurst]wire.Frame
	frames, now := room[:0], time.Now()
	for i := 0; i < maxBurst && len(frames) < maxBurst && err == nil; i++ {
		var n int
		var from netip.AddrPort
		if n, from, err = readDatagram(fd, r.buffer); err == nil && r.accepts(from) {
			frames = r.senders.scan(frames, from, r.buffer[:n], now)
		}
	}
	if len(frames) > 0 {
		r.link.publish(Event{Frames: slices.Clone(frames)})
	}
	return err
}

// zoned returns an IPv6 address with the number of its interface, if it has one.
func zoned(address [16]byte, zone uint32) netip.Addr {
	if zone == 0 {
		return netip.AddrFrom16(address)
	}
	return netip.AddrFrom16(address).WithZone(strconv.Itoa(int(zone)))
}
