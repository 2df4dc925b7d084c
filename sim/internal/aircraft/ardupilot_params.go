package aircraft

import (
	"cmp"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

func (c *ardupilot) firmwareTraits() traits {
	return traits{
		// The low-drag frame does 20 m/s at 25° of tilt, and the stock one 10.3 m/s at 30°.
		lowDrag: drag{0.13, 0.005}, highDrag: drag{0.31, 0.023},
		gains: gains{position: 1, velocity: 2, trimLagS: 0.2},
		gps: gpsTiming{
			fixDrops: 500 * time.Millisecond, invalid: 7300 * time.Millisecond, failsafe: 8100 * time.Millisecond,
			givesUp: 15 * time.Second, recovers: 1500 * time.Millisecond, acceptsJump: 10 * time.Second, freezes: true,
			driftAccel: 0.04, goodErrorM: 0.3, goodHDOP: 1.21, lostFix: common.GPS_FIX_TYPE_NO_FIX, lostSatellites: 3,
		},
		spoolUp: 3 * time.Second, landDetected: 2 * time.Second, disarms: 2500 * time.Millisecond,
		bootSilence: 1300 * time.Millisecond, bootPosition: 42 * time.Second,
		acceptsAnyComponent: true, announcesModes: true,
		amslFrame: common.MAV_FRAME_GLOBAL, aboveHomeFrame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT,
	}
}

// Copter47Names maps each parameter that Copter 4.7 renamed to its new name, and to the number of old
// units per new unit.
var Copter47Names = map[string]struct {
	Name string
	Per  float64
}{
	"PSC_JERK_XY":     {"PSC_JERK_NE", 1},
	"PSC_JERK_Z":      {"PSC_JERK_D", 1},
	"CIRCLE_RADIUS":   {"CIRCLE_RADIUS_M", 100},
	"WPNAV_SPEED":     {"WP_SPD", 100},
	"WPNAV_SPEED_UP":  {"WP_SPD_UP", 100},
	"WPNAV_SPEED_DN":  {"WP_SPD_DN", 100},
	"WPNAV_ACCEL":     {"WP_ACC", 100},
	"WPNAV_ACCEL_Z":   {"WP_ACC_Z", 100},
	"WPNAV_JERK":      {"WP_JERK", 1},
	"WPNAV_RADIUS":    {"WP_RADIUS_M", 100},
	"ANGLE_MAX":       {"ATC_ANGLE_MAX", 100},
	"RTL_ALT":         {"RTL_ALT_M", 100},
	"RTL_ALT_FINAL":   {"RTL_ALT_FINAL_M", 100},
	"RTL_CLIMB_MIN":   {"RTL_CLIMB_MIN_M", 100},
	"RTL_SPEED":       {"RTL_SPEED_MS", 100},
	"LAND_SPEED":      {"LAND_SPD_MS", 100},
	"LAND_SPEED_HIGH": {"LAND_SPD_HIGH_MS", 100},
	"LAND_ALT_LOW":    {"LAND_ALT_LOW_M", 100},
	"SYSID_THISMAV":   {"MAV_SYSID", 1},
	"SYSID_MYGCS":     {"MAV_GCS_SYSID", 1},
}

// translateParam converts a parameter to this firmware version's name and unit.
func (s *Spec) translateParam(name string, value float64) (string, float64) {
	if renamed, ok := Copter47Names[name]; ok && s.Firmware == ArduPilot && s.Copter47 {
		return renamed.Name, value / renamed.Per
	}
	return name, value
}

// si reads a renamed parameter by its old name, in its new unit.
func (c *ardupilot) si(old string) float64 {
	if c.spec.Copter47 {
		return c.params.get(Copter47Names[old].Name)
	}
	return c.params.get(old) / Copter47Names[old].Per
}

func (c *ardupilot) defaults() []param {
	var dragCoefficient float64
	if c.spec.WindEstimate {
		dragCoefficient = 0.2
	}
	table := []param{
		{"SYSID_THISMAV", float64(c.spec.SystemID), int16Param},
		{"SYSID_MYGCS", stationSystem, int16Param},
		{"WPNAV_SPEED", 100 * cmp.Or(c.spec.SpeedMPS, 10), realParam},
		{"WPNAV_SPEED_UP", 250, realParam},
		{"WPNAV_SPEED_DN", 150, realParam},
		{"WPNAV_ACCEL", 250, realParam},
		{"WPNAV_ACCEL_Z", 100, realParam},
		{"WPNAV_JERK", 1, realParam},
		{"WPNAV_RADIUS", 200, realParam},
		{"PSC_JERK_XY", 5, realParam},
		{"PSC_JERK_Z", 5, realParam},
		{"ANGLE_MAX", 3000, int16Param},
		{"RTL_ALT", 1500, int32Param},
		{"RTL_ALT_FINAL", 0, int16Param},
		{"RTL_CLIMB_MIN", 0, int16Param},
		{"RTL_ALT_TYPE", 0, int8Param},
		{"RTL_SPEED", 0, int16Param},
		{"RTL_CONE_SLOPE", 3, realParam},
		{"RTL_LOIT_TIME", 5000, int32Param},
		{"LAND_SPEED", 50, int16Param},
		{"LAND_SPEED_HIGH", 0, int16Param},
		{"LAND_ALT_LOW", 1000, int16Param},
		{"FENCE_ENABLE", float64(min(len(c.spec.Fence), 1)), int8Param},
		{"FENCE_TYPE", copterCeiling | copterShapes, int8Param},
		{"FENCE_AUTOENABLE", 0, int8Param},
		{"FENCE_OPTIONS", 0, int16Param},
		{"FENCE_ACTION", 1, int8Param},
		{"FENCE_ALT_MAX", 100, realParam},
		{"FENCE_ALT_MIN", -10, realParam},
		{"FENCE_MARGIN", 2, realParam},
		{"FENCE_RADIUS", 300, realParam},
		{"FENCE_TOTAL", 0, int8Param},
		{"MIS_TOTAL", 0, int16Param},
		{"MIS_RESTART", 0, int8Param},
		{"MIS_OPTIONS", 0, int16Param},
		{"RALLY_TOTAL", 0, int8Param},
		{"RALLY_LIMIT_KM", 0.3, realParam},
		{"RALLY_INCL_HOME", 1, int8Param},
		{"FS_GCS_ENABLE", 0, int8Param},
		{"FS_GCS_TIMEOUT", 5, realParam},
		{"FS_THR_ENABLE", 1, int8Param},
		{"FS_EKF_ACTION", 1, int8Param},
		{"FS_EKF_THRESH", 0.8, realParam},
		{"FS_OPTIONS", continuePilotWithoutStation, int32Param},
		{"FLTMODE_CH", modeChannel, int8Param},
		{"FLTMODE_GCSBLOCK", 0, int32Param},
		{"GUID_TIMEOUT", 3, realParam},
		{"OA_TYPE", 0, int8Param},
		{"OA_MARGIN_MAX", 5, realParam},
		{"AVD_ENABLE", 0, int8Param},
		{"AVD_F_ACTION", 1, int8Param},
		{"AVD_F_RCVRY", 2, int8Param},
		{"EK3_DRAG_MCOEF", dragCoefficient, realParam},
	}
	if c.spec.Copter47 {
		table = append(table, param{"FENCE_ALT_MAX_TP", 1, int8Param}, param{"FENCE_ALT_MIN_TP", 1, int8Param})
	}
	for i, p := range table {
		table[i].name, table[i].value = c.spec.translateParam(p.name, p.value)
		if table[i].name != p.name && Copter47Names[p.name].Per != 1 {
			table[i].kind = realParam
		}
	}
	return append(table, c.batteryParams()...)
}

func (c *ardupilot) tuning() tuning {
	accel, downMPS := c.si("WPNAV_ACCEL"), c.si("WPNAV_SPEED_DN")
	vertical := limits{accel: c.si("WPNAV_ACCEL_Z"), jerk: c.si("PSC_JERK_Z")}
	fastMPS, slowMPS, slowM := cmp.Or(c.si("LAND_SPEED_HIGH"), downMPS), c.si("LAND_SPEED"), c.si("LAND_ALT_LOW")
	return tuning{
		cruiseMPS: c.si("WPNAV_SPEED"), upMPS: c.si("WPNAV_SPEED_UP"), takeOffMPS: c.si("WPNAV_SPEED_UP"), downMPS: downMPS,
		horizontal: limits{accel: accel, jerk: c.si("PSC_JERK_XY")}, vertical: vertical,
		sCurveJerk: c.si("WPNAV_JERK"), cornerAccel: 2 * accel,
		acceptM: c.si("WPNAV_RADIUS"), arriveM: 0.15,
		maxTiltRad: c.si("ANGLE_MAX") / degPerRad, keepsTrack: true,
		landingMPS: func(heightM, aglM float64) float64 {
			if c.spec.TerrainData {
				heightM = aglM
			}
			return clamp(heightM-slowM, slowMPS, fastMPS)
		},
	}
}
