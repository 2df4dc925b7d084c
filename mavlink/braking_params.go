package mavlink

import "math"

const radPerDeg = math.Pi / 180

var (
	copterBrakingParams = []string{
		"PSC_ANGLE_MAX", "ATC_RATE_R_MAX", "ATC_RATE_P_MAX", "ATC_INPUT_TC", "MOT_THST_HOVER",
		// Up to Copter 4.6, with angles in centidegrees.
		"ANGLE_MAX", "PSC_JERK_XY", "PSC_JERK_Z", "ATC_ACCEL_R_MAX", "ATC_ACCEL_P_MAX", "WPNAV_JERK", "WPNAV_RADIUS",
		// From Copter 4.7, in degrees. The jerks were renamed twice.
		"ATC_ANGLE_MAX", "PSC_JERK_NE", "PSC_JERK_D", "PSC_NE_JERK", "PSC_D_JERK", "ATC_ACC_R_MAX", "ATC_ACC_P_MAX", "WP_JERK", "WP_RADIUS_M",
	}
	px4BrakingParams = []string{
		"MPC_ACC_HOR", "MPC_JERK_AUTO", "MPC_TILTMAX_AIR", "MPC_ACC_UP_MAX", "MPC_ACC_DOWN_MAX",
		"MPC_THR_HOVER", "MPC_THR_MAX", "MC_ROLLRATE_MAX", "MC_PITCHRATE_MAX", "MPC_XY_TRAJ_P", "NAV_ACC_RAD",
	}
)

// copterBrakes describes Brake mode. That asks for a deceleration in proportion to the speed,
// with a gain of the jerk limit over 7.5 m/s², so half the jerk means about twice the distance.
func copterBrakes(p paramValues) Brakes {
	const (
		modeDecelMPS2   = 7.5
		leanThrustShare = 0.8 // Copter limits lean so that it can hold altitude at this throttle
		usualInputS     = 0.15
		// The vertical controller's filters cap its jerk, to this at their lowest setting.
		filteredJerkMPS3 = 9.4
	)
	unlimited := math.Inf(1)
	rateRadPS := radPerDeg * min(p.positive("ATC_RATE_R_MAX", unlimited), p.positive("ATC_RATE_P_MAX", unlimited))
	accelRadPS2 := radPerDeg * min(p.metric("ATC_ACC_R_MAX", "ATC_ACCEL_R_MAX", 1100), p.metric("ATC_ACC_P_MAX", "ATC_ACCEL_P_MAX", 1100))
	levelMPS3 := min(
		p.positive("PSC_NE_JERK", p.positive("PSC_JERK_NE", p.positive("PSC_JERK_XY", 5))),
		standardGravityMPS2*rateRadPS, math.Sqrt(modeDecelMPS2*standardGravityMPS2*accelRadPS2)/2,
	)
	verticalMPS3 := min(p.positive("PSC_D_JERK", p.positive("PSC_JERK_D", p.positive("PSC_JERK_Z", 5))), filteredJerkMPS3)

	hover := p.positive("MOT_THST_HOVER", 0.35)
	b := Brakes{MaxTiltRad: radPerDeg * p.positive("PSC_ANGLE_MAX", p.metric("ATC_ANGLE_MAX", "ANGLE_MAX", 30)), Cornering: copterCornering(p)}
	b.sidewaysMPS2 = sidewaysMPS2(b.MaxTiltRad, leanThrustShare/hover)
	slowInputS := max(p.or("ATC_INPUT_TC", usualInputS)-usualInputS, 0)
	b.Level = Brake{
		decelMPS2: min(modeDecelMPS2, b.sidewaysMPS2), jerkMPS3: levelMPS3, easeS: modeDecelMPS2 / levelMPS3,
		releaseMPS3: min(levellingMPS3, standardGravityMPS2*rateRadPS), trackingS: slowInputS, leastLagS: 0.45 + slowInputS,
	}
	b.Climb = Brake{decelMPS2: idleDecelMPS2, jerkMPS3: verticalMPS3, easeS: modeDecelMPS2 / verticalMPS3, releaseMPS3: verticalMPS3, leastLagS: 0.2}
	b.Descent = b.Climb
	b.Descent.decelMPS2 = min(modeDecelMPS2, upwardsMPS2(1/hover))
	return b
}

// px4Brakes models a DO_REPOSITION with no coordinates. PX4 brakes as hard as its limits allow, but puts the
// target at least 0.6 s of flight beyond a constant-deceleration stop.
func px4Brakes(p paramValues) Brakes {
	const (
		trackingS, aimS = 0.35, 0.7
		// For about this long, a change of acceleration does not show in the positions.
		unseenS = 0.75
	)
	accelMPS2, jerkMPS3 := p.positive("MPC_ACC_HOR", 3), p.positive("MPC_JERK_AUTO", 4)
	thrustToWeight := p.positive("MPC_THR_MAX", 1) / p.positive("MPC_THR_HOVER", 0.5)
	rateRadPS := radPerDeg * min(p.positive("MC_ROLLRATE_MAX", 220), p.positive("MC_PITCHRATE_MAX", 220))
	axis := func(decelMPS2, jerkMPS3 float64) Brake {
		return Brake{decelMPS2: decelMPS2, jerkMPS3: jerkMPS3, releaseMPS3: jerkMPS3, trackingS: trackingS}
	}

	b := Brakes{MaxTiltRad: radPerDeg * p.positive("MPC_TILTMAX_AIR", 45), Cornering: px4Cornering(p), keepsTrajectory: true}
	b.sidewaysMPS2 = sidewaysMPS2(b.MaxTiltRad, thrustToWeight)
	b.Level = axis(min(accelMPS2, b.sidewaysMPS2), min(jerkMPS3, standardGravityMPS2*rateRadPS))
	b.Level.leastLagS = aimS
	b.Climb = axis(min(p.positive("MPC_ACC_DOWN_MAX", 3), idleDecelMPS2), jerkMPS3)
	b.Descent = axis(min(p.positive("MPC_ACC_UP_MAX", 4), upwardsMPS2(thrustToWeight)), jerkMPS3)
	b.SurgeMPS2 = min(b.Level.decelMPS2, unseenS*jerkMPS3)
	return b
}

// sidewaysMPS2 is the most acceleration that an aircraft can have while it holds its height.
func sidewaysMPS2(maxTiltRad, thrustToWeight float64) float64 {
	tiltRad := min(maxTiltRad, math.Acos(min(1/thrustToWeight, 1)))
	return max(standardGravityMPS2*math.Tan(tiltRad), leastDecelMPS2)
}

func upwardsMPS2(thrustToWeight float64) float64 {
	return max(standardGravityMPS2*(thrustToWeight-1), leastDecelMPS2)
}
