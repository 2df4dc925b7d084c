package sim

import (
	"fmt"
	"strings"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
)

// incident is one of the demo's flights.
type incident struct {
	title, story string
	spec         aircraft.Spec
	zone         geo.Vec // a landing zone, if not zero
	limit        time.Duration

	faultAtM  float64 // from home
	faultText string
	fault     func(*aircraft.Aircraft)
}

var field = geo.Place{Point: orb.Point{8.545594, 47.397742}, Height: 489}

func north(distanceM float64) []aircraft.Waypoint {
	return []aircraft.Waypoint{{At: geo.Vec{North: distanceM}, HeightM: 30}}
}

// Copter's battery failsafe is off by default. Here it returns at 25% and lands at 10%.
var copterBatteryFailsafe = map[string]float64{"BATT_LOW_MAH": 750, "BATT_FS_LOW_ACT": 2, "BATT_CRT_MAH": 300, "BATT_FS_CRT_ACT": 1}

var incidents = []incident{
	{
		title: "Fence approach",
		story: "A mission leg at 10 m/s runs into the fence, 200 m out.",
		spec: aircraft.Spec{
			Firmware: aircraft.PX4, Home: field, SpeedMPS: 10, Mission: north(400),
			Fence: []aircraft.Shape{{Polygon: flight.Box(-100, 200, -100, 100)}},
		},
		limit: 3 * time.Minute,
	},
	{
		title: "Battery runs low",
		story: "The mission goes further than the pack can. The autopilot's failsafe returns at 25%.",
		spec: aircraft.Spec{
			Firmware: aircraft.ArduPilot, Home: field, SpeedMPS: 10, Mission: north(8000),
			Battery: aircraft.Battery{CapacityMAh: 3000}, Params: copterBatteryFailsafe,
		},
		limit: 20 * time.Minute,
	},
	{
		title: "Diversion",
		story: "Over half the charge is lost 1.5 km out. There is a landing zone 200 m away.",
		spec: aircraft.Spec{
			Firmware: aircraft.ArduPilot, Home: field, SpeedMPS: 10, Mission: north(8000),
			Battery: aircraft.Battery{CapacityMAh: 3000}, Params: copterBatteryFailsafe,
		},
		zone:     geo.Vec{North: 1650, East: 130},
		limit:    20 * time.Minute,
		faultAtM: 1500, faultText: "the pack loses 60% of its charge",
		fault: func(a *aircraft.Aircraft) { a.LoseCharge(0.6) },
	},
	{
		title: "Mayday landing",
		story: "The same, with no landing zone and the autopilot's battery action left at a warning.",
		spec: aircraft.Spec{
			Firmware: aircraft.PX4, Home: field, SpeedMPS: 10, Mission: north(8000),
			Battery: aircraft.Battery{CapacityMAh: 3000}, Params: map[string]float64{"COM_LOW_BAT_ACT": 0},
		},
		limit:    20 * time.Minute,
		faultAtM: 1500, faultText: "the pack loses 60% of its charge",
		fault: func(a *aircraft.Aircraft) { a.LoseCharge(0.6) },
	},
}

// outcome says in two lines how a flight ended.
func (i incident) outcome(f *flight.Flight) []string {
	truth := f.Truth()
	where := fmt.Sprintf("%.0f m from home", truth.Position.Len())
	if fromZoneM := truth.Position.Sub(i.zone).Len(); fromZoneM < 5 {
		where = map[bool]string{true: "at home", false: fmt.Sprintf("%.1f m from the landing zone", fromZoneM)}[i.zone == geo.Vec{}]
	}
	end := "landed " + where
	switch {
	case truth.Exhausted:
		end = "fell " + where
	case truth.Airborne:
		end = "still in the air, " + where
	}

	switch {
	case i.spec.Fence != nil && f.ClosestM < 0:
		return []string{fmt.Sprintf("went %.1f m outside", -f.ClosestM), end}
	case i.spec.Fence != nil:
		return []string{fmt.Sprintf("stayed %.1f m inside", f.ClosestM), end}
	}
	charge := fmt.Sprintf("%.0f%% of the charge left", 100*truth.Charge)
	for _, text := range f.Texts {
		if call, _, _ := strings.Cut(text.Text, " "); call == "MAYDAY" || call == "PAN-PAN" {
			return []string{end, charge + ", " + call + " heard"}
		}
	}
	return []string{end, charge}
}
