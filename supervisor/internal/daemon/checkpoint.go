package daemon

import (
	"encoding/json"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const checkpointPeriod = 2 * time.Second

// storedFlight is a flight in progress. The format's version is inside the checkpoint.
type storedFlight struct {
	SetupID    string          `json:"setup_id"`
	Checkpoint json.RawMessage `json:"memory"`
}

// loadFlight returns a nil Checkpoint if no flight is stored.
func loadFlight(stateDir string) (storedFlight, error) {
	return worker.Patiently(func() (flight storedFlight, err error) {
		data, err := statedir.Load(filepath.Join(stateDir, checkpointName))
		if data != nil {
			err = json.Unmarshal(data, &flight)
		}
		return flight, err
	})
}

// checkpointKeeper stores what a new core would need after a restart in the air.
type checkpointKeeper struct {
	latest worker.Mailbox[storedFlight]
	writes *worker.Writes
	stored bool // the file may still hold a flight, or may not exist yet
	dueAt  time.Time

	session *session // whose setup has setupID
	setupID string
}

// startCheckpoints returns the last run's checkpoint, if there is one.
func (d *daemon) startCheckpoints(stateDir string) []byte {
	last, err := loadFlight(stateDir)
	if err != nil {
		d.log.Write(slog.LevelWarn, "starting afresh", "reason", err)
	} else if last.Checkpoint == nil {
		d.log.Write(slog.LevelInfo, "no flight was in progress when the last run ended")
	}
	latest, writes := worker.NewMailbox[storedFlight](), new(worker.Writes)
	d.checkpoints = checkpointKeeper{latest: latest, writes: writes, stored: true}
	d.workers.Go("state keeper", func(stop <-chan struct{}) {
		worker.Serve(latest, stop, func(flight storedFlight) {
			var data []byte
			if flight.Checkpoint != nil {
				data, _ = json.Marshal(flight) // the checkpoint is valid JSON
			}
			writes.Do(func() error { return statedir.Store(filepath.Join(stateDir, checkpointName), data) })
		})
	})
	return last.Checkpoint
}

func (k *checkpointKeeper) update(s *session, now time.Time) {
	if len(s.out.Events) == 0 && now.Before(k.dueAt) {
		return
	}
	k.dueAt = now.Add(checkpointPeriod)
	if k.session != s {
		k.session, k.setupID = s, s.setup.ID()
	}
	if checkpoint := s.core.Checkpoint(); checkpoint != nil || k.stored || k.writes.Err() != nil {
		k.latest.Put(storedFlight{k.setupID, checkpoint})
		k.stored = checkpoint != nil
	}
}
