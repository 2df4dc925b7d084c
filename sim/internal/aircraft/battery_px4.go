package aircraft

import (
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

// px4Battery is the state of PX4's battery checks. Arming and disarming clear it.
type px4Battery struct {
	batteryLevel int // 0 is fine, then low, critical, emergency
}

func (p *px4) batteryParams() []param {
	return []param{
		{"BAT1_CAPACITY", p.pack.StatedMAh, realParam},
		{"BAT1_N_CELLS", float64(p.pack.Cells), int32Param},
		{"BAT1_V_EMPTY", 3.6, realParam},
		{"BAT1_V_CHARGED", 4.05, realParam},
		{"BAT_LOW_THR", 0.15, realParam},
		{"BAT_CRIT_THR", 0.07, realParam},
		{"BAT_EMERGEN_THR", 0.05, realParam},
	}
}

func (p *px4) watchBattery() {
	if p.pack.Sensors == NoSensors {
		return
	}
	level, remaining := 0, p.remaining()
	for i, threshold := range [...]string{"BAT_LOW_THR", "BAT_CRIT_THR", "BAT_EMERGEN_THR"} {
		if remaining < p.params.get(threshold) {
			level = i + 1
		}
	}
	if level <= p.batteryLevel {
		return
	}
	p.batteryLevel = level
	p.batteryFailsafe(level)
}

// remaining counts charge when it can, and otherwise reads it off the voltage
// as if the discharge curve were straight.
func (p *px4) remaining() float64 {
	if capacity := p.params.get("BAT1_CAPACITY"); capacity > 0 && p.pack.Sensors == VoltageAndCurrent {
		return clamp(1-p.pack.countedMAh/capacity, 0, 1)
	}
	empty, full := p.params.get("BAT1_V_EMPTY"), p.params.get("BAT1_V_CHARGED")
	return clamp((p.pack.smoothedVolts/p.params.get("BAT1_N_CELLS")-empty)/(full-empty), 0, 1)
}

func (p *px4) battery() *common.MessageBatteryStatus {
	m := p.batteryStatus(common.MAV_BATTERY_CHARGE_STATE_OK + common.MAV_BATTERY_CHARGE_STATE(p.batteryLevel))
	m.Type, m.BatteryFunction = common.MAV_BATTERY_TYPE_LIPO, common.MAV_BATTERY_FUNCTION_ALL
	m.BatteryRemaining = int8(scaled(p.remaining(), 100))
	if p.pack.Sensors == VoltageOnly {
		m.CurrentConsumed = 0
		if !p.spec.PX4v117 {
			m.CurrentBattery = -100
		}
	}
	return m
}

// batteryReport is the next BATTERY_STATUS, or nil when none is sent.
func (p *px4) batteryReport() message.Message {
	if p.pack.Sensors == NoSensors {
		return nil
	}
	return p.battery()
}

// addBattery fills in the battery's part of SYS_STATUS.
func (p *px4) addBattery(m *common.MessageSysStatus) {
	showBattery(m, p.battery())
	if p.pack.Sensors == NoSensors {
		m.VoltageBattery, m.CurrentBattery, m.BatteryRemaining = math.MaxUint16, -1, -1
		m.OnboardControlSensorsPresent &^= common.MAV_SYS_STATUS_SENSOR_BATTERY
	}
}
