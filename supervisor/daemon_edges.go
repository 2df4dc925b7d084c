package supervisor

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/edge"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

// What the state folder holds.
const (
	recordsName = "records"
	memoryName  = "flight.bin"
	crashName   = "crash.txt"
)

const statusPeriod = time.Second

func (d *daemon) program() string {
	return fmt.Sprintf("flightwarden %s (%s)", cmp.Or(d.version, "as a library"), runtime.GOARCH)
}

func (d *daemon) startRecorder(stateDir string) {
	records := recorder.New(filepath.Join(stateDir, recordsName))
	d.recorder = records
	d.edges.Go(recorderEdge, func(stop <-chan struct{}) {
		if d.isService {
			if err := d.keepCrashes(records, filepath.Join(stateDir, crashName)); err != nil {
				d.log.Write(slog.LevelWarn, "a crash would not be recorded", "reason", err)
			}
		}
		records.Serve(stop)
	})
}

// keepCrashes is for what nothing can recover from, such as a panic in one of the link's
// goroutines. The runtime writes the trace, and the next run moves it into the record.
func (d *daemon) keepCrashes(records *recorder.Recorder, path string) error {
	if trace, _ := os.ReadFile(path); len(trace) > 0 {
		reason, _, _ := strings.Cut(string(trace), "\n")
		d.log.Write(slog.LevelError, "the last run crashed", "reason", reason)
		if err := records.FileCrash(trace); err != nil {
			d.log.Write(slog.LevelError, "the crash is in no record", "reason", err, "stack", string(trace))
		}
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return debug.SetCrashOutput(file, debug.CrashOptions{})
}

// notifier tells systemd that we are ready, what we are doing, and that the tick is alive.
// It has no timer: each message comes from a tick that has ended.
type notifier struct {
	status edge.Mailbox[string] // nil without systemd
	period time.Duration
	dueAt  time.Time
}

func (d *daemon) startNotifier() {
	if !d.isService || os.Getenv("NOTIFY_SOCKET") == "" {
		return
	}
	status := edge.NewMailbox[string]()
	d.systemd = notifier{status: status, period: statusPeriod}
	if limit, _ := systemd.SdWatchdogEnabled(false); limit > 0 {
		d.systemd.period = min(statusPeriod, limit/4)
	}
	d.edges.GoEssential("notifier", func(stop <-chan struct{}) {
		say := func(lines ...string) {
			if _, err := systemd.SdNotify(false, strings.Join(lines, "\n")); err != nil {
				d.log.Write(slog.LevelError, "cannot notify systemd", "reason", err)
			}
		}
		edge.Serve(status, stop, func(line string) { say(systemd.SdNotifyReady, systemd.SdNotifyWatchdog, "STATUS="+line) })
		if !errors.Is(d.turns.err, errFlightOver) { // another run follows that
			say(systemd.SdNotifyStopping)
		}
	})
}

func (d *daemon) notify(now time.Time) {
	if n := &d.systemd; n.status != nil && !now.Before(n.dueAt) {
		n.dueAt = now.Add(n.period)
		n.status.Put(d.statusLine(now))
	}
}

func (d *daemon) statusLine(now time.Time) string {
	w := d.current
	state := w.vehicle.Firmware + " disarmed"
	switch {
	case d.health.linkDown:
		state = "link down"
	case w.vehicle.Firmware == "":
		state = "waiting for an autopilot"
	case !w.assessor.StatusFresh:
		state = w.vehicle.Firmware + " is silent"
	case w.isArmed():
		state = fmt.Sprintf("%s armed in %s mode", w.vehicle.Firmware, w.vehicle.Status.Value.Mode)
	}
	parts := []string{string(w.cfg.Authority) + ": " + state}
	if w.intent.Action != cause.Continue {
		parts = append(parts, fmt.Sprintf("%s for %s", w.intent.Action, w.intent.Cause))
	}
	if d.recorder == nil || d.health.recording.isOngoing(now) || d.health.storing.isOngoing(now) {
		parts = append(parts, "recorder failing")
	}
	if d.health.configRefused {
		parts = append(parts, "config broken")
	}
	if d.relief.reloaded != nil || d.isInterim {
		parts = append(parts, "new config waiting")
	}
	return strings.Join(parts, "; ")
}
