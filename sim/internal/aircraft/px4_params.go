package aircraft

import (
	"cmp"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

func (p *px4) firmwareTraits() traits {
	return traits{
		lowDrag: drag{linear: 0.3}, highDrag: drag{linear: 1},
		gains: gains{position: 0.95, velocity: 1.8, trimLagS: 4.5, waitM: 1.7, reactS: 0.09},
		gps: gpsTiming{
			fixDrops: 200 * time.Millisecond, invalid: 5100 * time.Millisecond, failsafe: 5100 * time.Millisecond,
			givesUp: 7300 * time.Millisecond, recovers: 2300 * time.Millisecond, acceptsJump: 7 * time.Second,
			driftAccel: 0.125, goodErrorM: 0.9, goodHDOP: 0.7, lostFix: common.GPS_FIX_TYPE_NO_GPS,
		},
		spoolUp: 2 * time.Second, landDetected: 5500 * time.Millisecond, disarms: 7500 * time.Millisecond,
		bootSilence: 3 * time.Second, bootPosition: 2500 * time.Millisecond,
		bytewiseParams: true, planIDs: true,
		amslFrame: common.MAV_FRAME_GLOBAL_INT, aboveHomeFrame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT_INT,
	}
}

// defaults are those of PX4's own simulator. On hardware COM_LOW_BAT_ACT is 0.
func (p *px4) defaults() []param {
	cruiseMPS := cmp.Or(p.spec.SpeedMPS, 5)
	var dragFusion float64
	if p.spec.WindEstimate {
		dragFusion = 1
	}
	table := p.batteryParams()
	if p.spec.PX4v117 {
		table = append(table, param{"COM_DLL_EXCEPT", 0, int32Param})
	}
	return append(table, []param{
		{"MAV_SYS_ID", float64(p.spec.SystemID), int32Param},
		{"MPC_XY_CRUISE", cruiseMPS, realParam},
		{"MPC_XY_VEL_MAX", max(cruiseMPS, 12), realParam},
		{"MPC_XY_TRAJ_P", 0.5, realParam},
		{"MPC_ACC_HOR", 3, realParam},
		{"MPC_ACC_HOR_MAX", 5, realParam},
		{"MPC_ACC_UP_MAX", 4, realParam},
		{"MPC_ACC_DOWN_MAX", 3, realParam},
		{"MPC_JERK_AUTO", 4, realParam},
		{"MPC_JERK_MAX", 8, realParam},
		{"MPC_TILTMAX_AIR", 45, realParam},
		{"MPC_TKO_SPEED", 1.5, realParam},
		{"MPC_Z_V_AUTO_UP", 3, realParam},
		{"MPC_Z_V_AUTO_DN", 1.5, realParam},
		{"MPC_LAND_SPEED", 0.7, realParam},
		{"MPC_LAND_CRWL", 0.3, realParam},
		{"MPC_LAND_ALT1", 10, realParam},
		{"MPC_LAND_ALT2", 5, realParam},
		{"MPC_LAND_ALT3", 1, realParam},
		{"NAV_ACC_RAD", 2, realParam},
		{"RTL_RETURN_ALT", 30, realParam},
		{"RTL_DESCEND_ALT", 10, realParam},
		{"RTL_LAND_DELAY", 0, realParam},
		{"RTL_MIN_DIST", 10, realParam},
		{"RTL_TYPE", 0, int32Param},
		{"RTL_CONE_ANG", 45, int32Param},
		{"RTL_TIME_FACTOR", 1.1, realParam},
		{"RTL_TIME_MARGIN", 100, int32Param},
		{"COM_LOW_BAT_ACT", 3, int32Param},
		{"COM_FLTT_LOW_ACT", 0, int32Param},
		{"COM_FAIL_ACT_T", 5, realParam},
		{"GF_ACTION", 2, int32Param},
		{"GF_PREDICT", 0, int32Param},
		{"GF_MAX_HOR_DIST", 0, realParam},
		{"GF_MAX_VER_DIST", 0, realParam},
		{"NAV_DLL_ACT", 0, int32Param},
		{"NAV_RCL_ACT", 2, int32Param},
		{"COM_RCL_EXCEPT", 0, int32Param},
		{"COM_DL_LOSS_T", 10, int32Param},
		{"COM_POS_FS_EPH", 5, realParam},
		{"COM_VEL_FS_EVH", 1, realParam},
		{"EKF2_NOAID_TOUT", 5000000, int32Param},
		{"EKF2_DRAG_CTRL", dragFusion, int32Param},
		{"COM_WIND_WARN", -1, realParam},
		{"COM_WIND_MAX", -1, realParam},
		{"COM_WIND_MAX_ACT", 0, int32Param},
	}...)
}

func (p *px4) tuning() tuning {
	get := p.params.get
	fastMPS, slowMPS, crawlMPS := get("MPC_Z_V_AUTO_DN"), get("MPC_LAND_SPEED"), get("MPC_LAND_CRWL")
	fastM, slowM, crawlM := get("MPC_LAND_ALT1"), get("MPC_LAND_ALT2"), get("MPC_LAND_ALT3")
	return tuning{
		cruiseMPS: min(get("MPC_XY_CRUISE"), get("MPC_XY_VEL_MAX")), topMPS: get("MPC_XY_VEL_MAX"),
		upMPS: get("MPC_Z_V_AUTO_UP"), downMPS: fastMPS, takeOffMPS: get("MPC_TKO_SPEED"), takeOffBelowM: fastM,
		horizontal:  limits{accel: get("MPC_ACC_HOR"), jerk: get("MPC_JERK_AUTO")},
		vertical:    limits{accel: get("MPC_ACC_DOWN_MAX"), jerk: 0.8 * get("MPC_JERK_AUTO")}, // fitted to the rise after a stop
		cornerAccel: get("MPC_ACC_HOR") * get("MPC_XY_TRAJ_P"),
		acceptM:     get("NAV_ACC_RAD"), arriveM: get("NAV_ACC_RAD"),
		maxTiltRad: get("MPC_TILTMAX_AIR") / degPerRad,
		landingMPS: func(heightM, aglM float64) float64 {
			// It slows by height above home, but does not crawl all the way down into a valley.
			if max(heightM, aglM) < crawlM {
				return crawlMPS
			}
			return slowMPS + (fastMPS-slowMPS)*clamp((heightM-slowM)/max(fastM-slowM, 0.1), 0, 1)
		},
	}
}
