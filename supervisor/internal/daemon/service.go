package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

// If the autopilot is silent this long after a restart, the stored flight is taken to have ended in a power cut.
const resumePatience = 30 * time.Second

var errFlightOver = errors.New("the interrupted flight is over")

// Service is supervisor.Service, which documents it.
type Service struct {
	Load         func() (setup.Setup, error)
	Reload       <-chan os.Signal
	Version      string
	Nodes        []policy.Node
	LastStateDir string
}

// Serve is Run for a start that may find a flight in progress. As in a reload, a changed config waits until that
// flight is over, because an emptied or half-written file loads without error but has no fence.
func Serve(ctx context.Context, service *Service, logger *slog.Logger) error {
	given, err := service.Load()
	if err != nil {
		if flown, found := service.interrupted(service.LastStateDir); found {
			return Run(ctx, flown, logger, Options{Service: service, refusedConfig: err})
		}
		return err
	}
	if flown, found := service.interrupted(given.Config.StateDir); found && flown.ID() != given.ID() {
		flown.Config.Webhook = given.Config.Webhook // records omit the webhook's address
		// Observe applies at once if the operator set it explicitly, but not if it is only the default.
		if source := given.Sources["authority"]; given.Config.Authority == config.Observe && source != "" && source != config.FromDefault {
			flown.Config.Authority = config.Observe
		}
		if err := Run(ctx, flown, logger, Options{Service: service, interim: true}); !errors.Is(err, errFlightOver) {
			return err
		}
	}
	return Run(ctx, given, logger, Options{Service: service})
}

// interrupted looks for a flight in stateDir, then in systemd's, which a damaged config may no longer name.
func (s *Service) interrupted(stateDir string) (flown setup.Setup, found bool) {
	if stateDir == "" {
		return flown, false
	}
	flown, err := loadInterrupted(stateDir, s.Nodes...)
	if dir := os.Getenv("STATE_DIRECTORY"); err != nil && dir != "" {
		flown, err = loadInterrupted(dir, s.Nodes...)
	}
	return flown, err == nil
}

// loadInterrupted returns the setup of the flight that was in progress when the last run on
// a state folder ended, from that flight's record. A record holds no webhook address.
func loadInterrupted(stateDir string, nodes ...policy.Node) (setup.Setup, error) {
	flight, err := loadFlight(stateDir)
	if err != nil {
		return setup.Setup{}, err
	}
	if flight.Checkpoint == nil {
		return setup.Setup{}, errors.New("no flight was in progress")
	}
	record, err := recorder.OpenWithSetup(filepath.Join(stateDir, recordsName), flight.SetupID)
	if err != nil {
		return setup.Setup{}, err
	}
	defer record.Close()
	// Start from the operator's config. The ground station's changes are applied again, as they may be newer.
	if given := record.Manifest.Given; given != nil {
		record.Manifest.Config = given
	}
	flown, err := setup.Recorded(record, nodes)
	if err != nil {
		return setup.Setup{}, err
	}
	here, _ := os.Stat(stateDir)
	if there, _ := os.Stat(flown.Config.StateDir); !os.SameFile(here, there) {
		return setup.Setup{}, fmt.Errorf("the flight is of another state_dir, %s", flown.Config.StateDir)
	}
	_ = flown.OpenTerrain() // if its files are gone, the record has the ground that was used so far
	flown.Sources = record.Manifest.Sources
	flown.Copies, err = record.Files()
	return flown, err
}

// explainSetup tells the log and the pilot if the setup is not that of the config file.
func (d *daemon) explainSetup() {
	if d.interim {
		d.log.Write(slog.LevelWarn, "the config has changed since the last run, which ended in flight; that flight's config applies until it is over")
	}
	if d.refusedConfig != nil {
		d.log.Write(slog.LevelError, "THE CONFIG DOES NOT LOAD; carrying on with the interrupted flight's, without the file's webhook; mend it and reload", "reason", d.refusedConfig)
		d.health.alert("Config broken: using the last flight's")
	}
}

// followInterim ends a run that was only for an interrupted flight.
func (d *daemon) followInterim() error {
	if !d.interim {
		return nil
	}
	view, over := &d.current.view, true
	switch view.Restart {
	case core.RestartWaiting:
		over = !view.Telemetry.Status.Known && view.Now > resumePatience
	case core.RestartResumed:
		if over = view.Now-d.current.armedAt > afterFlight; !d.health.toldOfInterim {
			d.health.toldOfInterim = true
			d.health.alert("Config changed: keeping this flight's until landed")
		}
	}
	if over {
		d.log.Write(slog.LevelInfo, "no interrupted flight is in progress; starting again with the new config")
		return errFlightOver
	}
	return nil
}
