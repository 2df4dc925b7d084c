package daemon

import "time"

// An alarm calls a function, on a goroutine of its own, when the time last set has passed.
type timer interface {
	Reset(after time.Duration) bool
	Stop() bool
}

func runtimeTimer(fire func()) timer { return time.AfterFunc(time.Hour, fire) }
