// Package replay runs a core over a flight that has already been flown, and reports on it.
package replay

import (
	"errors"
	"io"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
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

	// RecordedBy is the program that made a record. It is empty for a plain log.
	RecordedBy string `json:"recorded_by,omitempty"`
	// Difference is where a record's replay first departs from the flight, if it does.
	Difference *Difference `json:"difference,omitempty"`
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
}

func (p *player) step(now time.Duration, frames ...wire.Frame) []core.Event {
	return p.note(now, p.core.Step(core.Input{Now: now, Frames: frames}))
}

func (p *player) note(now time.Duration, out core.Output) []core.Event {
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
}

// Log implements supervisor.Replay.
func Log(s setup.Setup, log Frames, report func(core.Event)) (Summary, error) {
	return followLog(s, log, report, func(*core.Core, []wire.Frame) {})
}

func followLog(s setup.Setup, log Frames, report func(core.Event), stepped func(*core.Core, []wire.Frame)) (_ Summary, err error) {
	options, p := s.CoreOptions(), player{report: report}
	options.Config.Authority, options.Recorded, options.BuildsMaps = config.Observe, true, true
	if p.core, err = core.New(options); err != nil {
		return Summary{}, err
	}
	for frames := make([]wire.Frame, 1); ; p.summary.Frames++ {
		record, err := log.Next()
		if errors.Is(err, io.EOF) {
			p.finish(log.SkippedBytes())
			return p.summary, nil
		}
		if err != nil {
			return p.summary, err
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
