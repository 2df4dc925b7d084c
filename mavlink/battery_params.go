package mavlink

import "math"

var (
	copterBatteryParams = []string{"BATT_CAPACITY", "BATT2_CAPACITY", "BATT3_CAPACITY", "BATT4_CAPACITY", "MOT_BAT_VOLT_MAX", "MOT_BAT_VOLT_MIN"}
	px4BatteryParams    = []string{"BAT1_CAPACITY", "BAT2_CAPACITY", "BAT1_N_CELLS", "BAT1_V_EMPTY"}
)

// BatterySetup is what the autopilot has been told about its batteries.
type BatterySetup struct {
	CapacityMAh [MaxPacks]float64 // by id; 0 if unknown
	Cells       int               // of the pack that drives the motors; 0 if unknown
	LiIon       bool              // its cells are expected to work at a voltage that would ruin a LiPo
}

func copterBatterySetup(p paramValues) BatterySetup {
	const fullCellV, liIonBelowV = 4.25, 3.05 // the first lies between a LiPo's and a high-voltage cell's
	var s BatterySetup
	for id := range s.CapacityMAh {
		s.CapacityMAh[id] = p.positive(copterBatteryParams[id], 0)
	}
	cells := math.Round(p.positive("MOT_BAT_VOLT_MAX", 0) / fullCellV)
	s.Cells, s.LiIon = int(cells), p.positive("MOT_BAT_VOLT_MIN", math.Inf(1)) < liIonBelowV*cells
	return s
}

func px4BatterySetup(p paramValues) BatterySetup {
	const liIonBelowV = 3.25 // PX4's figure is for a cell at rest
	return BatterySetup{
		CapacityMAh: [MaxPacks]float64{p.positive("BAT1_CAPACITY", 0), p.positive("BAT2_CAPACITY", 0)},
		Cells:       int(p.positive("BAT1_N_CELLS", 0)), LiIon: p.positive("BAT1_V_EMPTY", liIonBelowV) < liIonBelowV,
	}
}
