package planner

import (
	"iter"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// The mission's lane is followed for no more than this many corners, and this far.
	laneCorners, laneReachM = 32, 500
	// A mission is taken to keep at least this height above the ground.
	leastMissionHeightM = 10
	// Ground that has not been seen is taken to fall away by this much, when a descent to it is priced.
	fallSlope = 0.3
	// When it is flown over, it is taken to rise at 45°, or at 60° if the energy allows.
	usualRiseSlope, steepestRiseSlope = 1.0, 1.73
)

// lane is a way that is known to clear the ground: the track flown, or the mission's next legs.
type lane []geo.Place

// followLanes keeps the mission's lane from when it was last flown, since the aircraft stops on it.
func (p *Planner) followLanes() {
	switch start := &p.start; {
	case p.vehicle.FollowsTerrain(): // its altitudes are not known
		p.ahead = p.ahead[:0]
	case start.Departure.OnMission && !start.Returning:
		p.ahead, _ = mavlink.RestOfMission(append(p.ahead[:0], start.Place), &start.Departure, laneReachM)
		p.ahead = p.ahead[:min(len(p.ahead), laneCorners)]
	}
}

func (p *Planner) behind() lane {
	if p.start.Track == nil {
		return nil
	}
	return p.start.Track.Places()
}

// addLaneSpots adds the first open ground on each lane, as any other way over unknown ground may need a long climb.
func (p *Planner) addLaneSpots(wanted airspace.Wanted) {
	p.addFirstSpotOn(slices.Backward(p.behind()), wanted)
	p.addFirstSpotOn(slices.All(p.ahead), wanted)
}

func (p *Planner) addFirstSpotOn(corners iter.Seq2[int, geo.Place], wanted airspace.Wanted) {
	at, leftM := p.start.Point, wanted.WithinM
	for _, corner := range corners {
		way := geo.Offset(at, corner.Point)
		wanted.WithinM = min(leftM, way.Len())
		if spot := p.airspace.OpenGroundTowards(at, way.Unit(), wanted); geo.Valid(spot.Point) {
			p.spots = append(p.spots, spot)
			return
		}
		at, leftM = corner.Point, leftM-way.Len()
	}
}

// stretch is a straight part of a lane, measured from the aircraft.
type stretch struct {
	from, way      geo.Vec
	heightM, riseM float64
}

// nearest returns the stretch's altitude where it passes nearest to a point, and how near that is.
func (s *stretch) nearest(to geo.Vec) (heightM, offM float64) {
	off := to.Sub(s.from)
	share := min(max(off.Dot(s.way)/s.way.Dot(s.way), 0), 1)
	return s.heightM + share*s.riseM, off.Sub(s.way.Scale(share)).Len()
}

// stretches yields those of two lanes that may pass within a distance. A take-off is left out, since it begins on the ground.
func (p *Planner) stretches(one, other lane, withinM float64) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for _, l := range [...]lane{one, other} {
			for i := 1; i < len(l); i++ {
				a, b := l[i-1], l[i]
				s := stretch{geo.Offset(p.start.Point, a.Point), geo.Offset(a.Point, b.Point), float64(a.Height), float64(b.Height - a.Height)}
				if math.Abs(s.riseM) < 2*s.way.Len() && s.from.Len()-s.way.Len() <= withinM && !yield(s) {
					return
				}
			}
		}
	}
}

// aboveLanes returns the altitude at which the lanes show a straight leg to be clear. The ground is a little way
// below each of them, and rises from there at no more than a slope.
func (p *Planner) aboveLanes(to orb.Point, slope float64) geo.AMSL {
	const stepM = 5
	start, leg, underM := &p.start, geo.Offset(p.start.Point, to), p.roomUnderLanesM()
	hereM := float64(start.Height) - underM
	if !start.GroundIsUnknown {
		hereM = min(hereM, float64(start.Under))
	}
	var storage [64]float64
	clearM := storage[:min(int(leg.Len()/stepM)+1, len(storage))] // at even steps along the leg
	stepAt := func(i int) geo.Vec { return leg.Scale(float64(i+1) / float64(len(clearM))) }
	for i := range clearM {
		clearM[i] = hereM + slope*stepAt(i).Len()
	}
	for s := range p.stretches(p.behind(), p.ahead, 2*leg.Len()) {
		for i := range clearM {
			heightM, offM := s.nearest(stepAt(i))
			clearM[i] = min(clearM[i], heightM-underM+slope*offM)
		}
	}
	return geo.AMSL(slices.Max(clearM))
}

// roomUnderLanesM is how far below a lane the ground surely is. A low flight has little room under it.
func (p *Planner) roomUnderLanesM() float64 {
	const mostM = 10
	return min(max(p.leastFlownM()/3, 0), mostM)
}

// aboveUnseenSlope returns the altitude that clears a steep hillside between the aircraft and a point that it has not
// flown over.
func (p *Planner) aboveUnseenSlope(at orb.Point) geo.AMSL {
	const slope = 0.6
	ground := p.start.Height - geo.AMSL(max(p.leastFlownM(), leastMissionHeightM))
	if p.start.Ground.Known {
		ground = p.start.Ground.Value + leastMissionHeightM // as a guess at the ground has some room to spare
	}
	return ground + geo.AMSL(slope*geo.DistanceM(p.start.Point, at))
}

// unseenHillS returns how much of a descent to home's level a hill at a point is likely to save. A flight that is high
// there may have followed the ground up, or may not, so only a third of its climb counts. Over a
// plain the credit is not there to be had, so it stays within what a pack still gives once its gauge reads empty.
func (p *Planner) unseenHillS(at orb.Point) float64 {
	if !p.start.GroundIsUnknown {
		return 0
	}
	to, hereM := geo.Offset(p.start.Point, at), float64(p.start.Height)
	shownM := hereM - fallSlope*to.Len()
	for s := range p.stretches(p.behind(), p.ahead, 2*to.Len()) {
		heightM, offM := s.nearest(to)
		shownM = max(shownM, min(heightM, hereM)-fallSlope*offM)
	}
	climbedM := shownM - float64(p.airspace.Source.Home.Height) - max(p.leastFlownM(), leastMissionHeightM)
	return min(max(climbedM, 0)/3/p.vehicle.Params.DescentMPS, pastEmptyS)
}

// downhillS returns what a landing at a point would take beyond one here, if the nearest lane follows the ground.
func (p *Planner) downhillS(at orb.Point) float64 {
	to, hereM := geo.Offset(p.start.Point, at), float64(p.start.Height)
	thereM, nearestM := hereM, to.Len()
	for s := range p.stretches(p.behind(), p.ahead, 2*to.Len()) {
		if heightM, offM := s.nearest(to); offM < nearestM {
			thereM, nearestM = heightM, offM
		}
	}
	return max(hereM-thereM, 0) / p.vehicle.Params.DescentMPS
}

// leastFlownM returns the least height above home at which the aircraft has been under way. A flight that follows
// hills is taken to keep that height above them.
func (p *Planner) leastFlownM() float64 {
	lowest := p.start.Height
	if track := p.start.Track; track != nil && track.count > 0 {
		lowest = min(lowest, track.footprint.lowest)
	}
	return float64(lowest - p.airspace.Source.Home.Height)
}
