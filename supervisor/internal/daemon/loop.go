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
	// An open link says nothing of whether anyone is on it, so we do.
	firstSilenceWarning = 5 * time.Second
	// A tick that is over maxLate means that nothing has read the link either. Frames are then
	// dropped for catchUp: the kernel kept them meanwhile, and old telemetry misleads.
	maxLate, catchUp = 500 * time.Millisecond, 50 * time.Millisecond
)

// turns lets the goroutine that has an input step the daemon itself: the link's reader with
// frames, and the alarm with a tick. Waking another thread to do it costs more than the step.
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
			d.inTurn(func() {}) // the last
		case <-silence:
			d.inTurn(d.warnOfSilence)
		}
	}
}

// receive steps the daemon with an event, or with none. Any goroutine may call it.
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

// try returns an error if work has panicked, or an edge that the daemon cannot do without,
// or if the run has done what it was for.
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
	if d.current.view.Telemetry.Firmware == "" && !d.health.linkDown {
		d.log.Write(slog.LevelWarn, "no PX4 or ArduPilot heartbeat yet; check the address, the baud rate and system_id", "link", d.current.view.Config.Link)
	}
}
