package sim

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

const (
	// Flights go by quickly, and slow down for a while after each decision.
	cruiseSpeed, decisionSpeed = 6, 2
	decisionTime               = 20 * time.Second
)

// DemoOnPage shows the demo's supervised flights on the status page, again and again until
// the context ends. It closes the listener.
func DemoOnPage(ctx context.Context, listener net.Listener, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var page supervisor.Page
	go page.Serve(ctx, listener)
	files, err := shipped("demo-*")
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Time runs %d times as fast as life, and %d times after a decision.\n", cruiseSpeed, decisionSpeed)
	for i := 0; ; i = (i + 1) % len(files) {
		incident := files[i].Cases[0]
		fmt.Fprintf(out, "\n%d. %s (simulated %s)\n   %s\n", i+1, incident.Title, firmwareNames[incident.Firmware], incident.About)
		result := scenario.Fly(&shownWorld{ctx: ctx, page: &page}, incident, scenario.Options{})
		switch {
		case ctx.Err() != nil:
			return nil // that is how the demo ends
		case result.Err != nil:
			return fmt.Errorf("%s: %w", incident.Title, result.Err)
		}
		fmt.Fprintf(out, "   It %s.\n", strings.Join(outcome(result), "; "))
	}
}

// shownWorld is the built-in simulator, slowed down for viewing on the status page.
type shownWorld struct {
	flight.World
	ctx  context.Context
	page *supervisor.Page

	record        *scenario.Record
	shown         int // of the record's events
	at, slowUntil time.Duration
}

func (w *shownWorld) Setup(s scenario.Scenario, record *scenario.Record) (geo.Place, error) {
	w.record = record
	return w.World.Setup(s, record)
}

func (w *shownWorld) Advance() (scenario.Sample, error) {
	sample, err := w.World.Advance()
	if err != nil {
		return sample, err
	}
	events := w.record.Events[w.shown:]
	w.page.Show(w.Core(), nil, events)
	for _, event := range events {
		if event.Kind == "action" {
			w.slowUntil = sample.At + decisionTime
		}
	}
	speed := time.Duration(cruiseSpeed)
	if sample.At < w.slowUntil {
		speed = decisionSpeed
	}
	time.Sleep((sample.At - w.at) / speed)
	w.at, w.shown = sample.At, len(w.record.Events)
	return sample, w.ctx.Err()
}
