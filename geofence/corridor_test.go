package geofence

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

var corridorStart = orb.Point{8, 47}

// wanderingLine takes steps on a grid, so that it runs over itself and its stretches only just meet, or else at any angle.
func wanderingLine(r *rand.Rand, edges int, stepM float64, onGrid bool) (line orb.LineString) {
	var at geo.Vec
	for range edges + 1 {
		line = append(line, geo.Move(corridorStart, at))
		step := geo.Vec{East: r.NormFloat64(), North: r.NormFloat64()}
		if onGrid {
			step = geo.Vec{East: float64(r.IntN(3) - 1), North: float64(r.IntN(3) - 1)}
		}
		at = at.Add(step.Scale(stepM))
	}
	return line
}

func distanceToLineM(line orb.LineString, p orb.Point) float64 {
	leastM := math.Inf(1)
	for i := 1; i < len(line); i++ {
		way, off := geo.Offset(line[i-1], line[i]), geo.Offset(line[i-1], p)
		along := way.Unit().Scale(min(max(off.Dot(way.Unit()), 0), way.Len()))
		leastM = min(leastM, off.Sub(along).Len())
	}
	return leastM
}

func TestACorridorIsTheGroundWithinHalfItsWidthOfTheLine(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		widthM := float64(2 + 2*r.IntN(100))
		stepM := widthM * []float64{0.02, 0.5, 1, 1, 4}[r.IntN(5)]
		line := wanderingLine(r, 1+r.IntN(60), stepM, i%2 == 0)
		outline, err := Corridor(line, widthM)
		require.NoError(t, err, "line %d", i)
		shape, err := Polygon(outline)
		require.NoError(t, err, "line %d", i)
		require.NoError(t, shape.Fault(), "line %d", i)

		for range 100 {
			p := geo.Move(line[r.IntN(len(line))], geo.Vec{East: r.NormFloat64(), North: r.NormFloat64()}.Scale(widthM/2))
			// Inside, the outline is further away than this wherever two stretches overlap.
			insideM, slackM := widthM/2-distanceToLineM(line, p), 0.05+0.002*widthM
			if insideM < -slackM {
				require.InDelta(t, insideM, shape.DistanceM(p), slackM, "line %d", i)
			} else {
				require.Greater(t, shape.DistanceM(p), insideM-slackM, "line %d", i)
			}
		}
	}
}

func TestACorridorMayBeAsLongAndAsWideAsItsLimits(t *testing.T) {
	const nearLimitM = maxCorridorReachM - 1000
	line := orb.LineString{geo.Travel(corridorStart, 225, nearLimitM), corridorStart, geo.Travel(corridorStart, 45, nearLimitM)}
	for _, widthM := range []float64{1, maxCorridorReachM} {
		outline, err := Corridor(line, widthM)
		require.NoError(t, err)
		shape, err := Polygon(outline)
		require.NoError(t, err)
		require.NoError(t, shape.Fault())
		require.InEpsilon(t, widthM/2, shape.DistanceM(corridorStart), 0.05)
	}
}

// The baseline is a tenth of the longest line, so that growth shows.
func BenchmarkCorridor(b *testing.B) {
	for _, vertices := range []int{maxCorridorVertices / 10, maxCorridorVertices} {
		for name, stepM := range map[string]float64{"track": 0.5, "road": 20} {
			r, line := rand.New(rand.NewPCG(1, 2)), make(orb.LineString, vertices)
			for i := range line {
				line[i] = geo.Move(corridorStart, geo.Vec{East: stepM*float64(i) + r.NormFloat64(), North: r.NormFloat64()})
			}
			b.Run(fmt.Sprint(name, "/", vertices), func(b *testing.B) {
				for b.Loop() {
					_, err := Corridor(line, 100)
					require.NoError(b, err)
				}
			})
		}
	}
}
