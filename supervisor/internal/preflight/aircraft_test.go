package preflight

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/proof"
)

type params = map[string]float64

var soundParams = map[string]params{
	"PX4": {
		"COM_LOW_BAT_ACT": 3, "BAT_CRIT_THR": 0.07, "COM_FLTT_LOW_ACT": 0, "RTL_TIME_MARGIN": 100, "NAV_DLL_ACT": 2, "COM_DL_LOSS_T": 15,
		"NAV_RCL_ACT": 2, "COM_RC_OVERRIDE": 1, "COM_POS_FS_EPH": 5, "GF_ACTION": 2, "GF_PREDICT": 0, "COM_WIND_MAX": -1, "COM_WIND_MAX_ACT": 0,
	},
	"ArduPilot": {
		"BATT_FS_LOW_ACT": 2, "BATT_FS_CRT_ACT": 1, "BATT_LOW_MAH": 750, "BATT_CRT_MAH": 0, "BATT_LOW_VOLT": 14, "BATT_CRT_VOLT": 13.2,
		"FS_GCS_ENABLE": 1, "FS_GCS_TIMEOUT": 15, "FS_THR_ENABLE": 1, "FS_EKF_ACTION": 1, "FS_EKF_THRESH": 0.8, "FS_OPTIONS": 24,
		"FENCE_ENABLE": 1, "FENCE_ACTION": 2,
	},
}

func known[T any](value T) mavlink.Reading[T] { return mavlink.Reading[T]{Value: value, Known: true} }

// newAircraft has no fault, and holds a flight 400 m north and back.
func newAircraft(firmware string) *trial {
	s, a := newTrial(waypoint(0, 400), rtl), mavlink.DefaultSnapshot(firmware)
	a.Plan = mavlink.Plan{Mission: s.Plan.Mission, Fence: fence(-500, 500, -500, 500), FenceKnown: true, RallyKnown: true}
	if !a.IsPX4() {
		a.Plan.Mission = slices.Insert(a.Plan.Mission, 0, waypoint(9000, 0))
	}
	a.RawParams, a.Plan.MissionKnown, a.Multicopter = maps.Clone(soundParams[firmware]), true, true
	a.Version = a.OldestSupported().String()
	a.Status, a.GroundStation, a.Motion, a.GNSS = known(mavlink.Status{}), known(struct{}{}), known(mavlink.Motion{Place: home}), known(mavlink.GNSS{Fix: true})
	a.Packs[0], a.Params.CapacityMAh[0], a.Params.FenceEnabled = known(mavlink.Battery{VoltageV: 16.8, Remaining: 1}), 5000, true
	a.Rates = []mavlink.Rate{{Message: "POSITION", HeardHz: 10, WantedHz: 10}}
	s.Flight, s.contact, s.cfg.Terrain.Flat = Flight{}, Contact{Vehicle: a}, true
	return s
}

func requireComplaints(t *testing.T, s *trial, want string) {
	report := s.check(t)
	var got strings.Builder
	for _, f := range report.Findings {
		if f.Verdict != Pass {
			fmt.Fprintf(&got, "%s %s: %s; %s\n", f.Verdict, f.Check, f.Text, f.Fix)
			require.NotEmpty(t, f.Fix)
		}
		if f.Verdict == Fail && f.Check != "daemon" {
			require.Contains(t, reasons, f.Check)
		}
	}
	require.Regexp(t, want, got.String())
	require.Equal(t, !strings.Contains(want, "fail "), report.Go, got.String())
}

