package supervisor

import (
	"cmp"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/edge"
	"github.com/flightwarden/flightwarden/supervisor/internal/webhook"
)

// incidents passes each distress call on to the webhook.
type incidents struct {
	webhook.Incident
	sender *webhook.Sender
	news   edge.Mailbox[string] // for the pilot
}

func (d *daemon) startWebhook() {
	sender, news := webhook.NewSender(), edge.NewMailbox[string]()
	d.incidents = incidents{sender: sender, news: news}
	d.edges.Go("webhook", func(stop <-chan struct{}) {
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

// followIncident takes the events of the current core's step.
func (d *daemon) followIncident(now time.Time, events []Event) {
	w, i := d.current, &d.incidents
	i.sender.Aim(w.cfg.Webhook)
	select {
	case text := <-i.news:
		d.health.alert(text)
	default:
	}
	call := w.distressCall()
	switch {
	case !i.IsOpen():
	case i.IsDrill() && !w.station.drilling:
		d.closeIncident(now, "drill_over")
	case call != "":
	case !w.assessor.Flying:
		d.closeIncident(now, "on_ground")
	case slices.ContainsFunc(events, func(e Event) bool { return e.Kind == kindTakeover }):
		d.closeIncident(now, "taken_over")
	default:
		d.closeIncident(now, "cleared")
	}
	if call != "" && i.IsDue(now, call) {
		d.tellWebhook(i.Report(now, w.distress()))
	}
}

func (d *daemon) closeIncident(now time.Time, outcome string) {
	if d.incidents.IsOpen() {
		d.tellWebhook(d.incidents.Close(now, outcome, d.current.lastPosition()))
	}
}

func (d *daemon) tellWebhook(m webhook.Message) {
	if d.incidents.sender.Send(m) {
		d.log.Write(slog.LevelError, "the webhook's queue is full, and an old incident's message is dropped")
	}
}

// distressCall is "" while there is none.
func (c *Core) distressCall() string {
	switch {
	case c.station.drilling, c.assessor.Flying && c.intent.Action == cause.Land:
		return webhook.Mayday
	case c.assessor.Flying && c.intent.Action == cause.Divert:
		return webhook.PanPan
	}
	return ""
}

func (c *Core) distress() webhook.Distress {
	s := &c.assessor.Situation
	d := webhook.Distress{Call: c.distressCall(), SystemID: c.vehicle.System, Position: c.lastPosition()}
	if c.station.drilling {
		d.Drill, d.Cause, d.Action = true, "drill", "none"
		return d
	}
	d.Cause, d.Action = cmp.Or(c.intent.Rule, c.intent.Cause.String()), c.intent.Action.String()
	d.Commanding = c.voice(c.intent) == alert.Doing

	var touchdown orb.Point
	timeS := math.NaN()
	switch {
	case c.intent.Action == cause.Land:
		p, heightM := &c.vehicle.Performance, max(float64(c.vehicle.Motion.Value.AboveHome), 0)
		slowM := min(heightM, p.SlowBelowM)
		touchdown, timeS = cmp.Or(s.Stop, s.Motion.Point), knownIf(s.PositionFresh, (heightM-slowM)/p.DescentMPS+slowM/p.LandMPS)
	case s.Diversion.Legal():
		touchdown, timeS, d.Site = s.Diversion.Points[len(s.Diversion.Points)-1], s.Diversion.TimeS, s.Diversion.Site.Name
	}
	if s.Navigable() && geo.Valid(touchdown) { // a blind descent drifts
		d.Touchdown = &webhook.Point{Lat: touchdown.Lat(), Lon: touchdown.Lon()}
	}
	if !math.IsNaN(timeS) && !math.IsInf(timeS, 0) {
		d.TimeToLandS = new(math.Round(timeS))
	}
	return d
}

func (c *Core) lastPosition() *webhook.Position {
	motion := &c.vehicle.Motion
	if !motion.Known {
		return nil
	}
	at, since := motion.Value.Place, motion.At
	good, isLastGood := c.lastGood()
	if isLastGood {
		at, since = good.Value, good.At
	}
	return &webhook.Position{
		Point: webhook.Point{Lat: at.Point.Lat(), Lon: at.Point.Lon()}, AMSLM: float64(at.Height), AboveHomeM: float64(at.Height - motion.Value.HomeHeight()),
		AgeS: (c.now - since).Round(time.Millisecond).Seconds(), Trusted: c.assessor.Navigable(), LastGood: isLastGood,
	}
}
