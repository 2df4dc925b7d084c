package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFolderIsReviewedAndTheExitStatusSaysWhatWasRead(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir+"/logs/000001", os.DirFS("../../supervisor/testdata/v1/state/records/000001")))
	t.Chdir(dir)
	tlog, err := os.ReadFile("logs/000001/flight.tlog")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("logs/a.tlog", append(tlog, 0), 0o600)) // not quite a copy
	require.NoError(t, os.WriteFile("logs/b.tlog", tlog, 0o600))
	require.NoError(t, os.Mkdir("empty", 0o700))
	bad, low := write(t, "bad.ulg", "notes"), write(t, "low.yaml", "fence: {ceiling_m: 20}")
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"replay", "logs"}, 0, "Would have acted on 1 of 2 flights"},
		{[]string{"replay", "logs"}, 0, "a copy of logs/000001, which is counted once"},
		{[]string{"replay", "logs/a.tlog"}, 0, "The log ends in the air at 0:2"},
		{[]string{"replay", "logs", bad}, exitFailed, "in the air.\nflightwarden: 1 log could not be read:\n  " + bad},
		{[]string{"replay", "logs/a.tlog"}, 0, " m from home and 30 m above it. Not judged: estimator"},
		{[]string{"replay", "logs/a.tlog", "--csv"}, 0, "\nlogs/a.tlog,1,"},
		{[]string{"replay", "logs/a.tlog", "--compare", low}, 0, "second:  hold (ceiling)"},
		{[]string{"replay", "logs", "--compare", "absent.yaml"}, exitBadInput, "--compare: "},
		{[]string{"replay", "logs", "--csv", "--json"}, exitBadInput, "csv json"},
		{[]string{"replay", "empty"}, exitBadInput, "empty: there is no .tlog"},
		{[]string{"replay"}, exitBadInput, "takes logs"},
		{[]string{"report", "logs"}, 0, "Wrote logbook.html"},
		{[]string{"report", "logs", bad}, exitFailed, "Wrote logbook.html"},
		{[]string{"report", "logs", "-o", "logs/a.tlog"}, exitBadInput, "is not HTML"},
		{[]string{"report", "logs/a.tlog", "-o", "-"}, 0, "Not judged: estimator"},
	} {
		status, stdout, stderr := run(t.Context(), c.args...)
		require.Equal(t, c.status, status, "%v: %s", c.args, stderr)
		require.Contains(t, stdout+stderr, c.says, c.args)
	}
	for path, flights := range map[string]float64{"logs": 2, "logs/a.tlog": 1} {
		_, stdout, stderr := run(t.Context(), "replay", path, "--json")
		require.Empty(t, stderr, "progress is only for a terminal")
		var last map[string]any
		for line := range strings.Lines(stdout) {
			require.NoError(t, json.Unmarshal([]byte(line), &last))
		}
		require.Equal(t, "summary", last["kind"])
		require.InDelta(t, 18*flights, last["airborne_s"], 1)
		require.InDelta(t, 165, last["farthest_m"], 1)
		require.InDelta(t, 30, last["highest_m"], 1)
	}
}
