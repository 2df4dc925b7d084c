package link

import (
	"net/netip"

	"golang.org/x/sys/unix"
)

func limitRetransmission(fd int) error {
	return unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_RXT_CONNDROPTIME, int(unacknowledgedTimeout.Seconds()))
}

func discardBuffers(fd int) error { return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, unix.TCIOFLUSH) }

func readDatagram(fd uintptr, buffer []byte) (n int, from netip.AddrPort, err error) {
	n, address, err := unix.Recvfrom(int(fd), buffer, unix.MSG_DONTWAIT)
	switch a := address.(type) {
	case *unix.SockaddrInet4:
		from = netip.AddrPortFrom(netip.AddrFrom4(a.Addr), uint16(a.Port))
	case *unix.SockaddrInet6:
		from = netip.AddrPortFrom(zoned(a.Addr, a.ZoneId), uint16(a.Port))
	}
	return n, from, err
}

func sendDatagram(fd int, data []byte, to netip.AddrPort) error {
	if to.Addr().Is4() {
		return unix.Sendto(fd, data, unix.MSG_DONTWAIT, &unix.SockaddrInet4{Port: int(to.Port()), Addr: to.Addr().As4()})
	}
	return unix.Sendto(fd, data, unix.MSG_DONTWAIT, &unix.SockaddrInet6{Port: int(to.Port()), Addr: to.Addr().As16()})
}
