package daemon

import "time"

// A timer calls a function on its own goroutine when the time last set has passed.
type timer interface {
	Reset(after time.Duration) bool
	Stop() bool
}

func runtimeTimer(fire func()) timer { return time.AfterFunc(time.Hour, fire) }
