package checker

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// Zone is a shape between two heights above home. A ceiling of zero is none.
type Zone struct {
	aircraft.Shape
	FloorM, CeilingM float64
	Alternative      bool // one of several keep-ins, of which any will do
	// InsideM, if set, replaces Shape's outline: an operator's file may hold any shape.
	InsideM func(geo.Vec) float64
}

// Airspace is where flight is legal, from a time until the next Airspace.
type Airspace struct {
	From     time.Duration
	Zones    []Zone
	CeilingM float64
	// CeilingAGLM is a ceiling that follows the Ground.
	CeilingAGLM float64
	Ground      aircraft.Ground
}

func (f *Flight) airspaceAt(at time.Duration) *Airspace {
	current := &Airspace{}
	for i := range f.Airspace {
		if f.Airspace[i].From <= at {
			current = &f.Airspace[i]
		}
	}
	return current
}

// SpareM returns how far a place is from breaking a sideways or a vertical buffer. With
// both zero it is the clearance, which is negative outside.
func (a *Airspace) SpareM(at geo.Vec, heightM, bufferM, verticalBufferM float64) float64 {
	leastM, bestAlternativeM := math.Inf(1), math.Inf(-1)
	if a.CeilingM > 0 {
		leastM = a.CeilingM - heightM - verticalBufferM
	}
	if a.CeilingAGLM > 0 {
		leastM = min(leastM, a.Ground.HeightM(at)+a.CeilingAGLM-heightM-verticalBufferM)
	}
	for i := range a.Zones {
		z := &a.Zones[i]
		insideM, withinM := z.insideM(at), math.Inf(1)
		if z.CeilingM > 0 {
			withinM = z.CeilingM - heightM
		}
		if z.KeepOut && z.FloorM > 0 {
			withinM = min(withinM, heightM-z.FloorM)
		}
		switch keptInM := min(insideM-bufferM, withinM-verticalBufferM); {
		case z.KeepOut:
			leastM = min(leastM, max(-insideM-bufferM, -withinM-verticalBufferM))
		case z.Alternative:
			bestAlternativeM = max(bestAlternativeM, keptInM)
		default:
			leastM = min(leastM, keptInM)
		}
	}
	if !math.IsInf(bestAlternativeM, -1) {
		leastM = min(leastM, bestAlternativeM)
	}
	return leastM
}

// LegSpareM is the least SpareM along a level leg, to within half a metre.
func (a *Airspace) LegSpareM(from, to geo.Vec, heightM, bufferM, verticalBufferM float64) float64 {
	const groundStepM = 5
	leg := to.Sub(from)
	lengthM, leastM := leg.Len(), a.SpareM(to, heightM, bufferM, verticalBufferM)
	for flownM := 0.0; flownM < lengthM; {
		spareM := a.SpareM(from.Add(leg.Scale(flownM/lengthM)), heightM, bufferM, verticalBufferM)
		leastM = min(leastM, spareM)
		if math.IsInf(spareM, 1) {
			break
		}
		stepM := max(spareM-leastM, 1) // no point within this step can be a new minimum
		if a.CeilingAGLM > 0 {
			stepM = min(stepM, groundStepM) // unless the ground is steep
		}
		flownM += stepM
	}
	return leastM
}

// keepsBufferOn reports whether LegSpareM would be positive. Far from every edge, it takes far fewer steps.
func (a *Airspace) keepsBufferOn(from, to geo.Vec, heightM, bufferM float64) bool {
	if a.CeilingAGLM > 0 { // steep ground allows no long steps
		return a.LegSpareM(from, to, heightM, bufferM, 0) >= 0
	}
	leg := to.Sub(from)
	for flownM := 0.0; flownM < leg.Len(); {
		spareM := a.SpareM(from.Add(leg.Unit().Scale(flownM)), heightM, bufferM, 0)
		if spareM < 0 {
			return false
		}
		flownM += max(spareM, 1)
	}
	return a.SpareM(to, heightM, bufferM, 0) >= 0
}

func (z *Zone) insideM(at geo.Vec) float64 {
	if z.InsideM != nil {
		return z.InsideM(at)
	}
	if len(z.Polygon) == 0 {
		return z.RadiusM - at.Sub(z.Centre).Len()
	}
	nearest2, sign, a := math.Inf(1), -1.0, z.Polygon[len(z.Polygon)-1]
	for _, b := range z.Polygon {
		edge, offset := b.Sub(a), at.Sub(a)
		gap := offset
		if length2 := edge.Dot(edge); length2 > 0 {
			gap = offset.Sub(edge.Scale(min(max(offset.Dot(edge)/length2, 0), 1)))
		}
		nearest2 = min(nearest2, gap.Dot(gap))
		if (a.North > at.North) != (b.North > at.North) && offset.East < edge.East*offset.North/edge.North {
			sign = -sign
		}
		a = b
	}
	return sign * math.Sqrt(nearest2)
}
