package aircraft

import (
	"math"
	"slices"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// ridge runs east and west, with its crest 300 m north of home and its feet 200 m either side.
func ridge(heightM float64) Ground {
	return func(at geo.Vec) float64 {
		return heightM * (1 + math.Cos(math.Pi*clamp((at.North-300)/200, -1, 1))) / 2
	}
}

// arrivedAt flies a mission until it reaches the last waypoint.
func arrivedAt(t *testing.T, spec Spec, mission ...Waypoint) *harness {
	spec.Mission = slices.Concat(mission, []Waypoint{{north(3000), 100}})
	r, end := newHarness(t, spec), mission[len(mission)-1]
	r.StartMission()
	r.until(func(s Truth) bool { return apartM(Waypoint{s.Position, s.HeightM}, end) < 3 })
	r.stop()
	r.run(10)
	return r
}

func TestFlyingIntoAHillEndsTheFlight(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		spec := northbound(firmware, 3)
		spec.Ground = ridge(60)
		r := cruising(t, spec)
		r.until(down)
		r.StartMission()
		s := r.run(20)
		assert.True(t, s.Struck)
		assert.False(t, s.Airborne || s.MissionDone)
		assert.InDelta(t, 200, s.Position.North, 2)
		assert.Zero(t, s.AGLM())
	})
}

func TestLandingsSlowDownByHeightAboveHome(t *testing.T) {
	for _, c := range []struct {
		firmware     Firmware
		data         bool
		groundM, mps float64
	}{
		{PX4, false, 60, 1.5}, {ArduPilot, false, 60, 1.5}, {ArduPilot, true, 60, 0.5}, {ArduPilot, false, -40, 0.5},
	} {
		r := arrivedAt(t, Spec{Firmware: c.firmware, Ground: ridge(c.groundM), TerrainData: c.data}, Waypoint{north(300), 90})
		r.SelectLand()
		r.until(disarmed)
		s := r.Truth()
		assert.False(t, s.Struck, "%+v", c)
		assert.InDelta(t, c.groundM, s.HeightM, 2, "%+v", c)
		assert.InDelta(t, c.mps, s.TouchdownMPS, 0.15, "%+v", c)
	}
}

func TestCopterFollowsTerrainOnlyWithData(t *testing.T) {
	for _, data := range []bool{false, true} {
		spec := Spec{Firmware: ArduPilot, Ground: ridge(60), TerrainData: data, Params: map[string]float64{"RTL_ALT_TYPE": 1}}
		r := arrivedAt(t, spec, Waypoint{north(550), 90}, Waypoint{north(600), 20})
		r.subscribe(1, terrainReportID)
		r.run(2)
		assert.Equal(t, data, last[*common.MessageTerrainReport](r).Spacing > 0)
		r.SelectReturn()
		r.until(func(s Truth) bool { return s.Position.North < 300 || s.Struck })
		if assert.Equal(t, !data, r.Truth().Struck); data {
			assert.InDelta(t, 20, r.Truth().AGLM(), 3)
			assert.InDelta(t, homeAMSL+60, last[*common.MessageTerrainReport](r).TerrainHeight, 2)
			r.until(down)
			assert.Less(t, r.Truth().Position.Len(), 2.0)
		}
	}
}

func TestCopterCeilingAboveTerrainFollowsIt(t *testing.T) {
	c := New(Spec{
		Firmware: ArduPilot, Copter47: true, Ground: ridge(60), TerrainData: true,
		Params: map[string]float64{"FENCE_ENABLE": 1, "FENCE_ALT_MAX": 50, "FENCE_ALT_MAX_TP": 3},
	}).firmware.(*ardupilot)
	assert.Zero(t, c.breaches(Waypoint{north(300), 100}))
	assert.NotZero(t, c.breaches(Waypoint{north(600), 100}))
}

func TestAReturnClimbsToItsRallyPoint(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		spec := Spec{Firmware: firmware, Ground: ridge(100), Rally: []Waypoint{{north(300), 130}}}
		r := arrivedAt(t, spec, Waypoint{north(500), 130}, Waypoint{north(550), 30})
		r.SelectReturn()
		r.until(down)
		assert.False(t, r.Truth().Struck)
		assert.InDelta(t, 100, r.Truth().HeightM, 1)
	})
}

func TestHomeTakesTheHeightOfTheGroundWhereItIsReset(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r := arrivedAt(t, Spec{Firmware: firmware, Ground: ridge(60)}, Waypoint{north(300), 90})
		r.subscribe(1, homePositionID, globalPositionID)
		r.SelectLand()
		r.until(disarmed)
		r.StartMission()
		r.run(1.5)
		assert.InDelta(t, r.amsl(60), float64(last[*common.MessageHomePosition](r).Altitude)/1000, 2)
		assert.InDelta(t, 0, float64(last[*common.MessageGlobalPositionInt](r).RelativeAlt)/1000, 1)
	})
}

func TestCopterTakesOffFromAStopBelowHome(t *testing.T) {
	r := newHarness(t, Spec{
		Firmware: ArduPilot, Ground: ridge(-20), Params: map[string]float64{"MIS_OPTIONS": ContinueAfterLand},
		Mission: []Waypoint{{north(300), 10}, {north(600), 10}}, Stops: map[int]Stop{0: {Lands: true}},
	})
	r.StartMission()
	r.until(func(s Truth) bool { return s.AtStop && !s.Airborne })
	assert.Greater(t, r.run(20).AGLM(), 20.0)
}

func TestCopterKeepsOneSpeedAlongASteepLeg(t *testing.T) {
	r := newHarness(t, Spec{Firmware: ArduPilot, Mission: []Waypoint{{north(20), 60}, {north(80), 20}, {north(300), 20}}})
	r.StartMission()
	r.until(func(s Truth) bool { return s.Position.North > 25 })
	fastestMPS := 0.0
	r.until(func(s Truth) bool {
		fastestMPS = max(fastestMPS, s.Velocity.Len())
		return s.Position.North > 77
	})
	assert.InDelta(t, 1.5*60/40, fastestMPS, 0.2)
}

func TestCoptersFinalHeightIsAboveHomeWhateverTheGround(t *testing.T) {
	r := arrivedAt(t, Spec{
		Firmware: ArduPilot, Ground: ridge(30), TerrainData: true, Rally: []Waypoint{{north(300), 60}},
		Params: map[string]float64{"RTL_ALT_FINAL": 800, "RTL_ALT_TYPE": 1},
	}, Waypoint{north(350), 60})
	r.SelectReturn()
	assert.True(t, r.run(90).Struck)
}
