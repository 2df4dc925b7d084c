package geofence

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// grazeM is the gap below which a leg touches a boundary, and the least depth
	// reported for one that does.
	grazeM = 0.001
	// depthToleranceM is how closely the deepest point of a breach is sought.
	depthToleranceM = 0.01
)

// keepOutside lowers least to the clearance that a keep-out leaves a short leg.
func keepOutside(zone Zone, leg surface.Arc, least *Clearance) {
	s := zone.Shape
	gapM := s.gapM(leg, max(least.Metres, grazeM))
	if gapM < grazeM {
		gapM = -grazeM
	}
	if s.isCircle() {
		least.lower(-s.probe(leg.At(leg.Foot(s.bound.Axis.A))).metres, zone.Name)
	}
	least.lower(gapM, zone.Name)
	if s.isCircle() || gapM > 0 && !s.contains(leg.A) {
		return
	}
	deepen(leg, least, func(p surface.Point) (reading, string) {
		r := s.probe(p)
		r.metres = -r.metres
		return r, zone.Name
	}, func(part surface.Arc) bool { return s.gapM(part, grazeM) < grazeM })
}

// keepInside lowers least to the clearance that a group of keep-ins leaves a
// short leg, whose ends least already reflects.
func keepInside(group *union, leg surface.Arc, least *Clearance) {
	gapM, zone := group.gapM(leg, max(least.Metres, seamReachM))
	if gapM < grazeM {
		gapM = -grazeM
	}
	if zone != noZone {
		least.lower(gapM, group.zones[zone].Name)
	}
	if least.Metres > seamReachM {
		return
	}
	deepen(leg, least, func(p surface.Point) (reading, string) {
		r, zone := group.innermost(p, math.Inf(1), skipNone)
		if r.metres <= 0 && r.metres > -seamReachM {
			r, zone = group.probe(p) // it may be in a seam
		}
		return r, group.zones[zone].Name
	}, group.touches)
}

// deepen lowers least to the depth of the worst breach on leg, halving the leg
// until no part of it can hold a worse one. The reading of a probe is positive
// where flight is legal, and touches says whether a part meets a boundary.
func deepen(leg surface.Arc, least *Clearance, probe func(surface.Point) (reading, string), touches func(surface.Arc) bool) {
	middle := leg.At(0.5)
	r, zone := probe(middle)
	if r.metres <= 0 {
		least.lower(r.metres, zone)
	} else if !touches(leg) {
		return
	}
	// No point is deeper than its distance from the edge just found, and along a
	// straight leg that distance is greatest at an end.
	deepestM := surface.GroundM(max(r.to.Axis.DistanceM(leg.A), r.to.Axis.DistanceM(leg.B))) - r.to.RadiusM
	if deepestM <= max(-least.Metres, 0)+depthToleranceM || leg.LenM() < depthToleranceM {
		return
	}
	deepen(surface.Arc{A: leg.A, B: middle}, least, probe, touches)
	deepen(surface.Arc{A: middle, B: leg.B}, least, probe, touches)
}
