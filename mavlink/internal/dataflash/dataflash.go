// Package dataflash parses ArduPilot's binary logs in bounded memory, passing over damage and a cut tail.
// It knows the file format, and nothing of what the records mean.
package dataflash

import (
	"bytes"
	"io"

	"github.com/flightwarden/flightwarden/mavlink/internal/schema"
	"github.com/flightwarden/flightwarden/mavlink/internal/window"
)

// Magic begins every record.
const Magic = "\xA3\x95"

const (
	headerSize    = len(Magic) + 1 // and the type
	maxRecordSize = 255
)

// Reader reads one file.
type Reader struct {
	in      *window.Window
	schemas [256]*schema.Schema // by type
	lost    bool                // looking for a record after damage
	skipped int
}

// NewReader returns a reader of the log in source.
func NewReader(source io.Reader) *Reader {
	r := &Reader{in: window.New(source, maxRecordSize+headerSize)}
	r.schemas[typeFMT] = &schema.Schema{Name: "FMT", Size: fmtSize}
	return r
}

// SkippedBytes counts the bytes so far that were in no sound record.
func (r *Reader) SkippedBytes() int { return r.skipped }

// Next returns the next record other than FMT, or io.EOF after the last. It is valid until the next call.
func (r *Reader) Next() (schema.Row, error) {
	for {
		data := r.in.Ahead()
		if len(data) == 0 {
			return schema.Row{}, r.in.Err()
		}
		row, sound := r.frame(data)
		if r.lost = !sound; r.lost {
			r.skipped++
			r.in.Advance(1)
			continue
		}
		r.in.Advance(headerSize + row.Size)
		if row.Schema != r.schemas[typeFMT] {
			return row, nil
		}
		if id, s := parseFormat(row.Data); s == nil {
			r.skipped += headerSize + fmtSize
		} else if id != typeFMT {
			r.schemas[id] = s
		}
	}
}

// frame returns the record that data begins with, if it is sound. There is no checksum, so a record is judged
// by what follows it. One that lost its end has the start of another within it.
func (r *Reader) frame(data []byte) (row schema.Row, sound bool) {
	if len(data) < headerSize || !beginsRecord(data) {
		return row, false
	}
	s := r.schemas[data[len(Magic)]]
	if s == nil || len(data) < headerSize+s.Size {
		return row, false
	}
	end := headerSize + s.Size
	row, rest := schema.Row{Schema: s, Data: data[headerSize:end]}, data[end:]
	return row, len(rest) < len(Magic) || beginsRecord(rest) || !r.lost && !bytes.Contains(data[headerSize:end+1], []byte(Magic))
}

func beginsRecord(data []byte) bool { return string(data[:len(Magic)]) == Magic }
