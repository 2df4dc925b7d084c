package link

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"sync/atomic"
	"time"
)

// Neither kind of UDP link connects its socket, so the ICMP errors of a peer that
// is restarting never reach it.

const (
	peerTimeout = 10 * time.Second
	sweepPeriod = time.Second
)

var errPeerSilent = fmt.Errorf("no MAVLink has arrived for %v", peerTimeout)

// listenUDP answers every peer that has lately sent a frame.
func (l *Link) listenUDP() error {
	conn, err := net.ListenPacket(l.address.network("udp"), l.address.hostPort())
	if err != nil {
		return err
	}
	socket := conn.(*net.UDPConn)
	l.address.number = socket.LocalAddr().(*net.UDPAddr).Port
	senders := newUDPSenders(func(to netip.AddrPort) (stop func()) {
		box := l.attach(datagramsTo(socket, to))
		ctx, cancel := context.WithCancel(l.ctx)
		l.workers.Go(func() {
			_ = box.drain(ctx, whole, func(data []byte) error {
				_ = writeDatagram(socket, data, to) // a peer out of reach falls silent, and expires
				return nil
			})
		})
		return func() {
			cancel()
			l.detach(box, errPeerSilent)
		}
	})
	l.receiveDatagrams(socket, senders, func(netip.AddrPort) bool { return true })
	return nil
}

// dialUDP sends to one target from one socket for the link's whole life, because
// PX4 keeps answering the first port that it heard.
func (l *Link) dialUDP() error {
	socket, err := net.ListenUDP(l.address.network("udp"), nil)
	if err != nil {
		return err
	}
	var target atomic.Pointer[netip.AddrPort]
	senders := newUDPSenders(func(netip.AddrPort) func() { return func() {} })
	l.receiveDatagrams(socket, senders, func(from netip.AddrPort) bool {
		to := target.Load()
		return to != nil && answersFor(*to, from)
	})
	l.workers.Go(func() {
		l.retry(func() {
			to, err := route(l.ctx, l.address)
			if err != nil {
				l.fail(err)
				return
			}
			target.Store(&to)
			box := l.attach(datagramsTo(socket, to))
			l.detach(box, box.drain(l.ctx, whole, func(data []byte) error { return writeDatagram(socket, data, to) }))
		})
	})
	return nil
}

// route resolves address and checks that there is a way to it, sending it nothing.
func route(ctx context.Context, address Address) (netip.AddrPort, error) {
	dialer := net.Dialer{Timeout: dialTimeout}
	conn, err := dialer.DialContext(ctx, address.network("udp"), address.hostPort())
	if err != nil {
		return netip.AddrPort{}, err
	}
	defer conn.Close()
	to := conn.RemoteAddr().(*net.UDPAddr).AddrPort()
	return netip.AddrPortFrom(to.Addr().Unmap(), to.Port()), nil
}

// answersFor reports whether a datagram may be the target's. A router answers from
// another port; a host with two addresses, or found by broadcast, from another address.
func answersFor(target, from netip.AddrPort) bool {
	return from.Addr().WithZone("") == target.Addr().WithZone("") ||
		from.Port() == target.Port() && from.Addr().IsLoopback() == target.Addr().IsLoopback()
}

func writeDatagram(socket *net.UDPConn, data []byte, to netip.AddrPort) error {
	if err := socket.SetWriteDeadline(time.Now().Add(stallTimeout)); err != nil {
		return err
	}
	_, err := socket.WriteToUDPAddrPort(data, to)
	return err
}

// datagramsTo returns an outbox's writeNow. A full buffer or any other trouble is left to writeDatagram, and so is
// an address whose interface would have to be looked up.
func datagramsTo(socket *net.UDPConn, to netip.AddrPort) func([]byte) bool {
	if to.Addr().Zone() != "" {
		return nil
	}
	return func(data []byte) bool {
		return control(socket, func(fd int) error { return sendDatagram(fd, data, to) }) == nil
	}
}
