package assess

import (
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// Routes change slowly, and positions may come at 50 Hz.
const routePeriod = 250 * time.Millisecond

// ways finds the routes back inside the fence, to home and to each landing site.
type ways struct {
	planner                *planner.Planner
	start                  planner.Start
	track                  planner.Track
	foundAt, returnBeganAt time.Duration
	diversionStands        bool // it was chosen while diverting, with the rally points read
	landing                forcedWatch
	metHills               bool
	unplanned              unplannedLegs
	progress               progress
	gaplessAt              time.Duration // when the track last reached to the aircraft

	noRoute, illegal, crossing, noLand, waiting bt.Persistence
	// stranded means that a return has had no legal route for longer than the hold timeout.
	stranded bool
	hadWayAt time.Duration
}

func newWays(a *Assessor) ways {
	return ways{
		planner:  planner.New(a.cfg, &a.vehicle.Telemetry, a.airframe),
		noRoute:  bt.Persistence{Fail: 5 * time.Second, Recover: 30 * time.Second},
		illegal:  bt.Persistence{Fail: time.Second},
		crossing: bt.Persistence{Fail: time.Second},
		noLand:   bt.Persistence{Fail: time.Second},
		waiting:  bt.Persistence{Fail: planner.LongWaitS * time.Second},
	}
}

func (w *ways) update(a *Assessor, now time.Duration) {
	modeChanged := w.followAircraft(a, now)
	if now-w.foundAt < routePeriod && a.Map == a.flight.judgedOn && !modeChanged {
		return
	}
	w.foundAt = now
	w.findWayIn(a)
	a.Notices.Put(notice.NoHome, len(a.Map.Sites) == 0 && now-a.flight.airborneAt > batteryGrace)
	if len(a.Map.Sites) == 0 {
		return
	}
	w.start.WayIn = a.WayIn
	w.followMission(a)
	w.planner.Plan(&a.Ways, a.Map, &w.start)
	// Bringing an aircraft in is no help if it could then land nowhere.
	if !a.flight.fence.wasInside && !planner.Cheapest(a.Options).Legal() {
		a.WayIn = geo.Place{}
		// One that took off outside goes back to where it came from.
		if rtl := &a.AutopilotRTL; geo.DistanceM(a.Motion.Point, rtl.End().Point) < a.cfg.Fence.FarOutsideM {
			rtl.Clear, rtl.TooLow, rtl.Chosen, a.Return = true, false, true, rtl.Option
		}
	}
	a.Notices.Put(notice.NoRouteHome, w.noRoute.Failed(now, !a.Home().Legal() && a.Inside))
	a.chooseDiversion(w.diversionStands)
	w.diversionStands = a.FenceLoaded && a.feedback.Intent.Action == cause.Divert
	if a.feedback.Intent.Action.Navigates() && a.IsKeptOverCeiling() && a.Clearance.Metres >= 0 {
		a.WayIn = geo.Place{} // it would only have to climb again
	}
	w.watchReturn(a, now)
	a.Causes.Put(cause.MissionToNoLand, w.isAboutToLandInNoLand(a) && a.Return.Legal() && a.Return.Within(a.LikelyLeftS))
	w.landing.update(a, w.planner, now)
	if a.Return.Legal() || a.HasWayIn() || !a.FenceLoaded || a.feedback.Intent.Action < cause.Return || !a.feedback.Commanding {
		w.hadWayAt = now
	}
	w.stranded = now-w.hadWayAt > a.cfg.HoldTimeout
}

// followAircraft keeps the planner's start up to date, and reports whether a return has begun or ended.
func (w *ways) followAircraft(a *Assessor, now time.Duration) (changed bool) {
	v, s := a.vehicle, &w.start
	status := v.Status.Value
	returning := status.Mode == mavlink.ModeReturn
	if changed = returning != s.Returning || status.Return != s.Departure.Mode; changed {
		w.returnBeganAt = now
	}
	item := w.progress.follow(now, v.Plan.Current)
	w.unplanned.follow(&v.Telemetry, a.feedback.Commanding)
	s.AfterTraffic, s.Rejoining = w.unplanned.afterTraffic, w.unplanned.rejoining
	// The autopilot chooses its path once, as a return begins. A landing sequence is the mission going on.
	if !returning || changed || status.Return != mavlink.RTL {
		fromMission := status.Mode == mavlink.ModeMission || returning && s.Departure.OnMission
		s.Departure = mavlink.Departure{Place: a.Motion.Place, Mode: status.Return, Item: item, OnMission: fromMission}
		s.DepartureGround = a.flight.ground.below
	}
	home := a.Map.Source.Home
	if !geo.Valid(s.Departure.Home.Point) {
		s.Departure.Home = home
	}
	a.HomeLeftBehind = a.AutopilotRTL.Kind == mavlink.ToHome && geo.DistanceM(home.Point, s.Departure.Home.Point) > planner.OverheadM
	s.Departure.Mission = v.Plan.Mission
	if !a.PositionBad && w.fillGap(a, now) {
		w.track.Follow(a.Motion.Place, status.Return == mavlink.SmartRTL)
	}
	s.Aircraft, s.Velocity, s.ClimbMPS = a.aircraft(), a.Motion.Velocity, a.Motion.ClimbMPS
	s.Wind, s.PositionErrorM, s.Ground = a.Wind, a.PositionErrorM, a.flight.ground.below
	s.Committed, s.Commanded, s.OnlyRTL = a.feedback.Intent.Action == cause.Return, a.feedback.Commanding, a.feedback.Foreign
	s.OnlyLegs, s.PackFails = a.feedback.RTLGivenUp && !s.OnlyRTL, a.Causes.Has(cause.BatteryFault)
	s.WorstS, s.LikelyS, s.UnusableS = a.HoverLeftS, a.LikelyLeftS, 0
	if a.BatteryLeft > 0 && a.LikelyLeftS < math.Inf(1) {
		s.UnusableS = a.LikelyLeftS / a.BatteryLeft * energy.Unusable
	}
	s.SureForfeitS, s.ForfeitS = a.forfeitS(&v.Params.BatteryLandsAt)
	a.ForfeitS = s.ForfeitS
	s.Returning, s.Track, s.Target = returning, &w.track, geo.Place{}
	if returning && v.Target.Since(max(w.returnBeganAt+time.Second, now-positionMaxAge)) {
		s.Target = v.Target.Value
	}
	const levelM = 10
	ground, known := v.Terrain.Fresh(now, ReadingMaxAge)
	w.metHills = w.metHills || known && geo.Valid(home.Point) && math.Abs(float64(ground.Height-home.Height)) > levelM
	w.metHills = w.metHills || v.TerrainChecked.Known && math.Abs(float64(v.TerrainChecked.Value.Height-home.Height)) > levelM
	s.LevelGround = known && !w.metHills
	return changed
}

// followMission takes the mission's landing for a base once the mission is being flown. One that is merely
// stored may be left over from another day.
func (w *ways) followMission(a *Assessor) {
	plan, flown := &a.vehicle.Plan, &a.flight.ground.flown
	onMission := a.vehicle.Status.Value.Mode == mavlink.ModeMission
	if plan.MissionKnown && onMission && !a.Landing {
		flown.FollowMission(plan.Mission, plan.Current, a.Map.Source.Home.Height)
	}
	w.start.Destination, w.start.MissionMPS = flown.Destination, min(a.vehicle.MissionSpeedMPS(), a.vehicle.Params.MaxSpeedMPS)
	w.start.MayFinish = onMission && !a.feedback.Commanding && !a.feedback.Foreign && a.MayFlyOn()
}

// isAboutToLandInNoLand reports whether the mission has nothing left to do but land in a no-land area. It says so
// before the landing begins, since that may not be interrupted (A13).
func (w *ways) isAboutToLandInNoLand(a *Assessor) bool {
	const noticeM, noticeS, atHomeM = 30, 6, 15
	end := w.start.Destination
	if a.vehicle.Status.Value.Mode != mavlink.ModeMission || a.Landing || !geo.Valid(end) ||
		a.Map.NoLandAt(end).Metres > 0 || geo.DistanceM(end, a.Map.Source.Home.Point) < atHomeM {
		return false
	}
	_, next := mavlink.RestOfMission(nil, &w.start.Departure, noticeM+noticeS*a.Motion.Velocity.Len())
	return next == mavlink.Lands
}

// MayFlyOn reports whether nothing calls for the aircraft to be stopped.
func (s *Situation) MayFlyOn() bool { return s.Causes&cause.Airspace == 0 && !s.PositionBad }

// findWayIn finds the re-entry point. It will not fly far towards a fence that the aircraft has never been
// inside, which is probably the wrong fence.
func (w *ways) findWayIn(a *Assessor) {
	a.WayIn = geo.Place{}
	// On the way to a site, the route's own steps bring the aircraft under a ceiling that follows the ground.
	stepsDown := a.Map.Terrain != nil && a.feedback.Intent.Action.Navigates() && a.Clearance.Metres >= 0 && a.Motion.Height <= a.Map.Ceiling
	if a.Inside && !a.flight.fence.heldTooHigh || stepsDown {
		return
	}
	to, found := planner.WayIn(a.Map, &w.start)
	if found && (a.flight.fence.wasInside || geo.DistanceM(a.Motion.Point, to.Point) < a.cfg.Fence.FarOutsideM) {
		a.WayIn = to
	}
}

// chooseDiversion picks the cheapest site. Once under way it keeps to its site for
// as long as that can be reached.
func (a *Assessor) chooseDiversion(mayKeep bool) {
	best := a.flight.ways.planner.BestDiversion(&a.Ways)
	if a.Causes.Has(cause.BatteryFault) {
		best = a.avoidClimb(best)
	}
	for i := range a.Options {
		if option := &a.Options[i]; mayKeep && a.feedback.Intent.Action == cause.Divert && option.Legal() && option.Site == a.Diversion.Site && option.Within(a.LikelyLeftS) {
			best = option
			break
		}
	}
	a.Diversion = *best
}

// avoidClimb prefers a site that is in reach with no long climb, whose current can finish a failing pack at once.
func (a *Assessor) avoidClimb(best *planner.Option) *planner.Option {
	ground := min(a.Map.Source.Home.Height, a.Motion.Height-geo.AMSL(a.heightToLandM()))
	limit := max(a.Motion.Height, a.vehicle.Params.ReturnHeight.Over(ground)) + WanderM
	isLevel := func(o *planner.Option) bool {
		return !slices.ContainsFunc(o.Points, func(p geo.Place) bool { return p.Height > limit })
	}
	for i := range a.Options {
		if o := &a.Options[i]; o.Legal() && isLevel(o) && o.Within(a.LikelyLeftS) && (!isLevel(best) || o.HoverS < best.HoverS) {
			best = o
		}
	}
	return best
}

// watchReturn judges a return that is under way, whoever began it (A6, A13).
func (w *ways) watchReturn(a *Assessor, now time.Duration) {
	v, rtl := a.vehicle, &a.AutopilotRTL
	underWay, failsafe := w.start.Returning && !a.Landing, v.Status.Value.Failsafe
	crosses := rtl.HitsGround || rtl.Crosses && a.Inside
	// The failsafe flag can arrive after the mode change, so what is only announced is debounced from the start of the RTL.
	// What calls for a command cannot wait, and the gate holds it back until it knows who began the return.
	illegal, foreseen := w.illegal.Failed(now, crosses && underWay), w.crossing.Failed(now, crosses)
	foreseen = foreseen || rtl.HitsGround && a.Causes.Has(cause.Terrain) // the hill is already within a stop
	a.Causes.Put(cause.IllegalReturn, foreseen && underWay && !failsafe && a.Return.Legal())
	waits := underWay && rtl.WaitS > planner.LongWaitS && geo.DistanceM(a.Motion.Point, rtl.End().Point) < planner.OverheadM
	waited := w.waiting.Failed(now, waits && math.Abs(a.Motion.ClimbMPS) < 0.3)
	a.Lingering = waited && a.MarginS <= 0 || waits && a.hasOnlyTheDescentLeft()
	// One that ends in a hover lands nowhere, so its operator is given time to take over while the energy allows.
	mayLand := !math.IsInf(rtl.WaitS, 1) || waited || a.MarginS <= 0
	toNoLand := w.noLand.Failed(now, rtl.EndsInNoLand && underWay)
	a.Causes.Put(cause.ReturnToNoLand, toNoLand && mayLand && !failsafe && a.Return.Legal() && a.Return.Within(a.LikelyLeftS))
	a.Notices.Put(notice.FailsafeToNoLand, toNoLand && failsafe)

	// We have no route to the end of a landing sequence, and home serves as well. An RTL into a hill would reach no site at all.
	mayEndElsewhere := !slices.Contains(a.Map.Sites, rtl.Site) || rtl.Kind == mavlink.MissionOnward || rtl.HitsGround
	canGoRound := a.Return.Legal() && (a.Return.Site == rtl.Site || mayEndElsewhere) && a.Navigable() && !rtl.HasTerrain &&
		!(a.HoverLeftS < a.Return.PaddedS(a.cfg.Energy.ReturnFactor))
	mayReplace := v.IsLinkFailsafe(a.Causes.Has(cause.GroundStation)) || failsafe && rtl.HitsGround && !rtl.Affordable
	detour := foreseen && underWay && mayReplace && canGoRound
	a.Causes.Put(cause.FailsafeDetour, detour)
	a.Notices.Put(notice.FailsafeCrosses, illegal && failsafe && !detour && !rtl.HitsGround)
	a.Notices.Put(notice.ReturnHitsGround, illegal && rtl.HitsGround)
}

// hasOnlyTheDescentLeft goes by the worst case, with the safety factor.
func (a *Assessor) hasOnlyTheDescentLeft() bool {
	return a.HoverLeftS <= a.flight.ways.planner.Descent(a.heightToLandM()).PaddedS(a.cfg.Energy.ReturnFactor)
}

func (a *Assessor) isReturningLegally() bool {
	return a.vehicle.Status.Value.Mode == mavlink.ModeReturn && a.AutopilotRTL.Clear
}

// returnTarget returns the point at which the RTL in progress will next turn or stop. When the autopilot plans
// its own path, its position target is all we know of it.
func (a *Assessor) returnTarget() orb.Point {
	rtl, target := &a.AutopilotRTL, a.flight.ways.start.Target.Point
	findsItsWay := rtl.AvoidsFence || rtl.Unforeseen || rtl.Kind == mavlink.AlongTrack
	if findsItsWay && geo.Valid(target) && a.Map.IsLegal(a.Motion.Place, geo.Place{Point: target, Height: a.Motion.Height}) {
		return target
	}
	return rtl.Path()[0].Point
}
