package geofence

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

func benchRings(n int) []struct {
	name string
	ring orb.Ring
} {
	return []struct {
		name string
		ring orb.Ring
	}{
		{"coast", zurich.wavyRing(2000, n)},
		{"round", zurich.polarRing(n, func(float64) float64 { return 2000 })},
		{"spiky", zurich.spikyRing(rand.New(rand.NewPCG(1, 1)), 2000, n)},
	}
}

// benchPoints runs query on points spread evenly over a square.
func benchPoints(b *testing.B, name string, withinM float64, query func(from, to orb.Point)) {
	rng := rand.New(rand.NewPCG(2, 2))
	var legs [1024][2]orb.Point
	for i := range legs {
		legs[i][0] = zurich.anywhere(rng, withinM)
		legs[i][1] = site(legs[i][0]).anywhere(rng, 100)
	}
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			query(legs[i%len(legs)][0], legs[i%len(legs)][1])
		}
	})
}

func BenchmarkDistance(b *testing.B) {
	for _, n := range []int{4, 100_000} {
		for _, c := range benchRings(n) {
			name, s := fmt.Sprintf("%s/%d", c.name, n), polygonZone(b, "", c.ring).Shape
			closed := orb.Polygon{append(c.ring, c.ring[0])}
			benchPoints(b, name+"/geofence", 3000, func(p, _ orb.Point) { s.DistanceM(p) })
			benchPoints(b, name+"/orb", 3000, func(p, _ orb.Point) {
				planar.DistanceFrom(closed, p)
				planar.PolygonContains(closed, p)
			})
			if c.name == "round" { // the worst case: every edge is as near as any other
				benchPoints(b, name+"/geofence-at-centre", 0, func(p, _ orb.Point) { s.DistanceM(p) })
			}
		}
	}
}

func BenchmarkPolygon(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for _, c := range benchRings(n) {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					polygonZone(b, "", c.ring)
				}
			})
		}
	}
}

// The keep-outs are equally dense at each count, so more of them lie far away.
func BenchmarkAirspace(b *testing.B) {
	for _, n := range []int{50, 5000} {
		withinM := 300 * math.Sqrt(float64(n))
		keepIn := [][]Zone{{polygonZone(b, "", zurich.wavyRing(withinM, 20*n))}}
		keepOut := zurich.scatter(b, rand.New(rand.NewPCG(3, 3)), n, withinM, 100)
		a := NewAirspace(keepIn, keepOut)
		benchPoints(b, fmt.Sprint("At/", n), 1500, func(p, _ orb.Point) { a.At(p) })
		benchPoints(b, fmt.Sprint("Along/", n), 1500, func(from, to orb.Point) { a.Along(from, to) })
		joined := [][]Zone{{keepIn[0][0], circleZone(b, "", zurich.at(withinM, 0), 500)}}
		for name, keepIn := range map[string][][]Zone{"New/": keepIn, "NewJoined/": joined} {
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				for b.Loop() {
					NewAirspace(keepIn, keepOut)
				}
			})
		}
	}
}
