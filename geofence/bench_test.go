package geofence

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/flightwarden/flightwarden/geofence/geo"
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
				for _, withinM := range []float64{0.001, 1, 30} {
					benchPoints(b, fmt.Sprintf("%s/geofence-within-%vm", name, withinM), withinM, func(p, _ orb.Point) { s.DistanceM(p) })
				}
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
		a := flat(keepIn, keepOut)
		benchPoints(b, fmt.Sprint("At/", n), 1500, func(p, _ orb.Point) { a.At(p) })
		benchPoints(b, fmt.Sprint("Along/", n), 1500, func(from, to orb.Point) { a.Along(from, to) })
		joined := [][]Zone{{keepIn[0][0], circleZone(b, "", zurich.at(withinM, 0), 500)}}
		for name, keepIn := range map[string][][]Zone{"New/": keepIn, "NewJoined/": joined} {
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				for b.Loop() {
					flat(keepIn, keepOut)
				}
			})
		}
	}
}

// Each operation routes to 20 sites among 50 zones, from a new position.
func BenchmarkRoutes(b *testing.B) {
	for _, farVertices := range []int{0, 100_000} {
		rng := rand.New(rand.NewPCG(4, 4))
		near := zurich.scatter(b, rng, 50, 1500, 120)
		zones := slices.Clone(near)
		if farVertices > 0 {
			zones = append(zones, site(zurich.at(60e3, 0)).scatter(b, rng, farVertices/40, 40e3, 200)...)
			zones = append(zones, polygonZone(b, "", site(zurich.at(-30e3, 0)).wavyRing(9000, farVertices/2)))
		}
		a := timeless(nil, zones...)
		layer, places := a.Between(30, 30), rand.New(rand.NewPCG(5, 5))
		legal := func(n int, withinM float64) (found []geo.Place) {
			for len(found) < n {
				if p := zurich.anywhere(places, withinM); layer.At(p).Metres > testClearanceM {
					found = append(found, geo.Place{Point: p, Height: 30})
				}
			}
			return found
		}
		sites, starts := legal(20, 1500), legal(256, 700)
		build := func() *Router { return NewRouter(a, sites, zurich.at(0, 0), testClearanceM, testVerticalM, 120) }
		b.Run(fmt.Sprint("New/far=", farVertices), func(b *testing.B) {
			for b.Loop() {
				build()
			}
		})
		b.Run(fmt.Sprint("Route/far=", farVertices), func(b *testing.B) {
			b.ReportAllocs()
			r, dst := build(), make([]orb.Point, 0, 64)
			for i := 0; b.Loop(); i++ {
				for site := range sites {
					if _, _, found := r.Route(dst, starts[i%len(starts)], site, 50); !found {
						b.Fatal("no route")
					}
				}
			}
		})
		if farVertices == 0 {
			b.Run("naive-for-one-site", func(b *testing.B) { // a fresh search of the same turns
				var via []orb.Point
				for _, turn := range build().bands[0].turns {
					via = append(via, turn.At.LonLat())
				}
				hidden := slices.IndexFunc(sites, func(s geo.Place) bool { return layer.Along(starts[0].Point, s.Point).Metres < 0 })
				for b.Loop() {
					slowCostM(layer, starts[0].Point, sites[hidden].Point, via)
				}
			})
		}
	}
}

func BenchmarkWayIn(b *testing.B) {
	rng := rand.New(rand.NewPCG(5, 5))
	a := timeless([]Zone{polygonZone(b, "", zurich.wavyRing(1500, 1000))}, zurich.scatter(b, rng, 50, 1500, 120)...)
	var outside []geo.Place
	for len(outside) < 256 {
		p := zurich.anywhere(rng, 2000)
		if m := a.Between(30, 30).At(p).Metres; m < 0 && m > -100 {
			outside = append(outside, geo.Place{Point: p, Height: 30})
		}
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		a.WayIn(outside[i%len(outside)], testClearanceM, testVerticalM, 120)
	}
}
