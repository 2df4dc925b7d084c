package campaign

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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
	for i := range flights {
		s := c.Draw(i)
		count(&faultFree, isFaultFree(s))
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
	for _, trouble := range troubles {
		assert.True(t, seen[trouble.name], trouble.name)
	}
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
