// Package ulog parses PX4's ULog files in bounded memory, passing over damage and a cut tail. It knows
// the file format, and nothing of what the topics mean.
package ulog

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/flightwarden/flightwarden/mavlink/internal/schema"
	"github.com/flightwarden/flightwarden/mavlink/internal/window"
)

// Magic begins every ULog file.
const Magic = "ULog\x01\x12\x35"

const fileHeaderSize = 16

// Kind says which fields of a Message are set.
type Kind uint8

// The kinds of message that a Reader returns.
const (
	Data      Kind = iota // Row and Instance
	Parameter             // Name, Type and Value
	Info                  // the same, or Name and Text
	Text                  // Level and Text
)

// Message is one entry of a log.
type Message struct {
	Kind     Kind
	Instance uint8
	Level    uint8 // as in syslog
	Type     schema.Type
	Row      schema.Row // valid until the next call of Next
	Name     string
	Value    float64
	Text     string
}

type topic struct {
	layout
	instance uint8
}

// Reader reads one file.
type Reader struct {
	// StartUS is the autopilot's clock when logging began, in microseconds.
	StartUS uint64

	in       *window.Window
	formats  formats
	topics   []topic // by id
	appended []int64 // where data was added to a file that may have ended in mid-message
	lost     bool    // looking for a message after damage
	skipped  int
}

// NewReader reads the file's header.
func NewReader(source io.Reader) (*Reader, error) {
	r := &Reader{
		in:      window.New(source, 2*(headerSize+maxBodySize)),
		formats: formats{fields: map[string]string{}, resolved: map[string]layout{}},
	}
	header := r.in.Ahead()
	switch {
	case len(header) < fileHeaderSize && !errors.Is(r.in.Err(), io.EOF):
		return nil, r.in.Err()
	case len(header) < fileHeaderSize:
		return nil, fmt.Errorf("the ULog ends at byte %d, within its header", len(header))
	case !bytes.HasPrefix(header, []byte(Magic)):
		return nil, fmt.Errorf("the ULog's first bytes are % x, not % x: it is damaged, or was copied as text", header[:len(Magic)], Magic)
	}
	r.StartUS = binary.LittleEndian.Uint64(header[8:])
	r.in.Advance(fileHeaderSize)
	return r, nil
}

// SkippedBytes counts the bytes so far that were in no sound message.
func (r *Reader) SkippedBytes() int { return r.skipped }

// Next fills in the next message, or returns io.EOF after the last.
func (r *Reader) Next(m *Message) error {
	for {
		data := r.section()
		if len(data) == 0 {
			return r.in.Err()
		}
		kind, body, sound := r.frame(data)
		if r.lost = !sound; r.lost {
			r.skipped++
			r.in.Advance(1)
			continue
		}
		at := r.in.Offset()
		r.in.Advance(headerSize + len(body))
		if returned, err := r.parse(kind, body, m); err != nil {
			return fmt.Errorf("byte %d of the ULog: %w", at, err)
		} else if returned {
			return nil
		}
	}
}

// section returns the bytes ahead, as far as the next appended data.
func (r *Reader) section() []byte {
	data := r.in.Ahead()
	for ; len(r.appended) > 0; r.appended, r.lost = r.appended[1:], false {
		if left := r.appended[0] - r.in.Offset(); left > 0 {
			return data[:min(left, int64(len(data)))]
		}
	}
	return data
}

func (r *Reader) topic(body []byte) topic {
	if id := int(binary.LittleEndian.Uint16(body)); id < len(r.topics) {
		return r.topics[id]
	}
	return topic{}
}

// parse takes a sound message, and reports whether it is one for the caller.
func (r *Reader) parse(kind byte, body []byte, m *Message) (returned bool, err error) {
	switch kind {
	case typeData:
		topic := r.topic(body)
		*m = Message{Kind: Data, Row: schema.Row{Schema: topic.Schema, Data: body[idSize:]}, Instance: topic.instance}
		return true, nil
	case typeParameter:
		return parseNumber(Parameter, body, m), nil
	case typeInfo:
		return parseNumber(Info, body, m) || parseInfoText(body, m), nil
	case typeText:
		*m = Message{Kind: Text, Level: body[0] - '0', Text: string(body[textAt:])}
		return true, nil
	case typeTaggedText:
		*m = Message{Kind: Text, Level: body[0] - '0', Text: string(body[taggedTextAt:])}
		return true, nil
	case typeFlags:
		return false, r.parseFlags(body)
	case typeFormat:
		if !r.formats.define(string(body)) {
			return false, fmt.Errorf("its formats exceed the limit of %d, or of %d bytes", maxFormats, maxFormatBytes)
		}
	case typeSubscription:
		id := int(binary.LittleEndian.Uint16(body[1:]))
		r.topics = append(r.topics, make([]topic, max(id+1-len(r.topics), 0))...)
		r.topics[id] = topic{r.formats.resolve(string(body[1+idSize:]), 0), body[0]}
	}
	return false, nil
}

func parseNumber(kind Kind, body []byte, m *Message) (isNumber bool) {
	valueAt := 1 + int(body[0])
	typeName, _, name := parseDeclaration(string(body[1:valueAt]))
	basic, isBasic := basicTypes[typeName]
	if !isBasic || basic == schema.Char || len(body)-valueAt != basic.Size() {
		return false
	}
	*m = Message{Kind: kind, Name: name, Type: basic, Value: basic.Decode(body[valueAt:])}
	return true
}

func parseInfoText(body []byte, m *Message) (isText bool) {
	valueAt := 1 + int(body[0])
	typeName, _, name := parseDeclaration(string(body[1:valueAt]))
	*m = Message{Kind: Info, Name: name, Text: string(body[valueAt:])}
	return typeName == "char"
}

func (r *Reader) parseFlags(body []byte) error {
	const dataAppended = 1
	incompatible := binary.LittleEndian.Uint64(body[8:])
	if unknown := incompatible &^ dataAppended; unknown != 0 {
		return fmt.Errorf("it needs features that this release cannot read (incompatible flags %#x)", unknown)
	}
	if incompatible == dataAppended {
		for offset := range slices.Chunk(body[16:flagsSize], 8) {
			r.appended = append(r.appended, int64(binary.LittleEndian.Uint64(offset)))
		}
	}
	return nil
}
