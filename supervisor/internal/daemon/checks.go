package daemon

import (
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/check"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	// The checks rest this many times as long as they took, so a long walk costs a tenth of a core.
	checkRest = 9
	// A verdict is sent once it has stood for the first of these, and the second has passed
	// since the last. The end of a GO waits only for the first.
	verdictSteady, verdictGap = 3 * time.Second, 20 * time.Second
	// A verdict that has not been renewed for this long, besides the time that the checks take, is none.
	verdictLife = 15 * time.Second
)

// groundChecks runs the checks beside the tick, and keeps what the ground station has been
// told from one core to the next.
type groundChecks struct {
	toPost, toJudge worker.Mailbox[subject]
	judged          worker.Mailbox[judgement]
	dueAt           time.Time
	changedAt       time.Time // when the aircraft was last armed or silent, or its plan or our settings changed
	session         *session
	planChanges     int // of that watch

	latest      *preflight.Report // nil unless it is of the aircraft as it stands
	latestUntil time.Time         // when it is too old to arm on
	standing    time.Time         // since when its gist has been the same
	said        *preflight.Report
	saidAt      time.Time
	lines       []string
}

// subject is the aircraft at one time, with the settings then in force.
type subject struct {
	at      time.Time
	setup   setup.Setup
	vehicle *mavlink.VehicleSnapshot
	board   *web.Board // nil unless the page is being served
}

type judgement struct {
	at   time.Time // of the sighting
	took time.Duration
	preflight.Report
}

func (d *daemon) startChecks(stateDir string) {
	toPost, toJudge, judged := worker.NewMailbox[subject](), worker.NewMailbox[subject](), worker.NewMailbox[judgement]()
	d.checks = groundChecks{toPost: toPost, toJudge: toJudge, judged: judged}
	d.workers.Go("snapshot poster", func(stop <-chan struct{}) {
		dir, _ := filepath.Abs(stateDir) // it is locked, so it has a path
		path, failing := filepath.Join(dir, check.PostingName), false
		defer os.Remove(path)
		worker.Serve(toPost, stop, func(s subject) {
			err := s.post(dir, path)
			if err != nil && !failing {
				d.log.Write(slog.LevelWarn, "flightwarden check cannot ask this daemon", "reason", err)
			}
			failing = err != nil
		})
	})
	d.workers.Go("checks", func(stop <-chan struct{}) {
		var restUntil time.Time
		worker.Serve(toJudge, stop, func(s subject) {
			began := time.Now()
			if began.Before(restUntil) {
				return
			}
			judging := check.Subject(s.setup, preflight.Flight{Date: s.vehicle.GNSSDate})
			judging.Vehicle = s.vehicle
			list, _ := preflight.Check(judging) // only a plan from a file can be an error
			judged.Put(judgement{s.at, time.Since(began), list})
			restUntil = time.Now().Add(checkRest * time.Since(began))
		})
	})
}

// post spares the disk while the page can carry the snapshot. The file needs no atomic write, as
// check reads again whatever does not decode.
func (s *subject) post(stateDir, path string) error {
	data, err := check.Encode(s.at, stateDir, s.setup, s.vehicle)
	switch {
	case err != nil:
		return err
	case s.board == nil:
		return os.WriteFile(path, data, 0o640)
	}
	s.board.PostSnapshot(data)
	return nil
}

// followChecks hands out a sighting each period, and takes in the last judgement.
func (d *daemon) followChecks(now time.Time) {
	g, w := &d.checks, d.current
	parked := !w.view.IsArmed() && w.view.Situation.StatusFresh
	// A core that has just taken over has counted the plan's changes for itself.
	if !parked || w.view.IsPlanChanging || w == g.session && w.view.Telemetry.Plan.Changes != g.planChanges {
		g.forget(now)
	}
	g.session, g.planChanges = w, w.view.Telemetry.Plan.Changes
	if w.view.IsArmed() {
		g.lines = nil
	}
	d.takeJudgement(now)
	if now.Before(g.dueAt) {
		return
	}
	g.dueAt = now.Add(check.PostingPeriod)
	s := subject{at: now, setup: w.setup, vehicle: w.view.Vehicle()}
	s.setup.Config = w.view.Config // with a ground station's changes
	if d.page != nil && d.page.IsServed() {
		s.board = &d.page.Board
	}
	g.toPost.Put(s)
	// After a flight the pack needs a moment to recover.
	if parked && s.vehicle.Settled && (!w.flown || w.view.Now-w.armedAt > afterFlight) {
		g.toJudge.Put(s)
	}
}

func (d *daemon) takeJudgement(now time.Time) {
	g := &d.checks
	select {
	case j := <-g.judged:
		if !j.at.After(g.changedAt) {
			break
		}
		if g.latestUntil = now.Add(verdictLife + 2*checkRest*j.took); g.take(now, &j.Report) {
			d.logFindings(g.said)
		}
	default:
	}
}

// forget drops every verdict on the aircraft as it was until now.
func (g *groundChecks) forget(now time.Time) { g.latest, g.changedAt = nil, now }

// clearance is the answer to an autopilot that asks whether it may arm.
func (g *groundChecks) clearance(now time.Time) mavlink.Clearance {
	if g.latest == nil || now.After(g.latestUntil) {
		return mavlink.Clearance{Verdict: mavlink.Checking}
	}
	return g.latest.Clearance()
}

// take reports whether the checklist is news, and is to be sent.
func (g *groundChecks) take(now time.Time, list *preflight.Report) (isNews bool) {
	if g.latest == nil || g.latest.Gist() != list.Gist() {
		g.standing = now
	}
	g.latest = list
	if now.Sub(g.standing) < verdictSteady || g.said != nil && (g.said.Gist() == list.Gist() || !g.said.Go && now.Sub(g.saidAt) < verdictGap) {
		return false
	}
	g.said, g.saidAt, g.lines = list, now, list.Lines()
	return true
}

func (d *daemon) logFindings(list *preflight.Report) {
	for _, f := range list.Findings {
		if f.Verdict != preflight.Pass {
			d.log.Write(slog.LevelWarn, f.Text, "check", f.Check, "verdict", f.Verdict, "fix", f.Fix)
		}
	}
}

// nextLine is for the watch that speaks. The daemon's own troubles go first.
func (d *daemon) nextLine(w *session) (text string, isVerdict bool) {
	g := &d.checks
	if text = d.health.nextAlert(w); text == "" && len(g.lines) > 0 && w.view.Situation.StatusFresh && !d.current.view.IsArmed() {
		text, g.lines = g.lines[0], g.lines[1:]
		return text, true
	}
	return text, false
}

// show adds the findings to the page's state.
func (g *groundChecks) show(state *web.State) {
	if g.latest == nil {
		return
	}
	state.Check = g.latest
	if !g.latest.Go {
		state.Warnings = append(state.Warnings, g.latest.Lines()...)
	}
}
