package energy

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Each autopilot's default parameters.
func copterIn(wind geo.Vec) *Aircraft {
	return &Aircraft{AccelMPS2: 2.5, MaxTiltRad: math.Pi / 6, ClimbMPS: 2.5, DescentMPS: 1.5, LandMPS: 0.5, SlowBelowM: 10, Power: &Model{}, Air: StatedAir(wind)}
}

func calmPX4() *Aircraft {
	return &Aircraft{AccelMPS2: 3, MaxTiltRad: math.Pi / 4, ClimbMPS: 3, DescentMPS: 1.5, LandMPS: 0.7, SlowBelowM: 10, Power: &Model{}, Air: StatedAir(geo.Vec{})}
}

func TestReturnsTakeAsLongAsOnTheRealAutopilots(t *testing.T) {
	copter, px4 := copterIn(geo.Vec{}), calmPX4()
	for _, c := range []struct {
		aircraft                                               *Aircraft
		distanceM, heightM, returnM, speedMPS, loiterS, flownS float64
	}{
		{copter, 100, 10, 15, 10, 5, 51},
		{copter, 600, 10, 15, 10, 5, 101},
		{copter, 100, 40, 40, 10, 5, 65},
		{copter, 600, 40, 40, 10, 5, 115},
		{px4, 100, 10, 30, 10, 0, 54},
		{px4, 600, 10, 30, 10, 0, 107},
		{px4, 100, 40, 40, 5, 0, 60},
		{px4, 600, 40, 40, 10, 0, 100},
	} {
		trip := Trip{ClimbM: c.returnM - c.heightM, Legs: []geo.Vec{{North: c.distanceM}}, SpeedMPS: c.speedMPS, LoiterS: c.loiterS, DescentM: c.returnM}
		timeS := c.aircraft.Cost(&trip).TimeS
		require.InEpsilon(t, c.flownS, timeS, 0.1, "%+v", c)
		require.Greater(t, timeS, c.flownS-1, "%+v", c)
	}
}

var northward = Trip{Legs: []geo.Vec{{North: 1000}}, SpeedMPS: 10, DescentM: 30}

func TestOnlyTheLeastCostTakesCreditForATailwind(t *testing.T) {
	calm, behind := copterIn(geo.Vec{}).Cost(&northward), copterIn(geo.Vec{North: 8}).Cost(&Trip{Legs: northward.Legs, SpeedMPS: 20, DescentM: 30})
	require.Less(t, behind.LeastS, 0.9*behind.HoverS)
	require.InEpsilon(t, calm.HoverS, calm.LeastS, 0.01)
}

func TestATailwindEarnsNothing(t *testing.T) {
	calm := copterIn(geo.Vec{}).Cost(&northward)
	for _, windMPS := range []float64{1, 4, 8} {
		behind := copterIn(geo.Vec{North: windMPS}).Cost(&northward)
		require.GreaterOrEqual(t, behind.TimeS, calm.TimeS)
		require.GreaterOrEqual(t, behind.HoverS, calm.HoverS)
		require.Greater(t, copterIn(geo.Vec{North: -windMPS}).Cost(&northward).HoverS, calm.HoverS)
	}
}

func TestWindAtOrAboveAirspeedCostsInfinityAndNeverNaN(t *testing.T) {
	calm := copterIn(geo.Vec{})
	topMPS := calm.Air.topMPS(calm.MaxTiltRad)
	for _, share := range []float64{0, 0.9, 0.99, 1, 1.01, 5} {
		for _, towards := range []geo.Vec{{North: -1}, {East: 1}, geo.Vec{East: -1, North: -1}.Unit()} {
			c := copterIn(towards.Scale(share * topMPS)).Cost(&northward)
			require.False(t, math.IsNaN(c.TimeS+c.LeastS+c.HoverS+c.MostS+c.PerMetreS), "%g towards %v: %+v", share, towards, c)
			if share >= 1 {
				require.True(t, math.IsInf(c.HoverS, 1) && math.IsInf(c.MostS, 1), "%g towards %v: %+v", share, towards, c)
			}
		}
	}
}
