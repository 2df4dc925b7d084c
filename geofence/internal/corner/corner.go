// Package corner suggests where a route might turn to get round a boundary. It
// does not know which side is legal: the caller must check every turn and leg.
package corner

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// slackM keeps a leg between two turns beyond the clearance despite rounding.
	slackM = 0.3
	// strayM is added where there is room. PX4 strays 1.2 m from a leg in still air, its estimate's error included.
	strayM = 1.7
	// A bend of up to sharpest gets one turn, and a run of bends up to gentlest.
	sharpest = 100 * math.Pi / 180
	gentlest = 62 * math.Pi / 180
	// asideM is how far from a curve it is worth flying to save a turn.
	asideM = 150
	// finest is the angle between the turns that hug a bend in a tight place.
	finest = 30 * math.Pi / 180
	// straight is the angle below which a bend needs no turn.
	straight = 1e-3
	// leeway widens the directions in which a turn is of use.
	leeway = 10 * math.Pi / 180
)

// Turn is a place to turn.
type Turn struct {
	At    surface.Point
	SizeM float64 // of the boundary that it serves
	out   surface.Point
	sine  float64
}

// Serves reports whether a leg in a direction, of length 1, goes round the
// boundary here rather than towards or away from it.
func (t *Turn) Serves(direction surface.Point) bool { return math.Abs(direction.Dot(t.out)) <= t.sine }

// Finder collects the turns for one clearance.
type Finder struct {
	ClearanceM float64
	Clear      func(leg surface.Arc) bool // whether a leg, or a spot, has the clearance
	Turns      []Turn
}

// Ring adds the turns outside every bend of a closed line. Bends that follow one
// another round a curve share a turn where there is room.
func (f *Finder) Ring(sides []Side) {
	side := func(i int) Side { return sides[i%len(sides)] }
	for first := 0; first < len(sides); {
		last, angle := first+1, bend(side(first), side(first+1))
		for last < len(sides) {
			next := bend(side(last), side(last+1))
			if next*angle <= 0 || math.Abs(angle+next) > gentlest {
				break
			}
			last, angle = last+1, angle+next
		}
		for last > first+1 && !f.curve(side(first), side(last), sides[first+1:last]) {
			last = (first + last + 1) / 2
		}
		if last == first+1 {
			f.Bend(side(first), side(last))
		}
		first = last
	}
}

// curve adds one turn for all the bends from in to out, if that shuts no gap.
func (f *Finder) curve(in, out Side, between []Side) bool {
	angle := bend(in, out)
	if math.Abs(angle) < straight {
		return false
	}
	a, b := f.beside(in, in.B, angle), f.beside(out, out.A, angle)
	at, sizeM := meet(a, b).At, in.LenM()+out.LenM()+out.A.Sub(in.B).Len()
	awayM := math.Inf(1)
	for _, side := range between {
		awayM = min(awayM, side.DistanceM(at))
	}
	if awayM > asideM+sizeM/20 || !f.areClear(a, b) {
		return false
	}
	f.add(a, b, sizeM)
	return true
}

// areClear reports whether two lines have the clearance, from their feet to where they cross.
func (f *Finder) areClear(a, b line) bool {
	at := meet(a, b).At
	return f.Clear(surface.Arc{A: at, B: a.foot()}) && f.Clear(surface.Arc{A: at, B: b.foot()})
}

// add adds the turn where two lines cross, or one further out if there is room to stray.
func (f *Finder) add(a, b line, sizeM float64) {
	if f.areClear(a.widened(), b.widened()) {
		a, b = a.widened(), b.widened()
	}
	t := meet(a, b)
	t.SizeM = sizeM
	f.Turns = append(f.Turns, t)
}

// Bend adds the turns outside the bend from one side to the next: as few as there
// is room for.
func (f *Finder) Bend(in, out Side) {
	angle := bend(in, out)
	if math.Abs(angle) < straight {
		return
	}
	a, b := f.beside(in, in.B, angle), f.beside(out, in.B, angle)
	offsetM, up := max(a.offsetM, b.offsetM), in.B.Up().Resize(1)
	for _, step := range [...]float64{sharpest, finest} {
		n, added := int(math.Ceil(math.Abs(angle)/step)), 0
		facing := func(i int) line {
			sin, cos := math.Sincos(angle * float64(i) / float64(n))
			return line{in.B, a.normal.Scale(cos).Add(up.Cross(a.normal).Scale(sin)), offsetM}
		}
		for i := range n {
			if from, to := facing(i), facing(i+1); f.Clear(surface.Spot(meet(from, to).At)) {
				f.add(from, to, in.LenM()+out.LenM())
				added++
			}
		}
		if added == n || math.Abs(angle) <= finest {
			return
		}
	}
}

// Around adds the corners of an octagon that holds a whole ring, which is the way
// round a ragged one with the fewest turns.
func (f *Finder) Around(sides []Side) {
	var lines [8]line
	east, north := sides[0].A.Up().Level()
	for i := range lines {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(lines)))
		normal, reachM := east.Resize(cos).Add(north.Resize(sin)), math.Inf(-1)
		for _, side := range sides {
			for _, p := range [...]surface.Point{side.A, side.B} {
				bulgeM := max(side.leftM, side.rightM)
				if m := p.Sub(sides[0].A).Dot(normal) + bulgeM; m > reachM {
					reachM, lines[i] = m, line{p, normal, bulgeM + f.ClearanceM + slackM}
				}
			}
		}
	}
	for i := range lines {
		if a, b := lines[i], lines[(i+1)%len(lines)]; f.Clear(surface.Spot(meet(a, b).At)) {
			f.add(a, b, a.from.Sub(lines[(i+4)%len(lines)].from).Len())
		}
	}
}

// bend returns the angle from one side to the next, positive to the left.
func bend(in, out Side) float64 {
	u, v := in.B.Sub(in.A), out.B.Sub(out.A)
	return math.Atan2(u.Cross(v).Dot(in.B.Up().Resize(1)), u.Dot(v))
}

// line runs at right angles to a normal of length 1, at an offset from a point.
type line struct {
	from, normal surface.Point
	offsetM      float64
}

func (l line) foot() surface.Point { return l.from.Add(l.normal.Scale(l.offsetM)) }
func (l line) widened() line       { return line{l.from, l.normal, l.offsetM + strayM} }

// beside returns the line that clears a side, at one end, on the outside of a bend.
func (f *Finder) beside(s Side, end surface.Point, angle float64) line {
	left := end.Up().Cross(s.B.Sub(s.A)).Resize(1)
	if angle > 0 {
		return line{end, left.Scale(-1), s.rightM + f.ClearanceM + slackM}
	}
	return line{end, left, s.leftM + f.ClearanceM + slackM}
}

// meet returns the turn where two lines cross.
func meet(a, b line) Turn {
	cos := a.normal.Dot(b.normal)
	along := b.normal.Sub(a.normal.Scale(cos))
	at := a.foot().Add(along.Scale(b.foot().Sub(a.foot()).Dot(b.normal) / along.Len2()))
	return Turn{At: at.Settle(), out: a.normal.Add(b.normal).Resize(1), sine: math.Sin(math.Acos(cos)/2 + leeway)}
}
