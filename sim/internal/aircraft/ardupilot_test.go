package aircraft

import (
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
)

func fencedCopter(t *testing.T) *harness {
	spec := northbound(ArduPilot, 10)
	spec.Fence = []Shape{{Polygon: box(400)}}
	return cruising(t, spec)
}

func TestCopterDoesNotArmOutsideAnEnabledFence(t *testing.T) {
	for name, fence := range map[string]Shape{"keep-in": {Centre: north(200), RadiusM: 100}, "keep-out": {KeepOut: true, Polygon: box(100)}} {
		spec := northbound(ArduPilot, 10)
		spec.Fence = []Shape{fence}
		r := newHarness(t, spec)
		r.StartMission()
		assert.False(t, r.run(1).Armed, name)
		assert.Contains(t, last[*common.MessageStatustext](r).Text, "breaching", name)

		r.SetParam("FENCE_ENABLE", 0)
		r.StartMission()
		assert.True(t, r.run(10).Airborne, name)
	}
}

func TestCopterAnnouncesAModeAtOnce(t *testing.T) {
	r := fencedCopter(t)
	r.stop()
	assert.EqualValues(t, 17, last[*common.MessageHeartbeat](r).CustomMode)
	r.subscribe(5, positionTargetID)
	r.run(1)
	assert.Empty(t, all[*common.MessagePositionTargetGlobalInt](r), "BRAKE has no target")
	assert.Equal(t, failed, r.long(common.MAV_CMD_DO_CHANGE_SPEED, 1, 4))
}

func TestCopterRepositionRefusals(t *testing.T) {
	r := fencedCopter(t)
	assert.Equal(t, unsupported, r.long(common.MAV_CMD_DO_REPOSITION, -1, 1, 0, 0, 47.398, 8.5456, 520))
	assert.Equal(t, denied, r.reposition(north(50), 30, withoutModeChange))
	assert.Equal(t, denied, r.reposition(north(50), -homeAMSL))
	assert.Equal(t, failed, r.reposition(north(500), 30))
	assert.Equal(t, failed, r.reposition(north(50), 120))
	assert.Equal(t, "AUTO", r.Truth().Mode)

	assert.Equal(t, accepted, r.reposition(north(0), 30, func(m *common.MessageCommandInt) { m.Param1 = 3 }))
	assert.InDelta(t, -10, r.run(15).Velocity.North, 0.2, "the speed is ignored")
	assert.Equal(t, accepted, r.reposition(north(0), 30, withoutModeChange))
}

func TestCopterTerrainFrameFliesIntoTheGround(t *testing.T) {
	r := fencedCopter(t)
	assert.Equal(t, accepted, r.reposition(north(50), 0, func(m *common.MessageCommandInt) { m.Frame, m.Z = common.MAV_FRAME_GLOBAL_TERRAIN_ALT, 40 }))
	assert.InDelta(t, 21, r.until(down), 2)
}

func TestCopterLoiterFollowsTheThrottleStick(t *testing.T) {
	r := fencedCopter(t)
	r.SetRCChannel(3, 1000)
	r.stop()
	assert.InDelta(t, 30, r.run(5).HeightM, 0.2)
	r.long(common.MAV_CMD_DO_SET_MODE, 1, 5)
	assert.InDelta(t, -2.5, r.run(5).ClimbMPS, 0.1)
}

func TestCopterStaysPausedWhenAutoIsSelected(t *testing.T) {
	r := fencedCopter(t)
	r.long(common.MAV_CMD_DO_PAUSE_CONTINUE, 0)
	assert.Equal(t, accepted, r.long(common.MAV_CMD_DO_SET_MODE, 1, 3))
	assert.Less(t, r.run(10).Velocity.Len(), 0.1)
	r.long(common.MAV_CMD_DO_PAUSE_CONTINUE, 1)
	assert.InDelta(t, 10, r.run(10).Velocity.North, 0.2)
}

func TestCopterFenceActsOnceAndLeavesTheStatusAlone(t *testing.T) {
	r := fencedCopter(t)
	r.subscribe(2, fenceStatusID)
	r.until(inMode("RTL"))
	assert.Equal(t, "Polygon fence breached", last[*common.MessageStatustext](r).Text)
	r.run(1)
	assert.Equal(t, common.MAV_STATE_ACTIVE, r.status())
	assert.Equal(t, common.FENCE_BREACH_BOUNDARY, last[*common.MessageFenceStatus](r).BreachType)

	r.long(common.MAV_CMD_DO_SET_MODE, 1, 3)
	s := r.run(40)
	assert.Greater(t, s.Position.North, 750.0)
	assert.Equal(t, 1, s.Cancelled)
}

func TestCopterStationLoss(t *testing.T) {
	for _, c := range []struct {
		from    float32
		options float64
		to      string
	}{{3, 16, "RTL"}, {9, 16, "RTL"}, {9, 24, "LAND"}, {17, 16, "BRAKE"}} {
		r := fencedCopter(t)
		r.SetParam("FS_GCS_ENABLE", 1)
		r.SetParam("FS_OPTIONS", c.options)
		r.long(common.MAV_CMD_DO_SET_MODE, 1, c.from)
		r.SetGroundStation(false)
		assert.Empty(t, r.run(4).Failsafe)
		assert.Equal(t, c.to, r.run(3).Mode)
		assert.Equal(t, common.MAV_STATE_CRITICAL, r.status())
	}
}

func TestCopterBatteryFailsafeCanBeOverridden(t *testing.T) {
	r := fencedCopter(t)
	r.SetParam("BATT_LOW_VOLT", 16.8)
	r.SetParam("BATT_FS_LOW_ACT", 2)
	assert.InDelta(t, 10.1, r.until(inMode("RTL")), 0.2)
	r.stop()
	assert.Equal(t, "BRAKE", r.run(30).Mode)
	assert.Equal(t, common.MAV_STATE_CRITICAL, r.status())

	r.SetParam("BATT_CRT_MAH", 4900)
	r.SetParam("BATT_FS_CRT_ACT", 1)
	assert.Equal(t, "LAND", r.run(0.2).Mode)
}

func TestCopterEstimatorFlagsThroughGPSLoss(t *testing.T) {
	r := fencedCopter(t)
	r.SetParam("FENCE_ENABLE", 0)
	r.subscribe(10, ekfStatusID, sysStatusID)
	r.SetGPS(false)
	for _, c := range []struct{ afterS, flags float64 }{{7, 0x033f}, {0.5, 0x0025}, {8, 0x00a7}} {
		r.run(c.afterS)
		assert.EqualValues(t, c.flags, last[*ardupilotmega.MessageEkfStatusReport](r).Flags)
		assert.NotZero(t, last[*common.MessageSysStatus](r).OnboardControlSensorsHealth&common.MAV_SYS_STATUS_SENSOR_GPS)
	}
}
