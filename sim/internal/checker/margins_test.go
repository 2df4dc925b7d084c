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
	for firmware := range habits {
		for _, c := range []struct{ speedMPS, heightM, outM, windMPS float64 }{{10, 20, 200, 0}, {5, 45, 100, 6}, {14, 12, 300, -6}} {
			wind := geo.Vec{North: c.windMPS}
			a := aircraft.New(aircraft.Spec{
				Firmware: firmware, Home: geo.Place{Point: orb.Point{8, 47}}, SpeedMPS: c.speedMPS, Wind: wind,
				Mission: []aircraft.Waypoint{{At: geo.Vec{North: 1000}, HeightM: c.heightM}},
			})
			for a.StartMission(); a.Truth().Position.North < c.outM; {
				a.Step(100 * time.Millisecond)
			}
			f := Flight{Firmware: firmware, Airframe: a.Performance(), Faults: []Fault{{Kind: Wind, Wind: wind}}}
			priceS, tookS := f.returnS(&Sample{Truth: a.Truth()}, c.outM), 0.0
			for a.SelectReturn(); a.Truth().Airborne; tookS += 0.1 {
				a.Step(100 * time.Millisecond)
			}
			assert.InEpsilon(t, tookS, priceS, returnError, "%s %+v", firmware, c)
		}
	}
}
