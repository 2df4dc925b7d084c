package mavlink

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// A mission is taken to come in to land at this height above the ground.
const usualApproachM = 30

// LandingGround returns the altitude of the ground at which a mission lands at a point, as far as the mission shows it
// to be below home. It goes by the landing's own altitude, or else by the approach.
func LandingGround(mission []Item, at orb.Point, home geo.Place) geo.AMSL {
	// No landing is planned from higher than the last of these, so an altitude beyond it is only a placeholder.
	const samePlaceM, highestApproachM = 3, 300
	approach := Place{Height: home.Height}
	for _, item := range mission {
		if !item.isNavigation() || item.IsAboveTerrain() {
			continue
		}
		if geo.Valid(item.Point) {
			approach.Point = item.Point
		}
		switch stated := item.Height(home.Height); {
		case !item.isLanding() && item.HeightM != 0:
			approach.Height = stated
		case !item.isLanding() || geo.DistanceM(approach.Point, at) > samePlaceM:
		case item.HeightM != 0 && stated < min(home.Height, approach.Height) && stated > approach.Height-highestApproachM:
			return stated
		case approach.Height < home.Height:
			return approach.Height - usualApproachM
		case approach.Height < home.Height+usualApproachM && geo.DistanceM(at, home.Point) > samePlaceM:
			return min(approach.Height-huggedHeight(mission, home), home.Height)
		}
	}
	return home.Height
}

// huggedHeight returns how far a mission that follows the ground surely keeps above it, or 0 for any other mission.
// It sets out over home's ground.
func huggedHeight(mission []Item, home geo.Place) geo.AMSL {
	waypoints := slices.DeleteFunc(Waypoints(nil, mission, home.Height), func(p Place) bool { return SameHome(p, home) })
	if !HugsGround(waypoints) {
		return 0
	}
	return min(waypoints[0].Height-home.Height, usualApproachM)
}

// HugsGround reports whether some waypoints only change the slope of a straight leg, as a ground station adds them to
// follow the terrain. However little they rise, the ground beside them is not level. A hump or a stepped approach that
// is drawn by hand has fewer.
func HugsGround(waypoints []Place) bool {
	const leastBends, leastLegM, straightM, bendM = 6, 3, 1, 1
	bends := 0
	for i := 2; i < len(waypoints); i++ {
		from, bend, to := waypoints[i-2], waypoints[i-1], waypoints[i]
		way, in := geo.Offset(from.Point, to.Point), geo.Offset(from.Point, bend.Point)
		alongM := in.Dot(way.Unit())
		if min(alongM, way.Len()-alongM) < leastLegM || math.Abs(in.Cross(way.Unit())) > straightM {
			continue
		}
		if evenM := float64(to.Height-from.Height) * alongM / way.Len(); math.Abs(float64(bend.Height-from.Height)-evenM) > bendM {
			bends++
		}
	}
	return bends >= leastBends
}