func TestEachFailsafeIsHeldAgainstOurs(t *testing.T) {
	for _, c := range []struct {
		firmware string
		set      params
		want     string
	}{
		{"PX4", nil, ""},
		{"PX4", params{"COM_LOW_BAT_ACT": 0}, "warn .*COM_LOW_BAT_ACT to 3"},
		{"PX4", params{"BAT_CRIT_THR": 0.3}, "warn .*at 30%.*BAT_CRIT_THR to 0.1"},
		{"PX4", params{"COM_FLTT_LOW_ACT": 3}, "warn .*RTL_TIME_MARGIN to 30"},
		{"PX4", params{"NAV_DLL_ACT": 0}, "warn .*NAV_DLL_ACT to 2"},
		{"PX4", params{"NAV_DLL_ACT": 6}, "warn .*stops the motors"},
		{"PX4", params{"COM_DL_LOSS_T": 10}, "warn .*COM_DL_LOSS_T to 15"},
		{"PX4", params{"GF_ACTION": 1}, "warn .*GF_ACTION to 2"},
		{"PX4", params{"GF_PREDICT": 1}, "warn .*GF_PREDICT to 0"},
		{"PX4", params{"COM_WIND_MAX": 8}, ""},
		{"PX4", params{"COM_WIND_MAX": 8, "COM_WIND_MAX_ACT": 3}, "warn .*COM_WIND_MAX to 12"},
		{"PX4", params{"COM_RC_OVERRIDE": 2}, "warn .*COM_RC_OVERRIDE to 3"},
		{"PX4", params{"COM_RCL_EXCEPT": 1}, "warn .*RC link lost.*COM_RCL_EXCEPT to 3"},
		{"PX4", params{"COM_RCL_EXCEPT": 4}, "warn .*COM_RCL_EXCEPT to 6"},
		{"PX4", params{"COM_RCL_EXCEPT": 8}, "warn .*COM_RCL_EXCEPT to 10"},
		{"PX4", params{"COM_DLL_EXCEPT": 5}, "warn .*ground station lost.*COM_DLL_EXCEPT to 7"},
		{"PX4", params{"COM_RCL_EXCEPT": 3, "COM_DLL_EXCEPT": 2}, ""},
		{"PX4", params{"COM_RCL_EXCEPT": 1, "COM_RC_IN_MODE": 4}, ""},
		{"PX4", params{"COM_DLL_EXCEPT": 1, "NAV_DLL_ACT": 0}, "warn .*NAV_DLL_ACT to 2"},
		{"ArduPilot", nil, ""},
		{"ArduPilot", params{"FS_OPTIONS": 16}, "fail landing: a lost RC link or a lost ground station or a low battery .*FS_OPTIONS to 24"},
		{"ArduPilot", params{"FS_OPTIONS": 0, "FS_THR_ENABLE": 3, "FS_GCS_ENABLE": 5, "BATT_FS_LOW_ACT": 1}, ""},
		{"ArduPilot", params{"BATT_FS_LOW_ACT": 0, "BATT_CRT_VOLT": 0}, "warn .*BATT_FS_LOW_ACT to 2 .* BATT_LOW_MAH to 750"},
		{"ArduPilot", params{"BATT_LOW_MAH": 2000}, "warn .*at 40%.*BATT_LOW_MAH to 750"},
		{"ArduPilot", params{"BATT_LOW_VOLT": 15.2}, "warn .*3.80 V a cell.*BATT_LOW_VOLT to 14.0"},
		{"ArduPilot", params{"BATT_LOW_VOLT": 10.5, "BATT_LOW_MAH": 0}, "warn .*already empty.*BATT_LOW_VOLT to 14.0"},
		{"ArduPilot", params{"FS_GCS_TIMEOUT": 5}, "warn .*FS_GCS_TIMEOUT to 15"},
		{"ArduPilot", params{"FS_THR_ENABLE": 0}, "warn .*FS_THR_ENABLE to 1"},
		{"ArduPilot", params{"FS_EKF_THRESH": 0}, "warn .*FS_EKF_THRESH to 0.8"},
		{"ArduPilot", params{"FENCE_ACTION": 0}, "warn .*FENCE_ACTION to 2"},
		{"ArduPilot", params{"FENCE_ACTION": 1}, "warn landing: a fence breach.*FENCE_ACTION to 2"},
		{"ArduPilot", params{"FENCE_ACTION": 4}, "warn landing: a fence breach.*FENCE_ACTION to 2"},
		{"ArduPilot", params{"FENCE_ACTION": 1, "FENCE_AUTOENABLE": 1}, ""},
		{"ArduPilot", params{"FLTMODE_GCSBLOCK": 4098}, "fail modes.*FLTMODE_GCSBLOCK to 2"},
	} {
		s := newAircraft(c.firmware)
		s.cfg.GroundStation.Timeout += time.Millisecond // stated, so ours is meant to come first
		maps.Copy(s.contact.Vehicle.RawParams, c.set)
		if c.want != "" {
			c.want += ".*\n"
		}
		requireComplaints(t, s, "^"+c.want+"$")
	}
}

