package mavlink

import (
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// bench is a Vehicle with a clock, fed by hand.
type bench struct {
	*Vehicle
	now time.Duration
}

func heartbeat(autopilot common.MAV_AUTOPILOT, airframe common.MAV_TYPE) *common.MessageHeartbeat {
	return &common.MessageHeartbeat{Autopilot: autopilot, Type: airframe, BaseMode: common.MAV_MODE_FLAG_SAFETY_ARMED}
}

func pinned(autopilot common.MAV_AUTOPILOT) *bench {
	b := &bench{Vehicle: NewVehicle(Options{System: 1})}
	b.hear(heartbeat(autopilot, common.MAV_TYPE_QUADROTOR))
	b.wait(0)
	return b
}

func (b *bench) hearFrom(system, component uint8, messages ...message.Message) {
	for _, m := range messages {
		b.Receive(b.now, wire.Frame{System: system, Component: component, Message: m})
	}
}

func (b *bench) hear(messages ...message.Message) { b.hearFrom(1, 1, messages...) }

func (b *bench) wait(d time.Duration) []wire.Frame {
	b.now += d
	b.Poll(b.now)
	return new(wire.Scanner).Scan(nil, b.Outgoing(nil))
}

func sent[M message.Message](frames []wire.Frame) (found []M) {
	for _, frame := range frames {
		if m, ok := frame.Message.(M); ok {
			found = append(found, m)
		}
	}
	return found
}

var answer = &common.MessageCommandAck{Command: common.MAV_CMD_REQUEST_MESSAGE, TargetComponent: Component}

func TestFindsTheAutopilotThatAnswersAmongEverythingElse(t *testing.T) {
	b := &bench{Vehicle: NewVehicle(Options{})}
	b.hearFrom(255, 190, heartbeat(common.MAV_AUTOPILOT_ARDUPILOTMEGA, common.MAV_TYPE_GCS))
	b.hearFrom(7, 154, heartbeat(common.MAV_AUTOPILOT_ARDUPILOTMEGA, common.MAV_TYPE_GIMBAL))
	for range 20 {
		b.hearFrom(2, 1, heartbeat(common.MAV_AUTOPILOT_PX4, common.MAV_TYPE_QUADROTOR))
	}
	b.hearFrom(7, 1, heartbeat(common.MAV_AUTOPILOT_ARDUPILOTMEGA, common.MAV_TYPE_HEXAROTOR), answer)
	b.wait(2 * time.Second)

	require.EqualValues(t, 7, b.System)
	require.Equal(t, "ArduPilot", b.Firmware)
	require.True(t, b.GroundStation.Known)
	b.hearFrom(2, 1, &common.MessageGlobalPositionInt{Lat: 1e7, Lon: 1e7})
	require.False(t, b.Motion.Known, "another aircraft's position is not ours")
}

func TestTwoAircraftThatAnswerAreAmbiguousUnlessOneIsNamed(t *testing.T) {
	for wanted, ambiguous := range map[uint8]bool{0: true, 3: false} {
		b := &bench{Vehicle: NewVehicle(Options{System: wanted})}
		for _, system := range []uint8{2, 3} {
			b.hearFrom(system, 1, heartbeat(common.MAV_AUTOPILOT_PX4, common.MAV_TYPE_QUADROTOR), answer)
		}
		b.wait(2 * time.Second)
		require.Equal(t, ambiguous, b.Ambiguous)
		require.True(t, ambiguous || b.System == wanted)
	}
}

func TestAnotherFirmwareIsFollowedOnceTheOldOneHasGoneQuiet(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hear(&common.MessageParamValue{ParamId: "BAT1_N_CELLS", ParamType: common.MAV_PARAM_TYPE_INT32, ParamValue: math.Float32frombits(6)})
	copter := heartbeat(common.MAV_AUTOPILOT_ARDUPILOTMEGA, common.MAV_TYPE_QUADROTOR)
	copter.BaseMode, copter.CustomMode = common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED, copterAuto
	b.hear(copter)
	require.Equal(t, "PX4", b.Firmware)

	b.wait(5 * time.Second)
	b.hear(copter, copter)
	require.Equal(t, "ArduPilot", b.Firmware)
	require.Equal(t, ModeMission, b.Status.Value.Mode)
	require.Zero(t, b.Params.cells[0])
}

func TestA11TheHeartbeatStopsWithTheTick(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.now += time.Minute
	b.hear(heartbeat(common.MAV_AUTOPILOT_PX4, common.MAV_TYPE_QUADROTOR))
	require.Empty(t, b.Outgoing(nil))
	require.Len(t, sent[*common.MessageHeartbeat](b.wait(0)), 1)
}

func TestAnswersMAVLink1InKindAndOffers2(t *testing.T) {
	b := &bench{Vehicle: NewVehicle(Options{System: 1})}
	b.Receive(0, wire.Frame{System: 1, Component: 1, V1: true, Message: heartbeat(common.MAV_AUTOPILOT_PX4, common.MAV_TYPE_QUADROTOR)})
	var inVersion2 []wire.Frame
	for _, frame := range b.wait(0) {
		if !frame.V1 {
			inVersion2 = append(inVersion2, frame)
		}
	}
	require.Len(t, inVersion2, 1)
	require.IsType(t, &common.MessageHeartbeat{}, inVersion2[0].Message)
}

func TestAStreamThatIsFastEnoughIsLeftAlone(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	asksForPositions := func(period time.Duration) (asked bool) {
		for end := b.now + 5*time.Second; b.now < end; {
			b.hear(&common.MessageGlobalPositionInt{})
			for _, m := range sent[*common.MessageCommandLong](b.wait(period)) {
				asked = asked || m.Param1 == 33
			}
		}
		return asked
	}
	require.False(t, asksForPositions(20*time.Millisecond))
	require.True(t, asksForPositions(500*time.Millisecond))
}

func TestParametersAreReadInEachFirmwaresEncodingAndUnits(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hear(&common.MessageParamValue{ParamId: "BAT1_N_CELLS", ParamType: common.MAV_PARAM_TYPE_INT32, ParamValue: math.Float32frombits(6)})
	require.Equal(t, 6, b.Params.cells[0])

	for name, value := range map[string]float32{"WPNAV_SPEED": 700, "WP_SPD": 7} {
		b = pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
		b.hear(&common.MessageParamValue{ParamId: name, ParamType: common.MAV_PARAM_TYPE_INT32, ParamValue: value})
		require.InDelta(t, 7, b.Params.ReturnMPS, 1e-6, name)
	}
}

func TestAFenceCountsOnlyWhenTwoReadsAgree(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	read := func(radiiM ...float32) {
		b.hear(&common.MessageMissionCount{MissionType: common.MAV_MISSION_TYPE_FENCE, Count: uint16(len(radiiM))})
		for i, radiusM := range radiiM {
			b.hear(&common.MessageMissionItemInt{MissionType: common.MAV_MISSION_TYPE_FENCE, Seq: uint16(i), Param1: radiusM, Param4: float32(math.NaN())})
		}
		b.wait(time.Millisecond)
	}
	read(10, 99) // an upload crossed this one
	read(99, 99)
	require.Empty(t, b.Plan.Fence)
	read(99, 99)
	require.Len(t, b.Plan.Fence, 2)
}

func TestOnlyCopterIsAskedForSeveralItemsAndOnlyLostOnesAgain(t *testing.T) {
	asked := func(b *bench, after time.Duration) (seqs []uint16) {
		for _, request := range sent[*common.MessageMissionRequestInt](b.wait(after)) {
			seqs = append(seqs, request.Seq)
		}
		return seqs
	}
	count := &common.MessageMissionCount{MissionType: common.MAV_MISSION_TYPE_FENCE, Count: 10}
	px4, copter := pinned(common.MAV_AUTOPILOT_PX4), pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
	px4.hear(count)
	require.Equal(t, []uint16{0}, asked(px4, 0))
	copter.hear(count)
	require.Equal(t, []uint16{0, 1, 2, 3, 4, 5, 6, 7}, asked(copter, 0))

	for _, seq := range []uint16{7, 1, 0, 0, 3, 4, 6, 99} {
		copter.hear(&common.MessageMissionItemInt{MissionType: common.MAV_MISSION_TYPE_FENCE, Seq: seq})
	}
	require.Equal(t, []uint16{8, 9}, asked(copter, 0))
	require.Equal(t, []uint16{2, 5, 8, 9}, asked(copter, replyTimeout))
}

func TestARefusedReadOfTheFenceIsBegunAgainBeforeTheOtherLists(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hear(&common.MessageMissionAck{TargetSystem: b.System, TargetComponent: b.OwnComponent(), MissionType: common.MAV_MISSION_TYPE_FENCE, Type: common.MAV_MISSION_ERROR})
	require.Empty(t, sent[*common.MessageMissionRequestList](b.wait(time.Second/2)))
	asked := sent[*common.MessageMissionRequestList](b.wait(time.Second / 2))
	require.Len(t, asked, 1)
	require.Equal(t, common.MAV_MISSION_TYPE_FENCE, asked[0].MissionType)
}

func TestARepeatedCountDoesNotSendAReadBackToItsFirstItem(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	count := &common.MessageMissionCount{MissionType: common.MAV_MISSION_TYPE_FENCE, Count: 2, OpaqueId: 7}
	b.hear(count)
	b.hear(&common.MessageMissionItemInt{MissionType: common.MAV_MISSION_TYPE_FENCE, Seq: 0})
	b.wait(0)
	b.hear(count)
	require.Empty(t, sent[*common.MessageMissionRequestInt](b.wait(0)))
	b.hear(&common.MessageMissionItemInt{MissionType: common.MAV_MISSION_TYPE_FENCE, Seq: 1})
	require.Len(t, b.Plan.Fence, 2)
}

func TestAReadThatPX4HasEndedIsBegunAgainAlthoughItsAckIsLost(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hear(&common.MessageMissionCount{MissionType: common.MAV_MISSION_TYPE_FENCE, Count: 2})
	b.hear(&common.MessageEvent{Id: px4EventItemUnexpected})
	asked := sent[*common.MessageMissionRequestList](b.wait(time.Second))
	require.Len(t, asked, 1)
	require.Equal(t, common.MAV_MISSION_TYPE_FENCE, asked[0].MissionType)
}

func TestFenceItemsGroupIntoShapes(t *testing.T) {
	vertex := Item{Command: common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_EXCLUSION, Params: [4]float64{3}}
	circle := Item{Command: common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION, Params: [4]float64{50}}
	shapes, err := FenceShapes([]Item{circle, vertex, vertex, vertex, vertex, vertex, vertex, vertex})
	require.EqualError(t, err, "fence item 7 starts a polygon of 3 vertices, but 1 follow")
	triangle := FenceShape{KeepOut: true, Ring: make(orb.Ring, 3)}
	require.Equal(t, []FenceShape{{RadiusM: 50}, triangle, triangle}, shapes)
}

func TestSentinelsAreUnknownNotZero(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
	b.hear(&common.MessageSysStatus{VoltageBattery: math.MaxUint16, CurrentBattery: -100, BatteryRemaining: -1},
		&ardupilotmega.MessageWind{Direction: -180}, &common.MessageGlobalPositionInt{})
	battery := b.Battery().Value
	require.True(t, math.IsNaN(battery.VoltageV) && math.IsNaN(battery.CurrentA) && math.IsNaN(battery.Remaining))
	require.False(t, b.Wind.Known)
	require.False(t, b.Motion.Known)
}

func TestPX4sHoldModeDoesNotShowAHoldWhileItFliesOn(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hear(&common.MessageCurrentMode{CustomMode: 50593792}, &common.MessageGlobalPositionInt{Lat: 470000000, Lon: 80000000, Vx: 1000},
		&common.MessageCommandAck{Command: common.MAV_CMD_DO_REPOSITION},
		&common.MessagePositionTargetGlobalInt{LatInt: 470030000, LonInt: 80000000})
	require.False(t, b.Shows(Command{Verb: Hold}, 0))
	b.hear(&common.MessagePositionTargetGlobalInt{LatInt: 470002000, LonInt: 80000000})
	require.True(t, b.Shows(Command{Verb: Hold}, 0))
}

func TestCommandsGoOutFirst(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
	b.Say(common.MAV_SEVERITY_EMERGENCY, "MAYDAY")
	b.Send(Command{Verb: Land}, false)
	require.Equal(t, common.MAV_CMD_NAV_LAND, b.wait(0)[0].Message.(*common.MessageCommandLong).Command)
}

func TestAGroundStationsPauseIsAnAnswerThoughBrakeRefusesIt(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
	b.hear(&common.MessageCommandAck{Command: common.MAV_CMD_DO_SET_MODE, Result: common.MAV_RESULT_FAILED, TargetSystem: 255})
	require.False(t, b.Commanded.Known)
	b.hear(&common.MessageCommandAck{Command: common.MAV_CMD_DO_PAUSE_CONTINUE, Result: common.MAV_RESULT_FAILED, TargetSystem: 255})
	require.True(t, b.Commanded.Known)
}

func TestASlowLinkThatPassesNoAckIsTimedByItsDownloads(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	for range 9 {
		b.wait(100 * time.Millisecond)
	}
	b.hear(&common.MessageMissionCount{MissionType: common.MAV_MISSION_TYPE_FENCE})
	for range 4 {
		b.hear(heartbeat(common.MAV_AUTOPILOT_PX4, common.MAV_TYPE_QUADROTOR))
		b.wait(probePeriod)
	}
	require.Equal(t, 900*time.Millisecond, b.RoundTrip.Value)
}
