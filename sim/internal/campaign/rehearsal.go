package campaign

import (
	"iter"
	"time"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// rehearse flies the mission alone, with no fence to stop it, and yields each second until it is down for good.
func (d *generator) rehearse(pack scenario.Battery) iter.Seq[scenario.Sample] {
	s := withoutTelemetry(d.s)
	s.Fence, s.Vehicle.Failsafes, s.Vehicle.Battery = nil, scenario.Failsafes{}, pack
	return func(yield func(scenario.Sample) bool) {
		a := aircraft.New(s.Spec())
		a.StartMission()
		for at := time.Second; at < time.Hour; at += time.Second {
			a.Step(time.Second)
			if t := a.Truth(); !t.Armed || t.Exhausted || !yield(scenario.Sample{At: at, Truth: t}) {
				return
			}
		}
	}
}
