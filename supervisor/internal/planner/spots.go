package planner

import (
	"slices"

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

// mustIgnoreHints reports whether a way cannot allow for the hills that rally points only hint at. A hint is no reason
// to give up another site, or to make a failing or nearly flat pack climb. A rally point's own altitude always counts.
func (p *Planner) mustIgnoreHints(way *Option) bool {
	start := &p.start
	isHint := func(spot airspace.SpotHeight) bool { return !spot.IsSure && spot.Point == way.Site.Ground.Point }
	if len(p.sureSpots) == len(start.Spots) || slices.ContainsFunc(start.Spots, isHint) {
		return false
	}
	return !way.Legal() || start.PackFails || start.WorstS < way.MostS+p.limits.Energy.Reserve.Seconds()/2
}

// withSureSpots leaves out those hints.
func (p *Planner) withSureSpots(from airspace.Aircraft) airspace.Aircraft {
	from.Spots = p.sureSpots
	return from
}
