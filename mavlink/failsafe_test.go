package mavlink

import (
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"
)

func TestAFailsafeThatBeganDuringARestartIsALostLinksOnlyIfAReceiverWasLostThen(t *testing.T) {
	const rtl, receiver = 4<<16 | 5<<24, common.MAV_SYS_STATUS_SENSOR_RC_RECEIVER
	working := &common.MessageSysStatus{OnboardControlSensorsPresent: receiver, OnboardControlSensorsHealth: receiver, VoltageBattery: 16000}
	absent := &common.MessageSysStatus{VoltageBattery: 16000}
	for name, c := range map[string]struct {
		reports []*common.MessageSysStatus // a minute apart
		isLink  bool
	}{
		"it worked until the restart": {[]*common.MessageSysStatus{working, working}, true},
		"it had just been lost":       {[]*common.MessageSysStatus{working, absent}, true},
		"it was lost long before":     {[]*common.MessageSysStatus{working, absent, absent}, false},
		"none is fitted":              {[]*common.MessageSysStatus{absent}, false},
	} {
		before := pinned(common.MAV_AUTOPILOT_PX4)
		for _, report := range c.reports {
			before.wait(time.Minute)
			before.hear(report)
		}

		after := pinned(common.MAV_AUTOPILOT_PX4)
		after.hear(absent, absent, &common.MessageHeartbeat{
			Type: common.MAV_TYPE_QUADROTOR, Autopilot: common.MAV_AUTOPILOT_PX4,
			BaseMode: common.MAV_MODE_FLAG_SAFETY_ARMED, CustomMode: rtl, SystemStatus: common.MAV_STATE_CRITICAL,
		})
		after.RestoreFailsafe(after.now, before.FailsafeCheckpoint(), ModeMission)
		require.True(t, after.Status.Value.Failsafe, name)
		require.Equal(t, c.isLink, after.IsLinkFailsafe(false), name)
	}
}
