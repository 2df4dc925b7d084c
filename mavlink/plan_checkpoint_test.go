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

func TestAStoredListIsUsedOnlyIfPX4ReportsItsChecksum(t *testing.T) {
	before := pinned(common.MAV_AUTOPILOT_PX4)
	before.hearList(common.MAV_MISSION_TYPE_MISSION, 7, 50)
	before.hearList(common.MAV_MISSION_TYPE_FENCE, 8, 4)
	before.hearList(common.MAV_MISSION_TYPE_RALLY, 0, 0)
	restarted := func(ids common.MessageMissionCurrent) Plan {
		b := pinned(common.MAV_AUTOPILOT_PX4)
		b.ExpectPlan(before.PlanCheckpoint())
		b.hear(&ids)
		return b.Plan
	}
	known := func(p Plan) [3]bool { return [...]bool{p.MissionKnown, p.FenceKnown, p.RallyKnown} }

	same := restarted(common.MessageMissionCurrent{MissionId: 7, FenceId: 8})
	require.Equal(t, [...]bool{true, true, true}, known(same))
	assert.Equal(t, before.Plan.Mission, same.Mission)
	assert.Equal(t, before.Plan.Fence, same.Fence)
	assert.Equal(t, [...]bool{true, false, false}, known(restarted(common.MessageMissionCurrent{MissionId: 7, FenceId: 9, RallyPointsId: 1})), "edited")
	assert.Zero(t, known(restarted(common.MessageMissionCurrent{})), "no checksums")
}

func TestACheckpointWithTooLittleRoomKeepsTheFence(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hearList(common.MAV_MISSION_TYPE_MISSION, 7, maxStoredItems)
	b.hearList(common.MAV_MISSION_TYPE_FENCE, 8, 4)
	saved := b.PlanCheckpoint()
	assert.NotNil(t, saved[common.MAV_MISSION_TYPE_FENCE])
	assert.Nil(t, saved[common.MAV_MISSION_TYPE_MISSION])
}
