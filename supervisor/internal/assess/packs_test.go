package assess

import (
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// An autopilot's log may have no battery report between two flights.
func TestAGaugeStartsAfreshAtANewArmingButNotAtAStop(t *testing.T) {
	const flownAt = time.Minute
	for armedAt, startsAfresh := range map[time.Duration]bool{flownAt - time.Second: false, flownAt + time.Minute: true} {
		cfg, vehicle := config.Default(), mavlink.NewVehicle(mavlink.Options{})
		vehicle.Phase.Value = mavlink.OnGround
		a := New(&cfg, nil, vehicle)
		a.Armed, a.flight.armedAt = true, armedAt
		p := pack{last: mavlink.Battery{VoltageV: 16.6}, flownAt: mavlink.Reading[struct{}]{At: flownAt, Known: true}}
		p.sample(a, 0, &p.last)
		assert.Equal(t, startsAfresh, p.HasRested(), "armed at %v", armedAt)
	}
}

func TestOneLowReportOnTheGroundDoesNotMakeAPackPartUsed(t *testing.T) {
	cfg, vehicle := config.Default(), mavlink.NewVehicle(mavlink.Options{})
	cfg.Battery.Cells = 12
	a := New(&cfg, nil, vehicle)
	for i, c := range []struct {
		voltageV float64
		partUsed bool
	}{{42, false}, {50.4, false}, {42, false}, {42, true}} {
		now := time.Duration(i+1) * time.Second
		vehicle.Packs[0] = mavlink.Reading[mavlink.Battery]{Value: mavlink.Battery{VoltageV: c.voltageV, Remaining: 1}, At: now, Known: true}
		a.packs.update(a, now)
		assert.Equal(t, c.partUsed, a.Notices.Has(notice.PartUsedPack), "report %d", i+1)
	}
}

func TestAfterARestartEachPackKeepsItsGaugeWhicheverIsHeardFirst(t *testing.T) {
	report := func(id uint8, voltageMV uint16) message.Message {
		m := &common.MessageBatteryStatus{Id: id, CurrentBattery: 100, BatteryRemaining: 90}
		for i := range m.Voltages {
			m.Voltages[i] = math.MaxUint16
		}
		m.Voltages[0] = voltageMV
		return m
	}
	motors, avionics, summary := report(0, 32_800), report(1, 8300), &common.MessageSysStatus{VoltageBattery: 32_800}
	start := func() (a *Assessor, hear func(message.Message)) {
		cfg, now := config.Default(), time.Duration(0)
		a = New(&cfg, nil, mavlink.NewVehicle(mavlink.Options{System: 1}))
		hear = func(m message.Message) {
			now += time.Second
			a.vehicle.Receive(now, wire.Frame{System: 1, Component: 1, Message: m})
			a.vehicle.Poll(now)
			a.packs.update(a, now)
		}
		for range 2 {
			hear(&common.MessageHeartbeat{Autopilot: common.MAV_AUTOPILOT_ARDUPILOTMEGA, Type: common.MAV_TYPE_QUADROTOR})
		}
		return a, hear
	}
	before, hear := start()
	hear(motors)
	hear(avionics)

	for name, order := range map[string][]message.Message{"as before": {motors, avionics}, "swapped": {avionics, motors}, "after a summary": {summary, avionics, motors}} {
		for restoredAt := range order {
			a, hear := start()
			a.Armed, a.Flying = true, true
			for i, m := range order {
				if i == restoredAt {
					a.Restore(0, 0, before.Checkpoint())
				}
				hear(m)
			}
			cells := map[int]int{}
			for i := range 2 {
				cells[a.vehicle.Packs[i].Value.ID()], _ = a.packs[i].CellCount()
			}
			assert.Equal(t, map[int]int{0: 8, 1: 2}, cells, "%s, restored before report %d", name, restoredAt+1)
		}
	}
}
