package assess

import (
	"math"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const (
	// Ground that is this much higher at the end of a stop than here is rising.
	risingM = 1
	// A leg that keeps this height above the ground all the way is planned low flight.
	plannedClearanceM = 3
	// A leg is looked along for this far.
	plannedReachM = 600
	// The autopilot is asked for one point of the way home this often.
	terrainCheckPeriod = 250 * time.Millisecond
	// A rangefinder and a model may differ by this much, for trees and the model's own error.
	rangeSlackM = 15
)

// groundWatch keeps the height above ground, and stops an aircraft that is flying into a slope.
type groundWatch struct {
	flown airspace.Flown
	// below is the ground under the aircraft, by the autopilot's own terrain data.
	below mavlink.Reading[geo.AMSL]
	// ceiling is the one that a stop must keep its buffer under. It is lower than the one here where it follows ground that falls away.
	ceiling geo.AMSL
	// keepsUnder says that there is such a ceiling, and that the course ahead keeps well under it.
	keepsUnder       bool
	rising, mismatch bt.Persistence
	waypoints        []geo.Place
	corners          []orb.Point

	checks              int
	askedAt, answeredAt time.Duration
}

func newGroundWatch() groundWatch {
	return groundWatch{
		rising:   bt.Persistence{Recover: time.Second},
		mismatch: bt.Persistence{Fail: 5 * time.Second, Recover: 30 * time.Second},
		corners:  make([]orb.Point, 0, 16),
	}
}

func (w *groundWatch) update(a *Assessor, now time.Duration) {
	v, m, motion := a.vehicle, a.Map, &a.Motion
	report, reported := v.Terrain.Fresh(now, ReadingMaxAge)
	w.below = mavlink.Reading[geo.AMSL]{Value: report.Height, Known: reported}
	ground, known := m.Elevation(motion.Point)
	if a.HeightAGLM = KnownIf(known, float64(motion.Height-ground)); !known && reported {
		a.HeightAGLM = float64(motion.Height - report.Height)
	}
	rangeM, ranged := v.RangeM.Fresh(now, positionMaxAge)
	a.Notices.Put(notice.TerrainMismatch, w.mismatch.Failed(now, known && ranged && math.Abs(rangeM-a.HeightAGLM) > rangeSlackM))

	// A return's altitude was chosen from what had been flown, and so adds nothing to it.
	shown := motion.Height
	if a.feedback.Commanding || v.Status.Value.Mode == mavlink.ModeReturn {
		shown = geo.AMSL(math.Inf(-1))
	} else if reported {
		shown = min(shown, report.Height+a.reportedClearance())
	}
	if reported && !known {
		w.checkWayHome(a, now)
	}
	if !a.PositionBad {
		w.flown.Follow(motion.Place, shown)
	}

	w.ceiling, w.keepsUnder, a.AtRestAGLM = m.CeilingAt(motion.Point), false, a.HeightAGLM
	a.Causes.Put(cause.Terrain, w.rising.Failed(now, m.Terrain != nil && w.lookAhead(a, now) || a.RejoinsLow && !a.TakingOff && !a.Landing))
}

// reportedClearance is what a return keeps over the autopilot's own terrain data. Over level ground that asks no more than its RTL gives.
func (a *Assessor) reportedClearance() geo.AMSL {
	return geo.AMSL(min(a.Map.TerrainClearanceM, float64(a.vehicle.Params.ReturnHeight)))
}

// checkWayHome asks the autopilot for the ground along the straight way home, point by point and over and over.
// Every other point is on the way to the other site that the aircraft is most likely to be sent to, if there is one.
func (w *groundWatch) checkWayHome(a *Assessor, now time.Duration) {
	if answer := a.vehicle.TerrainChecked; answer.Known && answer.At != w.answeredAt {
		w.answeredAt = answer.At
		w.flown.NoteChecked(geo.Place{Point: answer.Value.Point, Height: answer.Value.Height}, a.reportedClearance())
	}
	if to := a.Map.Source.Home.Point; geo.Valid(to) && now-w.askedAt >= terrainCheckPeriod {
		const stride = 27 // which shares no factor with the count, so that a few checks already span the way
		w.askedAt, w.checks = now, w.checks+1
		if other, found := a.otherWay(); found && w.checks%2 == 0 {
			to = other
		}
		a.vehicle.CheckTerrain(to, float64(w.checks*stride%airspace.CheckedPoints)/airspace.CheckedPoints)
	}
}

// otherWay returns the first point of the way that is being flown, or would be, to a site other than home. Copter's cache
// has room for only one such line.
func (a *Assessor) otherWay() (to orb.Point, found bool) {
	ways := [...]*planner.Option{&a.Legs, &a.AutopilotRTL.Option, &a.Diversion}
	if a.feedback.Intent.Action == cause.Divert {
		ways[0] = &a.Diversion
	}
	for _, way := range ways {
		if way.Legal() && way.Site.Role != airspace.Home {
			return way.Points[0].Point, true
		}
	}
	return to, false
}

// lookAhead judges a stop ordered now, and reports whether it is due.
func (w *groundWatch) lookAhead(a *Assessor, now time.Duration) (mustStop bool) {
	const sureS = 1 // the next few positions may be lost
	m, motion, braking := a.Map, &a.Motion, a.braking(now)
	followsTerrain := a.vehicle.FollowsTerrain() || a.vehicle.Status.Value.Mode == mavlink.ModeReturn && a.AutopilotRTL.HasTerrain
	velocity, underWay := a.headway(now)
	if a.TakingOff || a.Landing || a.PositionBad || followsTerrain || !underWay {
		return false
	}
	stops := braking.Stops(velocity, motion.Acceleration)
	run, fallM := stops[0].Add(velocity.Scale(sureS)), braking.FallM(-motion.ClimbMPS, 0)
	rest := geo.Place{Point: geo.Move(motion.Point, run), Height: motion.Height - geo.AMSL(fallM)}
	stop, hasCeiling := m.MarginsOf(motion.Place, rest), !math.IsInf(m.CeilingAGLM, 1)
	a.AtRestAGLM = KnownIf(!math.IsInf(stop.ClearanceM, 1), stop.ClearanceM)
	if !hasCeiling && stop.ClearanceM >= m.TerrainClearanceM {
		return false // whatever lies along the leg, which is many times as long
	}
	leg := m.MarginsOf(motion.Place, a.legEnd(now, run))
	if hasCeiling {
		w.keepsUnder = leg.HeadroomM >= a.cfg.Fence.CeilingBufferM && !w.isTightAhead(a)
		if !w.keepsUnder {
			// A slope makes a wall of the ceiling, so the position's error counts. The fall is the most that it can be, so only half does.
			farthest := geo.Move(motion.Point, stops[0].Add(velocity.Unit().Scale(a.PositionErrorM)))
			w.ceiling = min(w.ceiling, m.CeilingAt(farthest)+geo.AMSL(fallM/2))
		}
		// As at the fence, measured motion always counts. A sound course only removes the allowances, and half of the buffer.
		w.corners, _ = a.course(w.corners[:0], 2*run.Len())
		braking.SurgeMPS2 = 0
		for _, stop := range braking.Stops(onCourse(motion, w.corners, braking)) {
			w.ceiling = min(w.ceiling, m.CeilingAt(geo.Move(motion.Point, stop))+geo.AMSL(fallM+a.cfg.Fence.CeilingBufferM/2))
		}
	}
	return leg.ClearanceM < plannedClearanceM && stop.ClearanceM < m.TerrainClearanceM && m.GroundAt(leg.Lowest) > m.GroundAt(motion.Point)+risingM
}

// headway returns the velocity to judge the ground by. A mission is under way from the moment that it has a waypoint to
// fly to. Otherwise one that is resumed over and over would gain a few metres each time, before its speed showed.
func (a *Assessor) headway(now time.Duration) (velocity geo.Vec, underWay bool) {
	const underWayMPS = 1
	if a.Motion.Velocity.Len() >= underWayMPS {
		return a.Motion.Velocity, true
	}
	target, fresh := a.vehicle.Target.Fresh(now, positionMaxAge)
	way := geo.Offset(a.Motion.Point, target.Point)
	return way.Unit().Scale(underWayMPS), fresh && a.vehicle.Status.Value.Mode == mavlink.ModeMission && way.Len() > settleSlackM
}

// isTightAhead reports whether the mission's next legs come too near a ceiling that follows the ground. They must
// be judged early: once the aircraft is coming down a slope, a hold would level off and carry it through that ceiling.
func (w *groundWatch) isTightAhead(a *Assessor) bool {
	w.waypoints = a.vehicle.WaypointsAhead(w.waypoints[:0], a.Motion.Point, plannedReachM/2)
	for i := 1; i < len(w.waypoints); i++ {
		from, to := w.waypoints[i-1], w.waypoints[i]
		if a.Map.IsTight(from, towards(from, geo.Offset(from.Point, to.Point), to.Height)) {
			return true
		}
	}
	return false
}

// legEnd returns where the aircraft is heading, within plannedReachM: the autopilot's target, or else straight on.
func (a *Assessor) legEnd(now time.Duration, run geo.Vec) geo.Place {
	const runs = 3
	v, motion := a.vehicle, &a.Motion
	target, fresh := v.Target.Fresh(now, positionMaxAge)
	way, mode := geo.Offset(motion.Point, target.Point), v.Status.Value.Mode
	// A program's target, or an orbit's, moves with the aircraft and says nothing of where it will go.
	mayTrustTarget := mode == mavlink.ModeMission || mode == mavlink.ModeReturn || a.feedback.Commanding
	if _, isGoTo := v.GoTo(); !fresh || !isGoTo && !mayTrustTarget {
		way = run.Scale(runs)
		target.Height = motion.Height + geo.AMSL(motion.ClimbMPS*way.Len()/motion.Velocity.Len())
	} else if v.IsBoundForLandingAt(target.Point) || mode == mavlink.ModeReturn {
		target.Height = max(target.Height, motion.Height) // it comes down only once it is there
	}
	return towards(motion.Place, way, target.Height)
}

// towards returns the end of a leg that slopes to a height, or of its first plannedReachM.
func towards(from geo.Place, way geo.Vec, height geo.AMSL) geo.Place {
	share := min(plannedReachM/way.Len(), 1)
	return geo.Place{Point: geo.Move(from.Point, way.Scale(share)), Height: from.Height + (height-from.Height)*geo.AMSL(share)}
}

// aircraft returns the start of a route.
func (a *Assessor) aircraft() airspace.Aircraft {
	return a.Map.AircraftAt(a.Motion.Place, &a.flight.ground.flown, a.flight.ground.below)
}
