package assess

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// A corner that would be held even at this speed is better moved than crawled round.
	slowestMPS = 2
	// No multicopter's mission is flown faster, whatever speed it asks for.
	fastestMPS = 40
)

// keepingCourseM is the clearance at rest that is asked of an aircraft on a legal leg, slow enough for its next corner.
func keepingCourseM(bufferM, errorM float64) float64 { return max(bufferM/2, 2*errorM) }

// turningM is the same for one in a corner, where a hold would run on and the mission will not.
func turningM(bufferM, errorM float64) float64 { return max(bufferM*3/4, 2*errorM) }

// returningM is the same for one in a legal RTL, where a hold would overrule the operator.
func returningM(bufferM, errorM float64) float64 { return bufferM/4 + errorM }

// Room decides how fast a legal mission may take a corner without being held. The guard and the preflight check
// both ask it.
type Room struct {
	Layer                   geofence.Layer
	Braking                 *airframe.Braking
	BufferM, PositionErrorM float64
}

// Spare returns the clearance that a corner has beyond what a hold asks for, given its overrun.
func (r *Room) Spare(corner airframe.Corner, overrun airframe.Overrun) geofence.Clearance {
	beyond := func(overrunM, neededM float64) geofence.Clearance {
		spare := r.Layer.Along(corner.At, geo.Move(corner.At, corner.In.Unit().Scale(overrunM)))
		spare.Metres -= neededM
		return spare
	}
	approaching := beyond(overrun.ApproachingM, keepingCourseM(r.BufferM, r.PositionErrorM))
	if turning := beyond(overrun.TurningM, turningM(r.BufferM, r.PositionErrorM)); turning.Metres < approaching.Metres {
		return turning
	}
	return approaching
}

// LimitMPS returns the speed to which a corner must be slowed, or cruiseMPS if it need not be.
func (r *Room) LimitMPS(corner airframe.Corner, cruiseMPS float64) float64 {
	return fastestWith(cruiseMPS, func(limitMPS float64) float64 { return r.Spare(corner, r.Braking.Overrun(corner, limitMPS)).Metres })
}

// crestLimitMPS is LimitMPS for a ceiling that follows the ground. A hold would level off at the corner's height, and
// run out over whatever slope lies beyond it.
func (a *Assessor) crestLimitMPS(corner airframe.Corner, height geo.AMSL, braking *airframe.Braking) float64 {
	return fastestWith(braking.CruiseMPS, func(limitMPS float64) float64 {
		overrun := braking.Overrun(corner, limitMPS)
		rest := geo.Move(corner.At, corner.In.Unit().Scale(max(overrun.ApproachingM, overrun.TurningM)))
		descentMPS := -corner.RiseM / corner.In.Len() * min(limitMPS, braking.Cornering.SlopeMPS(corner.In.Len(), corner.RiseM))
		return float64(a.Map.CeilingAt(rest)-height) + braking.FallM(descentMPS, 0) - a.cfg.Fence.CeilingBufferM/2
	})
}

// fastestWith returns the highest speed, up to cruiseMPS, that leaves some room to spare.
func fastestWith(cruiseMPS float64, spareM func(limitMPS float64) float64) float64 {
	if cruiseMPS <= slowestMPS || spareM(cruiseMPS) >= 0 {
		return cruiseMPS
	}
	// Whole numbers, so that noise in the estimates does not become a stream of commands.
	limitMPS := math.Ceil(min(cruiseMPS, fastestMPS)) - 1
	for limitMPS > slowestMPS && spareM(limitMPS) < WanderM {
		limitMPS--
	}
	return limitMPS
}

// cornerWatch slows a legal mission ahead of a corner at which it would otherwise be held.
type cornerWatch struct {
	corners   []orb.Point
	waypoints []geo.Place // the first of them, as far as their altitudes are known
	// The limit lasts until the aircraft has rounded the last corner that called for one.
	limitMPS float64
	until    orb.Point
}

