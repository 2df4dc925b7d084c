package campaign

import (
	"flag"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

var pricedPlans = flag.Int("priced-plans", 40, "the number of plans whose charge is estimated and then measured")

// withEndurance fits a full pack that hovers the aircraft for so long.
func withEndurance(s scenario.Scenario, endurance time.Duration) scenario.Scenario {
	s.Vehicle.Battery.Charge = 1
	s.Vehicle.Battery.CapacityMAh *= endurance.Seconds() / s.Spec().HoverS()
	return s
}

// chargeMiss returns the error in the charge that a check says a plan takes, as a share of what its flight took.
func chargeMiss(list supervisor.Checklist, result scenario.Result) float64 {
	return (1-*list.Plan.LandingPct/100)/(1-result.Last().Charge) - 1
}

// afterAFlight gives the aircraft one earlier flight: a circuit in calm air, with no payload.
func afterAFlight(s scenario.Scenario) scenario.Scenario {
	s.Vehicle.Battery.Earlier = []scenario.EarlierFlight{{LandsWith: 0.5}}
	return s
}

func TestAPlanTakesTheChargeThatItsCheckSays(t *testing.T) {
	t.Run("before the first flight", func(t *testing.T) { testCharges(t, func(s scenario.Scenario) scenario.Scenario { return s }, 0.75) })
	t.Run("after one", func(t *testing.T) { testCharges(t, afterAFlight, 0.85) })
}

func testCharges(t *testing.T, prepare func(scenario.Scenario) scenario.Scenario, leastShare float64) {
	c, err := New(Options{Flights: *pricedPlans, Seed: *planSeed})
	require.NoError(t, err)
	var misses []float64
	var sum, within float64
	for i := range *pricedPlans {
		s := withEndurance(asOnADesk(c.Draw(i)), 15*time.Minute) // enough for nearly every plan
		s.Fence = nil
		list, result := checkAndFly(t, prepare(s))
		if list.Plan == nil || list.Plan.LandingPct == nil || !result.Last().MissionDone || slices.ContainsFunc(result.Events, isInterruption) {
			continue // only a plan that is flown to its end can be compared
		}
		miss := chargeMiss(list, result)
		if misses, sum = append(misses, miss), sum+math.Abs(miss); math.Abs(miss) <= 0.1 {
			within++
		} else {
			t.Logf("plan %d on %s is off by %+.2f: %.0f s for %.0f s, at %.0f m/s in a wind of %.0f, dropping %.1f kg",
				i, s.Firmware, miss, list.Plan.TimeS, result.Last().At.Seconds(), s.Vehicle.SpeedMPS, s.Wind.Vec().Len(), s.DroppedKg())
		}
	}
	require.Greater(t, len(misses), *pricedPlans/2)
	count := float64(len(misses))
	t.Logf("%g of %g within 10%%: mean %.3f, from %+.3f to %+.3f", within, count, sum/count, slices.Min(misses), slices.Max(misses))
	assert.Less(t, sum/count, 0.07)
	assert.Greater(t, within/count, leastShare, "a check is not told the mass of what is dropped")
	assert.Greater(t, slices.Min(misses), -0.2)
}

// delivery is a flight of 6 km to a pad, which is beyond the range of a return.
func delivery(firmware aircraft.Firmware, endurance time.Duration) scenario.Scenario {
	s := scenario.Scenario{Firmware: firmware, LandsAt: &scenario.Point{North: 6000}}
	s.Vehicle.SpeedMPS, s.Vehicle.Battery.CapacityMAh = 12, 5000
	for northM := 1000.0; northM <= 6000; northM += 1000 {
		s.Mission = append(s.Mission, scenario.Point{North: northM, Up: 60})
	}
	return withEndurance(s, endurance)
}

func TestADeliveryWithAThirdOfItsChargeToSpareIsGo(t *testing.T) {
	for firmware, charge := range map[aircraft.Firmware]float64{aircraft.PX4: 0.37, aircraft.ArduPilot: 0.48} {
		list, result := checkAndFly(t, delivery(firmware, 18*time.Minute))
		t.Logf("%s: the estimate is off by %+.3f", firmware, chargeMiss(list, result))
		assert.True(t, list.Go, firmware)
		assert.False(t, slices.ContainsFunc(result.Events, isInterruption), firmware)
		assert.InDelta(t, charge, result.Last().Charge, 0.02, firmware)
	}
}

func TestADeliveryThatATypicalAirframeWouldOnlyJustFinishIsNoGo(t *testing.T) {
	list, result := checkAndFly(t, delivery(aircraft.PX4, 15*time.Minute))
	assert.True(t, slices.ContainsFunc(result.Events, isInterruption), "this airframe has more drag, and is turned back")
	assert.False(t, list.Go)
}
