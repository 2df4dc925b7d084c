package bt

import (
	"fmt"
	"time"
)

// Blackboard holds the values that a tree's leaves share. Names are looked up once, by Declare, so a
// tick needs no map lookup or type assertion.
type Blackboard struct {
	entries map[string]any
}

// NewBlackboard returns an empty blackboard.
func NewBlackboard() *Blackboard { return &Blackboard{entries: map[string]any{}} }

// Declare returns the entry of that name, and creates it on first use. It
// panics if the name was declared with another type.
func Declare[T any](b *Blackboard, name string) *Entry[T] {
	if _, ok := b.entries[name]; !ok {
		b.entries[name] = new(Entry[T])
	}
	e, ok := b.entries[name].(*Entry[T])
	if !ok {
		panic(fmt.Sprintf("bt: entry %q is declared as both %T and %T", name, b.entries[name], e))
	}
	return e
}

// Entry is a value that has an age and may be unknown. Times are offsets on
// any one monotonic clock.
type Entry[T any] struct {
	value T
	setAt time.Duration
	known bool
}

// Set records v as the value at now.
func (e *Entry[T]) Set(now time.Duration, v T) { e.value, e.setAt, e.known = v, now, true }

// SetAt returns the time that was given to Set.
func (e *Entry[T]) SetAt() time.Duration { return e.setAt }

// Get returns the value, however old, and whether there is one.
func (e *Entry[T]) Get() (T, bool) { return e.value, e.known }

// Fresh is Get, except that a value older than maxAge counts as unknown.
func (e *Entry[T]) Fresh(now, maxAge time.Duration) (T, bool) {
	if now-e.setAt > maxAge {
		var unknown T
		return unknown, false
	}
	return e.Get()
}

// Clear makes the value unknown.
func (e *Entry[T]) Clear() { *e = Entry[T]{} }
