// Package preflight decides on the ground whether a flight may go. It judges the aircraft
// and its failsafes, and walks a plan over the chart and the energy model that the
// supervisor uses in the air. It has no clock and does no I/O.
package preflight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

// Flight is what is to be flown, and in what conditions.
type Flight struct {
	Plan   *missions.Plan // nil is the aircraft's stored mission
	Wind   geo.Vec        // the air's velocity
	Charge float64        // the fraction of the pack at take-off; 0 is the aircraft's, or else full
	Date   time.Time      // zero makes every timed zone apply
}

// Subject is all that is judged.
type Subject struct {
	Flight
	Config *config.Config
	Files  *missions.Contents
	Tree   *proof.Result // nil for the shipped tree
	Contact
}

// desk is all that the checks go by.
type desk struct {
	Report
	Flight
	cfg     *config.Config
	contact Contact
	// survey is of the aircraft. With none, a walk makes one up from the plan.
	survey *mavlink.Survey
	pack   energy.Gauge

	mission  []mavlink.Item
	home     geo.Place
	chart    *chart.Chart
	fenced   bool // the chart has a zone
	aircraft energy.Aircraft
}

// Check judges a flight. An error means that a plan with no aircraft cannot be judged.
func Check(s Subject) (Report, error) {
	d := desk{Report: Report{Go: true}, Flight: s.Flight, cfg: s.Config, contact: s.Contact}
	d.checkConfig(s.Files)
	d.checkTree(s.Tree)
	if d.checkLink() {
		d.survey = s.Survey
		d.checkAircraft()
	}
	if d.plan() != nil {
		d.checkFile(d.plan().Warnings)
	}
	switch {
	case d.survey != nil && d.home != geo.Place{}:
		d.takeFromAircraft()
	case d.plan() == nil:
		return d.Report, nil
	default:
		if err := d.takeFromPlan(); err != nil {
			return Report{}, err
		}
	}
	d.drawChart(s.Files)
	if len(d.mission) > 0 {
		d.walk()
	}
	return d.Report, nil
}

func (d *desk) walk() {
	d.Charge = cmp.Or(d.Charge, 1)
	d.aircraft = planner.Aircraft(&d.survey.Performance, &energy.Model{}, energy.StatedAir(d.Wind))
	c := d.plot()
	d.Report.Plan = &Figures{}
	d.checkCourse(c)
	d.checkAirspace(c.legs)
	if d.checkWind(c) {
		d.checkEnergy(c)
	}
}

func (d *desk) plan() *missions.Plan { return d.Flight.Plan }

func (d *desk) checkTree(verdict *proof.Result) {
	switch {
	case verdict == nil:
		d.add("tree", Pass, "the shipped tree", "")
	case !verdict.Proven():
		d.add("tree", d.failIfCommanding(), "the tree is not proven, so it may not command", "run flightwarden tree check on it to see why")
	default:
		d.add("tree", Pass, "the tree is proven", "")
		for _, warning := range verdict.Warnings {
			d.add("tree", Warn, warning, "edit the tree, unless that is meant")
		}
	}
}

// failIfCommanding is the verdict on what only keeps the supervisor from acting.
func (d *desk) failIfCommanding() Verdict {
	if d.cfg.Authority == config.Command {
		return Fail
	}
	return Warn
}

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

func (d *desk) checkCourse(c *course) {
	if len(c.roughly) > 0 {
		d.add("plan", Warn, "splines and unusual returns are walked as straight legs, and unknown commands are skipped: "+listItems(c.roughly),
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
