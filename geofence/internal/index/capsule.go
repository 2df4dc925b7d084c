// Package index finds what lies near a point or a leg without looking at the
// rest. Its trees are immutable, and their searches do not allocate.
package index

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

// roundingM is added to every fitted bound so that rounding prunes nothing.
const roundingM = 1e-4

// Capsule is the space within a radius of a straight axis. It fits a stretch of
// boundary far more closely than a box does, whichever way the boundary runs.
type Capsule struct {
	Axis    surface.Arc // its chord
	RadiusM float64
}

// Around returns a capsule that holds an arc.
func Around(arc surface.Arc) Capsule { return Capsule{arc, arc.SagM()} }

// WidthM returns the greatest distance between two of its points.
func (c *Capsule) WidthM() float64 { return c.Axis.LenM() + 2*c.RadiusM }

// GapM returns the distance between two capsules, negative where they overlap.
func (c *Capsule) GapM(d *Capsule) float64 {
	return math.Sqrt(chordGap2(&c.Axis, &d.Axis)) - c.RadiusM - d.RadiusM
}

func chordDistance2(from, to, p surface.Point) float64 {
	chord, offset := to.Sub(from), p.Sub(from)
	along, length2 := offset.Dot(chord), chord.Len2()
	switch {
	case along <= 0:
		return offset.Len2()
	case along >= length2:
		return offset.Sub(chord).Len2()
	}
	return offset.Sub(chord.Scale(along / length2)).Len2()
}

func chordGap2(a, b *surface.Arc) float64 {
	if b.A == b.B {
		return chordDistance2(a.A, a.B, b.A)
	}
	// Start where a comes nearest to the line of b, then clamp to each in turn.
	u, v := a.B.Sub(a.A), b.B.Sub(b.A)
	start, normal := a.A, u.Cross(v)
	if length2 := normal.Len2(); length2 > 0 {
		t := b.A.Sub(a.A).Cross(v).Dot(normal) / length2
		start = start.Add(u.Scale(min(max(t, 0), 1)))
	}
	return chordDistance2(a.A, a.B, b.A.Add(v.Scale(b.Foot(start))))
}

// A fitting is a capsule round some points, in under half the room: it names the two that the axis joins.
type fitting struct {
	radiusM  float64
	from, to int32
	isBall   bool // the axis is only its own middle
}

// fit holds every point with padM(i) to spare: along the points' longest
// direction, or in a ball if that covers less ground.
func fit(points []surface.Point, padM func(i int) float64) fitting {
	from := farthest(points, points[0])
	to := farthest(points, points[from])
	axis := surface.Arc{A: points[from], B: points[to]}
	middle := axis.A.Add(axis.B).Scale(0.5)
	var tubeM, ballM float64
	for i, p := range points {
		pad := padM(i) + roundingM
		tubeM = max(tubeM, math.Sqrt(chordDistance2(axis.A, axis.B, p))+pad)
		ballM = max(ballM, p.Sub(middle).Len()+pad)
	}
	if math.Pi*ballM*ballM < tubeM*(math.Pi*tubeM+2*axis.LenM()) {
		return fitting{ballM, int32(from), int32(to), true}
	}
	return fitting{tubeM, int32(from), int32(to), false}
}

// set takes a fitting, and the points that it was made for.
func (c *Capsule) set(f fitting, points []surface.Point) {
	a, b := points[f.from], points[f.to]
	if f.isBall {
		a = a.Add(b).Scale(0.5)
		b = a
	}
	c.Axis.A, c.Axis.B, c.RadiusM = a, b, f.radiusM
}

func farthest(points []surface.Point, from surface.Point) (best int) {
	best2 := 0.0
	for i, p := range points {
		if distance2 := p.Sub(from).Len2(); distance2 > best2 {
			best, best2 = i, distance2
		}
	}
	return best
}
