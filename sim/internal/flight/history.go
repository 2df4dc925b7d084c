package flight

import (
	"cmp"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// History returns what a supervisor would remember of a scenario's earlier flights. To save time, no supervisor flies
// them. Their packs are read by its own gauge, and one circuit that stands for them all by its own power model.
func History(s scenario.Scenario) (history energy.History) {
	if len(s.Vehicle.Battery.Earlier) == 0 {
		return nil
	}
	circuit, air := flyCircuit(s.Spec())
	for _, earlier := range s.Vehicle.Battery.Earlier {
		power := energy.NewModel(history)
		for _, second := range circuit {
			power.Observe(second.effort, second.powerW, 1)
		}
		if recovery := flyPack(s, earlier, energy.PerformanceOf(&power, &air)); recovery != nil {
			history = recovery.AddTo(history)
		}
	}
	return history
}

type second struct {
	effort energy.Effort
	powerW float64
}

// flyCircuit flies the aircraft round a level field in calm air and with no payload, so that the day's flight differs from it.
func flyCircuit(flown aircraft.Spec) (seconds []second, air energy.Air) {
	const sideM, heightM, ampleMAh, longest = 250, 30, 1e6, 600
	flown.Airframe.PayloadKg = 0
	a := aircraft.New(aircraft.Spec{
		Firmware: flown.Firmware, Home: flown.Home, Airframe: flown.Airframe, SpeedMPS: flown.SpeedMPS,
		Battery: aircraft.Battery{CapacityMAh: ampleMAh}, Params: map[string]float64{aircraft.CompanionPort: 0},
		Mission: []aircraft.Waypoint{{At: geo.Vec{North: sideM}, HeightM: heightM}, {At: geo.Vec{North: sideM, East: sideM}, HeightM: heightM}},
	})
	a.StartMission()
	var wind energy.WindEstimator
	for before := a.Truth(); before.Armed && len(seconds) < longest; before = a.Truth() {
		a.Step(time.Second / 2)
		middle := a.Truth()
		a.Step(time.Second / 2)
		if acceleration := a.Truth().Velocity.Sub(before.Velocity); middle.HeightM > 1 {
			wind.Observe(middle.Velocity, acceleration, middle.TiltMPS2, 1)
			air = wind.Air()
			seconds = append(seconds, second{air.Effort(middle.Velocity, acceleration, middle.ClimbMPS), middle.PowerW})
		}
	}
	return seconds, air
}

// flyPack discharges a pack under a load that swings as a mission's does, and then lets it rest.
func flyPack(s scenario.Scenario, earlier scenario.EarlierFlight, shown energy.Performance) (recovery *energy.Recovery) {
	const swing, period = 0.15, 47 * time.Second
	spec, gauge := s.Spec(), energy.Gauge{MayBeLiIon: true}
	if s.Config["battery.chemistry"] == "li-ion" {
		gauge = energy.Gauge{Chemistry: energy.LiIon}
	}
	spec.Battery = earlier.Pack(spec.Battery)
	var landedAt time.Duration
	load := func(at time.Duration) float64 {
		if landedAt > 0 {
			return 0
		}
		return cmp.Or(earlier.Load, 1) * (1 + swing*math.Cos(2*math.Pi*at.Seconds()/period.Seconds()))
	}
	for r := range spec.Discharge(load) {
		sample := energy.Sample{
			At: r.At, VoltageV: r.VoltageV, CurrentA: r.CurrentA,
			ConsumedMAh: r.CountedMAh, CapacityMAh: r.StatedMAh, Remaining: math.Floor(100-100*r.CountedMAh/r.StatedMAh) / 100,
		}
		switch {
		case r.At == 0:
			if s.Firmware == aircraft.PX4 || s.Config["battery.cells"] != "" { // Copter is not told the count
				gauge.Cells = r.Cells
			}
			gauge.Rest(sample)
			gauge.Performance = shown
		case landedAt == 0:
			if gauge.Observe(sample); r.Charge <= earlier.LandsWith {
				landedAt, recovery = r.At, gauge.Recovery()
			}
		case recovery == nil || r.At-landedAt > earlier.LeftOn:
			return recovery
		default:
			recovery.Observe(sample)
		}
	}
	return recovery
}
