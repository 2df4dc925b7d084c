package supervisor

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/edge"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

const memoryPeriod = 2 * time.Second

// storedFlight is a flight in progress. The memory carries the format's version.
type storedFlight struct {
	SetupID string          `json:"setup_id"`
	Memory  json.RawMessage `json:"memory"`
}

// loadFlight gives no Memory if no flight is stored.
func loadFlight(stateDir string) (storedFlight, error) {
	return edge.Patiently(func() (flight storedFlight, err error) {
		data, err := statedir.Load(filepath.Join(stateDir, memoryName))
		if data != nil {
			err = json.Unmarshal(data, &flight)
		}
		return flight, err
	})
}

// id is the same for setups that have the same settings and files.
func (s Setup) id() string {
	text, _ := json.Marshal([]any{recorder.SettingsOf(s.cfg), s.sources}) // a config's numbers are finite
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16])
}

// memoryKeeper stores what a new core would need after a restart in the air.
type memoryKeeper struct {
	latest edge.Mailbox[storedFlight]
	writes *edge.Writes
	stored bool // the file may hold a flight, or not be made yet
	dueAt  time.Time

	watch   *watch // whose setup has setupID
	setupID string
}

// startMemory returns the memory of the last run, if there is one.
func (d *daemon) startMemory(stateDir string) []byte {
	last, err := loadFlight(stateDir)
	if err != nil {
		d.log.Write(slog.LevelWarn, "starting afresh", "reason", err)
	} else if last.Memory == nil {
		d.log.Write(slog.LevelInfo, "no flight was in progress when the last run ended")
	}
	latest, writes := edge.NewMailbox[storedFlight](), new(edge.Writes)
	d.memory = memoryKeeper{latest: latest, writes: writes, stored: true}
	d.edges.Go("state keeper", func(stop <-chan struct{}) {
		edge.Serve(latest, stop, func(flight storedFlight) {
			var data []byte
			if flight.Memory != nil {
				data, _ = json.Marshal(flight) // the memory is JSON
			}
			writes.Do(func() error { return statedir.Store(filepath.Join(stateDir, memoryName), data) })
		})
	})
	return last.Memory
}

func (k *memoryKeeper) update(w *watch, now time.Time, hasChanged bool) {
	if !hasChanged && now.Before(k.dueAt) {
		return
	}
	k.dueAt = now.Add(memoryPeriod)
	if k.watch != w {
		k.watch, k.setupID = w, w.setup.id()
	}
	if memory := w.Memory(); memory != nil || k.stored || k.writes.Err() != nil {
		k.latest.Put(storedFlight{k.setupID, memory})
		k.stored = memory != nil
	}
}

// LoadInterrupted returns the setup of the flight that was in progress when the last run on
// a state folder ended, from that flight's record. A record holds no webhook address.
func LoadInterrupted(stateDir string, nodes ...Node) (Setup, error) {
	flight, err := loadFlight(stateDir)
	if err != nil {
		return Setup{}, err
	}
	if flight.Memory == nil {
		return Setup{}, errors.New("no flight was in progress")
	}
	record, err := recorder.OpenWithSetup(filepath.Join(stateDir, recordsName), flight.SetupID)
	if err != nil {
		return Setup{}, err
	}
	defer record.Close()
	// A ground station's changes are laid over it afresh: they may have changed in flight.
	if given := record.Manifest.Given; given != nil {
		record.Manifest.Config = given
	}
	setup, err := loadRecorded(record, nodes)
	if err != nil {
		return Setup{}, err
	}
	here, _ := os.Stat(stateDir)
	if there, _ := os.Stat(setup.cfg.StateDir); !os.SameFile(here, there) {
		return Setup{}, fmt.Errorf("the flight is of another state_dir, %s", setup.cfg.StateDir)
	}
	setup.origins = record.Manifest.Sources
	setup.sources, err = record.Files()
	return setup, err
}

// WithRefusedConfig has Run tell the log, systemd and the pilot that its setup is from
// LoadInterrupted, because the config failed to load for this reason.
func WithRefusedConfig(reason error) Option {
	return func(d *daemon) {
		d.health.configRefused = true
		d.log.Write(slog.LevelError, "THE CONFIG DOES NOT LOAD; carrying on with the interrupted flight's, without the file's webhook; mend it and reload", "reason", reason)
		d.health.alert("Config broken: using the last flight's")
	}
}
