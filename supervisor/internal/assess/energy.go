package assess

import (
	"math"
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

// energyWatch prices the ways down and holds them against what is left.
type energyWatch struct {
	gauge                          energy.Gauge
	sampledAt                      time.Duration
	low, outOfReach, noSite, spent bt.Persistence
}

func newEnergyWatch() energyWatch {
	shortage := bt.Persistence{Fail: shortageTime, Recover: 3 * shortageTime}
	return energyWatch{
		low: shortage, outOfReach: shortage, noSite: shortage, spent: shortage,
	}
}

func (w *energyWatch) update(a *Assessor) {
	if len(a.Options) == 0 {
		return
	}
	home := &a.Options[0]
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
	a.Causes.Put(cause.NoSite, w.noSite.Failed(w.sampledAt, stranded) || a.flight.ways.stranded)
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
