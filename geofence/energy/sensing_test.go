package energy

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestSensingFollowsWhatTheMonitorShows(t *testing.T) {
	unknown := math.NaN()
	for name, c := range map[string]struct {
		cellV, currentA, laterA float64
		want                    []sensing
	}{
		"a percentage alone":        {4.2, unknown, unknown, []sensing{percentOnly}},
		"a voltage that sags":       {4.0, unknown, unknown, []sensing{percentOnly, voltageOnly}},
		"a current sensor":          {4.0, 20, 20, []sensing{percentOnly, coulombCounting}},
		"one that starts late":      {4.0, unknown, 300, []sensing{percentOnly, voltageOnly, coulombCounting}},
		"one that is stuck, a time": {4.0, 0.1, 20, []sensing{percentOnly, coulombCounting, currentStuck}},
	} {
		var g Gauge
		g.Rest(Sample{VoltageV: 4 * 4.2, Remaining: 1})
		var seen []sensing
		for at := time.Second; at < time.Minute; at += time.Second {
			if at > 30*time.Second {
				c.currentA = c.laterA
			}
			g.Observe(Sample{At: at, VoltageV: 4 * c.cellV, CurrentA: c.currentA, ConsumedMAh: unknown, Remaining: 0.9, CapacityMAh: 5000})
			seen = append(seen, g.sensing)
		}
		require.Equal(t, c.want, slices.Compact(seen), name)
		require.Equal(t, g.sensing == voltageOnly || g.sensing == currentStuck, math.IsNaN(g.last.Remaining), name)
	}
}

func TestAFullPackWhosePercentageIsItsVoltageGoesByTheVoltage(t *testing.T) {
	var g Gauge
	g.Rest(Sample{VoltageV: 4 * 4.2, Remaining: 1})
	at := time.Duration(0)
	fly := func(cellV float64, d time.Duration) {
		for end := at + d; at < end; at += time.Second {
			g.Observe(Sample{At: at, VoltageV: 4 * cellV, CurrentA: 20, ConsumedMAh: math.NaN(), Remaining: 1, RemainingIsVoltage: true})
		}
	}
	fly(4.05, 90*time.Second)
	require.Equal(t, percentSags, g.sensing)
	require.Greater(t, g.Left(Likely), 0.9)
	fly(3.55, 40*time.Second)
	require.Less(t, g.Left(Likely), 0.3, "nothing else would show a loss of charge, so a sudden drop must count as one")
}
