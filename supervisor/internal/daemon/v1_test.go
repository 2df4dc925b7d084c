package daemon

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
	"github.com/flightwarden/flightwarden/supervisor/internal/replay"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

// enterV1 moves into a copy of the files that release 0b26ddb wrote. Their paths are relative.
func enterV1(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../../testdata/v1")))
	t.Chdir(dir)
}

// requireKept fails if a value in the old JSON is missing from the new, or differs. New keys are allowed.
func requireKept(t *testing.T, old, now []byte, except ...string) {
	t.Helper()
	var want, got map[string]any
	require.NoError(t, json.Unmarshal(old, &want))
	require.NoError(t, json.Unmarshal(now, &got))
	require.NotEmpty(t, want)
	for _, key := range except {
		delete(want, key)
	}
	var compare func(path string, want, got any)
	compare = func(path string, want, got any) {
		switch want := want.(type) {
		case map[string]any:
			require.IsType(t, want, got, path)
			for key, value := range want {
				compare(path+"/"+key, value, got.(map[string]any)[key])
			}
		case []any:
			require.Len(t, got, len(want), path)
			for i, value := range want {
				compare(path, value, got.([]any)[i])
			}
		default:
			assert.Equal(t, want, got, path)
		}
	}
	compare("", want, got)
}

func TestAV1ConfigAndItsParametersOpen(t *testing.T) {
	enterV1(t)
	cfg, sources, err := config.LoadWithSources("flightwarden.yaml", nil)
	require.NoError(t, err)
	require.Equal(t, config.Command, cfg.Authority)
	require.Equal(t, 30*time.Second, cfg.HoldTimeout)
	require.Equal(t, 1.3, cfg.Energy.ReturnFactor)
	require.EqualValues(t, 10, cfg.Fence.BufferM)
	given, err := setup.Load(cfg)
	require.NoError(t, err)
	require.Len(t, given.Files.KeepIn, 1)

	base := given.WithSources(sources).Base()
	changes, err := readChanges("state/"+changesName, base)
	require.NoError(t, err)
	require.Equal(t, params.Changes{{Key: "fence.buffer_m", Value: 20, Over: 10, OverSource: config.FromFile}}, changes)
	cfg, _, dropped := changes.Apply(base)
	require.Empty(t, dropped)
	require.EqualValues(t, 20, cfg.Fence.BufferM)
}

// A later release need not send the same bytes, but it must read every frame and reach the same hold.
func TestAV1RecordReplays(t *testing.T) {
	var actions []core.Event
	summary, err := replay.Record("../../testdata/v1/state/records/000001", func(e core.Event) {
		if e.Kind == core.KindAction {
			actions = append(actions, e)
		}
	})
	require.NoError(t, err)
	summary.Difference, summary.Alerts, summary.NotJudged, summary.PartlyJudged, summary.EndsInAirT = nil, 0, nil, nil, nil
	require.Equal(t, replay.Summary{
		Frames: 493, DurationS: 23.6, Autopilot: "PX4", Actions: 1, RecordedBy: "flightwarden as a library (amd64)",
		Flights: 1, AirborneS: 18.5, FarthestM: new(165.5), HighestM: new(30.0),
	}, summary)
	require.Equal(t, "hold for fence", actions[0].Action+" for "+actions[0].Cause)
	require.InDelta(t, 22.1, actions[0].T, 1)
}

func TestAV1FlightInProgressResumes(t *testing.T) {
	enterV1(t)
	testDaemon(t, func(h *harness) {
		stored, err := loadFlight("state")
		require.NoError(t, err)
		require.NoError(t, os.Remove("field.geojson")) // the record has its own copy
		flown, err := loadInterrupted("state")
		require.NoError(t, err)
		require.Equal(t, config.Command, flown.Config.Authority)
		require.Len(t, flown.Files.KeepIn, 1)

		h.steps, h.armed, h.northM, h.northMPS, h.wantedMPS = 240, true, 170, 10, 10
		h.startWith(flown)
		requireKept(t, stored.Checkpoint, h.daemon.checkpointNow())
		for i := 0; i < 50 && h.daemon.current.view.Restart == core.RestartWaiting; i++ {
			h.pass(puppetPeriod)
		}
		require.Equal(t, core.RestartResumed, h.daemon.current.view.Restart)
		require.EqualValues(t, 20, h.daemon.current.view.Config.Fence.BufferM)
		requireKept(t, stored.Checkpoint, h.daemon.checkpointNow(), "at", "autopilot_uptime_s")
		h.pass(time.Second)
		require.Contains(t, h.logged(), "HOLD for fence: carried on from before the restart")

		require.NoError(t, h.stop())
		again, err := loadInterrupted("state")
		require.NoError(t, err)
		require.Equal(t, flown.ID(), again.ID(), "a second restart finds the same setup")
	})
}

func (d *daemon) checkpointNow() (checkpoint []byte) {
	d.inTurn(func() { checkpoint = d.current.core.Checkpoint() })
	return checkpoint
}
