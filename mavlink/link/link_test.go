package link

import (
	"context"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const patience = 10 * time.Second

func open(t *testing.T, url string) *Link {
	t.Helper()
	address, err := Parse(url)
	require.NoError(t, err)
	l, err := Open(address)
	require.NoError(t, err)
	t.Cleanup(func() { l.Close() })
	return l
}

// beat returns a frame that its mode tells apart from others.
func beat(mode uint32) []byte {
	return new(wire.Encoder).Append(nil, &ardupilotmega.MessageHeartbeat{CustomMode: mode, MavlinkVersion: 3})
}

func next(t *testing.T, l *Link) Event {
	t.Helper()
	select {
	case event := <-l.Events():
		require.False(t, event.Arrived.IsZero())
		return event
	case <-time.After(patience):
		require.FailNow(t, "no event")
		return Event{}
	}
}

func expectUp(t *testing.T, l *Link) {
	t.Helper()
	event := next(t, l)
	require.True(t, event.Up, "%+v", event)
}

func expectDown(t *testing.T, l *Link, why string) {
	t.Helper()
	require.ErrorContains(t, next(t, l).Down, why)
}

func expectFrame(t *testing.T, l *Link, raw []byte) {
	t.Helper()
	event := next(t, l)
	require.Len(t, event.Frames, 1, "%+v", event)
	require.Equal(t, raw, event.Frames[0].Raw)
}

func expectQuietRetries(t *testing.T, l *Link) {
	t.Helper()
	select {
	case event := <-l.Events():
		require.FailNow(t, "unexpected event", "%+v", event)
	case <-time.After(5 * retryPause / 2):
	}
}

// A farEnd is the test's side of a link.
type farEnd interface {
	io.ReadWriter
	SetReadDeadline(time.Time) error
}

func write(t *testing.T, far farEnd, data []byte) {
	t.Helper()
	_, err := far.Write(data)
	require.NoError(t, err)
}

func expectBytes(t *testing.T, far farEnd, want []byte) {
	t.Helper()
	require.NoError(t, far.SetReadDeadline(time.Now().Add(patience)))
	got := make([]byte, len(want))
	_, err := io.ReadFull(far, got)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

// exchange passes a frame each way, and checks that nothing older comes first.
func exchange(t *testing.T, l *Link, far farEnd) {
	t.Helper()
	write(t, far, beat(1001))
	expectFrame(t, l, beat(1001))
	require.NoError(t, l.Send(beat(1002)))
	expectBytes(t, far, beat(1002))
}

// stall sends to a peer that is not reading until the link's queue is full.
func stall(t *testing.T, l *Link) {
	t.Helper()
	data := make([]byte, maxSendSize)
	var err error
	for range 10_000 {
		if err = l.Send(data); err != nil {
			break
		}
	}
	require.ErrorIs(t, err, errQueueFull)
}

func TestOpenFailsWhenItCannotListen(t *testing.T) {
	for _, scheme := range []string{"udpin", "tcpin"} {
		_, err := Open(open(t, scheme+"://127.0.0.1:0").Address())
		assert.ErrorContains(t, err, "in use by another program")
		_, err = Open(Address{scheme, "192.0.2.1", 0}) // reserved for documentation
		assert.ErrorContains(t, err, "this computer has no such address")
	}
	_, err := Open(Address{})
	assert.ErrorContains(t, err, "no address")
}

func TestCloseEndsEverything(t *testing.T) {
	udp, tcp := open(t, "udpin://127.0.0.1:0"), open(t, "tcpin://127.0.0.1:0")
	links := []*Link{open(t, "udpout://"+udp.address.hostPort()), open(t, "tcpout://"+tcp.address.hostPort())}
	for _, l := range links {
		expectUp(t, l)
		require.NoError(t, l.Send(beat(1)))
	}
	expectUp(t, udp)
	expectUp(t, tcp) // their frames are left unreceived

	for _, l := range append(links, udp, tcp, open(t, "serial://"+t.TempDir()+"/tty:57600")) {
		require.NoError(t, l.Close())
		require.NoError(t, l.Close())
		assert.ErrorContains(t, l.Send(beat(1)), "closed")
		_, more := <-l.Events()
		assert.False(t, more)
	}
	stacks := make([]byte, 1<<20)
	assert.Eventually(t, func() bool {
		return !strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "link.(*Link)")
	}, patience, time.Millisecond)
}

func TestWhatWaitedThroughAStallIsNotSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := newOutbox(nil)
		var sent []string
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		box.offer([]byte("stalls"))
		box.offer([]byte("old"))
		time.AfterFunc(maxWait, func() { box.offer([]byte("fresh")) })
		_ = box.drain(ctx, whole, func(data []byte) error {
			sent = append(sent, string(data))
			time.Sleep(maxWait + time.Millisecond)
			return nil
		})
		assert.Equal(t, []string{"stalls", "fresh"}, sent)
	})
}

