package daemon

import (
	"cmp"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	afterFlight = 5 * time.Second
	maxIdle     = 10 * time.Minute
	// A new core needs this long to read parameters and see the pack at rest.
	minWarmUp = 3 * time.Second
	// The shortest life of an idle core, however fast its record grows.
	minSession = 30 * time.Second
	// An autopilot that has been silent this long on the ground is switched off.
	switchedOff = time.Minute
)

// standbyState is how far the next core has got.
type standbyState uint8

const (
	noStandby standbyState = iota
	building               // on a worker
	ready                  // waiting for a heartbeat, so that it knows its system id before it sends anything
	warming                // running beside the current core until it has caught up
)

// standby replaces the core on the ground. A core's state depends on all that it has seen, so each
// record, and each new setup, begins with a new one. If the aircraft arms before the new core has
// taken over, it is dismissed and the old one flies.
type standby struct {
	state standbyState
	built chan *session
	next  *session

	loaded   worker.Mailbox[setup.Setup]
	refused  atomic.Bool  // set by the reloader if the latest reload was refused
	reloaded *setup.Setup // waits to take over
}

// dismiss forgets the next core, in any state.
func (s *standby) dismiss() {
	if s.state == warming {
		s.next.record.End()
	}
	s.state, s.built, s.next = noStandby, nil, nil
}

// followStandby makes every state change but dismiss. It runs after the current core's step.
func (d *daemon) followStandby(now time.Time, frames []wire.Frame) {
	s, current := &d.standby, d.current
	d.takeReload()
	if s.state == building && len(s.built) > 0 {
		s.state, s.next = ready, <-s.built
	}
	switch view := &current.view; {
	case s.state == noStandby && !view.IsArmed() && !view.IsStationBusy && d.isStandbyDue():
		built, given, changes := make(chan *session, 1), *cmp.Or(s.reloaded, &current.setup), d.changes.kept
		s.state, s.built = building, built
		d.workers.GoEssential("standby builder", func(<-chan struct{}) { built <- newSession(given, changes) })
	case s.state == ready && (!view.Situation.StatusFresh || view.Telemetry.Status.At == view.Now):
		s.state = warming
		d.open(s.next, now, current.core.Bequest())
	}
	if s.state != warming {
		return
	}
	if d.drive(s.next, now, frames); s.next.isWarm(current) {
		d.current, s.state, s.next = s.next, noStandby, nil
		d.retire(current, now)
	}
}

func (d *daemon) isStandbyDue() bool {
	s, now := d.current, d.current.view.Now
	if s.flown {
		return now-s.armedAt > afterFlight && (!s.view.IsPackResting || d.standby.reloaded != nil)
	}
	return d.standby.reloaded != nil || now > maxIdle || now > minSession && s.record.IsLarge()
}

// isWarm reports whether a core knows as much of the aircraft as the old one.
func (s *session) isWarm(old *session) bool {
	_, switchedOn := old.view.Telemetry.Status.Fresh(old.view.Now, switchedOff)
	v := &s.view
	return v.Now >= minWarmUp && (!switchedOn || v.Situation.StatusFresh && v.Situation.FenceLoaded && !v.IsMapOrdered)
}

func (d *daemon) retire(old *session, now time.Time) {
	if old.record.End(); d.standby.reloaded == nil {
		return
	}
	authority := d.current.view.Config.Authority
	d.log.Write(slog.LevelInfo, "the new config is in force", "authority", authority)
	if old.view.Config.Authority == config.Command && authority == config.Observe {
		d.log.Write(slog.LevelWarn, "the new config lowers authority to observe; no flight command will be sent")
	}
	d.standby.reloaded, d.refusedConfig = nil, nil
	d.checks.forget(now)
}

// transmitter returns the one session whose frames are sent. During a handover that is the standby, which has to
// request parameters and the fence.
func (d *daemon) transmitter() *session {
	if d.standby.state == warming {
		return d.standby.next
	}
	return d.current
}
