package sim

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

const briefHold = `version: 1
title: Hold <&>
firmware: px4
mission: {north: 200, up: 3}
fence: {radius_m: 60, in_file: true}
ends_in_flight: true
steps:
  - when: {action: hold/fence}
  - after: 8s
`

func parseOne(t *testing.T, text string) scenario.File {
	file, err := scenario.Parse("f.yaml", []byte(text))
	require.NoError(t, err)
	return file
}

func TestEveryConditionCanMiss(t *testing.T) {
	t.Parallel()
	conditions := []string{
		"time_s: 1", "north_m: under 5", "east_m: over 5", "from_home_m: 0", "height_m: over 9", "speed_mps: over 2", "charge: 1",
		"closest_m: under 0", "highest_m: under 2", "cancelled_failsafes: some", "peak_bytes_per_s: under 9", "repositions: some",
		"forbidden_frames: some", "state: landed", "state: failsafe", "landed_at: home", "action: land/no_site",
		"first_action: return/energy", "actions: []", "commands: []", "sent: {any: none}", "sent: {NAV_LAND: some}",
		"heard: {Fence: none}", "heard: {any: none}", "logged: {HOLD: 2}", "last_heard: MAYDAY", "last_logged: MAYDAY",
		"alerts: {matching: MAYDAY}", "alerts: {matching: Fence, severity: 0}", "alerts: {matching: Fence, ago_s: 1}",
		"alerts: {matching: Fence, first_gap_s: 1}", "published: {FW_FENCE_M: over 50}", "published: {ABSENT: under 1}",
		"since: now, action: hold/fence", "since: now, sent: {any: some}", "since: now, heard: {any: some}",
	}
	text := briefHold + "  - name: now\n"
	for _, condition := range conditions {
		text += "  - expect: {" + condition + "}\n"
	}
	text += "  - {after: 1s, throughout: {height_m: over 9}}\n  - {when: {state: landed}, within: 1s}\n  - do: reboot\n"
	result := scenario.Fly(builtInWorld(), parseOne(t, text).Cases[0], scenario.Options{})
	require.Len(t, result.Misses, len(conditions)+2)
	for i, miss := range result.Misses {
		require.Regexp(t, fmt.Sprintf(`^step %d\b`, i+4), miss)
	}
	require.True(t, result.Last().Armed, "no step is taken after a wait in vain")
}

func TestAFlightMustEndInALandingAndCasesMustAgree(t *testing.T) {
	file := parseOne(t, briefHold+`agree: {height_m: 1}
cases:
  - {}
  - {mission: {north: 200, up: 6}}
  - {ends_in_flight: false, limit: 40s}
  - {ends_in_flight: false, steps: {after: 5s, do: {drain_to: 0}}}`)
	var misses []string
	for result := range file.Fly(aircraft.PX4, builtInWorld, scenario.Options{}) {
		misses = append(misses, strings.Join(result.Misses, "; "))
	}
	for i, wanted := range []string{"^$", "agree: height_m", "still flying", "exhausted in the air"} {
		require.Regexp(t, wanted, misses[i])
	}
}

func TestASavedScenarioRepeatsItsFlightOnABadLink(t *testing.T) {
	s := parseOne(t, briefHold+"seed: 7\nwind: {east: 0.1234567890123}\nlink: {delay: 70ms, jitter: 200ms, loss: 0.1, ack_lies: 1}").Cases[0]
	saved, err := scenario.Marshal(s)
	require.NoError(t, err)
	first := scenario.Fly(builtInWorld(), s, scenario.Options{})
	second := scenario.Fly(builtInWorld(), parseOne(t, string(saved)).Cases[0], scenario.Options{})
	require.Equal(t, first.Samples, second.Samples)
	require.Equal(t, first.Events, second.Events)

	var lost, overtaken, lies int
	for i, p := range first.Down[1:] {
		switch {
		case p.Altered: // there is only one ACK to falsify, and it may be lost as well
			lies++
		case p.Lost:
			lost++
		case p.DeliveredAt < first.Down[i].DeliveredAt:
			overtaken++
		}
	}
	require.InDelta(t, 0.1, float64(lost)/float64(len(first.Down)), 0.03)
	require.Positive(t, overtaken)
	require.Positive(t, lies)
}

type windless struct{ flight.World }

