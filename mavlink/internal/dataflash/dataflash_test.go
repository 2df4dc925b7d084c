package dataflash

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/internal/logtest"
)

const rowSize = headerSize + 12

func counting(counts ...int) *logtest.DataFlash {
	d := &logtest.DataFlash{}
	d.Format("CNT", "QI", "TimeUS,N")
	for _, n := range counts {
		d.Row("CNT", 0, n)
	}
	return d
}

func readCounts(t *testing.T, data []byte) (counts []int, skipped int) {
	r := NewReader(bytes.NewReader(data))
	for {
		row, err := r.Next()
		if err != nil {
			require.ErrorIs(t, err, io.EOF)
			return counts, r.SkippedBytes()
		}
		counts = append(counts, int(row.Number("N")))
	}
}

func TestFixedPointNumbersAndTextsAreRead(t *testing.T) {
	var d logtest.DataFlash
	d.Format("ALL", "cCeELMNf", "c,C,e,E,L,M,N,f")
	d.Row("ALL", -1.25, 400.5, -70000.25, 70000.5, -35.363261, 6, "sixteen letters!", 0.5)
	row, err := NewReader(iotest.OneByteReader(bytes.NewReader(d.Bytes))).Next()
	require.NoError(t, err)
	for name, want := range map[string]float64{"c": -1.25, "C": 400.5, "e": -70000.25, "E": 70000.5, "L": -35.363261, "M": 6, "f": 0.5} {
		assert.Equal(t, want, row.Number(name), name)
	}
	assert.Equal(t, "sixteen letters!", row.Text("N"))
}

func TestACutLogIsReadUpToTheCut(t *testing.T) {
	whole := counting(1, 2, 3).Bytes
	for cut := 1; cut < rowSize; cut++ {
		counts, skipped := readCounts(t, whole[:len(whole)-cut])
		assert.Equal(t, []int{1, 2}, counts)
		assert.Equal(t, rowSize-cut, skipped)
	}
}

func TestDamageCostsOnlyItself(t *testing.T) {
	for name, damage := range map[string][]byte{
		"blank":            make([]byte, 300_000),
		"erased":           bytes.Repeat([]byte{0xFF}, 5000),
		"an unknown type":  []byte(Magic + "\x63abc"),
		"part of a record": []byte(Magic + "\x00abc"),
		"a blank format":   append([]byte(Magic+"\x80"), make([]byte, fmtSize)...),
	} {
		d := counting(1, 2)
		d.Bytes = append(d.Bytes, damage...)
		d.Row("CNT", 0, 3)
		counts, skipped := readCounts(t, d.Bytes)
		assert.Equal(t, []int{1, 2, 3}, counts, name)
		assert.Equal(t, len(damage), skipped, name)
	}
}

func TestFieldsBeforeOneOfAnUnknownTypeAreRead(t *testing.T) {
	var d logtest.DataFlash
	d.Format("CNT", "IQ", "N,New")
	d.Bytes[headerSize+fmtTypesAt+1] = '?'
	d.Row("CNT", 1)
	d.Row("CNT", 2)
	counts, skipped := readCounts(t, d.Bytes)
	assert.Equal(t, []int{1, 2}, counts)
	assert.Zero(t, skipped)
}

func TestAFailedReadIsNotTheEnd(t *testing.T) {
	broken := errors.New("card pulled")
	_, err := NewReader(io.MultiReader(bytes.NewReader(counting().Bytes), iotest.ErrReader(broken))).Next()
	assert.ErrorIs(t, err, broken)
}

func FuzzReader(f *testing.F) {
	f.Add(counting(1, 2, 3).Bytes)
	f.Fuzz(func(t *testing.T, data []byte) {
		counts, skipped := readCounts(t, data)
		require.LessOrEqual(t, skipped+len(counts)*headerSize, len(data))
	})
}
