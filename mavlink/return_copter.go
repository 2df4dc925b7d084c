package mavlink

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

var copterReturnParams = []string{
	"RTL_LOIT_TIME", "RTL_ALT_TYPE", "RTL_CONE_SLOPE", "RALLY_LIMIT_KM", "RALLY_INCL_HOME", "OA_TYPE",
	"RTL_ALT", "RTL_ALT_FINAL", "RTL_CLIMB_MIN", "RTL_SPEED", // up to Copter 4.6, in centimetres
	"RTL_ALT_M", "RTL_ALT_FINAL_M", "RTL_CLIMB_MIN_M", "RTL_SPEED_MS",
}

type copterReturnSetup struct {
	leastClimbM, coneSlope, rallyLimitM float64
	homeIsRally, terrain, avoids        bool
	final                               geo.AboveHome
	// From Copter 4.7, SmartRTL reads its own copy of the final altitude, which no parameter sets.
	smartAlwaysLands bool
}

func copterReturn(p paramValues, cruiseMPS float64) ReturnSetup {
	s := ReturnSetup{
		ReturnMPS:    p.metric("RTL_SPEED_MS", "RTL_SPEED", cruiseMPS),
		ReturnHeight: geo.AboveHome(p.or("RTL_ALT_M", p.or("RTL_ALT", 1500)/100)),
		waitS:        p.or("RTL_LOIT_TIME", 5000) / 1000,
		copterReturn: copterReturnSetup{
			leastClimbM: p.metric("RTL_CLIMB_MIN_M", "RTL_CLIMB_MIN", 0), coneSlope: p.or("RTL_CONE_SLOPE", 3),
			rallyLimitM: 1000 * p.or("RALLY_LIMIT_KM", 0.3), homeIsRally: p.or("RALLY_INCL_HOME", 1) != 0,
			terrain: p["RTL_ALT_TYPE"] == 1, avoids: p["OA_TYPE"] != 0,
			final: geo.AboveHome(p.metric("RTL_ALT_FINAL_M", "RTL_ALT_FINAL", 0)),
		},
	}
	_, s.copterReturn.smartAlwaysLands = p["RTL_ALT_FINAL_M"]
	if s.copterReturn.rallyLimitM == 0 {
		s.copterReturn.rallyLimitM = math.MaxFloat64
	}
	if s.copterReturn.final > 0 {
		s.waitS = math.Inf(1)
	}
	return s
}

func (t *Telemetry) planCopterReturn(path *ReturnPath, from *Departure) {
	setup := &t.Params.copterReturn
	path.AvoidsFence = setup.avoids && t.Fence().ShapesOn
	switch from.Mode {
	case SmartRTL:
		path.Kind, path.SpeedMPS = AlongTrack, t.Params.CruiseMPS
		path.Points = append(path.Points, from.Home)
		if setup.smartAlwaysLands || !math.IsInf(path.WaitS, 1) {
			path.WaitS = 0
		}
	case AutoRTL:
		path.Kind, path.SpeedMPS = ByLandingSequence, t.MissionSpeedMPS()
		path.Unforeseen = len(from.Mission) == 0
		if !path.follow(from.Mission[min(from.Item, len(from.Mission)):], from.Place, from.Home.Height) {
			end, _ := t.copterDestination(&Departure{Place: path.last(from.Place), Home: from.Home})
			path.goStraight(end)
		}
	case RTL:
		end, kind := t.copterDestination(from)
		path.Kind, path.FollowsTerrain, path.ShunsHome = kind, setup.terrain, kind == ToRally && !setup.homeIsRally
		path.HasTerrain, path.LeastClimbM = setup.terrain && (t.Terrain.Known || t.RangeM.Known), setup.leastClimbM
		path.goStraight(end)
	}
	if math.IsInf(path.WaitS, 1) && !t.isRadioDown() { // with no RC link, it lands instead
		path.Final = setup.final.Over(from.Home.Height)
	}
}

// copterDestination returns where RTL flies to, at the height that it flies there.
func (t *Telemetry) copterDestination(from *Departure) (Place, ReturnKind) {
	const leastHeightM, leastConeSlope = 0.3, 0.5
	setup, home := &t.Params.copterReturn, from.Home
	end, kind := home, ToHome
	rally, distanceM := t.nearestRally(from, t.fenceAllows)
	if distanceM <= setup.rallyLimitM && (!setup.homeIsRally || distanceM < geo.DistanceM(from.Point, home.Point)) {
		end, kind = rally, ToRally
	}

	climbed := max(from.Height+geo.AMSL(setup.leastClimbM), home.Height+leastHeightM)
	end.Height = max(end.Height, climbed, t.Params.ReturnHeight.Over(home.Height))
	if setup.coneSlope >= leastConeSlope {
		cone := home.Height + geo.AMSL(setup.coneSlope*geo.DistanceM(from.Point, end.Point))
		end.Height = min(end.Height, max(cone, climbed))
	}
	fence := t.Fence()
	if ceiling, level := fence.Ceiling.Level(home.Height); level {
		end.Height = min(end.Height, ceiling-geo.AMSL(fence.MarginM))
	}
	end.Height = max(end.Height, from.Height)
	return end, kind
}
