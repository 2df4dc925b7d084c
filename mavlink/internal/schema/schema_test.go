package schema

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachTypeIsDecoded(t *testing.T) {
	ones := []byte{0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF}
	for kind, want := range map[Type]float64{Int8: -1, Int16: -1, Int32: -1, Int64: -1, Uint8: 255, Uint16: 65535, Uint32: 1<<32 - 1, Uint64: 1 << 64} {
		assert.Equal(t, want, kind.Decode(ones), kind)
	}
	assert.Equal(t, -2.5, Float16.Decode([]byte{0x00, 0xC1}))
	assert.Equal(t, math.Ldexp(1, -24), Float16.Decode([]byte{1, 0}))
	assert.Equal(t, 1.5, Float32.Decode([]byte{0, 0, 0xC0, 0x3F}))
	assert.Equal(t, 1.5, Float64.Decode([]byte{0, 0, 0, 0, 0, 0, 0xF8, 0x3F}))
}

func TestWhatARowLacksIsUnknown(t *testing.T) {
	s := New("row")
	s.Append("Volt", Field{Type: Uint8, Count: 1, Divisor: 10})
	s.Append("cut", Field{Type: Uint32, Count: 1})
	row := Row{s, []byte{126, 1}}

	assert.Equal(t, 12.6, row.Number("voltage_v", "Volt"))
	for _, number := range []float64{row.Number("other"), row.Number("cut"), row.Element("Volt", 1), row.Nested("other").Number("Volt"), row.Nested("Volt").Number("Volt")} {
		assert.True(t, math.IsNaN(number))
	}
}
