package aircraft

import (
	"cmp"
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

type stepKind int

const (
	idle    stepKind = iota
	spool            // wait on the ground with the motors turning
	takeOff          // climb at the take-off speed
	cruise           // fly a planned leg, cornering into the next if that is one too
	goTo             // fly to a point and hover
	glide            // reach a velocity, usually zero, wherever that happens to be
	drift            // hold level and go with the wind
)

type heightRule int

const (
	reachHeight heightRule = iota
	holdClimb              // at step.climbMPS, usually zero
	land
)

// step is one part of a manoeuvre. The last step of a list never ends.
type step struct {
	kind     stepKind
	height   heightRule
	to       Waypoint
	velocity geo.Vec
	climbMPS float64
	brakes   limits  // for glide, on both axes
	dwellS   float64 // how long to stay on arrival
	aglM     float64 // if set, a cruise keeps this height above terrain
	sinkMPS  float64 // if set, replaces the speed of descent
	speedMPS float64 // if set, replaces the speed along the ground, whatever has been commanded
	dropKg   float64 // released when the step ends
	thenMPS  float64 // if set, the mission commands this speed when the step ends

	blindLanding bool // a landing at a fixed climbMPS
	resumed      bool // a take-off that began in the air

	inMission bool
	item      int // 0 is the take-off, then the waypoints, then the ending
	stage     int // which of the items of a waypoint's stop, counted from 1
}

func (s *step) landing() bool { return s.height == land || s.blindLanding }

// tuning is what the navigator takes from the firmware's parameters.
type tuning struct {
	cruiseMPS, upMPS, downMPS, takeOffMPS float64
	topMPS                                float64 // of the position controller, where it may be far from its reference
	takeOffBelowM                         float64 // above this a take-off climbs at upMPS

	horizontal, vertical limits
	sCurveJerk           float64 // if set, planned legs are S-curves this gentle
	cornerAccel          float64
	acceptM              float64 // how near counts as passing a waypoint
	arriveM              float64 // how near counts as having stopped at one
	maxTiltRad           float64
	keepsTrack           bool // at the tilt limit, cross-track control has priority over speed
	landingMPS           func(heightM, aglM float64) float64
}

// navigator flies a list of steps.
type navigator struct {
	tuning tuning
	gains  gains

	steps    []step
	item     int // the mission's progress, which outlives an interruption
	stage    int
	dropKg   float64 // due to be released
	speedMPS float64 // replaces the cruise speed when set
	from     geo.Vec // where this leg began
	fromM    float64 // and at what height
	dweltS   float64
	latencyS float64 // remaining command latency

	ref        reference
	trim       geo.Vec
	headingRad float64
	gale
}

var noStep step

func (n *navigator) current() *step {
	if len(n.steps) == 0 {
		return &noStep
	}
	return &n.steps[0]
}

func (n *navigator) follow(steps ...step) {
	n.steps, n.from, n.fromM, n.dweltS = steps, n.ref.position, n.ref.heightM, 0
	n.beganAdrift = n.isAdrift
	if s := n.current(); s.inMission {
		n.item, n.stage = s.item, s.stage
	}
}

func (n *navigator) jumpTo(item int) { n.item, n.stage = item, 0 }

// delay models command latency. Delays in quick succession do not add up, or a stream of commands
// would never take effect.
func (n *navigator) delay(seconds float64) {
	if n.latencyS < -1 {
		n.latencyS = seconds
	}
}

// steer advances the reference and returns the thrust that tracks it.
func (n *navigator) steer(at state, dragAccel, windAccel geo.Vec, dt float64) thrust {
	n.progress(at, dt)
	s := n.current()
	if s.kind == idle || s.kind == spool {
		n.ref, n.trim, n.gale = reference{state: at}, dragAccel.Scale(-1), gale{}
		return thrust{up: 0.2 * gravity}
	}
	if n.followGale(s, at, windAccel); n.isBlownOff {
		return n.regainReference(at, dragAccel)
	}

	n.ref.leash(at)
	n.shapeClimb(s, at, dt)
	up := lift(&n.ref, at)
	n.trim = towards(n.trim, dragAccel.Scale(-1), dt/n.gains.trimLagS)
	if s.kind == drift || at.heightM == at.groundM {
		n.ref.position, n.ref.velocity, n.ref.accel = at.position, at.velocity, geo.Vec{}
		return thrust{up: up}
	}

	paced := dt * n.gains.pace(&n.ref, at)
	n.latencyS -= dt
	switch {
	case n.latencyS > 0:
	case s.kind == glide:
		n.ref.accel = s.brakes.next(n.ref.accel, s.velocity.Sub(n.ref.velocity), paced)
	default:
		n.shapeLeg(s, paced)
		n.turnTo(s.to.At.Sub(at.position), dt)
	}
	n.ref.advance(paced)
	sideways := n.gains.sideways(&n.ref, at).Add(n.trim)
	most := up * math.Tan(n.tuning.maxTiltRad)
	if n.tuning.keepsTrack && sideways.Len() > most && s.makesHeadway(at) && n.ref.velocity != (geo.Vec{}) {
		heading := n.ref.velocity.Unit()
		across := capped(sideways.Sub(heading.Scale(sideways.Dot(heading))), most)
		spare := math.Sqrt(max(most*most-across.Dot(across), 0))
		return thrust{across.Add(heading.Scale(clamp(sideways.Dot(heading), -spare, spare))), up}
	}
	return thrust{capped(sideways, most), up}
}

// makesHeadway is false while stopping or being blown backwards, when there is no track to hold.
func (s *step) makesHeadway(at state) bool {
	if s.kind == glide {
		return at.velocity.Dot(s.velocity) > 0
	}
	return at.velocity.Dot(s.to.At.Sub(at.position)) > 0
}

func (n *navigator) progress(at state, dt float64) {
	if len(n.steps) < 2 || n.dweltS == 0 && !n.arrived(at) {
		return
	}
	done := n.steps[0]
	if n.dweltS += dt; n.dweltS < done.dwellS {
		return
	}
	n.follow(n.steps[1:]...)
	n.dropKg, n.speedMPS = n.dropKg+done.dropKg, cmp.Or(done.thenMPS, n.speedMPS)
	if done.kind == cruise {
		n.from, n.fromM = done.to.At, done.to.HeightM
	}
}

func (n *navigator) arrived(at state) bool {
	s := n.current()
	if s.landing() {
		return at.heightM <= at.groundM
	}
	withinM := n.tuning.arriveM
	if n.corners() {
		withinM = n.tuning.acceptM
	}
	level := math.Abs(s.to.HeightM-at.heightM) < min(withinM, 0.8)
	switch s.kind {
	case spool:
		return true
	case takeOff:
		return level
	case glide:
		return level && n.ref.velocity.Len() < 0.3
	default:
		return level && s.to.At.Sub(n.ref.position).Len() < withinM
	}
}

func (n *navigator) corners() bool {
	return len(n.steps) > 1 && n.steps[0].kind == cruise && n.steps[1].kind == cruise
}

// cornerMPS is the speed of an arc that cuts the corner within the acceptance radius.
func (n *navigator) cornerMPS() float64 {
	if !n.corners() {
		return 0
	}
	corner := n.steps[0].to.At
	out := n.steps[1].to.At.Sub(corner)
	cos := clamp(corner.Sub(n.from).Unit().Dot(out.Unit()), -1, 1)
	tanHalfAngle := math.Sqrt((1 + cos) / (1 - cos))
	arcMPS := math.Sqrt(n.tuning.cornerAccel * n.tuning.acceptM * tanHalfAngle)
	return min(arcMPS, n.tuning.horizontal.speedWithin(out.Len(), 0), n.sCurveMPS(n.steps[0].to, &n.steps[1]))
}

// sCurveMPS is the limit that its slope puts on an S-curve, which has one top speed from end to end.
func (n *navigator) sCurveMPS(from Waypoint, s *step) float64 {
	rise, lengthM := s.to.HeightM-from.HeightM, s.to.At.Sub(from.At).Len()
	if s.kind != cruise || n.tuning.sCurveJerk == 0 || lengthM <= n.tuning.acceptM {
		return math.Inf(1)
	}
	return lengthM * n.climbLimitMPS(s, rise) / math.Abs(rise)
}

func (n *navigator) shapeLeg(s *step, dt float64) {
	gap := s.to.At.Sub(n.ref.position)
	distanceM := gap.Len()
	topMPS := cmp.Or(s.speedMPS, n.speedMPS, n.tuning.cruiseMPS)
	// A steep leg is flown slowly enough to keep to its slope.
	if rise := s.to.HeightM - n.ref.heightM; s.height == reachHeight && math.Abs(rise) > 1 && n.sloped(s) {
		topMPS = min(topMPS, distanceM*n.climbLimitMPS(s, rise)/math.Abs(rise))
	}
	topMPS = min(topMPS, n.sCurveMPS(Waypoint{n.from, n.fromM}, s))
	endMPS := min(n.cornerMPS(), topMPS)
	track := s.to.At.Sub(n.from).Unit()
	if s.kind == cruise && n.tuning.sCurveJerk > 0 && gap.Dot(track) > 1 {
		n.shapeSCurve(gap, track, topMPS, endMPS, dt)
		return
	}

	speedMPS := min(topMPS, n.tuning.horizontal.speedWithin(distanceM, endMPS))
	aim := gap
	if now := n.ref.velocity.Len(); now > 0.2 && distanceM > n.tuning.acceptM && n.ref.velocity.Dot(gap) < 0.98*now*distanceM {
		// Still turning: steer for the track, and speed up only once on course.
		const lookAheadM, turningMPS = 5, 2
		speedMPS = min(speedMPS, max(n.ref.velocity.Dot(gap)/distanceM, turningMPS))
		if ahead := gap.Dot(track); s.kind == cruise && ahead > lookAheadM {
			aim = gap.Sub(track.Scale(ahead - lookAheadM))
		}
	}
	n.ref.accel = n.tuning.horizontal.next(n.ref.accel, aim.Unit().Scale(speedMPS).Sub(n.ref.velocity), dt)
}

// shapeSCurve uses the S-curve's low jerk along the track, and the controller's limit across it.
func (n *navigator) shapeSCurve(gap, track geo.Vec, topMPS, endMPS, dt float64) {
	firm := n.tuning.horizontal
	along := limits{accel: firm.accel, jerk: n.tuning.sCurveJerk}
	speed, accel := n.ref.velocity.Dot(track), n.ref.accel.Dot(track)
	spareM := gap.Dot(track) - along.brakingM(speed, accel, endMPS) - speed*dt
	if spareM < 0 {
		topMPS = endMPS
	}
	left := geo.Vec{East: -track.North, North: track.East}
	// Use the higher jerk when braking late, moving backwards or still cornering.
	if spareM < -1 || speed < -0.5 || math.Abs(n.ref.velocity.Dot(left)) > 1 {
		along.jerk = firm.jerk
	}
	accel = along.nextAlong(accel, topMPS-speed, dt)

	across := firm.nextAlong(n.ref.accel.Dot(left), firm.speedToClose(gap.Dot(left))-n.ref.velocity.Dot(left), dt)
	n.ref.accel = track.Scale(accel).Add(left.Scale(across))
}

// sloped reports whether the change of height is spread along the leg.
func (n *navigator) sloped(s *step) bool {
	return (s.kind == cruise || s.kind == goTo) && s.to.At.Sub(n.ref.position).Len() > n.tuning.acceptM
}

func (n *navigator) climbLimitMPS(s *step, rise float64) float64 {
	switch {
	case rise < 0:
		return cmp.Or(s.sinkMPS, n.tuning.downMPS)
	case s.kind == takeOff && n.ref.heightM < n.tuning.takeOffBelowM:
		return n.tuning.takeOffMPS
	}
	return n.tuning.upMPS
}

func (n *navigator) shapeClimb(s *step, at state, dt float64) {
	vertical, climbMPS := n.tuning.vertical, s.climbMPS
	switch s.height {
	case holdClimb:
		if vertical = cmp.Or(s.brakes, vertical); vertical.eased {
			vertical.jerk = n.tuning.vertical.jerk
		}
	case land:
		climbMPS = -n.tuning.landingMPS(at.heightM, at.heightM-at.groundM)
	case reachHeight:
		rise := s.to.HeightM - n.ref.heightM
		limitMPS := n.climbLimitMPS(s, rise)
		if n.sloped(s) {
			slope := math.Abs(rise) / s.to.At.Sub(n.ref.position).Len()
			limitMPS = min(limitMPS, slope*max(n.ref.velocity.Len(), cmp.Or(n.speedMPS, n.tuning.cruiseMPS)))
		}
		climbMPS = clamp(vertical.speedToClose(rise), -limitMPS, limitMPS)
	}
	n.ref.climbAccel = vertical.nextAlong(n.ref.climbAccel, climbMPS-n.ref.climbMPS, dt)
	n.ref.climbMPS += n.ref.climbAccel * dt
	n.ref.heightM += n.ref.climbMPS * dt
}

// turnTo points the nose at a destination that is still some way off.
func (n *navigator) turnTo(gap geo.Vec, dt float64) {
	const yawRadPerS, nearM = 1.0, 5.0
	if gap.Dot(gap) > nearM*nearM {
		turn := math.Remainder(math.Atan2(gap.East, gap.North)-n.headingRad, 2*math.Pi)
		n.headingRad = math.Remainder(n.headingRad+clamp(turn, -yawRadPerS*dt, yawRadPerS*dt), 2*math.Pi)
	}
}
