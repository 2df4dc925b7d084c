// Package recorder keeps what each core was given and what it decided, and reads it back.
// The tick only appends to memory; one goroutine does all that touches the disk.
//
// Records are numbered, since the companion's date may be wrong. Their timestamps are the wall clock at the
// record's start plus the monotonic clock, so they never jump.
package recorder

import (
	"errors"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/geofence/terrain"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	// This holds a minute of PX4's default streams, or a few seconds of a flooded link.
	maxQueuedBytes  = 2 << 20
	earlyFlushBytes = maxQueuedBytes / 8
	// A disk that accepts no write for this long is reported, though no data is lost yet.
	maxQueuedTime = 5 * time.Second
	// A longer gap between steps means that the whole process was paused, which is not the disk's fault.
	maxStepTime = time.Second
)

var errStalled = errors.New("the disk is not keeping up")

// The streams of a record, in the order written. The journal is last, so that after a power cut it never refers to
// data that was lost.
const (
	tlog = iota
	decisions
	journal
	streamCount
)

var streamNames = [streamCount]string{tlogName, decisionsName, journalName}

// A batch is whole steps on their way to the disk.
type batch struct {
	streams  [streamCount][]byte
	from, to time.Duration
	waited   time.Duration // time in the queue, not counting pauses of the process
	cut      bool          // steps from cutAt on did not fit
	cutAt    time.Duration
}

func (b *batch) size() int {
	return len(b.streams[tlog]) + len(b.streams[decisions]) + len(b.streams[journal])
}

// Record is the open record of one core. No method waits for the disk, and those of a nil
// Record do nothing.
type Record struct {
	manifest   Manifest
	limitBytes int64
	scanner    wire.Scanner
	due        worker.Mailbox[struct{}]

	mu      sync.Mutex
	queued  batch
	added   int64
	panics  []byte
	patches []*terrain.Patch // all that the core has used
	kept    bool
	ended   bool
	failure error // of the last write
}

// Add records a step, the bytes that were sent after it, and its decisions as JSON Lines.
// An error says why the record is not reaching the disk.
func (r *Record) Add(step Step, sent, lines []byte) error {
	if r == nil {
		return nil
	}
	out := r.scanner.Scan(nil, sent)
	r.mu.Lock()
	defer r.mu.Unlock()
	b := &r.queued
	before := b.size()
	if before > maxQueuedBytes {
		if !b.cut {
			b.cut, b.cutAt = true, step.At
		}
		return errStalled
	}
	if before == 0 {
		b.from, b.to = step.At, step.At
	}
	b.waited, b.to = b.waited+min(step.At-b.to, maxStepTime), step.At
	r.addFrames(step.At, step.Frames)
	r.addFrames(step.At, out)
	b.streams[decisions] = append(b.streams[decisions], lines...)
	b.streams[journal] = entry{step, uint64(len(step.Frames)), uint64(len(out))}.append(b.streams[journal])
	r.added += int64(b.size() - before)
	if before <= earlyFlushBytes && b.size() > earlyFlushBytes {
		r.due.Put(struct{}{})
	}
	if b.waited > maxQueuedTime {
		return errStalled
	}
	return r.failure
}

func (r *Record) addFrames(at time.Duration, frames []wire.Frame) {
	stamp := r.manifest.Started.Add(at)
	for _, frame := range frames {
		r.queued.streams[tlog] = wire.AppendRecord(r.queued.streams[tlog], stamp, frame.Raw)
	}
}

// AddPanic keeps a panic's report. If the core panicked, unfinished is its last step,
// whose frames end the tlog.
func (r *Record) AddPanic(report string, unfinished Step) {
	r.change(func() {
		r.addFrames(unfinished.At, unfinished.Frames)
		r.panics, r.kept = append(r.panics, report...), true
	})
}

// Keep marks the record as holding a flight. Unmarked records are deleted when a later one ends.
func (r *Record) Keep() { r.change(func() { r.kept = true }) }

// End closes the record, or drops it if it was not to be kept.
func (r *Record) End() { r.change(func() { r.ended = true }) }

// IsLarge reports whether the record is over an eighth of the size limit, which is too much for time on the ground.
func (r *Record) IsLarge() (large bool) {
	r.change(func() { large = r.added > r.limitBytes/8 })
	return large
}

func (r *Record) change(do func()) {
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		do()
	}
}
