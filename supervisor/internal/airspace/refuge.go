package airspace

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// Open ground is looked for along this many bearings, in this many steps at most.
	refugeBearings, refugeSteps = 24, 48
	// A multicopter stays upright on this slope. Each degree more is worth this much further to fly.
	levelDeg, metresPerDegree = 8, 40
	// A slope is measured over twice this distance, and flatter ground is looked for in such steps.
	slopeStepM = 15
	// No slope is worth flying further than this.
	flatterWithinM = 400
)

// NoLandAt returns the distance to the nearest no-land area, which is negative inside one.
func (m *Map) NoLandAt(p orb.Point) geofence.Clearance { return m.NoLand.Between(0, 0).At(p) }

// SlopeDeg returns the slope of the modelled ground, or 0 where there is no model.
func (m *Map) SlopeDeg(p orb.Point) float64 {
	if m.Terrain == nil {
		return 0
	}
	plane := geo.PlaneAt(p)
	rise := func(way geo.Vec) float64 {
		ahead, aheadKnown := m.Terrain.HeightAt(plane.Move(way))
		behind, behindKnown := m.Terrain.HeightAt(plane.Move(way.Scale(-1)))
		if !aheadKnown || !behindKnown {
			return 0
		}
		return float64(ahead-behind) / (2 * slopeStepM)
	}
	return math.Atan(math.Hypot(rise(geo.Vec{East: slopeStepM}), rise(geo.Vec{North: slopeStepM}))) * 180 / math.Pi
}

// Wanted is what a forced landing asks of the ground.
type Wanted struct {
	MarginM float64 // from every no-land area
	WithinM float64
	// WorthM says how far it is worth flying on to avoid landing at a point. With none, the nearest is best.
	WorthM func(orb.Point) float64
}

// Spot is open ground. Its ScoreM is its distance, plus what it is worth to avoid it.
type Spot struct {
	orb.Point
	ScoreM float64
}

// SlopeWorthM returns how far it is worth flying to avoid landing at a point.
func (m *Map) SlopeWorthM(p orb.Point) float64 {
	return min(max(m.SlopeDeg(p)-levelDeg, 0)*metresPerDegree, flatterWithinM)
}

// OpenGround appends the best spot on each bearing from a point. Nothing is known yet of the way there.
func (m *Map) OpenGround(spots []Spot, from orb.Point, wanted Wanted) []Spot {
	for bearing := range refugeBearings {
		east, north := math.Sincos(2 * math.Pi * float64(bearing) / refugeBearings)
		if spot := m.OpenGroundTowards(from, geo.Vec{East: east, North: north}, wanted); geo.Valid(spot.Point) {
			spots = append(spots, spot)
		}
	}
	return spots
}

// OpenGroundTowards returns the best spot in one direction. Its point is not valid if there is none.
func (m *Map) OpenGroundTowards(from orb.Point, direction geo.Vec, wanted Wanted) Spot {
	const leastStepM = 2
	plane, best, alongM := geo.PlaneAt(from), Spot{ScoreM: math.Inf(1)}, 0.0
	for step := 0; step < refugeSteps && alongM < min(best.ScoreM, wanted.WithinM); step++ {
		spot := Spot{plane.Move(direction.Scale(alongM)), alongM}
		if lackM := wanted.MarginM - m.NoLandAt(spot.Point).Metres; lackM > 0 {
			alongM += max(lackM, leastStepM, alongM/20) // nothing within lackM can have the margin
			continue
		}
		if wanted.WorthM != nil {
			spot.ScoreM += wanted.WorthM(spot.Point)
		}
		if alongM += slopeStepM; spot.ScoreM < best.ScoreM {
			best = spot
		}
	}
	return best
}

// RefugeAt returns a site on open ground.
func (m *Map) RefugeAt(p orb.Point) Site {
	return Site{Name: "open ground", Role: Refuge, Ground: geo.Place{Point: p, Height: m.GroundAt(p)}, Approach: anyHeight}
}