func (w *cornerWatch) update(a *Assessor, layer geofence.Layer, braking airframe.Braking) {
	// A change of speed is given this long to begin, and the corner as long to end.
	const noticeS = 2
	// An aircraft that is speeding up lags its setpoint, but the setpoint never passes the speed that is judged here.
	braking.Level = braking.Level.Settled()
	motion, cruiseMPS := &a.Motion, min(braking.CruiseMPS, fastestMPS)
	runM := braking.RunM(cruiseMPS, 0)
	aheadM := braking.Cornering.ApproachM(cruiseMPS, 0) + runM + noticeS*cruiseMPS

	var end mavlink.CourseEnd
	w.corners, end = a.vehicle.Course(w.corners[:0], motion.Point, aheadM+runM)
	rounded := len(w.corners) > 0 && !slices.Contains(w.corners, w.until) && geo.DistanceM(motion.Point, w.until) > noticeS*w.limitMPS
	if rounded || a.Landing || a.vehicle.Status.Value.Mode != mavlink.ModeMission {
		w.limitMPS = 0
	}
	nearFence := a.Clearance.Metres < aheadM+runM+a.cfg.Fence.BufferM
	if (nearFence || a.flight.ground.keepsUnder) && !a.TakingOff && !a.Landing {
		if course, _ := follow(layer, motion.Point, w.corners, aheadM+runM); course.Metres >= a.cfg.Fence.BufferM {
			w.waypoints = a.vehicle.WaypointsAhead(w.waypoints[:0], motion.Point, aheadM)
			w.judge(a, &Room{layer, &braking, a.cfg.Fence.BufferM, a.PositionErrorM}, end, aheadM)
		}
	}
	a.CornerLimitMPS = w.limitMPS
	a.Causes.Put(cause.Corner, w.limitMPS > 0)
}

// isUnheeded reports whether the aircraft is over the limit, and is not braking.
func (w *cornerWatch) isUnheeded(motion *mavlink.Motion) bool {
	return w.limitMPS > 0 && motion.Velocity.Len() > w.limitMPS+overspeedMPS && slowingMPS2(motion) < airframe.BrakingMPS2
}

// judge lowers the limit for each corner in the next aheadM metres.
func (w *cornerWatch) judge(a *Assessor, room *Room, end mavlink.CourseEnd, aheadM float64) {
	motion := &a.Motion
	from, entryMPS, cruiseMPS := motion.Point, motion.Velocity.Len(), room.Braking.CruiseMPS
	height := motion.Height
	for i, at := range w.corners {
		corner := airframe.Corner{At: at, In: geo.Offset(from, at), EntryMPS: entryMPS}
		hasHeight := i < len(w.waypoints) && w.waypoints[i].Point == at
		if hasHeight {
			corner.RiseM, height = float64(w.waypoints[i].Height-height), w.waypoints[i].Height
		}
		if i+1 < len(w.corners) {
			corner.Out = geo.Offset(at, w.corners[i+1])
		} else if end != mavlink.Stop {
			return
		}
		if aheadM -= corner.In.Len(); aheadM < 0 || end == mavlink.Touchdown && isOnePlace(w.corners[i:]) {
			return
		}
		// Once it has begun to turn, the way to the waypoint is no longer the way that it is going.
		if corner.In.Len() > room.Braking.Cornering.AcceptM()+settleSlackM {
			limitMPS := room.LimitMPS(corner, cruiseMPS)
			if hasHeight && a.flight.ground.keepsUnder {
				limitMPS = min(limitMPS, a.crestLimitMPS(corner, height, room.Braking))
			}
			if limitMPS < cruiseMPS {
				if w.until = at; w.limitMPS == 0 || limitMPS < w.limitMPS {
					w.limitMPS = limitMPS
				}
			}
		}
		from, entryMPS = at, min(room.Braking.Cornering.CornerMPS(corner.In, corner.Out), cruiseMPS)
	}
}
