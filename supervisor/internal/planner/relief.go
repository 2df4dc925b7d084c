package planner

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// A mission is planned with a map, so where there is no model its altitudes hint at the ground. A hint only ever
// makes us more careful.

// A leg of the mission speaks for the ground this far to each side. Further out, only a hill that falls away from it at 45° counts.
const besideM = 60

// passesUnderMission reports whether a straight leg meets a hill that the mission climbs over.
func (p *Planner) passesUnderMission(from, to geo.Place) bool {
	return !math.IsInf(float64(p.missionOver(from, to)), -1)
}

// missionOver returns the altitude at which the mission clears the hills that a straight leg meets, or -Inf for none. It meets
// one where it is below a leg of the mission by more than the mission's least height, and no lane shows it to be clear.
func (p *Planner) missionOver(from, to geo.Place) geo.AMSL {
	const stepM = 20
	overM := math.Inf(-1)
	if _, known := p.airspace.Elevation(to.Point); known || p.start.LevelGround || !p.mission.footprint.showsHills() {
		return geo.AMSL(overM)
	}
	cruiseM := max(float64(p.mission.footprint.lowest-p.airspace.Source.Home.Height), reliefM)
	leg := stretch{way: geo.Offset(from.Point, to.Point), heightM: float64(from.Height), riseM: float64(to.Height - from.Height)}
	var steps [laneReachM / stepM]struct {
		at             geo.Vec
		heightM, overM float64
		isProven       bool
	}
	for i := range steps {
		steps[i].at = leg.way.Unit().Scale(min(float64(i+1)*stepM, leg.way.Len()))
		steps[i].heightM, _ = leg.nearest(steps[i].at)
		steps[i].overM = overM
	}
	withinM, roomM := min(leg.way.Len(), laneReachM)+besideM, p.roomUnderLanesM()
	flankM := max(float64(p.mission.footprint.highest-min(from.Height, to.Height))-cruiseM, 0)
	for s := range p.stretches(p.mission.circuit, nil, withinM+flankM) {
		for i := range steps {
			heightM, offM := s.nearest(steps[i].at)
			if offM >= besideM {
				heightM -= offM
			}
			if steps[i].heightM < heightM-cruiseM {
				steps[i].overM = max(steps[i].overM, heightM)
			}
		}
	}
	for s := range p.stretches(p.mission.forwards, p.behind(), withinM) {
		for i := range steps {
			heightM, offM := s.nearest(steps[i].at)
			steps[i].isProven = steps[i].isProven || steps[i].heightM >= heightM-roomM+max(offM-cellM, 0)
		}
	}
	for _, step := range steps {
		if !step.isProven {
			overM = max(overM, step.overM)
		}
	}
	return geo.AMSL(overM)
}

// climbOverMission raises a way of our own that would meet such a hill. If the airspace allows no such climb, only the
// ends of the flight are still worth the risk.
func (p *Planner) climbOverMission(way *Option) Option {
	if !way.Legal() || way.Retraces || geo.Valid(p.start.WayIn.Point) || p.knowsGroundUnder(way) {
		return *way
	}
	room := &p.room[slices.Index(p.airspace.Sites, way.Site)]
	raised, at := way.Route, p.start.Point
	for _, to := range way.Points {
		raised.Height, at = max(raised.Height, p.missionOver(geo.Place{Point: at, Height: to.Height}, to)), to.Point
	}
	if raised.Height == way.Height {
		return *way
	}
	room.corners = append(room.corners[:0], way.Points...)
	if raised.Points = room.corners; p.airspace.Vet(&raised, &room.retraced, &p.start.Aircraft) && !raised.OverCeiling {
		return p.priceLegs(raised)
	}
	if role := way.Site.Role; role == airspace.Home || role == airspace.Destination {
		return *way
	}
	raised.Points = nil
	return p.priceLegs(raised)
}

