package mavlink

import "math"

var (
	copterBatteryParams = []string{"BATT_CAPACITY", "BATT2_CAPACITY", "BATT3_CAPACITY", "BATT4_CAPACITY", "MOT_BAT_VOLT_MAX", "MOT_BAT_VOLT_MIN"}
	px4BatteryParams    = []string{"BAT1_CAPACITY", "BAT2_CAPACITY", "BAT1_N_CELLS", "BAT1_V_EMPTY", "BAT2_N_CELLS", "BAT2_V_EMPTY", "BAT1_SOURCE"}
)

// BatterySetup is what the autopilot has been told about its batteries, by their ids.
type BatterySetup struct {
	CapacityMAh [MaxPacks]float64 // 0 if unknown
	cells       [MaxPacks]int     // 0 if unknown
	liIon       [MaxPacks]bool

	isFirstByVoltage bool
}

// CellsOf returns a pack's cell count (0 if unknown), and whether its empty voltage is set so low that it must
// be Li-ion rather than LiPo.
func (s *BatterySetup) CellsOf(b *Battery) (count int, liIon bool) {
	id := min(int(b.id), MaxPacks-1)
	return s.cells[id], s.liIon[id]
}

// IsPercentFromVoltage reports whether a pack's percentage is known to be only its voltage, rescaled.
func (s *BatterySetup) IsPercentFromVoltage(b *Battery) bool {
	return b.id == 0 && s.isFirstByVoltage
}

func copterBatterySetup(p paramValues) BatterySetup {
	const fullCellV, liIonBelowV = 4.25, 3.05 // 4.25 V lies between a full LiPo cell and a full LiHV cell
	var s BatterySetup
	cells := math.Round(p.positive("MOT_BAT_VOLT_MAX", 0) / fullCellV) // of whichever pack drives the motors
	for id := range s.CapacityMAh {
		s.CapacityMAh[id] = p.positive(copterBatteryParams[id], 0)
		s.cells[id], s.liIon[id] = int(cells), p.positive("MOT_BAT_VOLT_MIN", math.Inf(1)) < liIonBelowV*cells
	}
	return s
}

func px4BatterySetup(p paramValues) (s BatterySetup) {
	const liIonBelowV = 3.25 // PX4's figure is for a cell at rest
	const powerModule, external = 0, 1
	for id, prefix := range []string{"BAT1_", "BAT2_"} {
		s.CapacityMAh[id], s.cells[id] = p.positive(prefix+"CAPACITY", 0), int(p.positive(prefix+"N_CELLS", 0))
		s.liIon[id] = p.positive(prefix+"V_EMPTY", liIonBelowV) < liIonBelowV
	}
	// A power module has no gauge of its own, and with no capacity PX4 has nothing to count against.
	s.isFirstByVoltage = p.or("BAT1_SOURCE", external) == powerModule && p.or("BAT1_CAPACITY", 1) <= 0
	return s
}

// BatteryLevel is a threshold of the battery failsafe, which acts on whichever part is reached first. Zero is never.
type BatteryLevel struct {
	Remaining  float64 // a fraction, as the autopilot reports it
	VoltageV   float64
	IsUnloaded bool // the autopilot takes the sag out of the voltage first
}

// HasFailsafeLevels reports whether the levels in Params apply to a pack. Each of Copter's monitors has its own.
func (v *Vehicle) HasFailsafeLevels(b *Battery) bool { return v.IsPX4() || b.id == 0 }

func (l *BatteryLevel) raiseTo(other BatteryLevel) {
	*l = BatteryLevel{max(l.Remaining, other.Remaining), max(l.VoltageV, other.VoltageV), other.IsUnloaded}
}

// copterBatteryLevels returns those of the first monitor. Stopping the motors counts as a landing.
func copterBatteryLevels(p paramValues) (acts, lands BatteryLevel) {
	const land, terminate = 1, 5
	for _, name := range [...]string{"LOW", "CRT"} {
		action := p["BATT_FS_"+name+"_ACT"]
		level := BatteryLevel{p["BATT_"+name+"_MAH"] / p.positive("BATT_CAPACITY", math.Inf(1)), p["BATT_"+name+"_VOLT"], p["BATT_FS_VOLTSRC"] == 1}
		if action > 0 {
			acts.raiseTo(level)
		}
		if action == land || action == terminate {
			lands.raiseTo(level)
		}
	}
	return acts, lands
}

func px4BatteryLevels(p paramValues) (acts, lands BatteryLevel) {
	const land, returnThenLand = 2, 3
	action := p["COM_LOW_BAT_ACT"]
	if action > 0 {
		acts.Remaining = p["BAT_CRIT_THR"]
	}
	switch action {
	case land:
		lands = acts
	case returnThenLand:
		lands.Remaining = p["BAT_EMERGEN_THR"]
	}
	return acts, lands
}
