package daemon

import (
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/webhook"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

// incidents passes each distress call on to the webhook.
type incidents struct {
	webhook.Incident
	sender *webhook.Sender[webhook.Message]
	news   worker.Mailbox[string] // for the pilot
}

func (d *daemon) startWebhook() {
	sender, news := webhook.NewSender[webhook.Message](), worker.NewMailbox[string]()
	d.incidents = incidents{sender: sender, news: news}
	d.workers.Go("webhook", func(stop <-chan struct{}) {
		var failing trouble
		sender.Serve(stop, func(m webhook.Message, err error) {
			switch {
			case err != nil && failing.see(time.Now()):
				d.log.Write(slog.LevelError, "the webhook is failing", "incident", m.Incident, "reason", err)
				news.Put(fmt.Sprintf("Webhook failing for incident %.6s", m.Incident))
			case err == nil && m.Event != webhook.Updated:
				failing = trouble{}
				d.log.Write(slog.LevelInfo, "the webhook was told", "incident", m.Incident, "event", m.Event)
				if m.Drill && m.Event == webhook.Opened {
					news.Put(fmt.Sprintf("DRILL reached the webhook as %.6s", m.Incident))
				}
			}
		})
	})
}

func (d *daemon) followIncident(now time.Time) {
	s, i := d.current, &d.incidents
	i.sender.Aim(s.view.Config.Webhook)
	if text, found := i.news.Take(); found {
		d.health.alert(text)
	}
	call := status.Call(&s.view)
	switch {
	case !i.IsOpen():
	case i.IsDrill() && !s.view.IsDrilling:
		d.closeIncident(now, "drill_over")
	case call != "":
	case !s.view.Situation.Flying:
		d.closeIncident(now, "on_ground")
	case slices.ContainsFunc(s.out.Events, func(e core.Event) bool { return e.Kind == core.KindTakeover }):
		d.closeIncident(now, "taken_over")
	default:
		d.closeIncident(now, "cleared")
	}
	if call != "" && i.IsDue(now, call) {
		d.tellWebhook(i.Report(now, status.Distress(&s.view)))
	}
}

func (d *daemon) closeIncident(now time.Time, outcome string) {
	if d.incidents.IsOpen() {
		d.tellWebhook(d.incidents.Close(now, outcome, status.Position(&d.current.view)))
	}
}

func (d *daemon) tellWebhook(m webhook.Message) {
	if d.incidents.sender.Send(m) {
		d.log.Write(slog.LevelError, "the webhook's queue is full, and an old incident's message is dropped")
	}
}
