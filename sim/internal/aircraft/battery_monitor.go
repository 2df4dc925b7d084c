package aircraft

import (
	"cmp"
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

const (
	gaugeLagS = 5.0
	// The pack that feeds the autopilot and the payload.
	avionicsMAh, avionicsAmps = 2200, 1.2
)

// Sensors says what the autopilot can measure of its battery.
type Sensors int

// The sensors that the monitors can have.
const (
	VoltageAndCurrent Sensors = iota
	VoltageOnly
	NoSensors
)

// Source is what a monitor is wired to.
type Source int

// The sources.
const (
	WholePack    Source = iota // all that the motors draw
	ParallelPack               // one of the equal packs, a monitor each, that make up the Battery
	AvionicsPack               // a small LiPo that drives no motor
)

// Monitor is one of the autopilot's battery monitors.
type Monitor struct {
	Source        Source
	CapacityUnset bool // the capacity parameter has the firmware's default
	Cells         int  // of an AvionicsPack; by default 2
	CellsReported int  // a smart battery gives the voltage of this many cells, and PX4 then gives no total
}

// MonitorFault is a way for a monitor to die.
type MonitorFault int

// The faults.
const (
	Frozen MonitorFault = iota + 1 // a CAN monitor stops talking, and the autopilot keeps its last figures
	Silent                         // the autopilot stops reporting it
)

// monitor holds what the autopilot believes of one pack.
type monitor struct {
	Monitor
	share     float64 // of the motors' current
	statedMAh float64
	chemistry Chemistry
	fault     MonitorFault
	deadS     float64
	avionics  *pack

	volts, amps          float64
	restingVolts         float64 // with the sag taken out
	smoothedVolts        float64
	countedMAh, countedJ float64
}

func (p *pack) fitMonitors() {
	if p.Sensors == NoSensors {
		return
	}
	fitted, parallel := p.Monitors, 0.0
	if fitted == nil {
		fitted = []Monitor{{}}
	}
	for _, m := range fitted {
		if m.Source == ParallelPack {
			parallel++
		}
	}
	for _, spec := range fitted {
		m, measured := monitor{Monitor: spec, share: 1}, p
		if spec.Source == AvionicsPack {
			m.avionics = new(newPack(Battery{CapacityMAh: avionicsMAh, Cells: cmp.Or(spec.Cells, 2), Sensors: NoSensors}))
			m.share, measured = 0, m.avionics
		}
		m.Cells, m.chemistry, m.statedMAh = measured.Cells, measured.Chemistry, measured.StatedMAh
		if spec.Source == ParallelPack {
			m.share, m.statedMAh = 1/parallel, p.StatedMAh/parallel
		}
		m.measure(p, 0)
		m.smoothedVolts = m.volts
		if !measured.AssumedFull && !spec.CapacityUnset {
			m.count((1 - measured.Charge) * m.statedMAh)
		}
		p.monitors = append(p.monitors, m)
	}
}

func (m *monitor) measure(p *pack, dt float64) {
	if m.fault != 0 {
		m.deadS += dt
		return
	}
	m.amps = p.amps * m.share
	if m.avionics != nil {
		p = m.avionics
		p.supply(avionicsAmps*p.openCircuitVolts(), dt)
		m.amps = p.amps
		m.count(p.amps * dt / 3.6)
	}
	m.volts, m.restingVolts = p.volts*p.VoltmeterGain, (p.openCircuitVolts()-p.polarisedVolts)*p.VoltmeterGain
	m.smoothedVolts += (m.volts - m.smoothedVolts) * dt / gaugeLagS
}

func (m *monitor) count(mAh float64) {
	if m.fault == 0 {
		m.countedMAh += mAh
		m.countedJ += mAh * 3.6 * m.volts
	}
}

// flightMonitor returns the first working monitor on the pack that drives the motors, or nil.
func (p *pack) flightMonitor() *monitor {
	if i := slices.IndexFunc(p.monitors, func(m monitor) bool { return m.share > 0 && m.fault == 0 }); i >= 0 {
		return &p.monitors[i]
	}
	return nil
}

// FailMonitor kills the first working monitor on the pack that drives the motors.
func (a *Aircraft) FailMonitor(fault MonitorFault) {
	if m := a.pack.flightMonitor(); m != nil {
		m.fault = fault
	}
}

// LoseSecondPack disconnects the last of the parallel packs, with its monitor. The others take its load.
func (a *Aircraft) LoseSecondPack() {
	var parallel []*monitor
	for i := range a.pack.monitors {
		if m := &a.pack.monitors[i]; m.Source == ParallelPack && m.share > 0 {
			parallel = append(parallel, m)
		}
	}
	left := len(parallel) - 1
	if left < 1 {
		return
	}
	a.pack.CapacityMAh *= float64(left) / float64(len(parallel))
	parallel[left].share, parallel[left].fault = 0, Silent
	for _, m := range parallel[:left] {
		m.share = 1 / float64(left)
	}
}

// batteryStatus fills in the voltage, and the current if there is a sensor. Other fields are -1.
func (a *Aircraft) batteryStatus(id int, volts float64, cells int) *common.MessageBatteryStatus {
	m := &common.MessageBatteryStatus{
		Id: uint8(id), Temperature: math.MaxInt16, ChargeState: common.MAV_BATTERY_CHARGE_STATE_OK,
		CurrentBattery: -1, CurrentConsumed: -1, EnergyConsumed: -1, BatteryRemaining: -1,
	}
	for i := range m.Voltages {
		m.Voltages[i] = math.MaxUint16
	}
	for i := range cells {
		if mV := millivolts(volts / float64(cells)); i < len(m.Voltages) {
			m.Voltages[i] = mV
		} else {
			m.VoltagesExt[i-len(m.Voltages)] = mV
		}
	}
	if monitor := &a.pack.monitors[id]; a.pack.Sensors == VoltageAndCurrent {
		m.CurrentBattery = int16(min(scaled(monitor.amps, 100), math.MaxInt16))
		m.CurrentConsumed = int32(monitor.countedMAh)
	}
	return m
}

func millivolts(volts float64) uint16 { return uint16(min(scaled(volts, 1000), math.MaxUint16-1)) }
