package assess

import (
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// PX4 stops its trajectory while the aircraft lags behind it. So once it is sent into a wind above its airspeed, it
// descends in no automatic mode until that wind drops. After a stop from downwind it leads its trajectory, and still lands.

// Slower than this downwind, an aircraft is holding its ground.
const driftMPS = 0.5

// galeWatch follows a wind that is near or above the airspeed.
type galeWatch struct {
	blownAway bt.Persistence
	// hasStalled means that an order to land would do nothing now, but end the flight wherever the wind later drops.
	hasStalled bool
}

func (w *galeWatch) update(a *Assessor, now time.Duration) {
	const leastHeadwayMPS = 4 // the estimate lags a rising wind
	params, mode := &a.vehicle.Params, a.vehicle.Status.Value.Mode
	w.blownAway.Fail, w.blownAway.Recover = 5*time.Second, 3*time.Second
	isBlownAway := w.blownAway.Failed(now, a.isLosingGround(now))
	a.Notices.Put(notice.BlownAway, isBlownAway)
	a.mayStall = params.WaitsOnTrack && a.flight.learner.air.HeadwayMPS(params.MaxTiltRad) < leastHeadwayMPS
	w.hasStalled = params.WaitsOnTrack && isBlownAway && (w.hasStalled || mode == mavlink.ModeMission || mode == mavlink.ModeReturn)
}

// isLosingGround reports whether the wind is carrying the aircraft away from where its autopilot means it to be.
func (a *Assessor) isLosingGround(now time.Duration) bool {
	motion, mode := &a.Motion, a.vehicle.Status.Value.Mode
	course, speedMPS := motion.Velocity.Unit(), motion.Velocity.Len()
	if !a.Navigable() || speedMPS < driftMPS || a.Wind.Dot(course) < speedMPS || motion.Acceleration.Dot(course) < -airframe.BrakingMPS2 {
		return false
	}
	if target, fresh := a.vehicle.Target.Fresh(now, readingMaxAge); fresh && mode != mavlink.ModeManual {
		return motion.Velocity.Dot(geo.Offset(motion.Point, target.Point).Unit()) < -driftMPS
	}
	return mode == mavlink.ModeLand
}

// WouldStall reports whether setting off for a point now could keep the aircraft from ever landing. It must first show
// that it can stand against the wind.
func (s *Situation) WouldStall(to orb.Point) bool {
	downwind := s.Wind.Unit()
	return s.mayStall && s.Motion.Velocity.Dot(downwind) > driftMPS && geo.Offset(s.Motion.Point, to).Dot(downwind) < -WanderM
}
