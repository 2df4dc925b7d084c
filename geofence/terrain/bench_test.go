package terrain

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/paulmach/orb"
)

var sinkM float64

func BenchmarkHeightAt(b *testing.B) {
	const side = 601
	g, _ := Load(ramp{}, blockKeys(0))
	bare, points := make([]float32, side*side), [1024]orb.Point{}
	for i := range bare {
		bare[i] = float32(i % side)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range points {
		points[i] = orb.Point{8 + random.Float64()/6, 47 + random.Float64()/6}
	}
	b.Run("ground", func(b *testing.B) {
		b.ReportAllocs()
		for i := range b.N {
			height, _ := g.HeightAt(points[i%len(points)])
			sinkM = float64(height)
		}
	})
	b.Run("bare array", func(b *testing.B) {
		for i := range b.N {
			p := points[i%len(points)]
			x, y := (p[0]-8)*3600, (p[1]-47)*3600
			column, row := int(x), int(y)
			x, y = x-float64(column), y-float64(row)
			at := row*side + column
			sinkM = (float64(bare[at])*(1-x)+float64(bare[at+1])*x)*(1-y) + (float64(bare[at+side])*(1-x)+float64(bare[at+side+1])*x)*y
		}
	})
}

// BenchmarkTileMemory reads enough of a 1 arc-second tile to fill both caches.
func BenchmarkTileMemory(b *testing.B) {
	tile := oneSecondTile()
	for name, data := range map[string][]byte{"N47E008.hgt": tile, "N47E008.hgt.zip": zipped(tile, "N47E008.hgt")} {
		path := write(b, name, data)
		b.Run(name, func(b *testing.B) {
			for range b.N {
				before, f := heapBytes(), open(b, path)
				for minutes := 0; minutes < 60; minutes += 10 {
					loadBlock(b, f, minutes)
				}
				b.ReportMetric((heapBytes()-before)/1e6, "MB-held")
				runtime.KeepAlive(f)
			}
		})
	}
}
