package aircraft

import (
	"cmp"
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// Per cell of 5,000 mAh; a larger cell has proportionally less.
	cellOhms          = 0.005
	cellPolarisedOhms = 0.003
	polarisationLagS  = 20.0
	gaugeLagS         = 5.0
	cutOffVolts       = 2.6 // per cell, where the motor controllers give up
)

// restingVolts is a cell's open-circuit voltage at every 5% of charge.
var restingVolts = [...]float64{
	3.27, 3.61, 3.69, 3.71, 3.73, 3.75, 3.77, 3.79, 3.80, 3.82,
	3.84, 3.85, 3.87, 3.91, 3.95, 3.98, 4.02, 4.08, 4.11, 4.15, 4.20,
}

// Sensors says what the autopilot can measure of its battery.
type Sensors int

// The battery monitors that can be fitted.
const (
	VoltageAndCurrent Sensors = iota
	VoltageOnly
	NoSensors
)

// Battery is a lithium-polymer pack. The zero value is a full 4-cell pack of
// 5,000 mAh, which hovers the default airframe for about 20 minutes.
type Battery struct {
	CapacityMAh   float64 // what it really holds
	StatedMAh     float64 // what the autopilot is told; by default the truth
	Charge        float64 // the fraction it starts with; by default 1
	AssumedFull   bool    // the autopilot counts down from 100% whatever the Charge
	Cells         int
	Sensors       Sensors
	Resistance    float64 // a multiple of a healthy pack's; by default 1
	VoltmeterGain float64 // by default 1
}

// pack is an open-circuit voltage behind a resistance and one slow RC pair.
type pack struct {
	Battery
	charge         float64
	resistance     float64 // a multiple of a healthy pack's
	polarisedVolts float64
	volts, amps    float64
	smoothedVolts  float64 // as a gauge filters it
	flat           bool

	countedMAh, countedJ float64 // what the autopilot believes has been used
}

func newPack(b Battery) pack {
	b.CapacityMAh = cmp.Or(b.CapacityMAh, 5000)
	b.StatedMAh = cmp.Or(b.StatedMAh, b.CapacityMAh)
	b.Charge = cmp.Or(b.Charge, 1)
	b.Cells = cmp.Or(b.Cells, 4)
	b.VoltmeterGain = cmp.Or(b.VoltmeterGain, 1)
	p := pack{Battery: b, charge: b.Charge, resistance: cmp.Or(b.Resistance, 1)}
	p.volts = p.openCircuitVolts()
	p.smoothedVolts = p.volts
	if !b.AssumedFull {
		p.count((1 - b.Charge) * b.StatedMAh)
	}
	return p
}

func (p *pack) openCircuitVolts() float64 {
	at := clamp(p.charge, 0, 1) * float64(len(restingVolts)-1)
	i := min(int(at), len(restingVolts)-2)
	return float64(p.Cells) * (restingVolts[i] + (at-float64(i))*(restingVolts[i+1]-restingVolts[i]))
}

func (p *pack) supply(watts, dt float64) {
	scale := float64(p.Cells) * 5000 / p.CapacityMAh
	ohms := cellOhms * scale * p.resistance
	source := p.openCircuitVolts() - p.polarisedVolts
	// The larger root of V² - source×V + watts×ohms. With none, the voltage collapses.
	p.volts = (source + math.Sqrt(max(source*source-4*watts*ohms, 0))) / 2
	p.amps = watts / p.volts
	p.smoothedVolts += (p.volts - p.smoothedVolts) * dt / gaugeLagS
	p.polarisedVolts += (p.amps*cellPolarisedOhms*scale - p.polarisedVolts) * dt / polarisationLagS
	p.drain(p.amps * dt / 3.6)
	p.flat = p.flat || p.charge == 0 || p.volts < cutOffVolts*float64(p.Cells)
}

func (p *pack) drain(mAh float64) {
	p.charge = max(p.charge-mAh/p.CapacityMAh, 0)
	p.count(mAh)
}

func (p *pack) count(mAh float64) {
	p.countedMAh += mAh
	p.countedJ += mAh * 3.6 * p.volts
}

// HoverS is how long a full pack hovers the aircraft.
func (s Spec) HoverS() (seconds float64) {
	s.Battery.Charge = 1
	p, frame := newPack(s.Battery), newBody(s.Airframe, traits{}, geo.Vec{})
	frame.thrust.up = gravity
	for watts := frame.powerW(); !p.flat; seconds++ {
		p.supply(watts, 1)
	}
	return seconds
}

// LoseCharge drains a fraction of the full pack at once, and the autopilot counts it.
func (a *Aircraft) LoseCharge(fraction float64) { a.pack.drain(fraction * a.pack.CapacityMAh) }

// SetPackResistance sets the internal resistance to a multiple of a healthy
// pack's. In a hover at half charge, 8 sags the default pack to about 3.1 V a
// cell, and 13 drops the aircraft.
func (a *Aircraft) SetPackResistance(multiple float64) { a.pack.resistance = multiple }

// showTruth fills in the battery's part of the truth.
func (p *pack) showTruth(t *Truth) { t.Charge, t.PowerW = p.charge, p.volts*p.amps }

// batteryStatus has the voltage, and every other reading that a sensor gives.
// The rest are -1.
func (a *Aircraft) batteryStatus(state common.MAV_BATTERY_CHARGE_STATE) *common.MessageBatteryStatus {
	m := &common.MessageBatteryStatus{
		Temperature: math.MaxInt16, ChargeState: state,
		CurrentBattery: -1, CurrentConsumed: -1, EnergyConsumed: -1, BatteryRemaining: -1,
	}
	for i := range m.Voltages {
		m.Voltages[i] = math.MaxUint16
	}
	m.Voltages[0] = uint16(min(scaled(a.pack.volts*a.pack.VoltmeterGain, 1000), math.MaxUint16-1))
	if a.pack.Sensors == VoltageAndCurrent {
		m.CurrentBattery = int16(min(scaled(a.pack.amps, 100), math.MaxInt16))
		m.CurrentConsumed = int32(a.pack.countedMAh)
	}
	return m
}

func showBattery(m *common.MessageSysStatus, battery *common.MessageBatteryStatus) {
	m.VoltageBattery, m.CurrentBattery, m.BatteryRemaining = battery.Voltages[0], battery.CurrentBattery, battery.BatteryRemaining
}