func TestAHoldThatWouldStopTheMotorsIsANoGo(t *testing.T) {
	for exceptions, action := range map[string]string{"COM_RCL_EXCEPT": "NAV_RCL_ACT", "COM_DLL_EXCEPT": "NAV_DLL_ACT"} {
		s := newAircraft("PX4")
		maps.Copy(s.contact.Vehicle.RawParams, params{action: 5, exceptions: 1})
		require.Regexp(t, "^fail failsafe: .* hold of ours .* stops the motors", complaints(s.check(t)))
		s.cfg.Authority = config.Observe
		require.True(t, s.check(t).Go)
		s.cfg.Authority, s.contact.Vehicle.RawParams[exceptions] = config.Command, 3
		require.True(t, s.check(t).Go)
	}
}

func TestPX4IsAskedOnlyForTheParametersOfItsVersion(t *testing.T) {
	s := newAircraft("PX4")
	set := s.contact.Vehicle.RawParams
	delete(set, "GF_PREDICT")
	delete(set, "COM_RC_OVERRIDE")
	requireComplaints(t, s, "^warn failsafe: not audited.*: COM_RC_OVERRIDE; .*\n$")
	set["MAN_OVERRIDE_SPD"] = 1
	requireComplaints(t, s, "^$")
	set["MAN_OVERRIDE_SPD"] = -1
	requireComplaints(t, s, "^warn failsafe: moving the sticks.*MAN_OVERRIDE_SPD to 1\n$")

	s = newAircraft("PX4")
	s.contact.Vehicle.OldFirmware = true
	delete(s.contact.Vehicle.RawParams, "COM_FLTT_LOW_ACT")
	requireComplaints(t, s, "^fail firmware.*\n$")
}

func TestACellCountThatTheAutopilotContradictsIsNamed(t *testing.T) {
	for firmware, threeCells := range map[string]params{"PX4": {"BAT1_N_CELLS": 3}, "ArduPilot": {"MOT_BAT_VOLT_MAX": 12.6}} {
		s := newAircraft(firmware)
		a := s.contact.Vehicle
		maps.Copy(a.RawParams, threeCells)
		a.RawParams["BAT1_CAPACITY"], a.RawParams["BATT_CAPACITY"], a.Packs[0].Value.VoltageV = 5000, 5000, 12.6
		posted, err := a.GobEncode() // decoding models the parameters afresh
		require.NoError(t, err)
		require.NoError(t, a.GobDecode(posted))

		s.cfg.Battery.Cells = 3
		require.NotContains(t, fmt.Sprint(s.check(t).Findings), "battery.cells", firmware)
		s.cfg.Battery.Cells = 4
		requireComplaints(t, s, `(?s)^fail battery: the pack has \d%[^\n]*or correct battery.cells\n.*warn battery: battery.cells is 4, but the autopilot's parameters give 3`)
	}
}

