package aircraft

import (
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

var px4Monitors = [...]struct{ capacity, cells, empty, charged string }{
	{"BAT1_CAPACITY", "BAT1_N_CELLS", "BAT1_V_EMPTY", "BAT1_V_CHARGED"},
	{"BAT2_CAPACITY", "BAT2_N_CELLS", "BAT2_V_EMPTY", "BAT2_V_CHARGED"},
	{"BAT3_CAPACITY", "BAT3_N_CELLS", "BAT3_V_EMPTY", "BAT3_V_CHARGED"},
}

// px4Battery is the state of PX4's battery checks. Arming and disarming clear it.
type px4Battery struct {
	batteryLevel int // of the emptiest pack: 0 is fine, then low, critical, emergency
	levels       [len(px4Monitors)]int
}

func (p *px4) batteryParams() []param {
	table := []param{{"BAT_LOW_THR", 0.15, realParam}, {"BAT_CRIT_THR", 0.07, realParam}, {"BAT_EMERGEN_THR", 0.05, realParam}, {"BAT1_SOURCE", 0, int32Param}}
	for i, names := range px4Monitors {
		m := monitor{Monitor: Monitor{CapacityUnset: true}}
		if i < len(p.pack.monitors) {
			m = p.pack.monitors[i]
		}
		if m.CapacityUnset {
			m.statedMAh = -1
		}
		table = append(table,
			param{names.capacity, m.statedMAh, realParam}, param{names.cells, float64(m.Cells), int32Param},
			param{names.empty, chemistries[m.chemistry].emptyVolts, realParam}, param{names.charged, chemistries[m.chemistry].chargedVolts, realParam})
	}
	return table
}

func (p *px4) watchBattery() {
	for id := range p.pack.monitors {
		remaining := p.remaining(id)
		for i, threshold := range [...]string{"BAT_LOW_THR", "BAT_CRIT_THR", "BAT_EMERGEN_THR"} {
			if remaining >= 0 && remaining < p.params.get(threshold) {
				p.levels[id] = max(p.levels[id], i+1)
			}
		}
		if p.levels[id] > p.batteryLevel {
			p.batteryLevel = p.levels[id]
			p.batteryFailsafe(p.batteryLevel)
		}
	}
}

// remaining is the state of charge: by coulomb counting if possible, otherwise linear in the loaded
// voltage. It is negative if the cell count is unset too.
func (p *px4) remaining(id int) float64 {
	m, names := &p.pack.monitors[id], &px4Monitors[id]
	if capacity := p.params.get(names.capacity); capacity > 0 && p.pack.Sensors == VoltageAndCurrent {
		return clamp(1-m.countedMAh/capacity, 0, 1)
	}
	cells, empty, full := p.params.get(names.cells), p.params.get(names.empty), p.params.get(names.charged)
	if cells == 0 {
		return -0.01
	}
	return clamp((m.smoothedVolts/cells-empty)/(full-empty), 0, 1)
}

// battery passes on only the cells a smart battery reports, so their sum may be under the pack voltage.
func (p *px4) battery(id int) *common.MessageBatteryStatus {
	monitor := &p.pack.monitors[id]
	volts, cells := monitor.volts, 1
	if monitor.CellsReported > 0 {
		cells = min(monitor.CellsReported, monitor.Cells)
		volts *= float64(cells) / float64(monitor.Cells)
	}
	m := p.batteryStatus(id, volts, cells)
	m.ChargeState += common.MAV_BATTERY_CHARGE_STATE(p.levels[id])
	m.Type, m.BatteryFunction = common.MAV_BATTERY_TYPE_LIPO, common.MAV_BATTERY_FUNCTION_ALL
	m.BatteryRemaining = int8(scaled(p.remaining(id), 100))
	if p.pack.Sensors == VoltageOnly {
		m.CurrentConsumed = 0
		if !p.spec.PX4v117 {
			m.CurrentBattery = -100
		}
	}
	return m
}

// batteryReport sends BATTERY_STATUS for each working monitor but the last, whose message it returns.
func (p *px4) batteryReport() (last message.Message) {
	for id := range p.pack.monitors {
		if p.pack.monitors[id].fault != 0 {
			continue
		}
		if last != nil {
			p.send(last)
		}
		last = p.battery(id)
	}
	return last
}

// addBattery fills in SYS_STATUS from the emptiest pack, even if its readings are stale.
func (p *px4) addBattery(m *common.MessageSysStatus) {
	lowest := -1
	for id := range p.pack.monitors {
		if p.pack.monitors[id].fault != Silent && (lowest < 0 || p.remaining(id) < p.remaining(lowest)) {
			lowest = id
		}
	}
	if lowest < 0 {
		m.VoltageBattery, m.CurrentBattery, m.BatteryRemaining = math.MaxUint16, -1, -1
		m.OnboardControlSensorsPresent &^= common.MAV_SYS_STATUS_SENSOR_BATTERY
		return
	}
	battery := p.battery(lowest)
	m.VoltageBattery, m.CurrentBattery, m.BatteryRemaining = millivolts(p.pack.monitors[lowest].volts), battery.CurrentBattery, battery.BatteryRemaining
}
