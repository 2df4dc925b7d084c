package campaign

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/sim/internal/checker"
)

// Counts are numbers of flights.
type Counts struct {
	Flights               int `json:"flights"`
	WorseThanUnsupervised int `json:"worse_than_unsupervised"`
	Crashes               int `json:"crashes"`
	TerrainStrikes        int `json:"terrain_strikes"`
	OffSiteLandings       int `json:"off_site_landings"`
	NoLandLandings        int `json:"no_land_landings"`
	Disproportionate      int `json:"disproportionate_interventions"`
	FenceBreaches         int `json:"fence_breaches"`
	EnergyExhausted       int `json:"energy_exhausted"`
	LateInterventions     int `json:"late_interventions"`
	NeedlessInterventions int `json:"needless_interventions"`
	AuthorityViolations   int `json:"authority_violations"`
	// CautiousInterventions were unnecessary by the true state, but justified by the telemetry.
	CautiousInterventions int `json:"cautious_interventions"`
	// Excused are the flights left out of the above, by finding and excuse: "breach/pilot".
	Excused map[string]int `json:"excused"`
	// ClosestM is the distribution of minimum clearance, over unexcused flights that needed help at the
	// fence. Its keys are min, p1, p10, median and max.
	ClosestM map[string]float64 `json:"closest_m"`

	closestM []float64
}

// Report is a campaign's result. All but RealtimeFactor is the same on every run, and the
// shards' counts add up to the whole's.
type Report struct {
	Version int    `json:"version"`
	Seed    uint64 `json:"seed"`
	Counts
	// RealtimeFactor is simulated time over the time taken, per core, for the supervised flights.
	RealtimeFactor float64 `json:"realtime_factor"`
	Unsupervised   Counts  `json:"unsupervised"`

	SimulatedS    int            `json:"simulated_s"`
	Firmware      map[string]int `json:"firmware"`
	FaultFree     int            `json:"fault_free"`
	OneWay        int            `json:"one_way"`
	WithNoLand    int            `json:"with_no_land"`
	NeededNoHelp  int            `json:"needed_no_help"`
	Interventions int            `json:"interventions"`
	Unsaveable    map[string]int `json:"unsaveable"`
	// MissionsLost needed no help, and were kept from finishing by a command.
	MissionsLost int `json:"missions_lost"`
	// FirstFlights are the false alarms of the aircraft that had no earlier flight to remember.
	FirstFlights FalseAlarms `json:"first_flights"`
	// MedianLandingPct is the true charge at landing, over the missions that outlast their pack.
	MedianLandingPct float64 `json:"median_landing_pct"`
	OutlastPack      int     `json:"outlast_their_pack"`

	Failures []Failure `json:"failures"`
}

// FalseAlarms counts flights that needed no help.
type FalseAlarms struct {
	NeededNoHelp  int `json:"needed_no_help"`
	Interventions int `json:"interventions"`
	MissionsLost  int `json:"missions_lost"`
}

// Failure is a flight with findings that the supervisor is responsible for.
type Failure struct {
	Flight   int               `json:"flight"`
	Firmware string            `json:"firmware"`
	About    string            `json:"about"`
	Findings []checker.Finding `json:"findings"`
	File     string            `json:"file,omitempty"`
}

func (c *Campaign) report(outcomes []outcome) *Report {
	r := &Report{Version: 1, Seed: c.Seed, Firmware: map[string]int{}, Unsaveable: map[string]int{}, Failures: []Failure{}}
	r.Excused, r.Unsupervised.Excused = map[string]int{}, map[string]int{}
	took := c.loadTime
	var landingPct []float64
	for _, o := range outcomes {
		r.add(o.supervised)
		r.Unsupervised.add(o.unsupervised)
		r.SimulatedS, took = r.SimulatedS+int(o.flown.Seconds()), took+o.took
		r.Firmware[o.firmware]++
		count(&r.FaultFree, o.faultFree)
		count(&r.OneWay, o.oneWay)
		count(&r.WithNoLand, o.noLand)
		count(&r.MissionsLost, o.supervised.LostMission)
		if o.supervised.OutlastsPack {
			landingPct = append(landingPct, 100*o.supervised.LandingCharge)
		}
		count(&r.NeededNoHelp, o.supervised.Cause == "")
		count(&r.Interventions, o.supervised.Intervened)
		if first := &r.FirstFlights; o.first && o.supervised.Cause == "" {
			first.NeededNoHelp++
			count(&first.Interventions, o.supervised.Intervened)
			count(&first.MissionsLost, o.supervised.LostMission)
		}
		if why := o.supervised.Unsaveable; why != "" {
			r.Unsaveable[why]++
		}
		if findings := o.supervised.Failures(); len(findings) > 0 {
			r.Failures = append(r.Failures, Failure{o.index, o.firmware, o.about, findings, o.file})
		}
	}
	r.RealtimeFactor = math.Round(float64(r.SimulatedS) / max(took, 1).Seconds())
	r.OutlastPack, r.MedianLandingPct = len(landingPct), spread(landingPct)["median"]
	r.ClosestM, r.Unsupervised.ClosestM = spread(r.closestM), spread(r.Unsupervised.closestM)
	return r
}

