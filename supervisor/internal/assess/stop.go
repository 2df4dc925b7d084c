package assess

import (
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
)

const (
	// An aircraft that is coming in to land misses its point by less than this.
	settleSlackM = 3
	// An aircraft that keeps to a speed exceeds it by less than this.
	overspeedMPS = 1.5
	// What the autopilot takes to estimate a position and to act on a command.
	autopilotDelay = 150 * time.Millisecond
	// Assumed until the link has been timed. A link that loses ACKs is probably a slow radio.
	assumedRoundTrip, lossyRoundTrip = 200 * time.Millisecond, 600 * time.Millisecond
)

// prediction describes a stop commanded now. Its clearance is in Situation.AtRest.
type prediction struct {
	reachM      float64
	legalCourse bool
	// clearCourse means that the planned course keeps the whole buffer. keepsCourse means that the aircraft is
	// also following it, slowly enough for the next corner.
	clearCourse, keepsCourse bool
	// settling means that the autopilot is braking for a legal landing or turning point, better than a hold would.
	settling bool
}

// predict finds the least clearance on the way to rest.
//
// Measured motion always counts, whatever the mission says. A legal mission only removes the allowances for
// sudden acceleration towards the fence and for sideways wobble. An illegal one adds its next turn to the
// prediction before telemetry shows it.
func (w *fenceWatch) predict(a *Assessor, layer geofence.Layer, braking airframe.Braking) (p prediction) {
	motion := &a.Motion
	a.AtRest, a.Stop = layer.At(motion.Point), motion.Point
	if math.IsInf(a.AtRest.Metres, 0) {
		return p
	}
	horizonM := 2 * braking.RunM(max(braking.CruiseMPS, motion.Velocity.Len()), 0)
	var end mavlink.CourseEnd
	w.corners, end = a.course(w.corners[:0], horizonM)
	course, _ := follow(layer, motion.Point, w.corners, horizonM)
	legal := end != mavlink.Uncharted && course.Metres >= min(a.cfg.Fence.BufferM, a.AtRest.Metres-2*WanderM) && course.Metres > 0
	velocity, acceleration := motion.Velocity, motion.Acceleration
	if legal && len(w.corners) > 0 {
		velocity, acceleration = onCourse(motion, w.corners, braking)
		p.clearCourse = course.Metres >= a.cfg.Fence.BufferM
		p.keepsCourse = p.clearCourse && isBoundFor(motion, w.corners[0]) && !w.ahead.isUnheeded(motion)
	}
	if p.legalCourse = legal; legal || !a.maySurge() {
		braking.SurgeMPS2 = 0
	}

	consider := func(clearance geofence.Clearance, at orb.Point) {
		if clearance.Metres < a.AtRest.Metres {
			a.AtRest, a.Stop = clearance, at
		}
	}
	stops := braking.Stops(velocity, acceleration)
	a.Stop = geo.Move(motion.Point, stops[0])
	for _, stop := range stops {
		p.reachM = max(p.reachM, stop.Len())
		at := geo.Move(motion.Point, stop)
		consider(layer.Along(motion.Point, at), at)
	}
	if !legal {
		consider(follow(layer, motion.Point, w.corners, stops[0].Len()))
	}

	switch {
	case a.isReturningLegally():
		target := a.returnTarget()
		p.settling = isBoundFor(motion, target) && (a.AutopilotRTL.Kind != mavlink.AlongTrack || a.Map.IsLegal(motion.Place, geo.Place{Point: target, Height: motion.Height})) ||
			a.isStoppingShort(layer, p.reachM)
	case end == mavlink.Touchdown && len(w.corners) > 0 && isOnePlace(w.corners):
		isArriving := isBoundFor(motion, w.corners[0]) || a.stopsSooner(layer, brakingRunM(motion), p.reachM)
		p.settling = isArriving && a.Map.IsClear(motion.Place, geo.Place{Point: w.corners[0], Height: motion.Height})
	}
	return p
}

// isStoppingShort reports whether an RTL is braking to turn round, and will do so inside the fence and sooner than a
// hold could. Copter shows where only until the turn begins, and by then the braking can be measured in full.
func (a *Assessor) isStoppingShort(layer geofence.Layer, reachM float64) bool {
	const buildUp = 1.5 // at first, the braking that is measured would take this much further than the target
	motion, target := &a.Motion, &a.vehicle.Target
	if motion.Velocity.Dot(geo.Offset(motion.Point, a.returnTarget())) >= 0 {
		return false
	}
	runM, wayM := brakingRunM(motion), geo.DistanceM(motion.Point, target.Value.Point)
	if target.Since(a.vehicle.Motion.At-positionMaxAge) && isBoundFor(motion, target.Value.Point) && runM < buildUp*wayM {
		runM = min(runM, wayM)
	}
	return a.stopsSooner(layer, runM, reachM)
}

// stopsSooner reports whether a run straight on ends inside the fence, and short of a hold's reach.
func (a *Assessor) stopsSooner(layer geofence.Layer, runM, reachM float64) bool {
	motion := &a.Motion
	return runM < reachM &&
		layer.Along(motion.Point, geo.Move(motion.Point, motion.Velocity.Unit().Scale(runM))).Metres >= returningM(a.cfg.Fence.BufferM, a.PositionErrorM)
}

