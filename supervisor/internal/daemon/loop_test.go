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
	testDaemon(t, func(r *harness) {
		r.start()
		r.pass(3 * time.Second)
		vehicle := &r.daemon.current.view.Telemetry
		heardAt := vehicle.LastHeard.At
		r.daemon.inTurn(func() {
			stall := sync.OnceFunc(func() {
				r.events <- link.Event{Frames: r.step()}
				r.events <- link.Event{Down: io.EOF}
				time.Sleep(time.Second)
			})
			r.daemon.send = func([]byte) error { stall(); return nil }
		})
		time.Sleep(3 * time.Second)
		synctest.Wait()
		require.Empty(t, r.events)
		require.Equal(t, heardAt, vehicle.LastHeard.At)
		require.Contains(t, r.logged(), "link down")

		r.pass(time.Second)
		require.Greater(t, vehicle.LastHeard.At, heardAt)
	})
}

func TestReadersStepOneAtATimeAndNeverAfterTheStop(t *testing.T) {
	testDaemon(t, func(r *harness) {
		r.start()
		for range 50 {
			var readers sync.WaitGroup
			for _, frame := range r.step() {
				readers.Go(func() { r.daemon.receive(link.Event{Frames: []wire.Frame{frame}}) })
			}
			readers.Wait()
			time.Sleep(puppetPeriod)
		}
		require.NoError(t, r.stop())
		require.True(t, r.daemon.current.view.Situation.StatusFresh)
		stoppedAt := r.daemon.current.view.Now
		time.Sleep(time.Second)
		r.daemon.receive(link.Event{Frames: r.step()})
		require.Equal(t, stoppedAt, r.daemon.current.view.Now)
		r.requireExactReplay(r.records()[0])
	})
}

func TestTheKernelsAlarmRingsOnceForTheLastTimeSet(t *testing.T) {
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
	testDaemon(t, func(r *harness) {
		r.start()
		r.pass(3 * time.Second)
		heardAt, waiting := r.daemon.current.view.Telemetry.LastHeard.At, r.step()
		r.daemon.inTurn(func() { r.daemon.turns.tick.Reset(time.Hour) })
		time.Sleep(5 * time.Second)
		r.daemon.receive(link.Event{Frames: waiting})
		require.Equal(t, heardAt, r.daemon.current.view.Telemetry.LastHeard.At)
	})
}
