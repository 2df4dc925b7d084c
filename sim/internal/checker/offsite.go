package checker

import (
	"math"
	"slices"
	"time"
)

// A landing this near a site is on it.
const onSiteM = 10

// offSite finds a landing that the supervisor ordered away from every site, with a base in reach.
func (f *Flight) offSite(commands []command) []Finding {
	first := slices.IndexFunc(commands, func(c command) bool { return c.verb == land && f.truthAt(c.SentAt-1).mode() != landing })
	if first < 0 {
		return nil
	}
	at := commands[first].SentAt
	s := f.truthAt(at)
	sites := append([]Site{{At: s.Home}}, f.Sites...)
	onSite := slices.ContainsFunc(sites, func(site Site) bool { return site.At.Sub(s.Position).Len() < site.RadiusM+onSiteM })
	outside := f.airspaceAt(at).SpareM(s.Position, s.HeightM, 0, 0) < 0
	if onSite || outside || f.cannotNavigate(at) || f.owesLanding(at) || f.possibleCauses(0, at, nil)&forPower != 0 {
		return nil
	}
	base, joules := s.Home, f.homeJ(s)
	if other, otherJ := f.otherBaseJ(s, withAllowances); otherJ < joules {
		base, joules = other, otherJ
	}
	if spareS := f.spareS(at, s.Charge-f.uncertainCharge(), f.Limits.ReturnFactor*joules) + f.Limits.Reserve.Seconds(); spareS > 0 {
		return []Finding{finding(OffSite, at, "landed %.0f m from a base, which it could have reached with %.0f s to spare", s.Position.Sub(base).Len(), spareS)}
	}
	return nil
}

// homeJ is the price of a legal way home, or +Inf if none may be flown.
func (f *Flight) homeJ(s *Sample) float64 {
	w := f.allowingForGround(s, f.wayHome(s))
	switch {
	case f.airspaceAt(s.At).LegSpareM(s.Position, s.Home, max(s.HeightM, w.heightM), f.Limits.BufferM, f.Limits.CeilingBufferM) >= 0:
		return f.returnJ(s, w)
	case f.mayFlyLegs(s.At):
		return f.returnJ(s, w.withDetour())
	}
	return math.Inf(1)
}

// mayFlyLegs is false while another program is in control, when repositions are forbidden.
func (f *Flight) mayFlyLegs(at time.Duration) bool { return f.lastAct(at).Kind != StreamsSetpoints }

// cannotNavigate reports whether the position has been lost or in doubt for some seconds, and has not long been back.
func (f *Flight) cannotNavigate(at time.Duration) bool {
	const blindFor = 3 * time.Second
	return slices.ContainsFunc(f.Faults, func(fault Fault) bool {
		lost := fault.Kind == NoGPS || fault.Kind == PoorGPS || fault.Kind == GPSOffset
		return lost && fault.From+blindFor < at && fault.Until > at-4*causeLingers && fault.lasts() > blindFor
	})
}

// owesLanding reports whether a failsafe has begun a landing or been kept from one, which the supervisor must carry out.
func (f *Flight) owesLanding(at time.Duration) bool {
	return slices.ContainsFunc(f.between(0, at), func(e Sample) bool { return e.SkippedLand || e.Failsafe != "" && e.mode() == landing })
}
