package aircraft

import (
	"slices"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// delivery stops 200 m out, leaves its payload, and lands 500 m out.
func delivery(firmware Firmware, stop Stop) Spec {
	return Spec{
		Firmware: firmware, SpeedMPS: 10, Airframe: Airframe{PayloadKg: 1}, Params: map[string]float64{"MIS_OPTIONS": ContinueAfterLand},
		Mission: []Waypoint{{north(200), 20}, {north(400), 20}}, Stops: map[int]Stop{0: stop}, LandsAt: new(north(500)),
	}
}

func isDisarmed(s Truth) bool { return !s.Armed }

func TestAMissionLandsDropsItsPayloadAndGoesOn(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r := newHarness(t, delivery(firmware, Stop{Lands: true, DropKg: 1}))
		ladenW := r.Performance().HoverW
		var flown []common.MAV_CMD
		var states []common.MAV_LANDED_STATE
		r.StartMission()
		r.until(func(s Truth) bool {
			if s.Armed {
				seq := r.firmware.report(missionCurrentID).(*common.MessageMissionCurrent).Seq
				flown, states = append(flown, r.plans[missionPlan].items[seq].Command), append(states, r.landedState())
			}
			return !s.Armed
		})
		const up, waypoint, down = common.MAV_CMD_NAV_TAKEOFF, common.MAV_CMD_NAV_WAYPOINT, common.MAV_CMD_NAV_LAND
		hop := []common.MAV_LANDED_STATE{common.MAV_LANDED_STATE_ON_GROUND, common.MAV_LANDED_STATE_TAKEOFF, common.MAV_LANDED_STATE_IN_AIR, common.MAV_LANDED_STATE_LANDING}
		onward, secondHop := []common.MAV_CMD{up, waypoint, down}, hop
		if firmware == PX4 {
			onward, secondHop = onward[1:], hop[2:]
		}
		assert.Equal(t, append([]common.MAV_CMD{up, waypoint, down}, onward...), slices.Compact(flown))
		assert.Equal(t, slices.Concat(hop, secondHop, hop[:1]), slices.Compact(states))
		assert.True(t, r.Truth().MissionDone)
		assert.InDelta(t, 500, r.Truth().Position.North, 1)
		assert.Less(t, r.Performance().HoverW, 0.7*ladenW)
	})
}

func TestCopterDisarmsAtAStopUnlessToldToGoOn(t *testing.T) {
	spec := delivery(ArduPilot, Stop{Lands: true})
	spec.Params = nil
	r := newHarness(t, spec)
	r.StartMission()
	r.until(isDisarmed)
	assert.InDelta(t, 200, r.Truth().Position.North, 1)
	assert.False(t, r.Truth().MissionDone)
}

func TestCopterPlacesAPayloadWithoutLanding(t *testing.T) {
	r := newHarness(t, delivery(ArduPilot, Stop{Places: true, DropKg: 1}))
	r.StartMission()
	r.until(func(s Truth) bool { return s.AtStop })
	assert.InDelta(t, 40, r.until(func(s Truth) bool { return s.DroppedKg == 1 }), 4, "it sinks at LAND_SPEED all the way")
	assert.InDelta(t, 0.5, r.Truth().HeightM, 0.4)
	r.until(func(s Truth) bool { return !s.Airborne })
	assert.InDelta(t, 500, r.Truth().Position.North, 1)
}

func TestAReturnDoesNotTakeOffFromAStop(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r := newHarness(t, delivery(firmware, Stop{Lands: true}))
		r.StartMission()
		r.until(func(s Truth) bool { return s.AtStop && !r.flying })
		r.SelectReturn()
		r.until(isDisarmed)
		assert.InDelta(t, 200, r.Truth().Position.North, 1)
	})
}

func TestPX4ReturnsToTheFirstLandingOfItsMission(t *testing.T) {
	spec := delivery(PX4, Stop{Lands: true})
	spec.Params = map[string]float64{"RTL_TYPE": px4LandingOrRally}
	r := newHarness(t, spec)
	r.StartMission()
	r.until(func(s Truth) bool { return s.Position.North > 450 })
	r.SelectReturn()
	r.until(isDisarmed)
	require.InDelta(t, 200, r.Truth().Position.North, 1)
}
