package scenario

import "github.com/flightwarden/flightwarden/geofence/geo"

// takeOff tracks the climb from the ground, which lasts until the aircraft levels off or moves away.
type takeOff struct {
	from geo.Vec
	over bool
}

// measureAGL keeps the extremes of height above the ground, leaving out take-off, stops and final descent.
func (r *runner) measureAGL(s Sample) {
	const awayM, clearM, levelMPS, hoverMPS = 5, 1, 0.1, 1
	if !s.Airborne {
		if r.takeOff = (takeOff{from: s.Position}); s.Struck {
			r.LowestAGLM = min(r.LowestAGLM, 0)
		}
		return
	}
	r.takeOff.over = r.takeOff.over || s.Position.Sub(r.takeOff.from).Len() > awayM || s.AGLM() > clearM && s.ClimbMPS < levelMPS
	if !r.takeOff.over || s.Landing || s.AtStop {
		return
	}
	r.HighestAGLM = max(r.HighestAGLM, s.AGLM())
	// A return comes part of the way down over its site before the autopilot calls it a landing.
	if overSite := (s.Mode == "Return" || s.Mode == "RTL") && s.Velocity.Len() < hoverMPS; !overSite {
		r.LowestAGLM = min(r.LowestAGLM, s.AGLM())
	}
}
