package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// A take-off that is not reported is over after this time, or once the aircraft sets out at this speed.
	liftOffTime, setOutMPS = 10 * time.Second, 1.5
	// A landing that has not sunk this far in this time is on the ground. A go-around is reported sooner than that.
	leastSinkM, touchdownTime = 0.2, 1200 * time.Millisecond
	// After touchdown PX4's height goes on sinking, by 1.5 m in 10 s. Its slowest descent is twice as fast.
	heightDriftMPS = 0.15
)

// liftOffWatch follows an aircraft that flies on after a landing. At a short stop PX4 reports neither the ground nor a
// take-off, yet a command that finds it on the ground ends the flight there.
//
// It also tells a climb from the ground from a go-around, which the autopilots report alike. Ground that the
// aircraft has stood on is a place to come back to, but somebody who aborts a landing may have seen people there.
type liftOffWatch struct {
	wasLanding, hasStood, isClimbingOut bool
	top, lowest                         geo.AMSL // of this landing
	sankAt, flewOnAt, updatedAt         time.Duration
}

// update needs a fresh phase and position. It adds the take-off that the autopilot does not report.
func (w *liftOffWatch) update(a *Assessor, now time.Duration) {
	motion, onMission := &a.vehicle.Motion.Value, a.vehicle.Status.Value.Mode == mavlink.ModeMission
	switch {
	case a.Landing && !w.wasLanding:
		*w, a.wentAround = liftOffWatch{top: motion.Height, lowest: motion.Height, sankAt: now}, false
	case a.Landing:
		w.followDescent(motion.Height, now)
	case w.wasLanding && (onMission || w.hasStood):
		w.flewOnAt, w.isClimbingOut, a.wentAround = now, true, !w.hasStood
	case !a.Flying:
		w.flewOnAt = now
	case a.vehicle.Status.Value.Mode == mavlink.ModeManual && !a.TakingOff: // a take-off that follows is resumed in the air
		a.wentAround, w.sankAt = true, now
	}
	w.wasLanding, w.updatedAt = a.Landing, now
	a.wentAround = a.wentAround && a.flight.groundedAt < w.sankAt

	// What looks like a go-around may be a touchdown that we missed, until the aircraft has risen.
	// Outside a mission no take-off follows, so rising is all that there is to wait for.
	isLow := onMission && !a.wentAround || motion.Height < w.lowest+WanderM
	hasLeft := !isLow || now-w.flewOnAt >= liftOffTime || motion.Velocity.Len() >= setOutMPS
	w.isClimbingOut = w.isClimbingOut && (onMission || w.hasStood) && !hasLeft && !a.TakingOff
	a.TakingOff = a.TakingOff || w.isClimbingOut && a.Flying
}

// followDescent goes by the height, since on the ground PX4's climb rate wanders by as much as a slow descent.
func (w *liftOffWatch) followDescent(height geo.AMSL, now time.Duration) {
	if w.hasStood && height < w.lowest {
		w.lowest = max(height, w.lowest-geo.AMSL(heightDriftMPS*(now-w.updatedAt).Seconds()))
	}
	if sunkM := w.lowest - height; sunkM > WanderM || sunkM > leastSinkM && !w.hasStood {
		w.lowest, w.sankAt = height, now
	}
	w.hasStood = w.top-w.lowest > WanderM && now-w.sankAt > touchdownTime
}

// restore takes a climb after a restart for a go-around, unless the aircraft was seen to stand or lift off before it.
func (w *liftOffWatch) restore(a *Assessor, now time.Duration, wasAtGround bool) {
	a.wentAround, w.sankAt = !wasAtGround, now
	if wasAtGround {
		*w = liftOffWatch{wasLanding: true, hasStood: true, lowest: geo.AMSL(math.Inf(-1)), sankAt: now - 2*touchdownTime}
	}
}

func (w *liftOffWatch) isAtGround(a *Assessor) bool {
	return a.Landing && w.hasStood || a.isLiftingOff()
}

// isLiftingOff reports whether the autopilot is flying a take-off that began on the ground.
func (s *Situation) isLiftingOff() bool { return s.TakingOff && !s.wentAround }
