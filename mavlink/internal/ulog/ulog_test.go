package ulog

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/internal/logtest"
)

// counting appends rows that count from first to last.
func counting(u *logtest.ULog, first, last int) *logtest.ULog {
	u.Format("count", "uint32_t n;uint8_t[4] _padding0")
	for n := first; n <= last; n++ {
		u.Row("count", 0, float64(n), n)
	}
	return u
}

func readCounts(source io.Reader) (counts []int, skipped int, err error) {
	r, err := NewReader(source)
	if err != nil {
		return nil, 0, err
	}
	var m Message
	for err = r.Next(&m); err == nil; err = r.Next(&m) {
		if m.Kind == Data {
			counts = append(counts, int(m.Row.Number("n")))
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return counts, r.SkippedBytes(), err
}

func sampler() *logtest.ULog {
	u := logtest.NewULog(7)
	u.Message('B', make([]byte, 40))
	u.Format("point", "double lat;uint8_t[2] _padding0")
	u.Format("pair", "point first;point second;float[2] xy")
	u.Keyed('I', "uint32_t ver_sw_release", 0x010F00FF)
	u.Keyed('P', "int32_t COUNT", -3)
	u.Message('Z', []byte("a type of the future"))
	u.Row("pair", 2, 8, 0, 1.5, 0, 0, 0, 47.25, 0, 0, 3, 4)
	u.Message('O', []byte{10, 0})
	u.Message('S', syncMagic)
	u.Text('4', 9, "low battery")
	u.Message('C', []byte("3tt12345678tagged"))
	return u
}

func TestEachKindOfMessageIsRead(t *testing.T) {
	r, err := NewReader(iotest.OneByteReader(bytes.NewReader(sampler().Bytes)))
	require.NoError(t, err)
	var got []string
	for m := (Message{}); r.Next(&m) == nil; {
		switch m.Kind {
		case Data:
			got = append(got, fmt.Sprintln(m.Row.Name, m.Instance, m.Row.Nested("second").Number("lat"), m.Row.Element("xy", 1)))
		case Text:
			got = append(got, fmt.Sprintln(m.Level, m.Text))
		default:
			got = append(got, fmt.Sprintln(m.Name, int(m.Value)))
		}
	}
	assert.Equal(t, "ver_sw_release 17760511\nCOUNT -3\npair 2 47.25 4\n4 low battery\n3 tagged\n", strings.Join(got, ""))
	assert.EqualValues(t, 7e6, r.StartUS)
	assert.Zero(t, r.SkippedBytes())
}

const rowSize = headerSize + idSize + 12

func TestACutLogIsReadUpToTheCut(t *testing.T) {
	whole := counting(logtest.NewULog(0), 1, 3).Bytes
	for cut := 1; cut < rowSize; cut++ {
		counts, skipped, err := readCounts(bytes.NewReader(whole[:len(whole)-cut]))
		require.NoError(t, err)
		assert.Equal(t, []int{1, 2}, counts)
		assert.Equal(t, rowSize-cut, skipped)
	}
}

func TestDamageCostsAtMostTheRowBeforeIt(t *testing.T) {
	for name, damage := range map[string][]byte{
		"blank":          make([]byte, 300_000),
		"erased":         bytes.Repeat([]byte{0xFF}, 5000),
		"an unknown id":  {4, 0, 'D', 99, 0, 1, 2},
		"a wild size":    {0xF0, 0xFF, 'D', 0, 0},
		"part of a row":  {14, 0, 'D', 0, 0, 1, 2, 3},
		"a damaged text": {40, 0, 'L', 'x'},
	} {
		u := counting(logtest.NewULog(0), 1, 2)
		u.Bytes = append(u.Bytes, damage...)
		counts, skipped, err := readCounts(bytes.NewReader(counting(u, 3, 4).Bytes))
		require.NoError(t, err, name)
		assert.Equal(t, []int{1, 3, 4}, slices.DeleteFunc(counts, func(n int) bool { return n == 2 }), name)
		assert.InDelta(t, len(damage), skipped, rowSize, name)
	}
}

func TestDataAppendedAfterACutMessageIsRead(t *testing.T) {
	u := logtest.NewULog(0)
	u.Message('B', make([]byte, 40))
	flags := len(u.Bytes) - 40
	counting(u, 1, 2)
	u.Bytes = u.Bytes[:len(u.Bytes)-4]
	u.Bytes[flags+8] = 1
	binary.LittleEndian.PutUint64(u.Bytes[flags+16:], uint64(len(u.Bytes)))
	u.Row("count", 0, 3, 3)

	counts, skipped, err := readCounts(bytes.NewReader(u.Bytes))
	require.NoError(t, err)
	assert.Equal(t, []int{1, 3}, counts)
	assert.Equal(t, rowSize-4, skipped)
}

func TestAFaultyFormatCostsOnlyItsTopic(t *testing.T) {
	for _, definition := range []string{"bad:bad self;", "bad:missing x;", "bad:float[0] x;", "bad:float[x] x;", "bad:double[9223372036854775807] x;", "bad:;"} {
		u := logtest.NewULog(0)
		u.Message('F', []byte(definition))
		u.Message('A', []byte("\x00\x09\x00bad"))
		u.Message('D', []byte{9, 0, 1, 2, 3, 4})
		counts, _, err := readCounts(bytes.NewReader(counting(u, 1, 2).Bytes))
		require.NoError(t, err, definition)
		assert.Equal(t, []int{1, 2}, counts, definition)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	future, crowded := logtest.NewULog(0), logtest.NewULog(0)
	future.Message('B', append(append(make([]byte, 8), 2), make([]byte, 31)...))
	for n := range maxFormats + 1 {
		crowded.Format(fmt.Sprint("f", n), "bool b")
	}
	for want, source := range map[string]io.Reader{
		"ends at byte 9":                      strings.NewReader(Magic + "\x01\x00"),
		"damaged, or was copied as text":      strings.NewReader("ULog............"),
		"byte 16 of the ULog: it needs featu": bytes.NewReader(future.Bytes),
		"formats exceed the limit of 4096":    bytes.NewReader(crowded.Bytes),
		"card pulled":                         io.MultiReader(bytes.NewReader(sampler().Bytes), iotest.ErrReader(errors.New("card pulled"))),
	} {
		_, _, err := readCounts(source)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzReader(f *testing.F) {
	f.Add(sampler().Bytes[fileHeaderSize:])
	f.Add(counting(logtest.NewULog(0), 1, 3).Bytes[fileHeaderSize:])
	f.Fuzz(func(t *testing.T, messages []byte) {
		counts, skipped, _ := readCounts(bytes.NewReader(append(logtest.NewULog(0).Bytes, messages...)))
		require.LessOrEqual(t, skipped+len(counts)*(headerSize+idSize), len(messages))
	})
}
