package mavlink

import (
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// WithStops returns a copy of a mission with IsStop set. Copter leaves the ground only for a take-off item. PX4 refuses a
// mission that has one after a waypoint, and lifts off for any later place.
func WithStops(mission []Item, isPX4 bool) []Item {
	marked, liftsOff := slices.Clone(mission), false
	for i, item := range slices.Backward(mission) {
		marked[i].IsStop = item.isLanding() && liftsOff
		liftsOff = liftsOff || item.Command == common.MAV_CMD_NAV_TAKEOFF || item.Command == common.MAV_CMD_NAV_VTOL_TAKEOFF || isPX4 && item.isPlace()
	}
	return marked
}

// Destination returns where the rest of a mission ends on the ground, at the greatest altitude that it flies
// on the way there. The point is not valid if the mission ends in a return or in the air, or never ends.
func Destination(mission []Item, current int, home geo.AMSL) (end Place) {
	end.Height = geo.AMSL(math.Inf(-1))
	landed := false
	for i, item := range mission {
		isJump := item.Command == common.MAV_CMD_DO_JUMP || item.Command == common.MAV_CMD_DO_JUMP_TAG
		switch {
		case landed:
		case i >= current && (item.Command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH || item.Command == common.MAV_CMD_NAV_LOITER_UNLIM || isJump && item.Params[1] < 0):
			return Place{}
		case item.isNavigation():
			if landed = item.isLanding() && !item.IsStop && i >= current; geo.Valid(item.Point) {
				end.Point = item.Point
			}
			if i >= current && !item.isLanding() && item.HeightM != 0 {
				end.Height = max(end.Height, item.Height(home))
			}
		}
	}
	if !landed {
		return Place{}
	}
	return end
}

// MissionEnd is what a mission does after some of its places.
type MissionEnd uint8

// The ends of a mission.
const (
	GoesOn MissionEnd = iota
	Lands
	Returns
)

// RestOfMission appends the places that a mission has yet to fly to, and reports how it ends if that is all that
// it does: there is no wait, curve, jump or stop on the way. It gives up beyond reachM.
func RestOfMission(places []Place, from *Departure, reachM float64) ([]Place, MissionEnd) {
	at := from.Place
	for i, item := range from.rest() {
		if i == 0 && item.Command == common.MAV_CMD_NAV_TAKEOFF { // the one that is under way, as after a stop
			at.Height = max(at.Height, item.Height(from.Home.Height))
			places = append(places, at)
			continue
		}
		isPlain := item.Command == common.MAV_CMD_NAV_WAYPOINT && item.Params[0] < longestPauseS || item.isLanding()
		switch {
		case reachM >= 0 && item.Command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH:
			return places, Returns
		case reachM < 0, item.Command == common.MAV_CMD_DO_JUMP, item.Command == common.MAV_CMD_DO_JUMP_TAG, item.isNavigation() && !isPlain,
			item.Command == common.MAV_CMD_NAV_PAYLOAD_PLACE:
			return places, GoesOn
		case !isPlain:
			continue
		}
		if geo.Valid(item.Point) {
			reachM, at.Point = reachM-geo.DistanceM(at.Point, item.Point), item.Point
		}
		if item.isLanding() {
			if item.IsStop || reachM < 0 {
				return append(places, at), GoesOn
			}
			return append(places, at), Lands
		}
		if item.HeightM != 0 {
			at.Height = item.Height(from.Home.Height)
		}
		places = append(places, at)
	}
	return places, GoesOn
}

// MeanSpeedMPS returns the one speed that would take as long as the speeds that a mission asks for, from nowMPS on, as
// far as its next landing or return.
func (t *Telemetry) MeanSpeedMPS(from *Departure, nowMPS float64) float64 {
	at, speedMPS, lengthM, timeS := from.Point, nowMPS, 0.0, 0.0
	for _, item := range from.rest() {
		if item.SetsSpeed() {
			speedMPS = min(item.Params[1], t.Params.MaxSpeedMPS)
		}
		if item.isPlace() {
			legM := geo.DistanceM(at, item.Point)
			at, lengthM, timeS = item.Point, lengthM+legM, timeS+legM/speedMPS
		}
		if item.isLanding() || item.Command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH {
			break
		}
	}
	if timeS == 0 {
		return nowMPS
	}
	return lengthM / timeS
}

// rest returns the items that the mission has yet to finish.
func (d *Departure) rest() []Item { return d.Mission[min(max(d.Item, 0), len(d.Mission)):] }

// A pause at a waypoint that is shorter than this is within what a corner is taken to cost.
const longestPauseS = 3

// Waypoints appends every place of a mission, in the order of its items.
func Waypoints(places []Place, mission []Item, home geo.AMSL) []Place {
	for _, item := range mission {
		if item.isPlace() {
			place := Place{Point: item.Point, Height: item.Height(home)}
			if item.isLanding() && len(places) > 0 {
				place.Height = places[len(places)-1].Height
			}
			places = append(places, place)
		}
	}
	return places
}
