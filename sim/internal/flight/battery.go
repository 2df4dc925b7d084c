package flight

import (
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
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
	default:
		return false
	}
	return true
}

// batteryForger holds the faults that change only what is said of the battery.
type batteryForger struct {
	twinMAh float64 // the size of each of two packs, while there are two
}

func newBatteryForger(b scenario.Battery) (f batteryForger) {
	if b.Twin {
		f.twinMAh = b.Stated() / 2
	}
	return f
}

// apply reports whether the act is one of these faults.
func (f *batteryForger) apply(act scenario.Act) bool {
	if act.Kind != scenario.SecondPackLost {
		return false
	}
	f.twinMAh = 0
	return true
}

// alter reports whether it changed the message.
func (f *batteryForger) alter(m *common.MessageBatteryStatus, fields string) bool {
	if f.twinMAh > 0 {
		m.CurrentBattery /= 2
		m.CurrentConsumed /= 2
		m.BatteryRemaining = int8(100 - math.Floor(100*float64(m.CurrentConsumed)/f.twinMAh))
	}
	switch fields {
	case "zero": // a percentage of zero is a real figure, and is left alone
		m.CurrentBattery, m.CurrentConsumed, m.EnergyConsumed, m.TimeRemaining = 0, 0, 0, 0
	case "unknown":
		m.CurrentBattery, m.CurrentConsumed, m.EnergyConsumed, m.TimeRemaining, m.BatteryRemaining = -1, -1, -1, 0, -1
	}
	return f.twinMAh > 0 || fields != ""
}

// others returns the reports of further packs that follow a frame.
func (f *batteryForger) others(frame wire.Frame) []wire.Frame {
	first, ok := frame.Message.(*common.MessageBatteryStatus)
	if !ok || f.twinMAh == 0 {
		return nil
	}
	second := *first
	second.Id, frame.Message = 1, &second
	return []wire.Frame{frame}
}
