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

func TestOnlyABatteryFailsafeThatLandsGivesALandingLevel(t *testing.T) {
	copter := func(lowAction, criticalAction float64) (acts, lands BatteryLevel) {
		return copterBatteryLevels(paramValues{
			"BATT_CAPACITY": 5000, "BATT_LOW_MAH": 1000, "BATT_LOW_VOLT": 14, "BATT_CRT_MAH": 500,
			"BATT_FS_LOW_ACT": lowAction, "BATT_FS_CRT_ACT": criticalAction,
		})
	}
	low, critical := BatteryLevel{Remaining: 0.2, VoltageV: 14}, BatteryLevel{Remaining: 0.1}
	for actions, want := range map[[2]float64][2]BatteryLevel{{0, 0}: {}, {2, 0}: {low}, {2, 1}: {low, critical}, {1, 1}: {low, low}, {0, 5}: {critical, critical}} {
		acts, lands := copter(actions[0], actions[1])
		require.Equal(t, want, [2]BatteryLevel{acts, lands}, actions)
	}
	for action, want := range map[float64]float64{0: 0, 1: 0, 2: 0.07, 3: 0.05} {
		_, lands := px4BatteryLevels(paramValues{"COM_LOW_BAT_ACT": action, "BAT_CRIT_THR": 0.07, "BAT_EMERGEN_THR": 0.05})
		require.Equal(t, BatteryLevel{Remaining: want}, lands, action)
	}
}
