package daemon

import (
	"log/slog"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/webhook"
)

// routinePosts passes actions and positions on to a webhook that asks for them. It has a sender of its own, so that
// no distress call shares a queue or a request in progress with them.
type routinePosts struct {
	webhook.Run
	sender *webhook.Sender[webhook.Routine]

	// These are as of the last step.
	intent            cause.Intent
	commanding, armed bool

	positionDueAt time.Time
	overflow      trouble
}

func (d *daemon) startRoutinePosts() {
	sender := webhook.NewSender[webhook.Routine]()
	d.routine = routinePosts{sender: sender}
	d.workers.Go("routine webhook", func(stop <-chan struct{}) {
		var failing trouble
		sender.Serve(stop, func(m webhook.Routine, err error) {
			if err != nil && failing.see(time.Now()) {
				d.log.Write(slog.LevelWarn, "the webhook is failing for routine posts", "event", m.Event, "reason", err)
			}
		})
	})
}

func (d *daemon) followRoutine(now time.Time) {
	view, r := &d.current.view, &d.routine
	to := view.Config.Webhook
	if !to.Actions && to.PositionPeriod == 0 {
		to.URL = ""
	}
	r.sender.Aim(to)

	commanding, armed := status.IsCommanding(view), view.IsArmed()
	changed, switched := view.Intent != r.intent || commanding != r.commanding, armed != r.armed
	r.intent, r.commanding, r.armed = view.Intent, commanding, armed
	if to.Actions && changed {
		d.postRoutine(now, webhook.ActionChanged)
	}
	if to.PositionPeriod > 0 && (switched || armed && !now.Before(r.positionDueAt)) {
		r.positionDueAt = now.Add(to.PositionPeriod)
		d.postRoutine(now, webhook.PositionReport)
	}
}

func (d *daemon) postRoutine(now time.Time, event string) {
	r := &d.routine
	if r.sender.Send(r.Report(now, event, status.Flight(&d.current.view))) && r.overflow.see(now) {
		d.log.Write(slog.LevelWarn, "the webhook's routine queue is full, and its oldest actions are dropped")
	}
}
