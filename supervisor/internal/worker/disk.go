package worker

import (
	"fmt"
	"sync"
	"time"
)

const (
	// DiskPatience is the longest that a start waits for one file.
	DiskPatience = 2 * time.Second
	// A write that takes longer than this has hung.
	maxWriteTime = 5 * time.Second
)

// Patiently returns the result of work, or an error if it takes longer than DiskPatience.
func Patiently[T any](work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-time.After(DiskPatience):
		return none, fmt.Errorf("the disk has not answered in %v", DiskPatience)
	}
}

// Writes lets the tick see whether a worker's writes are failing or hung, without waiting for them.
type Writes struct {
	mu      sync.Mutex
	began   time.Time // zero between writes
	failure error
}

// Do runs one write, on the worker's goroutine.
func (w *Writes) Do(write func() error) {
	w.mu.Lock()
	w.began = time.Now()
	w.mu.Unlock()
	err := write()
	w.mu.Lock()
	w.began, w.failure = time.Time{}, err
	w.mu.Unlock()
}

// Err is nil unless the write under way has hung, or the last one failed.
func (w *Writes) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.began.IsZero() && time.Since(w.began) > maxWriteTime {
		return fmt.Errorf("the disk has not answered in %v", maxWriteTime)
	}
	return w.failure
}
