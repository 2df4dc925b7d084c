package daemon

import (
	"cmp"
	"fmt"
	"log/slog"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	recorderWorker = "recorder"
	// A fault that has not recurred for this long is over, and is reported again if it returns.
	troubleOver = time.Minute
	// A recorder that has not failed for this long, which is several writes, has recovered.
	recorderMended = 2 * time.Second
	maxAlerts      = 8
)

// health tracks faults in the link and the workers, and the alerts still to be sent to the pilot.
type health struct {
	linkFault     string // why the link is down; empty while it is up
	toldOfInterim bool
	disk          trouble // recording or storing
	recording     trouble
	storing       trouble
	ceiling       trouble
	signatures    trouble
	refused       int
	logFaults     <-chan *worker.Fault
	alerts        []string
}

// trouble is a recurring fault that is reported only once.
type trouble struct{ seenAt time.Time }

func (t *trouble) isOngoing(now time.Time) bool {
	return !t.seenAt.IsZero() && now.Sub(t.seenAt) < troubleOver
}

func (t *trouble) see(now time.Time) (isNews bool) {
	isNews, t.seenAt = !t.isOngoing(now), now
	return isNews
}

func (h *health) alert(text string) {
	if len(h.alerts) < maxAlerts {
		h.alerts = append(h.alerts, text)
	}
}

// nextAlert holds alerts back until there is an autopilot to pass them on.
func (h *health) nextAlert(s *session) (text string) {
	if len(h.alerts) > 0 && s.view.Situation.StatusFresh {
		text, h.alerts = h.alerts[0], h.alerts[1:]
	}
	return text
}

func (d *daemon) followLink(event link.Event) {
	if event.Down != nil {
		d.health.linkFault = event.Down.Error()
		d.log.Write(slog.LevelError, "link down; retrying", "reason", event.Down)
	} else if event.Up {
		d.health.linkFault = ""
		d.log.Write(slog.LevelInfo, "link up")
	}
}

func (d *daemon) watchState(now time.Time) {
	if r := &d.health.recording; d.current.record != nil && r.isOngoing(now) && now.Sub(r.seenAt) > recorderMended {
		*r = trouble{}
		d.log.Write(slog.LevelInfo, "the flight is being recorded again")
	}
	d.watchDisk(now, &d.health.storing, "cannot write to state_dir; the next start would find an old file there, or none", cmp.Or(d.checkpoints.writes.Err(), d.changes.writes.Err(), d.packs.writes.Err()))
	if err := d.signer.StoreErr(); err != nil && d.health.ceiling.see(now) {
		d.log.Write(slog.LevelError, "cannot store the signing timestamp; after a restart ours may be refused until the autopilot is heard", "reason", err)
	}
}

// watchDisk logs each kind of trouble, and gives the pilot one alert for them all.
func (d *daemon) watchDisk(now time.Time, kind *trouble, message string, err error) {
	if err == nil {
		return
	}
	if kind.see(now) {
		d.log.Write(slog.LevelError, message, "reason", err)
	}
	if d.health.disk.see(now) {
		d.health.alert("Recorder failing: check the companion's disk")
	}
}

func (d *daemon) watchSignatures(now time.Time) {
	refused := d.signer.Refused()
	if refused != d.health.refused && d.health.signatures.see(now) {
		d.log.Write(slog.LevelWarn, "refusing frames that are unsigned, wrongly signed or replayed", "total", refused)
	}
	d.health.refused = refused
}

// takeFault returns an error if an essential worker has panicked.
func (d *daemon) takeFault() error {
	select {
	case fault := <-d.workers.Faults():
		return d.fault(fault)
	case fault := <-d.health.logFaults:
		return d.fault(fault)
	default:
		return nil
	}
}

func (d *daemon) fault(f *worker.Fault) error {
	d.log.Write(slog.LevelError, f.Error(), "stack", f.Stack)
	s := d.current
	if next := d.standby.next; next != nil && next.pending.At > 0 {
		s = next
	}
	s.record.AddPanic(fmt.Sprintf("%v\n\n%s\n", f, f.Stack), s.pending)
	if f.Essential {
		return f
	}
	d.health.alert(fmt.Sprintf("Supervisor lost its %s: still guarding", f.Worker))
	if f.Worker == recorderWorker {
		d.recorder, d.current.record, d.transmitter().record = nil, nil, nil
	}
	return nil
}
