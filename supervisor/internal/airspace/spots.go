package airspace

import (
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

// The hill under a spot height is taken to have a top this wide in radius, and gentle flanks.
const summitM, flankSlope = 30, 0.5

// SpotHeight is what a site's stated height shows of ground that no model has: it may stand on a hill, which the
// altitude of its place clears. That holds for every way that passes near, wherever it leads.
type SpotHeight struct {
	geo.Place
	// IsSure says that the ground itself was stated. A rally point may as well be high over a plain.
	IsSure bool
}

// OverSpots returns the altitude at which a leg clears the hills that spot heights show, or -Inf.
func (a *Aircraft) OverSpots(from, to orb.Point) geo.AMSL {
	highest := anyHeight
	if len(a.Spots) == 0 {
		return highest
	}
	way := geo.Offset(from, to)
	for _, spot := range a.Spots {
		highest = max(highest, spot.Height-geo.AMSL(flankSlope*max(gapM(spot.Point, from, way)-summitM, 0)))
	}
	return highest
}

// summits returns the parts of those hills that no way under the ceiling clears.
func (m *Map) summits() (zones []geofence.Zone) {
	for _, spot := range m.spots {
		if !m.isTooHighToApproach(spot.Height) {
			continue
		}
		if circle, err := geofence.Circle(spot.Point, summitM+float64(spot.Height-m.top())/flankSlope); err == nil {
			zones = append(zones, geofence.Zone{Shape: circle})
		}
	}
	return zones
}

// top is the highest that a route is flown, unless the ground forces it higher.
func (m *Map) top() geo.AMSL { return m.Ceiling - geo.AMSL(m.verticalM) }

func (m *Map) isTooHighToApproach(approach geo.AMSL) bool {
	return approach-approachSqueezeM > m.top()
}
