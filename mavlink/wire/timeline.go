package wire

import (
	"encoding/binary"
	"time"
)

// A stamp is a record's wall-clock time in Unix microseconds.
type stamp int64

const (
	noStamp  stamp = -1
	maxStamp stamp = 1 << 53 // in the year 2255; nearly all noise reads as later

	// A step up to this long is accepted without checking the next record.
	ordinaryStep = stamp(time.Second / time.Microsecond)
	// A step longer than this is the clock being set, not time passing.
	longestSilence = stamp(time.Hour / time.Microsecond)
)

// stampBefore reads the timestamp of the frame at offset, if it has a possible one.
func stampBefore(data []byte, offset int) stamp {
	if offset < stampSize {
		return noStamp
	}
	micros := binary.BigEndian.Uint64(data[offset-stampSize:])
	if micros > uint64(maxStamp) {
		return noStamp
	}
	return stamp(micros)
}

func (s stamp) distance(other stamp) stamp { return max(s-other, other-s) }

// A timeline turns a log's wall-clock stamps into time that only moves forward.
type timeline struct {
	last    stamp // the latest one accepted
	elapsed time.Duration
}

// advance returns the time of the record stamped now, given the stamp after it.
func (t *timeline) advance(now, next stamp) time.Duration {
	if now == noStamp || t.isStray(now, next) {
		return t.elapsed
	}
	if step := now - t.last; t.last != noStamp && step > 0 && step <= longestSilence {
		t.elapsed += time.Duration(step) * time.Microsecond
	}
	t.last = now
	return t.elapsed
}

// isStray distinguishes a corrupt timestamp from a real gap or a clock change: after a corrupt one, the next
// timestamp is close to the previous one again.
func (t *timeline) isStray(now, next stamp) bool {
	if t.last == noStamp || next == noStamp || now.distance(t.last) <= ordinaryStep {
		return false
	}
	return next.distance(t.last) < next.distance(now)
}
