package recorder

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// writer writes one record's batches to its folder.
type writer struct {
	record *Record
	store  *store
	folder *folder // nil until it has been made
	files  [streamCount]*os.File
	sizes  [streamCount]int64 // up to the end of the last whole batch

	savedPatches int
	panics       []byte // not yet saved
	spare        batch
	lost         bool // every step from lostAt on
	lostAt       time.Duration
	marked       bool // the gap marker is written; it often fits on a disk too full for a batch
}

func (w *writer) flush() (ended bool) {
	r := w.record
	r.mu.Lock()
	b, kept, ended := r.queued, r.kept, r.ended
	r.queued, w.panics, r.panics = w.spare, append(w.panics, r.panics...), nil
	r.mu.Unlock()

	var err error
	if kept || !ended {
		err = w.store.insist(kept, w.mostBytes(), func() error { return w.save(&b, kept) })
	}
	if err != nil && b.size() > 0 {
		w.lose(b.from)
	}
	if b.cut {
		w.lose(b.cutAt)
	}
	for i, stream := range b.streams {
		w.spare.streams[i] = stream[:0]
	}
	r.change(func() { r.failure = err })
	if ended {
		w.close()
		w.store.dropIdle()
	}
	return ended
}

// mostBytes is more than any one flush needs of the disk.
func (w *writer) mostBytes() int64 {
	size := int64(4 * maxQueuedBytes)
	for _, file := range w.record.manifest.Files {
		size += int64(len(file.data))
	}
	return size
}

func (w *writer) lose(from time.Duration) {
	if !w.lost {
		w.lost, w.lostAt, w.marked = true, from, false
	}
}

// save may be called again after an error, and repeats nothing.
func (w *writer) save(b *batch, kept bool) error {
	if err := w.open(); err != nil {
		return err
	}
	if kept {
		if err := w.folder.keep(); err != nil {
			return err
		}
		if err := w.folder.addPanic(w.panics); err != nil {
			return err
		}
		w.panics = nil
	}
	if err := w.saveTerrain(); err != nil {
		return err
	}
	if w.lost && !w.marked {
		if err := w.write(gapAt(w.lostAt)); err != nil {
			return err
		}
		w.marked = true
	}
	if err := w.write(b); err != nil {
		return err
	}
	w.lost = w.lost && b.size() == 0
	return nil
}

func gapAt(at time.Duration) *batch {
	var b batch
	b.streams[decisions] = fmt.Appendf(nil, `{"t":%.3f,"kind":"gap"}`+"\n", at.Truncate(time.Millisecond).Seconds())
	b.streams[journal] = entry{Step: Step{At: at, Gap: true}}.append(nil)
	return &b
}

func (w *writer) open() (err error) {
	if w.folder == nil {
		if w.folder, err = w.store.add(&w.record.manifest); err != nil {
			return err
		}
	}
	// Writes to a deleted file succeed, and are lost.
	if _, err := os.Stat(w.folder.path); err != nil {
		return err
	}
	for i, name := range streamNames {
		if w.files[i] == nil {
			if w.files[i], err = os.OpenFile(filepath.Join(w.folder.path, name), os.O_WRONLY, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// write stores all of a batch or none of it, so that the streams stay in step.
func (w *writer) write(b *batch) error {
	if err := w.store.makeRoom(int64(b.size()), w.record.limitBytes); err != nil {
		return err
	}
	for i, data := range b.streams {
		if len(data) == 0 {
			continue
		}
		_, err := w.files[i].WriteAt(data, w.sizes[i])
		if err == nil {
			err = w.files[i].Sync()
		}
		if err != nil {
			for ; i >= 0; i-- {
				_ = w.files[i].Truncate(w.sizes[i]) // failing that, the next batch overwrites it
			}
			return err
		}
	}
	for i, data := range b.streams {
		w.sizes[i] += int64(len(data))
	}
	w.store.noteWritten(w.folder, b.size())
	return nil
}

func (w *writer) close() {
	for _, file := range w.files {
		_ = file.Close() // it was synced, or never opened
	}
	if w.folder != nil {
		w.folder.open = false
	}
}
