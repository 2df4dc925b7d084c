package daemon

import (
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/check"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	// After each run the checks pause this many times as long as they took, which limits them to a tenth of a CPU.
	checkRest = 9
	// A verdict is sent once it has been steady for verdictSteady, and verdictGap after the last one. A change away from
	// GO does not wait for the gap.
	verdictSteady, verdictGap = 3 * time.Second, 20 * time.Second
	// A verdict expires after this long, plus an allowance for the time that the checks take.
	verdictLife = 15 * time.Second
)

// groundChecks runs the preflight checks outside the tick. It outlives each core, so no verdict is sent twice.
type groundChecks struct {
	stateDir        string // absolute
	toPost, toJudge worker.Mailbox[subject]
	judged          worker.Mailbox[judgement]
	dueAt           time.Time
	changedAt       time.Time // when the aircraft was last armed or silent, or its plan or our settings changed
	session         *session
	planChanges     int // as counted by that session

	latest      *preflight.Report // nil if the aircraft has changed since
	latestUntil time.Time         // when it is too old to arm on
	standing    time.Time         // when the verdict last changed
	said        *preflight.Report
	saidAt      time.Time
	lines       []string
}

// subject is the aircraft at one time, with the settings then in force.
type subject struct {
	at        time.Time
	setup     setup.Setup
	vehicle   *mavlink.VehicleSnapshot
	packs     energy.History
	linkFault string
}

type judgement struct {
	at   time.Time // of the snapshot
	took time.Duration
	preflight.Report
}

func (d *daemon) startChecks(stateDir string) {
	toPost, toJudge, judged := worker.NewMailbox[subject](), worker.NewMailbox[subject](), worker.NewMailbox[judgement]()
	dir, _ := filepath.Abs(stateDir) // it is locked, so it has a path
	d.checks = groundChecks{stateDir: dir, toPost: toPost, toJudge: toJudge, judged: judged}
	d.workers.Go("snapshot poster", func(stop <-chan struct{}) {
		path, failing := filepath.Join(dir, check.PostingName), false
		defer os.Remove(path)
		worker.Serve(toPost, stop, func(s subject) {
			data, err := s.encode(dir)
			if err == nil {
				err = os.WriteFile(path, data, 0o640) // not atomic: the check command retries what it cannot decode
			}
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
			judging.Vehicle, judging.Packs = s.vehicle, s.packs
			list, _ := preflight.Check(judging) // only a plan from a file can be an error
			judged.Put(judgement{s.at, time.Since(began), list})
			restUntil = time.Now().Add(checkRest * time.Since(began))
		})
	})
}

func (s *subject) encode(stateDir string) ([]byte, error) {
	return check.Encode(s.at, stateDir, s.setup, s.vehicle, s.linkFault)
}

// post publishes a snapshot through the status page if that is up, which costs nothing until somebody asks.
func (d *daemon) post(s subject) {
	if d.page == nil || !d.page.IsServed() {
		d.checks.toPost.Put(s)
		return
	}
	stateDir := d.checks.stateDir
	d.page.PostSnapshot(func() ([]byte, error) { return s.encode(stateDir) })
}

// followChecks gives the workers a snapshot each period, and collects the latest result.
func (d *daemon) followChecks(now time.Time) {
	g, s := &d.checks, d.current
	parked := !s.view.IsArmed() && s.view.Situation.StatusFresh
	// Each core counts plan changes from zero, so the count is compared only within one session.
	if !parked || s.view.IsPlanChanging || s == g.session && s.view.Telemetry.Plan.Changes != g.planChanges {
		g.forget(now)
	}
	g.session, g.planChanges = s, s.view.Telemetry.Plan.Changes
	if s.view.IsArmed() {
		g.lines = nil
	}
	if j, found := g.judged.Take(); found && j.at.After(g.changedAt) {
		g.latestUntil = now.Add(verdictLife + 2*checkRest*j.took)
		if g.take(now, &j.Report) {
			d.logFindings(g.said)
		}
	}
	if now.Before(g.dueAt) {
		return
	}
	g.dueAt = now.Add(check.PostingPeriod)
	job := subject{at: now, setup: s.setup, vehicle: s.view.Vehicle(), packs: s.core.PackHistory(), linkFault: d.health.linkFault}
	job.setup.Config = s.view.Config // with a ground station's changes
	d.post(job)
	// After a flight the battery's voltage needs a moment to recover.
	if parked && job.vehicle.Settled && (!s.flown || s.view.Now-s.armedAt > afterFlight) {
		g.toJudge.Put(job)
	}
}

// forget discards the verdict, and any that is still being worked out.
func (g *groundChecks) forget(now time.Time) { g.latest, g.changedAt = nil, now }

// clearance is the answer to an autopilot that asks whether it may arm.
func (g *groundChecks) clearance(now time.Time) mavlink.Clearance {
	if g.latest == nil || now.After(g.latestUntil) {
		return mavlink.Clearance{Verdict: mavlink.Checking}
	}
	return g.latest.Clearance()
}

// take stores a result, and reports whether it is to be sent to the ground station.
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

// nextLine returns the transmitting session's next STATUSTEXT. The daemon's own alerts go before verdicts.
func (d *daemon) nextLine(s *session) (text string, isVerdict bool) {
	g := &d.checks
	if text = d.health.nextAlert(s); text == "" && len(g.lines) > 0 && s.view.Situation.StatusFresh && !d.current.view.IsArmed() {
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
