package geofence

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

func TestDistanceWithinARoundFenceIsNeverOverstatedAndWithinTheTolerance(t *testing.T) {
	const roundingM = 1e-8
	rng := rand.New(rand.NewPCG(6, 6))
	round := func(radiusM float64, n int) orb.Ring {
		return zurich.polarRing(n, func(float64) float64 { return radiusM })
	}
	dented := round(2000, 5000)
	dented[1234] = round(1999.999, 5000)[1234]
	for name, ring := range map[string]orb.Ring{
		"round": round(2000, 5000), "small": round(20, 500), "large": round(100e3, 1000), "dented": dented, "cut": round(2000, 5000)[:3500],
		"rough": zurich.polarRing(5000, func(float64) float64 { return 2000 + rng.Float64()/100 }),
	} {
		shape := polygonZone(t, "", ring).Shape
		edges := shape.rings[0]
		for _, withinM := range []float64{0, 1e-6, 1e-3, 1, 100, 3000} {
			for range 20 {
				from, to := surface.At(zurich.anywhere(rng, withinM)), surface.At(zurich.anywhere(rng, withinM/2))
				for _, arc := range []surface.Arc{surface.Spot(from), {A: from, B: to}} {
					if arc.LenM() > surface.MaxArcM {
						continue
					}
					chordM := math.Inf(1)
					for i := range edges.Edges() {
						chordM = min(chordM, edges.Edge(i).GapM(arc))
					}
					shortM := surface.GroundM(chordM) - shape.gapM(arc, math.Inf(1))
					require.True(t, shortM > -roundingM && shortM < tieM+roundingM, "%s within %v m: short by %v m", name, withinM, shortM)
				}
			}
		}
	}
}
