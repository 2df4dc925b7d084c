// Package preflight makes the go/no-go decision on the ground. It checks the aircraft and its failsafes, and
// steps through ("walks") the mission with the map and the energy model that the supervisor uses in flight. It
// has no clock and does no I/O.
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
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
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

// Subject is the input to Check.
type Subject struct {
	Flight
	Config   *config.Config
	Files    *missions.Contents
	Tree     *proof.Result  // nil for the shipped tree
	Packs    energy.History // for what earlier flights showed of the aircraft
	PacksErr error          // why there is none, if that is a fault
	Contact
}

// checker holds the inputs of the checks, and the report so far.
type checker struct {
	Report
	Flight
	cfg     *config.Config
	files   *missions.Contents
	contact Contact
	packs   energy.History
	// vehicle is the aircraft's snapshot. With no aircraft, a default one is made from the plan.
	vehicle         *mavlink.VehicleSnapshot
	pack            energy.Gauge
	slowsForCorners bool // the tree does

	mission       []mavlink.Item
	home          geo.Place
	airspace      *airspace.Map
	homeIsGuessed bool // the plan has no home, so its position and height are assumed
	fenced        bool // the map has a zone
	airframe      airframe.Multicopter
}

// Check judges a flight. An error means that a plan with no aircraft cannot be judged.
func Check(s Subject) (Report, error) {
	ch := checker{Report: Report{Go: true}, Flight: s.Flight, cfg: s.Config, contact: s.Contact, files: s.Files, packs: s.Packs}
	ch.checkConfig()
	ch.checkTree(s.Tree)
	if s.PacksErr != nil {
		ch.add("energy", Warn, fmt.Sprintf("earlier flights are not used: %v", s.PacksErr), "mend the file, or delete it")
	}
	if ch.checkLink() {
		ch.vehicle = s.Vehicle
		ch.checkAircraft()
	}
	var legs []leg
	switch {
	case ch.vehicle != nil && ch.home != geo.Place{}:
		ch.takeFromAircraft()
	case ch.plan() != nil:
		if err := ch.takeFromPlan(); err != nil {
			return Report{}, err
		}
	}
	if geo.Valid(ch.home.Point) {
		ch.buildMap()
		if len(ch.mission) > 0 && ch.checkAirframe() {
			legs = ch.walk()
		}
	} else if len(ch.files.KeepIn) == 0 {
		ch.add("fence", Warn, "the config has no keep-in zone, and the autopilot's fence was not checked", drawAFence)
	}
	near := ch.surroundings(legs)
	ch.checkFiles(near)
	ch.checkLimitsAboveGround(legs, near)
	return ch.sorted(), nil
}

func (ch *checker) walk() []leg {
	ch.Charge = cmp.Or(ch.Charge, 1)
	ch.airframe = airframe.Multicopter{Telemetry: &ch.vehicle.Telemetry, Power: new(energy.NewModel(ch.packs)), Air: new(ch.packs.Performance().Air(ch.Wind))}
	c := ch.plot()
	ch.Report.Plan = &Figures{}
	ch.checkCourse(c)
	ch.checkAirspace(c.legs)
	ch.checkGround(c.legs)
	ch.checkLandings(c.legs)
	if ch.checkWind(c) {
		ch.checkEnergy(c)
	} else if ch.Traced {
		ch.traceWithoutEnergy(c.legs)
	}
	return c.legs
}

func (ch *checker) plan() *missions.Plan { return ch.Flight.Plan }

func (ch *checker) checkTree(verdict *proof.Result) {
	ch.slowsForCorners = verdict == nil || verdict.Responses.To(cause.Corner) == cause.Slow
	switch {
	case verdict == nil:
		ch.add("tree", Pass, "the shipped tree", "")
	case !verdict.Proven():
		ch.add("tree", ch.failIfCommanding(), "the tree is not proven, so it may not command", "run flightwarden tree check on it to see why")
	default:
		ch.add("tree", Pass, "the tree is proven", "")
		if gaps := verdict.Gaps(ch.cfg.TreeGivesUp); gaps != nil {
			ch.add("tree", ch.failIfCommanding(), "the tree does without "+strings.Join(gaps, ", ")+", so it may not command",
				fmt.Sprintf("put each back, or say that it is meant with tree_gives_up: [%s]", strings.Join(gaps, ", ")))
		}
		for _, warning := range verdict.Warnings {
			ch.add("tree", Warn, warning, "edit the tree, unless that is meant")
		}
	}
}

// failIfCommanding is the verdict for a problem that only stops the supervisor from commanding.
func (ch *checker) failIfCommanding() Verdict {
	if ch.cfg.Authority == config.Command {
		return Fail
	}
	return Warn
}

func (ch *checker) checkConfig() {
	files := ch.files
	ch.add("config", Pass, fmt.Sprintf("keep-in zones: %d, keep-out zones: %d, landing sites: %d",
		len(files.KeepIn), len(files.KeepOut), len(files.Sites)+len(ch.cfg.LandingZones)), "")
	if ch.cfg.Authority == config.Observe {
		ch.add("config", Warn, "authority is observe: the supervisor will alert, but not hold, return or land", "set authority: command to let it act")
	}
}

// checkWind reports whether the plan can be flown at all.
func (ch *checker) checkWind(c *course) bool {
	windMPS, limitMPS := tenths(ch.Wind.Len()), ch.cfg.Weather.MaxWindMPS
	switch {
	case c.windBound > 0:
		ch.add("wind", Fail, fmt.Sprintf("the aircraft makes no headway to item %d in %g m/s of wind", c.windBound, windMPS), "wait for less wind")
	case windMPS > limitMPS:
		ch.add("wind", Fail, fmt.Sprintf("%g m/s is over weather.max_wind_mps (%g), so the supervisor would return", windMPS, limitMPS), "wait for less wind")
	case windMPS == 0:
		ch.add("wind", Pass, "walked in calm air", "")
	default:
		ch.add("wind", Pass, fmt.Sprintf("%g m/s is within the limit of %g", windMPS, limitMPS), "")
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
