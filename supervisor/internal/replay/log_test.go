package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

func dataPath(name string) string {
	root := cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../shared/data")
	if !filepath.IsAbs(root) {
		root = filepath.Join("../../..", root)
	}
	return filepath.Join(root, name)
}

func readData(t testing.TB, name string) []byte {
	data, err := os.ReadFile(dataPath(name))
	if errors.Is(err, os.ErrNotExist) {
		t.Skipf("no %s; set FLIGHTWARDEN_TESTDATA", name)
	}
	require.NoError(t, err)
	return data
}

func replayed(t testing.TB, cfg config.Config, tlog []byte, kind string) (events []core.Event, summary Summary) {
	summary, err := Log(setup.Setup{Config: cfg, Tree: policy.Shipped()}, wire.NewLogReader(bytes.NewReader(tlog)), func(e core.Event) {
		if e.Kind == kind {
			events = append(events, e)
		}
	})
	require.NoError(t, err)
	return events, summary
}

func TestRealFlightsAreReadWholeAndTheGoodOnesLeftAlone(t *testing.T) {
	var listed struct {
		Flights map[string]struct {
			Label struct {
				Silent bool `json:"supervisor_should_stay_silent"`
			} `json:"model_labelled"`
			Expected struct {
				Frames int `json:"valid_frames"`
			}
		}
	}
	require.NoError(t, json.Unmarshal(readData(t, "expected.json"), &listed))
	for name, flight := range listed.Flights {
		if filepath.Ext(name) == ".tlog" {
			actions, summary := replayed(t, config.Default(), readData(t, "flights/"+name), core.KindAction)
			require.InEpsilon(t, flight.Expected.Frames, summary.Frames, 0.005, name)
			require.Equal(t, flight.Label.Silent, len(actions) == 0, "%s: %v", name, actions)
		}
	}
}

func TestNominalCapturesAreLeftAlone(t *testing.T) {
	for _, name := range []string{"ardupilot/01-nominal.tlog", "px4/02-nominal-mission.tlog"} {
		actions, _ := replayed(t, config.Default(), readData(t, "captures/"+name), core.KindAction)
		require.Empty(t, actions, name)
	}
}

func TestRecordedIncidentsAreCaughtInTime(t *testing.T) {
	ceiling := config.Default()
	ceiling.Fence.CeilingM = 120
	for _, c := range []struct {
		log, kind     string
		cfg           config.Config
		action, cause string
		fromS, toS    float64
	}{
		{"captures/ardupilot/05-battery-drain.tlog", core.KindAction, config.Default(), "return", "energy", 25, 55},
		{"captures/ardupilot/03-gps-loss.tlog", core.KindAction, config.Default(), "hold", "position", 32.6, 35.6},
		{"flights/apm-low-battery-2015.tlog", core.KindAlert, config.Default(), "", "battery_fault", 468, 483},
		{"flights/apm-no-battery-150m-2013.tlog", core.KindAction, ceiling, "hold", "ceiling", 25, 331},
	} {
		t.Run(filepath.Base(c.log), func(t *testing.T) {
			events, _ := replayed(t, c.cfg, readData(t, c.log), c.kind)
			events = slices.DeleteFunc(events, func(e core.Event) bool { return e.Cause == "part_used_pack" }) // said on the ground
			require.NotEmpty(t, events)
			require.Equal(t, []string{c.action, c.cause}, []string{events[0].Action, events[0].Cause})
			require.InDelta(t, (c.fromS+c.toS)/2, events[0].T, (c.toS-c.fromS)/2)
		})
	}
}

func TestReplayNeverCommandsWhateverTheConfigSays(t *testing.T) {
	cfg := config.Default()
	cfg.Authority = config.Command
	commands, summary := replayed(t, cfg, readData(t, "captures/ardupilot/05-battery-drain.tlog"), core.KindCommand)
	require.Positive(t, summary.Actions)
	require.Empty(t, commands)
}

func TestA12AJumpOfTheWallClockChangesNoDecision(t *testing.T) {
	original := readData(t, "captures/ardupilot/05-battery-drain.tlog")
	// One record is repeated across the jump, so that no time is lost in it.
	decisions := func(jump time.Duration) []core.Event {
		var jumped []byte
		start, hasJumped := time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC), false
		log := wire.NewLogReader(bytes.NewReader(original))
		for record, err := log.Next(); err == nil; record, err = log.Next() {
			jumped = wire.AppendRecord(jumped, start.Add(record.At), record.Frame.Raw)
			if record.At > 20*time.Second && !hasJumped {
				start, hasJumped = start.Add(jump), true
				jumped = wire.AppendRecord(jumped, start.Add(record.At), record.Frame.Raw)
			}
		}
		events, _ := replayed(t, config.Default(), jumped, core.KindAction)
		return events
	}
	want := decisions(0)
	require.NotEmpty(t, want)
	for _, jump := range []time.Duration{-time.Hour, 2 * time.Hour, -56 * 365 * 24 * time.Hour, 56 * 365 * 24 * time.Hour} {
		require.Equal(t, want, decisions(jump), "after a jump of %v", jump)
	}
}

// BenchmarkReplay runs each real flight beside the cost of only reading it.
func BenchmarkReplay(b *testing.B) {
	paths, _ := filepath.Glob(dataPath("flights/*.tlog"))
	if len(paths) == 0 {
		b.Skip("no flights; set FLIGHTWARDEN_TESTDATA")
	}
	for _, path := range paths {
		tlog := readData(b, "flights/"+filepath.Base(path))
		_, summary := replayed(b, config.Default(), tlog, "")
		for name, run := range map[string]func(){
			"replay": func() { replayed(b, config.Default(), tlog, "") },
			"read only": func() {
				log := wire.NewLogReader(bytes.NewReader(tlog))
				for _, err := log.Next(); !errors.Is(err, io.EOF); _, err = log.Next() {
					require.NoError(b, err)
				}
			},
		} {
			b.Run(filepath.Base(path)+"/"+name, func(b *testing.B) {
				for b.Loop() {
					run()
				}
				b.ReportMetric(float64(b.N*summary.Frames)/b.Elapsed().Seconds(), "frames/s")
			})
		}
	}
}
