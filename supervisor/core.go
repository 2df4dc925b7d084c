package supervisor

import (
	"context"
	"log"
	"net"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Core makes every decision. It has no clock, I/O, goroutine or randomness, so the same frames at the
// same times always give the same decisions. It is not safe for concurrent use.
type Core struct {
	core     *core.Core
	nextTick time.Duration
}

// NewCore refuses command authority for a tree that is not proven, or that does without a guard
// that the config has not given up.
func NewCore(s Setup) (*Core, error) {
	options := s.setup.CoreOptions()
	options.BuildsMaps = true
	c, err := core.New(options)
	if err != nil {
		return nil, err
	}
	return &Core{core: c}, nil
}

// Step takes the frames that arrived by now, on a clock that never goes back. It ticks if a tick is
// due or a frame cannot wait. The results are valid until the next call.
func (c *Core) Step(now time.Duration, frames []wire.Frame) (outgoing []byte, events []Event) {
	out := c.core.Step(core.Input{Now: now, Frames: frames})
	c.nextTick = out.NextTick
	return out.Bytes, out.Events
}

// NextTick returns the time by which Step must be called again.
func (c *Core) NextTick() time.Duration { return c.nextTick }

// Checkpoint returns what a new core would need to carry on with this flight, or nil if there is no
// flight. Store it after each event, and every few seconds.
func (c *Core) Checkpoint() []byte { return c.core.Checkpoint() }

// Restore gives a new core the Checkpoint of an earlier one. It is used only if telemetry shows the
// same flight still going on. After an error the core starts afresh, which is safe.
func (c *Core) Restore(checkpoint []byte) error {
	return c.core.Inherit(core.Inheritance{Checkpoint: checkpoint})
}

// PackHistory returns how the packs of the latest flights discharged. Store it after each flight.
func (c *Core) PackHistory() energy.History { return c.core.PackHistory() }

// Recall gives a new core the PackHistory of an earlier one on the same aircraft.
func (c *Core) Recall(packs energy.History) {
	_ = c.core.Inherit(core.Inheritance{Packs: packs}) // only a checkpoint can be refused
}

// Page is the status page, for a program that steps a Core itself. Run serves its own.
type Page struct {
	page status.Page
	core *Core
}

// Serve answers on a listener until the context ends, and closes it.
func (p *Page) Serve(ctx context.Context, listener net.Listener) {
	web.Serve(listener, &p.page.Board, log.Default(), ctx.Done())
}

// Show is called after each Step, with its frames and events. It never waits. Another core
// starts the page afresh.
func (p *Page) Show(c *Core, frames []wire.Frame, events []Event) {
	if c != p.core {
		p.core = c
		p.page.Clear()
	}
	view := c.core.View()
	p.page.Show(time.Now(), web.Number(core.Stamp(view.Now)), &view, frames, events, func(*web.State) {})
}
