// Package worker runs the daemon's slow work outside the tick: disks, logs and sockets. The tick hands over work
// without waiting, and learns of a worker's panic as a Fault.
package worker

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

// Fault is the panic that ended a worker.
type Fault struct {
	Worker    string
	Essential bool // the daemon cannot go on without it
	Value     any
	Stack     string
}

// Panicked describes a value from recover. Call it in the deferred function.
func Panicked(name string, essential bool, value any) *Fault {
	return &Fault{name, essential, value, string(debug.Stack())}
}

func (f *Fault) Error() string { return fmt.Sprintf("panic in the %s: %v", f.Worker, f.Value) }

// Group is the workers of one daemon.
type Group struct {
	faults  chan *Fault
	stop    chan struct{}
	running sync.WaitGroup
}

// NewGroup returns an empty group.
func NewGroup() *Group { return &Group{faults: make(chan *Fault), stop: make(chan struct{})} }

// Faults delivers each panic.
func (g *Group) Faults() <-chan *Fault { return g.faults }

// Go starts a worker that the daemon can do without. When stop closes, it should finish its queue and return.
func (g *Group) Go(name string, work func(stop <-chan struct{})) { g.start(name, false, work) }

// GoEssential starts a worker whose panic ends the daemon.
func (g *Group) GoEssential(name string, work func(stop <-chan struct{})) { g.start(name, true, work) }

func (g *Group) start(name string, essential bool, work func(stop <-chan struct{})) {
	g.running.Go(func() {
		defer func() {
			if value := recover(); value != nil {
				select {
				case g.faults <- Panicked(name, essential, value):
				case <-g.stop:
				}
			}
		}()
		work(g.stop)
	})
}

// Stop tells the workers to finish, and abandons any that takes longer than patience.
func (g *Group) Stop(patience time.Duration) {
	close(g.stop)
	done := make(chan struct{})
	go func() {
		g.running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(patience):
	}
}

// Mailbox holds the newest value that one goroutine has put in and no other has taken.
type Mailbox[T any] chan T

// NewMailbox returns an empty mailbox.
func NewMailbox[T any]() Mailbox[T] { return make(Mailbox[T], 1) }

// Put replaces what is there. It never waits.
func (m Mailbox[T]) Put(value T) {
	m.Take()
	m <- value
}

// Take empties the mailbox. It never waits.
func (m Mailbox[T]) Take() (value T, found bool) {
	select {
	case value, found = <-m:
	default:
	}
	return value, found
}

// Serve calls use for each value until stop closes, and then for those still queued.
func Serve[T any](values <-chan T, stop <-chan struct{}, use func(T)) {
	for {
		select {
		case value := <-values:
			use(value)
		case <-stop:
			for range len(values) {
				use(<-values)
			}
			return
		}
	}
}
