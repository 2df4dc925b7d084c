package supervisor

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

// Another config's action counts as the flight's if it comes within this.
const sameTimeS = 0.25

// A power cut can leave a record's files ending a second apart. This has some slack.
const powerCutS = 1.5

// Difference is the first point at which a replay departs from the flight.
type Difference struct {
	T float64 `json:"t"`
	// Flown and Replayed are the events that differ. Either is nil if there was none.
	Flown    *Event `json:"flown,omitempty"`
	Replayed *Event `json:"replayed,omitempty"`
	// Reason is set instead if the record has a gap there, or only the bytes sent differ.
	Reason string `json:"reason,omitempty"`
}

// String says what differs, in one line.
func (d Difference) String() string {
	describe := func(e *Event) string {
		if e == nil {
			return "nothing"
		}
		return fmt.Sprintf("%q", e.summary())
	}
	if d.Reason != "" {
		return fmt.Sprintf("at %.2f s %s", d.T, d.Reason)
	}
	return fmt.Sprintf("at %.2f s the flight had %s and the replay has %s", d.T, describe(d.Flown), describe(d.Replayed))
}

// ReplayRecord takes a new core through the very steps in a record's folder, with the setup
// stored there, and compares each event and each byte with the flight's. It has no link.
func ReplayRecord(dir string, report func(Event), nodes ...Node) (Summary, error) {
	record, err := recorder.Open(dir)
	if err != nil {
		return Summary{}, err
	}
	defer record.Close()
	setup, err := loadRecorded(record, nodes)
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", dir, err)
	}
	r := recordReplay{report: report}
	return r.run(record, setup, r.stepExactly)
}

// ReplayRecordWith shows what another setup would have decided, with the authority that the
// flight had. It stops at that setup's first action that is not the flight's, because the
// aircraft did not obey it.
func ReplayRecordWith(setup Setup, dir string, report func(Event)) (Summary, error) {
	record, err := recorder.Open(dir)
	if err != nil {
		return Summary{}, err
	}
	defer record.Close()
	flown, err := record.Manifest.Config.Load()
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", dir, err)
	}
	setup.cfg.Authority = flown.Authority
	r := recordReplay{report: report, actionsOnly: true}
	return r.run(record, setup, r.stepOtherwise)
}

type recordReplay struct {
	watch
	report      func(Event)
	summary     Summary
	actionsOnly bool
	decisions   *json.Decoder
	flownNext   *Event // the flight's first event that is not yet matched
	done        bool
}

func (r *recordReplay) run(record *recorder.Reader, setup Setup, take func(recorder.Step)) (_ Summary, err error) {
	if r.Core, err = NewCore(setup); err != nil {
		return Summary{}, err
	}
	if err := r.begin(&record.Manifest); err != nil {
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
			r.done = r.actionsOnly // what another config made of the gap would say nothing of it
		default:
			r.summary.Frames += len(step.Frames)
			take(step)
			stepped = true
		}
	}
	r.summary.SkippedBytes, r.summary.Autopilot = record.SkippedBytes(), r.vehicle.Firmware
	r.summary.DurationS, r.summary.RecordedBy = r.stamp(), record.Manifest.Program
	if ended {
		reachS := record.Reach().Seconds()
		for ; r.flownNext != nil; r.readFlown() {
			reachS = max(reachS, r.flownNext.T)
		}
		r.summary.noteEnd(reachS, stepped)
	}
	return r.summary, nil
}

// noteEnd holds the last whole step, at DurationS, against the latest time in any of a record's files.
func (s *Summary) noteEnd(reachS float64, stepped bool) {
	if missingS := reachS - s.DurationS; missingS > powerCutS || !stepped {
		s.CutShort, s.MissingS = true, math.Round(missingS*10)/10
	}
}

func (r *recordReplay) stepExactly(step recorder.Step) {
	var drawn *chart.Chart
	// Once the replay has gone its own way, the flight's charts are no guide to its own.
	if r.draw != nil && (step.Charted || r.summary.Difference != nil) {
		drawn = r.draw()
	}
	flownSum := step.Sum
	_, events := r.play(&step, drawn)
	r.chartDue()
	r.compare(events, 0)
	if step.Sum != flownSum {
		r.differ(Difference{T: r.stamp(), Reason: "the replay sends other bytes than the flight did"})
	}
}

func (r *recordReplay) stepOtherwise(step recorder.Step) {
	// The flight's tick period may be longer than this setup's.
	for until := min(step.At-r.cfg.TickPeriod, r.now+maxReplayedSilence); r.NextTick() <= until && !r.done; {
		_, events := r.Step(r.NextTick(), nil)
		r.compare(events, sameTimeS)
	}
	if !r.done {
		_, events := r.Step(step.At, step.Frames)
		r.compare(events, sameTimeS)
	}
}

// compare reports a step's events, and holds them against the flight's.
func (r *recordReplay) compare(events []Event, withinS float64) {
	for _, event := range events {
		r.summary.count(event)
		r.report(event)
		if r.actionsOnly && event.Kind != kindAction {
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
	if flown := r.flownNext; flown != nil && r.stamp()-flown.T > withinS {
		r.differ(Difference{T: flown.T, Flown: flown})
	}
}

// isSame leaves the values out: their last digit can depend on the processor.
func (r *recordReplay) isSame(a, b *Event) bool {
	return a.Kind == b.Kind && a.Action == b.Action && a.Cause == b.Cause && (r.actionsOnly || a.Text == b.Text)
}

func (r *recordReplay) readFlown() {
	for {
		r.flownNext = &Event{}
		if r.decisions.Decode(r.flownNext) != nil { // the end, or a line cut short by a power cut
			r.flownNext = nil
			return
		}
		if !r.actionsOnly || r.flownNext.Kind == kindAction {
			return
		}
	}
}

func (r *recordReplay) differ(d Difference) {
	if r.summary.Difference == nil {
		r.summary.Difference = &d
	}
}
