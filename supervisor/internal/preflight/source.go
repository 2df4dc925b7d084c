package preflight

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

// takeFromAircraft takes the parameters, fence and rally points from the aircraft. The mission comes from the
// plan file, if there is one.
func (ch *checker) takeFromAircraft() {
	vehicle, plan := *ch.vehicle, ch.plan()
	vehicle.Home.Value, ch.vehicle = ch.home, &vehicle
	const walked = "%d items %s, walked with its parameters, fence and rally points"
	switch ch.mission = vehicle.Mission(); {
	case plan != nil:
		ch.mission = mavlink.WithStops(plan.Mission, vehicle.IsPX4())
		ch.add("plan", Pass, fmt.Sprintf(walked, len(ch.mission), "for the aircraft"), "")
		const upload = "upload the plan, and check again"
		if !holdsAll(vehicle.Plan.Fence, plan.Fence) {
			ch.add("plan", Fail, "the plan has a fence that the aircraft lacks, so it would not be enforced", upload)
		}
		if !holdsAll(vehicle.Plan.Rally, plan.Rally) {
			ch.add("plan", Warn, "the plan has rally points that the aircraft lacks, and those were not used", upload)
		}
	case len(ch.mission) > 0:
		ch.add("plan", Pass, fmt.Sprintf(walked, len(ch.mission), "stored in the aircraft"), "")
	case vehicle.Plan.MissionKnown:
		ch.add("plan", Warn, "the aircraft holds no mission, so none was walked", "upload one, or pass --plan")
	}
}

// holdsAll reports whether every wanted item is stored. An upload may round coordinates and reorder shapes.
func holdsAll(stored, wanted []mavlink.Item) bool {
	return !slices.ContainsFunc(wanted, func(w mavlink.Item) bool {
		isCircle := w.Command == common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION || w.Command == common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION
		return !slices.ContainsFunc(stored, func(s mavlink.Item) bool {
			return s.Command == w.Command && (!isCircle || math.Abs(s.Params[0]-w.Params[0]) < 1) && geo.DistanceM(s.Point, w.Point) < 1
		})
	})
}

// takeFromPlan takes home from the plan file. With no aircraft it assumes a default one with the plan
// uploaded, and uses the plan's speed for both cruise and RTL.
func (ch *checker) takeFromPlan() error {
	plan := ch.plan()
	if err := ch.findHome(); err != nil {
		return err
	}
	if ch.vehicle != nil {
		ch.takeFromAircraft()
		return nil
	}
	s := mavlink.DefaultSnapshot(plan.Firmware)
	s.Home.Value, s.Plan.Fence, s.Plan.Rally, s.Params.FenceEnabled = ch.home, plan.Fence, plan.Rally, true
	if speedMPS := min(plan.SpeedMPS, s.Params.MaxSpeedMPS); speedMPS >= leastSpeedMPS {
		s.Params.CruiseMPS, s.Params.ReturnMPS = speedMPS, speedMPS
	}
	ch.vehicle, ch.mission = s, mavlink.WithStops(plan.Mission, s.IsPX4())
	ch.add("plan", Pass, fmt.Sprintf("%d items, walked with %s's default parameters and a cruise and return speed of %g m/s",
		len(ch.mission), s.Firmware, s.Params.CruiseMPS), "")
	return nil
}

func (ch *checker) findHome() error {
	if ch.home = ch.plan().Home; geo.Valid(ch.home.Point) {
		return nil
	}
	mission := ch.plan().Mission
	first := slices.IndexFunc(mission, isPlaced)
	switch {
	case first < 0:
		return errors.New("the plan has no home and no waypoint")
	case slices.ContainsFunc(mission, func(item mavlink.Item) bool { return isPlaced(item) && isAboveSea(item) }):
		return errors.New("the plan gives heights above sea level, but has no home to measure them from")
	}
	ch.home, ch.homeIsGuessed = geo.Place{Point: mission[first].Point}, true
	ch.add("plan", Warn, fmt.Sprintf("the plan has no home: it is taken to be under item %d, at sea level", first+1), "set the home position and save the plan again")
	return nil
}
