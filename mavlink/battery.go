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
	Emergency   bool    // the autopilot will land because of this pack
	Fault       bool
	Unhealthy   bool // Copter sets this on every monitor when any one has failed

	id uint8
}

// ID is the autopilot's number for the pack. Its place in Packs depends on which was heard first.
func (b *Battery) ID() int { return int(b.id) }

// Battery returns the pack that drives the motors, or the first of several that do. Neither
// firmware says which that is.
func (t *Telemetry) Battery() *Reading[Battery] {
	main := &t.Packs[0]
	for i := range t.Packs {
		if pack := &t.Packs[i]; pack.Since(main.At-sourceTimeout) && (pack.Value.outranks(&main.Value) || pack.At > main.At+sourceTimeout) {
			main = pack
		}
	}
	return main
}

// outranks reports whether b is more likely than other to power the motors. Running motors draw far more than
// any other load. Before they start, the higher voltage is the best guess.
func (b *Battery) outranks(other *Battery) bool {
	const runningW, clearRatio = 60, 2
	powerW, otherW := b.VoltageV*b.CurrentA, other.VoltageV*other.CurrentA
	switch {
	case max(powerW, otherW) > runningW && max(powerW, otherW) > clearRatio*min(powerW, otherW):
		return powerW > otherW
	case !b.SharesBus(other) && b.VoltageV > 0:
		return !(b.VoltageV < other.VoltageV)
	}
	return b.id < other.id
}

// SharesBus reports whether two packs are close enough in voltage to be on the same power bus.
func (b *Battery) SharesBus(other *Battery) bool {
	const share = 0.25
	return math.IsNaN(other.VoltageV) && math.IsNaN(b.VoltageV) || math.Abs(b.VoltageV-other.VoltageV) < share*other.VoltageV
}

func (v *Vehicle) decodeBattery(now time.Duration, m *common.MessageBatteryStatus) {
	if m.BatteryFunction == common.MAV_BATTERY_FUNCTION_AVIONICS || m.BatteryFunction == common.MAV_BATTERY_FUNCTION_PAYLOAD {
		return
	}
	battery := batteryOf(m.Voltages[:], m.CurrentBattery, m.CurrentConsumed, m.BatteryRemaining)
	firstCellsV := battery.VoltageV
	for _, cellMV := range m.VoltagesExt {
		if cellMV != math.MaxUint16 {
			battery.VoltageV += float64(cellMV) / 1000
		}
	}
	// The cells after the tenth go in an extension, which older firmware and MAVLink 1 leave out.
	if listed := len(m.Voltages); m.Voltages[listed-1] != math.MaxUint16 && m.Voltages[listed-1] > 0 && battery.VoltageV == firstCellsV {
		battery.VoltageV *= float64(max(v.Params.cells[min(int(m.Id), MaxPacks-1)], listed)) / float64(listed)
	}
	// Older ArduPilot lists cells only for a smart battery, and gives the first pack's voltage in SYS_STATUS.
	if summaryV, fresh := v.decoder.summaryV.Fresh(now, sourceTimeout); fresh && m.Id == 0 && m.Voltages[0] == math.MaxUint16 {
		battery.VoltageV = summaryV
	}
	battery.Unhealthy = m.ChargeState == common.MAV_BATTERY_CHARGE_STATE_UNHEALTHY
	battery.id = m.Id
	battery.Emergency = m.ChargeState == common.MAV_BATTERY_CHARGE_STATE_EMERGENCY
	battery.Fault = m.ChargeState == common.MAV_BATTERY_CHARGE_STATE_FAILED ||
		m.FaultBitmask&(common.MAV_BATTERY_FAULT_CELL_FAIL|common.MAV_BATTERY_FAULT_OVER_TEMPERATURE) != 0
	if !v.decoder.detailed.Known && !v.Packs[1].Known {
		v.Packs[0].Value.id = m.Id // SYS_STATUS was describing this pack
	}
	v.decoder.detailed.set(now, struct{}{})
	v.store(now, battery)
}

// decodeBatterySummary falls back on SYS_STATUS when BATTERY_STATUS is not arriving.
func (v *Vehicle) decodeBatterySummary(now time.Duration, m *common.MessageSysStatus) {
	battery := batteryOf([]uint16{m.VoltageBattery}, m.CurrentBattery, -1, m.BatteryRemaining)
	v.decoder.summaryV.set(now, battery.VoltageV)
	if _, better := v.decoder.detailed.Fresh(now, sourceTimeout); !better && !v.Packs[1].Known {
		battery.id = v.Packs[0].Value.id
		v.store(now, battery)
	}
}

func (v *Vehicle) store(now time.Duration, battery Battery) {
	if int(battery.id) < MaxPacks {
		battery.CapacityMAh = v.Params.CapacityMAh[battery.id]
	}
	for i := range v.Packs {
		if pack := &v.Packs[i]; !pack.Known || pack.Value.id == battery.id {
			if !pack.Known {
				pack.set(now, battery)
			} else if believed, isNew := v.outliers.packs[i].next(&pack.Value, battery); isNew {
				pack.set(now, believed)
			}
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
