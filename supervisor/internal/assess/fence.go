package assess

import (
	"math"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

const (
	// WanderM is the drift towards a limit that is tolerated once the aircraft is inside the buffer.
	WanderM = 1.5
	// An aircraft far outside is flying away once it is this much further out still.
	flyAwayM = 50
)

// fenceWatch judges where the aircraft is, and where it would come to rest.
type fenceWatch struct {
	side, top, bottom ratchet
	outside           bt.Persistence
	flyAway           bt.Persistence
	wasInside         bool
	metCeiling        bool
	clearedFloor      bool // the autopilot's floor applies only once the aircraft has been above it
	unjudged          bt.Persistence
	heldTooHigh       bool // it must descend, because even the quickest hold overshoots in height
	// The clearance when we first held the aircraft outside; NaN until then.
	heldAtM   float64
	corners   []orb.Point
	ahead     cornerWatch
	climbGain trend
}

func newFenceWatch() fenceWatch {
	return fenceWatch{
		side: newRatchet(), top: newRatchet(), bottom: newRatchet(), heldAtM: math.NaN(),
		ahead:    cornerWatch{corners: make([]orb.Point, 0, 16), waypoints: make([]geo.Place, 0, 16)},
		outside:  bt.Persistence{Fail: 500 * time.Millisecond, Recover: time.Second},
		flyAway:  bt.Persistence{Fail: 3 * time.Second},
		unjudged: bt.Persistence{Fail: 10 * time.Second, Recover: 10 * time.Second},
	}
}

func (w *fenceWatch) update(a *Assessor, now time.Duration) {
	motion, limits, braking := &a.Motion, &a.cfg.Fence, a.braking(now)
	a.Clearance = a.Map.Airspace.Between(motion.Height, motion.Height).At(motion.Point)
	a.Inside = a.Clearance.Metres >= 0 && motion.Height <= a.Map.CeilingAt(motion.Point)
	w.wasInside = w.wasInside || a.Inside

	// A take-off or a landing wanders, and cannot be held for it anyway.
	vertical := a.TakingOff || a.Landing
	layer := w.watchHeight(a, now, braking)
	stop := w.predict(a, layer, braking)
	w.ahead.update(a, layer, braking)
	if vertical || stop.settling {
		w.side = newRatchet()
	}
	a.RoomToTurn = a.Clearance.Metres > 2*stop.reachM+limits.BufferM
	overTheTop := math.IsInf(a.Clearance.Metres, -1)
	bufferM := limits.BufferM + a.PositionErrorM
	switch {
	case stop.legalCourse && w.side.bestM < limits.BufferM:
		bufferM = 0 // it began inside the buffer, and its mission comes no nearer
	case a.isReturningLegally():
		bufferM = returningM(limits.BufferM, a.PositionErrorM)
	case stop.keepsCourse:
		bufferM = keepingCourseM(limits.BufferM, a.PositionErrorM) // it will turn or stop by itself, sooner than a hold would
	case stop.clearCourse && a.Clearance.Metres > limits.BufferM:
		bufferM = turningM(limits.BufferM, a.PositionErrorM)
	case stop.legalCourse:
		bufferM = max(limits.BufferM, 2*a.PositionErrorM) // on a known course, the buffer can absorb the position error
	}
	short := !vertical && !stop.settling && !overTheTop && w.side.breached(now, a.Clearance.Metres, a.AtRest.Metres, bufferM)
	a.Causes.Put(cause.Fence, short && (a.Clearance.Metres >= 0 || a.Causes.Has(cause.Fence)))
	a.Causes.Put(cause.OutsideFence, w.outside.Failed(now, a.Clearance.Metres < 0 && !overTheTop && !a.Landing && !a.PositionBad))
	w.watchFlyAway(a, now, stop.reachM)
}

// watchHeight checks the floor and the ceiling. It returns the height band that the aircraft would stop in,
// vertical buffers included. A zone that reaches into that band is treated as a wall.
func (w *fenceWatch) watchHeight(a *Assessor, now time.Duration, braking airframe.Braking) geofence.Layer {
	motion, bufferM := &a.Motion, a.cfg.Fence.CeilingBufferM
	floor, ceiling := geo.AMSL(math.Inf(-1)), geo.AMSL(math.Inf(1))
	switch {
	case a.Clearance.Metres >= 0:
		floor, ceiling = a.Map.Airspace.Room(motion.Place)
	case math.IsInf(a.Clearance.Metres, -1):
		ceiling = motion.Height - 1 // above every keep-in, by an unknown amount
	}
	autopilotFloor, autopilotCeiling := w.autopilotLimits(a, now)
	a.HeadroomM = float64(min(ceiling, autopilotCeiling, a.Map.CeilingAt(motion.Point)) - motion.Height)
	aheadM := min(a.HeadroomM, float64(a.flight.ground.ceiling-motion.Height))
	depthM := float64(motion.Height - max(floor, autopilotFloor))
	climbMPS, gainMPS2 := motion.ClimbMPS, w.climbGain.follow(now, motion.ClimbMPS)
	if p := &a.vehicle.Params; a.vehicle.Status.Value.Mode != mavlink.ModeGuided { // the autopilot will not exceed its configured climb and descent rates
		gainMPS2 = min(max(gainMPS2, min(-p.DescentMPS-climbMPS, 0)/braking.LatencyS), max(p.ClimbMPS-climbMPS, 0)/braking.LatencyS)
	}
	a.flight.stops.update(a, now, &braking, gainMPS2)
	// If it is commanded up again after a hold, assume the full climb rate. Otherwise it would gain a metre each
	// time before the climb could be measured.
	w.metCeiling = w.metCeiling || a.Causes.Has(cause.Ceiling)
	target, fresh := a.vehicle.Target.Fresh(now, positionMaxAge)
	sentUp := fresh && float64(target.Height-motion.Height) > max(a.HeadroomM-bufferM, 0)+WanderM
	resumedTakeOff := !fresh && a.TakingOff && a.vehicle.Status.Value.Mode == mavlink.ModeMission // Copter shows no target in one
	if w.metCeiling && (sentUp || resumedTakeOff) {
		climbMPS = max(climbMPS, a.vehicle.Params.ClimbMPS)
	}
	w.heldTooHigh = w.metCeiling && a.HeadroomM < bufferM/2 && a.vehicle.Status.Value.Mode == mavlink.ModeHold
	riseM, fallM := braking.RiseM(climbMPS, gainMPS2), braking.FallM(-motion.ClimbMPS, -gainMPS2)
	keptM := bufferM
	if goal, shown := a.vehicle.GoalHeight(); shown && goal > motion.Height && float64(goal-motion.Height) <= aheadM-bufferM {
		keptM = bufferM / 4 // it will level off under the buffer by itself
	}
	tooHigh := w.top.breached(now, a.HeadroomM, aheadM-riseM, keptM) || a.HeadroomM < 0 || w.heldTooHigh
	// Stopping an RTL that is climbing over terrain is more dangerous than breaching the ceiling.
	overTerrain := a.isReturningLegally() && (a.AutopilotRTL.HasTerrain || a.AutopilotRTL.KeepsHigh)
	a.Causes.Put(cause.Ceiling, tooHigh && !overTerrain)
	a.Notices.Put(notice.ReturnOverCeiling, a.HeadroomM < 0 && overTerrain)
	a.Causes.Put(cause.Floor, w.bottom.breached(now, depthM, depthM-fallM, bufferM))

	// A route that keeps exactly the buffer must not graze the zone that it passes.
	reach := func(roomM, runM float64) geo.AMSL { return geo.AMSL(max(0, min(roomM-WanderM, runM+bufferM-WanderM))) }
	airspace := a.Map.Airspace
	if a.isReturningLegally() && a.AutopilotRTL.AvoidsFence {
		airspace = a.Map.OursOnly.Airspace // the autopilot avoids its own zones by its own margin
	}
	return airspace.Between(motion.Height-reach(depthM, fallM), motion.Height+reach(a.HeadroomM, riseM))
}

// autopilotLimits returns the autopilot's own floor and ceiling at the aircraft. They are
// infinite where there is none, or it cannot be placed.
func (w *fenceWatch) autopilotLimits(a *Assessor, now time.Duration) (floor, ceiling geo.AMSL) {
	v, home := a.vehicle, a.Map.Source.Home.Height
	floor, ceiling = geo.AMSL(math.Inf(-1)), geo.AMSL(math.Inf(1))
	if !a.cfg.Fence.UseAutopilot {
		return floor, ceiling
	}
	fence := v.Fence()
	top, topPlaced := v.HeightHere(fence.Ceiling, home)
	bottom, bottomPlaced := v.HeightHere(fence.Floor, home)
	unplaced := !topPlaced && fence.Ceiling.Datum != mavlink.NoLimit || !bottomPlaced && fence.Floor.Datum != mavlink.NoLimit
	a.Notices.Put(notice.FenceNotJudged, w.unjudged.Failed(now, unplaced))
	if topPlaced {
		ceiling = top
	}
	cleared := bottomPlaced && (w.clearedFloor || a.Motion.Height > bottom+geo.AMSL(fence.MarginM))
	if cleared && !w.clearedFloor {
		w.bottom = newRatchet() // it begins inside the buffer
	}
	w.clearedFloor = cleared
	// Copter disables its fence floor for a landing, whoever commands it.
	if w.clearedFloor && !a.Landing && v.Status.Value.Mode != mavlink.ModeReturn {
		floor = bottom
	}
	return floor, ceiling
}

func (w *fenceWatch) watchFlyAway(a *Assessor, now time.Duration, reachM float64) {
	clearanceM := a.Clearance.Metres
	if clearanceM >= 0 || !a.feedback.Commanding || math.IsInf(clearanceM, -1) {
		w.heldAtM = math.NaN()
	} else if math.IsNaN(w.heldAtM) || clearanceM < w.heldAtM && a.Map != a.flight.judgedOn {
		w.heldAtM = clearanceM // a fence that moves away is no fly-away
	}
	leaving := clearanceM < min(-a.cfg.Fence.FarOutsideM, w.heldAtM-reachM-flyAwayM)
	a.Causes.Put(cause.FarOutside, w.flyAway.Failed(now, leaving && !a.PositionBad))
}

// ratchet applies a buffer to an aircraft that may have started inside it: the
// aircraft may keep the distance it has, and must keep what it gains.
type ratchet struct {
	bestM  float64
	breach bt.Persistence
}

func newRatchet() ratchet {
	return ratchet{bestM: math.Inf(-1), breach: bt.Persistence{Recover: time.Second}}
}

func (r *ratchet) breached(now time.Duration, hereM, atRestM, bufferM float64) bool {
	r.bestM = max(r.bestM, hereM)
	requiredM := min(bufferM, r.bestM-WanderM)
	if r.bestM > 0 {
		requiredM = max(requiredM, 0)
	}
	short := atRestM < requiredM
	if short {
		r.bestM = hereM + WanderM*2/3 // once stopped it may stay where it is, but not creep on
	}
	return r.breach.Failed(now, short)
}
