package airspace

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

// CheckedPoints is how many points of the autopilot's terrain data are kept.
const CheckedPoints = 64

const (
	// A checked point counts for legs that pass this near, as the way home moves with the aircraft.
	checkedReachM = 100
	// The track is sampled each time that it has moved this far over the ground.
	flownStepM = 10
	// No sound flight passes this near the ground, so an aircraft may always come down by this much.
	sureDescentM = 10
	// Rings store altitudes plus this, so that 0 can stand for none.
	ringOffsetM = 1000
)

// Flown is what the flight so far has shown to be clear of the ground, for where there is no terrain model.
// It has the greatest altitude flown in each ring around the take-off, as a return seldom retraces the track.
// Ring n begins n² metres out, so the last takes all beyond 65 km.
type Flown struct {
	Centre orb.Point  `json:"centre"`
	Rings  [256]int16 `json:"rings"`
	// Destination is where the mission that is being flown lands, and Ahead the greatest altitude that it plans on the way.
	Destination orb.Point `json:"destination,omitzero"`
	Ahead       geo.AMSL  `json:"ahead_amsl_m,omitzero"`

	last geo.Place
	// planned has the greatest altitude of the mission's legs that reach in as far as each ring.
	planned [256]int16
	mission *mavlink.Item // a new mission is a new slice
	// checked has the latest points for which the autopilot gave the ground, and clearance is kept over them.
	checked   [CheckedPoints]geo.Place
	checks    int
	clearance geo.AMSL
}

// NoteChecked takes the ground at a point that the aircraft may not have flown over, and the height that clears it.
func (f *Flown) NoteChecked(ground geo.Place, clearance geo.AMSL) {
	f.checked[f.checks%CheckedPoints], f.clearance = ground, clearance
	f.checks++
}

// Unchecked returns what the flight itself has shown. A checked point counts for a wide strip, and says nothing against a track that passed beside it.
func (f *Flown) Unchecked() Flown {
	flown := *f
	flown.checks = 0
	return flown
}

// HighestChecked returns the highest ground that the autopilot gave under a leg, or -Inf. It reports false if some
// stretch of the leg has not been checked.
func (f *Flown) HighestChecked(from, to orb.Point) (highest geo.AMSL, known bool) {
	way := geo.Offset(from, to)
	if highest = geo.AMSL(math.Inf(-1)); f == nil {
		return highest, false
	}
	var seen [CheckedPoints + 1]bool // one more than can be seen, for a leg that is too long
	stretches := min(int(way.Len()/checkedReachM)+1, len(seen))
	for _, ground := range f.checked[:min(f.checks, CheckedPoints)] {
		off := geo.Offset(from, ground.Point)
		if alongM := off.Dot(way.Unit()); alongM >= 0 && alongM < way.Len() && math.Abs(off.Cross(way.Unit())) < legHalfWidthM {
			highest, seen[int(alongM/way.Len()*float64(stretches))] = max(highest, ground.Height), true
		}
	}
	return highest, !slices.Contains(seen[:stretches], false)
}

// Follow takes a position. Shown is an altitude that it shows to be clear: its own, or a lower one if the
// ground under it is known. -Inf adds nothing, as for a climb of ours.
func (f *Flown) Follow(here geo.Place, shown geo.AMSL) {
	if !geo.Valid(f.Centre) {
		f.Centre = here.Point
	}
	if !geo.Valid(f.last.Point) {
		f.last = here
	}
	if geo.DistanceM(f.last.Point, here.Point) < flownStepM {
		f.last.Height = min(f.last.Height, here.Height)
		return
	}
	// The lower end counts, so that a climb on the spot says nothing of the ground.
	if height := min(f.last.Height, shown); height > -ringOffsetM {
		f.NoteLeg(f.last.Point, here.Point, height)
	}
	f.last = here
}

// NoteLeg takes an altitude that clears a leg. It comes after the first Follow.
func (f *Flown) NoteLeg(from, to orb.Point, height geo.AMSL) {
	first, second := f.ring(geo.DistanceM(f.Centre, from)), f.ring(geo.DistanceM(f.Centre, to))
	for i := min(first, second); i <= max(first, second); i++ {
		f.Rings[i] = max(f.Rings[i], ringValue(height))
	}
}

func ringValue(height geo.AMSL) int16 {
	return int16(min(math.Round(float64(height))+ringOffsetM, math.MaxInt16))
}

// gapM returns the distance from a point to a leg, which is given as its start and its run.
func gapM(p, from orb.Point, way geo.Vec) float64 {
	off := geo.Offset(from, p)
	return off.Sub(way.Unit().Scale(min(max(off.Dot(way.Unit()), 0), way.Len()))).Len()
}

