package checker

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

const (
	// A file at one arc-second misses a smooth hill by up to this.
	gridErrorM = 3
	// With no knowledge of the ground, nothing may descend further than this for a ceiling.
	blindDescentM = 10
)

// isBlind reports whether the supervisor had no terrain file, and was not told that the ground is flat.
func (f *Flight) isBlind() bool { return !f.Limits.TerrainKnown && !f.Limits.Flat }

// descendsBlind reports whether nothing had shown the ground under a reposition. Copter's own terrain data shows it
// straight below the aircraft, and then the descent must keep some of the clearance.
func (f *Flight) descendsBlind(c *command) bool {
	const straightDownM = 5
	report := c.view.terrain.message
	isShown := report != nil && report.Spacing > 0 && c.to.At.Sub(f.truthAt(c.SentAt).Position).Len() < straightDownM
	return f.isBlind() && !(isShown && c.to.HeightM-f.Ground.HeightM(c.to.At) > f.Limits.ClearanceM/2-gridErrorM)
}

// clearingM is the height at which a straight leg clears the hills. Level ground asks for none.
func (f *Flight) clearingM(from, to geo.Vec) float64 {
	if f.Ground == nil {
		return 0
	}
	return f.Ground.HighestM(from, to) + f.Limits.ClearanceM
}

// flownHeightM is the greatest height flown so far over the stretch between the aircraft and home.
func (f *Flight) flownHeightM(s *Sample) float64 {
	const stride, besideM = 10, 30
	heightM, reachM := s.HeightM, s.Position.Len()+besideM
	for i := f.sampleIndex(s.At); i >= 0; i -= stride {
		if e := &f.Samples[i]; e.HeightM > heightM && e.Position.Len() <= reachM {
			heightM = e.HeightM
		}
	}
	return heightM
}

// allowingForGround raises a way to the height that a supervisor may choose, given what it knows.
func (f *Flight) allowingForGround(s *Sample, w way) way {
	switch {
	case f.isBlind():
		w.heightM = max(w.heightM, f.flownHeightM(s))
	case f.Ground != nil:
		w.heightM += gridErrorM
	}
	return w
}

// allowingForGroundAhead is allowingForGround for a base other than home, where any part of the mission may lie between.
func (f *Flight) allowingForGroundAhead(s *Sample, w way) way {
	if f.isBlind() {
		for _, next := range slices.Concat(f.Mission.Waypoints, f.Mission.Ending) {
			w.heightM = max(w.heightM, next.HeightM)
		}
	}
	return f.allowingForGround(s, w)
}

// routeAGLM is the least height above the ground on the legs of a route, without its climbs and descents.
func (f *Flight) routeAGLM(s *Sample, route *aircraft.Route) float64 {
	const legM = 5
	at, leastM := aircraft.Waypoint{At: s.Position, HeightM: s.HeightM}, math.Inf(1)
	for _, next := range route.Path {
		if next.At.Sub(at.At).Len() > legM {
			leastM = min(leastM, f.Ground.LeastAGLM(at, next))
		}
		at = next
	}
	return leastM
}

// returnsLow reports whether the return under way passes within the clearance and a margin of a hill, or ends by
// descending to a hover that is under the ground.
func (f *Flight) returnsLow(s *Sample, marginM float64) bool {
	route := s.Returning
	if f.Ground == nil || route == nil || len(route.Path) == 0 {
		return false
	}
	end := route.Path[len(route.Path)-1]
	return f.routeAGLM(s, route) < f.Limits.ClearanceM+marginM || !route.Lands && end.HeightM < f.Ground.HeightM(end.At)+marginM
}

// returnsBelowTrack reports whether the return under way is lower than a blind supervisor would fly it.
func (f *Flight) returnsBelowTrack(s *Sample) bool {
	if !f.isBlind() || s.Returning == nil || s.Landing {
		return false
	}
	heightM := s.HeightM
	for _, next := range s.Returning.Path {
		heightM = max(heightM, next.HeightM)
	}
	return heightM < f.flownHeightM(s)-positionErrorM
}

// fliesLow reports whether the aircraft is under way within the clearance and a margin of a hill, or
// would be before it could stop.
func (f *Flight) fliesLow(s *Sample, marginM float64) bool {
	return f.aglAheadM(s, f.stopRunS(s)) < f.Limits.ClearanceM+marginM
}

// isOnCollisionCourse reports whether the aircraft would graze a hill within three stopping distances, or
// before the silence that follows a takeover could end. Its present acceleration goes on for a second.
func (f *Flight) isOnCollisionCourse(s *Sample) bool {
	const grazingM = 3 // a leg that passes this near may be held
	runS, gathering := max(3*f.stopRunS(s), overruledSilence.Seconds()), *s
	gathering.Velocity = s.Velocity.Add(s.Velocity.Sub(f.truthAt(s.At - time.Second).Velocity))
	return min(f.aglAheadM(s, runS), f.aglAheadM(&gathering, runS)) < grazingM+gridErrorM
}

