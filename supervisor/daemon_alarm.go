package supervisor

import "time"

// An alarm calls a function, on a goroutine of its own, when the time last set has passed.
type alarm interface {
	Reset(after time.Duration) bool
	Stop() bool
}

func runtimeAlarm(ring func()) alarm { return time.AfterFunc(time.Hour, ring) }
