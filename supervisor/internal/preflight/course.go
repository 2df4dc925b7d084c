package preflight

import (
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
)

const (
	maxFlightS = 10 * 3600
	maxVisits  = 100_000 // of items, with their repeats
)

// ArduPilot's own commands, in which a script or an attitude flies the aircraft.
const scriptTime, attitudeTime common.MAV_CMD = 42702, 42703

// ending is how a course ends.
type ending uint8

const (
	hovering ending = iota
	landed
	endless
	tooLong
)

// course is a mission unrolled into legs.
type course struct {
	*checker
	legs      []leg
	end       ending
	roughly   []int // returns that are not walked quite as they will be flown
	unknown   []int // items that cannot be walked
	stops     []int // landings after which the mission flies on
	unflown   []int // items after the landing that ends the mission
	curved    bool  // the item is a spline
	windBound int   // the first item that cannot be reached against the wind, or 0

	at                  geo.Place
	airborne, returning bool
	item, lastItem      int
	speedMPS            float64
	mover               energy.Aircraft   // with the mission's rates of climb and descent
	approach            *airframe.Passage // the last leg, if the next may follow it without a stop
	timeS, hoverS       float64
}

func (ch *checker) plot() *course {
	c := &course{checker: ch, at: ch.home, speedMPS: ch.vehicle.Params.CruiseMPS, mover: ch.airframe.Aircraft()}
	mission := ch.mission
	tags := map[float64]int{}
	for i, item := range slices.Backward(mission) {
		if item.Command == common.MAV_CMD_JUMP_TAG {
			tags[item.Params[0]] = i
		}
	}
	jumps := make([]float64, len(mission)) // neither autopilot resets a count, even in an outer loop
	for i, visits := 0, 0; i < len(mission) && c.end == hovering; visits++ {
		item := mission[i]
		c.item = i + 1
		switch target := jumpTarget(item, tags); {
		case visits > maxVisits:
			c.end = tooLong
		case target < 0:
			c.follow(item, mission[i+1:])
		case item.Params[1] < 0 && jumps[i] > 0 && (c.hoverS >= c.packS() || visits > maxVisits/2):
			c.end = endless
		case item.Params[1] < 0 || jumps[i] < math.Trunc(item.Params[1]):
			jumps[i]++
			i = target
			continue
		}
		i++
	}
	if c.end == hovering && !c.airborne && len(c.legs) > 0 {
		c.end = landed
	}
	return c
}

// jumpTarget returns the index that an item jumps to, or -1.
func jumpTarget(item mavlink.Item, tags map[float64]int) int {
	switch item.Command {
	case common.MAV_CMD_DO_JUMP:
		return int(item.Params[0])
	case common.MAV_CMD_DO_JUMP_TAG:
		if target, found := tags[item.Params[0]]; found {
			return target
		}
	}
	return -1
}

func (c *course) follow(item mavlink.Item, rest []mavlink.Item) {
	c.curved = item.Command == common.MAV_CMD_NAV_SPLINE_WAYPOINT
	switch to := c.placeOf(item); item.Command {
	case common.MAV_CMD_NAV_TAKEOFF, common.MAV_CMD_NAV_VTOL_TAKEOFF:
		c.fly(geo.Place{Point: c.at.Point, Height: max(to.Height, c.at.Height)})
		if c.vehicle.IsPX4() { // Copter ignores a take-off's position
			c.fly(to)
		}
	case common.MAV_CMD_NAV_WAYPOINT, common.MAV_CMD_NAV_SPLINE_WAYPOINT, common.MAV_CMD_NAV_LOITER_TIME:
		if item.IsAboveTerrain() {
			c.followTerrain(to)
		}
		c.fly(to)
		c.wait(item.Params[0])
	case common.MAV_CMD_NAV_LOITER_TO_ALT:
		c.fly(geo.Place{Point: to.Point, Height: c.at.Height})
		c.fly(to)
	case common.MAV_CMD_NAV_LOITER_TURNS:
		c.circle(to, item.Params[0], math.Abs(item.Params[2]))
	case common.MAV_CMD_NAV_LOITER_UNLIM:
		c.fly(to)
		if c.wait(min(c.packS()-c.hoverS, maxFlightS-c.timeS-1)); c.end == hovering {
			c.end = endless
		}
	case common.MAV_CMD_NAV_DELAY:
		if c.wait(item.Params[0]); item.Params[0] < 0 && c.airborne { // until a time of day
			c.unknown = append(c.unknown, c.item)
		}
	case common.MAV_CMD_NAV_PAYLOAD_PLACE:
		c.fly(to)
		c.land()
		c.fly(to)
	case common.MAV_CMD_NAV_LAND, common.MAV_CMD_NAV_VTOL_LAND:
		c.fly(geo.Place{Point: to.Point, Height: c.at.Height})
		c.land()
		if item.IsStop {
			c.stops = append(c.stops, c.item)
		} else if c.end == hovering && !slices.ContainsFunc(rest, isJump) {
			c.endBefore(rest)
		}
	case common.MAV_CMD_NAV_RETURN_TO_LAUNCH:
		c.goBack()
	case common.MAV_CMD_DO_CHANGE_SPEED:
		c.changeSpeed(item.Params[0], item.Params[1])
	case common.MAV_CMD_DO_SET_HOME, common.MAV_CMD_DO_JUMP_TAG, scriptTime, attitudeTime:
		c.unknown = append(c.unknown, c.item)
	default:
		if item.Command < common.MAV_CMD_NAV_LAST && item.Command != common.MAV_CMD_NAV_ROI {
			c.unknown = append(c.unknown, c.item)
		}
	}
}

