package recorder

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Step is one call of the core.
type Step struct {
	At      time.Duration // whole microseconds
	Frames  []wire.Frame
	Charted bool   // the chart being drawn was adopted first
	Alert   string // the daemon's own, to be announced

	// Sum is the CRC-32 of the bytes that the core returned, before any signing.
	Sum uint32
	// Gap says that this is no step: those from At on were lost.
	Gap bool
}

// A journal entry is a byte of these flags, then as unsigned varints the time in
// microseconds, the counts of the tlog's frames in and out, Sum and the size of Alert, and then Alert.
const (
	flagCharted = 1 << iota
	flagGap

	flagEntry     = 0xA0 // in every entry, so that the zeros after a power cut are none
	maxAlertBytes = 255
)

var errNoEntry = errors.New("not a journal entry")

type entry struct {
	Step
	in, out uint64
}

func (e entry) append(dst []byte) []byte {
	flags, alert := byte(flagEntry), e.Alert[:min(len(e.Alert), maxAlertBytes)]
	if e.Charted {
		flags |= flagCharted
	}
	if e.Gap {
		flags |= flagGap
	}
	dst = append(dst, flags)
	for _, n := range [...]uint64{uint64(e.At.Microseconds()), e.in, e.out, uint64(e.Sum), uint64(len(alert))} {
		dst = binary.AppendUvarint(dst, n)
	}
	return append(dst, alert...)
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
	if flags&^(flagCharted|flagGap) != flagEntry || micros > maxMicros || alertSize > maxAlertBytes || max(in, out) > maxQueuedBytes/16 {
		return entry{}, errNoEntry
	}
	alert := make([]byte, alertSize)
	if _, err := io.ReadFull(journal, alert); err != nil {
		return entry{}, errNoEntry
	}
	return entry{Step{
		At: time.Duration(micros) * time.Microsecond, Sum: uint32(sum), Alert: string(alert),
		Charted: flags&flagCharted != 0, Gap: flags&flagGap != 0,
	}, in, out}, nil
}
