package wire

import (
	"reflect"
	"sync"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

// A codec reads and writes the payload of one kind of message.
type codec struct {
	message.ReadWriter
	payloadV1Size int
	carriesBytes  bool // as file transfers and tunnels do, so it may enclose other frames
}

// codecs holds the dialect by message id. Each is built at its first use: a link carries a tenth
// of them, and building all takes milliseconds and megabytes.
var codecs = func() map[uint32]func() *codec {
	byID := make(map[uint32]func() *codec, len(ardupilotmega.Dialect.Messages))
	for _, m := range ardupilotmega.Dialect.Messages {
		byID[m.GetID()] = sync.OnceValue(func() *codec { return newCodec(m) })
	}
	return byID
}()

// codecFor returns nil for an id that is not in the dialect.
func codecFor(id uint32) *codec {
	if get := codecs[id]; get != nil {
		return get()
	}
	return nil
}

func newCodec(m message.Message) *codec {
	c := &codec{ReadWriter: message.ReadWriter{Message: m}, carriesBytes: hasRoomForFrame(m)}
	if err := c.Initialize(); err != nil {
		panic(err) // the dialect is compiled in
	}
	c.payloadV1Size = len(c.Write(m, false).Payload)
	return c
}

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
	sum, data := uint16(0xFFFF), frame[1:]
	for ; len(data) >= 4; data = data[4:] {
		sum = crcTables[3][byte(sum)^data[0]] ^ crcTables[2][byte(sum>>8)^data[1]] ^ crcTables[1][data[2]] ^ crcTables[0][data[3]]
	}
	for _, b := range data {
		sum = sum>>8 ^ crcTables[0][byte(sum)^b]
	}
	return sum>>8 ^ crcTables[0][byte(sum)^c.CRCExtra()]
}

// crcTables[n][b] is the X.25 remainder of byte b and n zeros. Every false header
// in noise costs a checksum, so four bytes are summed at a time.
var crcTables = func() (tables [4][256]uint16) {
	const polynomial = 0x8408
	for b := range 256 {
		sum := uint16(b)
		for n := range tables {
			for range 8 {
				sum = sum>>1 ^ (sum&1)*polynomial
			}
			tables[n][b] = sum
		}
	}
	return tables
}()
