package aircraft

import (
	"fmt"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

// copterBattery is the state of Copter's battery monitor. A boot clears it.
type copterBattery struct {
	batteryLevel int              // 0 is fine, then low, critical
	voltsGoodAt  [2]time.Duration // when the voltage was last above each level
}

func (c *ardupilot) batteryParams() []param {
	monitor := [...]float64{VoltageAndCurrent: 4, VoltageOnly: 3, NoSensors: 0}[c.pack.Sensors]
	return []param{
		{"BATT_MONITOR", monitor, int8Param},
		{"BATT_CAPACITY", c.pack.StatedMAh, int32Param},
		{"BATT_LOW_VOLT", 10.5, realParam},
		{"BATT_CRT_VOLT", 0, realParam},
		{"BATT_LOW_TIMER", 10, int8Param},
		{"BATT_LOW_MAH", 0, realParam},
		{"BATT_CRT_MAH", 0, realParam},
		{"BATT_FS_LOW_ACT", 0, int8Param},
		{"BATT_FS_CRT_ACT", 0, int8Param},
	}
}

var copterBatteryLevels = [...]struct{ word, volts, mAh, action string }{
	{"low", "BATT_LOW_VOLT", "BATT_LOW_MAH", "BATT_FS_LOW_ACT"},
	{"critical", "BATT_CRT_VOLT", "BATT_CRT_MAH", "BATT_FS_CRT_ACT"},
}

func (c *ardupilot) watchBattery() {
	if c.pack.Sensors == NoSensors {
		return
	}
	reached := 0
	for i, level := range copterBatteryLevels {
		if c.pack.volts >= c.params.get(level.volts) {
			c.voltsGoodAt[i] = c.now
		}
		reserve := c.params.get(level.mAh)
		spent := c.pack.Sensors == VoltageAndCurrent && reserve > 0 && c.params.get("BATT_CAPACITY")-c.pack.countedMAh < reserve
		if spent || (c.now-c.voltsGoodAt[i]).Seconds() > c.params.get("BATT_LOW_TIMER") {
			reached = i + 1
		}
	}
	if reached <= c.batteryLevel || !c.armed {
		return
	}
	c.batteryLevel = reached
	level := copterBatteryLevels[reached-1]
	c.say(common.MAV_SEVERITY_WARNING, fmt.Sprintf("Battery 1 is %s %.2fV used %.0f mAh", level.word, c.pack.volts, c.pack.countedMAh))
	c.batteryFailsafe(c.params.choice(level.action))
}

func (c *ardupilot) battery() *common.MessageBatteryStatus {
	m := c.batteryStatus(common.MAV_BATTERY_CHARGE_STATE_OK + common.MAV_BATTERY_CHARGE_STATE(c.batteryLevel))
	if c.pack.Sensors == VoltageAndCurrent {
		m.EnergyConsumed = int32(c.pack.countedJ / 100)
		if capacity := c.params.get("BATT_CAPACITY"); capacity > 10 {
			m.BatteryRemaining = int8(100 * clamp(1-c.pack.countedMAh/capacity, 0, 1))
		}
	}
	return m
}

// batteryReport is the next BATTERY_STATUS, or nil when none is sent.
func (c *ardupilot) batteryReport() message.Message {
	if c.pack.Sensors == NoSensors {
		return nil
	}
	return c.battery()
}

// addBattery fills in the battery's part of SYS_STATUS.
func (c *ardupilot) addBattery(m *common.MessageSysStatus) {
	showBattery(m, c.battery())
	if c.batteryLevel > 0 {
		m.OnboardControlSensorsHealth &^= common.MAV_SYS_STATUS_SENSOR_BATTERY
	}
	if c.pack.Sensors == NoSensors {
		m.VoltageBattery = 0
		m.OnboardControlSensorsPresent &^= common.MAV_SYS_STATUS_SENSOR_BATTERY
		m.OnboardControlSensorsEnabled &^= common.MAV_SYS_STATUS_SENSOR_BATTERY
	}
}
