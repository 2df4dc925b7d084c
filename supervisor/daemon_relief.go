package supervisor

import (
	"cmp"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
	"github.com/flightwarden/flightwarden/supervisor/internal/edge"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

const (
	afterFlight = 5 * time.Second
	maxIdle     = 10 * time.Minute
	// A new core needs the first to read parameters and see the pack at rest. It has read the
	// fence, or given up, well within the second.
	minHandover, maxHandover = 3 * time.Second, 30 * time.Second
	// An autopilot that has been silent this long on the ground is switched off.
	switchedOff = time.Minute
)

// relief replaces the core on the ground. A core's state depends on all that it has seen,
// so each record, and each new setup, begins with a new one. Until that knows the aircraft
// the old one stays on watch beside it, and it is the old one that flies if the aircraft arms.
type relief struct {
	loaded   edge.Mailbox[Setup]
	refused  atomic.Bool // the latest reload was; the reloader sets it
	reloaded *Setup      // waits to take over
	built    chan *watch
	building bool
	next     *watch // has no origin until it begins
}

func (d *daemon) startRelief(first Setup) {
	r := &d.relief
	r.loaded, r.built = edge.NewMailbox[Setup](), make(chan *watch, 1)
	if d.load == nil {
		return
	}
	d.edges.Go("reloader", func(stop <-chan struct{}) {
		for {
			select {
			case <-stop:
				return
			case <-d.reloadSignals:
			}
			setup, err := d.reload(&first.cfg)
			r.refused.Store(err != nil)
			if err != nil {
				d.log.Write(slog.LevelError, "reload refused; the old config stays", "reason", err)
			} else {
				r.loaded.Put(setup)
			}
		}
	})
}

func (d *daemon) reload(old *config.Config) (Setup, error) {
	setup, err := d.load()
	if err != nil {
		return setup, err
	}
	if cfg := &setup.cfg; cfg.Link != old.Link || cfg.StateDir != old.StateDir || cfg.Signing != old.Signing {
		return setup, errors.New("a change to link, state_dir or signing needs a restart")
	}
	if setup.cfg.Web != old.Web {
		return setup, errors.New("a change to web.listen needs a restart")
	}
	_, err = NewCore(setup)
	return setup, err
}

// followRelief starts, steps and promotes the next core. The current one has had this step.
func (d *daemon) followRelief(now time.Time, frames []wire.Frame) {
	r, current := &d.relief, d.current
	select {
	case setup := <-r.loaded:
		d.dismissRelief()
		r.reloaded = &setup
		d.reviewChanges(setup)
		if current.isArmed() {
			d.log.Write(slog.LevelInfo, "the new config is good, and waits for the aircraft to disarm")
		}
	case r.next = <-r.built:
		r.building = false
	default:
	}
	switch {
	case current.isArmed():
		d.dismissRelief()
	case r.next == nil:
		if !r.building && !current.station.isEngaged() && d.reliefIsDue() {
			d.buildRelief(*cmp.Or(r.reloaded, &current.setup))
		}
	case r.next.origin.IsZero():
		// Beginning on a heartbeat, it knows its system id before it sends anything.
		if current.assessor.StatusFresh && current.vehicle.Status.At != current.now {
			return
		}
		d.open(r.next, now, current.Memory(), current.groundLines)
		fallthrough
	default:
		d.drive(r.next, now, frames)
		if r.next.canRelieve(current) {
			d.promote(now)
		}
	}
}

func (d *daemon) reliefIsDue() bool {
	w := d.current
	if w.flown {
		return w.now-w.armedAt > afterFlight
	}
	return d.relief.reloaded != nil || w.now > maxIdle || w.now > maxHandover && w.record.IsLarge()
}

func (d *daemon) buildRelief(setup Setup) {
	built, changes := make(chan *watch, 1), d.changes.kept
	d.relief.built, d.relief.building = built, true
	d.edges.GoEssential("relief", func(<-chan struct{}) { built <- newWatch(setup, changes) })
}

// open starts a watch's clock and its record.
func (d *daemon) open(w *watch, now time.Time, memory []byte, announced []string) {
	w.origin, w.drawn = now, make(chan *chart.Chart, 1)
	manifest := recorder.Manifest{
		Program: d.program(), Started: now.UTC(), Config: recorder.SettingsOf(w.cfg), Files: w.setup.sources, Envelope: w.setup.envelope,
		Memory: memory, Announced: announced, SetupID: w.setup.id(), Sources: w.setup.origins,
	}
	if id := d.current.vehicle.OwnComponent(); id != mavlink.Component && d.current.cfg.ComponentID == 0 {
		manifest.Component = id
	}
	if len(w.changes) > 0 {
		manifest.Given = recorder.SettingsOf(w.setup.cfg)
	}
	if err := w.begin(&manifest); err != nil {
		d.log.Write(slog.LevelWarn, "starting afresh", "reason", err)
		manifest.Memory = nil
	}
	if w.cfg.Recorder.Enabled && d.recorder != nil {
		w.record = d.recorder.Begin(manifest, int64(w.cfg.Recorder.MaxSizeMB)*1e6)
	}
}

// canRelieve reports whether a core knows as much of the aircraft as the old one.
func (w *watch) canRelieve(old *watch) bool {
	_, switchedOn := old.vehicle.Status.Fresh(old.now, switchedOff)
	return w.now >= minHandover && (!switchedOn || w.assessor.StatusFresh && w.assessor.Charted && w.draw == nil)
}

func (d *daemon) promote(now time.Time) {
	r := &d.relief
	d.current.record.End()
	lowered := d.current.cfg.Authority == config.Command && r.next.cfg.Authority == config.Observe
	d.current, r.next = r.next, nil
	if r.reloaded != nil {
		d.log.Write(slog.LevelInfo, "the new config is in force", "authority", d.current.cfg.Authority)
		if lowered {
			d.log.Write(slog.LevelWarn, "the new config lowers authority to observe; no flight command will be sent")
		}
		r.reloaded, d.health.configRefused = nil, false
		d.checks.forget(now)
	}
}

// dismissRelief forgets the next core, even one that is still being built.
func (d *daemon) dismissRelief() {
	r := &d.relief
	if r.next != nil {
		r.next.record.End()
	}
	r.next, r.built, r.building = nil, nil, false
}

// speaker returns the one watch whose frames are sent. During a handover that is the new
// one, which has questions to ask.
func (d *daemon) speaker() *watch {
	if next := d.relief.next; next != nil && !next.origin.IsZero() {
		return next
	}
	return d.current
}
