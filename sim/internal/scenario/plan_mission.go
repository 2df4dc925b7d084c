package scenario

import (
	"fmt"
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// route is a plan's mission in a scenario's terms.
type route struct {
	home   geo.Place
	ground aircraft.Ground

	points   []Point
	sequence int // the index of the landing sequence's first point, or 0 for none
	releases []int
	firstMPS float64 // set before the first point
	landsAt  *Point
}

// useMission follows a plan's items to the first that ends the flight. One that never does ends with a return.
func (s *Scenario) useMission(home geo.Place, items []mavlink.Item) error {
	r := route{home: home, ground: s.Ground()}
	for _, item := range items {
		if ended := r.follow(item); ended {
			break
		}
	}
	if slices.ContainsFunc(r.points, func(p Point) bool { return p.Vec().Len() > maxDistanceM || p.Up > maxHeightM }) ||
		r.landsAt != nil && r.landsAt.Vec().Len() > maxDistanceM {
		return fmt.Errorf("a waypoint is over the limit of %d km from home or %d m up", maxDistanceM/1000, maxHeightM)
	}
	for _, i := range r.releases { // a plan does not say what it carries
		r.points[i].DropKg += max(s.Vehicle.PayloadKg, 0) / float64(len(r.releases))
	}
	switch s.Mission = r.points; {
	case r.landsAt != nil && r.sequence > 0:
		if last := r.last(); !isOver(*last, r.landsAt.Vec()) || len(r.points) == r.sequence {
			r.points = append(r.points, At(r.landsAt.Vec(), last.Up))
		}
		s.Mission, s.LandingSequence = r.points[:r.sequence:r.sequence], Places(r.points[r.sequence:])
	case r.landsAt != nil:
		s.LandsAt = r.landsAt
	}
	return nil
}

func (r *route) follow(item mavlink.Item) (ended bool) {
	switch command := item.Command; {
	case command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH:
		return true
	case item.SetsSpeed() && len(r.points) == 0:
		r.firstMPS = item.Params[1]
	case len(r.points) == 0:
		if r.flyTo(item); len(r.points) > 0 && r.firstMPS > 0 { // the speed is set at the top of the take-off
			r.points = slices.Insert(r.points, 0, Point{Up: r.last().Up, ThenMPS: r.firstMPS})
		}
	case item.SetsSpeed():
		r.last().ThenMPS = item.Params[1]
	case command == common.MAV_CMD_DO_LAND_START:
		r.sequence = len(r.points)
	case command == common.MAV_CMD_NAV_LAND && !item.IsStop:
		r.landsAt = new(At(r.placeOf(item), 0))
		return true
	case command == common.MAV_CMD_NAV_LAND:
		r.stopAt(item).Land = true
	case command == common.MAV_CMD_NAV_PAYLOAD_PLACE:
		r.stopAt(item).Place = true
		r.releases = append(r.releases, len(r.points)-1)
	case command == common.MAV_CMD_DO_GRIPPER && item.Params[1] == float64(common.GRIPPER_ACTION_RELEASE):
		r.releases = append(r.releases, len(r.points)-1)
	default:
		r.flyTo(item)
	}
	return false
}

// flyTo adds the item's point, if it is a waypoint with a height of its own, or a take-off from a stop.
func (r *route) flyTo(item mavlink.Item) {
	leavesStop := item.Command == common.MAV_CMD_NAV_TAKEOFF && len(r.points) > 0
	if !isNavigation(item) || item.Command == common.MAV_CMD_NAV_LAND || !geo.Valid(item.Point) && !leavesStop {
		return
	}
	at, upM := r.placeOf(item), item.HeightM
	if item.Frame == common.MAV_FRAME_GLOBAL || item.Frame == common.MAV_FRAME_GLOBAL_INT {
		upM -= float64(r.home.Height)
	}
	if upM >= 0 && upM < 1 { // 0 means "this height"
		return
	}
	if item.Frame == common.MAV_FRAME_GLOBAL_TERRAIN_ALT || item.Frame == common.MAV_FRAME_GLOBAL_TERRAIN_ALT_INT {
		upM += r.ground.HeightM(at)
	}
	if !leavesStop || math.Abs(upM-r.last().Up) >= 1 {
		r.points = append(r.points, At(at, upM))
	}
}

// stopAt returns the point over an item, which is reached by a level leg.
func (r *route) stopAt(item mavlink.Item) *Point {
	if at := r.placeOf(item); !isOver(*r.last(), at) {
		r.points = append(r.points, At(at, r.last().Up))
	}
	return r.last()
}

// placeOf returns an item's position, or the last waypoint's if it has none.
func (r *route) placeOf(item mavlink.Item) geo.Vec {
	if geo.Valid(item.Point) {
		return geo.Offset(r.home.Point, item.Point)
	}
	return r.last().Vec()
}

func (r *route) last() *Point { return &r.points[len(r.points)-1] }

func isOver(p Point, at geo.Vec) bool { return p.Vec().Sub(at).Len() < 1 }

func isNavigation(item mavlink.Item) bool {
	return item.Command < common.MAV_CMD_NAV_LAST && item.Command != common.MAV_CMD_NAV_DELAY
}
