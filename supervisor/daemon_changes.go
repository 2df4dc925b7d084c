package supervisor

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/edge"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const changesName = "parameters.json"

// WithSources returns the setup with the source of each of its values, for the daemon to show.
// A ground station is then held to every value that was given, even if it is the default.
func (s Setup) WithSources(sources config.Sources) Setup {
	s.origins, s.envelope = sources, config.EnvelopeOf(&s.cfg, sources)
	return s
}

func (s Setup) base() *params.Base {
	return &params.Base{Config: s.cfg, Sources: s.origins, Limits: s.limits()}
}

// changeKeeper carries a ground station's changes from each core to the next, and across
// restarts. A watch's setup stays as the operator gave it; its core has the changes on top.
type changeKeeper struct {
	kept   params.Changes
	latest edge.Mailbox[[]byte]
	failed edge.Mailbox[error]
	writes *edge.Writes // for a hang; a failure has its own alert
	// damaged is of the file as found. It lasts until that is rewritten without the observe that it forced.
	damaged bool
}

func (k *changeKeeper) store() {
	k.latest.Put(k.kept.Encode())
	k.damaged = k.damaged && k.kept.Has("authority")
}

// startChanges gives the first watch a core that has the last run's changes.
func (d *daemon) startChanges(first *watch) {
	path := filepath.Join(first.setup.cfg.StateDir, changesName)
	latest, failed, writes := edge.NewMailbox[[]byte](), edge.NewMailbox[error](), new(edge.Writes)
	d.edges.Go("parameter keeper", func(stop <-chan struct{}) {
		edge.Serve(latest, stop, func(data []byte) {
			writes.Do(func() error {
				if err := statedir.Replace(path, data); err != nil {
					failed.Put(err)
				}
				return nil
			})
		})
	})
	kept, err := params.Read(path, first.setup.base())
	d.changes = changeKeeper{kept: kept, latest: latest, failed: failed, writes: writes}
	if err != nil && first.setup.cfg.GroundStation.AllowChanges {
		d.log.Write(slog.LevelError, "the ground station's changes are lost, so authority is observe; set FW_AUTHORITY, or delete the file and restart", "reason", err)
		d.health.alert("Saved parameters damaged: observing only")
		d.changes.damaged = true
	}
	if d.reviewChanges(first.setup); len(d.changes.kept) > 0 {
		*first = *newWatch(first.setup, d.changes.kept)
	}
	for _, c := range d.changes.kept {
		d.log.Write(slog.LevelInfo, "a ground station's change overrules the config", "key", c.Key, "value", c.Value)
	}
}

// newWatch is for a setup that has made a core before.
func newWatch(setup Setup, changes params.Changes) *watch {
	changed := setup
	changed.cfg, changes, _ = changes.Apply(setup.base())
	core, err := NewCore(changed)
	if err != nil {
		panic(err)
	}
	return &watch{Core: core, setup: setup, changes: changes}
}

// reviewChanges forgets the changes that a newly loaded setup overrules.
func (d *daemon) reviewChanges(setup Setup) {
	k := &d.changes
	_, kept, dropped := k.kept.Apply(setup.base())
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
	s := &w.station
	// The core that would fly must be the one that answers, and the next must inherit from it.
	if s.answered || s.isEngaged() {
		s.answered, w.listed = false, nil
		d.dismissRelief()
	}
	if len(s.changed) > 0 {
		newest := cmp.Or(d.relief.reloaded, &w.setup)
		for _, key := range slices.Sorted(maps.Keys(s.changed)) {
			k.kept = k.kept.With(newest.base(), key, s.changed[key])
			w.changes = w.changes.With(w.setup.base(), key, s.changed[key])
		}
		clear(s.changed)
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
func (w *watch) settings() []web.Setting {
	const maxValueLength = 200 // a list of landing zones can be long
	if w.listed != nil {
		return w.listed
	}
	values := recorder.SettingsOf(w.cfg)
	for key := range w.setup.origins {
		if values[key] == nil {
			values[key] = json.RawMessage(`"(not shown)"`)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text, source := string(values[key]), w.setup.origins[key]
		_ = json.Unmarshal(values[key], &text) // all but a string stays as JSON
		if w.changes.Has(key) || key == "authority" && w.station.standsDown {
			source = config.FromGroundStation
		}
		w.listed = append(w.listed, web.Setting{Key: key, Value: fmt.Sprintf("%.*s", maxValueLength, text), Source: source})
	}
	return w.listed
}
