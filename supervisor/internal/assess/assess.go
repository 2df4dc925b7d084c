// Package assess turns telemetry into causes. It keeps only the history needed to tell a fault from one bad
// sample. The behaviour tree decides what to do about each cause.
package assess

import (
	"math"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const (
	heartbeatMaxAge = 2500 * time.Millisecond
	positionMaxAge  = 1500 * time.Millisecond
	// ReadingMaxAge is for other readings, which may come as seldom as every 2 s.
	ReadingMaxAge = 5 * time.Second
	// Radio links have gaps of nearly 4 s that mean nothing.
	announceLossAfter = 5 * time.Second
	// If the autopilot reports no landed state, the aircraft counts as flying above this height.
	liftOffM = 1
	// No leg descends to less than this above home.
	leastHeightM = 3
	// After a start in the air, routes wait this long for the autopilot's fence, rally points and parameters.
	fenceLoadTimeout = 15 * time.Second
)

// Situation is what is known of the flight at one tick.
type Situation struct {
	Causes  cause.Set
	Notices notice.Set

	Armed     bool
	Flying    bool
	TakingOff bool
	Landing   bool
	// wentAround means that the last landing or take-off was broken off in the air. The climb from there is reported as a take-off.
	wentAround bool
	// FlightTimeS is the time in the air since arming, or NaN if the take-off was not seen.
	FlightTimeS float64

	StatusFresh    bool
	PositionFresh  bool
	PositionBad    bool                       // reported as unfit to navigate on
	PositionErrorM float64                    // 0 if unknown
	ReportedErrorM mavlink.Reading[float64]   // the same, not capped at the hold's limit
	Motion         mavlink.Motion             // with glitches taken out
	LastGood       mavlink.Reading[geo.Place] // the latest position that was fit to navigate on

	Map         *airspace.Map
	FenceLoaded bool // the map has the autopilot's fence and rally points, or those cannot be had
	Inside      bool
	HeadroomM   float64
	// The height above ground here, and the least on the way to rest. NaN is unknown.
	HeightAGLM, AtRestAGLM float64
	Clearance              geofence.Clearance // where the aircraft is
	AtRest                 geofence.Clearance // the least clearance along the predicted stopping path
	Stop                   orb.Point          // where that path ends
	WayIn                  geo.Place          // the re-entry point, for an aircraft outside the fence
	RoomToTurn             bool               // no boundary is near enough to matter in a turn at speed
	CornerLimitMPS         float64            // the speed that leaves room to stop at the corners ahead; 0 if any does

	planner.Ways
	Diversion    planner.Option
	Forced       planner.ForcedLanding
	refugeSought bool // when Forced was last found
	Reach        planner.Reach
	// Lingering means that an RTL is loitering over its site with no energy margin left.
	Lingering bool
	// HomeLeftBehind means that the RTL in progress is heading for a home that has since moved.
	HomeLeftBehind bool
	// MayWait means that the energy is known, and is more than a landing here needs.
	MayWait bool
	// ForfeitS is how much of LikelyLeftS may be left when the battery failsafe lands the aircraft, or 0 if none will.
	ForfeitS float64
	// VouchedShare is the share of its stated capacity that earlier flights show the pack to hold, or 0.
	VouchedShare float64

	// These are NaN while unknown.
	HoverLeftS  float64 // at worst
	LikelyLeftS float64
	BatteryLeft float64 // a fraction
	MarginS     float64 // of hover, beyond what the return needs with its factor and reserve
	TurnBackS   float64 // until that is spent, if the flight goes on like this
	NoReturnS   float64 // until only another base is left within the margin; negative once that is so
	HoverW      float64
	Wind        geo.Vec

	mayStall bool // the wind may be too strong to set off into; see WouldStall
}

// Navigable reports whether the aircraft may be sent anywhere.
func (s *Situation) Navigable() bool { return s.PositionFresh && !s.PositionBad }

// IsPositionLost reports whether people should be given LastGood in place of the present position:
// an estimate that has lost its fix soon drifts by tens of metres.
func (s *Situation) IsPositionLost() bool { return s.LastGood.Known && !s.Navigable() }

// HasWayIn reports whether the aircraft is outside, and can be brought back.
func (s *Situation) HasWayIn() bool { return geo.Valid(s.WayIn.Point) }

// MayFlyTo reports whether a straight leg from here is legal or, from outside the fence, is about as short as
// the best re-entry.
func (s *Situation) MayFlyTo(to geo.Place) bool {
	const slackM = 10 // the nearest way in shifts as the aircraft moves
	here := s.Motion.Place
	if to.Height < min(here.Height-1, s.Map.GroundAt(to.Point)+leastHeightM) {
		return false
	}
	// A climb only gains clearance, and a descent on the spot meets only the ground below. A leg must clear the ground to each side too.
	overM := geo.DistanceM(here.Point, to.Point)
	isVertical := overM < planner.OverheadM || to.Height > here.Height && overM < slackM
	if !isVertical && s.Map.MarginsOf(here, to).ClearanceM < leastHeightM {
		return false
	}
	if s.IsKeptOverCeiling() && !s.HasWayIn() {
		return s.Map.KeepsZones(here, to)
	}
	if s.HasWayIn() {
		descent := s.WayIn.Height < here.Height && to.Height < here.Height && geo.DistanceM(to.Point, s.WayIn.Point) < slackM
		return descent || s.Map.IsLegal(to, to) && geo.DistanceM(here.Point, to.Point) < geo.DistanceM(here.Point, s.WayIn.Point)+slackM
	}
	return s.Map.IsLegal(here, to)
}

// Feedback is what the later stages of the core did on the previous tick. Nothing else flows backwards.
type Feedback struct {
	// Intent is the tree's choice. Some guards judge differently once a return has begun.
	Intent cause.Intent
	// Commanding says that the aircraft has been told to leave its mission, so that its failing
	// to stop or come back is a fault.
	Commanding bool
	// Foreign says that another program is or was flying, against which we command no legs.
	Foreign bool
	// RTLGivenUp says that the autopilot's RTL has failed us, and will not be ordered again.
	RTLGivenUp bool
}

// Assessor keeps a Situation up to date.
type Assessor struct {
	Situation
	Packs PackMemory

	cfg      *config.Config
	vehicle  *mavlink.Vehicle
	airframe airframe.Airframe
	feedback Feedback
	packs    packs
	airTime  airTime
	flight   flight
}

// flight is the state that lasts from arming to disarming.
type flight struct {
	armedAt, airborneAt time.Duration
	groundedAt          time.Duration // when the autopilot last said that it was on the ground
	lifted              bool
	unplaced            bool // no position has come in this flight
	judged              mavlink.Reading[mavlink.Motion]
	judgedOn            *airspace.Map
	restored            *Checkpoint // kept after a restart with several packs, as they are heard one by one

	liftOff     liftOffWatch
	home        homeWatch
	gauges      gauges
	position    positionWatch
	slowing     slowingWatch
	fence       fenceWatch
	ground      groundWatch
	destination destinationWatch
	stops       stopGauge
	learner     learner
	ways        ways
	energy      energyWatch
	health      healthWatch
	gale        galeWatch
}

// New returns an Assessor of the vehicle's telemetry. The caller keeps its Map up to date.
func New(cfg *config.Config, m *airspace.Map, vehicle *mavlink.Vehicle) *Assessor {
	a := &Assessor{cfg: cfg, vehicle: vehicle}
	a.Map = m
	a.airframe = gauged{&airframe.Multicopter{Telemetry: &vehicle.Telemetry, Power: &a.flight.learner.power, Air: &a.flight.learner.air}, &a.flight}
	a.beginFlight(0)
	return a
}

// Update judges the latest telemetry. While that is stale, the causes stay as they
// were: silence is neither a fault nor a recovery.
func (a *Assessor) Update(now time.Duration, feedback Feedback) {
	a.feedback = feedback
	v := a.vehicle
	if armed := v.Status.Value.Armed; armed != a.Armed {
		a.Armed = armed
		a.beginFlight(now)
	}
	a.airTime.update(a, now)
	_, a.StatusFresh = v.Status.Fresh(now, heartbeatMaxAge)
	_, a.PositionFresh = v.Motion.Fresh(now, positionMaxAge)
	a.followPhase(now)

	_, heard := v.Status.Fresh(now, announceLossAfter)
	_, placed := v.Motion.Fresh(now, announceLossAfter)
	// A flight that has never had a position has lost no telemetry.
	hadPosition := v.Motion.Since(a.flight.armedAt - announceLossAfter)
	a.flight.unplaced = !hadPosition && now-a.flight.armedAt > announceLossAfter
	a.Notices.Put(notice.TelemetryLost, a.Armed && (!heard || (a.Flying && hadPosition && !placed)))
	a.watchIdentity()
	a.flight.home.update(a, now)

	a.packs.update(a, now)
	read := v.CanForeseeReturn() && a.Map.Source.Revision() == v.Plan.Revision
	a.FenceLoaded = a.FenceLoaded || read || now-a.flight.armedAt > fenceLoadTimeout
	isUnread := a.cfg.Fence.UseAutopilot && (v.Plan.HasFence && !v.Plan.FenceKnown || v.FenceLag(now) > announceLossAfter)
	a.Notices.Put(notice.FenceNotRead, isUnread && a.Flying && now-a.flight.airborneAt > announceLossAfter)

	if !a.Flying || !v.Multicopter { // our models assume that the aircraft can stop and hover
		a.Causes = 0
		return
	}
	a.flight.health.watchGroundStation(a, now)
	if !a.StatusFresh {
		return
	}
	a.flight.position.update(a, now)
	a.flight.slowing.update(a, now)
	a.flight.health.update(a, now)
	a.flight.gale.update(a, now)
	if a.PositionFresh && v.Motion != a.flight.judged && a.Map.Source.HasGround() {
		a.flight.judged = v.Motion // two can arrive at once, and a jump shows only from one to the next
		a.Motion = a.flight.position.withoutGlitch(v.Motion, &a.Motion)
		a.flight.ground.update(a, now)
		a.flight.destination.update(a, now)
		a.flight.fence.update(a, now)
		a.flight.learner.update(a, now)
		a.flight.gauges.read(a, now)
		a.flight.ways.update(a, now)
		a.flight.energy.update(a, now)
		a.flight.judgedOn = a.Map
	}
}

func (a *Assessor) beginFlight(now time.Duration) {
	a.flight = flight{
		armedAt: now, home: newHomeWatch(a, now), position: newPositionWatch(&a.cfg.Position), fence: newFenceWatch(), ground: newGroundWatch(),
		learner: newLearner(a.Packs.history), ways: newWays(a), energy: newEnergyWatch(), health: newHealthWatch(), gale: newGaleWatch(),
	}
	unknown := math.NaN()
	a.Situation = Situation{
		Armed: a.Armed, Map: a.Map, FlightTimeS: unknown, HeightAGLM: unknown, AtRestAGLM: unknown,
		HoverLeftS: unknown, LikelyLeftS: unknown, BatteryLeft: unknown, MarginS: unknown, TurnBackS: unknown, NoReturnS: unknown, HoverW: unknown,
	}
}

func (a *Assessor) followPhase(now time.Duration) {
	v, f := a.vehicle, &a.flight
	phase, reported := v.Phase.Fresh(now, ReadingMaxAge)
	if reported {
		if f.lifted = phase != mavlink.OnGround; !f.lifted {
			f.groundedAt = now
		}
	} else if v.Motion.Since(f.armedAt) && v.Motion.Value.AboveHome > liftOffM {
		f.lifted = true
	}
	if !a.Flying {
		f.airborneAt = now
	}
	mode := v.Status.Value.Mode
	a.Flying = a.Armed && f.lifted
	a.TakingOff = mode == mavlink.ModeTakeoff || (reported && phase == mavlink.TakingOff)
	a.Landing = mode == mavlink.ModeLand || (reported && phase == mavlink.Landing)
	if (reported || a.Landing) && a.PositionFresh {
		f.liftOff.update(a, now)
	}
}

// KnownIf returns x, or NaN for a number that is not known.
func KnownIf(known bool, x float64) float64 {
	if known {
		return x
	}
	return math.NaN()
}

// IsCeilingFromHome reports whether the ceiling here is one above ground that is measured from home, for lack of terrain.
func (s *Situation) IsCeilingFromHome() bool {
	const sameM = 0.5
	ceilingM := float64(s.Motion.Height-s.Map.Source.Ground()) + s.HeadroomM
	return math.IsNaN(s.HeightAGLM) && math.Abs(ceilingM-s.Map.CeilingAGLM) < sameM
}

// IsKeptOverCeiling reports whether the ground keeps the way back above the ceiling.
func (s *Situation) IsKeptOverCeiling() bool {
	return s.Return.OverCeiling || s.Diversion.OverCeiling
}
