package sitl

import (
	"errors"
	"time"
)

// A task is the continuing part of an act. It is polled at each step until done.
type task func() (done bool, err error)

// The kinds of task. A new one replaces the last of its kind.
const (
	flying = iota // the operator's or the pilot's
	reselecting
	passingTraffic
	configuring
	taskKinds
)

type tasks [taskKinds]task

func (c *tasks) advance() error {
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

func after(delay time.Duration, do func() error) task {
	due := time.Now().Add(delay)
	return func() (bool, error) {
		if time.Now().Before(due) {
			return false, nil
		}
		return true, do()
	}
}
