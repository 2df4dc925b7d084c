package sim

import (
	"flag"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

var wholeSweeps = flag.Bool("whole-sweeps", false, "fly every case of each sweep, not a sample")

var fieldHeights = []geo.AMSL{-20, 0, 488, 2500}

func requirePassed(t *testing.T, r scenario.Result) {
	t.Helper()
	require.NoError(t, r.Err, r.Scenario.Title)
	if r.Failed() {
		t.Errorf("%s\n%s%s", r.Scenario.Title, r.TimelineText(), strings.Join(r.Misses, "\n"))
	}
}

func flyFile(t *testing.T, name string, file scenario.File) {
	for _, firmware := range firmwares {
		t.Run(name+"/"+string(firmware), func(t *testing.T) {
			t.Parallel()
			for result := range file.Fly(firmware, builtInWorld, scenario.Options{}) {
				requirePassed(t, withVerdict(result, ""))
			}
		})
	}
}

func TestScenarios(t *testing.T) {
	t.Parallel()
	files, err := shipped("*")
	require.NoError(t, err)
	for _, file := range files {
		flyFile(t, path.Base(file.Path), file)
	}
}

func TestScenariosAtEveryFieldHeight(t *testing.T) {
	if !*wholeSweeps {
		t.Skip("needs -whole-sweeps")
	}
	for _, height := range fieldHeights {
		files, err := shipped("*")
		require.NoError(t, err)
		for _, file := range files {
			for i := range file.Cases {
				file.Cases[i].Home.HeightM = height
			}
			flyFile(t, fmt.Sprint(height, "m/", path.Base(file.Path)), file)
		}
	}
}

func TestEveryShippedScenarioIsSavedExactly(t *testing.T) {
	files, err := shipped("*")
	require.NoError(t, err)
	for _, file := range files {
		for _, s := range file.Cases {
			text, err := scenario.Marshal(s)
			require.NoError(t, err)
			again, err := scenario.Parse(file.Path, text)
			require.NoError(t, err, string(text))
			require.Equal(t, []scenario.Scenario{s}, again.Cases)
		}
	}
}

// example returns the first block of a language in a page of the manual.
func example(t *testing.T, page, language string) string {
	manual, err := os.ReadFile("../docs/" + page)
	require.NoError(t, err)
	_, block, _ := strings.Cut(string(manual), "```"+language+"\n")
	block, _, _ = strings.Cut(block, "```")
	return block
}

func TestTheManualsExamplesAreTheOnesFlown(t *testing.T) {
	rain, err := shipped("rule-rain")
	require.NoError(t, err)
	tree, err := os.ReadFile("../config/examples/rule/rain.xml")
	require.NoError(t, err)
	require.Equal(t, strings.TrimSpace(string(tree)), rain[0].Cases[0].Tree)

	file, err := scenario.Parse("scenarios.md", []byte(example(t, "scenarios.md", "yaml")))
	require.NoError(t, err)
	flyFile(t, "scenarios.md", file)
}

func TestTheDemoShowsEachIncidentBothWays(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	require.NoError(t, Demo(&out))
	_, table, _ := strings.Cut(out.String(), "Outcomes")
	require.Regexp(t, `Fence approach +went 2\d\.\d m outside +stayed 1\d\.\d m inside`, table)
	require.Regexp(t, `Battery runs low +landed \d+ m from home +landed at home`, table)
	require.Regexp(t, `Diversion +landed \d+ m from home +landed [0-2]\.\d m from the landing zone\n.*PAN-PAN heard`, table)
	require.Regexp(t, `Mayday landing +fell \d+ m from home +landed \d+ m from home\n.*MAYDAY heard`, table)
	require.Regexp(t, `Behind a ridge +hit the ground \d+ m from home +landed at home`, table)
}
