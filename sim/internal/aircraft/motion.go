package aircraft

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// limits bound a change of velocity.
type limits struct {
	accel, jerk float64
	// eased lets the acceleration die away exponentially, as ArduPilot's
	// controllers do, and not in the least time.
	eased bool
}

// next returns the acceleration, dt from now, that best closes a gap in velocity.
func (l limits) next(accel, gap geo.Vec, dt float64) geo.Vec {
	gain := 8.0
	if l.eased {
		gain = l.jerk / l.accel
	}
	gap = gap.Sub(accel.Scale(dt))
	size := gap.Len()
	wanted := size * gain
	if knee := l.jerk / (gain * gain); size > knee {
		wanted = math.Sqrt(2 * l.jerk * (size - knee/2))
	}
	change := gap.Unit().Scale(min(wanted, l.accel)).Sub(accel)
	return accel.Add(capped(change, l.jerk*dt))
}

// nextAlong is next on a single axis.
func (l limits) nextAlong(accel, gap, dt float64) float64 {
	return l.next(geo.Vec{East: accel}, geo.Vec{East: gap}, dt).East
}

// speedWithin is the speed from which endMPS is reached within distanceM,
// allowing time to swing from full acceleration to full braking.
func (l limits) speedWithin(distanceM, endMPS float64) float64 {
	swing := 2 * l.accel * l.accel / l.jerk
	return max(math.Sqrt(swing*swing+2*l.accel*distanceM+endMPS*endMPS)-swing, endMPS)
}

// speedToClose is speedWithin for a signed gap that ends at rest.
func (l limits) speedToClose(gapM float64) float64 {
	return math.Copysign(l.speedWithin(math.Abs(gapM), 0), gapM)
}

// brakingM is the length of the shortest S-curve down to endMPS.
func (l limits) brakingM(speed, accel, endMPS float64) float64 {
	peak2 := l.jerk*(speed-endMPS) + accel*accel/2
	if peak2 <= 0 {
		return 0
	}
	peak := min(math.Sqrt(peak2), l.accel)
	var distanceM float64
	phase := func(jerk, t float64) {
		distanceM += t * (speed + t*(accel/2+t*jerk/6))
		speed += t * (accel + t*jerk/2)
		accel += t * jerk
	}
	phase(-l.jerk, max(accel+peak, 0)/l.jerk)
	phase(0, (peak2-peak*peak)/(l.jerk*peak))
	phase(l.jerk, peak/l.jerk)
	return distanceM
}

// gains tune the position controller.
type gains struct {
	position, velocity float64 // 1/s
	trimLagS           float64 // the time constant of the integrator that cancels drag
	// waitM is the tracking error at which the trajectory's time almost stops, so that the aircraft can
	// catch up. That delays braking too. Zero disables it.
	waitM float64
	// reactS is how long a command takes to reach the reference.
	reactS float64
}

// reference is the trajectory setpoint that the position controller tracks.
type reference struct {
	state
	accel      geo.Vec
	climbAccel float64
}

func (r *reference) advance(dt float64) {
	r.velocity = r.velocity.Add(r.accel.Scale(dt))
	r.position = r.position.Add(r.velocity.Scale(dt))
}

// leash keeps the reference near an aircraft that cannot keep up with it.
func (r *reference) leash(at state) {
	const slackM, slackMPS = 2.5, 2.0
	r.position = at.position.Add(capped(r.position.Sub(at.position), slackM))
	if gap := r.velocity.Sub(at.velocity); gap.Len() > slackMPS {
		r.velocity = at.velocity.Add(capped(gap, slackMPS))
	}
	r.heightM = clamp(r.heightM, at.heightM-slackM, at.heightM+slackM)
}

// pace is the trajectory's time-stretch factor.
func (g gains) pace(r *reference, at state) float64 {
	lag := r.position.Sub(at.position)
	if g.waitM == 0 || lag.Dot(r.velocity) <= 0 {
		return 1
	}
	return max(1-lag.Len()/g.waitM, 0.3)
}

func (g gains) sideways(r *reference, at state) geo.Vec {
	velocity := r.velocity.Add(r.position.Sub(at.position).Scale(g.position))
	return r.accel.Add(velocity.Sub(at.velocity).Scale(g.velocity))
}

func lift(r *reference, at state) float64 {
	const positionGain, velocityGain = 1.0, 4.0
	climbMPS := r.climbMPS + positionGain*(r.heightM-at.heightM)
	dragAccel := at.climbMPS * verticalDrag.perMPS(math.Abs(at.climbMPS))
	return max(gravity+dragAccel+r.climbAccel+velocityGain*(climbMPS-at.climbMPS), 0.2*gravity)
}
