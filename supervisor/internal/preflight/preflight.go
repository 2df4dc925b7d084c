// Package preflight decides on the ground whether a flight may go. It walks a plan over
// the chart and the energy model that the supervisor uses in the air.
package preflight

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

// Flight is what is to be flown, and in what conditions.
type Flight struct {
	Plan   *missions.Plan // nil checks only the config and its files
	Wind   geo.Vec        // the air's velocity
	Charge float64        // the fraction of the pack at take-off
	Date   time.Time      // zero makes every timed zone apply
}

// desk is all that a walk goes by.
type desk struct {
	Report
	Flight
	cfg         *config.Config
	home        geo.Place
	chart       *chart.Chart
	fenced      bool // the chart has a zone
	performance mavlink.Performance
	aircraft    energy.Aircraft
}

// Check judges a flight. An error means that its plan cannot be judged.
func Check(cfg *config.Config, files *missions.Contents, flight Flight) (Report, error) {
	d := desk{Report: Report{Go: true}, Flight: flight, cfg: cfg}
	d.checkConfig(files)
	if flight.Plan == nil {
		return d.Report, nil
	}
	d.checkFile(flight.Plan.Warnings)
	if err := d.findHome(); err != nil {
		return Report{}, err
	}
	d.drawChart(files)
	d.describeAircraft()

	c := d.plot()
	d.Report.Plan = &Figures{}
	d.checkCourse(c)
	d.checkAirspace(c.legs)
	if d.checkWind(c) {
		d.checkEnergy(c)
	}
	return d.Report, nil
}

func (d *desk) plan() *missions.Plan { return d.Flight.Plan }

func (d *desk) checkConfig(files *missions.Contents) {
	d.add("config", Pass, fmt.Sprintf("keep-in zones: %d, keep-out zones: %d, landing sites: %d",
		len(files.KeepIn), len(files.KeepOut), len(files.Sites)+len(d.cfg.LandingZones)), "")
	if d.cfg.Authority == config.Observe {
		d.add("config", Warn, "authority is observe: the supervisor will alert, but not hold, return or land", "set authority: command to let it act")
	}
	d.checkFile(files.Warnings)
}

func (d *desk) checkFile(warnings []string) {
	for _, warning := range warnings {
		if strings.Contains(warning, "NOT ENFORCED") {
			d.add("files", Fail, warning, "mend the zone, or remove it from the file")
		} else {
			d.add("files", Warn, warning, "see how the file is read with flightwarden inspect")
		}
	}
}

func (d *desk) findHome() error {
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
	d.home = geo.Place{Point: mission[first].Point}
	d.add("plan", Warn, fmt.Sprintf("the plan has no home: it is taken to be under item %d, at sea level", first+1), "set the home position and save the plan again")
	return nil
}

// describeAircraft takes the plan's speed for the autopilot's cruise parameter, which returns fly at too.
func (d *desk) describeAircraft() {
	p := mavlink.DefaultPerformance(d.plan().Firmware)
	if speedMPS := min(d.plan().SpeedMPS, p.MaxSpeedMPS); speedMPS >= leastSpeedMPS {
		p.CruiseMPS, p.ReturnMPS = speedMPS, speedMPS
	}
	d.performance = p
	d.aircraft = assess.Aircraft(&p, &energy.Model{}, energy.StatedAir(d.Wind))
}

func (d *desk) checkCourse(c *course) {
	d.add("plan", Pass, fmt.Sprintf("%d items, walked with %s's default parameters and a cruise and return speed of %g m/s",
		len(d.plan().Mission), cmp.Or(d.plan().Firmware, "ArduPilot"), d.performance.CruiseMPS), "")
	if len(c.roughly) > 0 {
		d.add("plan", Warn, "splines are walked as straight legs, and commands that the walk does not know are skipped: "+listItems(c.roughly),
			"leave extra room and energy there")
	}
	switch c.end {
	case hovering:
		d.add("plan", Warn, "the plan ends in the air; its energy includes a return from there", "end it with a return or a landing")
	case endless:
		d.add("plan", Warn, fmt.Sprintf("item %d goes on until the pilot or the supervisor ends it", c.item), "give it a count or a time")
	case tooLong:
		d.add("plan", Fail, fmt.Sprintf("the walk stopped at item %d: the plan is over %d hours or %d items long", c.item, maxFlightS/3600, maxVisits),
			"look for a misplaced waypoint, a long wait or a DO_JUMP with too many repeats")
	case landed:
	}
}

// checkWind reports whether the plan can be flown at all.
func (d *desk) checkWind(c *course) bool {
	windMPS, limitMPS := tenths(d.Wind.Len()), d.cfg.Weather.MaxWindMPS
	switch {
	case c.windBound > 0:
		d.add("wind", Fail, fmt.Sprintf("the aircraft makes no headway to item %d in %g m/s of wind", c.windBound, windMPS), "wait for less wind")
	case windMPS > limitMPS:
		d.add("wind", Fail, fmt.Sprintf("%g m/s is over weather.max_wind_mps (%g), so the supervisor would return", windMPS, limitMPS), "wait for less wind")
	case windMPS == 0:
		d.add("wind", Pass, "walked in calm air", "")
	default:
		d.add("wind", Pass, fmt.Sprintf("%g m/s is within the limit of %g", windMPS, limitMPS), "")
	}
	return c.windBound == 0
}

func listItems(items []int) string {
	const most = 8
	items = slices.Compact(slices.Sorted(slices.Values(items)))
	text := "item " + strings.Trim(strings.ReplaceAll(fmt.Sprint(items[:min(len(items), most)]), " ", ", "), "[]")
	if len(items) > most {
		text += fmt.Sprintf(" and %d more", len(items)-most)
	}
	return text
}
