package mavlink

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// A mission is taken to come in to land at this height above the ground.
	usualApproachM = 30
	// Two places to land that are nearer than this are one.
	samePlaceM = 3
)

// LandingGround returns the altitude of the ground at which a mission lands at a point, as far as the mission shows it
// to be below home. It goes by the landing's own altitude, or else by the approach.
func LandingGround(mission []Item, at orb.Point, home geo.Place) geo.AMSL {
	// No landing is planned from higher than this, so an altitude beyond it is only a placeholder.
	const highestApproachM = 300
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

// RaisedLanding returns the altitude at which a mission states that it lands at a point, if that is above home, or else
// -Inf. It also returns that of the waypoint before. A landing that is no lower only had its altitude copied from there.
func RaisedLanding(mission []Item, at orb.Point, home geo.Place) (ground, approach geo.AMSL) {
	approach = home.Height
	for _, item := range mission {
		if !item.isNavigation() || item.IsAboveTerrain() || item.HeightM == 0 {
			continue
		}
		stated := item.Height(home.Height)
		if !item.isLanding() {
			approach = stated
		} else if stated > home.Height && stated < approach && geo.DistanceM(item.Point, at) <= samePlaceM {
			return stated, approach
		}
	}
	return geo.AMSL(math.Inf(-1)), approach
}

// ValleyGround returns the altitude of the ground at a point that a mission passes below home's level, or else home's.
func ValleyGround(mission []Item, at orb.Point, home geo.Place) geo.AMSL {
	const besideM = 60
	// Copter keeps home as its first item, at the altitude that it had when the mission was read.
	waypoints := slices.DeleteFunc(Waypoints(nil, mission, home.Height), func(p Place) bool { return geo.DistanceM(p.Point, home.Point) < samePlaceM })
	ground := home.Height
	for i := 1; i < len(waypoints); i++ {
		from, to := waypoints[i-1], waypoints[i]
		way, off := geo.Offset(from.Point, to.Point), geo.Offset(from.Point, at)
		share := min(max(off.Dot(way.Unit())/max(way.Len(), 1), 0), 1)
		passing := from.Height + geo.AMSL(share)*(to.Height-from.Height)
		if passing < home.Height && off.Sub(way.Scale(share)).Len() < besideM {
			ground = min(ground, passing-usualApproachM)
		}
	}
	return ground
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
