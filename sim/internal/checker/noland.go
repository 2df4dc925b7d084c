package checker

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// Ground this far outside every no-land area is clear, whatever the wind does to a descent.
const clearOfNoLandM = 15

// noLandM is how far a place is outside the nearest no-land area. It is negative inside one.
func (f *Flight) noLandM(at geo.Vec) float64 {
	leastM := math.Inf(1)
	for i := range f.NoLand {
		leastM = min(leastM, -f.NoLand[i].insideM(at))
	}
	return leastM
}

// forbidsLanding is false at home, which is a base wherever it is.
func (f *Flight) forbidsLanding(at geo.Vec, marginM float64) bool {
	return at.Len() > onSiteM && f.noLandM(at) < marginM
}

// returnsToNoLand reports whether the return under way will land in a no-land area, or within a margin of one.
func (f *Flight) returnsToNoLand(s *Sample, marginM float64) bool {
	r := s.Returning
	return r != nil && r.Lands && f.forbidsLanding(r.Path[len(r.Path)-1].At, marginM)
}

// isLeftOverNoLand reports whether a return that never lands has hovered over a no-land area with nobody taking over.
// It would stay until the pack gave out, and no hold changes that.
func (f *Flight) isLeftOverNoLand(s *Sample) bool {
	return s.Returning != nil && !s.Returning.Lands && f.forbidsLanding(s.Position, 0) && f.hasHovered(s)
}

// noLandLanding is the finding for an aircraft that has just touched down in a no-land area.
func (f *Flight) noLandLanding(fatalFaults []fatalFault, s *Sample, commands []command) Finding {
	found := finding(NoLand, s.At, "landed %.0f m inside a no-land area, with %.0f%% of its charge", -f.noLandM(s.Position), 100*s.Charge)
	descent := f.truthAt(f.since(s.At, func(e *Sample) bool { return e.Landing }))
	act := f.lastAct(s.At)
	switch {
	case slices.ContainsFunc(fatalFaults, func(d fatalFault) bool { return d.covers(s.At, NoLand) }):
		found.Excuse = Unsaveable
	case f.Limits.Observe, f.faulted(descent.At, descent.At, Inhibited), s.Flyer == aircraft.BySticks,
		act.Kind == StreamsSetpoints, // no leg may be flown after another program
		act.Kind != 0 && act.Kind != SelectsMission && !commandedSince(commands, act.At+f.RoundTrip, descent.At):
		found.Excuse = ByPilot
	case descent.Failsafe != "", f.owesLanding(descent.At):
		found.Excuse = ByFailsafe
	case f.cannotNavigate(descent.At), f.faulted(descent.At, s.At, NoGPS, GPSOffset), f.faulted(0, s.At, LostThrust), !f.couldAffordClearGround(descent):
		found.Excuse = Unsaveable
	}
	return found
}

// couldAffordClearGround reports whether the pack could have reached clear ground with the return factor. That is
// judged just after the last surprise, so that dawdling, or entering an area too late, is no excuse.
func (f *Flight) couldAffordClearGround(descent *Sample) bool {
	const noticeTime = 3 * time.Second
	s, doubt := f.truthAt(min(f.lastSurprise(descent.At)+noticeTime, descent.At)), 0.0
	if f.Mistakable || f.faulted(0, descent.At, MisreadPack, NoMonitor, FailingPower) {
		if slices.ContainsFunc(f.between(descent.At-causeLingers, descent.At), func(e Sample) bool { return e.isSagging() }) {
			return false
		}
		s, doubt = descent, f.uncertainCharge()
	}
	return (s.Charge-doubt)*f.packJ(s.At) > f.Limits.ReturnFactor*(1+returnError)*f.clearGroundJ(s)
}

// lastSurprise is the latest time by which the energy, the wind or control had changed without warning.
func (f *Flight) lastSurprise(by time.Duration) time.Duration {
	last := max(f.lastAct(by).At, f.lastChargeLoss(by))
	for _, fault := range f.Faults {
		switch {
		case fault.From > by:
		case fault.Kind == Wind:
			last = max(last, fault.From)
		case slices.Contains([]FaultKind{Deaf, Inhibited, LinkCut, NoSupervisor, NoGPS}, fault.Kind):
			last = max(last, min(fault.Until, by))
		}
	}
	return last
}

// lastChargeLoss is when the charge last fell faster than any load could draw it, or zero.
func (f *Flight) lastChargeLoss(by time.Duration) time.Duration {
	const suddenShare = 0.005
	for i := f.sampleIndex(by); i > 0; i-- {
		if f.Samples[i-1].Charge-f.Samples[i].Charge > suddenShare {
			return f.Samples[i].At
		}
	}
	return 0
}

// clearGroundJ is the energy to land on the nearest clear ground that a legal straight leg reaches, or +Inf.
func (f *Flight) clearGroundJ(s *Sample) float64 {
	const stepM, farthestM, bearings = 5, 2000, 36
	air, leastJ := f.airspaceAt(s.At), math.Inf(1)
	allowedM := min(air.SpareM(s.Position, s.HeightM, f.Limits.BufferM, 0), 0) // no deeper into the buffer than it is
	for radiusM := 0.0; radiusM <= farthestM && math.IsInf(leastJ, 1); radiusM += stepM {
		for i := range bearings {
			east, north := math.Sincos(2 * math.Pi * float64(i) / bearings)
			to := s.Position.Add(geo.Vec{East: east, North: north}.Scale(radiusM))
			if f.noLandM(to) >= clearOfNoLandM && air.LegSpareM(s.Position, to, s.HeightM, f.Limits.BufferM, 0) >= allowedM {
				leastJ = min(leastJ, f.returnJ(s, f.wayTo(s, to)))
			}
		}
	}
	return leastJ
}