func TestEachTroubleWithTheAircraftHasItsFix(t *testing.T) {
	type vehicle = *mavlink.VehicleSnapshot
	deaf := func(set params) func(*trial, vehicle) {
		return func(_ *trial, a vehicle) { a.GroundStation.Known = false; maps.Copy(a.RawParams, set) }
	}
	pack := func(voltageV, remaining float64) func(*trial, vehicle) {
		return func(_ *trial, a vehicle) {
			a.Packs[0].Value = mavlink.Battery{VoltageV: voltageV, Remaining: remaining}
		}
	}
	for want, change := range map[string]func(*trial, vehicle){
		`^fail link`:     func(_ *trial, a vehicle) { a.Now = 2 * maxAge },
		`^fail airframe`: func(_ *trial, a vehicle) { a.Multicopter = false },
		`^fail system`:   func(_ *trial, a vehicle) { a.Ambiguous = true },
		`^fail replies`:  func(_ *trial, a vehicle) { a.Plan.FenceKnown = false },
		`^fail position`: func(_ *trial, a vehicle) { a.Estimator.Known = true },
		`^fail daemon`:   func(s *trial, _ vehicle) { s.contact.OtherFiles = true },
		`^fail tree`:     func(s *trial, _ vehicle) { s.tree = &proof.Result{TooLarge: true} },
		`^warn streams`:  func(_ *trial, a vehicle) { a.Rates[0].HeardHz = 5 },
		`^fail streams`:  func(_ *trial, a vehicle) { a.Rates[0].HeardHz = 1 },

		`^fail station.*off: set MAV_1_FORWARD to 1, and`: deaf(params{"MAV_1_CONFIG": 102, "MAV_1_FORWARD": 0, "MAV_2_FORWARD": 0}),
		`^fail station.*SERIAL2_OPTIONS to 8,`:            deaf(params{"SERIAL2_OPTIONS": 1032}),
		`^fail station.*MAV3_OPTIONS to 0,`:               deaf(params{"MAV3_OPTIONS": 2}),
		`^fail station.*connect one.*MAV_1_FORWARD`:       deaf(nil),

		`^warn battery: part-used.* says 100%`:         pack(15.4, 1),
		`^fail battery: the pack has \d%`:              pack(14.6, 1),
		`^fail battery.*6 cells, but may be 7`:         pack(25.2, 1),
		`^fail battery: the pack has 20%`:              pack(15, 0.2),
		`^fail battery.*no battery`:                    pack(math.NaN(), math.NaN()),
		`^warn battery.*cannot be the stated 3 cells`:  func(s *trial, _ vehicle) { s.cfg.Battery.Cells = 3 },
		`^warn failsafe: not audited.*: NAV_RCL_ACT; `: func(_ *trial, a vehicle) { delete(a.RawParams, "NAV_RCL_ACT") },

		`^fail fence: item 1 to item 2 breaks`:             func(_ *trial, a vehicle) { a.Plan.Fence = fence(-500, 500, -500, 300) },
		`^fail fence: home to item 1 reaches 30 m`:         func(_ *trial, a vehicle) { a.Params.Ceiling = 25 },
		`^fail sites: the aircraft would take off outside`: func(_ *trial, a vehicle) { a.Plan.Fence = fence(100, 500, -500, 500) },
		`^warn plan: the aircraft holds no mission`:        func(_ *trial, a vehicle) { a.Plan.Mission = nil },
		`^fail plan: .* that the aircraft lacks.*\n$`: func(s *trial, a vehicle) {
			s.Plan = &missions.Plan{Mission: a.Plan.Mission, Fence: fence(-9, 9, -9, 9)}
		},
		`^warn config.*\nwarn airframe.*\n$`: func(s *trial, a vehicle) { s.cfg.Authority, a.Multicopter = config.Observe, false },
	} {
		s := newAircraft("PX4")
		change(s, s.contact.Vehicle)
		requireComplaints(t, s, want)
	}
}

func TestTheWalkUsesTheAircraftsChargeSpeedAndJumps(t *testing.T) {
	s := newAircraft("ArduPilot")
	a, plain := s.contact.Vehicle, s.check(t).Plan
	a.Packs[0].Value.VoltageV = 15.4
	require.InDelta(t, *plain.LandingPct-49, *s.check(t).Plan.LandingPct, 3, "the voltage, not the 100% reported")
	a.Params.CruiseMPS = 5
	require.InDelta(t, plain.TimeS+40, s.check(t).Plan.TimeS, 4)
	a.Plan.Mission = slices.Insert(a.Plan.Mission, 3, waypoint(0, 300), do(common.MAV_CMD_DO_JUMP, 2, 1))
	require.InDelta(t, plain.DistanceM+200, s.check(t).Plan.DistanceM, 2)
}

func TestEveryVerdictFitsAGroundStation(t *testing.T) {
	for _, verdict := range []Verdict{Warn, Fail} {
		all := Report{Go: true}
		for check := range reasons {
			one := Report{Go: true}
			one.add(check, verdict, "", "")
			all.add(check, verdict, "", "")
			for _, line := range append(one.Lines(), all.Lines()...) {
				require.Regexp(t, `^[ -~]{1,50}$`, line)
				require.Equal(t, verdict == Fail, strings.HasPrefix(line, "NO-GO"))
			}
			require.LessOrEqual(t, len(all.Lines()), maxReasons+1)
		}
	}
}

func TestAPlanThatTheBatteryFailsafeWouldLandIsNoGo(t *testing.T) {
	for level, wantGo := range map[mavlink.BatteryLevel]bool{
		{Remaining: 0.07}: true, {Remaining: 0.45}: false, {VoltageV: 13.2}: true, {VoltageV: 14.6}: false, {VoltageV: 14.6, IsUnloaded: true}: true,
	} {
		s := newAircraft("ArduPilot")
		a := s.contact.Vehicle
		a.Plan.Mission[2], a.Plan.Fence, a.Params.BatteryLandsAt = waypoint(0, 2800), fence(-500, 500, -500, 3000), level
		report := s.check(t)
		require.Equal(t, wantGo, report.Go, "%+v: %s", level, complaints(report))
		require.Equal(t, wantGo, report.Plan.EarliestTurnBack == nil, level)
	}
}
