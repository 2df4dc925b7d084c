package link

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// udpSenders gives each sender its own scanner. Those yet to send a frame are kept
// apart, so that noise from many ports cannot push out the autopilot.
type udpSenders struct {
	peers, unverified senderTable
	answer            func(netip.AddrPort) (stop func()) // called for each new peer
}

type senderTable map[netip.AddrPort]*udpSender

type udpSender struct {
	scanner wire.Scanner
	heard   time.Time // time of a peer's last frame, or an unverified sender's first datagram
	stop    func()    // nil until it has sent a valid frame
}

func newUDPSenders(answer func(netip.AddrPort) func()) *udpSenders {
	return &udpSenders{peers: senderTable{}, unverified: senderTable{}, answer: answer}
}

// scan appends the frames that a datagram completes.
func (s *udpSenders) scan(frames []wire.Frame, from netip.AddrPort, datagram []byte, now time.Time) []wire.Frame {
	sender := cmp.Or(s.peers[from], s.unverified[from])
	if sender == nil {
		sender = &udpSender{heard: now}
		s.unverified.add(from, sender)
	}
	before := len(frames)
	if frames = sender.scanner.Scan(frames, datagram); len(frames) == before {
		return frames
	}
	sender.heard = now
	if sender.stop == nil {
		delete(s.unverified, from)
		sender.stop = s.answer(from)
		s.peers.add(from, sender)
	}
	return frames
}

func (s *udpSenders) expire(now time.Time) {
	for _, table := range []senderTable{s.peers, s.unverified} {
		for from, sender := range table {
			if now.Sub(sender.heard) > peerTimeout {
				table.remove(from)
			}
		}
	}
}

// add makes room, if it must, by dropping the sender silent for longest.
func (t senderTable) add(from netip.AddrPort, sender *udpSender) {
	if len(t) == maxPeers {
		t.remove(slices.MinFunc(slices.Collect(maps.Keys(t)), func(a, b netip.AddrPort) int { return t[a].heard.Compare(t[b].heard) }))
	}
	t[from] = sender
}

func (t senderTable) remove(from netip.AddrPort) {
	if stop := t[from].stop; stop != nil {
		stop()
	}
	delete(t, from)
}
