package wire

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/frame"
	"github.com/bluenviron/gomavlib/v3/pkg/tlog"
	"github.com/stretchr/testify/require"
)

const benchFrames = 10_000

// benchReading times a function that reads benchFrames frames and returns its count.
func benchReading(b *testing.B, name string, read func() int) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			require.Equal(b, benchFrames, read())
		}
		b.ReportMetric(float64(b.N*benchFrames)/b.Elapsed().Seconds(), "frames/s")
	})
}

func countUntilError[T any](next func() (T, error)) (n int) {
	for ; ; n++ {
		if _, err := next(); err != nil {
			return n
		}
	}
}

func BenchmarkStream(b *testing.B) {
	stream := slices.Concat(telemetry(rand.New(rand.NewPCG(9, 9)), benchFrames)...)
	dialect := gomavlibDialect(b)
	benchReading(b, "wire", func() (n int) {
		var scanner Scanner
		var frames []Frame
		for chunk := range slices.Chunk(stream, 512) {
			frames = scanner.Scan(frames[:0], chunk)
			n += len(frames)
		}
		return n
	})
	benchReading(b, "gomavlib", func() int {
		reader := frame.Reader{ByteReader: bytes.NewReader(stream), DialectRW: dialect}
		require.NoError(b, reader.Initialize())
		return countUntilError(reader.Read)
	})
}

func BenchmarkLog(b *testing.B) {
	log := slices.Concat(records(telemetry(rand.New(rand.NewPCG(9, 9)), benchFrames))...)
	dialect := gomavlibDialect(b)
	benchReading(b, "wire", func() int { return countUntilError(NewLogReader(bytes.NewReader(log)).Next) })
	benchReading(b, "gomavlib", func() int {
		reader := tlog.Reader{ByteReader: bytes.NewReader(log), DialectRW: dialect}
		require.NoError(b, reader.Initialize())
		return countUntilError(reader.Read)
	})
}

func BenchmarkEncode(b *testing.B) {
	position := &ardupilotmega.MessageGlobalPositionInt{Lat: 473977418, Lon: 85455939, Hdg: 9000}
	var encoder Encoder
	buffer := encoder.Append(nil, position)
	b.ReportAllocs()
	for b.Loop() {
		buffer = encoder.Append(buffer[:0], position)
	}
}

func BenchmarkGarbage(b *testing.B) {
	for name, data := range map[string][]byte{
		"noise":         noise(rand.New(rand.NewPCG(10, 10)), 64<<10),
		"false headers": bytes.Repeat([]byte{magicV2, 255, 0, 0, 0}, 13<<10),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				require.Empty(b, scanInChunks(data, 512))
			}
		})
	}
}
