package supervisor

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"log/slog"
	"net"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Page is the status page, for a program that steps a Core itself. Run serves its own.
type Page struct {
	board web.Board
	core  *Core
}

// Serve answers on a listener until the context ends, and closes it.
func (p *Page) Serve(ctx context.Context, listener net.Listener) {
	web.Serve(listener, &p.board, log.Default(), ctx.Done())
}

// Show is called after each Step, with its frames and events. It never waits. Another core
// starts the page afresh.
func (p *Page) Show(core *Core, frames []wire.Frame, events []Event) {
	if core != p.core {
		p.core = core
		p.board.Clear()
	}
	t := web.Number(core.stamp())
	core.listEvents(t, frames, events, p.board.Note)
	if now := time.Now(); p.board.IsDue(now) {
		state := core.snapshot()
		state.T = t
		p.board.Post(now, state, core.assessor.Chart)
	}
}

// listEvents gives a step's events, after any warning that the autopilot sent in it.
func (c *Core) listEvents(t web.Number, frames []wire.Frame, events []Event, note func(web.Event)) {
	for _, frame := range frames {
		m, isText := frame.Message.(*common.MessageStatustext)
		if isText && frame.System == c.vehicle.System && frame.Component == uint8(common.MAV_COMP_ID_AUTOPILOT1) && m.Severity <= common.MAV_SEVERITY_WARNING {
			note(web.Event{T: t, Kind: "autopilot", Text: m.Text})
		}
	}
	for _, event := range events {
		shown := event.shown()
		shown.T = t
		note(shown)
	}
}

// livePage is the daemon's page. Its clock, unlike a core's, runs on through each relief.
type livePage struct {
	board   web.Board
	started time.Time
}

func (d *daemon) startPage(cfg config.Web) {
	if cfg.IsOff() {
		return
	}
	page := &livePage{started: time.Now()}
	d.page = page
	d.edges.Go("status page", func(stop <-chan struct{}) {
		listener, err := net.Listen("tcp", cfg.Listen)
		if err != nil {
			d.log.Write(slog.LevelWarn, "no status page; choose another web.listen", "reason", err)
			return
		}
		d.log.Write(slog.LevelInfo, "serving the status page", "url", web.URL(listener.Addr().String()))
		web.Serve(listener, &page.board, log.New(pageErrors{d}, "", 0), stop)
	})
}

type pageErrors struct{ *daemon }

func (e pageErrors) Write(line []byte) (int, error) {
	e.log.Write(slog.LevelWarn, "trouble with the status page", "reason", string(line))
	return len(line), nil
}

// show keeps the page up to date with a step of the current watch.
func (d *daemon) show(now time.Time, frames []wire.Frame, events []Event) {
	if d.page == nil {
		return
	}
	board, t := &d.page.board, web.Number(now.Sub(d.page.started).Seconds())
	d.current.listEvents(t, frames, events, board.Note)
	if board.IsDue(now) {
		state := d.snapshot(now)
		state.T = t
		board.Post(now, state, d.current.assessor.Chart)
	}
}

// snapshot adds what only the daemon knows to the core's.
func (d *daemon) snapshot(now time.Time) web.State {
	state := d.current.snapshot()
	state.Settings = d.current.settings()
	d.checks.show(&state)
	warnIf := func(yes bool, text string) {
		if yes {
			state.Warnings = append(state.Warnings, text)
		}
	}
	warnIf(d.health.linkDown, "The link is down: retrying")
	warnIf(d.recorder == nil || d.health.recording.isOngoing(now), "The flight is not being recorded")
	warnIf(d.health.signatures.isOngoing(now), "Refusing frames for their signatures")
	warnIf(d.health.configRefused, "The config is broken: using the last flight's")
	warnIf(d.relief.refused.Load(), "The new config was refused, and the old one stays: see the log")
	warnIf(d.changes.damaged, changesName+" was damaged: the ground station's changes are lost")
	warnIf(d.relief.reloaded != nil, "A new config takes over once disarmed")
	return state
}

// WriteStatus prints the state of the daemon whose web.listen is address. After printing,
// it returns an error if the daemon's ticks or telemetry have stopped.
func WriteStatus(ctx context.Context, out io.Writer, address string, asJSON bool) error {
	state, err := web.Fetch(ctx, address)
	switch {
	case err != nil:
	case asJSON:
		err = json.NewEncoder(out).Encode(state)
	default:
		err = state.WriteText(out)
	}
	if err != nil {
		return err
	}
	return state.Health()
}
