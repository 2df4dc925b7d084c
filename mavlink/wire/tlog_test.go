package wire

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var takeOff = time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)

// records returns a record for each frame, 10 ms apart.
func records(frames [][]byte) (all [][]byte) {
	for i, raw := range frames {
		all = append(all, AppendRecord(nil, takeOff.Add(time.Duration(i)*10*time.Millisecond), raw))
	}
	return all
}

func readAll(r *LogReader) (all []Record, err error) {
	for {
		record, err := r.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return all, err
		}
		all = append(all, record)
	}
}

func TestLogRoundTrip(t *testing.T) {
	frames := telemetry(rand.New(rand.NewPCG(5, 5)), 4000)
	reader := NewLogReader(iotest.OneByteReader(bytes.NewReader(slices.Concat(records(frames)...))))
	got, err := readAll(reader)
	require.NoError(t, err)
	require.Len(t, got, len(frames))
	for i, record := range got {
		require.Equal(t, frames[i], record.Frame.Raw)
		require.Equal(t, time.Duration(i)*10*time.Millisecond, record.At)
	}
	assert.Zero(t, reader.SkippedBytes())
}

func TestTimeline(t *testing.T) {
	const decades = 1_000_000_000
	for name, test := range map[string]struct{ stampsS, wantS []int64 }{
		"one record":          {[]int64{0}, []int64{0}},
		"silences":            {[]int64{0, 30, 31, 900}, []int64{0, 30, 31, 900}},
		"clock set back":      {[]int64{0, 1, -500, -499}, []int64{0, 1, 1, 2}},
		"clock set forward":   {[]int64{-decades, 1 - decades, 0, 1}, []int64{0, 1, 1, 2}},
		"clock before 1970":   {[]int64{-2 * decades, 0, 1}, []int64{0, 0, 1}},
		"stamp minutes ahead": {[]int64{0, 1, 1000, 2, 3}, []int64{0, 1, 1, 2, 3}},
		"stamp minutes back":  {[]int64{0, 1, -1000, 2, 3}, []int64{0, 1, 1, 2, 3}},
		"stamp years ahead":   {[]int64{0, 1, decades, 2}, []int64{0, 1, 1, 2}},
		"impossible stamp":    {[]int64{0, 1, 9 * decades, 2}, []int64{0, 1, 1, 2}},
		"first stamp damaged": {[]int64{-decades, 0, 1}, []int64{0, 0, 1}},
		"last stamp damaged":  {[]int64{0, 1, decades}, []int64{0, 1, 1}},
	} {
		var log []byte
		for _, s := range test.stampsS {
			log = AppendRecord(log, takeOff.Add(time.Duration(s)*time.Second), encode(heartbeat))
		}
		got, err := readAll(NewLogReader(bytes.NewReader(log)))
		require.NoError(t, err, name)
		var gotS []int64
		for _, record := range got {
			gotS = append(gotS, int64(record.At.Seconds()))
		}
		assert.Equal(t, test.wantS, gotS, name)
	}
}

func TestDamagedLogKeepsItsOtherRecordsAndItsLength(t *testing.T) {
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 6))
		frames := telemetry(random, 20)
		all := records(frames)
		hit := 2 + random.IntN(15)
		at := random.IntN(len(all[hit]))
		switch seed % 4 {
		case 0:
			all[hit][at] ^= 1 << random.IntN(8)
		case 1:
			all[hit] = all[hit][:at]
		case 2:
			all[hit] = slices.Delete(all[hit], at, at+1)
		case 3:
			all[hit] = slices.Insert(all[hit], at, noise(random, random.IntN(600))...)
		}
		got, err := readAll(NewLogReader(bytes.NewReader(slices.Concat(all...))))
		require.NoError(t, err)
		for i, raw := range frames {
			if i != hit && !slices.ContainsFunc(got, func(r Record) bool { return bytes.Equal(r.Frame.Raw, raw) }) {
				t.Fatalf("seed %d: damage to record %d lost record %d", seed, hit, i)
			}
		}
		require.InDelta(t, 0.19, got[len(got)-1].At.Seconds(), 1, "seed %d", seed)
	}
}

func TestSkippedBytesCountsGapsAndACutTail(t *testing.T) {
	record := AppendRecord(nil, takeOff, encode(heartbeat))
	for tail := range record {
		reader := NewLogReader(bytes.NewReader(slices.Concat(record, make([]byte, 70_000), record, record[:tail])))
		got, err := readAll(reader)
		require.NoError(t, err)
		assert.Len(t, got, 2)
		assert.Equal(t, 70_000+tail, reader.SkippedBytes())
	}
}

func TestReadErrorIsNotTheEnd(t *testing.T) {
	broken := errors.New("card removed")
	for count := range 3 {
		log := bytes.Repeat(AppendRecord(nil, takeOff, encode(heartbeat)), count)
		got, err := readAll(NewLogReader(io.MultiReader(bytes.NewReader(log), iotest.ErrReader(broken))))
		assert.Len(t, got, count)
		assert.ErrorIs(t, err, broken)
	}
}

func TestOtherFilesAreRefusedByTheirHead(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for want, file := range map[string][]byte{
		"empty":            nil,
		"text":             []byte(strings.Repeat("time,lat,lon\n", 20_000)),
		"raw MAVLink":      slices.Concat(telemetry(random, 5000)...)[5:],
		"no MAVLink frame": noise(random, 200_000),
	} {
		source := bytes.NewReader(file)
		reader := NewLogReader(source)
		for range 2 {
			_, err := reader.Next()
			require.ErrorContains(t, err, want)
			require.NotErrorIs(t, err, io.EOF)
		}
		assert.LessOrEqual(t, len(file)-source.Len(), logWindowSize, want)
	}
}

func FuzzLogReader(f *testing.F) {
	f.Add(slices.Concat(records(telemetry(rand.New(rand.NewPCG(8, 8)), 6))...))
	f.Fuzz(func(t *testing.T, data []byte) {
		reader := NewLogReader(bytes.NewReader(data))
		got, err := readAll(reader)
		if err != nil {
			require.Empty(t, got, "a log that was accepted reads to its end")
			return
		}
		require.NotEmpty(t, got)
		var last time.Duration
		unexplained := len(data) - reader.SkippedBytes()
		for _, record := range got {
			require.True(t, last <= record.At && record.At <= last+time.Hour)
			last = record.At
			unexplained -= len(record.Frame.Raw)
		}
		require.True(t, 0 <= unexplained && unexplained <= stampSize*len(got), "the other bytes are timestamps")
	})
}
