package preflight

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
)

// checkBattery runs the in-flight gauge on each resting pack, and takes the lowest state of charge.
func (ch *checker) checkBattery() {
	s, least := ch.vehicle, math.Inf(1)
	main := &s.Battery().Value
	several := slices.ContainsFunc(s.Packs[1:], func(r mavlink.Reading[mavlink.Battery]) bool { return r.Known })
	for i := range s.Packs {
		b, fresh := s.Packs[i].Fresh(s.Now, maxAge)
		if !fresh || main.VoltageV > 0 && !b.SharesBus(main) || !(b.VoltageV > 0 || b.Remaining > 0) {
			continue
		}
		name := "the pack"
		if several {
			name = fmt.Sprint("pack ", i+1)
		}
		least = min(least, ch.checkPack(name, b))
	}
	if math.IsInf(least, 1) {
		ch.add("battery", Fail, "the autopilot reports no battery, so energy is not guarded", ch.byFirmware(
			"set BAT1_SOURCE to 0 for a power module, and BAT1_N_CELLS", "set BATT_MONITOR for the power module (4 is analog voltage and current)"))
		return
	}
	ch.Charge = cmp.Or(ch.Charge, max(least, 0.01))
}

func (ch *checker) checkPack(name string, b mavlink.Battery) (charge float64) {
	const lowCharge = 0.3
	g := &ch.pack
	*g = assess.NewGauge(&ch.cfg.Battery, &ch.vehicle.Params.BatterySetup, &b)
	g.Rest(energy.Sample{VoltageV: b.VoltageV, Remaining: b.Remaining})
	cells, rival := g.CellCount()
	charge, partUsed := g.PartUsed()
	if !partUsed && b.Remaining > 0 {
		charge = b.Remaining
	}
	text := fmt.Sprintf("%s has %.0f%%", name, 100*charge)
	if cells > 0 {
		text += fmt.Sprintf(" (%.1f V, %d cells)", b.VoltageV, cells)
	}
	lowFix := "fit a full pack"
	// The config outranks the autopilot, so a count left over from another aircraft can make a full pack look flat.
	if own, _ := ch.vehicle.Params.CellsOf(&b); own > 0 && own != cells && cells == ch.cfg.Battery.Cells {
		ch.add("battery", Warn, fmt.Sprintf("battery.cells is %d, but the autopilot's parameters give %d", cells, own),
			"correct battery.cells or "+ch.byFirmware("BAT1_N_CELLS", "MOT_BAT_VOLT_MAX")+", as on the pack's label")
		lowFix += ", or correct battery.cells"
	}
	switch {
	case b.Fault || b.Emergency:
		ch.add("battery", Fail, text+", and the autopilot reports it as faulty or empty", "change the pack")
	case charge < lowCharge:
		ch.add("battery", Fail, text+", so the supervisor would soon turn back", lowFix)
	case rival > 0: // a nearly flat pack must not pass for a full one
		ch.add("battery", Fail, fmt.Sprintf("%.1f V is taken as %d cells, but may be %d part-used ones", b.VoltageV, cells, rival),
			fmt.Sprintf("set battery.cells to %d or %d, as on the pack's label", cells, rival))
	case partUsed:
		ch.add("battery", Warn, fmt.Sprintf("part-used: %s by its voltage, but the autopilot says %.0f%%", text, 100*b.Remaining),
			"fit a full pack, as the autopilot's own failsafe may come late; or correct battery.chemistry")
	default:
		ch.add("battery", Pass, text, "")
	}
	if rival == 0 && cells > 0 && g.Cells > 0 && cells != g.Cells {
		ch.add("battery", Warn, fmt.Sprintf("%.1f V cannot be the stated %d cells", b.VoltageV, g.Cells),
			fmt.Sprintf("set %s to %d, or calibrate the voltage", ch.byFirmware("BAT1_N_CELLS and any battery.cells", "battery.cells"), cells))
	}
	return charge
}

// trusted returns the fraction of a full pack that the in-flight gauge would rely on before voltage has
// confirmed the capacity.
func (ch *checker) trusted(outlook energy.Outlook) float64 {
	var gauge energy.Gauge
	for _, at := range []time.Duration{0, time.Millisecond} {
		gauge.Observe(energy.Sample{At: at, VoltageV: math.NaN(), CurrentA: 1, Remaining: ch.Charge, CapacityMAh: 5000})
	}
	return gauge.Left(outlook)
}
