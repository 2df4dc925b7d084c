package link

import (
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func listenTCP(t *testing.T, address string) *net.TCPListener {
	listener, err := net.Listen("tcp", address)
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener.(*net.TCPListener)
}

func accept(t *testing.T, listener *net.TCPListener) net.Conn {
	require.NoError(t, listener.SetDeadline(time.Now().Add(patience)))
	conn, err := listener.Accept()
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestTCPOutSaysOnceWhyItIsDownAndRecovers(t *testing.T) {
	t.Parallel()
	listener := listenTCP(t, "127.0.0.1:0")
	l := open(t, "tcpout://"+listener.Addr().String())
	far := accept(t, listener)
	expectUp(t, l)
	exchange(t, l, far)

	write(t, far, beat(1001)[:12]) // must not join up with the next connection's bytes
	listener.Close()
	far.Close()
	expectDown(t, l, "the other end closed the connection")
	expectDown(t, l, "connection refused")
	require.ErrorContains(t, l.Send(beat(9)), "the link is down")
	expectQuietRetries(t, l)

	far = accept(t, listenTCP(t, listener.Addr().String()))
	expectUp(t, l)
	write(t, far, beat(1001)[12:])
	write(t, far, beat(2))
	expectFrame(t, l, beat(2))
	exchange(t, l, far)
}

func TestStalledTCPPeerIsDroppedWithAllThatWaitedForIt(t *testing.T) {
	t.Parallel()
	listener := listenTCP(t, "127.0.0.1:0")
	l := open(t, "tcpout://"+listener.Addr().String())
	accept(t, listener)
	expectUp(t, l)
	stall(t, l)
	expectDown(t, l, "not responding")

	far := accept(t, listener)
	expectUp(t, l)
	exchange(t, l, far)
}

func TestTCPInServesClientsBesideAndAfterEachOther(t *testing.T) {
	l := open(t, "tcpin://127.0.0.1:0")
	require.ErrorContains(t, l.Send(beat(0)), "no peer yet")
	first := connect(t, "tcp", l)
	expectUp(t, l)
	exchange(t, l, first)

	second := connect(t, "tcp", l)
	exchange(t, l, second)
	expectBytes(t, first, beat(1002))

	first.Close()
	exchange(t, l, second)
	second.Close()
	expectDown(t, l, "closed the connection")

	third := connect(t, "tcp", l)
	expectUp(t, l)
	exchange(t, l, third)
}

func TestIdleTCPClientsCannotCrowdOutThoseThatSpeak(t *testing.T) {
	l := open(t, "tcpin://127.0.0.1:0")
	autopilot := connect(t, "tcp", l)
	expectUp(t, l)
	exchange(t, l, autopilot)
	for range 3 * maxPeers {
		connect(t, "tcp", l)
	}
	exchange(t, l, connect(t, "tcp", l))
	expectBytes(t, autopilot, beat(1002))
	require.Eventually(t, func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		return len(l.outboxes) == maxPeers
	}, patience, time.Millisecond)
}
