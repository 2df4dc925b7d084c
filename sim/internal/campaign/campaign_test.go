package campaign

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/checker"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

func seeded(tb testing.TB) *Campaign {
	c, err := New(Options{Flights: 1, Seed: 1})
	require.NoError(tb, err)
	return c
}

func TestDrawsHaveEveryTroubleAndCanBeSaved(t *testing.T) {
	const flights = 2000
	c, faultFree, seen := seeded(t), 0, map[string]bool{}
	isUnseen := func(f faultType) bool { return !seen[f.name] }
	// The rarest faults may take more draws to appear.
	for i := 0; i < flights || i < 5*flights && slices.ContainsFunc(faultTypes, isUnseen); i++ {
		s := c.Draw(i)
		count(&faultFree, i < flights && isFaultFree(s))
		isNew := false
		for tag := range strings.SplitSeq(s.About, ", ") {
			isNew, seen[tag] = isNew || !seen[tag], true
		}
		if !isNew && i > 100 {
			continue
		}
		text, err := scenario.Marshal(s)
		require.NoError(t, err)
		file, err := scenario.Parse("drawn.yaml", text)
		require.NoError(t, err, s.Title)
		again, err := scenario.Marshal(file.Cases[0])
		require.NoError(t, err)
		require.Equal(t, string(text), string(again))
	}
	assert.Greater(t, faultFree, flights/3)
	for _, faultType := range faultTypes {
		assert.True(t, seen[faultType.name], faultType.name)
	}
}

func TestAThirdAreOneWayAndAThirdHaveNoLandAreas(t *testing.T) {
	const flights = 450
	c, tags := seeded(t), map[string]int{}
	for i := range flights {
		s := c.Draw(i)
		for tag := range strings.SplitSeq(s.About, ", ") {
			tags[tag]++
		}
		for _, p := range slices.Concat([]scenario.Point{{Land: true}}, s.Mission) {
			assert.True(t, !p.Land || s.NoLandM(p) > 0, s.Title)
		}
		assert.True(t, s.LandsAt == nil || s.NoLandM(*s.LandsAt) > 0, s.Title)
	}
	assert.InDelta(t, flights/3, tags["one-way"], flights/20)
	assert.InDelta(t, flights/3, tags["no-land areas"], flights/20)
	for _, tag := range []string{"a stop", "a second base", "a site in a no-land area", "a forced landing", "beyond the range of a return"} {
		assert.Greater(t, tags[tag], flights/50, tag)
	}
}

func TestCorridorsAreBeyondTheRangeOfAReturn(t *testing.T) {
	c, drawn, beyond := seeded(t), 0, 0
	for i := 0; drawn < 12; i++ {
		s := c.Draw(i)
		if !strings.Contains(s.About, "beyond the range") || !isFaultFree(s) || strings.Contains(s.About, "the fence") || strings.Contains(s.About, "over the ceiling") {
			continue
		}
		drawn++
		s.Vehicle.Failsafes = scenario.Failsafes{}
		flown := scenario.Fly(&flight.World{}, withoutTelemetry(s), scenario.Options{Unsupervised: true})
		known, err := flightSetup(s, "", c.loaded, 0)
		require.NoError(t, err)
		oneWay := evidence(known, flown)
		homeOnly := *oneWay
		homeOnly.Mission, homeOnly.Sites = checker.Mission{}, nil
		count(&beyond, oneWay.Cause() == "" && homeOnly.Cause() == "energy")
	}
	assert.GreaterOrEqual(t, beyond, drawn/2)
}

func TestMissionsClearTheirHills(t *testing.T) {
	c, hilly := seeded(t), 0
	for i := range 24 {
		s := c.Draw(i)
		if count(&hilly, s.Hills != nil); s.Hills == nil {
			continue
		}
		s.Steps, s.Fence, s.Vehicle.Battery, s.Vehicle.Failsafes = nil, nil, scenario.Battery{CapacityMAh: 20000}, scenario.Failsafes{}
		flown := scenario.Fly(&flight.World{}, withoutTelemetry(s), scenario.Options{Unsupervised: true})
		require.NoError(t, flown.Err)
		assert.GreaterOrEqual(t, flown.LowestAGLM, 25.0, s.Title)
	}
	assert.InDelta(t, 12, hilly, 5)
}

// BenchmarkFlight gives times real time on one core. Each flight encodes real MAVLink.
func BenchmarkFlight(b *testing.B) {
	c := seeded(b)
	fly := func(options scenario.Options) func(int) time.Duration {
		return func(i int) time.Duration { return scenario.Fly(&flight.World{}, c.Draw(i), options).Last().At }
	}
	for _, kind := range []struct {
		name string
		fly  func(index int) time.Duration
	}{
		{"aircraft alone", fly(scenario.Options{Unsupervised: true})},
		{"supervised", fly(scenario.Options{})},
		{"supervised with twin and checker", func(i int) time.Duration {
			o, err := c.fly(i)
			require.NoError(b, err)
			return o.flown
		}},
	} {
		b.Run(kind.name, func(b *testing.B) {
			var flown time.Duration
			for i := 0; b.Loop(); i++ {
				flown += kind.fly(i % 50)
			}
			b.ReportMetric(flown.Seconds()/b.Elapsed().Seconds(), "x-realtime")
		})
	}
}

// The same flights with no file are the baseline: a national set of zones should cost at most twice as much.
func BenchmarkFlightAmongNationalZones(b *testing.B) {
	zones, err := filepath.Abs(filepath.Join(cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../../../../shared/data"), "operator-files/bulgaria-ed269.json"))
	require.NoError(b, err)
	if _, err := os.Stat(zones); err != nil {
		b.Skipf("set FLIGHTWARDEN_TESTDATA to run this: %v", err)
	}
	save := func(name, text string) string {
		path := filepath.Join(b.TempDir(), name)
		require.NoError(b, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	plan := save("by-a-zone.waypoints", "QGC WPL 110\n0 1 0 16 0 0 0 0 42.3290 23.9100 600 1\n1 0 3 16 0 0 0 0 42.3260 23.9100 40 1\n2 0 3 16 0 0 0 0 42.3260 23.9150 40 1\n")
	for _, fence := range [][2]string{{"none", ""}, {"Bulgaria", fmt.Sprintf("fence: {keep_out: [%q]}", zones)}} {
		b.Run(fence[0], func(b *testing.B) {
			c, err := New(Options{Flights: 1, Seed: 1, PlanFile: plan, ConfigFile: save("flightwarden.yaml", fence[1])})
			require.NoError(b, err)
			for i := 0; b.Loop(); i++ {
				_, err := c.fly(i % 20)
				require.NoError(b, err)
			}
		})
	}
}
