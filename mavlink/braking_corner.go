package mavlink

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Cornering is how a mission slows for its corners by itself. That may be sooner or later than a hold could stop it.
type Cornering struct {
	decelMPS2, jerkMPS3  float64
	leadS                float64 // it begins to brake this much sooner than a constant deceleration would
	creeps               bool    // it keeps that lead all the way to a stop
	turnMPS2             float64
	acceptM              float64 // it turns this far short of the waypoint
	climbMPS, descentMPS float64
}

// copterCornering describes an S-curve, whose corners may take twice the acceleration of its legs.
func copterCornering(p paramValues) Cornering {
	accelMPS2 := p.metric("WP_ACC", "WPNAV_ACCEL", 2.5)
	jerkMPS3 := p.positive("WP_JERK", p.positive("WPNAV_JERK", 1))
	return Cornering{
		decelMPS2: accelMPS2, jerkMPS3: jerkMPS3, leadS: accelMPS2 / (2 * jerkMPS3),
		turnMPS2: 2 * accelMPS2, acceptM: p.metric("WP_RADIUS_M", "WPNAV_RADIUS", 2),
		climbMPS: p.metric("WP_SPD_UP", "WPNAV_SPEED_UP", 2.5), descentMPS: p.metric("WP_SPD_DN", "WPNAV_SPEED_DN", 1.5),
	}
}

// px4Cornering describes a planner that leaves time to swing from full acceleration to full braking.
func px4Cornering(p paramValues) Cornering {
	accelMPS2, jerkMPS3 := p.positive("MPC_ACC_HOR", 3), p.positive("MPC_JERK_AUTO", 4)
	return Cornering{
		decelMPS2: accelMPS2, jerkMPS3: jerkMPS3, leadS: 2 * accelMPS2 / jerkMPS3, creeps: true,
		turnMPS2: accelMPS2 * p.positive("MPC_XY_TRAJ_P", 0.5), acceptM: p.positive("NAV_ACC_RAD", 2),
		climbMPS: p.positive("MPC_Z_V_AUTO_UP", 3), descentMPS: p.positive("MPC_Z_V_AUTO_DN", 1.5),
	}
}

// CornerMPS returns the speed of the arc that joins two legs. With no second leg, the aircraft stops.
func (c *Cornering) CornerMPS(in, out geo.Vec) float64 {
	cos := min(max(in.Unit().Dot(out.Unit()), -1), 1)
	arcMPS := math.Sqrt(c.turnMPS2 * c.acceptM * math.Sqrt((1+cos)/(1-cos)))
	return min(arcMPS, c.SpeedMPS(out.Len(), 0))
}

// SlopeMPS returns the most speed at which the aircraft can keep to a leg's slope. It is +Inf on a level leg.
func (c *Cornering) SlopeMPS(lengthM, riseM float64) float64 {
	if riseM == 0 {
		return math.Inf(1)
	}
	return lengthM / max(riseM/c.climbMPS, -riseM/c.descentMPS)
}

// ApproachM returns how far short of a corner the aircraft begins to slow for it.
func (c *Cornering) ApproachM(speedMPS, cornerMPS float64) float64 {
	return max((speedMPS*speedMPS-cornerMPS*cornerMPS)/(2*c.decelMPS2)+speedMPS*c.leadS, 0)
}

// SpeedMPS is the inverse of ApproachM: the most speed that the mission allows itself this far short of a corner.
func (c *Cornering) SpeedMPS(shortM, cornerMPS float64) float64 {
	leadMPS := c.decelMPS2 * c.leadS
	return max(math.Sqrt(leadMPS*leadMPS+2*c.decelMPS2*shortM+cornerMPS*cornerMPS)-leadMPS, cornerMPS)
}

// Slowing follows the approach to a corner. It yields each speed on the way, and the distance then left to the waypoint.
func (c *Cornering) Slowing(speedMPS, cornerMPS float64, yield func(speedMPS, shortM float64)) {
	const stepS, mostSteps = 0.25, 80
	shortM, decelMPS2 := c.ApproachM(speedMPS, cornerMPS), 0.0
	for i := 0; i < mostSteps && speedMPS > cornerMPS && shortM > c.acceptM; i++ {
		yield(speedMPS, shortM)
		decelMPS2 = min(decelMPS2+c.jerkMPS3*stepS/2, c.decelMPS2)
		shortM, speedMPS = shortM-(speedMPS-decelMPS2*stepS/2)*stepS, speedMPS-decelMPS2*stepS
		decelMPS2 = min(decelMPS2+c.jerkMPS3*stepS/2, c.decelMPS2)
	}
}

// CreepS returns the time constant with which the aircraft closes on a stop, or 0 if it brakes evenly.
func (c *Cornering) CreepS() float64 {
	if c.creeps {
		return c.leadS
	}
	return 0
}

// AcceptM returns how far short of a waypoint the aircraft turns.
func (c *Cornering) AcceptM() float64 { return c.acceptM }
