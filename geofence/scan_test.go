package geofence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

var scanSites = []site{zurich, {180, -17}, {15, 78}, {32, 0}, {0, 89.99}}

// polarRing has a vertex in each of n directions, at the given distance.
func (s site) polarRing(n int, distanceM func(angle float64) float64) orb.Ring {
	ring := make(orb.Ring, n)
	for i := range ring {
		angle := 2 * math.Pi * float64(i) / float64(n)
		r := distanceM(angle)
		ring[i] = s.at(r*math.Cos(angle), r*math.Sin(angle))
	}
	return ring
}

// wavyRing has bays within bays, like a coast.
func (s site) wavyRing(radiusM float64, n int) orb.Ring {
	return s.polarRing(n, func(a float64) float64 {
		return radiusM * (1 + 0.2*math.Sin(7*a) + 0.03*math.Sin(61*a) + 0.004*math.Sin(997*a))
	})
}

// spikyRing has every vertex at a random distance.
func (s site) spikyRing(rng *rand.Rand, radiusM float64, n int) orb.Ring {
	return s.polarRing(n, func(float64) float64 { return radiusM * (0.5 + rng.Float64()/2) })
}

func (s site) anywhere(rng *rand.Rand, withinM float64) orb.Point {
	return s.at(withinM*(2*rng.Float64()-1), withinM*(2*rng.Float64()-1))
}

func (s site) scatter(t testing.TB, rng *rand.Rand, n int, withinM, radiusM float64) (zones []Zone) {
	for range n {
		centre, sizeM := s.anywhere(rng, withinM), radiusM*(0.3+rng.Float64())
		if rng.IntN(4) == 0 {
			zones = append(zones, circleZone(t, "", centre, sizeM))
		} else {
			zones = append(zones, polygonZone(t, "", site(centre).spikyRing(rng, sizeM, 3+rng.IntN(48))))
		}
	}
	return zones
}

// scanGapM measures to every edge.
func scanGapM(s *Shape, arc surface.Arc) float64 {
	if s.isCircle() {
		return s.gapM(arc, math.Inf(1))
	}
	chordM := math.Inf(1)
	for _, ring := range s.rings {
		for i := range ring.Edges() {
			chordM = min(chordM, ring.Edge(i).GapM(arc))
		}
	}
	return surface.GroundM(chordM)
}

// scanDistanceM takes its sign from orb, in a flat map centred on p.
func scanDistanceM(s *Shape, p orb.Point) float64 {
	if s.isCircle() {
		return s.DistanceM(p)
	}
	flat := make(orb.Polygon, len(s.rings))
	for i, ring := range s.rings {
		for _, vertex := range ring.Points {
			offset := geo.Offset(p, vertex.LonLat())
			flat[i] = append(flat[i], orb.Point{offset.East, offset.North})
		}
	}
	gapM := scanGapM(s, surface.Spot(surface.At(p)))
	if planar.PolygonContains(flat, orb.Point{}) {
		return gapM
	}
	return -gapM
}

func TestShapeEqualsAPlainScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 60 {
		s, radiusM := scanSites[round%len(scanSites)], 20*math.Pow(2000, rng.Float64())
		rings := orb.Polygon{s.spikyRing(rng, radiusM, 8+rng.IntN(300))}
		if round%2 == 0 {
			rings[0] = s.wavyRing(radiusM, 8+rng.IntN(600))
		}
		for i := range rng.IntN(5) {
			rings = append(rings, site(s.at(radiusM*(float64(i)*0.15-0.2), 0)).spikyRing(rng, radiusM/15, 12))
		}
		shape := polygonZone(t, "", rings...).Shape
		require.NoError(t, shape.Fault())
		for range 40 {
			p := s.anywhere(rng, radiusM*2*rng.Float64())
			require.InDelta(t, scanDistanceM(shape, p), shape.DistanceM(p), 1e-6, "round %d at %v", round, p)
		}
	}
}

func TestFaultEqualsAPlainScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	verdicts := map[bool]int{}
	for range 600 {
		ring := zurich.spikyRing(rng, 500, 20+rng.IntN(80))
		i := rng.IntN(len(ring))
		ring[i] = site(ring[i]).anywhere(rng, 80)
		s := polygonZone(t, "", ring).Shape
		crossed, chain := false, s.rings[0]
		for i := range chain.Edges() {
			for j := range i {
				_, crosses := chain.Edge(i).Crossing(chain.Edge(j))
				crossed = crossed || crosses
			}
		}
		require.Equal(t, crossed, s.Fault() != nil)
		verdicts[crossed]++
	}
	require.Greater(t, min(verdicts[true], verdicts[false]), 30)
}

func TestKeepOutsEqualAPlainScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, s := range scanSites {
		zones := s.scatter(t, rng, 60, 3000, 200)
		a := flat(nil, zones)
		for range 40 {
			from := s.anywhere(rng, 4000)
			to := site(from).anywhere(rng, 700)
			atM, gapM := math.Inf(1), math.Inf(1)
			for _, zone := range zones {
				atM = min(atM, -scanDistanceM(zone.Shape, from))
				gapM = min(gapM, scanGapM(zone.Shape, surface.Arc{A: surface.At(from), B: surface.At(to)}))
			}
			require.InDelta(t, atM, a.At(from).Metres, 1e-6)
			if got := a.Along(from, to); atM > 0 && gapM > grazeM {
				require.InDelta(t, gapM, got.Metres, 1e-6)
			} else {
				require.Negative(t, got.Metres)
			}
		}
	}
}

func TestAlongIsTheLeastOfItsPoints(t *testing.T) {
	const steps = 500
	rng := rand.New(rand.NewPCG(4, 4))
	verdicts := map[bool]int{}
	for round := range 20 {
		s := scanSites[round%len(scanSites)]
		a := flat([][]Zone{s.scatter(t, rng, 8, 1200, 1500)}, s.scatter(t, rng, 6, 1500, 150))
		for range 10 {
			from := s.anywhere(rng, 1500)
			to := site(from).anywhere(rng, 3000*rng.Float64())
			leg, leastM := geo.Offset(from, to), math.Inf(1)
			for i := range steps + 1 {
				leastM = min(leastM, a.At(geo.Move(from, leg.Scale(float64(i)/steps))).Metres)
			}
			gotM := a.Along(from, to).Metres
			require.LessOrEqual(t, gotM, leastM+0.02)
			require.GreaterOrEqual(t, gotM, leastM-leg.Len()/steps/2-0.02)
			verdicts[gotM > 0]++
		}
	}
	require.Greater(t, min(verdicts[true], verdicts[false]), 30)
}

// In a union, everything within the clearance is inside some zone, and the
// clearance is never less than a single zone gives.
func TestUnionClearanceIsAllInside(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	gained := 0
	for round := range 20 {
		s := scanSites[round%len(scanSites)]
		zones := s.scatter(t, rng, 10, 400, 300)
		a := flat([][]Zone{zones}, nil)
		for range 25 {
			p, bestM := s.anywhere(rng, 500), math.Inf(-1)
			for _, zone := range zones {
				bestM = max(bestM, zone.Shape.DistanceM(p))
			}
			gotM := a.At(p).Metres
			if bestM < 0 {
				require.InDelta(t, bestM, gotM, 1e-6)
				continue
			}
			require.GreaterOrEqual(t, gotM, bestM-0.02)
			if gotM > bestM+1 {
				gained++
			}
			for _, q := range site(p).polarRing(90, func(float64) float64 { return gotM }) {
				require.True(t, slices.ContainsFunc(zones, func(z Zone) bool { return z.Shape.DistanceM(q) > -0.08 }))
			}
		}
	}
	require.Greater(t, gained, 50)
}
