package scenario

import (
	"cmp"
	"time"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// The kinds of Act that concern the battery.
const (
	LoseCharge     Kind = "lose_charge"     // Value, a fraction of the full pack
	DrainTo        Kind = "drain_to"        // Value, the fraction left
	PackResistance Kind = "pack_resistance" // Value, a multiple of a healthy pack's
	SecondPackLost Kind = "second_pack_lost"
	MonitorDies    Kind = "monitor_dies" // Name: frozen or silent; it is the first monitor on the flight pack
)

var (
	sensors     = map[string]aircraft.Sensors{"": aircraft.VoltageAndCurrent, "voltage": aircraft.VoltageOnly, "none": aircraft.NoSensors}
	chemistries = map[string]aircraft.Chemistry{"lipo": aircraft.LiPo, "lihv": aircraft.LiHV, "li-ion": aircraft.LiIon}
	sources     = map[string]aircraft.Source{"pack": aircraft.WholePack, "parallel": aircraft.ParallelPack, "avionics": aircraft.AvionicsPack}
)

// Battery is the file form of aircraft.Battery, and has the same defaults.
type Battery struct {
	Chemistry     string    `yaml:"chemistry,omitempty"` // "lihv" or "li-ion"; by default "lipo"
	CapacityMAh   float64   `yaml:"capacity_mah,omitempty"`
	StatedMAh     float64   `yaml:"stated_mah,omitempty"`
	Charge        float64   `yaml:"charge,omitempty"`
	AssumedFull   bool      `yaml:"assumed_full,omitempty"`
	Cells         int       `yaml:"cells,omitempty"`
	Sensors       string    `yaml:"sensors,omitempty"` // "voltage" or "none"; by default voltage and current
	Resistance    float64   `yaml:"resistance,omitempty"`
	VoltmeterGain float64   `yaml:"voltmeter_gain,omitempty"`
	Twin          bool      `yaml:"twin,omitempty"`          // short for two monitors that measure "parallel"
	Monitors      []Monitor `yaml:"monitors,omitempty,flow"` // in the autopilot's order; by default one, on the pack
	// Earlier are the flights that the supervisor remembers, oldest first.
	Earlier []EarlierFlight `yaml:"earlier_flights,omitempty,flow"`
}

// EarlierFlight was made on a full pack of the same make and stated capacity.
type EarlierFlight struct {
	LandsWith  float64       `yaml:"lands_with"`           // the fraction of its charge
	Holds      float64       `yaml:"holds,omitempty"`      // as a share of the stated capacity; by default 1
	Resistance float64       `yaml:"resistance,omitempty"` // as a multiple of today's pack's; by default 1
	Load       float64       `yaml:"load,omitempty"`       // the mean power, as a multiple of today's in a hover; by default 1
	LeftOn     time.Duration `yaml:"left_on,omitempty"`    // after the landing
}

// Pack returns the pack of that flight, given today's.
func (e EarlierFlight) Pack(today aircraft.Battery) aircraft.Battery {
	pack := today
	pack.StatedMAh = cmp.Or(today.StatedMAh, today.CapacityMAh, aircraft.DefaultMAh)
	pack.CapacityMAh, pack.Resistance = pack.StatedMAh*cmp.Or(e.Holds, 1), cmp.Or(today.Resistance, 1)*cmp.Or(e.Resistance, 1)
	return pack
}

// Monitor is the file form of aircraft.Monitor.
type Monitor struct {
	Measures      string `yaml:"measures,omitempty"` // "parallel" or "avionics"; by default "pack"
	CapacityUnset bool   `yaml:"capacity_unset,omitempty"`
	Cells         int    `yaml:"cells,omitempty"`
	CellsReported int    `yaml:"cells_reported,omitempty"`
}

// validate applies the rules that span a battery's keys.
func (b Battery) validate() error {
	const mostMonitors = 3 // PX4 has no more
	const mostEarlier = 100
	return cmp.Or(
		need(!b.Twin && b.Monitors == nil || b.Sensors != "none", "twin packs and monitors need sensors"),
		need(!b.Twin || b.Monitors == nil, "twin is short for a list of monitors, so give only one of them"),
		need(len(b.Monitors) <= mostMonitors, "there can be at most %d monitors", mostMonitors),
		need(len(b.Earlier) <= mostEarlier, "there can be at most %d earlier flights", mostEarlier),
	)
}

func (b Battery) spec() aircraft.Battery {
	spec := aircraft.Battery{
		Chemistry: chemistries[b.Chemistry], CapacityMAh: b.CapacityMAh, StatedMAh: b.StatedMAh, Charge: b.Charge, AssumedFull: b.AssumedFull,
		Cells: b.Cells, Sensors: sensors[b.Sensors], Resistance: b.Resistance, VoltmeterGain: b.VoltmeterGain,
	}
	if b.Twin {
		spec.Monitors = []aircraft.Monitor{{Source: aircraft.ParallelPack}, {Source: aircraft.ParallelPack}}
	}
	for _, m := range b.Monitors {
		spec.Monitors = append(spec.Monitors, aircraft.Monitor{
			Source: sources[m.Measures], CapacityUnset: m.CapacityUnset, Cells: m.Cells, CellsReported: m.CellsReported,
		})
	}
	return spec
}

// batteryParams translates the battery failsafe into PX4 or ArduPilot parameters.
func (s Scenario) batteryParams() map[string]float64 {
	response, low := s.Vehicle.Failsafes.Battery, cmp.Or(s.Vehicle.Failsafes.BatteryAt, 0.15)
	params := map[string]float64{}
	if s.Firmware == aircraft.PX4 {
		params["COM_LOW_BAT_ACT"] = codes{Return: 3, Land: 2}[response]
		if response != "" {
			params["BAT_CRIT_THR"], params["BAT_LOW_THR"] = low, low+0.05
		}
	} else if response != "" {
		// Like a real operator, set the failsafe only on monitors that have a capacity configured.
		for prefix, statedMAh := range s.Vehicle.Battery.spec().CopterMonitors() {
			params[prefix+"FS_LOW_ACT"], params[prefix+"LOW_MAH"] = codes{Return: 2, Land: 1}[response], low*statedMAh
		}
	}
	return params
}
