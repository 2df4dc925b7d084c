package wire

import (
	"reflect"
	"sync"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/bluenviron/gomavlib/v3/pkg/x25"
)

// A codec reads and writes the payload of one kind of message.
type codec struct {
	message.ReadWriter
	payloadV1Size int
	carriesBytes  bool // as file transfers and tunnels do, so it may enclose other frames
}

// codecs holds the dialect by message id. Building it takes milliseconds,
// which a command that reads no MAVLink need not pay.
var codecs = sync.OnceValue(func() map[uint32]*codec {
	byID := make(map[uint32]*codec, len(ardupilotmega.Dialect.Messages))
	for _, m := range ardupilotmega.Dialect.Messages {
		c := &codec{ReadWriter: message.ReadWriter{Message: m}, carriesBytes: hasRoomForFrame(m)}
		if err := c.Initialize(); err != nil {
			panic(err) // the dialect is compiled in
		}
		c.payloadV1Size = len(c.Write(m, false).Payload)
		byID[m.GetID()] = c
	}
	return byID
})

func hasRoomForFrame(m message.Message) bool {
	for field := range reflect.TypeOf(m).Elem().Fields() {
		t := field.Type
		if t.Kind() == reflect.Array && t.Elem().Kind() == reflect.Uint8 && t.Len() > headerV1Size+checksumSize {
			return true
		}
	}
	return false
}

// decode reads missing bytes as zero and ignores extensions newer than the dialect.
func (c *codec) decode(payload []byte) message.Message {
	// Given a short payload, Read would pad it in place, over the bytes that follow.
	var padded [maxPayloadSize]byte
	copy(padded[:], payload)
	m, _ := c.Read(&message.MessageRaw{Payload: padded[:]}, true) // only MAVLink 1 mode can fail
	return m
}

// checksum sums a frame's header and payload.
func (c *codec) checksum(frame []byte) uint16 {
	var sum x25.X25
	sum.Reset()
	sum.Write(frame[1:])
	sum.Write([]byte{c.CRCExtra()})
	return sum.Sum16()
}