// setsOutUnderMission reports whether a way that has not begun would meet such a hill on its first leg.
func (p *Planner) setsOutUnderMission(height geo.AMSL, points []geo.Place) bool {
	return !p.start.Returning && len(points) > 0 &&
		p.passesUnderMission(geo.Place{Point: p.start.Point, Height: height}, geo.Place{Point: points[0].Point, Height: height})
}

// avoidsHills reports whether a way is surely in reach, with no hint of a hill against it.
func (p *Planner) avoidsHills(way *Option) bool {
	return way.Legal() && way.Within(p.start.WorstS) && (way.Retraces || !p.setsOutUnderMission(way.Height, way.Points))
}

// rejoinsUnderMission reports whether the way back to a resumed mission meets such a hill.
func (p *Planner) rejoinsUnderMission() bool {
	return p.start.Rejoining && len(p.ahead) > 1 && p.passesUnderMission(p.start.Place, p.ahead[1])
}

// MayDrift reports whether nothing shows rising ground within a distance downwind. It goes by the last Plan.
func (p *Planner) MayDrift(distanceM float64) bool {
	start := &p.start
	to := geo.Place{Point: geo.Move(start.Point, start.Wind.Unit().Scale(distanceM)), Height: start.Height}
	if _, known := p.airspace.Elevation(to.Point); known {
		return p.airspace.MarginsOf(start.Place, to).ClearanceM > leastMissionHeightM
	}
	return !p.suspectsHills() && start.OverSpots(start.Point, to.Point) < start.Height
}

// valleyM returns how far below home the mission's lowest leg puts the ground. One that comes down well below the
// height at which it set out, and below what is usual, may be following a valley.
func (p *Planner) valleyM() float64 {
	const usualHeightM, leastM = 30, 10
	if p.start.LevelGround || !p.mission.footprint.showsHills() {
		return 0
	}
	setOut := min(p.mission.forwards[0].Height, p.airspace.Source.Home.Height+usualHeightM)
	if depthM := float64(setOut - p.mission.footprint.lowest); depthM > leastM {
		return depthM
	}
	return 0
}

// valleyAtS returns what that valley may add to a landing on ground whose height is a guess. The ground is taken to
// fall away from the legs that pass beside it.
func (p *Planner) valleyAtS(guess geo.Place) float64 {
	valleyM := p.valleyM()
	if valleyM == 0 || !p.start.GroundIsUnknown {
		return 0
	}
	to, floorM := geo.Offset(p.start.Point, guess.Point), float64(guess.Height)
	cruiseM := float64(p.mission.footprint.lowest-p.airspace.Source.Home.Height) + valleyM
	for s := range p.stretches(p.mission.circuit, nil, to.Len()+besideM) {
		if heightM, offM := s.nearest(to); offM < besideM {
			floorM = min(floorM, heightM-cruiseM-fallSlope*offM)
		}
	}
	return (float64(guess.Height) - floorM) / p.vehicle.Params.LandMPS
}

// isHomeSurer reports whether home is in reach, and is to be preferred to a site because of what is not known of the ground.
func (p *Planner) isHomeSurer(way, home *Option) bool {
	if way.Site.Role == airspace.Home || !home.Legal() {
		return false
	}
	isBound := p.start.Committed && way.Site == p.boundFor
	return way.Blind && !isBound && !home.Blind && home.Within(p.start.WorstS) || home.HoverS <= p.start.LikelyS && p.mayLieTooLow(way, home)
}

// mayLieTooLow reports whether the energy would not reach a site that lay in the mission's deepest valley. Among hills
// there may be one that the mission does not show, which counts if home costs little more.
func (p *Planner) mayLieTooLow(way, home *Option) bool {
	const unseenM = 30
	ground, valleyM, landMPS := way.Site.Ground, p.valleyM(), p.vehicle.Params.LandMPS
	if _, known := p.airspace.Elevation(ground.Point); known || ground.Height != home.Site.Ground.Height {
		return false
	}
	if p.suspectsHills() && home.HoverS < way.HoverS+sameCostS {
		valleyM = max(valleyM, unseenM)
	}
	return valleyM > 0 && p.start.LikelyS < way.HoverS+valleyM/landMPS
}
