package recorder

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const noLimit = 1 << 30

var beat = new(wire.Scanner).Scan(nil, new(wire.Encoder).Append(nil, &common.MessageHeartbeat{MavlinkVersion: 3}))

func stepAt(seconds, frames int) Step {
	return Step{At: time.Duration(seconds) * time.Second, Frames: slices.Repeat(beat, frames), Sum: uint32(seconds)}
}

func readSteps(t *testing.T, dir string) (steps []Step) {
	r, err := Open(dir)
	require.NoError(t, err)
	defer r.Close()
	for {
		step, err := r.Next()
		if errors.Is(err, io.EOF) {
			return steps
		}
		require.NoError(t, err)
		step.Frames = slices.Clone(step.Frames)
		steps = append(steps, step)
	}
}

func names(t *testing.T, dir string) (names []string) {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func TestARecordCutAnywhereGivesItsWholeSteps(t *testing.T) {
	dir := t.TempDir()
	recorder := New(dir)
	record := recorder.Begin(Manifest{Started: time.Unix(0, 0)}, noLimit)
	steps := []Step{stepAt(0, 1), stepAt(1, 3), stepAt(2, 2)}
	steps[1].NewMap, steps[2].Alert = true, "Disk full"
	for _, step := range steps {
		require.NoError(t, record.Add(step, beat[0].Raw, nil))
	}
	recorder.flush()
	dir = filepath.Join(dir, "000001")
	require.Equal(t, steps, readSteps(t, dir))

	for _, name := range []string{journalName, tlogName} {
		path := filepath.Join(dir, name)
		whole, err := os.ReadFile(path)
		require.NoError(t, err)
		for size := len(whole) - 1; size > 40 || size >= 0 && name == journalName; size-- {
			require.NoError(t, os.WriteFile(path, whole[:size], 0o600))
			got := readSteps(t, dir)
			require.Less(t, len(got), len(steps))
			require.Equal(t, steps[:len(got)], append([]Step{}, got...))
		}
		require.NoError(t, os.WriteFile(path, append(whole, make([]byte, 100)...), 0o600))
		require.Equal(t, steps, readSteps(t, dir), "with the zeros that a power cut leaves")
	}
}

func TestAHungDiskCostsBoundedMemoryAndLeavesAMarkedGap(t *testing.T) {
	dir := t.TempDir()
	recorder := New(dir)
	record := recorder.Begin(Manifest{}, noLimit)
	for s := range 100 {
		require.Equal(t, s > 5, record.Add(stepAt(s, 1000), nil, nil) != nil, "at %d s", s)
	}
	require.Less(t, record.queued.size(), maxQueuedBytes*11/10)
	recorder.flush()
	require.NoError(t, record.Add(stepAt(100, 1), nil, nil))
	recorder.flush()

	steps := readSteps(t, filepath.Join(dir, "000001"))
	kept := len(steps) - 2
	require.True(t, steps[kept].Gap)
	require.Equal(t, stepAt(kept, 0).At, steps[kept].At)
	require.Equal(t, stepAt(100, 1), steps[kept+1])
}

func TestAStoppedProcessIsNotTakenForAHungDisk(t *testing.T) {
	record := New(t.TempDir()).Begin(Manifest{}, noLimit)
	for _, s := range []int{0, 60, 61} {
		require.NoError(t, record.Add(stepAt(s, 1), nil, nil))
	}
}

func TestAFailedWriteLeavesTheStreamsInStep(t *testing.T) {
	dir := t.TempDir()
	recorder := New(dir)
	record := recorder.Begin(Manifest{}, noLimit)
	add := func(step Step) error {
		defer recorder.flush()
		return record.Add(step, nil, []byte("{}\n"))
	}
	require.NoError(t, add(stepAt(0, 1)))
	w := recorder.open[0]
	require.NoError(t, w.files[journal].Close())
	require.NoError(t, add(stepAt(1, 9)))
	w.files[journal] = nil
	require.ErrorIs(t, add(stepAt(2, 2)), os.ErrClosed)

	steps := readSteps(t, w.folder.path)
	require.Equal(t, []Step{stepAt(0, 1), {At: time.Second, Gap: true, Frames: []wire.Frame{}}, stepAt(2, 2)}, steps)
	lines, err := os.ReadFile(filepath.Join(w.folder.path, decisionsName))
	require.NoError(t, err)
	require.Equal(t, "{}\n{\"t\":1.000,\"kind\":\"gap\"}\n{}\n", string(lines))
}

func TestADiskWithRoomOnlyForTheMarkGetsOneForEachGap(t *testing.T) {
	const limit, tooMany = 10_000, 1000
	dir := t.TempDir()
	recorder := New(dir)
	record := recorder.Begin(Manifest{}, limit)
	for s, frames := range []int{1, tooMany, tooMany, tooMany, 1, tooMany, tooMany} {
		_ = record.Add(stepAt(s, frames), nil, nil)
		recorder.flush()
	}
	gapAt := func(at time.Duration) Step { return Step{At: at, Gap: true, Frames: []wire.Frame{}} }
	require.Equal(t, []Step{stepAt(0, 1), gapAt(time.Second), stepAt(4, 1), gapAt(5 * time.Second)}, readSteps(t, filepath.Join(dir, "000001")))
}

func TestTheOldestRecordsMakeRoomAndTheOpenOneStopsAtTheLimit(t *testing.T) {
	const limit, thirdOfIt = 100_000, 1000
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "mine"), 0o700))
	zones := NewFile("/etc/zones.kmz", []byte("zones"))
	var recorder *Recorder
	var record *Record
	for range 5 {
		recorder = New(dir) // as after a restart
		record = recorder.Begin(Manifest{Files: []File{zones}}, limit)
		record.Keep()
		require.NoError(t, record.Add(stepAt(0, thirdOfIt), nil, nil))
		recorder.flush()
	}
	require.Equal(t, []string{"000003", "000004", "000005", "mine"}, names(t, dir))
	first, _ := os.Stat(filepath.Join(dir, "000003", zones.Copy))
	last, _ := os.Stat(filepath.Join(dir, "000005", zones.Copy))
	require.True(t, os.SameFile(first, last))

	require.NoError(t, recorder.FileCrash([]byte("panic: nil map")))
	var err error
	for s := range 5 {
		err = record.Add(stepAt(s, thirdOfIt), nil, nil)
		recorder.flush()
	}
	require.ErrorIs(t, err, errOverLimit)
	require.Equal(t, []string{"000005", "mine"}, names(t, dir))
	require.Less(t, recorder.store.folders[0].size, int64(limit))
	require.FileExists(t, filepath.Join(dir, "000005", panicName))
}

