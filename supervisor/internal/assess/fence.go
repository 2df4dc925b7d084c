package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// From a position sample to the autopilot acting on our command.
	latencyS = 0.3
	// How much nearer to a limit than it has been the aircraft may wander, inside the buffer.
	wanderM = 1.5
	// An aircraft far outside is flying away once it is this much further out still.
	flyAwayM = 50
)

// fenceWatch judges where the aircraft would come to rest.
type fenceWatch struct {
	side, top ratchet
	outside   bt.Persistence
	flyAway   bt.Persistence
	// The clearance when we first held the aircraft outside; NaN until then.
	heldAtM float64
}

func newFenceWatch() fenceWatch {
	return fenceWatch{
		side: newRatchet(), top: newRatchet(), heldAtM: math.NaN(),
		outside: bt.Persistence{Fail: 500 * time.Millisecond, Recover: time.Second},
		flyAway: bt.Persistence{Fail: 3 * time.Second},
	}
}

func (w *fenceWatch) update(a *Assessor, now time.Duration) {
	motion, p, limits := &a.Motion, &a.vehicle.Performance, &a.cfg.Fence
	braking := geofence.Braking{
		LagS: p.BrakeLagS + latencyS, DecelMPS2: p.BrakeMPS2,
		SurgeMPS2: p.SurgeMPS2, CruiseMPS: min(a.vehicle.MissionSpeedMPS(), p.MaxSpeedMPS),
	}
	airspace := a.Chart.Airspace
	a.Clearance = airspace.At(motion.Point)
	a.AtRest = a.Clearance
	reachM := 0.0
	for _, stop := range braking.Stops(motion.Velocity, motion.Acceleration) {
		reachM = max(reachM, stop.Len())
		if math.IsInf(a.Clearance.Metres, 1) {
			break
		}
		if along := airspace.Along(motion.Point, geo.Move(motion.Point, stop)); along.Metres < a.AtRest.Metres {
			a.AtRest = along
		}
	}
	a.RoomToTurn = a.Clearance.Metres > 2*reachM+limits.BufferM

	// A take-off or a landing wanders, and cannot be held for it anyway.
	vertical := a.TakingOff || a.Landing
	if vertical {
		w.side = newRatchet()
	}
	a.Causes.Put(cause.Fence, !vertical && w.side.breached(now, a.Clearance.Metres, a.AtRest.Metres, limits.BufferM))
	a.Causes.Put(cause.OutsideFence, w.outside.Failed(now, a.Clearance.Metres < 0 && !a.Landing && !a.PositionBad))

	headroomM := float64(a.Chart.Ceiling - motion.AboveHome)
	tooHigh := w.top.breached(now, headroomM, headroomM-geofence.RiseM(motion.ClimbMPS), limits.CeilingBufferM)
	a.Causes.Put(cause.Ceiling, tooHigh || headroomM < 0)

	if a.Clearance.Metres >= 0 || !a.Commanding {
		w.heldAtM = math.NaN()
	} else if math.IsNaN(w.heldAtM) {
		w.heldAtM = a.Clearance.Metres
	}
	leaving := a.Clearance.Metres < min(-limits.FarOutsideM, w.heldAtM-reachM-flyAwayM)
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
	requiredM := min(bufferM, r.bestM-wanderM)
	if r.bestM > 0 {
		requiredM = max(requiredM, 0)
	}
	short := atRestM < requiredM
	if short {
		r.bestM = hereM // once stopped, it may stay where it is
	}
	return r.breach.Failed(now, short)
}
