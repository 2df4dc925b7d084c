package flightlog

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const shortestGap = 2 * time.Second

// A firmware reads one autopilot's own log, and keeps the state that the autopilot would have reported.
type firmware interface {
	// read returns the next entry of interest.
	read() (entry, error)
	// repeat sends whatever is due of the messages that are streamed whether or not anything is logged.
	repeat()
	// pause says that a gap in the log begins now.
	pause()
	skippedBytes() int
}

// translation is the Log of an autopilot's own log. Entries pass from the firmware through the timeline, which
// times them, back to the firmware, which sends messages on the downlink.
type translation struct {
	format   Format
	firmware firmware
	timeline timeline
	link     *downlink
	err      error // why there are no more entries
}

func (t *translation) Format() Format { return t.format }

func (t *translation) SkippedBytes() int { return t.firmware.skippedBytes() }

func (t *translation) Next() (wire.Record, error) {
	for t.err == nil && !t.link.hasSettled() {
		t.step()
	}
	if errors.Is(t.err, io.EOF) && !t.timeline.begun {
		return wire.Record{}, fmt.Errorf("this %s file has no flight data: it ends, or is damaged, before its first timed record", t.format)
	}
	if record, sent := t.link.receive(); sent {
		return record, nil
	}
	return wire.Record{}, t.err
}

func (t *translation) step() {
	var e entry
	if e, t.err = t.timeline.next(t.firmware); t.err != nil {
		return
	}
	if t.timeline.elapsed-t.link.now > shortestGap {
		t.firmware.pause()
	}
	t.link.now = t.timeline.elapsed
	e.handle(e.sample)
	t.firmware.repeat()
}
