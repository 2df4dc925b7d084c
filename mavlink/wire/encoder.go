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
	c := codecOf(m)
	v1 := e.V1 && m.GetID() <= math.MaxUint8
	return e.frame(dst, c, v1, c.Write(m, !v1).Payload)
}

// Prepared is a message encoded once, to be sent often at no allocation.
type Prepared struct {
	Payload []byte // in wire order; the bytes before any extensions are all there, and may be changed
	codec   *codec
}

// Prepare encodes m, and panics as Append does.
func Prepare(m message.Message) Prepared {
	c := codecOf(m)
	payload := c.Write(m, true).Payload
	return Prepared{append(payload, make([]byte, max(c.payloadV1Size-len(payload), 0))...), c}
}

// AppendPrepared is Append for a prepared message.
func (e *Encoder) AppendPrepared(dst []byte, p Prepared) []byte {
	v1, payload := e.V1 && p.codec.Message.GetID() <= math.MaxUint8, p.Payload
	if v1 {
		payload = payload[:p.codec.payloadV1Size]
	}
	for !v1 && len(payload) > 1 && payload[len(payload)-1] == 0 {
		payload = payload[:len(payload)-1]
	}
	return e.frame(dst, p.codec, v1, payload)
}

func codecOf(m message.Message) *codec {
	c := codecFor(m.GetID())
	if c == nil || reflect.TypeOf(m) != reflect.TypeOf(c.Message) {
		panic(fmt.Sprintf("wire: %T is not in the ardupilotmega dialect", m))
	}
	return c
}

func (e *Encoder) frame(dst []byte, c *codec, v1 bool, payload []byte) []byte {
	id := c.Message.GetID()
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
