package sitl

import (
	"errors"
	"time"
)

// A chore is the part of an act that goes on after the act's own instant.
type chore func() (done bool, err error)

// The kinds of chore. A new one replaces the last of its kind.
const (
	flying = iota // the operator's or the pilot's
	reselecting
	draining
	passingTraffic
	choreKinds
)

type chores [choreKinds]chore

func (c *chores) advance() error {
	for kind, step := range c {
		if step == nil {
			continue
		}
		done, err := step()
		if done {
			c[kind] = nil
		}
		if err != nil && !errors.As(err, new(refusal)) {
			return err
		}
	}
	return nil
}

func after(delay time.Duration, do func() error) chore {
	due := time.Now().Add(delay)
	return func() (bool, error) {
		if time.Now().Before(due) {
			return false, nil
		}
		return true, do()
	}
}
