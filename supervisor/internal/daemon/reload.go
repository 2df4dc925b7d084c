package daemon

import (
	"errors"
	"log/slog"
	"os"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

func (d *daemon) startReloader(first *config.Config) {
	s := &d.standby
	s.loaded = worker.NewMailbox[setup.Setup]()
	if d.Service == nil || d.interim { // a signal during an interim run stays queued for the next
		return
	}
	d.workers.Go("reloader", func(stop <-chan struct{}) {
		worker.Serve(d.Service.Reload, stop, func(os.Signal) {
			loaded, err := d.reload(first)
			if s.refused.Store(err != nil); err != nil {
				d.log.Write(slog.LevelError, "reload refused; the old config stays", "reason", err)
			} else {
				s.loaded.Put(loaded)
			}
		})
	})
}

func (d *daemon) reload(old *config.Config) (setup.Setup, error) {
	loaded, err := d.Service.Load()
	switch cfg := &loaded.Config; {
	case err != nil:
	case cfg.Link != old.Link || cfg.StateDir != old.StateDir || cfg.Signing != old.Signing:
		err = errors.New("a change to link, state_dir or signing needs a restart")
	case cfg.Web != old.Web:
		err = errors.New("a change to web.listen needs a restart")
	default:
		_, err = core.New(loaded.CoreOptions())
	}
	return loaded, err
}

func (d *daemon) takeReload() {
	if loaded, found := d.standby.loaded.Take(); found {
		d.standby.dismiss()
		d.standby.reloaded = new(loaded) // &loaded would be allocated at every step
		d.reviewChanges(loaded)
		if d.current.view.IsArmed() {
			d.log.Write(slog.LevelInfo, "the new config is good, and waits for the aircraft to disarm")
		}
	}
}
