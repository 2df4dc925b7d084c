package checker

import (
	"maps"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// Brakes describe a hold: from a speed v, it takes v × LagS + v² / (2 × MPS2) metres. A climb or a
// descent goes on for as far as it would in VerticalS.
type Brakes struct{ LagS, MPS2, VerticalS float64 }

// MeasureBrakes flies the aircraft downwind over an open field, and holds it from its cruise
// speed, from half of that, and from a climb. So the checker needs no model of any parameter.
func MeasureBrakes(spec aircraft.Spec) Brakes {
	const leastLagS, mostMPS2 = 0.3, 20
	const leastVerticalS = 1 // the climb is a take-off, which on PX4 is slower than a leg's and stops sooner
	fastMPS, fastS := stopFrom(spec, 1)
	slowMPS, slowS := stopFrom(spec, 0.5)
	perMPS := max((fastS-slowS)/max(fastMPS-slowMPS, 1), 1/(2.0*mostMPS2))
	return Brakes{LagS: max(fastS-perMPS*fastMPS, leastLagS), MPS2: 1 / (2 * perMPS), VerticalS: max(stopClimb(spec), leastVerticalS)}
}

// stopFrom returns a speed, and the stopping distance divided by that speed.
func stopFrom(flown aircraft.Spec, share float64) (speedMPS, runS float64) {
	cruiseMPS := share * aircraft.New(flown).Performance().CruiseMPS
	a := overOpenField(flown, cruiseMPS, aircraft.Waypoint{At: geo.Vec{North: 5000}, HeightM: 3})
	from, to := holdOnce(a, 0.9*cruiseMPS, func(t aircraft.Truth) float64 { return t.Velocity.North })
	return from.Velocity.North, (to.Position.North - from.Position.North) / max(from.Velocity.North, 1)
}

// stopClimb returns the height gained in a hold, divided by the rate of climb.
func stopClimb(flown aircraft.Spec) (riseS float64) {
	const climbingMPS = 0.5
	a := overOpenField(flown, flown.SpeedMPS, aircraft.Waypoint{HeightM: 500})
	from, to := holdOnce(a, climbingMPS, func(t aircraft.Truth) float64 { return t.ClimbMPS })
	return (to.HeightM - from.HeightM) / max(from.ClimbMPS, climbingMPS)
}

// overOpenField starts a copy of an aircraft on its way to a waypoint, with no fence and the wind from the south.
func overOpenField(flown aircraft.Spec, speedMPS float64, to aircraft.Waypoint) *aircraft.Aircraft {
	spec := aircraft.Spec{
		Firmware: flown.Firmware, Home: flown.Home, Airframe: flown.Airframe, Copter47: flown.Copter47, PX4v117: flown.PX4v117,
		SpeedMPS: speedMPS, Wind: geo.Vec{North: flown.Wind.Len()},
		Mission: []aircraft.Waypoint{to}, Params: map[string]float64{aircraft.CompanionPort: 0},
	}
	maps.Copy(spec.Params, flown.Params)
	maps.DeleteFunc(spec.Params, func(name string, _ float64) bool {
		return strings.HasPrefix(name, "FENCE_") || strings.HasPrefix(name, "GF_")
	})
	a := aircraft.New(spec)
	a.StartMission()
	return a
}

// holdOnce holds an aircraft once it has passed leastMPS and settled, and returns where the stop began and ended.
func holdOnce(a *aircraft.Aircraft, leastMPS float64, speedMPS func(aircraft.Truth) float64) (from, to aircraft.Truth) {
	const step, settleTime, longest = 200 * time.Millisecond, 4 * time.Second, time.Minute
	flyUntil := func(done func(mps float64) bool) aircraft.Truth {
		for t := time.Duration(0); t < longest && !done(speedMPS(a.Truth())); t += step {
			a.Step(step)
		}
		return a.Truth()
	}
	flyUntil(func(mps float64) bool { return mps > leastMPS })
	a.Step(settleTime)
	from = a.Truth()
	if !a.SelectMode("BRAKE") {
		a.Pause()
	}
	return from, flyUntil(func(mps float64) bool { return mps < 0.1 })
}
