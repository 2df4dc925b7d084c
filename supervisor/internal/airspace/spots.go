package airspace

import (
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Until a flight shows otherwise, the hill under a spot height has a top this wide in radius, and gentle flanks.
const summitM, flankSlope = 30, 0.5

// SpotHeight is what a site's stated height shows of ground that no model has: it may stand on a hill, which the
// altitude of its place clears. That holds for every way that passes near, wherever it leads.
type SpotHeight struct {
	geo.Place
	// IsSure says that the ground itself was stated. A rally point may as well be high over a plain.
	IsSure bool

	summitM, slope float64
}

// PassedAt narrows the hill to fit inside a way that is known to be clear, at an altitude and a distance from the spot.
func (s *SpotHeight) PassedAt(height geo.AMSL, offM float64) {
	const steepestHill = 1
	if !s.IsSure {
		s.Height = min(s.Height, height+geo.AMSL(steepestHill*offM))
	}
	if s.over(offM) > height {
		s.summitM = min(s.summitM, offM/3)
		s.slope = max(s.slope, float64(s.Height-height)/max(offM-s.summitM, 1))
	}
}

// ReachM is how far from the spot its hill may rise above an altitude.
func (s *SpotHeight) ReachM(height geo.AMSL) float64 {
	return s.summitM + float64(s.Height-height)/s.slope
}

func (s *SpotHeight) over(offM float64) geo.AMSL {
	return s.Height - geo.AMSL(s.slope*max(offM-s.summitM, 0))
}

// OverSpots returns the altitude at which a leg clears the hills that spot heights show, or -Inf.
func (a *Aircraft) OverSpots(from, to orb.Point) geo.AMSL {
	highest := anyHeight
	for i := range a.Spots {
		spot := &a.Spots[i]
		highest = max(highest, spot.over(gapM(spot.Point, from, geo.Offset(from, to))))
	}
	return highest
}

// summits returns the parts of those hills that no way under the ceiling clears. None reaches as far as home.
func (m *Map) summits() (zones []geofence.Zone) {
	for _, spot := range m.spots {
		radiusM := min(spot.ReachM(m.top()), geo.DistanceM(spot.Point, m.Source.Home.Point)-2*m.clearanceM)
		if circle, err := geofence.Circle(spot.Point, radiusM); err == nil && m.isTooHighToApproach(spot.Height) {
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
