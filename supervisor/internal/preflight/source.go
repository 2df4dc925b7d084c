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

// takeFromAircraft leaves only the mission to the plan, if there is one.
func (d *checker) takeFromAircraft() {
	vehicle, plan := *d.vehicle, d.plan()
	vehicle.Home.Value, d.vehicle = d.home, &vehicle
	const walked = "%d items %s, walked with its parameters, fence and rally points"
	switch d.mission = vehicle.Mission(); {
	case plan != nil:
		d.mission = plan.Mission
		d.add("plan", Pass, fmt.Sprintf(walked, len(d.mission), "for the aircraft"), "")
		const upload = "upload the plan, and check again"
		if !holdsAll(vehicle.Plan.Fence, plan.Fence) {
			d.add("plan", Fail, "the plan has a fence that the aircraft lacks, so it would not be enforced", upload)
		}
		if !holdsAll(vehicle.Plan.Rally, plan.Rally) {
			d.add("plan", Warn, "the plan has rally points that the aircraft lacks, and those were not used", upload)
		}
	case len(d.mission) > 0:
		d.add("plan", Pass, fmt.Sprintf(walked, len(d.mission), "stored in the aircraft"), "")
	case vehicle.Plan.MissionKnown:
		d.add("plan", Warn, "the aircraft holds no mission, so none was walked", "upload one, or pass --plan")
	}
}

// holdsAll allows for what an upload does to coordinates and to the order of shapes.
func holdsAll(stored, wanted []mavlink.Item) bool {
	return !slices.ContainsFunc(wanted, func(w mavlink.Item) bool {
		isCircle := w.Command == common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION || w.Command == common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION
		return !slices.ContainsFunc(stored, func(s mavlink.Item) bool {
			return s.Command == w.Command && (!isCircle || math.Abs(s.Params[0]-w.Params[0]) < 1) && geo.DistanceM(s.Point, w.Point) < 1
		})
	})
}

// takeFromPlan walks from the plan's home. With no aircraft it makes one up that has the
// plan uploaded, and takes the plan's speed for the cruise parameter, which returns fly at too.
func (d *checker) takeFromPlan() error {
	plan := d.plan()
	if err := d.findHome(); err != nil {
		return err
	}
	if d.vehicle != nil {
		d.takeFromAircraft()
		return nil
	}
	s := mavlink.DefaultSnapshot(plan.Firmware)
	s.Home.Value, s.Plan.Fence, s.Plan.Rally, s.Params.FenceEnabled = d.home, plan.Fence, plan.Rally, true
	if speedMPS := min(plan.SpeedMPS, s.Params.MaxSpeedMPS); speedMPS >= leastSpeedMPS {
		s.Params.CruiseMPS, s.Params.ReturnMPS = speedMPS, speedMPS
	}
	d.vehicle, d.mission = s, plan.Mission
	d.add("plan", Pass, fmt.Sprintf("%d items, walked with %s's default parameters and a cruise and return speed of %g m/s",
		len(d.mission), s.Firmware, s.Params.CruiseMPS), "")
	return nil
}

func (d *checker) findHome() error {
	if d.home = d.plan().Home; geo.Valid(d.home.Point) {
		return nil
	}
	mission := d.plan().Mission
	first := slices.IndexFunc(mission, isPlaced)
	switch {
	case first < 0:
		return errors.New("the plan has no home and no waypoint")
	case slices.ContainsFunc(mission, func(item mavlink.Item) bool { return isPlaced(item) && isAboveSea(item) }):
		return errors.New("the plan gives heights above sea level, but has no home to measure them from")
	}
	d.home, d.homeIsGuessed = geo.Place{Point: mission[first].Point}, true
	d.add("plan", Warn, fmt.Sprintf("the plan has no home: it is taken to be under item %d, at sea level", first+1), "set the home position and save the plan again")
	return nil
}
