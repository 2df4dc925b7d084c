package mavlink

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// MaxPacks is how many batteries are followed: those with the first ids heard.
const MaxPacks = 4

// Battery is the state of one pack.
type Battery struct {
	VoltageV    float64
	CurrentA    float64
	ConsumedMAh float64
	Remaining   float64 // a fraction
	CapacityMAh float64 // as the autopilot was told; 0 if unknown
	Emergency   bool    // the autopilot will land for it
	Fault       bool

	id uint8
}

// Battery returns the main pack: the one with the lowest id that is still reporting.
func (t *Telemetry) Battery() *Reading[Battery] {
	main := &t.Packs[0]
	for i := range t.Packs {
		if pack := &t.Packs[i]; pack.Since(main.At-sourceTimeout) && (pack.Value.id < main.Value.id || pack.At > main.At+sourceTimeout) {
			main = pack
		}
	}
	return main
}

func (v *Vehicle) decodeBattery(now time.Duration, m *common.MessageBatteryStatus) {
	if m.BatteryFunction == common.MAV_BATTERY_FUNCTION_AVIONICS || m.BatteryFunction == common.MAV_BATTERY_FUNCTION_PAYLOAD {
		return
	}
	battery := batteryOf(m.Voltages[:], m.CurrentBattery, m.CurrentConsumed, m.BatteryRemaining)
	for _, cellMV := range m.VoltagesExt {
		if cellMV != math.MaxUint16 {
			battery.VoltageV += float64(cellMV) / 1000
		}
	}
	battery.id = m.Id
	battery.Emergency = m.ChargeState == common.MAV_BATTERY_CHARGE_STATE_EMERGENCY
	battery.Fault = m.ChargeState == common.MAV_BATTERY_CHARGE_STATE_FAILED ||
		m.FaultBitmask&(common.MAV_BATTERY_FAULT_CELL_FAIL|common.MAV_BATTERY_FAULT_OVER_TEMPERATURE) != 0
	if !v.decoder.detailed.Known && !v.Packs[1].Known {
		v.Packs[0].Value.id = m.Id // the summary was of this pack
	}
	v.decoder.detailed.set(now, struct{}{})
	v.store(now, battery)
}

// decodeBatterySummary serves an autopilot that sends nothing better.
func (v *Vehicle) decodeBatterySummary(now time.Duration, m *common.MessageSysStatus) {
	if _, better := v.decoder.detailed.Fresh(now, sourceTimeout); !better && !v.Packs[1].Known {
		battery := batteryOf([]uint16{m.VoltageBattery}, m.CurrentBattery, -1, m.BatteryRemaining)
		battery.id = v.Packs[0].Value.id
		v.store(now, battery)
	}
}

func (v *Vehicle) store(now time.Duration, battery Battery) {
	if int(battery.id) < MaxPacks {
		battery.CapacityMAh = v.Performance.CapacityMAh[battery.id]
	}
	for i := range v.Packs {
		if pack := &v.Packs[i]; !pack.Known || pack.Value.id == battery.id {
			pack.set(now, battery)
			return
		}
	}
}

// batteryOf reads zero as unknown too: a missing sensor gives 0, -1 or -100,
// depending on the firmware.
func batteryOf(voltagesMV []uint16, currentCA int16, consumedMAh int32, remainingPct int8) Battery {
	totalV := 0.0
	for _, mv := range voltagesMV {
		if mv != math.MaxUint16 {
			totalV += float64(mv) / 1000
		}
	}
	return Battery{
		VoltageV:    knownIf(totalV > 2, totalV),
		CurrentA:    knownIf(currentCA > 0, float64(currentCA)/100),
		ConsumedMAh: knownIf(consumedMAh > 0, float64(consumedMAh)),
		Remaining:   knownIf(remainingPct >= 0 && remainingPct <= 100, float64(remainingPct)/100),
	}
}
