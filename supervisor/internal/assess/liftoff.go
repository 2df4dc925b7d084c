package assess

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// At a short stop PX4 reports neither the ground nor a take-off, but the aircraft is still over it for this long.
	liftOffTime = 10 * time.Second
	// A landing that has not sunk this far in this time is on the ground. A go-around is reported sooner than that.
	leastSinkM, touchdownTime = 0.2, 1200 * time.Millisecond
	// After touchdown PX4's height goes on sinking, by 1.5 m in 10 s. Its slowest descent is twice as fast.
	heightDriftMPS = 0.15
)

// liftOffWatch tells a climb from the ground from a go-around, which the autopilots report alike. Ground that the
// aircraft has stood on is a place to come back to, but somebody who aborts a landing may have seen people there.
type liftOffWatch struct {
	wasLanding, hasStood bool
	top, lowest          geo.AMSL // of this landing
	sankAt, flewOnAt     time.Duration
	updatedAt            time.Duration
}

// update goes by the height, since on the ground PX4's climb rate wanders by as much as a slow descent.
func (w *liftOffWatch) update(a *Assessor, now time.Duration) {
	height := a.Motion.Height
	if w.hasStood && height < w.lowest {
		w.lowest = max(height, w.lowest-geo.AMSL(heightDriftMPS*(now-w.updatedAt).Seconds()))
	}
	switch sunkM := w.lowest - height; {
	case a.Landing && !w.wasLanding:
		*w, a.wentAround = liftOffWatch{top: height, lowest: height, sankAt: now}, false
	case a.Landing && (sunkM > WanderM || sunkM > leastSinkM && !w.hasStood):
		w.lowest, w.sankAt, w.hasStood = height, now, false
	case a.Landing:
		w.hasStood = w.top-w.lowest > WanderM && now-w.sankAt > touchdownTime
	case w.wasLanding && a.vehicle.Status.Value.Mode == mavlink.ModeMission:
		w.flewOnAt, a.wentAround = now, !w.hasStood
	}
	w.wasLanding, w.updatedAt = a.Landing, now
	a.wentAround = a.wentAround && a.flight.groundedAt < w.sankAt
}

// restore takes a climb after a restart for a go-around, unless the aircraft was seen to stand or lift off before it.
func (w *liftOffWatch) restore(a *Assessor, now time.Duration, wasAtGround bool) {
	a.wentAround, w.sankAt = !wasAtGround, now
}

func (w *liftOffWatch) isAtGround(a *Assessor) bool {
	return a.Landing && w.hasStood || a.isLiftingOff()
}

// isLiftingOff reports whether the autopilot is flying a take-off that began on the ground.
func (s *Situation) isLiftingOff() bool { return s.TakingOff && !s.wentAround }

// isOverItsStop reports whether the aircraft has yet to leave the ground that it last stood on.
func (w *liftOffWatch) isOverItsStop(a *Assessor, now time.Duration) bool {
	return !a.wentAround && (a.TakingOff || now-w.flewOnAt < liftOffTime && a.Motion.Velocity.Len() < 1)
}
