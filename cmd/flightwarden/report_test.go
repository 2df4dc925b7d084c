package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReportWritesOneFileAndLosesNothingOnBadInput(t *testing.T) {
	record, err := filepath.Abs("../../supervisor/testdata/record-v1")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("notes.tlog", []byte("not a log"), 0o600))
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"report", record + "/"}, 0, "Wrote record-v1.html"},
		{[]string{"report", record, "--set", "fence.buffer_m=20", "-o", "-"}, 0, "The aircraft did not follow them"},
		{[]string{"report", "notes.tlog", "-o", "record-v1.html"}, exitBadInput, "notes.tlog"},
		{[]string{"report", "notes.tlog", "-o", "./notes.tlog"}, exitBadInput, "is not HTML"},
		{[]string{"report", "."}, exitBadInput, "1 log could not be read"},
		{[]string{"report", record, "-o", "missing/a.html"}, exitFailed, "missing/a.html"},
		{[]string{"status", "off"}, exitBadInput, "web.listen is off"},
		{[]string{"status", "8191"}, exitBadInput, "not HOST:PORT"},
	} {
		var out strings.Builder
		require.Equal(t, c.status, execute(t.Context(), c.args, &out, &out), "%v: %s", c.args, &out)
		require.Contains(t, out.String(), c.says)
	}
	page, err := os.ReadFile("record-v1.html")
	require.NoError(t, err)
	require.Contains(t, string(page), `"name":"record-v1"`)
	require.NotRegexp(t, `(src|href)=`, string(page), "it refers to nothing")
}

func TestAReportNeverReplacesARecordsFile(t *testing.T) {
	record := t.TempDir()
	require.NoError(t, os.CopyFS(record, os.DirFS("../../supervisor/testdata/record-v1")))
	require.NoError(t, os.CopyFS(filepath.Join(record, "files/00"), os.DirFS(filepath.Dir(write(t, "field.kml", "zones")))))
	t.Chdir(record)
	for _, name := range []string{"manifest.json", "steps.bin", "decisions.jsonl", "flight.tlog", "files/00/field.kml"} {
		before, err := os.ReadFile(name)
		require.NoError(t, err)
		for _, log := range []string{".", "flight.tlog"} {
			status, _, stderr := run(t.Context(), "report", log, "-o", name)
			require.Equal(t, exitBadInput, status)
			require.Contains(t, stderr, "-o "+name+": that file is not HTML")
		}
		after, err := os.ReadFile(name)
		require.NoError(t, err)
		require.Equal(t, before, after)
	}
	for range 2 {
		status, _, stderr := run(t.Context(), "report", ".")
		require.Zero(t, status, "a report may be kept in its record: %s", stderr)
	}
}

func TestAPageReplacesOnlyAPage(t *testing.T) {
	for content, isReplaced := range map[string]bool{
		"": true, "<!doctype html>\n": true, "\uFEFF<!-- saved -->\n<HTML lang=en>": true,
		"ULog\x01\x12\x35": false, "fence: {ceiling_m: 20}": false, "<!-- a tree -->\n<root/>": false,
	} {
		for _, command := range [][]string{
			{"report", "../../supervisor/testdata/record-v1"}, {"check", "--offline", "--plan", surveyPlan, "--endurance", "20m"},
		} {
			path := write(t, "old.html", content)
			status, _, stderr := run(t.Context(), append(command, "-o", path)...)
			after, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, isReplaced, string(after) != content, "%s over %q", command[0], content)
			require.Equal(t, isReplaced, status != exitBadInput, stderr)
		}
	}
}