func (w *windless) Apply(act scenario.Act) error {
	if act.Kind == scenario.SetWind {
		return fmt.Errorf("%w wind", scenario.ErrCannotInject)
	}
	return w.World.Apply(act)
}

func TestAFaultThatCannotBeInjectedIsASkip(t *testing.T) {
	s := parseOne(t, briefHold+"  - do: {wind: {east: 1}}\nexpect: {state: landed}").Cases[0]
	result := scenario.Fly(&windless{}, s, scenario.Options{})
	require.False(t, result.Failed())
	var out strings.Builder
	printResult(&out, "f.yaml", result, true)
	require.Regexp(t, `(?s)^SKIP.*cannot inject wind`, out.String())
	var report scenario.Report
	report.Add("f.yaml", result)
	require.Equal(t, 1, report.Skipped)
}

func TestRunFliesAFolderWithTheOperatorsSettings(t *testing.T) {
	dir, other := t.TempDir(), t.TempDir()
	options := RunOptions{Paths: []string{dir}, JUnitFile: filepath.Join(other, "junit.xml")}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "hold.yaml"), []byte(briefHold+"expect: {closest_m: under 22}"), 0o600))
	var out strings.Builder
	require.NoError(t, Run(t.Context(), options, &out))
	require.Regexp(t, `(?s)^PASS.*HOLD for fence.*1 passed, 0 failed, 0 skipped`, out.String())

	options.ConfigFile = filepath.Join(other, "flightwarden.yaml")
	require.NoError(t, os.WriteFile(options.ConfigFile, []byte("authority: observe\nfence: {buffer_m: 30}"), 0o600))
	require.ErrorIs(t, Run(t.Context(), options, &out), ErrMissed)
	text, err := os.ReadFile(options.JUnitFile)
	require.NoError(t, err)
	var junit struct {
		Suite scenario.Report `xml:"testsuite"`
	}
	require.NoError(t, xml.Unmarshal(text, &junit))
	require.Equal(t, 1, junit.Suite.Failures)
	require.Equal(t, "Hold <&>", junit.Suite.Cases[0].Name)
	require.Contains(t, junit.Suite.Cases[0].Failure.Message, "closest_m")
}

func TestABadScenarioReplacesTheLastJUnitFile(t *testing.T) {
	dir := t.TempDir()
	options := RunOptions{Paths: []string{filepath.Join(dir, "bad.yaml")}, JUnitFile: filepath.Join(dir, "junit.xml")}
	require.NoError(t, os.WriteFile(options.Paths[0], []byte("titel: x\n"), 0o600))
	require.NoError(t, os.WriteFile(options.JUnitFile, []byte("all passed"), 0o600))
	require.Error(t, Run(t.Context(), options, new(strings.Builder)))
	text, err := os.ReadFile(options.JUnitFile)
	require.NoError(t, err)
	require.Regexp(t, `(?s)errors="1".*bad\.yaml`, string(text))
}

func TestAJUnitFileNeverReplacesAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	inputs := map[string]string{"a.yaml": briefHold, "bad.YML": "titel: x", "hold": briefHold, "bad": "titel: x", "settings": "authority: observe"}
	for name, text := range inputs {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	for name, text := range inputs {
		err := Run(t.Context(), RunOptions{Paths: []string{"./bad"}, ConfigFile: "settings", JUnitFile: name}, new(strings.Builder))
		require.ErrorContains(t, err, "--junit "+name+": ")
		kept, err := os.ReadFile(name)
		require.NoError(t, err)
		require.Equal(t, text, string(kept))
	}
}

func TestTheSimulatedPackHasTheConfigsCellsUnlessTheScenarioSays(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("config.yaml", []byte("battery: {cells: 5}"), 0o600))
	for own, wanted := range map[string]error{"": nil, "config: {battery.cells: 4}": nil, "vehicle: {battery: {cells: 4}}": ErrMissed} {
		require.NoError(t, os.WriteFile("hold.yaml", []byte(briefHold+"expect: {actions: hold/fence, heard: {part used: none}}\n"+own), 0o600))
		var out strings.Builder
		err := Run(t.Context(), RunOptions{Paths: []string{"hold.yaml"}, ConfigFile: "config.yaml"}, &out)
		require.ErrorIs(t, err, wanted, "%s\n%s", own, &out)
	}
}
