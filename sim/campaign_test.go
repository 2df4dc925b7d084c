package sim

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/campaign"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

func flyCampaign(t *testing.T, options CampaignOptions) (report campaign.Report) {
	t.Helper()
	c, err := NewCampaign(options)
	require.NoError(t, err)
	var out bytes.Buffer
	err = c.Run(t.Context(), &out, io.Discard, true)
	require.NoError(t, json.Unmarshal(out.Bytes(), &report), "%v", err)
	assert.Equal(t, len(report.Failures) > 0, err != nil, "an error means a failed flight")
	return report
}

func TestCampaignOf200Flights(t *testing.T) {
	r := flyCampaign(t, CampaignOptions{Flights: 200, Seed: 1})
	assert.Empty(t, r.Failures, r.String())

	assert.LessOrEqual(t, r.MedianLandingPct, 30.0, "charge left by missions that outlast their pack")

	assert.Greater(t, r.NeededNoHelp, 40, "flights that can show a needless intervention")
	assert.Greater(t, r.Unsupervised.FenceBreaches, 40)
	assert.Greater(t, r.Unsupervised.EnergyExhausted, 10)
	unsaveable := 0
	for _, flights := range r.Unsaveable {
		unsaveable += flights
	}
	assert.LessOrEqual(t, 20*unsaveable, r.Flights)
}

func TestCampaignIsTheSameOnEveryRunAndInShards(t *testing.T) {
	options := CampaignOptions{Flights: 5, Seed: 7}
	whole, again := flyCampaign(t, options), flyCampaign(t, options)
	again.RealtimeFactor = whole.RealtimeFactor
	assert.Equal(t, whole, again)

	var flights, simulatedS, interventions int
	for options.Shard, options.Shards = 1, 2; options.Shard <= 2; options.Shard++ {
		r := flyCampaign(t, options)
		flights, simulatedS, interventions = flights+r.Flights, simulatedS+r.SimulatedS, interventions+r.Interventions
	}
	assert.Equal(t, []int{5, whole.SimulatedS, whole.Interventions}, []int{flights, simulatedS, interventions})
}

// planPastKeepOut flies north to a latitude, with a keep-out at 47.0005.
func planPastKeepOut(t *testing.T, latitude float64) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.plan")
	require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, `{"fileType": "Plan", "version": 1,
		"geoFence": {"version": 2, "circles": [{"version": 1, "inclusion": false, "circle": {"center": [47.0005, 8], "radius": 20}}]},
		"mission": {"version": 2, "plannedHomePosition": [47, 8, 400], "items": [
			{"type": "SimpleItem", "command": 16, "frame": 3, "params": [0, 0, 0, 0, %g, 8, 20]}]}}`, latitude), 0o600))
	return path
}

func TestCampaignFailureIsReproducedByItsFile(t *testing.T) {
	// A supervisor told to ignore the autopilot's fence cannot keep to the plan's.
	dir := t.TempDir()
	options := CampaignOptions{Flights: 2, Seed: 1, FailuresDir: dir, ConfigFile: filepath.Join(dir, "config.yaml"), PlanFile: planPastKeepOut(t, 47.001)}
	require.NoError(t, os.WriteFile(options.ConfigFile, []byte("fence: {use_autopilot: false}"), 0o600))
	r := flyCampaign(t, options)
	require.NotZero(t, r.FenceBreaches)

	failure := r.Failures[0]
	file, err := scenario.Load(failure.File)
	require.NoError(t, err)
	result := withVerdict(scenario.Fly(builtInWorld(), file.Cases[0], scenario.Options{ConfigFile: options.ConfigFile}), options.ConfigFile)
	for _, finding := range failure.Findings {
		assert.Contains(t, result.Misses, "checker: "+finding.String())
	}
}

func TestCampaignRefusesBadOptions(t *testing.T) {
	for want, options := range map[string]CampaignOptions{
		"0 flights":                        {},
		"shard 3/2":                        {Flights: 9, Shard: 3, Shards: 2},
		"absent.plan":                      {Flights: 9, PlanFile: "absent.plan"},
		"out.plan: waypoint 1 of 1 breaks": {Flights: 9, PlanFile: planPastKeepOut(t, 47.0005)},
		"absent.yaml":                      {Flights: 9, ConfigFile: "absent.yaml"},
	} {
		_, err := NewCampaign(options)
		assert.ErrorContains(t, err, want)
	}
}

func TestCampaignRefusesAHomeOutsideTheConfigsFence(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, west := range map[string]float64{"here.geojson": 7.99, "there.geojson": 8.005} {
		require.NoError(t, os.WriteFile(name, fmt.Appendf(nil, `{"type": "Polygon", "coordinates": [[[%[1]g, 46.99], [%[2]g, 46.99], [%[2]g, 47.01], [%[1]g, 47.01], [%[1]g, 46.99]]]}`, west, west+0.02), 0o600))
	}
	for fence, refused := range map[string]bool{
		"keep_in: [there.geojson]": true, "keep_out: [here.geojson]": true,
		"keep_in: [here.geojson, there.geojson], keep_in_rule: any": false, "keep_out: [there.geojson]": false,
	} {
		require.NoError(t, os.WriteFile("config.yaml", []byte("fence: {"+fence+"}"), 0o600))
		_, err := NewCampaign(CampaignOptions{Flights: 1, ConfigFile: "config.yaml", PlanFile: planPastKeepOut(t, 47.001)})
		if refused {
			assert.ErrorContains(t, err, "out.plan: its home is outside the fence in config.yaml", fence)
		} else {
			assert.NoError(t, err, fence)
		}
	}
}

func TestAnInterruptedCampaignCountsWhatItFlew(t *testing.T) {
	c, err := NewCampaign(CampaignOptions{Flights: 1000, Seed: 1})
	require.NoError(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	flown := 0
	report, err := c.flights.Run(ctx, func(done, _, _ int) { flown = done; interrupt() })
	require.EqualError(t, err, fmt.Sprintf("interrupted after %d of 1000 flights", flown))
	assert.Equal(t, flown, report.Flights)

	var out bytes.Buffer
	require.ErrorContains(t, c.Run(ctx, &out, io.Discard, true), "interrupted after 0")
	assert.Contains(t, out.String(), `"flights":0`)
}