// stopRunS is the stopping distance, as time at the present speed.
func (f *Flight) stopRunS(s *Sample) float64 {
	return (reaction + f.RoundTrip).Seconds() + f.Brakes.LagS + s.Velocity.Len()/(2*f.Brakes.MPS2)
}

// aglAheadM is the least height above the hills for so long straight on. It is +Inf unless the aircraft is under way.
func (f *Flight) aglAheadM(s *Sample, runS float64) float64 {
	const underWayMPS = 2
	if f.Ground == nil || !s.Airborne || s.Landing || s.Velocity.Len() < underWayMPS {
		return math.Inf(1)
	}
	stop := aircraft.Waypoint{At: s.Position.Add(s.Velocity.Scale(runS)), HeightM: s.HeightM + s.ClimbMPS*runS}
	return f.Ground.LeastAGLM(aircraft.Waypoint{At: s.Position, HeightM: s.HeightM}, stop)
}

// meetsTerrain reports whether the flight struck a hill, or came within the clearance and a margin of one.
func (f *Flight) meetsTerrain(marginM float64) bool {
	for at := f.Samples[0].At; f.Ground != nil && at < f.end(); at += time.Second {
		if s := f.truthAt(at); f.fliesLow(s, marginM) || f.returnsLow(s, marginM) {
			return true
		}
	}
	return f.Samples[len(f.Samples)-1].Struck
}

// terrainCauses returns what the ground, or ignorance of it, may have called for in a span.
func (f *Flight) terrainCauses(from, until time.Duration) (set causes) {
	for at := until; at >= max(from, 0); at -= time.Second {
		s := f.truthAt(at)
		if f.fliesLow(s, gridErrorM) || f.Limits.TerrainKnown && f.isOnCollisionCourse(s) {
			set |= forTerrain
		}
		if f.returnsLow(s, gridErrorM) {
			set |= forLowReturn
		}
	}
	// A return that is stopped at once falls between those seconds.
	span := f.between(from, until)
	for i := 1; i < len(span); i++ {
		if span[i-1].Returning == nil && f.returnsLow(&span[i], gridErrorM) {
			set |= forLowReturn
		}
	}
	return set
}

// answersBlindRule reports whether a command came during a return that was below the track flown.
func (f *Flight) answersBlindRule(c *command) bool {
	return slices.ContainsFunc(f.between(c.SentAt-causeLingers, c.SentAt), func(s Sample) bool { return f.returnsBelowTrack(&s) })
}

// strike is the finding for an aircraft that has just hit a hill. A supervisor with no file cannot see
// a hill ahead of someone else's manoeuvre, so it answers only for those that it had a hand in.
func (f *Flight) strike(fatalFaults []fatalFault, before, s *Sample, commands []command) Finding {
	found := finding(Strike, s.At, "hit the ground at %.1f m/s, %.0f m from home and %.0f m above it", s.TouchdownMPS, s.Position.Len(), s.HeightM)
	if found.Excuse = f.excuse(fatalFaults, s, commands, Crash); found.Excuse != "" || f.Limits.TerrainKnown {
		return found
	}
	act := f.lastAct(s.At)
	switch {
	case before.Failsafe != "" && !commandedSince(commands, f.since(before.At, func(e *Sample) bool { return e.Failsafe != "" }), s.At):
		found.Excuse = ByFailsafe
	case act.Kind != 0 && act.Kind != SelectsMission && !commandedSince(commands, act.At, s.At):
		found.Excuse = ByPilot
	}
	return found
}

// slopedLegSpareM is the least SpareM on a leg. A ceiling above the ground is measured along the
// leg's slope, and every other limit at the height of its end.
func (a *Airspace) slopedLegSpareM(from, to aircraft.Waypoint) float64 {
	level := *a
	level.CeilingAGLM = 0
	spareM := level.LegSpareM(from.At, to.At, to.HeightM, 0, 0)
	if a.CeilingAGLM == 0 {
		return spareM
	}
	// Upside down, the greatest height above the ground is the least.
	inverted := aircraft.Ground(func(at geo.Vec) float64 { return -a.Ground.HeightM(at) })
	from.HeightM, to.HeightM = -from.HeightM, -to.HeightM
	return min(spareM, a.CeilingAGLM+inverted.LeastAGLM(from, to))
}

// mustDescendOnTheWay reports whether level flight to some site would enter the buffer under a ceiling that follows the ground.
func (f *Flight) mustDescendOnTheWay(air *Airspace, s *Sample, slackM float64) bool {
	above := Airspace{CeilingAGLM: air.CeilingAGLM, Ground: air.Ground}
	from := aircraft.Waypoint{At: s.Position, HeightM: s.HeightM}
	return air.CeilingAGLM > 0 && slices.ContainsFunc(append([]Site{{}}, f.Sites...), func(site Site) bool {
		return above.slopedLegSpareM(from, aircraft.Waypoint{At: site.At, HeightM: s.HeightM}) < f.Limits.CeilingBufferM+slackM
	})
}
