package mavlink

import (
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

var px4ReturnParams = []string{"RTL_TYPE", "RTL_RETURN_ALT", "RTL_LAND_DELAY", "RTL_CONE_ANG", "RTL_MIN_DIST", "NAV_ACC_RAD"}

// The values of RTL_TYPE.
const (
	// Straight to the nearest of home and the rally points.
	px4HomeOrRally = iota
	// To the nearest of the mission's landing sequence and the rally points, or home if there is neither.
	px4LandingOrRally
	// Along the rest of a mission that has a landing, and otherwise back along it.
	px4MissionPath
	// As px4LandingOrRally, with home among the choices.
	px4Nearest
	// As px4MissionPath, but onward only if fewer items lie that way.
	px4ShorterMissionPath
	// Straight to the nearest rally point. With none, PX4 lands in place.
	px4RallyOnly
)

type px4ReturnSetup struct {
	applies                         bool
	kind                            int
	coneRad, coneRadiusM, acceptedM float64
}

func px4Returning(p paramValues, cruiseMPS float64) ReturnSetup {
	s := ReturnSetup{
		ReturnMPS: cruiseMPS, ReturnHeight: geo.AboveHome(p.or("RTL_RETURN_ALT", 30)), waitS: p["RTL_LAND_DELAY"],
		px4Return: px4ReturnSetup{
			applies: true, kind: int(p["RTL_TYPE"]),
			coneRad: p.or("RTL_CONE_ANG", 45) * math.Pi / 180, coneRadiusM: p.or("RTL_MIN_DIST", 10), acceptedM: p.or("NAV_ACC_RAD", 2),
		},
	}
	if s.waitS < 0 {
		s.waitS = math.Inf(1)
	}
	return s
}

func (t *Telemetry) planPX4Return(path *ReturnPath, from *Departure) {
	kind := t.Params.px4Return.kind
	start, land := landingSequence(from.Mission)
	path.Unforeseen = kind != px4HomeOrRally && kind != px4RallyOnly && len(from.Mission) == 0 && !t.Plan.MissionKnown
	switch {
	case kind != px4MissionPath && kind != px4ShorterMissionPath:
		t.planPX4Direct(path, from, start, land)
	case land >= 0 && (kind == px4MissionPath || start-from.Item < from.Item):
		path.Kind = MissionOnward
		joins, _ := px4JoinsAt(from, 0)
		if !slices.ContainsFunc(from.Mission[joins:], Item.isLanding) {
			joins = land
		}
		path.follow(from.Mission[joins:], from.Place, from.Home.Height) // past a stop, it flies on to the next landing
	case slices.ContainsFunc(from.Mission, Item.isPlace):
		planPX4Reversed(path, from)
	default:
		path.goStraight(t.px4Over(from.Home, from.Place))
	}
}

// planPX4Direct chooses among home, the mission's landing and the rally points.
func (t *Telemetry) planPX4Direct(path *ReturnPath, from *Departure, start, land int) {
	const nearerM, besideHomeM = 2, 10
	kind, home := t.Params.px4Return.kind, from.Home
	end, bestM := home, geo.DistanceM(from.Point, home.Point)
	switch kind {
	case px4LandingOrRally:
		bestM = math.Inf(1)
	case px4RallyOnly:
		path.Kind, bestM = InPlace, math.Inf(1)
	}
	if (kind == px4LandingOrRally || kind == px4Nearest) && land >= 0 {
		item := from.Mission[land]
		if distanceM := geo.DistanceM(from.Point, item.Point); distanceM+nearerM < bestM {
			path.Kind, end, bestM = ByLandingSequence, Place{Point: item.Point, Height: item.Height(home.Height)}, distanceM
		}
	}
	rally, distanceM := t.nearestRally(from, func(rally Place) bool {
		return kind == px4RallyOnly || geo.DistanceM(rally.Point, home.Point) > besideHomeM
	})
	if distanceM+nearerM < bestM {
		path.Kind, end = ToRally, rally
	}
	path.ShunsHome = path.Kind != ToHome && (kind == px4LandingOrRally || kind == px4RallyOnly)

	switch over := t.px4Over(end, from.Place); path.Kind {
	case InPlace:
		path.goStraight(from.Place)
	case ByLandingSequence:
		path.Height = over.Height
		if from.OnMission && from.Item > start { // it carries on with a sequence that it has begun
			path.Height, start = from.Height, min(from.Item, land)
		}
		path.follow(from.Mission[start:], from.Place, home.Height)
	default:
		path.goStraight(over)
	}
}

func planPX4Reversed(path *ReturnPath, from *Departure) {
	home := from.Home
	path.Kind, path.WaitS = MissionReversed, 0
	_, joins := px4JoinsAt(from, -1)
	for _, item := range slices.Backward(from.Mission[:joins+1]) {
		if item.isPlace() && !item.isLanding() {
			path.Points = append(path.Points, Place{Point: item.Point, Height: item.Height(home.Height)})
		}
		if item.Command == common.MAV_CMD_NAV_TAKEOFF {
			break
		}
	}
	path.Points = append(path.Points, Place{Point: home.Point, Height: path.last(from.Place).Height})
}

// px4JoinsAt returns the items at which a return may join the mission: the one at the given offset from the current
// item if it comes straight from the mission, and else the nearest. Halfway along a leg, PX4 may find either end nearer.
func px4JoinsAt(from *Departure, offset int) (first, last int) {
	const toleranceM = 4 // the aircraft wanders by half of this before the command arrives
	if from.OnMission {
		first = min(max(from.Item+offset, 0), len(from.Mission)-1)
		return first, first
	}
	distanceM := func(i int) float64 {
		if i < 0 || i >= len(from.Mission) || !from.Mission[i].isPlace() || from.Mission[i].isLanding() {
			return math.Inf(1)
		}
		item := &from.Mission[i]
		return math.Hypot(geo.DistanceM(from.Point, item.Point), float64(item.Height(from.Home.Height)-from.Height))
	}
	bestM := math.Inf(1)
	for i := range from.Mission {
		if m := distanceM(i); m < bestM {
			first, last, bestM = i, i, m
		}
	}
	if distanceM(first-1) < bestM+toleranceM {
		first--
	}
	if distanceM(last+1) < bestM+toleranceM {
		last++
	}
	return first, last
}

// px4Over returns the point above a destination that a direct RTL flies to. Close to the destination, the
// climb is limited by the RTL cone.
func (t *Telemetry) px4Over(end, from Place) Place {
	setup := &t.Params.px4Return
	heightM, distanceM := float64(t.Params.ReturnHeight), geo.DistanceM(from.Point, end.Point)
	switch {
	case setup.coneRad <= 0:
	case distanceM <= setup.acceptedM:
		heightM = min(heightM, 2*distanceM)
	case distanceM <= setup.coneRadiusM:
		heightM = min(heightM, max(distanceM/math.Tan(setup.coneRad), 2*setup.acceptedM))
	}
	return Place{Point: end.Point, Height: max(from.Height, end.Height+geo.AMSL(heightM))}
}

// landingSequence returns the first and last items of a mission's landing, or -1 for both.
func landingSequence(mission []Item) (start, land int) {
	land = slices.IndexFunc(mission, Item.isLanding)
	start = slices.IndexFunc(mission, func(item Item) bool { return item.Command == common.MAV_CMD_DO_LAND_START })
	if start < 0 || start > land {
		start = land
	}
	return start, land
}
