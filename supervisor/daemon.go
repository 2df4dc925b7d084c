package supervisor

import (
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
	"github.com/flightwarden/flightwarden/supervisor/internal/edge"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/signer"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

// stopPatience is for the edges to finish their work, and then for the log.
const stopPatience = time.Second

// Option changes how Run runs.
type Option func(*daemon)

// AsService is for a daemon that has its process to itself. It reports to systemd if that
// started it, and has the trace of any crash kept. Records name the given version.
func AsService(version string) Option {
	return func(d *daemon) { d.isService, d.version = true, version }
}

// WithReload calls load after each signal. The new setup takes over once the aircraft is
// disarmed; after an error the old one stays.
func WithReload(signals <-chan os.Signal, load func() (Setup, error)) Option {
	return func(d *daemon) { d.reloadSignals, d.load = signals, load }
}

// daemon belongs to the goroutine whose turn it is. A step never waits: all that could is
// an edge.
type daemon struct {
	isService     bool
	isInterim     bool // see Resume
	version       string
	reloadSignals <-chan os.Signal
	load          func() (Setup, error)

	turns    turns
	edges    *edge.Group
	log      *edge.Log
	send     func([]byte) error
	signer   *signer.Signer
	recorder *recorder.Recorder

	current *watch
	relief  relief
	memory  memoryKeeper
	systemd notifier
	health  health
	checks  groundChecks
	page    *livePage // nil if it is off

	changes   changeKeeper
	incidents incidents
}

// Run supervises the aircraft on the config's link until the context ends. It sends
// nothing on the way out: the aircraft carries on with its own failsafes. A panic in the
// tick is recorded and returned as an error.
func Run(ctx context.Context, setup Setup, logger *slog.Logger, options ...Option) error {
	core, err := NewCore(setup)
	if err != nil {
		return err
	}
	address, err := link.Parse(setup.cfg.Link)
	if err != nil {
		return err
	}
	lock, err := edge.Patiently(func() (*os.File, error) { return statedir.Lock(setup.cfg.StateDir) })
	if err != nil {
		return err
	}
	defer lock.Close()

	d := newDaemon(logger, options)
	if d.signer, err = signer.Open(&setup.cfg); err != nil {
		return err
	}
	defer d.signer.Close()
	conn, err := link.OpenFunc(address, d.receive)
	if err != nil {
		return err
	}
	d.send = conn.Send
	stop := d.start(&watch{Core: core, setup: setup}, time.Now())
	defer stop()
	defer conn.Close() // first, so that nothing follows the last tick
	d.startPage(setup.cfg.Web)
	return d.loop(ctx)
}

func newDaemon(logger *slog.Logger, options []Option) *daemon {
	d := &daemon{turns: newTurns(), edges: edge.NewGroup(), log: edge.NewLog(logger.Handler())}
	for _, option := range options {
		option(d)
	}
	return d
}

// start starts the edges and the first watch.
func (d *daemon) start(first *watch, now time.Time) (stop func()) {
	cfg := &first.setup.cfg
	logging := edge.NewGroup() // outlives the others, to hear their last words
	logging.Go("log", d.log.Serve)
	d.health.logFaults = logging.Faults()
	d.startChanges(first)
	d.log.Write(slog.LevelInfo, "supervising", "link", cfg.Link, "authority", first.cfg.Authority)

	d.startRecorder(cfg.StateDir)
	d.startNotifier()
	d.startChecks(cfg.StateDir)
	d.startWebhook()
	d.startRelief(first.setup)
	d.current = first
	d.open(first, now, d.startMemory(cfg.StateDir), nil)
	return func() {
		d.closeIncident(time.Now(), "supervisor_stopped")
		d.edges.Stop(stopPatience)
		logging.Stop(stopPatience)
	}
}

// step is all that the daemon does with one input.
func (d *daemon) step(now time.Time, frames []wire.Frame) {
	ticks := d.current.NextTick()
	events := d.drive(d.current, now, frames)
	ticked := d.current.NextTick() != ticks
	d.memory.update(d.current, now, len(events) > 0)
	d.followIncident(now, events)
	d.show(now, frames, events)
	d.followChecks(now)
	d.followRelief(now, frames)
	if ticked {
		d.watchSignatures(now)
		d.watchState(now)
		d.notify(now)
	}
}

// drive steps one core, sends what it returns, and only then records and logs.
func (d *daemon) drive(w *watch, now time.Time, frames []wire.Frame) []Event {
	var drawn *chart.Chart
	select {
	case drawn = <-w.drawn:
	default:
	}
	w.pending = recorder.Step{At: now.Sub(w.origin).Truncate(time.Microsecond), Frames: frames}
	if w == d.speaker() {
		w.pending.Alert, w.pending.Paced = d.nextLine(w)
	}
	if clearance := d.checks.clearance(now); clearance != w.station.clearance {
		w.pending.Clearance = new(clearance)
	}
	outgoing, events := w.play(&w.pending, drawn)
	if w == d.current {
		d.takeChanges(now)
	}
	if w.isArmed() {
		if !w.flown {
			w.record.Keep()
		}
		w.flown, w.armedAt = true, w.now
		if w == d.current {
			d.dismissRelief()
		}
	}

	var sent []byte
	if w == d.speaker() {
		if len(outgoing) > 0 {
			sent = d.signer.Sign(outgoing)
			// A link that is down has said so, and a lost command shows in telemetry and is retried.
			_ = d.send(sent)
		}
		d.logEvents(w, events)
	}
	d.watchRecorder(now, w.record.Add(w.pending, sent, jsonLines(events)))
	w.pending = recorder.Step{}
	if w.chartDue() {
		draw := w.draw
		d.edges.GoEssential("chart", func(<-chan struct{}) { w.drawn <- draw() })
	}
	return events
}

func (d *daemon) logEvents(w *watch, events []Event) {
	for _, e := range events {
		level := slog.LevelInfo
		if e.Kind == kindAlert || e.Kind == kindAction {
			level = slog.LevelWarn
		}
		// A routine relief only learns again what the log has already.
		if w == d.current || d.relief.reloaded != nil || e.Kind != kindNotice {
			d.log.Write(level, e.summary(), "kind", e.Kind, "t", e.T)
		}
	}
}