// endBefore ends the course at a landing, and notes where the plan seems to expect the aircraft to go next.
func (c *course) endBefore(rest []mavlink.Item) {
	const atHomeM = 15
	c.end = landed
	for i, item := range rest {
		if item.Command == common.MAV_CMD_DO_LAND_START { // that is for a return to jump to
			return
		}
		if isPlaced(item) || item.Command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH && geo.DistanceM(c.at.Point, c.home.Point) > atHomeM {
			c.unflown = append(c.unflown, c.item+1+i)
		}
	}
}

// isJump is true of an item that could lead from a landing back to a take-off.
func isJump(item mavlink.Item) bool {
	return item.Command == common.MAV_CMD_DO_JUMP || item.Command == common.MAV_CMD_DO_JUMP_TAG
}

func isPlaced(item mavlink.Item) bool {
	return item.Command < common.MAV_CMD_NAV_ROI && geo.Valid(item.Point) && item.Command != common.MAV_CMD_NAV_RETURN_TO_LAUNCH
}

func isAboveSea(item mavlink.Item) bool {
	return item.Frame == common.MAV_FRAME_GLOBAL || item.Frame == common.MAV_FRAME_GLOBAL_INT
}

// placeOf reads no position as "here", and on Copter a height of 0 as "this height".
func (c *course) placeOf(item mavlink.Item) geo.Place {
	to := c.at
	if item.Point != (orb.Point{}) {
		to.Point = item.Point
	}
	switch {
	case item.HeightM == 0 && !c.vehicle.IsPX4():
	case item.IsAboveTerrain():
		to.Height = item.Height(c.airspace.GroundAt(to.Point))
	case isAboveSea(item):
		to.Height = geo.AMSL(item.HeightM)
	default:
		to.Height = geo.AboveHome(item.HeightM).Over(c.home.Height)
	}
	return to
}

func (c *course) changeSpeed(kind, speedMPS float64) {
	switch {
	case speedMPS == -2:
		c.speedMPS = c.vehicle.Params.CruiseMPS
	case speedMPS <= 0:
	case kind <= 1:
		c.speedMPS = min(speedMPS, c.vehicle.Params.MaxSpeedMPS)
	case kind == 2:
		c.mover.ClimbMPS = speedMPS
	default:
		c.mover.DescentMPS = speedMPS
	}
}

// circle flies a loiter as chords, no faster than Copter's default rate of turn.
func (c *course) circle(centre geo.Place, turns, radiusM float64) {
	const chords, rateRadPS = 24, 20 * math.Pi / 180
	if radiusM == 0 {
		c.unknown, radiusM = append(c.unknown, c.item), 10 // a parameter sets it
	}
	near := geo.Offset(centre.Point, c.at.Point)
	start, speedMPS := math.Atan2(near.East, near.North), c.speedMPS
	for i := 0.0; i <= max(turns, 0)*chords && c.end == hovering; i++ {
		east, north := math.Sincos(start + 2*math.Pi*i/chords)
		c.fly(geo.Place{Point: geo.Move(centre.Point, geo.Vec{East: east, North: north}.Scale(max(radiusM, 1))), Height: centre.Height})
		c.speedMPS = min(speedMPS, max(radiusM, 1)*rateRadPS)
	}
	c.speedMPS = speedMPS
}

// goBack flies the autopilot's RTL, which goes by its parameters and not the mission's speeds.
func (c *course) goBack() {
	if c.airborne {
		path := c.vehicle.ReturnPath(nil, &mavlink.Departure{Place: c.at, Home: c.home, Mission: c.mission, Item: c.item - 1, OnMission: true})
		if path.FollowsTerrain || path.AvoidsFence {
			c.roughly = append(c.roughly, c.item)
		}
		c.returning, c.speedMPS, c.mover = true, path.SpeedMPS, c.airframe.Aircraft()
		c.stop()
		c.fly(geo.Place{Point: c.at.Point, Height: path.Height})
		for _, place := range path.Points {
			c.fly(place)
		}
		if !math.IsInf(path.WaitS, 1) {
			c.wait(path.WaitS)
		}
		c.land()
	}
	if c.end == hovering {
		c.end = landed
	}
}
