package recorder

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	// With the time that a sync takes, a power cut loses at most a second.
	flushPeriod = 500 * time.Millisecond
	// Two are open during a handover between cores. More pile up only if the disk hangs.
	maxOpenRecords = 4
)

// Recorder writes the records in one folder.
type Recorder struct {
	store store
	due   worker.Mailbox[struct{}]

	mu   sync.Mutex
	open []*writer
}

// New returns a recorder that touches the disk only once Serve runs.
func New(dir string) *Recorder {
	return &Recorder{store: store{dir: dir}, due: worker.NewMailbox[struct{}]()}
}

// Begin opens a record. Older ones are deleted to keep all of them under limitBytes.
func (r *Recorder) Begin(manifest Manifest, limitBytes int64) *Record {
	manifest.Version = formatVersion
	record := &Record{manifest: manifest, limitBytes: limitBytes, due: r.due}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.open) == maxOpenRecords {
		record.failure = errStalled
	} else {
		r.open = append(r.open, &writer{record: record, store: &r.store})
	}
	return record
}

// Serve is the recorder's worker. When it stops, open records are left as they are.
func (r *Recorder) Serve(stop <-chan struct{}) {
	flushes := time.NewTicker(flushPeriod)
	defer flushes.Stop()
	for {
		select {
		case <-flushes.C:
		case <-r.due:
		case <-stop:
			for _, w := range r.flush() {
				w.close()
			}
			return
		}
		r.flush()
	}
}

func (r *Recorder) flush() (stillOpen []*writer) {
	r.mu.Lock()
	writers := slices.Clone(r.open)
	r.mu.Unlock()
	for _, w := range writers {
		if ended := w.flush(); !ended {
			stillOpen = append(stillOpen, w)
			continue
		}
		r.mu.Lock()
		r.open = slices.DeleteFunc(r.open, func(other *writer) bool { return other == w })
		r.mu.Unlock()
	}
	return stillOpen
}

// FileCrash adds the report of a crash that ended the last run to that run's record. Call
// it before Serve.
func (r *Recorder) FileCrash(report []byte) error {
	if err := r.store.read(); err != nil {
		return err
	}
	if len(r.store.folders) == 0 {
		return errors.New("there is no record")
	}
	last := r.store.folders[len(r.store.folders)-1]
	return errors.Join(last.keep(), last.addPanic(report))
}