// brakingRunM is the distance to rest at the braking that is measured, or +Inf if the aircraft is not braking.
func brakingRunM(motion *mavlink.Motion) float64 {
	if slowingMPS2(motion) < airframe.BrakingMPS2 {
		return math.Inf(1)
	}
	return motion.Velocity.Dot(motion.Velocity) / (2 * slowingMPS2(motion))
}

// slowingMPS2 is the rate at which the aircraft is losing speed.
func slowingMPS2(motion *mavlink.Motion) float64 {
	return -motion.Acceleration.Dot(motion.Velocity.Unit())
}

// onCourse returns the motion to predict a stop from, for an aircraft that the autopilot is flying to these corners.
func onCourse(motion *mavlink.Motion, corners []orb.Point, braking airframe.Braking) (velocity, acceleration geo.Vec) {
	if len(corners) == 0 {
		return motion.Velocity, motion.Acceleration
	}
	leg := geo.Offset(motion.Point, corners[0])
	if len(corners) > 1 { // it gains no more speed than it can lose again by the corner
		cornerMPS := braking.Cornering.CornerMPS(leg, geo.Offset(corners[0], corners[1]))
		// One that is already faster, as when it comes back to a waypoint that it overshot, cannot be counted on for that.
		if mostMPS := braking.Cornering.SpeedMPS(leg.Len(), cornerMPS); motion.Velocity.Len() < mostMPS+overspeedMPS {
			braking.CruiseMPS = min(braking.CruiseMPS, mostMPS)
		}
	}
	return braking.OnCourse(motion.Velocity, motion.Acceleration, leg)
}

// isOnePlace is true of a waypoint and a landing under it.
func isOnePlace(corners []orb.Point) bool {
	return !slices.ContainsFunc(corners, func(p orb.Point) bool { return geo.DistanceM(p, corners[0]) > settleSlackM })
}

// course appends the corners of the next reachM metres of a mission, or the point of a go-to.
func (a *Assessor) course(corners []orb.Point, reachM float64) ([]orb.Point, mavlink.CourseEnd) {
	if point, steady := a.vehicle.GoTo(); steady {
		return append(corners, point), mavlink.Stop
	}
	return a.vehicle.Course(corners, a.Motion.Point, reachM)
}

// maySurge reports whether to allow for sudden acceleration towards the fence when no legal course is known.
func (a *Assessor) maySurge() bool {
	switch a.vehicle.Status.Value.Mode {
	case mavlink.ModeGuided: // setpoints are not smoothed, so any acceleration shows at once
		return false
	case mavlink.ModeReturn:
		return !a.isReturningLegally()
	}
	return a.Motion.Interval > 0 // after a gap, the target that would show the course is stale too
}

// follow returns the least clearance on the first reachM metres of a course, and their end.
func follow(layer geofence.Layer, at orb.Point, corners []orb.Point, reachM float64) (geofence.Clearance, orb.Point) {
	least := geofence.Clearance{Metres: math.Inf(1)}
	for i := 0; i < len(corners) && reachM > 0; i++ {
		leg := geo.Offset(at, corners[i])
		to := geo.Move(at, leg.Unit().Scale(min(leg.Len(), reachM)))
		if clearance := layer.Along(at, to); clearance.Metres < least.Metres {
			least = clearance
		}
		at, reachM = to, reachM-leg.Len()
	}
	return least, at
}

// isBoundFor reports whether the aircraft is heading for a point, slowly enough to stop there.
func isBoundFor(motion *mavlink.Motion, point orb.Point) bool {
	const hardBrakingMPS2, sideSlipMPS = 5, 1.5
	way := geo.Offset(motion.Point, point)
	closingMPS := motion.Velocity.Dot(way.Unit())
	return math.Abs(motion.Velocity.Cross(way.Unit())) < sideSlipMPS && closingMPS > -sideSlipMPS &&
		closingMPS*closingMPS < 2*hardBrakingMPS2*(way.Len()+settleSlackM)
}

// braking returns the stopping model, with the whole latency from a position measurement to the autopilot
// acting on our command.
func (a *Assessor) braking(now time.Duration) airframe.Braking {
	roundTrip, timed := a.vehicle.RoundTrip.Fresh(now, time.Minute)
	switch {
	case !timed && a.vehicle.Unanswered.Known:
		roundTrip = lossyRoundTrip
	case !timed:
		roundTrip = assumedRoundTrip
	}
	// The next chance to stop comes only with the next position.
	return a.airframe.Braking(&a.Motion, (roundTrip + a.Motion.Interval + autopilotDelay).Seconds(), a.flight.stops.stretch)
}

// trend is the rate at which a measured speed is changing.
type trend struct {
	at                 time.Duration
	speedMPS, gainMPS2 float64
}

// follow takes a sample and returns the rate, smoothed over a few samples.
func (t *trend) follow(now time.Duration, speedMPS float64) float64 {
	const smoothingS, mostMPS2 = 0.3, 5
	if stepS := (now - t.at).Seconds(); stepS > 0 && t.at > 0 {
		t.gainMPS2 += (speedMPS - t.speedMPS - t.gainMPS2*stepS) / (stepS + smoothingS)
	}
	t.at, t.speedMPS = now, speedMPS
	return min(max(t.gainMPS2, -mostMPS2), mostMPS2)
}
