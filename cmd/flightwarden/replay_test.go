package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestARecordOfAnotherReleaseIsJudgedByItsActions(t *testing.T) {
	record := t.TempDir()
	require.NoError(t, os.CopyFS(record, os.DirFS("../../supervisor/testdata/record-v1")))
	edit := func(name, from, to string) {
		text, err := os.ReadFile(filepath.Join(record, name))
		require.NoError(t, err)
		require.Contains(t, string(text), from)
		require.NoError(t, os.WriteFile(filepath.Join(record, name), []byte(strings.ReplaceAll(string(text), from, to)), 0o600))
	}
	edit("manifest.json", "(devel)", "v0.0.1")
	status, stdout, _ := run(t.Context(), "replay", record)
	require.Zero(t, status, stdout)
	require.Contains(t, stdout, "chooses the same actions")

	edit("decisions.jsonl", `"action":"hold"`, `"action":"land"`)
	status, stdout, _ = run(t.Context(), "replay", record)
	require.Equal(t, exitFailed, status)
	require.Contains(t, stdout, `at 2.45 s the flight had "LAND for fence`)
}

func TestSetChangesARecordsOwnConfig(t *testing.T) {
	const record = "../../supervisor/testdata/v1/state/records/000001"
	_, stdout, _ := run(t.Context(), "replay", record, "--set", "fence.buffer_m=40")
	require.Regexp(t, `the replay has "HOLD for fence: \d+ m from field.geojson`, stdout, "the record's zone stays")

	_, stdout, _ = run(t.Context(), "replay", record, "--set", "fence.keep_in=[]")
	require.Contains(t, stdout, "the replay has nothing")

	_, stdout, _ = run(t.Context(), "replay", record, "--csv", "--set", "fence.buffer_m=40")
	require.Contains(t, stdout, "hold (fence)")
}
