package aircraft

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Performance is what an aircraft can truly do, for whoever plans or judges its flight.
type Performance struct {
	CruiseMPS     float64
	AirspeedMPS   float64 // at which the drag takes all of the tilt
	ReturnHeightM float64
	HoverW        float64
}

// Performance returns the figures for the present parameters.
func (a *Aircraft) Performance() Performance {
	d, push := a.body.drag, gravity*math.Tan(a.nav.tuning.maxTiltRad)
	hovering := a.body
	hovering.state, hovering.wind, hovering.thrust = state{}, geo.Vec{}, thrust{up: gravity}
	p := Performance{
		CruiseMPS:   a.nav.tuning.cruiseMPS,
		AirspeedMPS: 2 * push / (d.linear + math.Sqrt(d.linear*d.linear+4*d.quadratic*push)),
		HoverW:      hovering.powerW(),
	}
	if copter, ok := a.firmware.(*ardupilot); ok {
		p.ReturnHeightM = copter.si("RTL_ALT")
	} else {
		p.ReturnHeightM = a.params.get("RTL_RETURN_ALT")
	}
	return p
}

// Date returns the GPS time at which every simulation starts.
func Date() time.Time { return epoch }
