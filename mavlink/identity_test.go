package mavlink

import (
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"
)

func quadrotor(armed bool) *common.MessageHeartbeat {
	beat := heartbeat(common.MAV_AUTOPILOT_PX4, common.MAV_TYPE_QUADROTOR)
	if !armed {
		beat.BaseMode = 0
	}
	return beat
}

// beatFor has each aircraft send its heartbeat once a second.
func (b *bench) beatFor(d time.Duration, armedBySystem map[uint8]bool) {
	for end := b.now + d; b.now < end; b.wait(time.Second) {
		for system, armed := range armedBySystem {
			b.hearFrom(system, 1, quadrotor(armed))
		}
	}
}

func TestANeighbourHeardFirstIsNotCommanded(t *testing.T) {
	b := &bench{Vehicle: NewVehicle(Options{})}
	b.beatFor(4*time.Second, map[uint8]bool{2: true})
	b.beatFor(2*time.Second, map[uint8]bool{2: true, 1: false})
	require.EqualValues(t, 2, b.System)
	require.False(t, b.Commandable())

	b.beatFor(2*goneTime+5*time.Second, map[uint8]bool{1: false})
	b.beatFor(time.Second, map[uint8]bool{1: true})
	require.EqualValues(t, 1, b.System, "the one that is left is followed")
	require.True(t, b.Commandable())
}

func TestAnAircraftThatArmedAloneStaysOurs(t *testing.T) {
	b := &bench{Vehicle: NewVehicle(Options{})}
	b.beatFor(4*time.Second, map[uint8]bool{1: false})
	b.beatFor(time.Second, map[uint8]bool{1: true})
	b.beatFor(2*time.Second, map[uint8]bool{1: true, 2: true})
	require.True(t, b.Commandable())
	require.True(t, b.Accompanied)

	b.beatFor(time.Second, map[uint8]bool{1: false, 2: true})
	b.beatFor(time.Second, map[uint8]bool{1: true, 2: true})
	require.False(t, b.Commandable(), "its next flight began in company")
}

func TestTheAirframeIsJudgedAllAlong(t *testing.T) {
	const copter = common.MAV_AUTOPILOT_ARDUPILOTMEGA
	for name, show := range map[string]func(*bench){
		"a later heartbeat": func(b *bench) { b.hear(heartbeat(copter, common.MAV_TYPE_FIXED_WING)) },
		"a Plane parameter": func(b *bench) {
			b.hear(&common.MessageParamValue{ParamId: planeParam}, heartbeat(copter, common.MAV_TYPE_QUADROTOR))
		},
		"flight on the wings": func(b *bench) { b.hear(&common.MessageExtendedSysState{VtolState: common.MAV_VTOL_STATE_FW}) },
	} {
		b := pinned(copter)
		require.True(t, b.Commandable())
		show(b)
		require.False(t, b.Multicopter, name)
	}
}

func TestWeLeaveAComponentIDThatAnotherProgramHas(t *testing.T) {
	mavros := &common.MessageHeartbeat{Type: common.MAV_TYPE_ONBOARD_CONTROLLER, Autopilot: common.MAV_AUTOPILOT_INVALID}
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hearFrom(1, Component, sent[*common.MessageHeartbeat](b.wait(time.Second))[0])
	require.Equal(t, Component, b.OwnComponent(), "an echo of our own heartbeat is no rival")

	b.hearFrom(1, Component+1, mavros)
	b.hearFrom(1, Component, mavros)
	require.Equal(t, Component+2, b.wait(time.Second)[0].Component)

	b = &bench{Vehicle: NewVehicle(Options{System: 1, Component: 42})}
	b.beatFor(time.Second, map[uint8]bool{1: false})
	b.hearFrom(1, 42, mavros)
	require.EqualValues(t, 42, b.OwnComponent())
	require.True(t, b.ComponentShared)
}

// A router hides the other program's heartbeat, and the refusal of our next read would end its upload.
func TestWeLeaveAComponentIDThatAnotherProgramUploadsFrom(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
	b.hear(&common.MessageMissionRequest{TargetSystem: 255, TargetComponent: Component})
	require.Equal(t, Component, b.OwnComponent())
	b.hear(&common.MessageMissionRequest{TargetSystem: 1, TargetComponent: Component})
	require.Equal(t, Component+1, b.OwnComponent())
	b.hear(&common.MessageMissionRequestInt{TargetSystem: 1, TargetComponent: Component + 1})
	require.Equal(t, Component+2, b.OwnComponent())
}

func TestPX4sListsAreNotPolledNorReadDuringAnUpload(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	requestsIn := func(d time.Duration, each *common.MessageMissionCurrent) (n int) {
		for end := b.now + d; b.now < end; {
			b.hear(quadrotor(false), each)
			for _, m := range sent[*common.MessageMissionRequestList](b.wait(100 * time.Millisecond)) {
				b.hear(&common.MessageMissionCount{TargetSystem: 1, TargetComponent: Component, MissionType: m.MissionType, OpaqueId: listIDs(each)[m.MissionType]})
				n++
			}
		}
		return n
	}
	require.Positive(t, requestsIn(10*time.Second, &common.MessageMissionCurrent{}))
	require.Zero(t, requestsIn(time.Minute, &common.MessageMissionCurrent{}), "empty lists have no id, and still need no polling")

	edited := &common.MessageMissionCurrent{MissionId: 7}
	for range 10 {
		require.Zero(t, requestsIn(time.Second, edited))
		b.hear(&common.MessageMissionRequestInt{TargetSystem: 255, TargetComponent: 190, MissionType: common.MAV_MISSION_TYPE_FENCE})
	}
	require.Positive(t, requestsIn(2*transferGap, edited))
}
