// Package replay runs a core over a flight that has already been flown, and reports on it.
package replay

import (
	"errors"
	"io"
	"math"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Every timer has run out after this much silence, so further ticks would change nothing.
const maxReplayedSilence = time.Minute

// Summary describes a replayed log.
type Summary struct {
	Frames       int     `json:"frames"`
	SkippedBytes int     `json:"skipped_bytes"`
	DurationS    float64 `json:"duration_s"`
	Autopilot    string  `json:"autopilot"` // empty if none was found
	Actions      int     `json:"actions"`   // choices other than continue
	Alerts       int     `json:"alerts"`

	// Flights counts the armings with a take-off, and the next three figures cover them all. The distance and
	// the height are from home, and nil without a position.
	Flights   int      `json:"flights"`
	AirborneS float64  `json:"airborne_s"`
	FarthestM *float64 `json:"farthest_m"`
	HighestM  *float64 `json:"highest_m"`
	// NotJudged names what the log lacks in all its flights, and PartlyJudged what it lacks for a good part of one.
	NotJudged    []string `json:"not_judged"`
	PartlyJudged []string `json:"partly_judged"`
	// EndsInAirT is when the aircraft was last heard, if it was still flying.
	EndsInAirT *float64 `json:"ends_in_air_t,omitempty"`

	// RecordedBy is the program that made a record. It is empty for a plain log.
	RecordedBy string `json:"recorded_by,omitempty"`
	// Difference is where a record's replay first departs from the flight, if it does.
	Difference *Difference `json:"difference,omitempty"`
	// DifferentAction is where its actions first do, if the record is replayed with its own setup.
	DifferentAction *Difference `json:"different_action,omitempty"`
	// CutShort says that a record could be compared only up to DurationS. One of its files goes
	// on for MissingS more, or it has no steps at all.
	CutShort bool    `json:"cut_short,omitempty"`
	MissingS float64 `json:"missing_s,omitempty"`
}

// Frames is a flight's log, in any format that can be read as a stream of timed MAVLink frames.
type Frames interface {
	// Next returns io.EOF after the last frame.
	Next() (wire.Record, error)
	SkippedBytes() int
}

// player steps a core, and reports its events.
type player struct {
	core     *core.Core
	now      time.Duration
	nextTick time.Duration
	summary  Summary
	report   func(core.Event)
	observer debrief.Observer
	debrief  debrief.Log // once finished
}

func (p *player) step(now time.Duration, frames ...wire.Frame) []core.Event {
	return p.note(now, frames, p.core.Step(core.Input{Now: now, Frames: frames}))
}

func (p *player) note(now time.Duration, frames []wire.Frame, out core.Output) []core.Event {
	p.observer.Follow(p.core, now, frames, out.Events)
	p.now, p.nextTick = now, out.NextTick
	for _, e := range out.Events {
		switch p.report(e); {
		case e.Kind == core.KindAlert:
			p.summary.Alerts++
		case e.Kind == core.KindAction && e.Action != cause.Continue.String():
			p.summary.Actions++
		}
	}
	return out.Events
}

func (p *player) finish(skippedBytes int) {
	p.summary.SkippedBytes, p.summary.Autopilot, p.summary.DurationS = skippedBytes, p.core.View().Telemetry.Firmware, core.Stamp(p.now)
	p.debrief = p.observer.Finish(p.core)
	s, d := &p.summary, &p.debrief
	s.Flights, s.AirborneS, s.NotJudged, s.PartlyJudged = d.FlightCount, tenths(d.AirborneS), d.NotJudged, d.PartlyJudged
	if d.EndsInAirT != nil {
		s.EndsInAirT = new(tenths(float64(*d.EndsInAirT)))
	}
	if d.FarthestM.Known() && d.HighestM.Known() {
		s.FarthestM, s.HighestM = new(tenths(float64(d.FarthestM))), new(tenths(float64(d.HighestM)))
	}
}

func tenths(x float64) float64 { return math.Round(10*x) / 10 }

// Gaps says what was not judged and whether the landing is missing, or is empty.
func (s Summary) Gaps() string {
	text := debrief.DescribeGaps(s.NotJudged, s.PartlyJudged)
	if s.EndsInAirT != nil {
		text += ". The " + debrief.DescribeEndInAir(web.Number(*s.EndsInAirT))
	}
	return strings.TrimPrefix(text, ". ")
}

// Log implements supervisor.Replay.
func Log(s setup.Setup, log Frames, report func(core.Event)) (Summary, error) {
	p := player{report: report}
	err := p.follow(s, log, func(*core.Core, []wire.Frame) {})
	return p.summary, err
}

// Debrief returns the figures of each flight in a log.
func Debrief(s setup.Setup, log Frames) (debrief.Log, Summary, error) {
	p := player{report: func(core.Event) {}}
	err := p.follow(s, log, func(*core.Core, []wire.Frame) {})
	return p.debrief, p.summary, err
}

func (p *player) follow(s setup.Setup, log Frames, stepped func(*core.Core, []wire.Frame)) (err error) {
	options := s.CoreOptions()
	options.Config.Authority, options.Recorded, options.BuildsMaps = config.Observe, true, true
	if p.core, err = core.New(options); err != nil {
		return err
	}
	for frames := make([]wire.Frame, 1); ; p.summary.Frames++ {
		record, err := log.Next()
		if errors.Is(err, io.EOF) {
			p.finish(log.SkippedBytes())
			return nil
		}
		if err != nil {
			return err
		}
		for until := min(record.At, p.now+maxReplayedSilence); p.nextTick < until; {
			p.step(p.nextTick)
			stepped(p.core, nil)
		}
		frames[0] = record.Frame
		p.step(record.At, frames...)
		stepped(p.core, frames)
	}
}
