package aircraft

import (
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func withoutModeChange(m *common.MessageCommandInt) { m.Param2 = 0 }

func TestPX4HoldDoesNotStopAReposition(t *testing.T) {
	r := cruising(t, northbound(PX4, 5))
	r.reposition(north(900), 30)
	assert.Equal(t, accepted, r.long(common.MAV_CMD_DO_SET_MODE, 1, 4, 3))
	assert.InDelta(t, 5, r.run(10).Velocity.North, 0.2)
	r.stop()
	assert.Less(t, r.run(10).Velocity.Len(), 0.2)
}

func TestPX4TakeOffIsSlowOnlyNearTheGround(t *testing.T) {
	r := newHarness(t, Spec{Firmware: PX4, Mission: []Waypoint{{north(100), 60}}})
	r.StartMission()
	for _, want := range []struct{ heightM, climbMPS float64 }{{7, 1.5}, {25, 3}} {
		r.until(func(s Truth) bool { return s.HeightM > want.heightM })
		assert.InDelta(t, want.climbMPS, r.Truth().ClimbMPS, 0.1)
	}
}

func TestPX4GivesWayToAMovedThrottle(t *testing.T) {
	r := cruising(t, northbound(PX4, 5))
	r.SetRCChannel(8, 2000)
	assert.Equal(t, "Mission", r.run(1).Mode)
	r.SetRCChannel(3, 1000)
	assert.Equal(t, "Position", r.run(1).Mode)
}

func TestPX4RepositionAltitudeIsAlwaysAboveSeaLevel(t *testing.T) {
	r := cruising(t, northbound(PX4, 5))
	r.reposition(north(150), 0, func(m *common.MessageCommandInt) { m.Frame, m.Z = common.MAV_FRAME_GLOBAL_RELATIVE_ALT_INT, 30 })
	s := r.run(10)
	assert.InDelta(t, -1.5, s.ClimbMPS, 0.1)
	assert.Less(t, s.Velocity.Len(), 0.5)
}

func TestPX4UnsupportedRepositionCanStillFly(t *testing.T) {
	for waitS, eastM := range map[float64]float64{0.2: 50, 5: 0} {
		r := cruising(t, northbound(PX4, 5))
		assert.Equal(t, unsupported, r.reposition(geo.Vec{East: 50, North: 100}, 30, withoutModeChange))
		assert.Equal(t, "Mission", r.run(waitS).Mode)
		r.long(common.MAV_CMD_DO_SET_MODE, 1, 4, 3)
		assert.InDelta(t, eastM, r.run(30).Position.East, 1)

		assert.Equal(t, unsupported, r.reposition(geo.Vec{East: -20, North: 100}, 30, withoutModeChange))
		assert.InDelta(t, -20, r.run(30).Position.East, 1)
	}
}

func TestPX4AcceptsAndDropsARepositionOutsideTheFence(t *testing.T) {
	spec := northbound(PX4, 5)
	spec.Fence = []Shape{{Polygon: notched(400)}}
	r := cruising(t, spec)
	assert.Equal(t, accepted, r.reposition(north(500), 30))
	assert.Contains(t, r.events(), uint32(eventRepositionOutside))
	assert.Less(t, r.run(10).Velocity.Len(), 0.2)

	r.reposition(north(300), 30)
	r.reposition(north(-500), 30)
	assert.InDelta(t, 300, r.run(60).Position.North, 1, "the old target stands")
}

func TestPX4FenceHoldParksOutside(t *testing.T) {
	spec := northbound(PX4, 10)
	spec.Fence = []Shape{{Polygon: notched(300)}}
	r := cruising(t, spec)
	assert.InDelta(t, 302, r.run(40).Position.North, 2)
	assert.Contains(t, r.events(), uint32(eventGenericFailsafe))
	r.reposition(north(280), 30)
	assert.InDelta(t, 280, r.run(20).Position.North, 1)
}

func TestPX4RefusesAMissionWithAWaypointOutsideTheFence(t *testing.T) {
	for name, fence := range map[string]Shape{"keep-in": {Polygon: box(400)}, "keep-out": {KeepOut: true, Centre: north(3000), RadiusM: 20}} {
		spec := northbound(PX4, 10)
		spec.Fence, spec.Params = []Shape{fence}, map[string]float64{"GF_ACTION": 0}
		r := newHarness(t, spec)
		r.StartMission()
		assert.False(t, r.run(1).Armed, name)
		assert.Contains(t, r.events(), uint32(eventWaypointOutside), name)

		r.UploadFence([]Shape{{Polygon: notched(400)}})
		r.StartMission()
		assert.True(t, r.run(10).Airborne, "only a leg crosses this fence")
	}
}

func TestPX4AbandonsAMissionThatAnUploadPutsOutsideTheFence(t *testing.T) {
	for name, upload := range map[string]func(*harness){
		"fence":   func(r *harness) { r.UploadFence([]Shape{{Polygon: box(2000)}}) },
		"mission": func(r *harness) { r.UploadMission([]Waypoint{{north(5000), 30}}) },
	} {
		r := cruising(t, northbound(PX4, 10))
		r.UploadFence([]Shape{{Polygon: notched(1000)}})
		assert.Equal(t, "Mission", r.run(2).Mode, "the waypoint is still legal")

		upload(r)
		s := r.run(10)
		assert.Equal(t, []any{"Hold", "", 0}, []any{s.Mode, s.Failsafe, s.Cancelled}, name)
		assert.Less(t, s.Velocity.Len(), 0.2, name)
		assert.Equal(t, []uint32{eventWaypointOutside, eventMissionAbandoned}, r.events(), name)
		assert.Equal(t, common.MAV_STATE_ACTIVE, r.status(), name)
		assert.EqualValues(t, px4Hold, last[*common.MessageCurrentMode](r).IntendedCustomMode, name)
		assert.Equal(t, rejected, r.long(common.MAV_CMD_MISSION_START), name)

		r.UploadFence(nil)
		assert.Equal(t, "Hold", r.run(2).Mode, "it does not resume by itself")
		assert.Equal(t, accepted, r.long(common.MAV_CMD_MISSION_START), name)
	}
}

func TestPX4StationLossHoldsThenReturnsUntilCancelled(t *testing.T) {
	spec := northbound(PX4, 5)
	spec.Params = map[string]float64{"NAV_DLL_ACT": 2}
	r := cruising(t, spec)
	r.SetGroundStation(false)
	r.until(inMode("Hold"))
	assert.InDelta(t, 12.4, (r.now - r.station.heardAt).Seconds(), 0.15)
	assert.Equal(t, []uint32{eventStationLost, eventFailsafeHold}, r.events())
	assert.Equal(t, []byte{0, 0, 4, 4, 6, 5, 0, 2}, last[*common.MessageEvent](r).Arguments[:8])
	assert.InDelta(t, 5, r.until(inMode("Return")), 0.1)
	r.run(2)
	assert.Equal(t, common.MAV_STATE_CRITICAL, r.status())
	assert.Equal(t, &common.MessageCurrentMode{StandardMode: 5, CustomMode: 84148224, IntendedCustomMode: 67371008}, last[*common.MessageCurrentMode](r))

	r.long(common.MAV_CMD_DO_CHANGE_SPEED, 1, 3, -1)
	assert.Equal(t, FailsafeGroundStation, r.Truth().Failsafe)
	assert.Equal(t, accepted, r.stop())
	assert.Equal(t, []uint32{eventOverridden}, r.events())
	s := r.run(60)
	assert.Equal(t, []any{"Hold", "", 1}, []any{s.Mode, s.Failsafe, s.Cancelled})
	assert.Equal(t, common.MAV_STATE_ACTIVE, r.status())
}

func TestPX4BatteryFailsafeComesBackOnlyAtTheNextLevel(t *testing.T) {
	r := cruising(t, northbound(PX4, 5))
	r.reposition(north(900), 30)
	r.LoseCharge(r.Truth().Charge - 0.069)
	s := r.run(4)
	assert.Equal(t, FailsafeBattery, s.Failsafe)
	assert.InDelta(t, 5, s.Velocity.North, 0.2, "the hold does not stop a reposition")
	assert.Equal(t, "Return", r.run(2).Mode)

	r.reposition(north(900), 30)
	assert.Empty(t, r.run(5).Failsafe)
	r.until(inMode("Land"))
	assert.InDelta(t, 0.047, r.Truth().Charge, 0.003)
	r.long(common.MAV_CMD_DO_SET_MODE, 1, 4, 4)
	assert.Greater(t, r.run(10).Velocity.North, 4.0)
}

func TestPX4v117AcceptsFirstAndRefusesAfter(t *testing.T) {
	spec := northbound(PX4, 5)
	spec.PX4v117 = true
	r := cruising(t, spec)
	r.SetGPS(false)
	r.run(6.2) // the flags change at 5.1 s, and are sent once a second
	assert.EqualValues(t, 869, last[*common.MessageEstimatorStatus](r).Flags)
	assert.Equal(t, rejected, r.long(common.MAV_CMD_DO_SET_MODE, 1, 4, 3))
	assert.Equal(t, accepted, all[*common.MessageCommandAck](r)[0].Result)

	assert.Equal(t, accepted, r.long(common.MAV_CMD_NAV_LAND))
	r.SetGPS(true)
	assert.Equal(t, "Land", r.run(5).Mode)
}

func TestPX4WindReturnCannotBeHeld(t *testing.T) {
	spec := northbound(PX4, 5)
	spec.WindEstimate, spec.Params = true, map[string]float64{"COM_WIND_MAX": 10, "COM_WIND_MAX_ACT": 3}
	r := cruising(t, spec)
	r.SetWind(geo.Vec{East: 12})
	r.until(inMode("Return"))
	assert.Equal(t, rejected, r.stop())
	assert.Equal(t, accepted, r.long(common.MAV_CMD_NAV_LAND))
}

// Real PX4 went on moving its target for 1.5 s after the last of four such pairs.
func TestPX4QueuesHoldsThatArriveTogether(t *testing.T) {
	r := cruising(t, northbound(PX4, 10))
	for range 4 {
		r.run(0.25)
		r.stop()
		r.stop()
	}
	r.run(0.1)
	p, moves := r.firmware.(*px4), 0
	for range 6 {
		before := p.target
		if r.run(0.5); p.target != before {
			moves++
		}
	}
	assert.Equal(t, 3, moves)
}

func TestPX4RepeatsACountUntilAnItemIsAskedFor(t *testing.T) {
	r := newHarness(t, northbound(PX4, 10))
	r.tell(&common.MessageMissionRequestList{TargetSystem: 1, TargetComponent: 1})
	r.run(1)
	assert.Len(t, all[*common.MessageMissionCount](r), 3)
	r.tell(&common.MessageMissionRequestInt{TargetSystem: 1, TargetComponent: 1})
	r.run(1)
	assert.Empty(t, all[*common.MessageMissionCount](r))
	r.tell(&common.MessageMissionRequestInt{TargetSystem: 1, TargetComponent: 1, Seq: 2})
	assert.Equal(t, []uint32{eventItemUnexpected}, r.events())
}
