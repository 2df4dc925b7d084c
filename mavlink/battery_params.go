package mavlink

var (
	copterBatteryParams = []string{"BATT_CAPACITY", "BATT2_CAPACITY"}
	px4BatteryParams    = []string{"BAT1_CAPACITY", "BAT2_CAPACITY", "BAT1_N_CELLS"}
)

// BatterySetup is what the autopilot has been told about its batteries.
type BatterySetup struct {
	CapacityMAh [MaxPacks]float64 // by id; 0 if unknown
	Cells       int               // 0 if unknown
}

func copterBatterySetup(p paramValues) BatterySetup {
	return BatterySetup{CapacityMAh: [MaxPacks]float64{p.positive("BATT_CAPACITY", 0), p.positive("BATT2_CAPACITY", 0)}}
}

func px4BatterySetup(p paramValues) BatterySetup {
	return BatterySetup{
		CapacityMAh: [MaxPacks]float64{p.positive("BAT1_CAPACITY", 0), p.positive("BAT2_CAPACITY", 0)},
		Cells:       int(p.positive("BAT1_N_CELLS", 0)),
	}
}
