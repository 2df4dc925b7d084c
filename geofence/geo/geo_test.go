package geo

import (
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/internal/vincenty"
)

func TestAccuracyAtTenKilometres(t *testing.T) {
	const rangeM = 10_000
	var offsetM, moveM, distanceM float64
	for _, from := range []orb.Point{{32, 0}, {8.5, 47.4}, {179.99, -16.8}, {-180, 66}, {15, 78}, {0, 89.99}, {40, 90}, {0, -90}} {
		for bearingDeg := 0.0; bearingDeg < 360; bearingDeg += 15 {
			to := vincenty.Travel(from, bearingDeg, rangeM)
			sin, cos := math.Sincos(bearingDeg * radiansPerDeg)
			offset := Offset(from, to)
			offsetM = max(offsetM, offset.Sub(Vec{sin, cos}.Scale(rangeM)).Len())
			moveM = max(moveM, DistanceM(Move(from, offset), to))
			distanceM = max(distanceM, math.Abs(rangeM-DistanceM(from, to)))
		}
	}
	t.Logf("worst errors: Offset %.4f m, Move %.4f m, DistanceM %.4f m", offsetM, moveM, distanceM)
	require.InDelta(t, 0.004, offsetM, 0.0005)
	require.Less(t, moveM, 0.04)
	require.InDelta(t, 0.001, distanceM, 0.0005)
}

func TestValid(t *testing.T) {
	for _, p := range []orb.Point{{8, 47}, {-180, 90}, {0, 1}, {1, 0}} {
		require.True(t, Valid(p), p)
	}
	for _, p := range []orb.Point{{}, {math.NaN(), 47}, {8, math.NaN()}, {math.Inf(1), 0}, {181, 0}, {8, -91}} {
		require.False(t, Valid(p), p)
	}
}

func TestHeightsConvertBothWays(t *testing.T) {
	require.Equal(t, AMSL(530), AboveHome(30).Over(500))
	require.Equal(t, AboveHome(-20), AMSL(480).Above(500))
}

func TestVec(t *testing.T) {
	v, w := Vec{3, 4}, Vec{-1, 2}
	require.Equal(t, Vec{2, 6}, v.Add(w))
	require.Equal(t, Vec{4, 2}, v.Sub(w))
	require.Equal(t, 5.0, v.Dot(w))
	require.Equal(t, 5.0, v.Len())
	require.Positive(t, Vec{East: 1}.Cross(Vec{North: 1}), "north is to the left of east")
	require.InDelta(t, 0, v.Unit().Sub(Vec{0.6, 0.8}).Len(), 1e-15)
	require.Equal(t, Vec{}, Vec{}.Unit())
}
