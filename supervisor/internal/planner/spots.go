package planner

import (
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// fitSpots narrows each spot height's hill to what fits between the lanes, so that a way along them needs no climb.
func (p *Planner) fitSpots() {
	start := &p.start
	p.spotHeights, p.sureSpots = p.spotHeights[:0], p.sureSpots[:0]
	for _, spot := range start.Spots {
		if !spot.IsSure && start.LevelGround {
			continue
		}
		if spot.Height > start.Height {
			to := geo.Offset(start.Point, spot.Point)
			spot.PassedAt(start.Height, to.Len())
			for s := range p.stretches(p.behind(), p.mission.forwards, to.Len()+spot.ReachM(start.Height)) {
				heightM, offM := s.nearest(to)
				spot.PassedAt(geo.AMSL(heightM), max(offM-cellM, 0))
			}
		}
		if p.spotHeights = append(p.spotHeights, spot); spot.IsSure {
			p.sureSpots = append(p.sureSpots, spot)
		}
	}
	start.Spots = p.spotHeights
}

// withSureSpots leaves out the hills that a rally point only hints at. A hint is no reason to give up a base, to make a
// failing pack climb, or to stay over a no-land area.
func (p *Planner) withSureSpots(from airspace.Aircraft) airspace.Aircraft {
	from.Spots = p.sureSpots
	return from
}
