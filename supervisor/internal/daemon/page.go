package daemon

import (
	"log"
	"log/slog"
	"net"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// livePage is the daemon's page. Its clock, unlike a core's, runs on from one session to the next.
type livePage struct {
	status.Page
	started  time.Time
	distress distressKeeper
}

func (d *daemon) startPage(cfg config.Web, stateDir string) {
	if cfg.IsOff() {
		return
	}
	page := &livePage{started: time.Now()}
	d.page = page
	d.startDistressKeeper(stateDir)
	d.workers.Go("status page", func(stop <-chan struct{}) {
		listener, err := net.Listen("tcp", cfg.Listen)
		if err != nil {
			d.log.Write(slog.LevelWarn, "no status page; choose another web.listen", "reason", err)
			return
		}
		d.log.Write(slog.LevelInfo, "serving the status page", "url", web.URL(listener.Addr().String()))
		web.Serve(listener, &page.Board, log.New(pageErrors{d}, "", 0), stop)
	})
}

type pageErrors struct{ *daemon }

func (e pageErrors) Write(line []byte) (int, error) {
	e.log.Write(slog.LevelWarn, "trouble with the status page", "reason", string(line))
	return len(line), nil
}

// show keeps the page up to date with a step of the current session.
func (d *daemon) show(now time.Time, frames []wire.Frame) {
	if s := d.current; d.page != nil {
		d.page.Show(now, web.Number(now.Sub(d.page.started).Seconds()), &s.view, frames, s.out.Events, func(state *web.State) { d.amend(now, state) })
		d.page.distress.update(d.page.Downed(), s.view.Situation.Flying)
	}
}

// amend adds what only the daemon knows to the core's state.
func (d *daemon) amend(now time.Time, state *web.State) {
	state.ProgramVersion, state.Settings = d.version(), d.current.settings()
	d.checks.show(state)
	warnIf := func(yes bool, text string) {
		if yes {
			state.Warnings = append(state.Warnings, text)
		}
	}
	warnIf(d.health.linkFault != "", "The link is down, and being retried: "+d.health.linkFault)
	warnIf(d.recorder == nil || d.health.recording.isOngoing(now), "The flight is not being recorded")
	warnIf(d.health.signatures.isOngoing(now), "Refusing frames for their signatures")
	warnIf(d.refusedConfig != nil, "The config is broken: using the last flight's")
	warnIf(d.standby.refused.Load(), "The new config was refused, and the old one stays: see the log")
	warnIf(d.changes.damaged, changesName+" was damaged: the ground station's changes are lost")
	warnIf(d.page != nil && d.page.distress.isDamaged, distressName+" is damaged: the last flight's record has its distress call")
	warnIf(d.standby.reloaded != nil, "A new config takes over once disarmed")
}
