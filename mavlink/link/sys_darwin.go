package link

import "golang.org/x/sys/unix"

func limitRetransmission(fd int) error {
	return unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_RXT_CONNDROPTIME, int(unacknowledgedTimeout.Seconds()))
}

func discardBuffers(fd int) error { return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, unix.TCIOFLUSH) }
