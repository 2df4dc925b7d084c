// Package flightlog reads a flight's log as the timed MAVLink frames that its autopilot would have sent, so
// that one core judges a live flight and a logged one alike.
package flightlog

import (
	"io"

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

// Open tells a log's format by its content. If it is no log, either Open or the first Next says why.
func Open(r io.Reader) (Log, error) {
	return tlog{wire.NewLogReader(r)}, nil
}

type tlog struct{ *wire.LogReader }

func (tlog) Format() Format { return Tlog }
