package assess

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// straightDown is the causes of a landing that leave no thrust, position or time to fly anywhere first.
const straightDown cause.Set = 1<<cause.ThrustLost | 1<<cause.PositionLost | 1<<cause.FarOutside | 1<<cause.BatteryCollapse | 1<<cause.FailsafeLand

// forcedWatch follows a forced landing, and the ground that is within reach.
type forcedWatch struct {
	reachAt time.Duration
}

func (w *forcedWatch) update(a *Assessor, p *planner.Planner, now time.Duration) {
	const reachPeriod = time.Second
	a.findLanding(a.feedback.Intent)
	if now-w.reachAt >= reachPeriod {
		w.reachAt, a.Reach = now, p.Reach(a.heightToLandM())
	}
}

// Foresee takes the tree's new intent at once, so that a landing has its refuge before anything is said or sent.
func (a *Assessor) Foresee(intent cause.Intent) {
	if intent.Action == cause.Land && a.feedback.Intent.Action != cause.Land && len(a.Options) > 0 {
		a.findLanding(intent)
	}
}

// findLanding searches for a refuge only when one is to be flown to, or energy must be kept for the way there.
func (a *Assessor) findLanding(intent cause.Intent) {
	p := a.flight.ways.planner
	var boundFor geo.Place
	if a.feedback.Intent.Action == cause.Land && a.Forced.Moves() {
		boundFor = geo.Place{Point: a.Forced.Site.Ground.Point, Height: a.Forced.Height}
	}
	a.Forced, a.refugeSought = p.StraightDown(a.heightToLandM()), a.MaySeekRefuge(intent)
	mayEndInLanding := intent.Action >= cause.Return || a.Causes.Has(cause.Energy) || !a.Diversion.Legal()
	isWanted := intent.Action == cause.Land || mayEndInLanding && a.Map.NoLandAt(a.Motion.Point).Metres <= 0
	mayFly := a.refugeSought || geo.Valid(boundFor.Point) && a.MayAwaitRefuge(intent)
	if isWanted && mayFly && !a.feedback.Foreign && a.vehicle.LeavingSetsOff() == 0 {
		a.Forced = p.FindRefuge(a.Forced, boundFor)
		if intent.Cause == cause.NoSite && a.hasSiteAgain(boundFor) {
			a.Forced = planner.ForcedLanding{Option: a.Diversion}
		}
	}
}

// hasSiteAgain reports whether an aircraft on its way to a refuge can reach a site after all, as when a gale has blown
// over. It turns for one only with the whole margin, and then keeps to it.
func (a *Assessor) hasSiteAgain(boundFor geo.Place) bool {
	way := &a.Diversion
	if !geo.Valid(boundFor.Point) || a.Causes.Has(cause.NoSite) || !way.Legal() {
		return false
	}
	return a.flight.ways.planner.MarginS(way, a.HoverLeftS) > 0 || boundFor.Point == way.Site.Ground.Point && way.Within(a.HoverLeftS)
}

// MaySeekRefuge reports whether a forced landing may fly to better ground first.
func (s *Situation) MaySeekRefuge(intent cause.Intent) bool {
	return s.mayFlyFirst(intent) && s.Navigable() && s.FenceLoaded && s.Inside
}

// MayAwaitRefuge reports whether all that keeps a forced landing from better ground is something that may pass in
// a moment: a gap in telemetry, a poor position, a fence that is being read again after a restart, or the search
// that follows any of those.
func (s *Situation) MayAwaitRefuge(intent cause.Intent) bool {
	// After a restart only the intent says that the energy is spent, since energy is not judged until the fence is read.
	isSpent := (s.Causes | intent.Cause.Set()).Has(cause.EnergySpent)
	return s.mayFlyFirst(intent) && !isSpent && (!s.Navigable() || !s.FenceLoaded || s.Inside && !s.refugeSought)
}

func (s *Situation) mayFlyFirst(intent cause.Intent) bool {
	return (s.Causes|intent.Cause.Set())&straightDown == 0 && !s.isLiftingOff() && !s.Landing
}
