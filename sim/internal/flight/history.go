package flight

import (
	"cmp"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// History returns what a supervisor would remember of a scenario's earlier flights. To save time only their packs
// are simulated, and read by the supervisor's own gauge.
func History(s scenario.Scenario) (history energy.History) {
	for _, earlier := range s.Vehicle.Battery.Earlier {
		if recovery := flyPack(s, earlier); recovery != nil {
			history = recovery.AddTo(history)
		}
	}
	return history
}

// flyPack discharges a pack under a load that swings as a mission's does, and then lets it rest.
func flyPack(s scenario.Scenario, earlier scenario.EarlierFlight) (recovery *energy.Recovery) {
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
			gauge.Cells = r.Cells
			gauge.Rest(sample)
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
