package aircraft

import (
	"math"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func TestEveryStreamDeliversTheMessageAskedFor(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		spec := northbound(firmware, 5)
		spec.WindEstimate, spec.Fence = true, []Shape{{RadiusM: 5000}}
		r, streams := cruising(t, spec), 0
		r.SetRangefinder(40)
		for id := range uint32(500) {
			if r.long(common.MAV_CMD_SET_MESSAGE_INTERVAL, float32(id), 250_000) != accepted {
				continue
			}
			streams++
			r.run(2)
			count := 0
			for _, f := range r.inbox {
				if f.Component == autopilotComponent && f.Message.GetID() == id {
					count++
				}
			}
			assert.InDelta(t, 8, count, 1, "message %d", id)
			r.long(common.MAV_CMD_SET_MESSAGE_INTERVAL, float32(id), -1)
		}
		assert.Equal(t, map[Firmware]int{PX4: 16, ArduPilot: 20}[firmware], streams)
	})
}

func TestRebootLosesRatesAndKeepsPlans(t *testing.T) {
	for firmware, defaultHz := range map[Firmware]int{PX4: 10, ArduPilot: 0} {
		r := newHarness(t, survey(firmware))
		r.run(1)
		positionsInASecond := func() int { r.run(1); return len(all[*common.MessageGlobalPositionInt](r)) }
		assert.Equal(t, defaultHz, positionsInASecond())
		r.subscribe(20, globalPositionID)
		assert.InDelta(t, 20, positionsInASecond(), 1)
		before := download(r, missionPlan)

		r.Reboot()
		r.run(1)
		assert.Empty(t, r.inbox)
		r.run(6)
		assert.Equal(t, defaultHz, positionsInASecond())
		assert.Equal(t, before, download(r, missionPlan))
		r.tell(&common.MessageTimesync{Ts1: 42})
		assert.EqualValues(t, 42, last[*common.MessageTimesync](r).Ts1)
		assert.InDelta(t, 6e9, last[*common.MessageTimesync](r).Tc1, 1e9)
	}
}

func readParam(r *harness, name string) []*common.MessageParamValue {
	r.tell(&common.MessageParamRequestRead{TargetSystem: 1, TargetComponent: 1, ParamId: name, ParamIndex: -1})
	return all[*common.MessageParamValue](r)
}

func TestParameters(t *testing.T) {
	r := newHarness(t, Spec{Firmware: PX4})
	assert.EqualValues(t, 2, math.Float32bits(readParam(r, "GF_ACTION")[0].ParamValue))
	assert.Empty(t, readParam(r, "WPNAV_SPEED"))
	r.SetParam("MPC_ACC_HOR", 2)
	r.run(0)
	assert.EqualValues(t, 2, last[*common.MessageParamValue](r).ParamValue)

	r = newHarness(t, Spec{Firmware: ArduPilot, SpeedMPS: 8})
	assert.EqualValues(t, 800, readParam(r, "WPNAV_SPEED")[0].ParamValue)
	assert.EqualValues(t, 1500, readParam(r, "RTL_ALT")[0].ParamValue)

	spec := northbound(ArduPilot, 8)
	spec.Copter47, spec.Params = true, map[string]float64{"WP_SPD": 6}
	r = cruising(t, spec)
	assert.Empty(t, readParam(r, "WPNAV_SPEED"))
	assert.EqualValues(t, 15, readParam(r, "RTL_ALT_M")[0].ParamValue)
	assert.InDelta(t, 6, r.Truth().Velocity.North, 0.1)
}

func download(r *harness, kind common.MAV_MISSION_TYPE) (items []item) {
	r.tell(&common.MessageMissionRequestList{TargetSystem: 1, TargetComponent: 1, MissionType: kind})
	for seq := range last[*common.MessageMissionCount](r).Count {
		r.tell(&common.MessageMissionRequestInt{TargetSystem: 1, TargetComponent: 1, MissionType: kind, Seq: seq})
		items = append(items, *last[*item](r))
	}
	return items
}

