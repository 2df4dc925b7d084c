package supervisor

import (
	"bytes"
	"encoding/gob"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/edge"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	checkPeriod = time.Second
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
	toPost, toJudge edge.Mailbox[sighting]
	judged          edge.Mailbox[judgement]
	dueAt           time.Time
	changedAt       time.Time // when the aircraft was last armed or silent, or its plan or our settings changed
	watch           *watch
	planChanges     int // of that watch

	latest      *Checklist // nil unless it is of the aircraft as it stands
	latestUntil time.Time  // when it is too old to arm on
	standing    time.Time  // since when its gist has been the same
	said        *Checklist
	saidAt      time.Time
	lines       []string
}

// sighting is the aircraft at one time, with the settings then in force.
type sighting struct {
	at     time.Time
	setup  Setup
	survey *mavlink.Survey
	board  *web.Board // nil unless the page is being served
}

type judgement struct {
	at   time.Time // of the sighting
	took time.Duration
	Checklist
}

func (d *daemon) startChecks(stateDir string) {
	toPost, toJudge, judged := edge.NewMailbox[sighting](), edge.NewMailbox[sighting](), edge.NewMailbox[judgement]()
	d.checks = groundChecks{toPost: toPost, toJudge: toJudge, judged: judged}
	d.edges.Go("survey", func(stop <-chan struct{}) {
		dir, _ := filepath.Abs(stateDir) // it is locked, so it has a path
		path, failing := filepath.Join(dir, bulletinName), false
		defer os.Remove(path)
		edge.Serve(toPost, stop, func(s sighting) {
			err := s.post(path)
			if err != nil && !failing {
				d.log.Write(slog.LevelWarn, "flightwarden check cannot ask this daemon", "reason", err)
			}
			failing = err != nil
		})
	})
	d.edges.Go("checks", func(stop <-chan struct{}) {
		var restUntil time.Time
		edge.Serve(toJudge, stop, func(s sighting) {
			began := time.Now()
			if began.Before(restUntil) {
				return
			}
			subject := s.setup.subject(Flight{Date: s.survey.GNSSDate})
			subject.Survey = s.survey
			list, _ := preflight.Check(subject) // only a plan from a file can be an error
			judged.Put(judgement{s.at, time.Since(began), list})
			restUntil = time.Now().Add(checkRest * time.Since(began))
		})
	})
}

// post spares the disk while the page can carry the bulletin, and never waits for a sync.
func (s *sighting) post(path string) error {
	var data bytes.Buffer
	b := bulletin{bulletinVersion, s.at.UnixNano(), filepath.Dir(path), recorder.SettingsOf(s.setup.cfg), s.setup.fileNames(), s.survey}
	if err := gob.NewEncoder(&data).Encode(b); err != nil {
		return err
	}
	if s.board != nil {
		s.board.PostSurvey(data.Bytes())
		return nil
	}
	if err := os.WriteFile(path+".new", data.Bytes(), 0o640); err != nil {
		_ = os.Remove(path + ".new") // a full disk leaves an empty one
		return err
	}
	return os.Rename(path+".new", path)
}

// followChecks hands out a sighting each period, and takes in the last judgement.
func (d *daemon) followChecks(now time.Time) {
	g, w := &d.checks, d.current
	parked := !w.isArmed() && w.assessor.StatusFresh
	// A core that has just taken over has counted the plan's changes for itself.
	if !parked || w.vehicle.IsPlanChanging() || w == g.watch && w.vehicle.Plan.Changes != g.planChanges {
		g.forget(now)
	}
	g.watch, g.planChanges = w, w.vehicle.Plan.Changes
	if w.isArmed() {
		g.lines = nil
	}
	d.takeJudgement(now)
	if now.Before(g.dueAt) {
		return
	}
	g.dueAt = now.Add(checkPeriod)
	s := sighting{at: now, setup: w.setup, survey: w.vehicle.Survey(w.now)}
	s.setup.cfg = w.cfg // with a ground station's changes
	if d.page != nil && d.page.board.IsServed() {
		s.board = &d.page.board
	}
	g.toPost.Put(s)
	// After a flight the pack needs a moment to recover.
	if parked && s.survey.Settled && (!w.flown || w.now-w.armedAt > afterFlight) {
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
		if g.latestUntil = now.Add(verdictLife + 2*checkRest*j.took); g.take(now, &j.Checklist) {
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
func (g *groundChecks) take(now time.Time, list *Checklist) (isNews bool) {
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

func (d *daemon) logFindings(list *Checklist) {
	for _, f := range list.Findings {
		if f.Verdict != preflight.Pass {
			d.log.Write(slog.LevelWarn, f.Text, "check", f.Check, "verdict", f.Verdict, "fix", f.Fix)
		}
	}
}

// nextLine is for the watch that speaks. The daemon's own troubles go first.
func (d *daemon) nextLine(w *watch) (text string, isVerdict bool) {
	g := &d.checks
	if text = d.health.nextAlert(w); text == "" && len(g.lines) > 0 && w.assessor.StatusFresh && !d.current.isArmed() {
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