func (f *Flown) ring(fromCentreM float64) int {
	return min(int(math.Sqrt(fromCentreM)), len(f.Rings)-1)
}

// Over returns the greatest altitude flown at the distances from take-off that a leg covers, or that a checked
// point beside it calls for. Beyond all that has been flown, the altitudes that a one-way mission plans that far out count too.
// With none it is -Inf.
func (f *Flown) Over(from, to orb.Point) geo.AMSL {
	highest := geo.AMSL(math.Inf(-1))
	if f == nil || !geo.Valid(f.Centre) {
		return highest
	}
	way := geo.Offset(from, to)
	farthest := f.ring(max(geo.DistanceM(f.Centre, from), geo.DistanceM(f.Centre, to)))
	if ring := slices.Max(f.Rings[min(f.ring(gapM(f.Centre, from, way)), farthest) : farthest+1]); ring > 0 {
		highest = geo.AMSL(ring - ringOffsetM)
	}
	const beyondM = 30 // a shorter way has no room for a hill
	if geo.Valid(f.Destination) && f.Rings[farthest] == 0 && geo.DistanceM(f.Centre, to) > geo.DistanceM(f.Centre, from)+beyondM {
		// The mission may meet a slope at a slant, so it counts for as far again as the leg is long.
		ahead := f.Ahead
		if ring := f.planned[f.ring(geo.DistanceM(f.Centre, to)+way.Len())]; ring > 0 {
			ahead = min(ahead, geo.AMSL(ring-ringOffsetM))
		}
		highest = max(highest, ahead)
	}
	for _, ground := range f.checked[:min(f.checks, CheckedPoints)] {
		if safe := ground.Height + f.clearance; safe > highest && gapM(ground.Point, from, way) < checkedReachM {
			highest = safe
		}
	}
	return highest
}

// around is Over for a point and all that lies within a stop of it. The track ends where we took over, so an
// aircraft that has braked since is a little beyond it.
func (f *Flown) around(p orb.Point) geo.AMSL {
	const stopM = 80
	highest := f.Over(p, p)
	if f == nil || !geo.Valid(f.Centre) {
		return highest
	}
	outM := geo.DistanceM(f.Centre, p)
	if ring := slices.Max(f.Rings[f.ring(max(outM-stopM, 0)) : f.ring(outM+stopM)+1]); ring > 0 {
		highest = max(highest, geo.AMSL(ring-ringOffsetM))
	}
	return highest
}

// isOnlyPlanned reports whether the rest of a one-way mission goes as high as an altitude that has not been flown.
func (f *Flown) isOnlyPlanned(height geo.AMSL) bool {
	return f != nil && geo.Valid(f.Destination) && height <= f.Ahead && ringValue(height) > slices.Max(f.Rings[:])
}

// LeadsOut reports whether a leg leads away from all that has been flown, so that Over has only what lies behind it.
func (f *Flown) LeadsOut(from, to orb.Point) bool {
	if f == nil || !geo.Valid(f.Centre) {
		return true
	}
	out := geo.Offset(f.Centre, from)
	outward := geo.Offset(from, to).Dot(out.Unit()) > -flownStepM // a waypoint may be just behind as it is passed
	return outward && !slices.ContainsFunc(f.Rings[f.ring(out.Len())+1:], func(ring int16) bool { return ring > 0 })
}

// Under returns the lowest altitude that is known to be clear straight below the aircraft.
func (f *Flown) Under(here geo.Place) geo.AMSL {
	if f == nil || geo.DistanceM(f.last.Point, here.Point) > 2*flownStepM {
		return here.Height - sureDescentM
	}
	return min(here.Height-sureDescentM, f.last.Height)
}

// FollowMission takes the rest of the mission that is being flown.
func (f *Flown) FollowMission(mission []mavlink.Item, current int, home geo.AMSL) {
	end := mavlink.Destination(mission, current, home)
	f.Destination, f.Ahead = end.Point, max(end.Height, -ringOffsetM)
	if len(mission) == 0 || f.mission == &mission[0] || !geo.Valid(f.Centre) {
		return
	}
	f.mission, f.planned = &mission[0], [len(f.planned)]int16{}
	from := geo.Place{Point: f.Centre, Height: home}
	for _, to := range mavlink.Waypoints(nil, mission, home) {
		for i := f.ring(gapM(f.Centre, from.Point, geo.Offset(from.Point, to.Point))); i < len(f.planned); i++ {
			f.planned[i] = max(f.planned[i], ringValue(max(from.Height, to.Height)))
		}
		from = to
	}
}
