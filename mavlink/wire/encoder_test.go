package wire

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialect"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/frame"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func gomavlibDialect(t testing.TB) *dialect.ReadWriter {
	d := &dialect.ReadWriter{Dialect: ardupilotmega.Dialect}
	require.NoError(t, d.Initialize())
	return d
}

func TestEveryMessageAgreesWithGomavlib(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var pipe bytes.Buffer
	peer := frame.Reader{ByteReader: &pipe, DialectRW: gomavlibDialect(t)}
	require.NoError(t, peer.Initialize())

	for _, v1 := range []bool{false, true} {
		encoder := Encoder{System: 7, Component: 191, V1: v1}
		for i, kind := range ardupilotmega.Dialect.Messages {
			payload := noise(random, maxPayloadSize)
			for j := range payload {
				payload[j] &^= 0x10 // no NaN, which equals nothing
			}
			sent := codecFor(kind.GetID()).decode(payload)
			raw := encoder.Append([]byte("kept"), sent)
			require.Equal(t, "kept", string(raw[:4]))
			raw = raw[4:]

			pipe.Write(raw)
			theirs, err := peer.Read()
			require.NoError(t, err, "%T", sent)
			assert.Equal(t, uint8(i), theirs.GetSequenceNumber())
			want := Frame{System: 7, Component: 191, Sequence: uint8(i), V1: v1 && kind.GetID() <= 255, Message: sent, Raw: raw}
			if want.V1 {
				want.Message = theirs.GetMessage() // without its extensions
			}
			assert.Equal(t, want.Message, theirs.GetMessage())
			assert.Equal(t, []Frame{want}, new(Scanner).Scan(nil, raw))
		}
	}
}

func TestEncoderRefusesForeignMessages(t *testing.T) {
	assert.PanicsWithValue(t, "wire: *message.MessageRaw is not in the ardupilotmega dialect",
		func() { encode(&message.MessageRaw{}) })
}

func TestAPreparedMessageGivesTheSameBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, kind := range ardupilotmega.Dialect.Messages {
		for _, size := range []int{0, 3, maxPayloadSize} {
			m := codecFor(kind.GetID()).decode(noise(random, size))
			for _, v1 := range []bool{false, true} {
				plain, prepared := Encoder{System: 1, V1: v1}, Encoder{System: 1, V1: v1}
				require.Equal(t, plain.Append(nil, m), prepared.AppendPrepared(nil, Prepare(m)), "%T", m)
			}
		}
	}
}
