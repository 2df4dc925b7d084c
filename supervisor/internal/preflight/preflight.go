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
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

// Flight is what is to be flown, and in what conditions.
type Flight struct {
	Plan   *missions.Plan // nil is the aircraft's stored mission
	Wind   geo.Vec        // the air's velocity
	Charge float64        // the fraction of the pack at take-off; 0 is the aircraft's, or else full
	Date   time.Time      // zero makes every timed zone apply; an aircraft's own goes first
	Traced bool           // keep what is needed to draw it
}

// Subject is all that is judged.
type Subject struct {
	Flight
	Config *config.Config
	Files  *missions.Contents
	Tree   *proof.Result // nil for the shipped tree
	Contact
}

// checker is all that the checks go by.
type checker struct {
	Report
	Flight
	cfg     *config.Config
	files   *missions.Contents
	contact Contact
	// vehicle is of the aircraft. With none, a walk makes one up from the plan.
	vehicle *mavlink.VehicleSnapshot
	pack    energy.Gauge

	mission       []mavlink.Item
	home          geo.Place
	airspace      *airspace.Map
	homeIsGuessed bool // and so is its height
	fenced        bool // the chart has a zone
	airframe      airframe.Multicopter
}

// Check judges a flight. An error means that a plan with no aircraft cannot be judged.
func Check(s Subject) (Report, error) {
	d := checker{Report: Report{Go: true}, Flight: s.Flight, cfg: s.Config, contact: s.Contact, files: s.Files}
	d.checkConfig()
	d.checkTree(s.Tree)
	if d.checkLink() {
		d.vehicle = s.Vehicle
		d.checkAircraft()
	}
	var legs []leg
	switch {
	case d.vehicle != nil && d.home != geo.Place{}:
		d.takeFromAircraft()
	case d.plan() != nil:
		if err := d.takeFromPlan(); err != nil {
			return Report{}, err
		}
	}
	if geo.Valid(d.home.Point) {
		d.buildMap()
		if len(d.mission) > 0 && d.checkAirframe() {
			legs = d.walk()
		}
	}
	d.checkFiles(d.surroundings(legs))
	return d.sorted(), nil
}

func (d *checker) walk() []leg {
	d.Charge = cmp.Or(d.Charge, 1)
	d.airframe = airframe.Multicopter{Telemetry: &d.vehicle.Telemetry, Power: &energy.Model{}, Air: new(energy.StatedAir(d.Wind))}
	c := d.plot()
	d.Report.Plan = &Figures{}
	d.checkCourse(c)
	d.checkAirspace(c.legs)
	if d.checkWind(c) {
		d.checkEnergy(c)
	} else if d.Traced {
		d.traceWithoutEnergy(c.legs)
	}
	return c.legs
}

func (d *checker) plan() *missions.Plan { return d.Flight.Plan }

func (d *checker) checkTree(verdict *proof.Result) {
	switch {
	case verdict == nil:
		d.add("tree", Pass, "the shipped tree", "")
	case !verdict.Proven():
		d.add("tree", d.failIfCommanding(), "the tree is not proven, so it may not command", "run flightwarden tree check on it to see why")
	default:
		d.add("tree", Pass, "the tree is proven", "")
		if gaps := verdict.Gaps(d.cfg.TreeGivesUp); gaps != nil {
			d.add("tree", d.failIfCommanding(), "the tree does without "+strings.Join(gaps, ", ")+", so it may not command",
				fmt.Sprintf("put each back, or say that it is meant with tree_gives_up: [%s]", strings.Join(gaps, ", ")))
		}
		for _, warning := range verdict.Warnings {
			d.add("tree", Warn, warning, "edit the tree, unless that is meant")
		}
	}
}

// failIfCommanding is the verdict on what only keeps the supervisor from acting.
func (d *checker) failIfCommanding() Verdict {
	if d.cfg.Authority == config.Command {
		return Fail
	}
	return Warn
}

func (d *checker) checkConfig() {
	files := d.files
	d.add("config", Pass, fmt.Sprintf("keep-in zones: %d, keep-out zones: %d, landing sites: %d",
		len(files.KeepIn), len(files.KeepOut), len(files.Sites)+len(d.cfg.LandingZones)), "")
	if d.cfg.Authority == config.Observe {
		d.add("config", Warn, "authority is observe: the supervisor will alert, but not hold, return or land", "set authority: command to let it act")
	}
}

// checkWind reports whether the plan can be flown at all.
func (d *checker) checkWind(c *course) bool {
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
