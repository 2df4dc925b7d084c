package daemon

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const maxChangesBytes = 64 << 10

// changeKeeper carries a ground station's changes from each core to the next, and across
// restarts. A watch's setup stays as the operator gave it; its core has the changes on top.
type changeKeeper struct {
	kept   params.Changes
	latest worker.Mailbox[[]byte]
	failed worker.Mailbox[error]
	writes *worker.Writes // for a hang; a failure has its own alert
	// damaged is of the file as found. It lasts until that is rewritten without the observe that it forced.
	damaged bool
}

func (k *changeKeeper) store() {
	k.latest.Put(k.kept.Encode())
	k.damaged = k.damaged && k.kept.Has("authority")
}

// startChanges returns the last run's changes.
func (d *daemon) startChanges(given setup.Setup) params.Changes {
	path := filepath.Join(given.Config.StateDir, changesName)
	latest, failed, writes := worker.NewMailbox[[]byte](), worker.NewMailbox[error](), new(worker.Writes)
	d.workers.Go("parameter keeper", func(stop <-chan struct{}) {
		worker.Serve(latest, stop, func(data []byte) {
			writes.Do(func() error {
				if err := statedir.Replace(path, data); err != nil {
					failed.Put(err)
				}
				return nil
			})
		})
	})
	kept, err := readChanges(path, given.Base())
	d.changes = changeKeeper{kept: kept, latest: latest, failed: failed, writes: writes}
	if err != nil && given.Config.GroundStation.AllowChanges {
		d.log.Write(slog.LevelError, "the ground station's changes are lost, so authority is observe; set FW_AUTHORITY, or delete the file and restart", "reason", err)
		d.health.alert("Saved parameters damaged: observing only")
		d.changes.damaged = true
	}
	d.reviewChanges(given)
	for _, c := range d.changes.kept {
		d.log.Write(slog.LevelInfo, "a ground station's change overrules the config", "key", c.Key, "value", c.Value)
	}
	return d.changes.kept
}

// readChanges returns a change to observe with any error, since a damaged or hung file may have held one.
func readChanges(path string, base *params.Base) (params.Changes, error) {
	changes, err := worker.Patiently(func() (params.Changes, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		data, err := io.ReadAll(io.LimitReader(file, maxChangesBytes))
		if err != nil {
			return nil, err
		}
		return params.Decode(data)
	})
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return params.Changes{}.With(base, "authority", 0), fmt.Errorf("%s: %w", path, err)
	}
	return changes, nil
}

// reviewChanges forgets the changes that a newly loaded setup overrules.
func (d *daemon) reviewChanges(given setup.Setup) {
	k := &d.changes
	_, kept, dropped := k.kept.Apply(given.Base())
	for _, reason := range dropped {
		d.log.Write(slog.LevelWarn, "a ground station's change is dropped", "reason", reason)
	}
	if k.kept = kept; len(dropped) > 0 {
		k.store()
		d.health.alert("Config overrules saved parameters: re-read them")
	}
}

// takeChanges follows each step of the current core, before anything is sent.
func (d *daemon) takeChanges(now time.Time) {
	w, k := d.current, &d.changes
	// The core that would fly must be the one that answers, and the next must inherit from it.
	if w.out.Answered || w.view.IsStationBusy {
		w.listed = nil
		d.standby.dismiss()
	}
	if changed := w.out.Changed; len(changed) > 0 {
		newest := cmp.Or(d.standby.reloaded, &w.setup)
		for _, key := range slices.Sorted(maps.Keys(changed)) {
			k.kept = k.kept.With(newest.Base(), key, changed[key])
			w.changes = w.changes.With(w.setup.Base(), key, changed[key])
		}
		d.checks.forget(now)
		w.listed = nil
		k.store()
	}
	select {
	case err := <-k.failed:
		d.log.Write(slog.LevelError, "cannot store the ground station's changes; a restart would undo them", "reason", err)
		d.health.alert("Parameters not saved: a restart undoes them")
	default:
	}
}

// settings lists each value in force, with its source.
func (w *session) settings() []web.Setting {
	const maxValueLength = 200 // a list of landing zones can be long
	if w.listed != nil {
		return w.listed
	}
	values := recorder.SettingsOf(w.view.Config)
	for key := range w.setup.Sources {
		if values[key] == nil {
			values[key] = json.RawMessage(`"(not shown)"`)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text, source := string(values[key]), w.setup.Sources[key]
		_ = json.Unmarshal(values[key], &text) // all but a string stays as JSON
		if w.changes.Has(key) || key == "authority" && w.view.IsStoodDown {
			source = config.FromGroundStation
		}
		w.listed = append(w.listed, web.Setting{Key: key, Value: fmt.Sprintf("%.*s", maxValueLength, text), Source: source})
	}
	return w.listed
}
