package campaign

import (
	"math"
	"strconv"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// parameter is an autopilot parameter, and the share of customised aircraft that change it.
type parameter struct {
	name  string
	share float64
	draw  func(*generator) float64
}

func from(low, high float64) func(*generator) float64 {
	return func(d *generator) float64 { return math.Round(d.between(low, high)) }
}

func oneOf(values ...float64) func(*generator) float64 {
	return func(d *generator) float64 { return pick(d, values...) }
}

// The ranges are the documented ones, less values at which a mission cannot be flown in light wind.
var parameters = map[aircraft.Firmware][]parameter{
	aircraft.ArduPilot: {
		{"RTL_ALT", 0.3, from(500, 7000)}, {"RTL_ALT_TYPE", 0.2, oneOf(1)}, {"RTL_ALT_FINAL", 0.1, from(300, 1000)},
		{"RTL_CLIMB_MIN", 0.1, from(0, 1500)}, {"RTL_LOIT_TIME", 0.2, from(0, 60000)}, {"RTL_SPEED", 0.2, from(300, 1200)},
		{"RTL_CONE_SLOPE", 0.1, oneOf(0, 1)}, {"RALLY_INCL_HOME", 0.2, oneOf(0)}, {"OA_TYPE", 0.15, oneOf(2)},
		{"PSC_JERK_XY", 0.3, from(1, 20)}, {"ANGLE_MAX", 0.3, from(1500, 6000)}, {"WPNAV_ACCEL", 0.2, from(100, 500)},
		{"FS_GCS_ENABLE", 0.3, oneOf(1, 3, 4, 5, 6, 7)}, {"FS_GCS_TIMEOUT", 0.2, from(2, 30)}, {"FS_OPTIONS", 0.2, oneOf(0, 1, 2, 3, 8, 24)},
		{"FS_THR_ENABLE", 0.15, oneOf(0, 3, 4, 7)}, {"MIS_RESTART", 0.1, oneOf(1)},
	},
	aircraft.PX4: {
		{"RTL_TYPE", 0.4, from(1, 5)}, {"RTL_RETURN_ALT", 0.3, from(10, 80)}, {"RTL_LAND_DELAY", 0.2, oneOf(-1, 0, 5, 30)},
		{"MPC_JERK_AUTO", 0.3, from(1, 20)}, {"MPC_TILTMAX_AIR", 0.3, from(20, 60)}, {"MPC_ACC_HOR", 0.3, from(2, 10)},
		{"NAV_DLL_ACT", 0.3, from(1, 3)}, {"COM_DL_LOSS_T", 0.2, from(5, 30)}, {"COM_FAIL_ACT_T", 0.2, from(0, 10)},
		{"NAV_RCL_ACT", 0.15, from(1, 3)}, {"COM_RCL_EXCEPT", 0.2, oneOf(1, 3, 4, 7)},
	},
}

// recommended are the link failsafes of docs/autopilot.md.
var recommended = map[aircraft.Firmware]map[string]float64{
	aircraft.ArduPilot: {"FS_GCS_ENABLE": 1, "FS_GCS_TIMEOUT": 15, "FS_OPTIONS": 24},
	aircraft.PX4:       {"NAV_DLL_ACT": 2, "COM_DL_LOSS_T": 15},
}

func (d *generator) set(name string, value float64) {
	if d.s.Vehicle.Params == nil {
		d.s.Vehicle.Params = map[aircraft.Firmware]map[string]float64{d.s.Firmware: {}}
	}
	d.s.Vehicle.Params[d.s.Firmware][name] = value
}

// parameters leaves some aircraft on the defaults, and sets the others up as operators do.
func (d *generator) parameters() {
	if d.chance(0.6) {
		d.tag("own parameters")
		for _, p := range parameters[d.s.Firmware] {
			if d.chance(p.share) {
				d.set(p.name, p.draw(d))
			}
		}
		if d.s.Vehicle.PX4v117 && d.chance(0.3) {
			d.set("COM_DLL_EXCEPT", pick(d, 1.0, 3, 7))
		}
	}
	if d.chance(0.15) {
		d.tag("recommended failsafes")
		for name, value := range recommended[d.s.Firmware] {
			d.set(name, value)
		}
	}
}

// autopilotCeiling moves some ceilings from the supervisor's config to the autopilot's fence.
func (d *generator) autopilotCeiling() {
	const key = "fence.ceiling_m"
	ceilingM, err := strconv.ParseFloat(d.s.Config[key], 64)
	// PX4 starts no mission that is over its own ceiling.
	if err != nil || !d.chance(0.4) || d.s.Firmware == aircraft.PX4 && d.strays {
		return
	}
	d.tag("the autopilot's ceiling")
	delete(d.s.Config, key)
	if d.s.Firmware == aircraft.PX4 {
		d.set("GF_MAX_VER_DIST", ceilingM)
		if d.s.Vehicle.Failsafes.Fence == "" {
			d.set("GF_ACTION", 1) // with none, PX4 has no fence
		}
		return
	}
	if d.s.Vehicle.Copter47 {
		datum := float64(d.IntN(4))
		if datum == aboveTerrain && d.s.Hills != nil {
			datum = 1 // the ceiling was drawn above home
		}
		if d.set("FENCE_ALT_MAX_TP", datum); datum == 0 {
			ceilingM = round(ceilingM + float64(d.s.Spec().Home.Height))
		}
	}
	d.set("FENCE_ENABLE", 1)
	d.set("FENCE_TYPE", 5)
	d.set("FENCE_ALT_MAX", ceilingM)
}

// packKind gives the pack its chemistry and its monitors.
func (d *generator) packKind() {
	b := &d.s.Vehicle.Battery
	switch chemistry := d.cfg.Battery.Chemistry; {
	case chemistry == "li-ion":
		b.Chemistry = chemistry
	case chemistry != "lipo" && d.chance(0.15):
		b.Chemistry = pick(d, "li-ion", "lihv")
		d.tag(b.Chemistry)
	}
	if b.Chemistry == "li-ion" {
		b.Resistance = round(b.Resistance / 2) // high-drain cells: ordinary ones could not supply so short a flight
	}
	if d.chance(0.15) {
		d.tag("several monitors")
		b.Monitors = pick(d,
			[]scenario.Monitor{{Measures: "avionics"}, {Measures: "pack"}},
			[]scenario.Monitor{{Measures: "pack"}, {Measures: "avionics"}},
			[]scenario.Monitor{{Measures: "pack"}, {Measures: "pack", CapacityUnset: true}},
			[]scenario.Monitor{{Measures: "parallel"}, {Measures: "parallel"}},
		)
	}
}
