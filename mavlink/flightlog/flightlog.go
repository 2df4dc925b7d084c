package flightlog

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/flightwarden/flightwarden/mavlink/internal/dataflash"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Format is a kind of log, by its usual name.
type Format string

// The formats that can be read.
const (
	Tlog      Format = "tlog"      // a ground station's or a companion's
	ULog      Format = "ULog"      // PX4's own
	DataFlash Format = "DataFlash" // ArduPilot's own
)

// Log is a stream of frames. Only those of a tlog have Raw.
type Log interface {
	// Next returns the next record, or io.EOF after the last. Its time never falls.
	Next() (wire.Record, error)
	// SkippedBytes counts the bytes so far that could not be read: damage and a cut tail.
	SkippedBytes() int
	Format() Format
}

// headSize is how much of a file its format is told from. It is short, since a tlog can hold the download of
// another log.
const headSize = 1024

// Open tells a log's format by its content. If it is no log, either Open or the first Next says why.
func Open(r io.Reader) (Log, error) {
	in := bufio.NewReaderSize(r, headSize)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	begins := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	holds := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	switch {
	case begins("ULogEnc"):
		return nil, errors.New("this ULog is encrypted; decrypt it with PX4's tools first")
	// These come before DataFlash, which would be found inside an archive that only stores it.
	case begins("PK\x03\x04"), begins("\x1f\x8b"), begins("\xfd7zXZ"), begins("\x28\xb5\x2f\xfd"), begins("BZh"), begins("7z\xbc\xaf"), begins("Rar!"),
		holds("\x00ustar\x00"), holds("\x00ustar  \x00"):
		return nil, errors.New("this file is compressed or an archive; unpack it first")
	case begins("ULog"):
		return openULog(in)
	case begins(dataflash.Magic), holds(dataflash.Magic + "\x80\x80\x59FMT"): // the format of formats, after damage
		return openDataFlash(in), nil
	case holds("FMT, 128, 89"), holds("FMT,128,89"):
		return nil, errors.New("this is a DataFlash log converted to text; use the .bin file that it was made from")
	}
	return &tlog{LogReader: wire.NewLogReader(in)}, nil
}

type tlog struct {
	*wire.LogReader
	begun bool
}

func (*tlog) Format() Format { return Tlog }

func (t *tlog) Next() (wire.Record, error) {
	record, err := t.LogReader.Next()
	if !t.begun && err != nil && !errors.Is(err, io.EOF) {
		return record, fmt.Errorf("not a ULog or a DataFlash log, and %w", err)
	}
	t.begun = true
	return record, err
}
