package replay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/flightlog"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Report implements supervisor.Report.
func Report(out io.Writer, s setup.Setup, path string) error {
	r := newReporter(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		record, err := recorder.Open(path)
		if err != nil {
			return err
		}
		r.warnIfCutShort(extentOf(record))
		record.Close()
		path = filepath.Join(path, "flight.tlog")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	log, err := flightlog.Open(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	p := player{report: r.note}
	switch err := p.follow(s, log, r.follow); {
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case p.summary.Frames == 0:
		return errors.New(path + ": there is no MAVLink in it")
	}
	r.Warnings = append(r.Warnings, "These are decisions made on a replay. The aircraft did not follow them")
	r.noteExemptions(s)
	return r.write(out, p.summary, "Would have chosen to", "replayed from the log")
}

// ReportRecord implements supervisor.ReportRecord.
func ReportRecord(out io.Writer, dir string, nodes ...policy.Node) error {
	record, err := recorder.Open(dir)
	if err != nil {
		return err
	}
	defer record.Close()
	s, err := setup.Recorded(record, nodes)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	r := newReporter(dir)
	replay := recordReplay{player: player{report: func(core.Event) {}}}
	summary, err := replay.run(record, s, func(step recorder.Step) {
		replay.stepExactly(step)
		r.follow(replay.core, step.Frames)
	})
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	r.noteFlown(record)
	r.warnIfCutShort(summary)
	if summary.Difference != nil {
		r.Warnings = append(r.Warnings, "The decisions are the flight's, but the curves may not be: "+summary.Difference.String())
	}
	r.noteExemptions(s)
	verb := "Chose to"
	if s.Config.Authority == config.Observe {
		verb = "Would have chosen to"
	}
	return r.write(out, summary, verb, fmt.Sprintf("authority: %s\n%s", s.Config.Authority, record.Manifest.Started.Format(time.DateTime+" MST")))
}

// extentOf reads a record to its end, without replaying it.
func extentOf(record *recorder.Reader) (summary Summary) {
	stepped := false
	for step, err := record.Next(); err == nil; step, err = record.Next() {
		summary.DurationS, stepped = step.At.Seconds(), true
	}
	summary.noteEnd(record.Reach().Seconds(), stepped)
	return summary
}

type reporter struct {
	*web.Flight
	actions []string            // each once, in the order first chosen
	aims    map[string][]string // of each action, likewise
	action  cause.Action        // at the last step
	aim     string

	isPlaced               bool // a heartbeat and a position have been heard
	beginsAloft, endsAloft bool
	tookOff                bool
}

func newReporter(path string) *reporter {
	return &reporter{Flight: web.NewFlight(filepath.Base(path)), aims: map[string][]string{}}
}

func (r *reporter) note(e core.Event) {
	r.Note(status.Event(e))
	if e.Kind == core.KindAction && e.Action != cause.Continue.String() && !slices.Contains(r.actions, e.Action) {
		r.actions = append(r.actions, e.Action)
	}
}

func (r *reporter) noteExemptions(s setup.Setup) {
	for _, f := range missions.Merge(s.Files.Findings) {
		if f.Kind == missions.Exemption {
			r.Warnings = append(r.Warnings, f.String())
		}
	}
}

func (r *reporter) warnIfCutShort(s Summary) {
	if s.CutShort {
		r.Warnings = append(r.Warnings, fmt.Sprintf("The record is cut short: it is whole only up to %.1f s, and at least %.1f s is missing", s.DurationS, s.MissingS))
	}
}

func (r *reporter) noteFlown(record *recorder.Reader) {
	for decisions := json.NewDecoder(record.Decisions()); ; {
		var event core.Event
		if decisions.Decode(&event) != nil {
			return // the end, or a line cut short by a power cut
		}
		r.note(event)
	}
}

func (r *reporter) follow(c *core.Core, frames []wire.Frame) {
	view := c.View()
	t, aircraft, energy := web.Number(core.Stamp(view.Now)), status.Aircraft(&view), status.Energy(&view)
	status.ListEvents(&view, t, frames, nil, r.Note)
	r.Add(t, &aircraft, &energy, view.Situation.Map)
	r.BufferM = web.Number(view.Config.Fence.BufferM)
	r.followCourse(t, &view)
	r.followEnds(&view)
}

// followEnds notes whether the log begins or ends in the air, as the two records of a flight with a restart do.
func (r *reporter) followEnds(view *core.View) {
	const aloftM = 3
	v := &view.Telemetry
	if r.tookOff = r.tookOff || view.Situation.Flying; !v.Status.Known || !v.Motion.Known {
		return
	}
	aloft := view.IsArmed() && v.Motion.Value.AboveHome > aloftM
	if r.endsAloft = aloft && view.Situation.Flying; !r.isPlaced {
		r.isPlaced, r.beginsAloft = true, aloft
	}
}

// followCourse notes where each return, diversion and forced landing was bound. It notes a change of aim only while
// the aircraft follows us, since one that flies on regardless would change it again and again.
func (r *reporter) followCourse(t web.Number, view *core.View) {
	action, isNew := view.Intent.Action, view.Intent.Action != r.action
	if r.action = action; action < cause.Return || !view.Situation.Flying {
		return
	}
	mayChange := view.Voice == alert.Doing && (action == cause.Land || !view.Situation.Landing)
	if aim := status.Aim(view); isNew || mayChange && aim != r.aim {
		r.aim = aim
		r.Choose(web.Choice{T: t, Action: action.String(), From: status.Aircraft(view).Position, Course: status.Course(view)})
		if known := r.aims[action.String()]; !slices.Contains(known, aim) {
			r.aims[action.String()] = append(known, aim)
		}
	}
}

// story lists the actions by their aims. One that only the record knows of keeps its name.
func (r *reporter) story() string {
	var steps []string
	for _, action := range r.actions {
		steps = append(steps, cmp.Or(strings.Join(r.aims[action], ", then "), action))
	}
	return strings.Join(steps, ", then ")
}

func (r *reporter) markIfPartial() {
	if r.beginsAloft || r.endsAloft {
		r.Headline += " (part of a flight)"
	}
	if r.beginsAloft {
		r.Warnings = append(r.Warnings, "This begins in the air. If the supervisor restarted, the flight's start is in the record before this one")
	}
	if r.endsAloft {
		r.Warnings = append(r.Warnings, "This ends in the air. If the supervisor restarted, the flight goes on in the next record")
	}
}

func (r *reporter) write(out io.Writer, summary Summary, verb, about string) error {
	r.About = strings.TrimSpace(summary.Autopilot + "\n" + about)
	lacks := func(topic string) bool { return slices.Contains(summary.NotJudged, topic) }
	switch {
	case summary.Autopilot == "":
		r.Headline = "No PX4 or ArduPilot autopilot to judge"
	case len(r.actions) > 0:
		r.Headline = verb + " " + r.story()
	case !r.tookOff:
		r.Headline = "No flight in this log"
	case r.FlownS == 0, lacks("position"), lacks("energy") && lacks("fence") && lacks("gnss") && lacks("estimator"):
		r.Headline = "This flight could not be judged"
	case lacks("energy"), lacks("fence"), len(summary.PartlyJudged) > 0:
		r.Headline = "No reason to act in what could be judged"
	default:
		r.Headline = "No reason to act"
	}
	r.markIfPartial()
	if gaps := summary.Gaps(); gaps != "" {
		r.Warnings = append(r.Warnings, gaps)
	}
	if summary.SkippedBytes > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d unreadable bytes were skipped", summary.SkippedBytes))
	}
	return r.WriteHTML(out)
}
