package checker

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// Mission is the plan that the aircraft took off with.
type Mission struct {
	Waypoints []aircraft.Waypoint
	Stops     map[int]aircraft.Stop
	// Ending follows the waypoints, and the mission lands under its last point. With none, it returns.
	Ending []aircraft.Waypoint
}

// ahead returns the points still to be flown.
func (m *Mission) ahead(s *Sample) []aircraft.Waypoint {
	return slices.Concat(m.Waypoints[min(s.Passed, len(m.Waypoints)):], m.Ending)
}

// otherBases are where a return may end besides home: the mission's landing, and the sites marked as bases.
func (f *Flight) otherBases() (bases []geo.Vec) {
	if at, lands := f.missionLanding(); lands {
		bases = append(bases, at)
	}
	for _, site := range f.Sites {
		if site.Base && f.noLandM(site.At) > 0 {
			bases = append(bases, site.At)
		}
	}
	return bases
}

// missionLanding returns where the mission lands, if it has a landing of its own and that is allowed.
func (f *Flight) missionLanding() (at geo.Vec, lands bool) {
	if len(f.Mission.Ending) == 0 {
		return at, false
	}
	at = f.Mission.Ending[len(f.Mission.Ending)-1].At
	return at, f.noLandM(at) > 0
}

// wayTo is a straight leg that clears the hills.
func (f *Flight) wayTo(s *Sample, to geo.Vec) way {
	return way{to: to, lengthM: to.Sub(s.Position).Len(), heightM: f.clearingM(s.Position, to), speedMPS: f.Airframe.CruiseMPS}
}

// finishingJ is the energy for the rest of the mission with its stops, or +Inf unless it is being flown to its own landing.
func (f *Flight) finishingJ(s *Sample) float64 {
	landing, lands := f.missionLanding()
	if !lands {
		return math.Inf(1)
	}
	return f.throughJ(s, f.Mission.ahead(s), way{to: landing})
}

// comingHomeJ is the same for a mission with no landing of its own. PX4's comes home level, and Copter's by RTL.
func (f *Flight) comingHomeJ(s *Sample) float64 {
	if len(f.Mission.Ending) > 0 || len(f.Mission.Waypoints) == 0 {
		return math.Inf(1)
	}
	var last way
	if f.Firmware == aircraft.ArduPilot {
		last = way{heightM: f.Airframe.ReturnHeightM, waitS: rtlProfiles[f.Firmware].loiterS}
	}
	return f.throughJ(s, append(f.Mission.ahead(s), aircraft.Waypoint{}), last)
}

// throughJ adds the mission's next points to a way and prices it, or returns +Inf if the mission is not being flown.
func (f *Flight) throughJ(s *Sample, points []aircraft.Waypoint, w way) float64 {
	const cornerS, groundS, verticalMPS = 4, 30, 1.9
	if s.mode() != onMission {
		return math.Inf(1)
	}
	w.speedMPS = f.Airframe.CruiseMPS
	at, in := s.Position, geo.Vec{}
	for i, next := range points {
		leg := next.At.Sub(at)
		if in.Len() > 0 && leg.Len() > 0 {
			w.waitS += cornerS * (1 - in.Unit().Dot(leg.Unit()))
		}
		if stop := f.Mission.Stops[s.Passed+i]; stop.Lands || stop.Places {
			w.waitS += groundS + 2*(next.HeightM-f.Ground.HeightM(next.At))/verticalMPS
		}
		w.lengthM, w.heightM, at, in = w.lengthM+leg.Len(), max(w.heightM, next.HeightM), next.At, leg
	}
	return f.returnJ(s, w)
}

// otherBaseJ returns the base besides home that is cheapest to reach, and its price, which is +Inf with none.
func (f *Flight) otherBaseJ(s *Sample, k knowledge) (base geo.Vec, joules float64) {
	if k == withAllowances && !f.mayFlyLegs(s.At) {
		return base, math.Inf(1)
	}
	base, _ = f.missionLanding()
	joules = f.finishingJ(s)
	for _, to := range f.otherBases() {
		w := f.wayTo(s, to)
		if k == withAllowances {
			w = f.allowingForGroundAhead(s, w)
		}
		if !f.airspaceAt(s.At).keepsBufferOn(s.Position, to, s.HeightM, f.Limits.BufferM+positionErrorM) {
			w = w.withDetour()
		}
		if wayJ := f.returnJ(s, w); wayJ < joules {
			base, joules = to, wayJ
		}
	}
	return base, joules
}

// mayFinish reports whether finishing the mission costs so little more than the best return that it can stand for one.
func (f *Flight) mayFinish(s *Sample, bestJ float64) bool {
	const dearerShare = 0.25
	return min(f.finishingJ(s), f.comingHomeJ(s)) <= (1+dearerShare)*bestJ
}
