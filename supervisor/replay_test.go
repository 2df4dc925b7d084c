package supervisor_test

import (
	"bytes"
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor"
)

// moment is what a Copter that hovers over its home reports at one time.
type moment struct {
	disarmed, noPosition, noBattery, noStation bool
	phase                                      common.MAV_LANDED_STATE
	heightM, throttlePct                       float64
	cellV, amps, percent, capacityMAh          float64
}

// sound is a flight whose log begins armed, as an autopilot's own does. It lifts off after 5 s.
func sound(s float64) moment {
	if s < 5 {
		return moment{phase: common.MAV_LANDED_STATE_ON_GROUND, cellV: 4.15, amps: 0.5, percent: 99, capacityMAh: 5000}
	}
	return moment{
		phase: common.MAV_LANDED_STATE_IN_AIR, heightM: min(2*(s-5), 20), throttlePct: 50,
		cellV: 3.95 - s/4000, amps: 15, percent: 99 - s/12, capacityMAh: 5000,
	}
}

func (m moment) messages(s, consumedMAh float64) []message.Message {
	const lat, lon = 470_000_000, 80_000_000
	beat := &common.MessageHeartbeat{Type: common.MAV_TYPE_QUADROTOR, Autopilot: common.MAV_AUTOPILOT_ARDUPILOTMEGA, SystemStatus: common.MAV_STATE_ACTIVE}
	if !m.disarmed {
		beat.BaseMode = common.MAV_MODE_FLAG_SAFETY_ARMED
	}
	filter := &ardupilotmega.MessageEkfStatusReport{}
	if !m.noPosition {
		filter.Flags = ardupilotmega.EKF_POS_HORIZ_ABS
	}
	all := []message.Message{
		beat, filter, &common.MessageExtendedSysState{LandedState: m.phase}, &common.MessageVfrHud{Throttle: uint16(m.throttlePct)},
		&common.MessageHomePosition{Latitude: lat, Longitude: lon},
		&common.MessageGlobalPositionInt{TimeBootMs: uint32(1000 * s), Lat: lat, Lon: lon, Alt: int32(1000 * m.heightM), RelativeAlt: int32(1000 * m.heightM)},
		&common.MessageParamValue{ParamId: "BATT_CAPACITY", ParamValue: float32(m.capacityMAh)},
	}
	if m.noBattery {
		return all
	}
	pack := &common.MessageBatteryStatus{CurrentBattery: int16(100 * m.amps), CurrentConsumed: int32(consumedMAh), BatteryRemaining: int8(m.percent)}
	copy(pack.Voltages[:], slices.Repeat([]uint16{math.MaxUint16}, len(pack.Voltages)))
	pack.Voltages[0] = uint16(4000 * m.cellV)
	return append(all, pack)
}

func logOf(seconds float64, at func(s float64, m *moment)) []byte {
	const stepS = 0.25
	var tlog []byte
	autopilot, station, consumedMAh := wire.Encoder{System: 1, Component: 1}, wire.Encoder{System: 255, Component: 190}, 0.0
	for s := 0.0; s < seconds; s += stepS {
		m, stamp := sound(s), time.Unix(1.7e9, int64(s*1e9))
		at(s, &m)
		consumedMAh += m.amps * stepS / 3.6
		for _, one := range m.messages(s, consumedMAh) {
			tlog = wire.AppendRecord(tlog, stamp, autopilot.Append(nil, one))
		}
		if !m.noStation {
			tlog = wire.AppendRecord(tlog, stamp, station.Append(nil, &common.MessageHeartbeat{Type: common.MAV_TYPE_GCS, Autopilot: common.MAV_AUTOPILOT_INVALID}))
		}
	}
	return tlog
}

// firstAction returns a log's first action, as "return/energy", and the causes of its alerts.
func firstAction(t *testing.T, log []byte) (action string, atS float64, alerts []string) {
	setup, err := supervisor.Load(config.Default())
	require.NoError(t, err)
	_, err = supervisor.Replay(setup, bytes.NewReader(log), func(e supervisor.Event) {
		switch {
		case e.Kind == "alert":
			alerts = append(alerts, e.Cause)
		case e.Kind == "action" && action == "" && e.Action != "continue":
			action, atS = e.Action+"/"+e.Cause, e.T
		}
	})
	require.NoError(t, err)
	return action, atS, alerts
}