func TestSettingsComeBackAsTheyWereWhateverTheEnvironment(t *testing.T) {
	cfg := config.Default()
	cfg.Fence.KeepIn, cfg.Fence.BufferM, cfg.Energy.Reserve = config.ZoneFiles(`/a: "b" & <c>, é.kml`, "[2].kml"), 0.1+12.2, 90*time.Second
	cfg.LandingZones = []config.LandingZone{{Name: "null", Lat: 1e-7, Lon: -8.123456789012, RadiusM: 3}}
	cfg.Recorder.MaxSizeMB = 1000000
	t.Setenv("FLIGHTWARDEN_FENCE_KEEP_OUT", "other.kml")
	text, err := json.MarshalIndent(SettingsOf(cfg), "", "  ")
	require.NoError(t, err)
	var settings Settings
	require.NoError(t, json.Unmarshal(text, &settings))
	loaded, err := settings.Load()
	require.NoError(t, err)
	require.Equal(t, cfg, loaded)
}

func TestARecordKeepsWhetherTheLinkTimeoutWasStated(t *testing.T) {
	stated, err := config.Load("", map[string]string{config.TimeoutKey: "10s"})
	require.NoError(t, err)
	t.Setenv("FLIGHTWARDEN_GROUND_STATION_TIMEOUT", "1m")
	t.Setenv("FLIGHTWARDEN_COMPONENT_ID", "25")
	for _, cfg := range []config.Config{config.Default(), stated} {
		settings := SettingsOf(cfg)
		delete(settings, "component_id") // as in a record from before that key
		loaded, err := settings.Load()
		require.NoError(t, err)
		require.Equal(t, cfg, loaded)
	}
}

