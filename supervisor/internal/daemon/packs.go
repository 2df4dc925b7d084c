package daemon

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/supervisor/internal/check"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const unreadSuffix = ".unread"

// packKeeper stores how the packs of the latest flights discharged.
type packKeeper struct {
	latest worker.Mailbox[energy.History]
	writes *worker.Writes
}

// startPacks returns the last run's history. Without one the energy guard is only more cautious.
func (d *daemon) startPacks(stateDir string) energy.History {
	path := filepath.Join(stateDir, check.PacksName)
	history, err := worker.Patiently(func() (energy.History, error) { return check.ReadPacks(stateDir) })
	unread := err != nil && !errors.Is(err, os.ErrNotExist)
	if unread {
		d.log.Write(slog.LevelWarn, "earlier flights' packs cannot be read, so returns for energy come sooner; the next flight renames the file to "+
			check.PacksName+unreadSuffix, "file", path, "reason", err)
	}
	store := func(history energy.History) error {
		if unread { // it may be a later version's, or need only its permissions mended
			if err := os.Rename(path, path+unreadSuffix); err != nil && !errors.Is(err, os.ErrNotExist) {
				return err
			}
			unread = false
		}
		data, _ := json.Marshal(history) // its numbers are finite
		return statedir.Replace(path, data)
	}
	latest, writes := worker.NewMailbox[energy.History](), new(worker.Writes)
	d.packs = packKeeper{latest, writes}
	d.workers.Go("pack keeper", func(stop <-chan struct{}) {
		worker.Serve(latest, stop, func(history energy.History) { writes.Do(func() error { return store(history) }) })
	})
	return history
}
