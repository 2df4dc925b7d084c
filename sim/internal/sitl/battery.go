package sitl

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// The SITL's own pack is made to stand still, at a level that one parameter sets. PX4's drains at once to a floor.
// ArduCopter's draws no current, so its capacity is what is left; to reset its count would skip the failsafe.
var (
	px4PackSettings    = []setting{{"SIM_BAT_MIN_PCT", 100}, {"SIM_BAT_DRAIN", 1}}
	copterPackSettings = []setting{{"BATT_AMP_PERVLT", 0}}
)

// packLevel is the setting that leaves a fraction in the SITL's own pack.
func (s *SITL) packLevel(fraction float64) setting {
	if s.isPX4() {
		return setting{"SIM_BAT_MIN_PCT", 100 * fraction}
	}
	b := s.spec.Battery
	return setting{"BATT_CAPACITY", max(math.Round(fraction*cmp.Or(b.StatedMAh, b.CapacityMAh, 5000)), 1)} // 0 is unknown
}

// voltmeter returns the setting that has ArduCopter read the stand-in's voltage, if a failsafe of this flight goes by it.
// Changing its own pack's voltage would change its thrust.
func (s *SITL) voltmeter(packV float64) []setting {
	const ownPackV, ownMultiplier = 12.6, 10.1
	if s.spec.Params["BATT_LOW_VOLT"] == 0 && s.spec.Params["BATT_CRT_VOLT"] == 0 {
		return nil
	}
	return []setting{{"BATT_VOLT_MULT", ownMultiplier * packV / ownPackV}}
}

// recharge clears ArduCopter's coulomb count and its battery failsafe. PX4 refills its pack on disarming.
func (s *SITL) recharge(ctx context.Context) error {
	if s.isPX4() {
		return nil
	}
	const firstPack, percent = 1, 100
	return s.station.command(ctx, common.MAV_CMD(ardupilotmega.MAV_CMD_BATTERY_RESET), firstPack, percent)
}

// measurePack completes a truth with the state of the stand-in's pack. It keeps the SITL's own gauge level with
// that, so that the firmware's failsafe acts when it should.
func (s *SITL) measurePack(t *aircraft.Truth, v view, dt time.Duration) error {
	const underM = 1
	inHill := t.AGLM() < -underM // it has landed there, though the SITL goes on down to its level field
	lifting := !inHill && (t.Airborne || t.Armed && v.landed > common.MAV_LANDED_STATE_ON_GROUND)
	fraction, known := s.tap.follow(t, lifting, dt)
	// PX4 saves its parameters within 2 s of a change, and its SITL hangs if another comes during that save.
	const savedWithin, suddenShare = 3 * time.Second, 0.03
	s.gaugeAge += dt
	if !known || fraction == s.gauge || s.gaugeAge < savedWithin && math.Abs(fraction-s.gauge) < suddenShare {
		return nil
	}
	s.gauge, s.gaugeAge = fraction, 0
	for _, wanted := range append(s.voltmeter(s.tap.volts()), s.packLevel(fraction)) {
		if err := s.params.nudge(s.ctx, wanted); err != nil {
			return err
		}
	}
	return nil
}
