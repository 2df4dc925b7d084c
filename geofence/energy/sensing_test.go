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
