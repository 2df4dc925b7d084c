package wire

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/frame"
	"github.com/bluenviron/gomavlib/v3/pkg/streamwriter"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSignaturesAgreeWithGomavlib(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 11))
	key := Key(noise(random, len(Key{})))
	var pipe bytes.Buffer
	reader := frame.Reader{ByteReader: &pipe, DialectRW: gomavlibDialect(t), InKey: frame.NewV2Key(key[:])}
	frames := frame.Writer{ByteWriter: &pipe, DialectRW: reader.DialectRW}
	writer := streamwriter.Writer{FrameWriter: &frames, Key: reader.InKey, Version: streamwriter.V2, SystemID: 9, SignatureLinkID: 4}
	require.NoError(t, frames.Initialize())
	require.NoError(t, reader.Initialize())
	require.NoError(t, writer.Initialize())

	for i, raw := range telemetry(random, 100) {
		sent := scanInChunks(raw, maxFrameSize)[0]
		ours := Signature{Link: 3, Timestamp: 0xA1B2C3D4E500 + uint64(i)}
		pipe.Write(key.AppendSigned(nil, raw, ours))
		read, err := reader.Read()
		require.NoError(t, err)
		theirs := read.(*frame.V2Frame)
		assert.Equal(t, sent.Message, theirs.Message)
		assert.Equal(t, ours, Signature{theirs.SignatureLinkID, theirs.SignatureTimestamp})
		assert.Equal(t, []byte{byte(i), 1, 1}, []byte{theirs.SequenceNumber, theirs.SystemID, theirs.ComponentID})

		require.NoError(t, writer.Write(sent.Message))
		signature, good := key.Verify(scanInChunks(pipe.Next(maxFrameSize), maxFrameSize)[0])
		assert.True(t, good)
		assert.EqualValues(t, 4, signature.Link)
	}
}

func TestNoBitOfASignedFrameCanChange(t *testing.T) {
	key, want := Key{1}, Signature{Link: 7, Timestamp: 1<<48 - 2}
	signed := key.AppendSigned(nil, encode(heartbeat), want)
	got, good := key.Verify(Frame{Raw: signed})
	require.True(t, good)
	require.Equal(t, want, got)
	for bit := range 8 * len(signed) {
		changed := slices.Clone(signed)
		changed[bit/8] ^= 1 << (bit % 8)
		_, good := key.Verify(Frame{Raw: changed})
		require.False(t, good, "bit %d", bit)
	}
}
