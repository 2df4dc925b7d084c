package aircraft

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Performance is what an aircraft can truly do, for whoever plans or judges its flight.
type Performance struct {
	CruiseMPS     float64
	AirspeedMPS   float64 // top airspeed, at the tilt limit
	ReturnHeightM float64
	HoverW        float64
	// PowerW is for steady flight at an airspeed and a rate of climb.
	PowerW func(airMPS, climbMPS float64) float64
}

// Performance returns the figures for the present parameters.
func (a *Aircraft) Performance() Performance {
	d, push := a.body.drag, gravity*math.Tan(a.nav.tuning.maxTiltRad)
	frame := a.body
	powerW := func(airMPS, climbMPS float64) float64 {
		b := frame
		b.state, b.wind = state{velocity: geo.Vec{North: airMPS}, climbMPS: climbMPS}, geo.Vec{}
		b.thrust = thrust{b.dragAccel().Scale(-1), gravity + climbMPS*verticalDrag.perMPS(math.Abs(climbMPS))}
		return b.powerW()
	}
	p := Performance{
		CruiseMPS:   a.nav.tuning.cruiseMPS,
		AirspeedMPS: 2 * push / (d.linear + math.Sqrt(d.linear*d.linear+4*d.quadratic*push)),
		HoverW:      powerW(0, 0),
		PowerW:      powerW,
	}
	if copter, ok := a.firmware.(*ardupilot); ok {
		p.ReturnHeightM = copter.si("RTL_ALT")
	} else {
		p.ReturnHeightM = a.params.get("RTL_RETURN_ALT")
	}
	return p
}
