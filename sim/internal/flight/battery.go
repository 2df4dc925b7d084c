package flight

import (
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// applyToBattery does an act on the simulated pack, and reports whether it was one.
func applyToBattery(a *aircraft.Aircraft, act scenario.Act) bool {
	switch act.Kind {
	case scenario.LoseCharge:
		a.LoseCharge(act.Value)
	case scenario.DrainTo:
		a.LoseCharge(max(a.Truth().Charge-act.Value, 0))
	case scenario.PackResistance:
		a.SetPackResistance(act.Value)
	case scenario.SecondPackLost:
		a.LoseSecondPack()
	case scenario.MonitorDies:
		a.FailMonitor(map[string]aircraft.MonitorFault{"frozen": aircraft.Frozen, "silent": aircraft.Silent}[act.Name])
	default:
		return false
	}
	return true
}

// blankBattery applies a link's battery_fields, and reports whether it changed the message.
func blankBattery(m *common.MessageBatteryStatus, fields string) bool {
	switch fields {
	case "zero": // a percentage of zero is a real figure, and is left alone
		m.CurrentBattery, m.CurrentConsumed, m.EnergyConsumed, m.TimeRemaining = 0, 0, 0, 0
	case "unknown":
		m.CurrentBattery, m.CurrentConsumed, m.EnergyConsumed, m.TimeRemaining, m.BatteryRemaining = -1, -1, -1, 0, -1
	}
	return fields != ""
}
