package daemon

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const statusPeriod = time.Second

// notifier sends systemd our readiness, status and watchdog ping. Only a finished tick sends them, so a hung tick
// trips the watchdog.
type notifier struct {
	status worker.Mailbox[string] // nil without systemd
	period time.Duration
	dueAt  time.Time
}

func (d *daemon) startNotifier() {
	if d.Service == nil || os.Getenv("NOTIFY_SOCKET") == "" {
		return
	}
	status := worker.NewMailbox[string]()
	d.systemd = notifier{status: status, period: statusPeriod}
	if limit, _ := systemd.SdWatchdogEnabled(false); limit > 0 {
		d.systemd.period = min(statusPeriod, limit/4)
	}
	d.workers.GoEssential("notifier", func(stop <-chan struct{}) {
		say := func(lines ...string) {
			if _, err := systemd.SdNotify(false, strings.Join(lines, "\n")); err != nil {
				d.log.Write(slog.LevelError, "cannot notify systemd", "reason", err)
			}
		}
		worker.Serve(status, stop, func(line string) { say(systemd.SdNotifyReady, systemd.SdNotifyWatchdog, "STATUS="+line) })
		if !errors.Is(d.turns.err, errFlightOver) { // after an interim run, the process carries on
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
	s := d.current
	state := s.view.Telemetry.Firmware + " disarmed"
	switch {
	case d.health.linkFault != "":
		state = "link down (" + d.health.linkFault + ")"
	case s.view.Telemetry.Firmware == "":
		state = "waiting for an autopilot"
	case !s.view.Situation.StatusFresh:
		state = s.view.Telemetry.Firmware + " is silent"
	case s.view.IsArmed():
		state = fmt.Sprintf("%s armed in %s mode", s.view.Telemetry.Firmware, s.view.Telemetry.Status.Value.Mode)
	}
	parts := []string{string(s.view.Config.Authority) + ": " + state}
	if s.view.Intent.Action != cause.Continue {
		parts = append(parts, fmt.Sprintf("%s for %s", s.view.Intent.Action, s.view.Intent.Cause))
	}
	if d.recorder == nil || d.health.recording.isOngoing(now) || d.health.storing.isOngoing(now) {
		parts = append(parts, "recorder failing")
	}
	if d.refusedConfig != nil {
		parts = append(parts, "config broken")
	}
	if d.standby.refused.Load() {
		parts = append(parts, "reload refused")
	}
	if d.standby.reloaded != nil || d.interim {
		parts = append(parts, "new config waiting")
	}
	return strings.Join(parts, "; ")
}
