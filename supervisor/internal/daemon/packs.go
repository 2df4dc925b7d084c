package daemon

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

// A full history takes about a tenth of this.
const maxPacksBytes = 256 << 10

// packKeeper stores how the packs of the latest flights discharged.
type packKeeper struct {
	latest worker.Mailbox[energy.History]
	writes *worker.Writes
}

// startPacks returns the last run's history. Without one the energy guard is only more cautious.
func (d *daemon) startPacks(stateDir string) energy.History {
	path := filepath.Join(stateDir, packsName)
	latest, writes := worker.NewMailbox[energy.History](), new(worker.Writes)
	d.packs = packKeeper{latest, writes}
	d.workers.Go("pack keeper", func(stop <-chan struct{}) {
		worker.Serve(latest, stop, func(history energy.History) {
			data, _ := json.Marshal(history) // its numbers are finite
			writes.Do(func() error { return statedir.Replace(path, data) })
		})
	})
	history, err := worker.Patiently(func() (history energy.History, err error) {
		data, err := statedir.Read(path, maxPacksBytes)
		if err == nil {
			err = json.Unmarshal(data, &history)
		}
		return history, err
	})
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		d.log.Write(slog.LevelWarn, "earlier flights' packs are forgotten, so returns for energy come sooner until one has flown", "file", path, "reason", err)
	}
	return history
}
