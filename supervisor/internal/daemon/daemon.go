// Package daemon runs a core against a live link. A step never blocks: workers do everything that could.
package daemon

import (
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/signer"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

// stopPatience is how long a shutdown waits for the workers, and then again for the log.
const stopPatience = time.Second

// What the state folder holds.
const (
	recordsName    = "records"
	checkpointName = "flight.bin"
	changesName    = "parameters.json"
	distressName   = "distress.json"
	crashName      = "crash.txt"
)

// Options change how a daemon runs.
type Options struct {
	// Observers are told each event, within the step, and so must not block.
	Observers []func(core.Event)
	// Service is nil for a daemon that shares its process with another program.
	Service *Service

	interim       bool  // the run is only for the rest of an interrupted flight
	refusedConfig error // why the config file did not load, if the setup is an interrupted flight's
}

// daemon is used by one goroutine at a time; see turns.
type daemon struct {
	Options

	turns    turns
	workers  *worker.Group
	log      *worker.Log
	send     func([]byte) error
	signer   *signer.Signer
	recorder *recorder.Recorder

	current     *session
	standby     standby
	checkpoints checkpointKeeper
	changes     changeKeeper
	packs       packKeeper
	systemd     notifier
	health      health
	checks      groundChecks
	incidents   incidents
	routine     routinePosts
	page        *livePage // nil if it is off
}

// Run supervises the aircraft on the config's link until the context ends.
func Run(ctx context.Context, given setup.Setup, logger *slog.Logger, options Options) error {
	cfg := &given.Config
	if _, err := core.New(given.CoreOptions()); err != nil {
		return err
	}
	address, err := link.Parse(cfg.Link)
	if err != nil {
		return err
	}
	lock, err := worker.Patiently(func() (*os.File, error) { return statedir.Lock(cfg.StateDir) })
	if err != nil {
		return err
	}
	defer lock.Close()

	d := newDaemon(logger, options)
	if d.signer, err = signer.Open(cfg); err != nil {
		return err
	}
	defer d.signer.Close()
	conn, err := link.OpenFunc(address, d.receive)
	if err != nil {
		return err
	}
	d.send = conn.Send
	stop := d.start(given, time.Now())
	defer stop()
	defer conn.Close() // first, so that nothing follows the last tick
	d.startPage(cfg.Web, cfg.StateDir)
	return d.loop(ctx)
}

func newDaemon(logger *slog.Logger, options Options) *daemon {
	return &daemon{Options: options, turns: newTurns(), workers: worker.NewGroup(), log: worker.NewLog(logger.Handler())}
}

func (d *daemon) version() string {
	if d.Service == nil {
		return "as a library"
	}
	return d.Service.Version
}

// start starts the workers and the first session.
func (d *daemon) start(given setup.Setup, now time.Time) (stop func()) {
	cfg := &given.Config
	logging := worker.NewGroup() // outlives the others, to log how they end
	logging.Go("log", d.log.Serve)
	d.health.logFaults = logging.Faults()
	d.explainSetup()
	d.current = newSession(given, d.startChanges(given))
	d.log.Write(slog.LevelInfo, "supervising", "link", cfg.Link, "authority", d.current.view.Config.Authority, "version", d.version())

	d.startRecorder(cfg.StateDir)
	d.startNotifier()
	d.startChecks(cfg.StateDir)
	d.startWebhook()
	d.startRoutinePosts()
	d.startReloader(cfg)
	d.open(d.current, now, core.Inheritance{Checkpoint: d.startCheckpoints(cfg.StateDir), Packs: d.startPacks(cfg.StateDir)})
	return func() {
		d.closeIncident(time.Now(), "supervisor_stopped")
		d.workers.Stop(stopPatience)
		logging.Stop(stopPatience)
	}
}

// step is all that the daemon does with one input.
func (d *daemon) step(now time.Time, frames []wire.Frame) {
	s, tickWas := d.current, d.current.out.NextTick
	d.drive(s, now, frames)
	d.checkpoints.update(s, now)
	if s.out.Packs != nil {
		d.packs.latest.Put(s.out.Packs)
	}
	d.followIncident(now)
	d.followRoutine(now)
	d.show(now, frames)
	d.followChecks(now)
	d.followStandby(now, frames)
	if s.out.NextTick != tickWas {
		d.watchSignatures(now)
		d.watchState(now)
		d.notify(now)
	}
}
