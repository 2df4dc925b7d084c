package daemon

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	// A link can open with no autopilot on it, so we warn if no heartbeat comes in this time.
	firstSilenceWarning = 5 * time.Second
	// A tick later than maxLate means that the link was not being read either. Frames are then dropped for catchUp,
	// because the kernel has buffered them and they are stale.
	maxLate, catchUp = 500 * time.Millisecond, 50 * time.Millisecond
)

// turns is a lock that lets the goroutine with an input step the daemon itself: the link's reader for frames, and the
// timer for a tick. Waking another thread would cost more than the step.
type turns struct {
	free  chan struct{} // holds a token between steps, once loop has begun
	ended chan struct{} // closed by the last turn, which keeps the token
	err   error         // why, if it was a fault

	stop      <-chan struct{}
	newTimer  func(fire func()) timer
	tick      timer
	tickAt    time.Time // what it is set for
	deafUntil time.Time
}

func newTurns() turns {
	return turns{newTimer: kernelTimer, free: make(chan struct{}, 1), ended: make(chan struct{})}
}

// loop lets steps be taken until the context ends or one fails.
func (d *daemon) loop(ctx context.Context) error {
	t := &d.turns
	t.stop, t.tick = ctx.Done(), t.newTimer(func() { d.receive(link.Event{}) })
	defer t.tick.Stop()
	t.tick.Reset(0)
	t.free <- struct{}{}
	for silence := time.After(firstSilenceWarning); ; {
		select {
		case <-t.ended:
			return t.err
		case <-t.stop:
			d.inTurn(func() {}) // sees the stop, and closes ended
		case <-silence:
			d.inTurn(d.warnOfSilence)
		}
	}
}

// receive steps the daemon with a link event, which is empty for a tick. Any goroutine may call it.
func (d *daemon) receive(event link.Event) {
	d.inTurn(func() {
		t, now := &d.turns, time.Now()
		if !t.tickAt.IsZero() && now.Sub(t.tickAt) > maxLate {
			t.deafUntil = now.Add(catchUp)
		}
		if now.Before(t.deafUntil) {
			event.Frames = nil
		}
		d.followLink(event)
		d.step(now, d.signer.Admit(event.Frames))
		if at := d.current.origin.Add(d.current.out.NextTick); !at.Equal(t.tickAt) || !now.Before(at) {
			t.tickAt = at
			t.tick.Reset(time.Until(at))
		}
	})
}

// inTurn does work when no other goroutine has the daemon, unless it has stopped by then.
func (d *daemon) inTurn(work func()) {
	t := &d.turns
	select {
	case <-t.free:
	case <-t.ended:
		return
	}
	select {
	case <-t.stop:
		d.log.Write(slog.LevelInfo, "stopping")
	default:
		if t.err = d.try(work); t.err == nil {
			t.free <- struct{}{}
			return
		}
	}
	close(t.ended)
}

// try returns an error if work or an essential worker has panicked, or if an interim run's flight is over.
func (d *daemon) try(work func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = d.fault(worker.Panicked("tick", true, value))
		}
	}()
	work()
	return cmp.Or(d.takeFault(), d.followInterim())
}

func (d *daemon) warnOfSilence() {
	if d.current.view.Telemetry.Firmware == "" && d.health.linkFault == "" {
		d.log.Write(slog.LevelWarn, "no PX4 or ArduPilot heartbeat yet; check the address, the baud rate and system_id", "link", d.current.view.Config.Link)
	}
}
