package aircraft

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Ground gives the height of the ground above home, and is zero at home. A nil Ground is level.
type Ground func(geo.Vec) (heightM float64)

// HeightM returns the ground's height at a place.
func (g Ground) HeightM(at geo.Vec) float64 {
	if g == nil {
		return 0
	}
	return g(at)
}

// HighestM returns the highest ground under a straight leg.
func (g Ground) HighestM(from, to geo.Vec) float64 {
	return -g.LeastAGLM(Waypoint{At: from}, Waypoint{At: to})
}

// LeastAGLM returns the least height above the ground along a straight leg, which may slope.
func (g Ground) LeastAGLM(from, to Waypoint) float64 {
	const everyM = 5
	leg, leastM := to.At.Sub(from.At), math.Inf(1)
	pieces := max(math.Ceil(leg.Len()/everyM), 1)
	for i := 0.0; i <= pieces; i++ {
		leastM = min(leastM, from.HeightM+(to.HeightM-from.HeightM)*i/pieces-g.HeightM(from.At.Add(leg.Scale(i/pieces))))
	}
	return leastM
}

// AGLM returns the height above the ground.
func (t Truth) AGLM() float64 { return t.HeightM - t.GroundM }

// An aircraft that is not landing survives meeting the ground at nudgeMPS, and one that is at hardLandingMPS.
const nudgeMPS, hardLandingMPS = 1, 4

// followGround looks up the ground after a sideways move, which may have run into a slope.
func (b *body) followGround() {
	wasM := b.groundM
	b.groundM = b.ground.HeightM(b.position)
	switch {
	case b.airborne():
	case b.climbMPS > 0 && b.velocity.Len() < nudgeMPS: // lifting off a slope, the skids slide up it
		b.heightM += b.groundM - wasM
	default:
		b.touchdownMPS = math.Hypot(b.velocity.Len(), b.climbMPS)
		b.rest()
	}
}

// detectStrike judges a touchdown under power. A wreck is disarmed, and never flies again.
func (a *Aircraft) detectStrike() {
	limitMPS := float64(nudgeMPS)
	if a.nav.current().landing() || a.firmware.flyer() == BySticks {
		limitMPS = hardLandingMPS
	}
	if a.spec.Ground != nil && a.body.touchdownMPS > limitMPS {
		a.struck = true
		a.nav.follow() // so that it does not count as the mission's landing
		a.disarm()
	}
}