func count(n *int, is bool) {
	if is {
		*n++
	}
}

func (c *Counts) add(v checker.Verdict) {
	rules, excused := map[string]bool{}, map[string]bool{}
	authority := false
	for _, f := range v.Findings {
		if f.Excuse != "" {
			excused[f.Rule+"/"+f.Excuse] = true
		} else {
			rules[f.Rule], authority = true, authority || strings.HasPrefix(f.Rule, "A")
		}
	}
	c.Flights++
	count(&c.WorseThanUnsupervised, rules[checker.Worse])
	count(&c.Crashes, rules[checker.Crash])
	count(&c.TerrainStrikes, rules[checker.Strike])
	count(&c.OffSiteLandings, rules[checker.OffSite])
	count(&c.NoLandLandings, rules[checker.NoLand])
	count(&c.Disproportionate, rules[checker.Disproportionate])
	count(&c.FenceBreaches, rules[checker.Breach])
	count(&c.EnergyExhausted, rules[checker.Exhausted])
	count(&c.LateInterventions, rules[checker.Late])
	count(&c.NeedlessInterventions, rules[checker.Needless])
	count(&c.AuthorityViolations, authority)
	count(&c.CautiousInterventions, v.Cautious)
	for key := range excused {
		c.Excused[key]++
	}
	if v.Cause == "fence" && len(excused) == 0 && !math.IsInf(v.ClosestM, 0) {
		c.closestM = append(c.closestM, v.ClosestM)
	}
}

func spread(values []float64) map[string]float64 {
	slices.Sort(values)
	figures := map[string]float64{}
	for name, share := range map[string]float64{"min": 0, "p1": 0.01, "p10": 0.1, "median": 0.5, "max": 1} {
		if len(values) > 0 {
			figures[name] = round(values[int(share*float64(len(values)-1))])
		}
	}
	return figures
}

// String returns the failures, and then the counts side by side.
func (r *Report) String() string {
	var text strings.Builder
	for _, f := range r.Failures {
		fmt.Fprintf(&text, "FAIL  seed %d, flight %d, %s: %s\n", r.Seed, f.Flight, f.Firmware, f.About)
		for _, finding := range f.Findings {
			fmt.Fprintf(&text, "      %s\n", finding)
		}
		if f.File != "" {
			fmt.Fprintf(&text, "      written to %s\n", f.File)
		}
	}
	fmt.Fprintf(&text, "%d flights of seed %d: %d one-way, %d with no-land areas, %d fault-free, %d needed no help, %d were commanded. %.0f times real time per core.\n\n",
		r.Flights, r.Seed, r.OneWay, r.WithNoLand, r.FaultFree, r.NeededNoHelp, r.Interventions, r.RealtimeFactor)
	row := func(name string, with, without any) { fmt.Fprintf(&text, "%-50s %10v %12v\n", name, with, without) }
	u := &r.Unsupervised
	row("", "supervised", "unsupervised")
	row("Worse than unsupervised", r.WorseThanUnsupervised, "-")
	row("Crashed", r.Crashes, u.Crashes)
	row("Struck terrain", r.TerrainStrikes, u.TerrainStrikes)
	row("Fence breached", r.FenceBreaches, u.FenceBreaches)
	row("Pack exhausted", r.EnergyExhausted, u.EnergyExhausted)
	row("Landed in a no-land area", r.NoLandLandings, u.NoLandLandings)
	row("Landed off site", r.OffSiteLandings, "-")
	row("Out of proportion", r.Disproportionate, "-")
	row("Late intervention", r.LateInterventions, "-")
	row("Needless intervention", r.NeedlessInterventions, u.NeedlessInterventions)
	row("Cautious intervention", r.CautiousInterventions, "-")
	row("Sound mission lost", r.MissionsLost, "-")
	row(fmt.Sprintf("Of %d sound first flights: commanded, lost", r.FirstFlights.NeededNoHelp), fmt.Sprint(r.FirstFlights.Interventions, ", ", r.FirstFlights.MissionsLost), "-")
	row("Authority violated", r.AuthorityViolations, u.AuthorityViolations)
	for _, name := range []string{"min", "p1", "median"} {
		if metres, known := r.ClosestM[name]; known {
			row("Clearance at the fence in m, "+name, metres, u.ClosestM[name])
		}
	}
	if r.OutlastPack > 0 {
		row(fmt.Sprintf("Median %% left, of %d that outlast their pack", r.OutlastPack), r.MedianLandingPct, 0)
	}
	excuses := maps.Clone(r.Excused)
	maps.Copy(excuses, u.Excused)
	for _, key := range slices.Sorted(maps.Keys(excuses)) {
		row("Counted apart: "+key, r.Excused[key], u.Excused[key])
	}
	for _, why := range slices.Sorted(maps.Keys(r.Unsaveable)) {
		row("Unsaveable: "+why, r.Unsaveable[why], r.Unsaveable[why])
	}
	return text.String()
}
