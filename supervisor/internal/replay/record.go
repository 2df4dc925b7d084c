package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

// An action under another config matches the flight's if their times are this close.
const sameTimeS = 0.25

// A power cut can leave a record's files ending up to a second apart; the rest is margin.
const powerCutS = 1.5

// Difference is the first point at which a replay departs from the flight.
type Difference struct {
	T float64 `json:"t"`
	// Flown and Replayed are the events that differ. Either is nil if there was none.
	Flown    *core.Event `json:"flown,omitempty"`
	Replayed *core.Event `json:"replayed,omitempty"`
	// Reason is set instead if the record has a gap there, or only the bytes sent differ.
	Reason string `json:"reason,omitempty"`
}

// String says what differs, in one line.
func (d Difference) String() string {
	describe := func(e *core.Event) string {
		if e == nil {
			return "nothing"
		}
		return fmt.Sprintf("%q", e.Summary())
	}
	if d.Reason != "" {
		return fmt.Sprintf("at %.2f s %s", d.T, d.Reason)
	}
	return fmt.Sprintf("at %.2f s the flight had %s and the replay has %s", d.T, describe(d.Flown), describe(d.Replayed))
}

// Record implements supervisor.ReplayRecord.
func Record(dir string, report func(core.Event), nodes ...policy.Node) (Summary, error) {
	r := recordReplay{player: player{report: report}}
	return r.runExactly(dir, nodes)
}

// DebriefRecord returns the figures of a record's flight, with the setup that it was flown with.
func DebriefRecord(dir string, nodes ...policy.Node) (debrief.Log, Summary, error) {
	r := recordReplay{player: player{report: func(core.Event) {}}}
	summary, err := r.runExactly(dir, nodes)
	return r.debrief, summary, err
}

func (r *recordReplay) runExactly(dir string, nodes []policy.Node) (Summary, error) {
	record, err := recorder.Open(dir)
	if err != nil {
		return Summary{}, err
	}
	defer record.Close()
	s, err := setup.Recorded(record, nodes)
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", dir, err)
	}
	summary, err := r.run(record, s, r.stepExactly)
	if summary.Difference != nil {
		summary.DifferentAction = differentAction(record.Decisions(), r.actions, summary.DurationS)
	}
	return summary, err
}

// RecordWith implements supervisor.ReplayRecordWith.
func RecordWith(s setup.Setup, dir string, report func(core.Event)) (Summary, error) {
	record, err := recorder.Open(dir)
	if err != nil {
		return Summary{}, err
	}
	defer record.Close()
	flown, err := record.Manifest.Config.Load()
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", dir, err)
	}
	s.Config.Authority = flown.Authority
	r := recordReplay{player: player{report: report}, actionsOnly: true}
	return r.run(record, s, r.stepOtherwise)
}

type recordReplay struct {
	player
	tickPeriod  time.Duration
	buildMap    func() *airspace.Map // nil unless a map is due
	actionsOnly bool
	decisions   *json.Decoder
	flownNext   *core.Event  // the flight's first event that is not yet matched
	actions     []core.Event // of the replay
	done        bool
}

func (r *recordReplay) run(record *recorder.Reader, s setup.Setup, take func(recorder.Step)) (_ Summary, err error) {
	options := s.CoreOptions()
	options.BuildsMaps, r.tickPeriod = r.actionsOnly, s.Config.TickPeriod
	if r.core, err = core.New(options); err != nil {
		return Summary{}, err
	}
	if err := r.core.Inherit(record.Manifest.Inheritance()); err != nil {
		return Summary{}, err
	}
	r.decisions = json.NewDecoder(record.Decisions())
	r.readFlown()
	stepped, ended := false, false
	for !r.done && !ended {
		step, err := record.Next()
		switch {
		case errors.Is(err, io.EOF):
			ended = true
		case err != nil:
			return r.summary, err
		case step.Gap:
			r.differ(Difference{T: step.At.Truncate(time.Millisecond).Seconds(), Reason: "the record has a gap, where the disk was full or hung"})
			r.done = r.actionsOnly // another config cannot be judged across missing telemetry
		default:
			r.summary.Frames += len(step.Frames)
			take(step)
			stepped = true
		}
	}
	r.finish(record.SkippedBytes())
	r.summary.RecordedBy = record.Manifest.Program
	if ended {
		reachS := record.Reach().Seconds()
		for ; r.flownNext != nil; r.readFlown() {
			reachS = max(reachS, r.flownNext.T)
		}
		r.summary.noteEnd(reachS, stepped)
	}
	return r.summary, nil
}

// noteEnd sets CutShort if any of the record's files runs well past the last complete step, at DurationS.
func (s *Summary) noteEnd(reachS float64, stepped bool) {
	if missingS := reachS - s.DurationS; missingS > powerCutS || !stepped {
		s.CutShort, s.MissingS = true, tenths(missingS)
	}
}

func (r *recordReplay) stepExactly(step recorder.Step) {
	var built *airspace.Map
	// Once the replay has departed from the flight, the times of the flight's maps no longer apply.
	if r.buildMap != nil && (step.NewMap || r.summary.Difference != nil) {
		built, r.buildMap = r.buildMap(), nil
	}
	flownSum := step.Sum
	out := step.Play(r.core, built)
	if out.BuildMap != nil {
		r.buildMap = out.BuildMap
	}
	r.compare(r.note(step.At, step.Frames, out), 0)
	if step.Sum != flownSum {
		r.differ(Difference{T: core.Stamp(r.now), Reason: "the replay sends other bytes than the flight did"})
	}
}

func (r *recordReplay) stepOtherwise(step recorder.Step) {
	// The flight's tick period may be longer than this setup's.
	for until := min(step.At-r.tickPeriod, r.now+maxReplayedSilence); r.nextTick <= until && !r.done; {
		r.compare(r.step(r.nextTick), sameTimeS)
	}
	if !r.done {
		r.compare(r.step(step.At, step.Frames...), sameTimeS)
	}
}

// compare matches a step's events with those recorded in flight.
func (r *recordReplay) compare(events []core.Event, withinS float64) {
	for _, event := range events {
		if event.Kind == core.KindAction {
			r.actions = append(r.actions, event)
		} else if r.actionsOnly {
			continue
		}
		flown := r.flownNext
		if flown != nil && flown.T-event.T > withinS {
			flown = nil
		}
		if flown != nil && math.Abs(flown.T-event.T) <= withinS && r.isSame(flown, &event) {
			r.readFlown()
		} else {
			r.differ(Difference{T: event.T, Flown: flown, Replayed: &event})
		}
		r.done = r.done || r.actionsOnly && r.summary.Difference != nil
	}
	if flown := r.flownNext; flown != nil && core.Stamp(r.now)-flown.T > withinS {
		r.differ(Difference{T: flown.T, Flown: flown})
	}
}

// isSame leaves the values out: their last digit can depend on the processor.
func (r *recordReplay) isSame(a, b *core.Event) bool {
	return a.Kind == b.Kind && a.Action == b.Action && a.Cause == b.Cause && (r.actionsOnly || a.Text == b.Text)
}

func (r *recordReplay) readFlown() {
	for {
		r.flownNext = &core.Event{}
		if r.decisions.Decode(r.flownNext) != nil { // the end, or a line cut short by a power cut
			r.flownNext = nil
			return
		}
		if !r.actionsOnly || r.flownNext.Kind == core.KindAction {
			return
		}
	}
}

func (r *recordReplay) differ(d Difference) {
	if r.summary.Difference == nil {
		r.summary.Difference = &d
	}
}