func TestNoSecretIsRecorded(t *testing.T) {
	require.Equal(t, Settings{"a": []byte(`""`)}, settingsOf(reflect.ValueOf(struct {
		A string `key:"a"`
		B string `key:"b" secret:"true"`
	}{})))
	for key := range SettingsOf(config.Default()) {
		require.NotRegexp(t, `(url|webhook|token|password|passphrase|secret|key)$`, key, `tag it secret:"true"`)
	}
}

func TestAManifestThatCannotBeTrustedIsRefused(t *testing.T) {
	for manifest, says := range map[string]string{
		`{"version": 2, "config": 5}`:                 "needs a newer flightwarden",
		`{"name": "an app"}`:                          "not the manifest of a record",
		`{"version": 1, "files": [{"copy": "../x"}]}`: "outside the record",
	} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, manifestName), []byte(manifest), 0o600))
		_, err := Open(dir)
		require.ErrorContains(t, err, says)
	}
}

func FuzzJournal(f *testing.F) {
	f.Add(entry{Step{At: time.Hour, NewMap: true, Alert: "full", Sum: 7}, 2, 3}.append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		if e, err := readEntry(bufio.NewReader(bytes.NewReader(data))); err == nil {
			again, err := readEntry(bufio.NewReader(bytes.NewReader(e.append(nil))))
			require.NoError(t, err)
			require.Equal(t, e, again)
		}
	})
}

// afterFlights returns a recorder that has closed some flights of a size, and has begun another record.
func afterFlights(t *testing.T, flights int, sizeBytes int64) (*Recorder, *Record) {
	recorder := New(t.TempDir())
	for i := range flights {
		record := recorder.Begin(Manifest{}, noLimit)
		record.Keep()
		record.End()
		recorder.flush()
		recorder.store.folders[i].size = sizeBytes
	}
	record := recorder.Begin(Manifest{}, noLimit)
	recorder.flush()
	return recorder, record
}

func TestAFullDiskLosesItsOldestFlightsUntilAWriteFits(t *testing.T) {
	recorder, _ := afterFlights(t, 6, 1000)
	s := &recorder.store
	for _, fitting := range []int{5, 4} {
		require.NoError(t, s.insist(true, 1500, func() error {
			if len(names(t, s.dir)) > fitting {
				return &os.PathError{Err: syscall.ENOSPC}
			}
			s.noteWritten(s.folders[len(s.folders)-1], 1000)
			return nil
		}))
	}
	require.ErrorIs(t, s.insist(true, 1500, func() error { return syscall.EIO }), syscall.EIO)
	require.Equal(t, []string{"000004", "000005", "000006", "000007"}, names(t, s.dir))
}

func TestFlightsMakeRoomForOurWritesAndNotForAnotherProgram(t *testing.T) {
	for name, c := range map[string]struct{ oursBytes, flightsLeft int }{
		"we fill the room that was made": {1000, 1},
		"another program fills it":       {10, 4},
	} {
		t.Run(name, func(t *testing.T) {
			recorder, _ := afterFlights(t, 6, 1000)
			s := &recorder.store
			for range 5 {
				full := len(s.folders)
				_ = s.insist(true, 1500, func() error {
					if len(s.folders) == full {
						return syscall.ENOSPC
					}
					s.noteWritten(s.folders[len(s.folders)-1], c.oursBytes)
					return nil
				})
			}
			require.Len(t, names(t, s.dir), c.flightsLeft+1)
		})
	}
}

func TestADiskThatStaysFullKeepsWhatIsWorthKeeping(t *testing.T) {
	for name, c := range map[string]struct {
		flying    bool
		sizeBytes int64
		left      []string
	}{
		"the present flight comes first":      {true, 1000, []string{"000004"}},
		"the last flight outranks the ground": {false, 1000, []string{"000003", "000004"}},
		"deleting is of no use":               {true, 20e6, []string{"000002", "000003", "000004"}},
	} {
		t.Run(name, func(t *testing.T) {
			recorder, record := afterFlights(t, 3, c.sizeBytes)
			full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
			if err != nil {
				t.Skip(err)
			}
			defer full.Close()
			if recorder.open[0].files[journal] = full; c.flying {
				record.Keep()
			}
			for s := range 3 {
				err = record.Add(stepAt(s, 1), nil, nil)
				recorder.flush()
			}
			require.ErrorIs(t, err, syscall.ENOSPC)
			require.Equal(t, c.left, names(t, recorder.store.dir))
		})
	}
}
