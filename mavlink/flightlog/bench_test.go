package flightlog

import (
	"bytes"
	"hash/adler32"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkRead reads two minutes of flight in each format. Its baseline is a checksum of the same bytes, which
// is about the least that a pass over them can cost.
func BenchmarkRead(b *testing.B) {
	for format, data := range map[Format][]byte{ULog: px4Flight(120).Bytes, DataFlash: copterFlight(120).Bytes} {
		b.Run(string(format), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				log, err := Open(bytes.NewReader(data))
				require.NoError(b, err)
				for err == nil {
					_, err = log.Next()
				}
			}
		})
		b.Run(string(format)+"-baseline", func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				adler32.Checksum(data)
			}
		})
	}
}
