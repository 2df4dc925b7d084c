package main

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

const surveyPlan = "../../missions/testdata/survey.plan"

func TestCheckExitsWithItsVerdict(t *testing.T) {
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{nil, 0, "\nGO\n"},
		{[]string{"--plan", surveyPlan}, 1, "cannot be judged"},
		{[]string{"--plan", surveyPlan, "--set", "battery.endurance=2m", "--endurance", "20m"}, 0, "lands with 7"},
		{[]string{"--plan", surveyPlan, "--endurance", "20m", "--charge", "25%"}, 1, "would turn back"},
		{[]string{"--plan", surveyPlan, "--wind", "40@0"}, 1, "no headway to item 2"},
		{[]string{"--plan", surveyPlan, "--wind", "40@180"}, 1, "no headway to item 3"},
		{[]string{"--plan", surveyPlan, "--wind", "5"}, 2, "6@270"},
		{[]string{"--plan", surveyPlan, "--wind", "NaN@0"}, 2, "6@270"},
		{[]string{"--plan", surveyPlan, "--charge", "0.8"}, 2, "from 1 to 100"},
		{[]string{"--plan", surveyPlan, "--endurance", "soon"}, 2, "battery.endurance"},
		{[]string{"--plan", "nowhere.plan"}, 2, "nowhere.plan"},
		{[]string{"--plan", ""}, 2, "--plan is empty"},
		{[]string{"--plan", surveyPlan, "--endurance", "20m"}, 0, "PASS  the rest   config, tree"},
		{[]string{"--plan", surveyPlan, "--endurance", "20m", "--all"}, 0, "PASS  tree       the shipped tree"},
		{[]string{"--plan", surveyPlan, "-o", surveyPlan}, 2, "is not HTML"},
		{[]string{"--plan", surveyPlan, "-o", ""}, 2, "name a file"},
		{[]string{"--wind", "5@0"}, 2, "needs a --plan"},
	} {
		status, stdout, stderr := run(t.Context(), append([]string{"check", "--offline"}, c.args...)...)
		require.Equal(t, c.status, status, "%v: %s%s", c.args, stdout, stderr)
		require.Contains(t, stdout+stderr, c.says)
	}
}

func TestOnlyAPlanOnADeskMayGoWithoutTheAircraft(t *testing.T) {
	unplugged := "serial://" + filepath.Join(t.TempDir(), "ttyUSB0") + ":57600"
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"--set", "link=" + unplugged, "--plan", surveyPlan, "--endurance", "20m"}, 0, "WARN  link       the aircraft was not checked"},
		{[]string{"--link", unplugged, "--plan", surveyPlan}, exitFailed, "FAIL  link"},
		{[]string{"--set", "link=" + unplugged}, exitFailed, "ttyUSB0"},
		{[]string{"--link", "pigeon://"}, exitBadInput, "pigeon"},
	} {
		status, stdout, stderr := run(t.Context(), append([]string{"check", "--set", "state_dir=" + t.TempDir()}, c.args...)...)
		require.Equal(t, c.status, status, "%v: %s%s", c.args, stdout, stderr)
		require.Contains(t, stdout+stderr, c.says)
	}
}

func TestCheckPrintsOneJSONObject(t *testing.T) {
	status, stdout, _ := run(t.Context(), "check", "--offline", "--plan", surveyPlan, "--endurance", "3m", "--json")
	require.Equal(t, exitFailed, status)
	var got struct {
		Go       *bool
		Findings []map[string]string
		Plan     map[string]any
	}
	require.NoError(t, json.Unmarshal([]byte(stdout), &got))
	require.False(t, *got.Go)
	require.Negative(t, got.Plan["landing_pct"])
	require.Contains(t, got.Plan["no_site"], "item")
	require.NotEmpty(t, got.Findings)
	for _, finding := range got.Findings {
		require.NotEmpty(t, finding["check"])
		require.NotEmpty(t, finding["text"])
		require.Equal(t, finding["verdict"] == "pass", finding["fix"] == "")
	}
}
