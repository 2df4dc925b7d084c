package sitl

import (
	"context"
	"errors"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// The names that the parameters of ArduCopter's simulated receiver had before 4.7.
var oldGPSParams = map[string]string{
	"SIM_GPS1_ACC": "SIM_GPS_ACC", "SIM_GPS1_GLTCH_X": "SIM_GPS_GLITCH_X", "SIM_GPS1_GLTCH_Y": "SIM_GPS_GLITCH_Y",
}

// spellings returns the ways to say a setting to ArduCopter, the newest first.
func (s setting) spellings() []setting {
	if s.name == "SIM_GPS1_ENABLE" {
		return []setting{s, {"SIM_GPS_DISABLE", 1 - s.value}}
	}
	if old, renamed := oldGPSParams[s.name]; renamed {
		return []setting{s, {old, s.value}}
	}
	for old, r := range copterRenamed {
		switch s.name {
		case old:
			return []setting{{r.name, s.value / r.per}, s}
		case r.name:
			return []setting{s, {old, s.value * r.per}}
		}
	}
	return []setting{s}
}

// find returns a setting as this autopilot spells it, and the parameter as it stands.
func (p *params) find(ctx context.Context, wanted setting) (spelt setting, now *common.MessageParamValue, err error) {
	spellings := []setting{wanted}
	if p.station.look().firmware == aircraft.ArduPilot {
		spellings = wanted.spellings()
	}
	for _, spelt = range spellings {
		if now, err = p.read(ctx, spelt.name); !errors.Is(err, errNoParam) {
			break
		}
	}
	return spelt, now, err
}

var copterRenamed = map[string]struct {
	name string
	per  float64
}{
	"WPNAV_SPEED":     {"WP_SPD", 100},
	"WPNAV_SPEED_UP":  {"WP_SPD_UP", 100},
	"WPNAV_SPEED_DN":  {"WP_SPD_DN", 100},
	"WPNAV_ACCEL":     {"WP_ACC", 100},
	"WPNAV_ACCEL_Z":   {"WP_ACC_Z", 100},
	"WPNAV_JERK":      {"WP_JERK", 1},
	"WPNAV_RADIUS":    {"WP_RADIUS_M", 100},
	"PSC_JERK_XY":     {"PSC_JERK_NE", 1},
	"PSC_JERK_Z":      {"PSC_JERK_D", 1},
	"ANGLE_MAX":       {"ATC_ANGLE_MAX", 100},
	"RTL_ALT":         {"RTL_ALT_M", 100},
	"RTL_ALT_FINAL":   {"RTL_ALT_FINAL_M", 100},
	"RTL_CLIMB_MIN":   {"RTL_CLIMB_MIN_M", 100},
	"RTL_SPEED":       {"RTL_SPEED_MS", 100},
	"LAND_SPEED":      {"LAND_SPD_MS", 100},
	"LAND_SPEED_HIGH": {"LAND_SPD_HIGH_MS", 100},
	"LAND_ALT_LOW":    {"LAND_ALT_LOW_M", 100},
	"CIRCLE_RADIUS":   {"CIRCLE_RADIUS_M", 100},
	"SYSID_THISMAV":   {"MAV_SYSID", 1},
	"SYSID_MYGCS":     {"MAV_GCS_SYSID", 1},
}
