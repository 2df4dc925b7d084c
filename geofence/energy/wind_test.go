package energy

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func TestOneTurnShowsTheWind(t *testing.T) {
	for name, c := range map[string]struct {
		dragMPS2   func(airspeedMPS float64) float64
		maxMissMPS float64
	}{
		"linear":    {func(v float64) float64 { return 0.3 * v }, 1.5},
		"quadratic": {func(v float64) float64 { return 0.025 * v * v }, 3},
	} {
		for fromDeg := 0.0; fromDeg < 360; fromDeg += 30 {
			east, north := math.Sincos(fromDeg * math.Pi / 180)
			wind := geo.Vec{East: east, North: north}.Scale(-5)
			var estimator WindEstimator
			for _, velocity := range []geo.Vec{{North: 10}, {East: 10}} {
				through := velocity.Sub(wind)
				for range 20 {
					estimator.Observe(velocity, geo.Vec{}, through.Unit().Scale(c.dragMPS2(through.Len())), 1)
				}
			}
			air := estimator.Air()
			require.Less(t, air.Wind.Sub(wind).Len(), c.maxMissMPS, "%s drag, wind from %g", name, fromDeg)
		}
	}
}

func TestAnAutopilotsWindIsDroppedOnlyIfTheTiltDisprovesIt(t *testing.T) {
	var v WindEstimator
	for second := range 40 {
		velocity := geo.Vec{North: 12 * float64(min(second/20, 1))}
		v.Observe(velocity, geo.Vec{}, velocity.Scale(0.3), 1)
	}
	require.Less(t, v.AirIn(geo.Vec{North: 8}).Wind.Len(), 1.0)
	require.Equal(t, geo.Vec{North: 2}, v.AirIn(geo.Vec{North: 2}).Wind)
	require.Equal(t, geo.Vec{North: 8}, new(WindEstimator).AirIn(geo.Vec{North: 8}).Wind)
}
