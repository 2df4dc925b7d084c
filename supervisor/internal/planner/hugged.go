package planner

import (
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// A mission that is seen to follow the ground is a rough model of it, along its own legs.

// meetsHuggedGround reports whether a level leg runs into that ground. Beside each of the mission's legs the ground may
// rise or fall at 45°. A high leg must show it to be in the way even so, and no low leg may show it not to be.
func (p *Planner) meetsHuggedGround(from geo.Place, to orb.Point) bool {
	const stepM, firstM = 10, 20
	if _, known := p.airspace.Elevation(to); known || p.start.LevelGround || !p.mission.hugsGround {
		return false
	}
	// It sets out over home's ground, which shows the height that it keeps.
	cruise, way := max(p.mission.forwards[0].Height, p.mission.footprint.lowest)-p.airspace.Source.Home.Height, geo.Offset(from.Point, to)
	// The mission flies at this altitude over ground that is level with the leg.
	overM, reachM := float64(from.Height+cruise), min(way.Len(), laneReachM)
	flankM := max(float64(p.mission.footprint.highest)-overM, overM-float64(p.mission.footprint.lowest))
	var steps [laneReachM / stepM]struct{ isUnder, isOver bool }
	for s := range p.stretches(p.mission.forwards, nil, reachM+flankM) {
		for i := firstM / stepM; float64(i*stepM) < reachM; i++ {
			heightM, offM := s.nearest(way.Unit().Scale(float64(i * stepM)))
			steps[i].isUnder = steps[i].isUnder || heightM-offM > overM
			steps[i].isOver = steps[i].isOver || heightM+offM <= overM
		}
	}
	for _, step := range steps {
		if step.isUnder && !step.isOver {
			return true
		}
	}
	return false
}
