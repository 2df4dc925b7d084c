package aircraft

import (
	"math"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
)

func hoveringOn(t *testing.T, firmware Firmware, b Battery) *harness {
	r := hovering(t, Spec{Firmware: firmware, Battery: b}, Waypoint{north(50), 20})
	r.run(20)
	return r
}

func TestCopterRepeatsADeadMonitorAndMarksEveryMonitorUnhealthy(t *testing.T) {
	r := hoveringOn(t, ArduPilot, Battery{Monitors: []Monitor{{Source: AvionicsPack}, {}}})
	c := r.firmware.(*ardupilot)
	want := c.battery(1)
	assert.Less(t, c.battery(0).CurrentBattery, want.CurrentBattery/5)
	r.FailMonitor(Frozen)
	r.run(6)
	want.BatteryRemaining, want.ChargeState = -1, common.MAV_BATTERY_CHARGE_STATE_UNHEALTHY
	assert.Equal(t, want, c.battery(1))
	assert.Equal(t, want.ChargeState, c.battery(0).ChargeState)
	assert.Positive(t, c.battery(0).BatteryRemaining)
}

func TestPX4RepeatsADeadMonitorOnlyInItsSummary(t *testing.T) {
	r := hoveringOn(t, PX4, Battery{})
	p := r.firmware.(*px4)
	var before, after common.MessageSysStatus
	p.addBattery(&before)
	r.FailMonitor(Frozen)
	r.run(60)
	p.addBattery(&after)
	assert.Equal(t, before, after)
	assert.Nil(t, p.batteryReport())
}

func TestPX4WithNoCapacityShowsTheSagInItsPercentage(t *testing.T) {
	r := hoveringOn(t, PX4, Battery{Charge: 0.7, Monitors: []Monitor{{CapacityUnset: true}}})
	assert.Less(t, float64(r.firmware.(*px4).battery(0).BatteryRemaining), 100*r.Truth().Charge-10)
}

func TestOnlyCopterMakesTenCellsOfTwelveAddUp(t *testing.T) {
	b := Battery{Cells: 12, Monitors: []Monitor{{CellsReported: 10}}}
	onPX4, onCopter := hoveringOn(t, PX4, b), hoveringOn(t, ArduPilot, b)
	assert.InDelta(t, 1000*onPX4.pack.volts/12, onPX4.firmware.(*px4).battery(0).Voltages[9], 1)
	assert.InDelta(t, 1000*onCopter.pack.volts/10, onCopter.firmware.(*ardupilot).battery(0).Voltages[9], 1)
}

func TestEveryChemistryGivesAllItsCharge(t *testing.T) {
	for chemistry := range Chemistry(len(chemistries)) {
		p := newPack(Battery{Chemistry: chemistry})
		for lastVolts := math.Inf(1); !p.flat; lastVolts = p.volts {
			p.supply(200, 1)
			assert.Less(t, p.volts, lastVolts)
		}
		assert.Zero(t, p.charge)
	}
}
