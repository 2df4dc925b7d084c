package recorder

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Step is one call of the core.
type Step struct {
	At        time.Duration // whole microseconds
	Frames    []wire.Frame
	NewMap    bool               // the core was given a newly built map in this step
	Alert     string             // the daemon's own, to be announced
	Paced     bool               // the daemon rate-limits Alert, so the core does not
	Clearance *mavlink.Clearance // the preflight verdict, if it changed

	// Sum is the CRC-32 of the bytes that the core returned, before any signing.
	Sum uint32
	// Gap marks a hole in the record instead of a step: the steps from At on were lost.
	Gap bool
}

// A journal entry is a byte of these flags, then as unsigned varints the time in
// microseconds, the counts of the tlog's frames in and out, Sum and the size of Alert, and then Alert.
// A clearance follows as a byte for its verdict, a byte for the size of its reason, and the reason.
const (
	flagNewMap = 1 << iota
	flagGap
	flagPaced
	flagClearance

	flagEntry     = 0xA0 // set in every entry, so that zeros left by a power cut do not parse as one
	maxAlertBytes = 255
)

var errNoEntry = errors.New("not a journal entry")

type entry struct {
	Step
	in, out uint64
}

func (e entry) append(dst []byte) []byte {
	flags, alert := byte(flagEntry), e.Alert[:min(len(e.Alert), maxAlertBytes)]
	if e.NewMap {
		flags |= flagNewMap
	}
	if e.Gap {
		flags |= flagGap
	}
	if e.Paced {
		flags |= flagPaced
	}
	if e.Clearance != nil {
		flags |= flagClearance
	}
	dst = append(dst, flags)
	for _, n := range [...]uint64{uint64(e.At.Microseconds()), e.in, e.out, uint64(e.Sum), uint64(len(alert))} {
		dst = binary.AppendUvarint(dst, n)
	}
	if dst = append(dst, alert...); e.Clearance == nil {
		return dst
	}
	reason := e.Clearance.Reason[:min(len(e.Clearance.Reason), maxAlertBytes)]
	return append(append(dst, byte(e.Clearance.Verdict), byte(len(reason))), reason...)
}

func readClearance(journal *bufio.Reader) (*mavlink.Clearance, error) {
	var head [2]byte
	if _, err := io.ReadFull(journal, head[:]); err != nil || mavlink.Verdict(head[0]) > mavlink.NoGo {
		return nil, errNoEntry
	}
	reason := make([]byte, head[1])
	if _, err := io.ReadFull(journal, reason); err != nil {
		return nil, errNoEntry
	}
	return &mavlink.Clearance{Verdict: mavlink.Verdict(head[0]), Reason: string(reason)}, nil
}

func readEntry(journal *bufio.Reader) (entry, error) {
	const maxMicros = 1 << 52 // over a century
	flags, err := journal.ReadByte()
	if err != nil {
		return entry{}, err
	}
	var micros, in, out, sum, alertSize uint64
	for _, n := range [...]*uint64{&micros, &in, &out, &sum, &alertSize} {
		if *n, err = binary.ReadUvarint(journal); err != nil {
			return entry{}, errNoEntry
		}
	}
	if flags&^(flagNewMap|flagGap|flagPaced|flagClearance) != flagEntry || micros > maxMicros || alertSize > maxAlertBytes || max(in, out) > maxQueuedBytes/16 {
		return entry{}, errNoEntry
	}
	alert := make([]byte, alertSize)
	if _, err := io.ReadFull(journal, alert); err != nil {
		return entry{}, errNoEntry
	}
	var clearance *mavlink.Clearance
	if flags&flagClearance != 0 {
		if clearance, err = readClearance(journal); err != nil {
			return entry{}, err
		}
	}
	return entry{Step{
		At: time.Duration(micros) * time.Microsecond, Sum: uint32(sum), Alert: string(alert),
		NewMap: flags&flagNewMap != 0, Gap: flags&flagGap != 0, Paced: flags&flagPaced != 0, Clearance: clearance,
	}, in, out}, nil
}
