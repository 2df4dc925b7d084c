package daemon

import (
	"io"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

func TestFramesThatWaitedThroughAStallAreNotBelieved(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		h.pass(3 * time.Second)
		vehicle := &h.daemon.current.view.Telemetry
		heardAt := vehicle.LastHeard.At
		h.daemon.inTurn(func() {
			stall := sync.OnceFunc(func() {
				h.events <- link.Event{Frames: h.step()}
				h.events <- link.Event{Down: io.EOF}
				time.Sleep(time.Second)
			})
			h.daemon.send = func([]byte) error { stall(); return nil }
		})
		time.Sleep(3 * time.Second)
		synctest.Wait()
		require.Empty(t, h.events)
		require.Equal(t, heardAt, vehicle.LastHeard.At)
		require.Contains(t, h.logged(), "link down")

		h.pass(time.Second)
		require.Greater(t, vehicle.LastHeard.At, heardAt)
	})
}

func TestReadersStepOneAtATimeAndNeverAfterTheStop(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		for range 50 {
			var readers sync.WaitGroup
			for _, frame := range h.step() {
				readers.Go(func() { h.daemon.receive(link.Event{Frames: []wire.Frame{frame}}) })
			}
			readers.Wait()
			time.Sleep(puppetPeriod)
		}
		require.NoError(t, h.stop())
		require.True(t, h.daemon.current.view.Situation.StatusFresh)
		stoppedAt := h.daemon.current.view.Now
		time.Sleep(time.Second)
		h.daemon.receive(link.Event{Frames: h.step()})
		require.Equal(t, stoppedAt, h.daemon.current.view.Now)
		h.requireExactReplay(h.records()[0])
	})
}

func TestTheKernelTimerFiresOnceForTheLastTimeSet(t *testing.T) {
	rang := make(chan struct{}, 8)
	a := kernelTimer(func() { rang <- struct{}{} })
	defer a.Stop()
	for _, after := range []time.Duration{-time.Second, 0, 20 * time.Millisecond} {
		a.Reset(time.Hour)
		setAt := time.Now()
		a.Reset(after)
		select {
		case <-rang:
			require.GreaterOrEqual(t, time.Since(setAt), after)
		case <-time.After(10 * time.Second):
			require.FailNow(t, "no ring", after)
		}
	}
	require.Empty(t, rang)
}

func TestFramesThatWaitedWhileTheProcessWasStoppedAreNotBelieved(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		h.pass(3 * time.Second)
		heardAt, waiting := h.daemon.current.view.Telemetry.LastHeard.At, h.step()
		h.daemon.inTurn(func() { h.daemon.turns.tick.Reset(time.Hour) })
		time.Sleep(5 * time.Second)
		h.daemon.receive(link.Event{Frames: waiting})
		require.Equal(t, heardAt, h.daemon.current.view.Telemetry.LastHeard.At)
	})
}
