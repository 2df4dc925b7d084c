package mavlink

import (
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (b *bench) hearList(kind common.MAV_MISSION_TYPE, id uint32, count uint16) {
	b.hear(&common.MessageMissionCount{MissionType: kind, Count: count, OpaqueId: id})
	for seq := range count {
		b.hear(&common.MessageMissionItemInt{
			MissionType: kind, Seq: seq, Command: common.MAV_CMD_NAV_WAYPOINT, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT,
			Param1: 0.1, Param2: 2, Param3: 3, Param4: 4, X: -473977419 + int32(seq), Y: 1799999999 - int32(seq), Z: 30.3,
		})
	}
}

func TestAStoredListOfPX4sIsReadAgainOnlyIfItsChecksumHasChanged(t *testing.T) {
	before := pinned(common.MAV_AUTOPILOT_PX4)
	before.hearList(common.MAV_MISSION_TYPE_MISSION, 7, 50)
	before.hearList(common.MAV_MISSION_TYPE_FENCE, 8, 4)

	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.RestorePlan(before.PlanCheckpoint())
	b.hear(&common.MessageMissionCurrent{MissionId: 7, FenceId: 8})
	require.True(t, b.Plan.MissionKnown && b.Plan.FenceKnown)
	assert.Equal(t, before.Plan.Mission, b.Plan.Mission)
	assert.Equal(t, before.Plan.Fence, b.Plan.Fence)
	assert.False(t, b.IsPlanChanging())

	b.hear(&common.MessageMissionCurrent{MissionId: 7, FenceId: 9})
	assert.True(t, b.IsPlanChanging())
	b.hearList(common.MAV_MISSION_TYPE_FENCE, 9, 5)
	b.hearList(common.MAV_MISSION_TYPE_FENCE, 9, 5)
	assert.Len(t, b.Plan.Fence, 5)
}

func TestACheckpointWithTooLittleRoomKeepsTheFence(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hearList(common.MAV_MISSION_TYPE_MISSION, 7, maxStoredItems)
	b.hearList(common.MAV_MISSION_TYPE_FENCE, 8, 4)
	saved := b.PlanCheckpoint()
	assert.NotNil(t, saved[common.MAV_MISSION_TYPE_FENCE])
	assert.Nil(t, saved[common.MAV_MISSION_TYPE_MISSION])
}
