package assess

import (
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

const (
	// Both autopilots dead-reckon for 5 s or more without a fix, and refuse a hold after that.
	fixLossTime = 1500 * time.Millisecond
	// Copter's EKF rejects a false position for 10 s, and then resets to it.
	rejectionTime = 4 * time.Second
	degradedTime  = 3 * time.Second
	recoveryTime  = 3 * time.Second
	// PositionJudgedWithin is how long a bad position can take to show as a cause, when nothing is known of it yet.
	PositionJudgedWithin = rejectionTime + recoveryTime

	// The error must fall to this share of a threshold to recover, so that noise does not toggle the cause.
	recoveredShare = 0.8

	slowHDOP, holdHDOP             = 3, 5
	slowSatellites, holdSatellites = 6, 4 // fewer than these

	// A jump in position is taken for a glitch until it has lasted.
	glitchM    = 10
	glitchTime = 3 * time.Second
)

// positionWatch checks the position's quality, as the GNSS receiver and the EKF report it, and its covariance.
// An unknown figure is not a fault.
type positionWatch struct {
	hadFix bool // an aircraft that flies on vision never has one

	noFix, invalid, rejected, poor, degraded bt.Persistence
	longNoFix, longInvalid, longBad          bt.Persistence
	holdVariance, slowVariance               bt.Hysteresis

	due cause.Set // the causes that called for a return or a diversion on the last tick

	glitch glitch

	waited        bt.Persistence
	tolerated     bool          // the position stays poor, and we navigate on it anyway
	tolerableM    float64       // the error up to which we do, as it was judged when we began to
	restoredUntil time.Duration // by when a position that was poor before a restart has shown so again
}

// glitch is the latest jump in position. It keeps both ends, as an offset of many kilometres
// cannot be undone to within metres.
type glitch struct {
	from, to orb.Point
	at       time.Duration
}

func newPositionWatch(cfg *config.Position) positionWatch {
	variance := func(errorM float64) bt.Hysteresis {
		return bt.Hysteresis{FailAt: errorM * errorM, RecoverAt: recoveredShare * recoveredShare * errorM * errorM}
	}
	return positionWatch{
		noFix:        bt.Persistence{Fail: fixLossTime, Recover: recoveryTime},
		invalid:      bt.Persistence{Fail: fixLossTime / 2, Recover: recoveryTime},
		rejected:     bt.Persistence{Fail: rejectionTime, Recover: recoveryTime},
		poor:         bt.Persistence{Fail: fixLossTime, Recover: recoveryTime},
		degraded:     bt.Persistence{Fail: degradedTime, Recover: 2 * recoveryTime},
		longNoFix:    bt.Persistence{Fail: cfg.LostTimeout},
		longInvalid:  bt.Persistence{Fail: cfg.LostTimeout},
		longBad:      bt.Persistence{Fail: cfg.LostTimeout},
		holdVariance: variance(cfg.HoldErrorM),
		slowVariance: variance(cfg.SlowErrorM),
	}
}

func (w *positionWatch) update(a *Assessor, now time.Duration) {
	v := a.vehicle
	gnss, hasGNSS := v.GNSS.Fresh(now, ReadingMaxAge)
	filter, hasFilter := v.Estimator.Fresh(now, ReadingMaxAge)
	w.hadFix = w.hadFix || (hasGNSS && gnss.Fix)
	noFix := hasGNSS && w.hadFix && !gnss.Fix
	invalid := hasFilter && !filter.Valid
	rejecting := hasFilter && filter.TestRatio > 1
	fixed := hasGNSS && gnss.Fix

	// Use the worse of the GNSS and EKF variances. The EKF smooths over a receiver that is degrading, and Copter's
	// does not report its covariance at all.
	varianceM2, sampledAt := 0.0, v.GNSS.At
	if fixed && gnss.ErrorM > 0 {
		varianceM2 = gnss.ErrorM * gnss.ErrorM
	}
	if hasFilter && filter.VarianceM2 > varianceM2 {
		varianceM2, sampledAt = filter.VarianceM2, v.Estimator.At
	}
	a.ReportedErrorM = mavlink.Reading[float64]{Value: math.Sqrt(varianceM2), At: sampledAt, Known: varianceM2 > 0}
	a.PositionErrorM = min(a.ReportedErrorM.Value, a.cfg.Position.HoldErrorM)
	poor := w.holdVariance.Failed(varianceM2) || (fixed && (gnss.HDOP > holdHDOP || gnss.Satellites < holdSatellites))
	degraded := w.slowVariance.Failed(varianceM2) || (fixed && (gnss.HDOP > slowHDOP || gnss.Satellites < slowSatellites))

	lost := anyOf(
		w.noFix.Failed(v.GNSS.At, noFix),
		w.invalid.Failed(v.Estimator.At, invalid),
		w.rejected.Failed(v.Estimator.At, rejecting),
	)
	staysPoor := w.poor.Failed(sampledAt, poor)
	// The autopilot still flies on a poor position. If holding has not improved it, returning on it is safer than
	// landing here, provided that its error fits between the way back and the fence.
	w.waited.Fail = a.cfg.HoldTimeout + 2*recoveryTime
	waited := w.waited.Failed(now, staysPoor) && a.AutopilotRTL.Clear && a.feedback.Intent.Action >= cause.Hold || a.Causes.Has(cause.Energy) && a.PositionBad
	limitM := w.tolerableM
	if !w.tolerated && waited {
		w.tolerableM = a.tolerableErrorM()
		limitM = max(recoveredShare*w.tolerableM, a.cfg.Fence.BufferM)
	}
	w.tolerated = (staysPoor || now < w.restoredUntil) && !lost && fixed && (w.tolerated || waited) && math.Sqrt(varianceM2) < limitM
	poor = poor && !w.tolerated
	a.PositionBad = lost || staysPoor && !w.tolerated
	if !a.PositionBad && !invalid && geo.Valid(a.Motion.Point) {
		a.LastGood = mavlink.Reading[geo.Place]{Value: a.Motion.Place, At: a.flight.judged.At, Known: true}
	}
	// A fault too brief to stop a mission still delays the start of a return or a diversion.
	due := a.Causes.For(cause.Return) | a.Causes.For(cause.Divert)
	settingOut := a.feedback.Intent.Action < cause.Return && (due&^w.due != 0 || due != 0 && a.Causes.Has(cause.Position))
	w.due = due
	// A pilot who took off without a position, as indoors, has lost nothing.
	neverPlaced := !a.LastGood.Known && (v.Status.Value.Mode == mavlink.ModeManual || a.Landing)
	a.Notices.Put(notice.NoPosition, a.flight.unplaced || neverPlaced && a.PositionBad)
	a.Causes.Put(cause.Position, !neverPlaced && (a.PositionBad || settingOut && (noFix || invalid || rejecting || poor)))
	a.Causes.Put(cause.PositionDegraded, w.degraded.Failed(sampledAt, degraded) && !neverPlaced)
	// An EKF that stays valid without a fix has another position source, so no landing is needed.
	a.Causes.Put(cause.PositionLost, anyOf(
		w.longInvalid.Failed(v.Estimator.At, invalid || (noFix && poor)),
		w.longNoFix.Failed(v.GNSS.At, noFix && !hasFilter),
		// A poor position may recover, so we wait for it while there is an energy margin.
		w.longBad.Failed(sampledAt, a.PositionBad) && a.Causes.Has(cause.Energy),
	) && !neverPlaced)
}

// restore goes on with a poor position that had been waited out. A second hold for it could undo a takeover.
func (w *positionWatch) restore(a *Assessor, now time.Duration, saved *Checkpoint) {
	w.hadFix = w.hadFix || saved.HadFix
	if saved.ToleratedErrorM > 0 {
		w.tolerated, w.tolerableM, w.restoredUntil = true, saved.ToleratedErrorM, now+PositionJudgedWithin
		w.update(a, now)
	}
}

// tolerableErrorM is the fence buffer, or half of the least clearance on the way back if that is more.
func (a *Assessor) tolerableErrorM() float64 {
	const mostM = 25 // beyond this, a landing at a site is as blind as one here
	const amongPeopleM = 100
	switch {
	case !a.Return.Legal():
		return a.cfg.Fence.BufferM
	case a.Map.NoLandAt(a.Motion.Point).Metres <= a.ReportedErrorM.Value: // landing here would be worse than straying over the fence
		return max(a.cfg.Fence.BufferM, amongPeopleM)
	}
	roomM, at := 2.0*mostM, a.Motion.Place
	for _, to := range a.Return.Points {
		roomM, at = min(roomM, a.Map.Airspace.Between(min(at.Height, to.Height), max(at.Height, to.Height)).Along(at.Point, to.Point).Metres), to
	}
	return max(a.cfg.Fence.BufferM, roomM/2)
}

// withoutGlitch returns the motion with any recent jump taken out, so that the fence is still guarded, by dead
// reckoning, through a glitch.
func (w *positionWatch) withoutGlitch(reading mavlink.Reading[mavlink.Motion], last *mavlink.Motion) mavlink.Motion {
	motion := reading.Value
	if motion.Jump.Len() > glitchM && geo.Valid(last.Point) {
		reckoned := geo.Move(last.Point, motion.Velocity.Scale((motion.Uptime - last.Uptime).Seconds()))
		w.glitch = glitch{from: reckoned, to: motion.Point, at: reading.At}
	}
	if g := &w.glitch; reading.At-g.at <= glitchTime && geo.DistanceM(g.from, g.to) >= glitchM {
		motion.Point = geo.Move(g.from, geo.Offset(g.to, motion.Point))
	}
	return motion
}

// anyOf is an "or" that evaluates every operand, so that each debouncer sees each sample.
func anyOf(faults ...bool) bool { return slices.Contains(faults, true) }
