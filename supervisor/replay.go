package supervisor

import (
	"errors"
	"io"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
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

// Replay reports what the supervisor decides on a recorded flight. It has no link, and
// runs in observe whatever the config says: a recording cannot obey.
func Replay(setup Setup, tlog io.Reader, report func(Event)) (Summary, error) {
	return replayLog(setup, tlog, report, func(*Core, []wire.Frame) {})
}

func replayLog(setup Setup, tlog io.Reader, report func(Event), stepped func(*Core, []wire.Frame)) (Summary, error) {
	setup.cfg.Authority = config.Observe
	core, err := newCore(setup, true)
	if err != nil {
		return Summary{}, err
	}
	var summary Summary
	step := func(now time.Duration, frames ...wire.Frame) {
		_, events := core.Step(now, frames)
		for _, event := range events {
			summary.count(event)
			report(event)
		}
		stepped(core, frames)
	}
	log := wire.NewLogReader(tlog)
	for {
		record, err := log.Next()
		if errors.Is(err, io.EOF) {
			summary.SkippedBytes, summary.Autopilot = log.SkippedBytes(), core.vehicle.Firmware
			summary.DurationS = core.stamp()
			return summary, nil
		}
		if err != nil {
			return summary, err
		}
		for until := min(record.At, core.now+maxReplayedSilence); core.NextTick() < until; {
			step(core.NextTick())
		}
		step(record.At, record.Frame)
		summary.Frames++
	}
}

func (s *Summary) count(e Event) {
	switch {
	case e.Kind == kindAlert:
		s.Alerts++
	case e.Kind == kindAction && e.Action != "continue":
		s.Actions++
	}
}
