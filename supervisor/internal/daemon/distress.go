package daemon

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

// distressKeeper stores where an aircraft came down, since a hard landing may well restart its companion computer.
type distressKeeper struct {
	latest    worker.Mailbox[status.Downed]
	stored    status.Downed
	isDamaged bool // the file could not be read, and has not been replaced
}

func (d *daemon) startDistressKeeper(stateDir string) {
	path := filepath.Join(stateDir, distressName)
	last, err := worker.Patiently(func() (last status.Downed, err error) {
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &last)
		}
		return last, err
	})
	isDamaged := !errors.Is(err, fs.ErrNotExist) && (err != nil || !last.IsCall())
	if isDamaged {
		last = status.Downed{}
		d.log.Write(slog.LevelWarn, "cannot read the last distress call", "file", path, "reason", cmp.Or(err, errors.New("it holds no call")))
	} else if err == nil {
		d.page.Restore(last)
	}
	latest := worker.NewMailbox[status.Downed]()
	d.page.distress = distressKeeper{latest, last, isDamaged}
	d.workers.Go("distress keeper", func(stop <-chan struct{}) {
		worker.Serve(latest, stop, func(downed status.Downed) {
			if err := storeDistress(path, downed); err != nil {
				d.log.Write(slog.LevelWarn, "cannot store the distress call", "file", path, "reason", err)
			}
		})
	})
}

func storeDistress(path string, downed status.Downed) error {
	if downed == (status.Downed{}) {
		return statedir.Replace(path, nil)
	}
	data, err := json.Marshal(downed)
	if err != nil {
		return err
	}
	return statedir.Replace(path, data)
}

func (k *distressKeeper) update(downed status.Downed, flying bool) {
	if downed != k.stored || k.isDamaged && flying {
		k.stored, k.isDamaged = downed, false
		k.latest.Put(downed)
	}
}
