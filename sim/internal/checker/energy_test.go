package checker

import (
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

func TestPriceOfAReturnMatchesTheFlight(t *testing.T) {
	for firmware := range rtlProfiles {
		for _, c := range []struct {
			speedMPS, heightM, outM, windMPS float64
			rally                            []aircraft.Waypoint
		}{
			{10, 20, 200, 0, nil}, {5, 45, 100, 6, nil}, {14, 12, 300, -6, nil}, {12, 30, 400, 9, nil},
			{5, 12, 20, 0, nil}, {10, 20, 200, 0, []aircraft.Waypoint{{At: geo.Vec{North: 150, East: 50}}}},
		} {
			wind := geo.Vec{North: c.windMPS}
			a := aircraft.New(aircraft.Spec{
				Firmware: firmware, Home: geo.Place{Point: orb.Point{8, 47}}, SpeedMPS: c.speedMPS, Rally: c.rally,
				Wind:    geo.Vec{North: max(c.windMPS, 0)}, // a tailwind is priced as calm air
				Mission: []aircraft.Waypoint{{At: geo.Vec{North: 1000}, HeightM: c.heightM}},
			})
			for a.StartMission(); a.Truth().Position.North < c.outM; {
				a.Step(100 * time.Millisecond)
			}
			f := Flight{Firmware: firmware, Airframe: a.Performance(), Faults: []Fault{{Kind: Wind, Wind: wind}}}
			s := &Sample{Truth: a.Truth()}
			priceJ, tookJ := f.returnJ(s, f.rtlWay(s)), 0.0
			for a.SelectReturn(); a.Truth().Airborne; tookJ += 0.1 * a.Truth().PowerW {
				a.Step(100 * time.Millisecond)
			}
			assert.InEpsilon(t, tookJ, priceJ, returnError, "%s %+v", firmware, c)
		}
	}
}
