package daemon

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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

// changeKeeper carries a ground station's parameter changes from each core to the next, and across restarts. A
// session's setup stays as the operator gave it; its core runs with the changes applied.
type changeKeeper struct {
	kept   params.Changes
	latest worker.Mailbox[[]byte]
	failed worker.Mailbox[error]
	writes *worker.Writes // detects a hung write; a failed one has its own alert
	// damaged means that the file could not be read at start. It stays set until the forced observe is lifted.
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

// readChanges falls back to observe on any error, since the unreadable file may have lowered authority.
func readChanges(path string, base *params.Base) (params.Changes, error) {
	changes, err := worker.Patiently(func() (params.Changes, error) {
		data, err := statedir.Read(path, maxChangesBytes)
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

// takeChanges runs after each step of the current core, before anything is sent.
func (d *daemon) takeChanges(now time.Time) {
	s, k := d.current, &d.changes
	// Drop the standby: the ground station must talk to the core that would fly, and the next must inherit from it.
	if s.out.Answered || s.view.IsStationBusy {
		s.listed = nil
		d.standby.dismiss()
	}
	if changed := s.out.Changed; len(changed) > 0 {
		newest := cmp.Or(d.standby.reloaded, &s.setup)
		for _, key := range slices.Sorted(maps.Keys(changed)) {
			k.kept = k.kept.With(newest.Base(), key, changed[key])
			s.changes = s.changes.With(s.setup.Base(), key, changed[key])
		}
		d.checks.forget(now)
		s.listed = nil
		k.store()
	}
	if err, failed := k.failed.Take(); failed {
		d.log.Write(slog.LevelError, "cannot store the ground station's changes; a restart would undo them", "reason", err)
		d.health.alert("Parameters not saved: a restart undoes them")
	}
}

// settings lists each value in force, with its source.
func (s *session) settings() []web.Setting {
	const maxValueLength = 200 // a list of landing zones can be long
	if s.listed != nil {
		return s.listed
	}
	values := recorder.SettingsOf(s.view.Config)
	for key := range s.setup.Sources {
		if values[key] == nil {
			values[key] = json.RawMessage(`"(not shown)"`)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text, source := string(values[key]), s.setup.Sources[key]
		_ = json.Unmarshal(values[key], &text) // all but a string stays as JSON
		if s.changes.Has(key) || key == "authority" && s.view.IsStoodDown {
			source = config.FromGroundStation
		}
		s.listed = append(s.listed, web.Setting{Key: key, Value: fmt.Sprintf("%.*s", maxValueLength, text), Source: source})
	}
	return s.listed
}
