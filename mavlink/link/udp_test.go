package link

import (
	"bytes"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

func connect(t *testing.T, protocol string, l *Link) net.Conn {
	t.Helper()
	conn, err := net.Dial(protocol, l.Address().hostPort())
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestUDPInAnswersEveryPeerAndOutlivesThem(t *testing.T) {
	l := open(t, "udpin://127.0.0.1:0")
	first, second := connect(t, "udp", l), connect(t, "udp", l)
	require.ErrorContains(t, l.Send(beat(0)), "no peer yet")

	write(t, first, beat(1)[:12]) // finished after another sender's frame
	write(t, second, beat(2))
	write(t, first, beat(1)[12:])
	expectUp(t, l)
	frames := next(t, l).Frames
	if len(frames) == 1 { // they did not arrive in one burst
		frames = append(frames, next(t, l).Frames...)
	}
	require.Equal(t, new(wire.Scanner).Scan(nil, slices.Concat(beat(2), beat(1))), frames)

	data := beat(3)
	require.NoError(t, l.Send(data))
	clear(data)
	expectBytes(t, first, beat(3))
	expectBytes(t, second, beat(3))

	first.Close() // sending to it now brings ICMP errors
	for range 3 {
		exchange(t, l, second)
	}
	exchange(t, l, connect(t, "udp", l))
}

func TestLargestDatagramIsReadWhole(t *testing.T) {
	l := open(t, "udpin://127.0.0.1:0")
	far := connect(t, "udp", l)
	require.NoError(t, far.(*net.UDPConn).SetWriteBuffer(2*maxSendSize))
	count := maxSendSize / len(beat(1))
	write(t, far, bytes.Repeat(beat(1), count))
	expectUp(t, l)
	assert.Len(t, next(t, l).Frames, count)
	assert.ErrorContains(t, l.Send(make([]byte, maxSendSize+1)), "limit")
}

func TestUDPOutKeepsItsPortWhileThePeerRestarts(t *testing.T) {
	listen := func(address string) net.PacketConn {
		conn, err := net.ListenPacket("udp4", address)
		require.NoError(t, err)
		t.Cleanup(func() { conn.Close() })
		require.NoError(t, conn.SetDeadline(time.Now().Add(patience)))
		return conn
	}
	far := listen("127.0.0.1:0")
	l := open(t, "udpout://"+far.LocalAddr().String())
	expectUp(t, l)
	roundTrip := func() string {
		require.NoError(t, l.Send(beat(1)))
		buffer := make([]byte, 100)
		n, from, err := far.ReadFrom(buffer)
		require.NoError(t, err)
		_, err = far.WriteTo(buffer[:n], from)
		require.NoError(t, err)
		expectFrame(t, l, beat(1))
		return from.String()
	}
	before := roundTrip()

	far.Close()
	require.NoError(t, l.Send(beat(2)))
	require.NoError(t, l.Send(beat(2)))
	expectQuietRetries(t, l)
	far = listen(far.LocalAddr().String())
	assert.Equal(t, before, roundTrip())
}

func TestUDPOutHearsOnlyItsTarget(t *testing.T) {
	for _, test := range []struct {
		target, from string
		want         bool
	}{
		{"192.0.2.1:14580", "192.0.2.1:40000", true},
		{"192.0.2.255:14580", "192.0.2.1:14580", true},
		{"192.0.2.1:14580", "192.0.2.2:40000", false},
		{"127.0.0.1:14580", "192.0.2.1:14580", false},
	} {
		assert.Equal(t, test.want, answersFor(netip.MustParseAddrPort(test.target), netip.MustParseAddrPort(test.from)), test)
	}
}

func TestUDPPeersAreFewRecentAndSpeakMAVLink(t *testing.T) {
	answered := map[uint16]bool{}
	senders := newUDPSenders(func(to netip.AddrPort) func() {
		answered[to.Port()] = true
		return func() { delete(answered, to.Port()) }
	})
	var now time.Time
	hear := func(port uint16, data []byte) {
		now = now.Add(time.Millisecond)
		senders.scan(nil, netip.AddrPortFrom(netip.IPv6Loopback(), port), data, now)
	}

	hear(1, beat(1))
	for port := range uint16(100) {
		hear(1000+port, []byte("noise"))
	}
	assert.Equal(t, map[uint16]bool{1: true}, answered)
	assert.Len(t, senders.unverified, maxPeers)

	for port := range uint16(100) {
		hear(1, beat(1))
		hear(2000+port, beat(1))
	}
	assert.Len(t, answered, maxPeers)
	assert.True(t, answered[1] && answered[2099])

	now = now.Add(peerTimeout)
	hear(1, beat(1))
	hear(2099, []byte("noise"))
	senders.expire(now)
	assert.Equal(t, map[uint16]bool{1: true}, answered)
	assert.Empty(t, senders.unverified)
}

func TestUDPInAnswersOverIPv6(t *testing.T) {
	l, err := Open(Address{"udpin", "::1", 0})
	if err != nil {
		t.Skip("this computer has no IPv6 loopback:", err)
	}
	defer l.Close()
	far := connect(t, "udp", l)
	write(t, far, beat(1))
	expectUp(t, l)
	expectFrame(t, l, beat(1))
	exchange(t, l, far)
}

func TestBurstOfDatagramsArrivesWholeAndInOrder(t *testing.T) {
	l := open(t, "udpin://127.0.0.1:0")
	far := connect(t, "udp", l)
	var sent, received []byte
	for i := range uint32(2*maxBurst + 1) {
		write(t, far, nil)
		write(t, far, beat(i))
		sent = append(sent, beat(i)...)
		if i%maxBurst == 0 { // more might overflow the socket
			for len(received) < len(sent) {
				for _, frame := range next(t, l).Frames {
					received = append(received, frame.Raw...)
				}
			}
		}
	}
	assert.Equal(t, sent, received)
}

func TestADatagramGoesWithNoGoroutineToWriteIt(t *testing.T) {
	for _, host := range []string{"127.0.0.1", "::1"} {
		socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.ParseIP(host)})
		if err != nil {
			t.Skip(err)
		}
		writeNow, buffer := datagramsTo(socket, socket.LocalAddr().(*net.UDPAddr).AddrPort()), make([]byte, 100)
		require.True(t, writeNow(beat(1)), host)
		require.NoError(t, socket.SetReadDeadline(time.Now().Add(patience)))
		n, err := socket.Read(buffer)
		require.NoError(t, err)
		require.Equal(t, beat(1), buffer[:n])
		require.NoError(t, socket.Close())
		require.False(t, writeNow(beat(2)))
	}
}
