package daemon

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/replay"
)

func (h *harness) recordAFlight() string {
	h.start()
	h.pass(2 * time.Second)
	h.flyAtFence()
	require.NoError(h, h.stop())
	return h.records()[0]
}

func TestAnotherConfigShowsWhatItWouldHaveDecidedFirst(t *testing.T) {
	testDaemon(t, func(h *harness) {
		record := h.recordAFlight()
		h.cfg.Authority = config.Observe // the flight's is used
		with := func(bufferM float64) (d *replay.Difference, last core.Event) {
			h.cfg.Fence.BufferM = bufferM
			given, err := h.load()
			require.NoError(t, err)
			summary, err := replay.RecordWith(given, record, func(e core.Event) {
				if e.Kind == core.KindAction {
					last = e
				}
			})
			require.NoError(t, err)
			return summary.Difference, last
		}
		same, _ := with(10)
		require.Nil(t, same)

		sooner, first := with(40)
		require.Nil(t, sooner.Flown)
		require.Equal(t, &first, sooner.Replayed)
		later, first := with(2)
		require.Equal(t, []string{"hold", "hold"}, []string{later.Flown.Action, first.Action})
		require.InDelta(t, 3, later.T-sooner.T, 0.2, "30 m at 10 m/s")
		require.InDelta(t, 0.8, first.T-later.T, 0.2, "8 m at 10 m/s")

		tlog, err := os.ReadFile(filepath.Join(record, "flight.tlog"))
		require.NoError(t, err)
		h.cfg.Fence.BufferM = 10
		given, err := h.load()
		require.NoError(t, err)
		summary, err := replay.Log(given, wire.NewLogReader(bytes.NewReader(tlog)), func(e core.Event) {
			if e.Action == "hold" {
				require.InDelta(t, later.T+0.4, e.T, 0.2, "a plain log does not show that the link lost every answer")
			}
		})
		require.NoError(t, err)
		require.Positive(t, summary.Actions, "its tlog is a plain one")
	})
}

func TestAReplaySaysWhereItFirstDiffers(t *testing.T) {
	for _, c := range []struct{ file, from, to, says string }{
		{"manifest.json", `"fence.buffer_m": 10`, `"fence.buffer_m": 11`, `the flight had nothing and the replay has "HOLD for fence`},
		{"decisions.jsonl", `"action":"hold"`, `"action":"land"`, `the flight had "LAND for fence`},
		{"manifest.json", `"system_id": 0`, `"system_id": 7`, `at 0.00 s`},
	} {
		testDaemon(t, func(h *harness) {
			record := h.recordAFlight()
			path := filepath.Join(record, c.file)
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(path, bytes.Replace(text, []byte(c.from), []byte(c.to), 1), 0o600))
			summary, err := replay.Record(record, func(core.Event) {})
			require.NoError(t, err)
			require.NotNil(t, summary.Difference, c.to)
			require.Contains(t, summary.Difference.String(), c.says)
		})
	}
}

func TestAReportOnARecordCutShortSaysSo(t *testing.T) {
	for _, name := range []string{"flight.tlog", "steps.bin"} {
		testDaemon(t, func(h *harness) {
			record := h.recordAFlight()
			given, err := h.load()
			require.NoError(t, err)
			timesSaid := func() int {
				var pages bytes.Buffer
				require.NoError(t, replay.ReportRecord(&pages, record))
				require.NoError(t, replay.Report(&pages, given, record))
				return bytes.Count(pages.Bytes(), []byte("The record is cut short"))
			}
			require.Zero(t, timesSaid())
			require.NoError(t, os.Truncate(filepath.Join(record, name), 1000))
			require.Equal(t, 2, timesSaid(), name)
		})
	}
}

func TestAReplayOfARecordCutShortSaysHowMuchIsMissing(t *testing.T) {
	testDaemon(t, func(h *harness) {
		record := h.recordAFlight() // of 24 s
		for _, name := range []string{"flight.tlog", "steps.bin"} {
			path := filepath.Join(record, name)
			whole, err := os.ReadFile(path)
			require.NoError(t, err)
			for _, percent := range []int{2, 50, 98, 100} {
				require.NoError(t, os.WriteFile(path, whole[:len(whole)*percent/100], 0o600))
				summary, err := replay.Record(record, func(core.Event) {})
				require.NoError(t, err)
				require.Nil(t, summary.Difference)
				require.Equal(t, percent <= 50, summary.CutShort, "%d%% of %s", percent, name)
				require.InDelta(t, 24, summary.DurationS+summary.MissingS, 1)
			}
		}
		require.NoError(t, os.Truncate(filepath.Join(record, "steps.bin"), 0))
		summary, err := replay.Record(record, func(core.Event) {})
		require.NoError(t, err)
		require.True(t, summary.CutShort)
	})
}
