package assess

import (
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

const (
	// A shortage must show in every battery report for this long, and so in at least two.
	shortageTime = time.Second
	// The time after take-off by which a working monitor has been heard.
	batteryGrace = 10 * time.Second
	// This near a site the aircraft is over it, and needs no climb and no leg.
	overheadM = 3
)

// Option is a way to a landing site, with its price.
type Option struct {
	chart.Route
	energy.Cost
}

// Legal reports whether the site can be reached without leaving the airspace.
func (o *Option) Legal() bool { return o.Points != nil }

// OwnReturn is what the autopilot would do if told to return.
type OwnReturn struct {
	Over       geo.Place
	Usable     bool // its path is known and legal
	Affordable bool // true also when energy cannot be judged
}

// energyWatch prices the ways down and holds them against what is left.
type energyWatch struct {
	gauge                          energy.Gauge
	sampledAt                      time.Duration
	low, outOfReach, noSite, spent bt.Persistence
	noRoute                        bt.Persistence
}

func newEnergyWatch() energyWatch {
	shortage := bt.Persistence{Fail: shortageTime, Recover: 3 * shortageTime}
	return energyWatch{
		low: shortage, outOfReach: shortage, noSite: shortage, spent: shortage,
		noRoute: bt.Persistence{Fail: 5 * time.Second, Recover: 30 * time.Second},
	}
}

func (w *energyWatch) update(a *Assessor, now time.Duration, intent cause.Intent) {
	w.readGauge(a, now)
	a.Causes.Put(cause.NoHome, len(a.Chart.Sites) == 0 && now-a.flight.airborneAt > batteryGrace)
	if len(a.Chart.Sites) == 0 {
		return
	}
	home := a.option(a.Chart.Sites[0])
	a.Causes.Put(cause.NoRouteHome, w.noRoute.Failed(now, !home.Legal() && a.Clearance.Metres > 0))
	a.chooseDiversion(home, intent)
	a.chooseReturn(home)

	// Comparisons with an unknown energy are false, so it causes nothing.
	leftS, limits := a.HoverLeftS, &a.cfg.Energy
	if a.Landing {
		leftS = math.NaN()
	}
	lowFor := func(needS float64) bool { return leftS <= limits.ReturnFactor*needS+limits.Reserve.Seconds() }
	descentS := a.profile().Cost(energy.Trip{DescentM: float64(a.Motion.AboveHome)}).HoverS
	nearerSite := a.Diversion.Legal() && leftS >= a.Diversion.HoverS && a.Diversion.Site.Name != a.Return.Site.Name
	// With no legal way down we wait for the pilot as long as the margin lasts.
	stranded := (a.Diversion.Legal() && leftS < a.Diversion.HoverS) || (!a.Diversion.Legal() && lowFor(descentS))

	a.Causes.Put(cause.Energy, w.low.Failed(w.sampledAt, lowFor(max(home.HoverS, a.Return.HoverS))))
	a.Causes.Put(cause.HomeOutOfReach, w.outOfReach.Failed(w.sampledAt, leftS < a.Return.HoverS && nearerSite))
	a.Causes.Put(cause.NoSite, w.noSite.Failed(w.sampledAt, stranded))
	a.Causes.Put(cause.EnergySpent, w.spent.Failed(w.sampledAt, leftS <= descentS))
}

func (w *energyWatch) readGauge(a *Assessor, now time.Duration) {
	v := a.vehicle
	battery, fresh := v.Battery.Fresh(now, readingMaxAge)
	if fresh && v.Battery.At != w.sampledAt {
		w.sampledAt = v.Battery.At
		w.gauge.Observe(energy.Sample{
			At: w.sampledAt, CurrentA: battery.CurrentA, ConsumedMAh: battery.ConsumedMAh,
			Remaining: battery.Remaining, CapacityMAh: v.Performance.CapacityMAh,
		})
	}
	a.HoverLeftS, a.BatteryLeft = w.gauge.HoverS(), w.gauge.Remaining()
	if !fresh || math.IsNaN(battery.Remaining) {
		a.HoverLeftS, a.BatteryLeft = math.NaN(), math.NaN()
	}
	a.Causes.Put(cause.NoBatteryData, math.IsNaN(a.BatteryLeft) && now-a.flight.airborneAt > batteryGrace)
}

// chooseDiversion picks the cheapest site. Once under way it keeps to its site for
// as long as that can be reached.
func (a *Assessor) chooseDiversion(home Option, intent cause.Intent) {
	best := home
	for i, site := range a.Chart.Sites {
		option := home
		if i > 0 {
			option = a.option(site)
		}
		if !option.Legal() {
			continue
		}
		if intent.Action == cause.Divert && site.Name == a.Diversion.Site.Name && !(a.HoverLeftS < option.HoverS) {
			best = option
			break
		}
		if !best.Legal() || option.HoverS < best.HoverS {
			best = option
		}
	}
	a.Diversion = best
}

func (a *Assessor) chooseReturn(home Option) {
	a.Return = home
	if !home.Legal() && a.Diversion.Legal() {
		a.Return = a.Diversion
	}
	over, certain := a.vehicle.OwnReturn(a.Motion.Place)
	a.OwnReturn = OwnReturn{Over: over, Affordable: true}
	if !geo.Valid(over.Point) {
		return
	}
	site := chart.Site{Name: "a rally point", Ground: geo.Place{Point: over.Point, Height: home.Site.Ground.Height}}
	if known := slices.IndexFunc(a.Chart.Sites, func(s chart.Site) bool { return s.Ground.Point == over.Point }); known >= 0 {
		site = a.Chart.Sites[known]
	}
	own := a.price(chart.Route{Site: site, Height: over.Height, Points: []orb.Point{over.Point}}, a.vehicle.Performance.LoiterS)
	a.OwnReturn.Affordable = !(a.HoverLeftS < own.HoverS)
	if a.OwnReturn.Usable = certain && a.Chart.IsClear(a.Motion.Point, over); a.OwnReturn.Usable {
		a.Return = own
	}
}

func (a *Assessor) option(site chart.Site) Option {
	return a.price(a.Chart.Route(a.Motion.Place, site, a.vehicle.Performance.ReturnHeight), 0)
}

// price costs a route. One with no legal way is costed as the crow flies.
func (a *Assessor) price(route chart.Route, loiterS float64) Option {
	from, ground := a.Motion.Place, route.Site.Ground
	if geo.DistanceM(from.Point, ground.Point) < overheadM {
		route.Height = from.Height
		return Option{route, a.profile().Cost(energy.Trip{DescentM: float64(from.Height - ground.Height)})}
	}
	trip := energy.Trip{
		Velocity: a.Motion.Velocity, LoiterS: loiterS,
		ClimbM: float64(route.Height - from.Height), DescentM: float64(max(route.Height, from.Height) - ground.Height),
	}
	points, at := route.Points, from.Point
	if points == nil {
		points = []orb.Point{ground.Point}
	}
	for _, point := range points {
		trip.Legs, at = append(trip.Legs, geo.Offset(at, point)), point
	}
	return Option{route, a.profile().Cost(trip)}
}

func (a *Assessor) profile() energy.Profile {
	p := &a.vehicle.Performance
	return energy.Profile{
		CruiseMPS: min(p.ReturnMPS, p.CruiseMPS), AccelMPS2: p.AccelMPS2,
		ClimbMPS: p.ClimbMPS, DescentMPS: p.DescentMPS, LandMPS: p.LandMPS, SlowBelowM: p.SlowBelowM,
	}
}
