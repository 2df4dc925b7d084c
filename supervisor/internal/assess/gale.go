package assess

import (
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// PX4 stops its trajectory while the aircraft lags behind it. So once it is sent into a wind above its airspeed, it
// descends in no automatic mode until that wind drops. After a stop from downwind it leads its trajectory, and still lands.

// Slower than this, an aircraft is standing its ground.
const standingMPS = 0.5

// galeWatch follows a wind that is near or above the airspeed.
type galeWatch struct {
	blownAway, hangs, strains bt.Persistence
	// hasStalled means that an order to land would do nothing now, but end the flight wherever the wind later drops.
	hasStalled bool
}

func newGaleWatch() galeWatch {
	return galeWatch{
		blownAway: bt.Persistence{Fail: 5 * time.Second, Recover: 3 * time.Second},
		hangs:     bt.Persistence{Fail: 20 * time.Second},
		strains:   bt.Persistence{Recover: 3 * time.Second}, // the tilt eases for a moment as the aircraft yaws
	}
}

func (w *galeWatch) update(a *Assessor, now time.Duration) {
	const sinkingMPS, limitShare = 0.1, 0.9
	params, mode := &a.vehicle.Params, a.vehicle.Status.Value.Mode
	tilt, isFresh := a.vehicle.Tilt.Fresh(now, positionMaxAge)
	isAtTiltLimit := isFresh && tilt.Len() > limitShare*energy.DragAtMPS2(params.MaxTiltRad)

	isBlownAway := w.blownAway.Failed(now, a.isLosingGround(now, isAtTiltLimit))
	a.Notices.Put(notice.BlownAway, isBlownAway)
	a.Notices.Put(notice.NotDescending, w.hangs.Failed(now, a.Landing && a.PositionFresh && a.Motion.ClimbMPS > -sinkingMPS) && !isBlownAway)
	w.hasStalled = params.WaitsOnTrack && isBlownAway && (w.hasStalled || mode == mavlink.ModeMission || mode == mavlink.ModeReturn)

	downwindMPS := a.Motion.Velocity.Dot(a.Wind.Unit())
	mayLoseGround := (downwindMPS > standingMPS || isAtTiltLimit && downwindMPS > -standingMPS) && a.isWindNearAirspeed()
	// Full tilt that gets it nowhere needs no estimate of the wind.
	isPinned := isAtTiltLimit && a.Motion.Velocity.Len() < 2*standingMPS && a.Motion.Acceleration.Len() < 2*airframe.BrakingMPS2
	a.mayStall = params.WaitsOnTrack && w.strains.Failed(now, mayLoseGround || isPinned)
}

// isWindNearAirspeed allows for both estimates of the wind lagging one that rises. A rise also makes the airspeed seem
// greater than it is, so any wind over the operator's limit counts.
func (a *Assessor) isWindNearAirspeed() bool {
	const sureHeadwayMPS = 4
	l, maxTiltRad := &a.flight.learner, a.vehicle.Params.MaxTiltRad
	return a.Causes.Has(cause.Wind) || min(l.air.HeadwayMPS(maxTiltRad), new(l.windEstimator.Air()).HeadwayMPS(maxTiltRad)) < sureHeadwayMPS
}

// isLosingGround reports whether the wind is carrying the aircraft away from where its autopilot means it to be.
func (a *Assessor) isLosingGround(now time.Duration, isAtTiltLimit bool) bool {
	motion, mode, leastMPS := &a.Motion, a.vehicle.Status.Value.Mode, standingMPS
	if isAtTiltLimit {
		leastMPS /= 5
	}
	course, speedMPS := motion.Velocity.Unit(), motion.Velocity.Len()
	if !a.Navigable() || speedMPS < leastMPS || a.Wind.Dot(course) < speedMPS || motion.Acceleration.Dot(course) < -airframe.BrakingMPS2 {
		return false
	}
	if target, fresh := a.vehicle.Target.Fresh(now, ReadingMaxAge); fresh && mode != mavlink.ModeManual {
		return motion.Velocity.Dot(geo.Offset(motion.Point, target.Point).Unit()) < -leastMPS
	}
	return mode == mavlink.ModeLand
}

// WouldStall reports whether setting off for a point now could keep the aircraft from ever landing. It must first show
// that it can stand against the wind with tilt to spare.
func (s *Situation) WouldStall(to orb.Point) bool {
	const downwindShare = 0.5
	way := geo.Offset(s.Motion.Point, to)
	return s.mayStall && way.Len() > WanderM && way.Unit().Dot(s.Wind.Unit()) < downwindShare
}
