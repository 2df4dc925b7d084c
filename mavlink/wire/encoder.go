package wire

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"

	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

// Encoder writes one component's frames, unsigned and numbered in sequence.
type Encoder struct {
	System, Component uint8
	V1                bool // send MAVLink 1, except for ids above 255, which it cannot hold

	sequence uint8
}

// Append appends m to dst as one frame and returns the result. It panics if m
// is not a message of the ardupilotmega dialect.
func (e *Encoder) Append(dst []byte, m message.Message) []byte {
	id := m.GetID()
	c := codecs()[id]
	if c == nil || reflect.TypeOf(m) != reflect.TypeOf(c.Message) {
		panic(fmt.Sprintf("wire: %T is not in the ardupilotmega dialect", m))
	}
	v1 := e.V1 && id <= math.MaxUint8
	payload := c.Write(m, !v1).Payload

	start := len(dst)
	if v1 {
		dst = append(dst, magicV1, byte(len(payload)), e.sequence, e.System, e.Component, byte(id))
	} else {
		dst = append(dst, magicV2, byte(len(payload)), 0, 0, e.sequence, e.System, e.Component,
			byte(id), byte(id>>8), byte(id>>16))
	}
	e.sequence++
	dst = append(dst, payload...)
	return binary.LittleEndian.AppendUint16(dst, c.checksum(dst[start:]))
}
