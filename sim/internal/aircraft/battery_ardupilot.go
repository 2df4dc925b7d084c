package aircraft

import (
	"fmt"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const (
	copterDefaultMAh = 3300
	// A silent CAN monitor is unhealthy after this long, and triggers a failsafe after twice as long.
	copterMonitorTimeoutS = 5
	restingVoltsOption    = 1 << 6
)

// The levels of Copter's battery failsafe. A missing monitor only warns.
const (
	copterBatteryMissing = iota + 1
	copterBatteryLow
	copterBatteryCritical
)

// copterMonitorNames are the parameters of one monitor.
type copterMonitorNames struct {
	prefix, capacity, timer, options string
	levels                           [2]struct{ word, volts, mAh, action string }
}

func copterMonitorNamed(prefix string) copterMonitorNames {
	return copterMonitorNames{prefix, prefix + "CAPACITY", prefix + "LOW_TIMER", prefix + "OPTIONS", [2]struct{ word, volts, mAh, action string }{
		{"low", prefix + "LOW_VOLT", prefix + "LOW_MAH", prefix + "FS_LOW_ACT"},
		{"critical", prefix + "CRT_VOLT", prefix + "CRT_MAH", prefix + "FS_CRT_ACT"},
	}}
}

var copterMonitors = [...]copterMonitorNames{copterMonitorNamed("BATT_"), copterMonitorNamed("BATT2_"), copterMonitorNamed("BATT3_")}

// CopterMonitors returns the configured capacity of each monitor on the flight pack, keyed by
// parameter prefix.
func (b Battery) CopterMonitors() map[string]float64 {
	stated := map[string]float64{}
	for i, m := range newPack(b).monitors {
		if m.share > 0 && !m.CapacityUnset {
			stated[copterMonitors[i].prefix] = m.statedMAh
		}
	}
	return stated
}

// copterBattery is the state of Copter's battery monitors. A boot clears it.
type copterBattery struct {
	batteryLevel int // the highest of any monitor
	levels       [len(copterMonitors)]int
	voltsGoodAt  [len(copterMonitors)][2]time.Duration // when the voltage was last above low, and critical
	reported     int                                   // how many reports have been due
}

func (c *ardupilot) batteryParams() []param {
	table := []param{{"MOT_BAT_VOLT_MAX", 0, realParam}, {"MOT_BAT_VOLT_MIN", 0, realParam}, {"MOT_BAT_IDX", 0, int8Param}}
	for i, names := range copterMonitors {
		kind, capacityMAh, lowVolts := 0.0, float64(copterDefaultMAh), 10.5
		if i < len(c.pack.monitors) {
			m := &c.pack.monitors[i]
			kind = [...]float64{VoltageAndCurrent: 4, VoltageOnly: 3}[c.pack.Sensors]
			// The default is meant for three LiPo cells, and would keep a smaller pack from arming.
			lowVolts = min(lowVolts, (chemistries[m.chemistry].emptyVolts-0.1)*float64(m.Cells))
			if !m.CapacityUnset {
				capacityMAh = m.statedMAh
			}
		}
		table = append(table, param{names.prefix + "MONITOR", kind, int8Param})
		if kind == 0 && i > 0 { // a disabled monitor hides its other parameters
			continue
		}
		low, critical := names.levels[0], names.levels[1]
		table = append(table, []param{
			{names.capacity, capacityMAh, int32Param}, {names.timer, 10, int8Param}, {names.options, 0, int32Param},
			{low.volts, lowVolts, realParam}, {low.mAh, 0, realParam}, {low.action, 0, int8Param},
			{critical.volts, 0, realParam}, {critical.mAh, 0, realParam}, {critical.action, 0, int8Param},
		}...)
	}
	return table
}

func (c *ardupilot) watchBattery() {
	for id := range c.pack.monitors {
		m, reached := &c.pack.monitors[id], c.monitorLevel(id)
		if reached <= c.levels[id] || !c.armed {
			continue
		}
		c.levels[id], c.batteryLevel = reached, max(c.batteryLevel, reached)
		word, action := "missing, last:", 0
		if reached >= copterBatteryLow {
			level := copterMonitors[id].levels[reached-copterBatteryLow]
			word, action = level.word, c.params.choice(level.action)
		}
		c.say(common.MAV_SEVERITY_WARNING, fmt.Sprintf("Battery %d is %s %.2fV used %.0f mAh", id+1, word, m.volts, m.countedMAh))
		c.batteryFailsafe(action)
	}
}

func (c *ardupilot) monitorLevel(id int) (reached int) {
	m, names := &c.pack.monitors[id], &copterMonitors[id]
	if m.fault == Frozen && m.deadS > 2*copterMonitorTimeoutS {
		reached = copterBatteryMissing
	}
	for i, level := range &names.levels {
		if m.volts >= c.params.get(level.volts) {
			c.voltsGoodAt[id][i] = c.now
		}
		reserve := c.params.get(level.mAh)
		spent := c.pack.Sensors == VoltageAndCurrent && reserve > 0 && c.params.get(names.capacity)-m.countedMAh < reserve
		if spent || (c.now-c.voltsGoodAt[id][i]).Seconds() > c.params.get(names.timer) {
			reached = copterBatteryLow + i
		}
	}
	return reached
}

func isUnhealthy(m monitor) bool { return m.fault == Frozen && m.deadS > copterMonitorTimeoutS }

func (c *ardupilot) batteryVolts(id int) float64 {
	if c.params.choice(copterMonitors[id].options)&restingVoltsOption != 0 {
		return c.pack.monitors[id].restingVolts
	}
	return c.pack.monitors[id].volts
}

// battery divides the pack voltage evenly among the cells a smart battery reports, as Copter does.
func (c *ardupilot) battery(id int) *common.MessageBatteryStatus {
	monitor := &c.pack.monitors[id]
	m := c.batteryStatus(id, c.batteryVolts(id), max(monitor.CellsReported, 1))
	if c.levels[id] >= copterBatteryLow {
		m.ChargeState = common.MAV_BATTERY_CHARGE_STATE_LOW + common.MAV_BATTERY_CHARGE_STATE(c.levels[id]-copterBatteryLow)
	} else if slices.ContainsFunc(c.pack.monitors, isUnhealthy) { // one unhealthy monitor marks them all
		m.ChargeState = common.MAV_BATTERY_CHARGE_STATE_UNHEALTHY
	}
	if c.pack.Sensors == VoltageAndCurrent {
		m.EnergyConsumed = int32(monitor.countedJ / 100)
		if capacity := c.params.get(copterMonitors[id].capacity); capacity > 10 && !isUnhealthy(*monitor) {
			m.BatteryRemaining = int8(100 * clamp(1-monitor.countedMAh/capacity, 0, 1))
		}
	}
	return m
}

// batteryReport is the next BATTERY_STATUS, or nil when none is sent. The monitors take turns.
func (c *ardupilot) batteryReport() message.Message {
	if len(c.pack.monitors) == 0 {
		return nil
	}
	id := c.reported % len(c.pack.monitors)
	if c.reported++; c.pack.monitors[id].fault == Silent {
		return nil
	}
	return c.battery(id)
}

// addBattery fills in SYS_STATUS from the first monitor.
func (c *ardupilot) addBattery(m *common.MessageSysStatus) {
	if len(c.pack.monitors) == 0 || c.pack.monitors[0].fault == Silent {
		m.VoltageBattery, m.CurrentBattery, m.BatteryRemaining = 0, -1, -1
		m.OnboardControlSensorsPresent &^= common.MAV_SYS_STATUS_SENSOR_BATTERY
		m.OnboardControlSensorsEnabled &^= common.MAV_SYS_STATUS_SENSOR_BATTERY
		return
	}
	first := c.battery(0)
	m.VoltageBattery, m.CurrentBattery, m.BatteryRemaining = millivolts(c.batteryVolts(0)), first.CurrentBattery, first.BatteryRemaining
	unhealthy := slices.ContainsFunc(c.pack.monitors, isUnhealthy)
	if unhealthy {
		m.CurrentBattery = -1
	}
	if unhealthy || c.batteryLevel > 0 {
		m.OnboardControlSensorsHealth &^= common.MAV_SYS_STATUS_SENSOR_BATTERY
	}
}
