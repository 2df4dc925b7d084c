package geofence

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// easeM is how much nearer a boundary a leg may come than its cramped end is.
	easeM = 0.5
	// squeezeCostM is the detour worth flying so that a leg from a cramped end keeps
	// its clearance from all but the boundary beside that end.
	squeezeCostM = 1000
	sectors      = 64
)

// end is a legal place at which legs start or stop.
type end struct {
	at    surface.Point
	needM float64 // the clearance that its legs must keep
}

// visibility tells whether legs keep their clearance in a layer. Unlike Layer.Along it
// stops at the first boundary that is too near.
type visibility struct {
	layer      Layer
	clearanceM float64
	// walls holds what last blocked a leg in each direction. Legs are tried in fans
	// from one point, so it usually blocks the next too.
	walls [sectors]index.Capsule
}

func (v *visibility) endAt(p surface.Point) (e end, legal bool) {
	m := v.layer.at(p).Metres
	if m >= v.clearanceM+grazeM {
		return end{p, v.clearanceM}, true
	}
	return end{p, max(m-easeM, m/2, grazeM)}, m > grazeM
}

func (v *visibility) roomy(p surface.Point) end { return end{p, v.clearanceM} }

// isClear reports whether a leg that may start anywhere has the full clearance.
func (v *visibility) isClear(leg surface.Arc) bool {
	return v.layer.at(leg.A).Metres > v.clearanceM && (leg.A == leg.B || !math.IsInf(v.costM(v.roomy(leg.A), v.roomy(leg.B)), 1))
}

// costM returns the length of a leg, plus squeezeCostM if it is legal only because
// an end is cramped, or +Inf if it is not legal.
func (v *visibility) costM(from, to end) float64 {
	leg, leastM := surface.Arc{A: from.at, B: to.at}, min(from.needM, to.needM)
	wall := &v.walls[sectorOf(leg)]
	if leg.LenM() > maxLegM || wall.GapM(&index.Capsule{Axis: leg}) < leastM-grazeM {
		return math.Inf(1)
	}
	p := passage{visibility: v, ends: [2]end{from, to}, leastM: leastM}
	switch p.follow(leg); {
	case p.blocked:
		*wall = p.wall
		return math.Inf(1)
	case p.squeezed:
		return leg.LenM() + squeezeCostM
	}
	return leg.LenM()
}

// sectorOf sorts legs roughly by direction.
func sectorOf(leg surface.Arc) int {
	east, north := leg.A.Level()
	chord := leg.B.Sub(leg.A)
	x, y := chord.Dot(east)*leg.A.Len(), chord.Dot(north)
	sector := int((x/(math.Abs(x)+math.Abs(y)+grazeM) + 1) * (sectors/4 - 0.01))
	if y < 0 {
		sector += sectors / 2
	}
	return sector
}

// passage is the check of one leg. Its ends are legal, so it is if it stays off
// every boundary.
type passage struct {
	*visibility
	ends              [2]end
	leastM            float64
	part              index.Capsule
	blocked, squeezed bool
	wall              index.Capsule
}

func (p *passage) reachM() float64 {
	if p.blocked {
		return math.Inf(-1)
	}
	return p.clearanceM
}

func (p *passage) follow(leg surface.Arc) {
	if p.blocked {
		return
	}
	if leg.LenM() > surface.MaxArcM {
		first, second := leg.Halves()
		p.follow(first)
		p.follow(second)
		return
	}
	p.part = index.Around(leg)
	a := p.layer.airspace
	a.keepOut.tree.Near(&p.part, p.reachM(), func(i int) float64 {
		if !p.layer.misses(i) {
			p.passShape(a.keepOut.zones[i].Shape, true)
		}
		return p.reachM()
	})
	for _, s := range a.keepIn {
		if s.area == nil || !s.meets(p.layer.low, p.layer.high) {
			continue
		}
		s.area.border.Near(&p.part, p.reachM(), func(i int) float64 {
			if part := s.area.outline[i]; part.chain != nil {
				p.passChain(part.chain)
			} else {
				p.passShape(s.area.zones[part.zone].Shape, false)
			}
			return p.reachM()
		})
	}
}

func (p *passage) passShape(s *Shape, isKeepOut bool) {
	if !s.isCircle() {
		s.tree.Near(&p.part, p.reachM(), func(i int) float64 { return p.passChain(s.rings[i]) })
		return
	}
	gapM := s.gapM(p.part.Axis, p.clearanceM)
	p.pass(gapM, func(at surface.Point) float64 { return math.Abs(s.probe(at).metres) })
	if p.blocked && isKeepOut { // a wall's radius is a chord
		p.wall = index.Capsule{Axis: s.bound.Axis, RadiusM: 2*s.bound.RadiusM - surface.GroundM(s.bound.RadiusM)}
	}
}

func (p *passage) passChain(chain *index.Chain) (reachM float64) {
	return chain.Near(&p.part, p.reachM(), func(edge surface.Arc) float64 {
		if !p.blocked {
			if p.pass(edge.GapM(p.part.Axis), edge.DistanceM); p.blocked {
				p.wall = index.Capsule{Axis: edge}
			}
		}
		return p.reachM()
	})
}

// pass judges a piece of boundary that comes within gapM of the leg.
func (p *passage) pass(gapM float64, distanceM func(surface.Point) float64) {
	switch {
	case gapM >= p.clearanceM:
	case gapM < p.leastM:
		p.blocked = true
	default:
		excused := func(e end) bool { return gapM >= e.needM && distanceM(e.at) < 3*p.clearanceM }
		p.squeezed = p.squeezed || !excused(p.ends[0]) && !excused(p.ends[1])
	}
}