func commands(items []item) (ids []common.MAV_CMD) {
	for _, it := range items {
		ids = append(ids, it.Command)
	}
	return ids
}

func TestPlanDownloads(t *testing.T) {
	for firmware, mission := range map[Firmware][]common.MAV_CMD{PX4: {22, 16, 21}, ArduPilot: {16, 22, 16, 20}} {
		spec := northbound(firmware, 5)
		spec.Fence = []Shape{{KeepOut: true, Centre: north(90), RadiusM: 25}, {Polygon: box(900)}}
		spec.Rally = []Waypoint{{At: north(70)}}
		r := newHarness(t, spec)
		assert.Equal(t, mission, commands(download(r, missionPlan)))
		assert.Equal(t, []common.MAV_CMD{5100}, commands(download(r, rallyPlan)))
		fence := download(r, fencePlan)
		require.Equal(t, []common.MAV_CMD{5001, 5001, 5001, 5001, 5004}, commands(fence))
		assert.Equal(t, []float32{4, 25}, []float32{fence[0].Param1, fence[4].Param1})
		assert.InDelta(t, 90, r.fromDegE7(fence[4].X, fence[4].Y).North, 0.02)
	}
}

func TestSignsOfAChangedPlan(t *testing.T) {
	r := newHarness(t, Spec{Firmware: PX4})
	fenceID := func(shapes ...Shape) uint32 {
		r.UploadFence(shapes)
		r.run(1)
		return last[*common.MessageMissionCurrent](r).FenceId
	}
	assert.Zero(t, fenceID())
	assert.Equal(t, fenceID(Shape{RadiusM: 50}), fenceID(Shape{RadiusM: 50}))
	assert.NotEqual(t, fenceID(Shape{RadiusM: 50}), fenceID(Shape{RadiusM: 60}))

	r = newHarness(t, Spec{Firmware: ArduPilot, Rally: []Waypoint{{At: north(70)}}})
	r.UploadRally([]Waypoint{{At: north(80)}})
	r.run(1)
	assert.Empty(t, all[*common.MessageParamValue](r), "a list of the same length gives no sign")
	r.UploadFence([]Shape{{RadiusM: 50}})
	r.run(1)
	assert.Equal(t, "FENCE_TOTAL", last[*common.MessageParamValue](r).ParamId)
}

func TestWindIsReportedOnlyWhenEstimated(t *testing.T) {
	for _, estimated := range []bool{false, true} {
		spec := Spec{Firmware: ArduPilot, Wind: geo.Vec{East: 5}, WindEstimate: estimated}
		r := hovering(t, spec, Waypoint{north(500), 30})
		r.subscribe(1, windID)
		r.run(1)
		m := last[*ardupilotmega.MessageWind](r)
		want := map[bool][]float32{false: {0, -180}, true: {5, -90}}[estimated]
		assert.InDeltaSlice(t, want, []float32{m.Speed, m.Direction}, 0.1)

		spec.Firmware = PX4
		assert.Equal(t, estimated, len(all[*common.MessageWindCov](hovering(t, spec, Waypoint{north(50), 30}))) > 0)
	}
}

func TestGroundStationIsForwardedBothWays(t *testing.T) {
	r := newHarness(t, Spec{Firmware: PX4})
	beats := func() (n int) {
		r.run(3)
		for _, f := range r.inbox {
			if f.System == 255 && f.Component == 190 {
				n++
			}
		}
		return n
	}
	assert.Equal(t, 3, beats())
	r.tell(&common.MessageStatustext{Severity: common.MAV_SEVERITY_ALERT, Text: "heard"})
	r.SetGroundStation(false)
	r.tell(&common.MessageStatustext{Text: "lost"})
	assert.Zero(t, beats())
	assert.Equal(t, []Text{{191, common.MAV_SEVERITY_ALERT, "heard"}}, r.GroundStationTexts())
	assert.Empty(t, r.GroundStationTexts())
}