// Each harmless case is the likeness of a real flight. The harmful one beside it shows that the guard still works.
func TestWhatRealAircraftDoIsToldFromWhatHarmsThem(t *testing.T) {
	dip := func(deepM float64) func(float64, *moment) {
		return func(s float64, m *moment) {
			if s > 30 && s < 38 {
				m.throttlePct, m.heightM = 100, 20-min(deepM, 3*(s-30), 3*(38-s))
			}
		}
	}
	for name, flight := range map[string]struct {
		at           func(s float64, m *moment)
		action, said string
	}{
		"nothing happens": {at: func(float64, *moment) {}},

		"it never has a position": {at: func(_ float64, m *moment) { m.noPosition = true }, said: "no_position"},
		"it loses its position":   {at: func(s float64, m *moment) { m.noPosition = s > 30 }, action: "hold/position"},

		"the link is lost in the landing": {at: func(s float64, m *moment) {
			if m.noStation = s > 30; s > 35 {
				m.phase = common.MAV_LANDED_STATE_LANDING
			}
		}},
		"the link is lost in the air": {at: func(s float64, m *moment) { m.noStation = s > 30 }, action: "return/ground_station"},

		"it dips at full throttle":  {at: dip(3.2)},
		"it sinks at full throttle": {at: dip(9), action: "land/thrust_lost"},

		"a half-full pack's percentage is read from its loaded voltage": {at: func(s float64, m *moment) {
			if m.capacityMAh, m.cellV, m.percent = 0, m.cellV-0.28, 80; s >= 5 {
				m.percent = max(80-15*(s-5), 30-s/3)
			}
		}},
		"a nearly flat pack is said to be full": {at: func(_ float64, m *moment) { m.cellV -= 0.45 }, action: "return/energy"},

		"it idles, and is armed again with no battery report between": {at: func(s float64, m *moment) {
			switch {
			case s > 40:
				*m = sound(s - 40)
			case s > 35:
				*m = moment{disarmed: true, noBattery: true, phase: common.MAV_LANDED_STATE_ON_GROUND, capacityMAh: 5000}
			case s >= 5:
				m.heightM, m.amps, m.cellV = 0, 0.3, 4.15
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			action, _, alerts := firstAction(t, logOf(75, flight.at))
			assert.Equal(t, flight.action, action)
			if flight.said != "" {
				assert.Contains(t, alerts, flight.said)
			}
		})
	}
}

func TestRealLogsAreActedOnOnlyWhenTheyShouldBe(t *testing.T) {
	folder := filepath.Join(cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../shared/data"), "logs")
	if !filepath.IsAbs(folder) {
		folder = filepath.Join("..", folder) // it is relative to the project's root
	}
	for name, want := range map[string]struct {
		action  string
		beforeS float64
	}{
		"copter-battery-failsafe-3.1.bin": {"return/energy", 256}, // the time of its real failsafe
		"px4-critical-battery-1.13-b.ulg": {"land/no_site", 60},
		"copter-255m-3.2.bin":             {}, "copter-hop-4.1.bin": {}, "px4-mission-1.12.ulg": {}, "px4-octo-1.14.ulg": {},
		"px4-bad-timestamp-1.13.ulg": {}, "px4-no-gps-1.16.ulg": {}, "px4-sitl-return.ulg": {},
		"plane-auto-2018.tlog": {}, "quadplane-petrol-3.6.tlog": {},
	} {
		t.Run(name, func(t *testing.T) {
			log, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				t.Skip("set FLIGHTWARDEN_TESTDATA to the folder of real flights: ", err)
			}
			action, atS, _ := firstAction(t, log)
			assert.Equal(t, want.action, action)
			assert.LessOrEqual(t, atS, want.beforeS)
		})
	}
}
