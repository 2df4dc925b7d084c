package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	stampSize     = 8 // big-endian Unix microseconds, before each frame
	maxRecordSize = stampSize + maxFrameSize
	logWindowSize = 64 << 10 // a reader's memory, and how far in the first record may lie
)

// Record is one frame of a telemetry log.
type Record struct {
	// At is the time since the first record. It never falls: a damaged timestamp,
	// a backward step of the clock and a forward step of over an hour count as zero.
	At    time.Duration
	Frame Frame
}

// AppendRecord appends to dst the tlog record of the frame raw, received at the
// given time, and returns the result.
func AppendRecord(dst []byte, at time.Time, raw []byte) []byte {
	dst = binary.BigEndian.AppendUint64(dst, uint64(max(at.UnixMicro(), 0)))
	return append(dst, raw...)
}

// LogReader reads a telemetry log (.tlog) of any length in constant memory,
// passing over damage and a cut tail.
type LogReader struct {
	source    io.Reader
	sourceErr error  // why source will give no more
	window    []byte // nil until the first read
	unread    []byte // the part of window still to be parsed
	skipped   int

	ahead    entry // read ahead to validate the current timestamp
	timeline timeline
}

// An entry is a record as the file has it.
type entry struct {
	stamp stamp
	frame Frame
}

func (e entry) exists() bool { return e.frame.Message != nil }

// NewLogReader returns a reader of the log in r.
func NewLogReader(r io.Reader) *LogReader {
	return &LogReader{source: r, timeline: timeline{last: noStamp}}
}

// Next returns the next record, or io.EOF after the last. If the input is not a
// telemetry log, the first call says what it seems to be.
func (r *LogReader) Next() (Record, error) {
	if r.window == nil {
		r.start()
	}
	current := r.ahead
	if !current.exists() {
		return Record{}, r.sourceErr
	}
	r.ahead = r.read()
	return Record{At: r.timeline.advance(current.stamp, r.ahead.stamp), Frame: current.frame}, nil
}

// SkippedBytes counts the bytes so far that gave no record: damage, a cut tail,
// and messages that the dialect does not know.
func (r *LogReader) SkippedBytes() int { return r.skipped }

func (r *LogReader) start() {
	r.window = make([]byte, logWindowSize)
	r.fill(logWindowSize)
	if err := checkIsLog(r.unread); err == nil {
		r.ahead = r.read()
	} else if r.sourceErr == nil || errors.Is(r.sourceErr, io.EOF) {
		r.sourceErr = fmt.Errorf("not a MAVLink telemetry log (.tlog): %w", err)
	}
}

// fill reads until size bytes are unread or the source ends.
func (r *LogReader) fill(size int) {
	if len(r.unread) >= size || r.sourceErr != nil {
		return
	}
	filled := copy(r.window, r.unread)
	for filled < size && r.sourceErr == nil {
		var n int
		n, r.sourceErr = r.source.Read(r.window[filled:])
		filled += n
	}
	r.unread = r.window[:filled]
}

// read returns the next entry, or one that does not exist at the end.
func (r *LogReader) read() entry {
	r.fill(maxRecordSize)
	if len(r.unread) > stampSize {
		if at, verdict := measure(r.unread[stampSize:]); verdict == wholeFrame {
			return r.take(stampSize, at)
		}
	}
	// Try every byte, from the very first in case the timestamp lost some.
	for offset := 0; offset < len(r.unread); {
		if at, verdict := measure(r.unread[offset:]); verdict == wholeFrame {
			return r.take(offset, at)
		}
		if offset < stampSize {
			offset++
			continue
		}
		r.skipped++
		r.unread = r.unread[1:]
		r.fill(maxRecordSize)
	}
	r.skipped += len(r.unread)
	r.unread = nil
	return entry{stamp: noStamp}
}

// take consumes the frame at offset and the timestamp, whole or not, before it.
func (r *LogReader) take(offset int, at layout) entry {
	e := entry{stamp: stampBefore(r.unread, offset), frame: at.decode(r.unread[offset:])}
	r.unread = r.unread[offset+at.size:]
	return e
}

// checkIsLog judges a file by its head, and says what is wrong with it.
func checkIsLog(head []byte) error {
	if len(head) == 0 {
		return errors.New("the file is empty")
	}
	var stamped, bare int
	for rest := head; ; {
		offset, at, found := find(rest)
		if !found {
			break
		}
		if offset >= stampSize && stampBefore(rest, offset) != noStamp {
			stamped++
		} else {
			bare++
		}
		rest = rest[offset+at.size:]
	}
	switch {
	case bare > stamped:
		return errors.New("this is raw MAVLink, without a timestamp before each frame")
	case stamped > 0:
		return nil
	case bytes.IndexByte(head, 0) < 0:
		return errors.New("this looks like text")
	}
	return fmt.Errorf("there is no MAVLink frame in the first %d bytes", len(head))
}