func TestSlowReceiverGetsRecentFramesAndEveryChange(t *testing.T) {
	for name, test := range map[string]struct {
		period     time.Duration
		wantFrames int
	}{
		"steady": {100 * time.Millisecond, 6},
		"flood":  {0, maxBacklogFrames},
	} {
		r := newRelay()
		go r.run(t.Context())
		out := r.out
		const count = 20_000
		at := func(i int) time.Time { return time.Time{}.Add(time.Duration(i) * test.period) }
		r.pass(t.Context(), Event{Up: true})
		for i := range count {
			r.pass(t.Context(), Event{Frames: []wire.Frame{{System: uint8(i)}}, Arrived: at(i)})
		}
		r.pass(t.Context(), Event{Down: io.EOF, Arrived: at(count - 1)})

		require.True(t, (<-out).Up, name)
		for i := count - test.wantFrames; i < count; i++ {
			require.Equal(t, []wire.Frame{{System: uint8(i)}}, (<-out).Frames, name)
		}
		require.Error(t, (<-out).Down, name)
	}
}

func TestFlappingLinkKeepsItsLatestChanges(t *testing.T) {
	var waiting backlog
	for range 1000 {
		waiting.add(Event{Up: true})
		waiting.add(Event{Down: io.EOF})
	}
	require.Len(t, waiting.events, maxBacklogChanges)
	assert.Error(t, waiting.events[maxBacklogChanges-1].Down)
}

func TestEventsKeepTheirOrderWhetherOrNotTheyWait(t *testing.T) {
	r := newRelay()
	go r.run(t.Context())
	go func() {
		for i := range maxBacklogFrames {
			r.pass(t.Context(), Event{Frames: []wire.Frame{{System: uint8(i), Component: uint8(i >> 8)}}})
			if i%3 == 0 {
				runtime.Gosched()
			}
		}
	}()
	for i := range maxBacklogFrames {
		require.Equal(t, []wire.Frame{{System: uint8(i), Component: uint8(i >> 8)}}, (<-r.out).Frames)
	}
	require.Eventually(t, func() bool { return r.held.Load() == 0 }, patience, time.Millisecond)
}

func TestAFunctionMaySendFromAnyEvent(t *testing.T) {
	for _, protocol := range []string{"udp", "tcp"} {
		opened := make(chan struct{})
		var l *Link
		l, err := OpenFunc(Address{protocol + "in", "127.0.0.1", 0}, func(event Event) {
			<-opened
			if event.Up {
				assert.NoError(t, l.Send(beat(1)))
			}
			for _, frame := range event.Frames {
				assert.NoError(t, l.Send(frame.Raw))
			}
		})
		require.NoError(t, err)
		close(opened)
		far := connect(t, protocol, l)
		write(t, far, beat(2))
		expectBytes(t, far, beat(1))
		expectBytes(t, far, beat(2))
		require.NoError(t, l.Close())
	}
}
