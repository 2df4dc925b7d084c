package corner

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// A side strays from the boundary by finestM where detail matters most, and by
	// as much again for each coarsenM from there.
	finestM  = 0.4
	coarsenM = 500
	maxSides = 400
)

// Side is a straight line that stands for a stretch of boundary.
type Side struct {
	surface.Arc
	leftM, rightM float64 // how far the boundary bulges from it
}

// Simplify returns a few hundred sides at most for a closed line. They follow it
// most closely where remoteM, the distance from what matters, is least.
func Simplify(ring []surface.Point, remoteM func(*index.Capsule) float64) []Side {
	s := simplifier{remoteM: remoteM}
	for s.toleranceM = finestM; ; s.toleranceM *= 3 {
		s.sides = s.sides[:0]
		if s.split(ring); len(s.sides) <= maxSides {
			return s.sides
		}
	}
}

type simplifier struct {
	remoteM    func(*index.Capsule) float64
	toleranceM float64
	sides      []Side
}

// split is the Douglas-Peucker algorithm. It gives up beyond maxSides.
func (s *simplifier) split(points []surface.Point) {
	if len(s.sides) > maxSides {
		return
	}
	side := Side{Arc: surface.Arc{A: points[0], B: points[len(points)-1]}}
	var left surface.Point
	closed := side.A == side.B
	if !closed {
		left = side.Left().Resize(1)
	}
	farthest, far2 := 0, 0.0
	for i := 1; i < len(points)-1; i++ {
		off := points[i].Sub(side.At(side.Foot(points[i])))
		if off2 := off.Len2(); off2 > far2 {
			farthest, far2 = i, off2
		}
		leftM := off.Dot(left)
		side.leftM, side.rightM = max(side.leftM, leftM), max(side.rightM, -leftM)
	}
	farM := math.Sqrt(far2)
	remoteM := max(s.remoteM(&index.Capsule{Axis: side.Arc, RadiusM: farM + side.SagM()}), 0)
	if farthest == 0 || !closed && farM <= min(s.toleranceM*(1+remoteM/coarsenM), side.LenM()/8+s.toleranceM) {
		if !closed {
			s.sides = append(s.sides, side)
		}
		return
	}
	// Cutting near an end, again and again, would take quadratic time.
	if n := len(points); n > 4*maxSides {
		farthest = min(max(farthest, n/16), n-n/16)
	}
	s.split(points[:farthest+1])
	s.split(points[farthest:])
}
