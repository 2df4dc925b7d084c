package sitl

import (
	"cmp"
	"context"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// px4PackSettings make PX4's own pack drain at once to a floor, which is how measurePack moves it.
var px4PackSettings = []setting{{"SIM_BAT_MIN_PCT", 100}, {"SIM_BAT_DRAIN", 1}}

// copterPackSettings scale the current sensor so that ArduCopter's own count falls at about the stand-in's rate.
func (s *SITL) copterPackSettings(spec aircraft.Spec) ([]setting, error) {
	const stockHoverAmps = 29
	ampsPerVolt, err := s.params.get(s.ctx, "BATT_AMP_PERVLT")
	capacityMAh := cmp.Or(spec.Battery.StatedMAh, spec.Battery.CapacityMAh, 5000)
	return []setting{{"BATT_CAPACITY", capacityMAh}, {"BATT_AMP_PERVLT", ampsPerVolt * 3.6 * capacityMAh / spec.HoverS() / stockHoverAmps}}, err
}

// recharge sets ArduCopter's coulomb count, and clears its battery failsafe. PX4 refills its pack on disarming.
func (s *SITL) recharge(ctx context.Context, fraction float64) error {
	if s.isPX4() {
		return nil
	}
	const firstPack = 1
	return s.station.command(ctx, common.MAV_CMD(ardupilotmega.MAV_CMD_BATTERY_RESET), firstPack, float32(100*fraction))
}

// measurePack completes a truth with the state of the stand-in's pack. It keeps the SITL's own gauge level with
// that, so that the firmware's failsafe acts when it should.
func (s *SITL) measurePack(t *aircraft.Truth, v view, dt time.Duration) error {
	lifting := t.Airborne || t.Armed && v.landed > common.MAV_LANDED_STATE_ON_GROUND
	fraction, known := s.tap.follow(t, lifting, dt)
	if !known || fraction == s.gauge {
		return nil
	}
	s.gauge = fraction
	switch {
	case s.isPX4():
		return s.params.set(s.ctx, setting{"SIM_BAT_MIN_PCT", 100 * fraction})
	case v.battery.ChargeState > common.MAV_BATTERY_CHARGE_STATE_OK: // it would clear the failsafe
		return nil
	}
	return s.recharge(s.ctx, fraction)
}
