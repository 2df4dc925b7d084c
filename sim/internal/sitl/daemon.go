package sitl

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor"
)

// daemon is supervisor.Run, just as the run command starts it. It is its own log handler.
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
		d.err = supervisor.Run(ctx, setup, slog.New(d))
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

func (d *daemon) Enabled(context.Context, slog.Level) bool { return true }
func (d *daemon) WithAttrs([]slog.Attr) slog.Handler       { return d }
func (d *daemon) WithGroup(string) slog.Handler            { return d }

// Handle reads an event back from its line in the log, such as "HOLD for fence: 12 m from…".
func (d *daemon) Handle(_ context.Context, line slog.Record) error {
	event := supervisor.Event{T: line.Time.Sub(d.epoch).Seconds(), Text: line.Message}
	for attr := range line.Attrs {
		if attr.Key == "kind" {
			event.Kind = attr.Value.String()
		}
	}
	switch event.Kind {
	case "":
		return nil
	case "action":
		choice, evidence, _ := strings.Cut(line.Message, ": ")
		action, cause, _ := strings.Cut(choice, " for ")
		event.Action, event.Cause, event.Text = strings.ToLower(action), cmp.Or(cause, "none"), evidence
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.events = append(d.events, event)
	return nil
}
