package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	windowTime = time.Second
	// The span over which the effort of a flight without a current sensor is averaged.
	loadMemoryS = 40
	// For this long after a stop, a change in hover power is one of load.
	weighingTime = 15 * time.Second
)

// learner learns the wind and the aircraft's power from means over a second or so.
type learner struct {
	windEstimator energy.WindEstimator
	power         energy.Model
	air           energy.Air
	// Modelled power as a multiple of hover power: in the last window, and averaged over recent ones.
	load, recentLoad float64

	window        window
	weighingUntil time.Duration
}

type window struct {
	since, until    time.Duration
	firstVelocity   geo.Vec
	velocity, tilt  geo.Vec // these are sums over time
	climbM, energyJ float64
	noTilt, noPower bool // a reading was missing
}

func newLearner(history energy.History) learner {
	l := learner{power: energy.NewModel(history), load: 1, recentLoad: 1}
	l.air = l.windEstimator.Air()
	return l
}

func (l *learner) update(a *Assessor, now time.Duration) {
	v, motion, s := a.vehicle, &a.Motion, &l.window
	if s.since > 0 && s.until <= max(a.flight.airborneAt, a.flight.liftOff.flewOnAt) { // it has been on the ground since, which is where loads change
		l.power.Reweigh()
		l.windEstimator.Land()
		l.weighingUntil = now + weighingTime
	}
	stepS := (now - s.until).Seconds()
	if s.since == 0 || now-s.until > 2*windowTime || a.PositionBad {
		*s = window{since: now, until: now, firstVelocity: motion.Velocity}
		return
	}
	tilt, tilted := v.Tilt.Fresh(now, positionMaxAge)
	powerW := a.packs.powerW(now)
	s.until, s.noTilt, s.noPower = now, s.noTilt || !tilted, s.noPower || powerW == 0
	s.velocity, s.tilt = s.velocity.Add(motion.Velocity.Scale(stepS)), s.tilt.Add(tilt.Scale(stepS))
	s.climbM, s.energyJ = s.climbM+motion.ClimbMPS*stepS, s.energyJ+powerW*stepS
	if now-s.since >= windowTime {
		l.learn(a, now)
		*s = window{since: now, until: now, firstVelocity: motion.Velocity}
	}
}

func (l *learner) learn(a *Assessor, now time.Duration) {
	s := &l.window
	seconds := (now - s.since).Seconds()
	velocity, acceleration := s.velocity.Scale(1/seconds), a.Motion.Velocity.Sub(s.firstVelocity).Scale(1/seconds)
	// On the ground, tilt is the slope and power is idling.
	if math.Abs(float64(a.Motion.AboveHome)) < liftOffM && math.Abs(s.climbM) < 0.2 || a.Landing && a.Motion.AboveHome < 2*liftOffM {
		return
	}
	if !s.noTilt {
		l.windEstimator.Observe(velocity, acceleration, s.tilt.Scale(1/seconds), seconds)
	}
	l.air = l.windEstimator.Air()
	if wind, estimated := a.vehicle.Wind.Fresh(now, ReadingMaxAge); estimated {
		l.air = l.windEstimator.AirIn(wind)
	}
	effort := l.air.Effort(velocity, acceleration, s.climbM/seconds)
	if !s.noPower {
		beforeW := l.power.HoverW()
		l.power.Observe(effort, s.energyJ/seconds, seconds)
		if ratio := l.power.HoverW() / beforeW; now < l.weighingUntil && ratio > 0 {
			l.windEstimator.Reweigh(ratio)
		}
	}
	var load energy.Load
	load.Add(effort, 1)
	l.load, _ = l.power.HoverS(&load)
	l.recentLoad += (l.load - l.recentLoad) * seconds / loadMemoryS
}
