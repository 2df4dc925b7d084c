package sitl

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor"
)

// daemon is supervisor.Run, started as the run command starts it. It collects the events.
type daemon struct {
	epoch  time.Time
	cancel context.CancelFunc
	done   chan struct{}
	err    error // once done

	mu     sync.Mutex
	events []supervisor.Event
}

func startDaemon(cfg config.Config, epoch time.Time) (*daemon, error) {
	setup, err := supervisor.Load(cfg)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	d := &daemon{epoch: epoch, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(d.done)
		d.err = supervisor.Run(ctx, setup, slog.New(slog.DiscardHandler), d.observe)
	}()
	return d, nil
}

func (d *daemon) stop() {
	d.cancel()
	<-d.done
}

func (d *daemon) failure() error {
	if d == nil {
		return nil
	}
	select {
	case <-d.done:
		return fmt.Errorf("the daemon stopped: %w", d.err)
	default:
		return nil
	}
}

func (d *daemon) takeEvents() []supervisor.Event {
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	events := d.events
	d.events = nil
	return events
}

func (d *daemon) observe(event supervisor.Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	event.T = time.Since(d.epoch).Seconds()
	d.events = append(d.events, event)
}
