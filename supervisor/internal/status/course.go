package status

import (
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Course returns where the action in force leads, or where a return would, and what else is in reach.
func Course(view *core.View) web.Course {
	return web.Course{Route: route(view), Landing: forcedLanding(view), WithinReach: withinReach(view)}
}

// Aim says what the action in force sets out to do, in words that can follow "chose to".
func Aim(view *core.View) string {
	switch way, landing := chosenWay(view), forcedLanding(view); {
	case landing.Moves():
		return "fly to open ground"
	case landing != nil && landing.Over != "":
		return "land at once in no-land area " + landing.Over
	case view.Intent.Action == cause.Return && letsMissionFinish(view):
		return "let the mission finish"
	case view.Intent.Action == cause.Return && way.Legal() && way.Site.Role.IsOtherBase():
		return "go to " + way.Site.Name
	}
	return view.Intent.Action.String()
}

// letsMissionFinish leaves out a failsafe's return, which is flown even where the mission would do as well.
func letsMissionFinish(view *core.View) bool {
	return (view.Situation.Finishes || isEndingMission(view)) && view.Intent.Action <= cause.Return && view.Intent.Cause != cause.FailsafeReturn
}

// isEndingMission is true in the mission's last descent, when no part of it is left for the planner to price.
func isEndingMission(view *core.View) bool {
	const overheadM = 15
	s := &view.Situation
	return s.Landing && view.Telemetry.Status.Value.Mode == mavlink.ModeMission &&
		s.Return.Site.Role == airspace.Destination && geo.DistanceM(s.Motion.Point, s.Return.Site.Ground.Point) < overheadM
}

func chosenWay(view *core.View) *planner.Option {
	if view.Intent.Action == cause.Divert {
		return &view.Situation.Diversion
	}
	return &view.Situation.Return
}

func route(view *core.View) *web.Route {
	s, way := &view.Situation, chosenWay(view)
	if !isJudging(view) || !way.Legal() || view.Intent.Action == cause.Land {
		return nil
	}
	return &web.Route{
		Site: way.Site.Name, Role: web.RoleOf(way.Site), Finishes: letsMissionFinish(view),
		Points: pointsOf(way.Points), FlightS: web.Number(way.TimeS), Side: web.SideView(s.Map, s.Motion.Place, way.Points, s.Finishes && way == &s.Return),
	}
}

func pointsOf(places []geo.Place) (points []web.Point) {
	for _, place := range places {
		points = append(points, web.Point(place.Point))
	}
	return points
}
