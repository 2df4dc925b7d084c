// Package wire turns bytes into MAVLink frames and back, on a link or in a
// telemetry log. It speaks MAVLink 1 and 2 in the ardupilotmega dialect, which
// includes the common one, and has no clock and no goroutine.
//
// It uses gomavlib's codec but not its Node, which drops all but the first frame
// of a datagram and fails silently.
package wire

import (
	"bytes"
	"encoding/binary"

	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const (
	magicV1, magicV2           = 0xFE, 0xFD
	headerV1Size, headerV2Size = 6, 10
	checksumSize               = 2
	signatureSize              = 13
	maxPayloadSize             = 255
	maxFrameSize               = headerV2Size + maxPayloadSize + checksumSize + signatureSize

	flagSigned = 0x01 // the only incompatibility flag that MAVLink 2 defines
)

// Frame is a message with a known id and a good checksum, and who sent it.
// A signature, if there is one, is in Raw and has not been checked.
type Frame struct {
	System, Component uint8
	Sequence          uint8           // counts the sender's frames, and wraps
	V1                bool            // MAVLink 1 rather than 2
	Message           message.Message // a pointer to an ardupilotmega message
	Raw               []byte          // the frame's own bytes, safe to keep
}

// A verdict says whether some bytes begin with a frame.
type verdict uint8

const (
	noFrame verdict = iota
	partFrame
	wholeFrame
)

// A layout locates the parts of a frame, counting from its first byte.
type layout struct {
	codec                       *codec // nil until the header is complete
	payloadAt, checksumAt, size int
}

// measure judges whether data begins with a frame. It says noFrame as early as
// it can, from the header alone where that is enough.
func measure(data []byte) (layout, verdict) {
	var at layout
	switch {
	case len(data) == 0:
		return at, partFrame
	case data[0] == magicV1:
		if len(data) < headerV1Size {
			return at, partFrame
		}
		at.codec, at.payloadAt = codecFor(uint32(data[5])), headerV1Size
		if at.codec == nil || int(data[1]) != at.codec.payloadV1Size {
			return at, noFrame
		}
	case data[0] == magicV2:
		if len(data) < headerV2Size {
			return at, partFrame
		}
		at.codec, at.payloadAt = codecFor(binary.LittleEndian.Uint32(data[6:])>>8), headerV2Size
		if at.codec == nil || data[2]&^flagSigned != 0 {
			return at, noFrame
		}
		if data[2] == flagSigned {
			at.size = signatureSize
		}
	default:
		return at, noFrame
	}

	at.checksumAt = at.payloadAt + int(data[1])
	at.size += at.checksumAt + checksumSize
	switch {
	case len(data) < at.size:
		return at, partFrame
	case binary.LittleEndian.Uint16(data[at.checksumAt:]) != at.codec.checksum(data[:at.checksumAt]):
		return at, noFrame
	}
	return at, wholeFrame
}

// find returns the offset and layout of the first whole frame in data.
func find(data []byte) (offset int, at layout, found bool) {
	for offset := range data {
		if at, verdict := measure(data[offset:]); verdict == wholeFrame {
			return offset, at, true
		}
	}
	return 0, layout{}, false
}

// decode copies out the whole frame that data begins with.
func (at layout) decode(data []byte) Frame {
	frame := Frame{
		V1:      data[0] == magicV1,
		Message: at.codec.decode(data[at.payloadAt:at.checksumAt]),
		Raw:     bytes.Clone(data[:at.size]),
	}
	if frame.V1 {
		frame.Sequence, frame.System, frame.Component = data[2], data[3], data[4]
	} else {
		frame.Sequence, frame.System, frame.Component = data[4], data[5], data[6]
	}
	return frame
}

// Cut splits data after its first frame. Data that does not begin with a frame is not split.
func Cut(data []byte) (first, rest []byte) {
	if at, verdict := measure(data); verdict == wholeFrame {
		return data[:at.size], data[at.size:]
	}
	return data, nil
}
