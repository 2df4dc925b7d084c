package aircraft

import (
	"cmp"
	"math"
)

// DefaultMAh is the capacity of the zero Battery.
const DefaultMAh = 5000

const (
	// Resistances are per 5,000 mAh cell, and fall in proportion to capacity.
	cellOhms          = 0.005
	cellPolarisedOhms = 0.003
	polarisationLagS  = 20.0
)

// Chemistry is a kind of cell.
type Chemistry int

// The cells that can be fitted.
const (
	LiPo Chemistry = iota
	LiHV
	LiIon
)

var chemistries = [...]struct {
	restingVolts [21]float64 // open-circuit, at every 5% of charge
	resistance   float64     // a multiple of a LiPo's
	cutOffVolts  float64     // the ESCs' cut-off
	// Typical values of PX4's BATn_V_EMPTY and BATn_V_CHARGED.
	emptyVolts, chargedVolts float64
}{
	LiPo: {[21]float64{
		3.27, 3.61, 3.69, 3.71, 3.73, 3.75, 3.77, 3.79, 3.80, 3.82,
		3.84, 3.85, 3.87, 3.91, 3.95, 3.98, 4.02, 4.08, 4.11, 4.15, 4.20,
	}, 1, 2.6, 3.6, 4.05},
	LiHV: {[21]float64{
		3.30, 3.62, 3.69, 3.72, 3.75, 3.77, 3.79, 3.81, 3.83, 3.85,
		3.88, 3.91, 3.96, 4.00, 4.05, 4.09, 4.14, 4.19, 4.24, 4.29, 4.35,
	}, 1, 2.6, 3.6, 4.2},
	LiIon: {[21]float64{
		2.80, 3.15, 3.30, 3.40, 3.46, 3.51, 3.56, 3.60, 3.64, 3.68,
		3.73, 3.78, 3.83, 3.87, 3.92, 3.97, 4.02, 4.06, 4.08, 4.11, 4.19,
	}, 2, 2.2, 3.0, 4.05},
}

// Battery is the pack that drives the motors. The zero value is a full 4-cell LiPo of
// 5,000 mAh with one monitor, which hovers the default airframe for about 20 minutes.
type Battery struct {
	Chemistry     Chemistry
	CapacityMAh   float64 // what it really holds
	StatedMAh     float64 // what the autopilot is told; by default the truth
	Charge        float64 // the fraction it starts with; by default 1
	AssumedFull   bool    // the autopilot counts down from 100% whatever the Charge
	Cells         int
	Sensors       Sensors
	Resistance    float64 // a multiple of a healthy pack's; by default 1
	VoltmeterGain float64 // by default 1
	Monitors      []Monitor
}

// pack is an open-circuit voltage behind a resistance and one slow RC pair.
type pack struct {
	Battery
	charge         float64
	resistance     float64 // a multiple of a healthy pack's
	polarisedVolts float64
	volts, amps    float64
	flat           bool
	monitors       []monitor
}

func newPack(b Battery) pack {
	b.CapacityMAh = cmp.Or(b.CapacityMAh, DefaultMAh)
	b.StatedMAh = cmp.Or(b.StatedMAh, b.CapacityMAh)
	b.Charge = cmp.Or(b.Charge, 1)
	b.Cells = cmp.Or(b.Cells, 4)
	b.VoltmeterGain = cmp.Or(b.VoltmeterGain, 1)
	p := pack{Battery: b, charge: b.Charge, resistance: cmp.Or(b.Resistance, 1)}
	p.volts = p.openCircuitVolts()
	p.fitMonitors()
	return p
}

func (p *pack) openCircuitVolts() float64 { return p.openCircuitVoltsAt(p.charge) }

func (p *pack) openCircuitVoltsAt(charge float64) float64 {
	restingVolts := &chemistries[p.Chemistry].restingVolts
	at := clamp(charge, 0, 1) * float64(len(restingVolts)-1)
	i := min(int(at), len(restingVolts)-2)
	return float64(p.Cells) * (restingVolts[i] + (at-float64(i))*(restingVolts[i+1]-restingVolts[i]))
}

func (p *pack) supply(watts, dt float64) {
	scale := float64(p.Cells) * 5000 / p.CapacityMAh * chemistries[p.Chemistry].resistance
	ohms := cellOhms * scale * p.resistance
	source := p.openCircuitVolts() - p.polarisedVolts
	// The larger root of V² - source×V + watts×ohms. With none, the voltage collapses.
	p.volts = (source + math.Sqrt(max(source*source-4*watts*ohms, 0))) / 2
	p.amps = watts / p.volts
	p.polarisedVolts += (p.amps*cellPolarisedOhms*scale - p.polarisedVolts) * dt / polarisationLagS
	p.drain(p.amps * dt / 3.6)
	p.flat = p.flat || p.charge == 0 || p.volts < chemistries[p.Chemistry].cutOffVolts*float64(p.Cells)
	for i := range p.monitors {
		p.monitors[i].measure(p, dt)
	}
}

func (p *pack) drain(mAh float64) {
	p.charge = max(p.charge-mAh/p.CapacityMAh, 0)
	for i := range p.monitors {
		m := &p.monitors[i]
		m.count(mAh * m.share)
	}
}

// LoseCharge drains a fraction of the full pack at once, and the autopilot counts it.
func (a *Aircraft) LoseCharge(fraction float64) { a.pack.drain(fraction * a.pack.CapacityMAh) }

// SetPackResistance sets the internal resistance to a multiple of a healthy
// pack's. In a hover at half charge, 8 sags the default pack to about 3.1 V a
// cell, and 13 drops the aircraft.
func (a *Aircraft) SetPackResistance(multiple float64) { a.pack.resistance = multiple }

func (p *pack) showTruth(t *Truth) {
	t.Charge, t.PowerW, t.CellV = p.charge, p.volts*p.amps, p.volts/float64(p.Cells)
	const parts = 4
	meanV := 0.0
	for part := range parts {
		meanV += p.openCircuitVoltsAt(p.charge*(float64(part)+0.5)/parts) / parts
	}
	t.FadeShare = 1 - meanV/p.openCircuitVolts()
}
