package checker

import (
	"maps"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// Brakes describe a hold: from a speed v, it takes v × LagS + v² / (2 × MPS2) metres.
type Brakes struct{ LagS, MPS2 float64 }

// MeasureBrakes flies the aircraft downwind over an open field, and holds it from its cruise
// speed and from half of that. So the checker needs no model of any parameter.
func MeasureBrakes(spec aircraft.Spec) Brakes {
	const leastLagS, mostMPS2 = 0.3, 20
	fastMPS, fastS := stopFrom(spec, 1)
	slowMPS, slowS := stopFrom(spec, 0.5)
	perMPS := max((fastS-slowS)/max(fastMPS-slowMPS, 1), 1/(2.0*mostMPS2))
	return Brakes{LagS: max(fastS-perMPS*fastMPS, leastLagS), MPS2: 1 / (2 * perMPS)}
}

// stopFrom returns a speed, and the stopping distance divided by that speed.
func stopFrom(flown aircraft.Spec, share float64) (speedMPS, runS float64) {
	const step, settleTime, longest = 200 * time.Millisecond, 4 * time.Second, time.Minute
	spec := aircraft.Spec{
		Firmware: flown.Firmware, Home: flown.Home, Airframe: flown.Airframe, Copter47: flown.Copter47, PX4v117: flown.PX4v117,
		SpeedMPS: share * aircraft.New(flown).Performance().CruiseMPS, Wind: geo.Vec{North: flown.Wind.Len()},
		Mission: []aircraft.Waypoint{{At: geo.Vec{North: 5000}, HeightM: 3}}, Params: map[string]float64{aircraft.CompanionPort: 0},
	}
	maps.Copy(spec.Params, flown.Params)
	maps.DeleteFunc(spec.Params, func(name string, _ float64) bool {
		return strings.HasPrefix(name, "FENCE_") || strings.HasPrefix(name, "GF_")
	})
	a := aircraft.New(spec)
	flyUntil := func(done func(aircraft.Truth) bool) aircraft.Truth {
		for t := time.Duration(0); t < longest && !done(a.Truth()); t += step {
			a.Step(step)
		}
		return a.Truth()
	}
	a.StartMission()
	flyUntil(func(t aircraft.Truth) bool { return t.Velocity.North > 0.9*spec.SpeedMPS })
	a.Step(settleTime)
	from := a.Truth()
	if !a.SelectMode("BRAKE") {
		a.Pause()
	}
	to := flyUntil(func(t aircraft.Truth) bool { return t.Velocity.North < 0.1 })
	return from.Velocity.North, (to.Position.North - from.Position.North) / max(from.Velocity.North, 1)
}
