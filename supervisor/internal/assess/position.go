package assess

import (
	"math"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// Both autopilots coast for 5 s or more without a fix, and refuse a hold after that.
	fixLossTime = 1500 * time.Millisecond
	// Copter rejects a false position for 10 s before it gives in and flies by it.
	rejectionTime = 4 * time.Second
	degradedTime  = 3 * time.Second
	recoveryTime  = 3 * time.Second

	slowHDOP, holdHDOP             = 3, 5
	slowSatellites, holdSatellites = 6, 4 // fewer than these

	// A jump in position is taken for a glitch until it has lasted.
	glitchM    = 10
	glitchTime = 3 * time.Second
)

// positionWatch judges the position on two counts: its quality, as the receiver and
// the filter report it, and its covariance. An unknown figure counts against neither.
type positionWatch struct {
	hadFix bool // an aircraft that flies on vision never has one

	noFix, invalid, rejected, poor, degraded bt.Persistence
	longNoFix, longInvalid, longBad          bt.Persistence
	holdVariance, slowVariance               bt.Hysteresis

	due cause.Set // what called for setting out at the last tick

	glitch glitch

	waited    bt.Persistence
	putUpWith bool // a position that stays poor
}

// glitch is the latest jump in position. It keeps both ends, as an offset of many kilometres
// cannot be undone to within metres.
type glitch struct {
	from, to orb.Point
	at       time.Duration
}

func newPositionWatch(cfg *config.Position) positionWatch {
	variance := func(errorM float64) bt.Hysteresis {
		return bt.Hysteresis{FailAt: errorM * errorM, RecoverAt: 0.8 * 0.8 * errorM * errorM}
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
	gnss, hasGNSS := v.GNSS.Fresh(now, readingMaxAge)
	filter, hasFilter := v.Estimator.Fresh(now, readingMaxAge)
	w.hadFix = w.hadFix || (hasGNSS && gnss.Fix)
	noFix := hasGNSS && w.hadFix && !gnss.Fix
	invalid := hasFilter && !filter.Valid
	rejecting := hasFilter && filter.TestRatio > 1
	fixed := hasGNSS && gnss.Fix

	// The worse of the two: the filter smooths over a receiver that is going bad, and
	// Copter's does not give its covariance at all.
	varianceM2, sampledAt := 0.0, v.GNSS.At
	if fixed && gnss.ErrorM > 0 {
		varianceM2 = gnss.ErrorM * gnss.ErrorM
	}
	if hasFilter && filter.VarianceM2 > varianceM2 {
		varianceM2, sampledAt = filter.VarianceM2, v.Estimator.At
	}
	a.PositionErrorM = min(math.Sqrt(varianceM2), a.cfg.Position.HoldErrorM)
	poor := w.holdVariance.Failed(varianceM2) || (fixed && (gnss.HDOP > holdHDOP || gnss.Satellites < holdSatellites))
	degraded := w.slowVariance.Failed(varianceM2) || (fixed && (gnss.HDOP > slowHDOP || gnss.Satellites < slowSatellites))

	lost := anyOf(
		w.noFix.Failed(v.GNSS.At, noFix),
		w.invalid.Failed(v.Estimator.At, invalid),
		w.rejected.Failed(v.Estimator.At, rejecting),
	)
	staysPoor := w.poor.Failed(sampledAt, poor)
	// The autopilot would fly on a position that is only poor. Once waiting has not mended it, going
	// back on that is better than landing wherever we are, if its error fits in the buffer.
	w.waited.Fail = a.cfg.HoldTimeout + 2*recoveryTime
	waited := w.waited.Failed(now, staysPoor) && a.AutopilotRTL.Clear && a.feedback.Intent.Action >= cause.Hold || a.Causes.Has(cause.Energy) && a.PositionBad
	w.putUpWith = staysPoor && !lost && fixed && math.Sqrt(varianceM2) < a.cfg.Fence.BufferM && (w.putUpWith || waited)
	poor = poor && !w.putUpWith
	a.PositionBad = lost || staysPoor && !w.putUpWith
	if !a.PositionBad && !invalid && geo.Valid(a.Motion.Point) {
		a.LastGood = mavlink.Reading[geo.Place]{Value: a.Motion.Place, At: a.flight.judged.At, Known: true}
	}
	// A doubt too brief to stop a mission is still enough to put off setting out.
	due := a.Causes.For(cause.Return) | a.Causes.For(cause.Divert)
	settingOut := a.feedback.Intent.Action < cause.Return && (due&^w.due != 0 || due != 0 && a.Causes.Has(cause.Position))
	w.due = due
	a.Causes.Put(cause.Position, a.PositionBad || settingOut && (noFix || invalid || rejecting || poor))
	a.Causes.Put(cause.PositionDegraded, w.degraded.Failed(sampledAt, degraded))
	// A filter that stays valid without a fix has another source, and needs no landing.
	a.Causes.Put(cause.PositionLost, anyOf(
		w.longInvalid.Failed(v.Estimator.At, invalid || (noFix && poor)),
		w.longNoFix.Failed(v.GNSS.At, noFix && !hasFilter),
		// A position that is only poor may mend, so it is waited for while the energy's margin lasts.
		w.longBad.Failed(sampledAt, a.PositionBad) && a.Causes.Has(cause.Energy),
	))
}

// believe returns the motion with any recent jump taken out, so that the fence is
// still guarded, by dead reckoning, through a glitch.
func (w *positionWatch) believe(reading mavlink.Reading[mavlink.Motion], last *mavlink.Motion) mavlink.Motion {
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

// anyOf is an "or" that evaluates every operand, so that each filter sees each sample.
func anyOf(faults ...bool) bool {
	for _, fault := range faults {
		if fault {
			return true
		}
	}
	return false
}
