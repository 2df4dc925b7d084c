package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// At a short stop PX4 reports neither the ground nor a take-off, but the aircraft is still over it for this long.
	liftOffTime = 10 * time.Second
	// No landing is flown more slowly than this.
	leastSinkMPS = 0.25
	// Both autopilots need a second at rest to detect the ground. A go-around turns upwards in less.
	touchdownTime = 800 * time.Millisecond
)

// liftOffWatch tells a climb from the ground from a go-around, which the autopilots report alike. Ground that the
// aircraft has stood on is a place to come back to, but somebody who aborts a landing may have seen people there.
type liftOffWatch struct {
	wasLanding, hasSunk, hasStood bool
	still                         bt.Persistence
	landingAt, flewOnAt           time.Duration
	goesAround                    bool // the last landing ended in the air
}

func (w *liftOffWatch) update(a *Assessor, now time.Duration) {
	switch climbMPS := a.Motion.ClimbMPS; {
	case a.Landing && (!w.wasLanding || climbMPS < -leastSinkMPS):
		*w = liftOffWatch{hasSunk: climbMPS < -leastSinkMPS, still: bt.Persistence{Fail: touchdownTime}, landingAt: now}
	case a.Landing:
		w.hasStood = w.hasStood || w.still.Failed(now, w.hasSunk && math.Abs(climbMPS) < leastSinkMPS)
	case w.wasLanding && a.vehicle.Status.Value.Mode == mavlink.ModeMission:
		w.flewOnAt, w.goesAround = now, !w.hasStood
	}
	w.wasLanding, w.goesAround = a.Landing, w.goesAround && a.flight.airborneAt < w.landingAt
}

// isTakingOff reports whether the autopilot is flying a take-off that began on the ground.
func (w *liftOffWatch) isTakingOff(a *Assessor) bool { return a.TakingOff && !w.goesAround }

// isOverItsStop reports whether the aircraft has yet to leave the ground that it last stood on.
func (w *liftOffWatch) isOverItsStop(a *Assessor, now time.Duration) bool {
	return !w.goesAround && (a.TakingOff || now-w.flewOnAt < liftOffTime && a.Motion.Velocity.Len() < 1)
}
