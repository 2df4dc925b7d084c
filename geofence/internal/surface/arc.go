package surface

import "math"

// MaxArcM is the length up to which an Arc is within 1 mm of the geodesic.
const MaxArcM = 2000

// Arc is the path over the ground from A to B, in the plane through the Earth's
// centre. A and B may be the same. Its distances are chords: see GroundM.
type Arc struct{ A, B Point }

// Spot returns the arc that goes nowhere from p.
func Spot(p Point) Arc { return Arc{p, p} }

// LenM returns the length of the chord.
func (a Arc) LenM() float64 { return a.B.Sub(a.A).Len() }

// SagM bounds how far the arc rises above its chord.
func (a Arc) SagM() float64 { return SagM(a.A, a.B) }

// SagM is [Arc.SagM] for a loop that would otherwise spend its time making arcs.
func SagM(from, to Point) float64 { return to.Sub(from).Len2() * (1 / (7.9 * meanRadiusM)) }

// Halves splits the geodesic between a's ends, which may be far apart.
func (a Arc) Halves() (first, second Arc) {
	middle := a.A.Add(a.B).Scale(0.5).Settle()
	return Arc{a.A, middle}, Arc{middle, a.B}
}

// AppendGeodesic appends points along the geodesic after A, up to and including
// B, at most MaxArcM apart.
func (a Arc) AppendGeodesic(points []Point) []Point {
	if a.LenM() <= MaxArcM {
		return append(points, a.B)
	}
	first, second := a.Halves()
	return second.AppendGeodesic(first.AppendGeodesic(points))
}

// At returns the point a fraction t of the way along.
func (a Arc) At(t float64) Point {
	chord := a.B.Sub(a.A)
	lift := t * (1 - t) * chord.Len2() * (1 / (2 * meanRadiusM * meanRadiusM))
	return a.A.Add(chord.Scale(t)).Scale(1 + lift)
}

// Foot returns the fraction of the way along at which the chord is nearest p.
func (a Arc) Foot(p Point) float64 {
	chord := a.B.Sub(a.A)
	along, length2 := p.Sub(a.A).Dot(chord), chord.Len2()
	switch {
	case along <= 0:
		return 0
	case along >= length2:
		return 1
	}
	return along / length2
}

// DistanceM returns the distance from p to the nearest point of the arc.
func (a Arc) DistanceM(p Point) float64 { return math.Sqrt(a.distance2(p)) }

func (a Arc) distance2(p Point) float64 { return a.At(a.Foot(p)).Sub(p).Len2() }

// GapM returns the least distance between two arcs, which is 0 if they cross.
func (a Arc) GapM(b Arc) float64 {
	if b.A == b.B {
		return a.DistanceM(b.A)
	}
	if _, crosses := a.Crossing(b); crosses {
		return 0
	}
	return math.Sqrt(min(a.distance2(b.A), a.distance2(b.B), b.distance2(a.A), b.distance2(a.B)))
}

// Left returns a level vector, of no set length, pointing to the arc's left.
func (a Arc) Left() Point { return a.A.Cross(a.B.Sub(a.A)) }

// Crossing returns the fraction of the way along a at which b passes from one
// side of it to the other. Arcs that only touch do not cross.
func (a Arc) Crossing(b Arc) (t float64, crosses bool) {
	if _, ok := b.passes(a); !ok || a.A.Dot(b.A) < 0 {
		return 0, false
	}
	return a.passes(b)
}

// passes finds where a goes through the plane of b.
func (a Arc) passes(b Arc) (t float64, ok bool) {
	const roundingM = 1e-6 // keeps arcs on one line from crossing by chance
	left := b.Left()
	from, to := a.A.Sub(b.A).Dot(left), a.B.Sub(b.A).Dot(left)
	if from*to >= 0 || min(from*from, to*to) < roundingM*roundingM*left.Len2() {
		return 0, false
	}
	return from / (from - to), true
}
