package preflight

import (
	"math"
	"slices"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/energy/energytest"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

// missionOf recovers a flight's plan. The aircraft stopped at each waypoint, so those are where it slowed to a walk.
func missionOf(f *energytest.Flight) []mavlink.Item {
	const walkMPS, leastLegM = 2.5, 15
	item := func(command common.MAV_CMD, place geo.Vec) mavlink.Item {
		return mavlink.Item{Command: command, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: at(place.East, place.North), HeightM: f.HeightM}
	}
	var last geo.Vec
	mission := []mavlink.Item{item(common.MAV_CMD_NAV_TAKEOFF, last)}
	for _, s := range f.Seconds {
		if s.Velocity.Len() < walkMPS && s.Position.Sub(last).Len() > leastLegM {
			last, mission = s.Position, append(mission, item(common.MAV_CMD_NAV_WAYPOINT, s.Position))
		}
	}
	return append(mission, item(common.MAV_CMD_NAV_LAND, last))
}

// walkAsAMatrice walks a flight's plan in calm air, with the rates at which that aircraft is set to fly.
func walkAsAMatrice(t *testing.T, f *energytest.Flight) *Figures {
	s := newTrial()
	s.Plan.Mission, s.Plan.SpeedMPS = missionOf(f), f.SpeedMPS
	ch := checker{Flight: s.Flight, cfg: &s.cfg, files: &s.files}
	require.NoError(t, ch.takeFromPlan())
	p := &ch.vehicle.Params
	p.ClimbMPS, p.DescentMPS, p.LandMPS, p.SlowBelowM = 3, 2.5, 1, 25
	ch.buildMap()
	ch.walk()
	return ch.Report.Plan
}

func energyJ(seconds []energytest.Second) (sum float64) {
	for _, s := range seconds {
		sum += s.PowerW
	}
	return sum
}

// hoverPowersW returns the power in a hover for each payload, as an operator's endurance would give it. Only
// the unladen aircraft was hovered, so that is scaled by the mean power of the slow end of each payload's landings.
func hoverPowersW(flights []energytest.Flight) map[float64]float64 {
	const landingS = 10
	var hovers []energytest.Second
	landings := map[float64][]energytest.Second{}
	for _, f := range flights {
		if f.SpeedMPS == 0 {
			hovers = append(hovers, f.Seconds...)
		} else {
			landings[f.PayloadG] = append(landings[f.PayloadG], f.Seconds[len(f.Seconds)-landingS:]...)
		}
	}
	meanW := func(seconds []energytest.Second) float64 { return energyJ(seconds) / float64(len(seconds)) }
	powersW := map[float64]float64{}
	for payloadG, seconds := range landings {
		powersW[payloadG] = meanW(hovers) * meanW(seconds) / meanW(landings[0])
	}
	return powersW
}

func TestAPlanTakesWhatItsRealFlightTook(t *testing.T) {
	flights := energytest.MatriceFlights(t)
	hoverW := hoverPowersW(flights)
	var misses []float64
	var sum, within float64
	for _, f := range flights {
		if f.SpeedMPS == 0 {
			continue
		}
		miss := walkAsAMatrice(t, &f).HoverS*hoverW[f.PayloadG]/energyJ(f.Seconds) - 1
		if misses, sum = append(misses, miss), sum+math.Abs(miss); math.Abs(miss) <= 0.1 {
			within++
		}
		assert.InDelta(t, 0, miss, 0.16, "flight %d", f.Number)
	}
	count := float64(len(misses))
	t.Logf("%g of %g within 10%%: mean %.3f, from %+.3f to %+.3f", within, count, sum/count, slices.Min(misses), slices.Max(misses))
	assert.Less(t, sum/count, 0.07)
	assert.Greater(t, within/count, 0.9, "the rest were flown in winds that the walk is not told of")
}
