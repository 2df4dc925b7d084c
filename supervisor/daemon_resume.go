package supervisor

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/flightwarden/flightwarden/config"
)

// A stored flight whose autopilot is not heard for this long ended in a power cut.
const resumePatience = 30 * time.Second

var errFlightOver = errors.New("the interrupted flight is over")

// Resume is Run for a start that finds a flight in progress, with that flight's setup from
// LoadInterrupted. As in a reload, a changed config waits until the flight is over: one that
// was emptied or half written loads without error, and has no fence.
func Resume(ctx context.Context, flown, given Setup, logger *slog.Logger, options ...Option) error {
	if flown.id() != given.id() {
		flown.cfg.Webhook = given.cfg.Webhook // a record holds none
		if given.statesObserve() {
			flown.cfg.Authority = config.Observe
		}
		if err := Run(ctx, flown, logger, append(options, untilFlightIsOver)...); !errors.Is(err, errFlightOver) {
			return err
		}
	}
	return Run(ctx, given, logger, options...)
}

// statesObserve reports whether the operator asked for no commands, and did not just leave the key out.
func (s Setup) statesObserve() bool {
	source := s.origins["authority"]
	return s.cfg.Authority == config.Observe && source != "" && source != config.FromDefault
}

func untilFlightIsOver(d *daemon) {
	d.isInterim, d.load = true, nil // a reload's signal keeps until the next run
	d.log.Write(slog.LevelWarn, "the config has changed since the last run, which ended in flight; that flight's config applies until it is over")
}

// followInterim ends a run that was only for an interrupted flight.
func (d *daemon) followInterim() error {
	if !d.isInterim {
		return nil
	}
	w := d.current
	if w.resumed && !d.health.toldOfInterim {
		d.health.toldOfInterim = true
		d.health.alert("Config changed: keeping this flight's until landed")
	}
	switch {
	case w.resumed && w.now-w.armedAt > afterFlight,
		!w.resumed && w.recalled == nil,
		!w.vehicle.Status.Known && w.now > resumePatience:
		d.log.Write(slog.LevelInfo, "no interrupted flight is in progress; starting again with the new config")
		return errFlightOver
	}
	return nil
}
