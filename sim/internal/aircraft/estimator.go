package aircraft

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// gpsTiming is how a firmware's EKF responds to GPS loss.
type gpsTiming struct {
	// Counted from the loss.
	fixDrops, invalid, failsafe, givesUp time.Duration
	// Counted from the signal's return.
	recovers time.Duration

	freezes     bool          // on giving up, the position stops changing
	driftAccel  float64       // the accelerometer bias that dead reckoning integrates
	acceptsJump time.Duration // how long the EKF rejects a glitch before resetting to it
	goodErrorM  float64
	goodHDOP    float64

	lostFix        common.GPS_FIX_TYPE
	lostSatellites uint8
}

// estimator models the EKF's output and its errors.
type estimator struct {
	state
	timing gpsTiming
	random *rand.Rand

	signalLost bool
	errorM     float64 // the accuracy that the receiver claims
	glitch     geo.Vec

	unaided, regained time.Duration
	rejecting         time.Duration // how long the present glitch has been refused
	glitchFlagFor     time.Duration // how much longer the glitch flag stays up

	wander, jitter     geo.Vec // ordinary noise in position and velocity
	offset, driftSpeed geo.Vec // error from dead reckoning or an accepted glitch
	driftDirection     geo.Vec
	wind               geo.Vec
}

func newEstimator(seed uint64, timing gpsTiming) estimator {
	e := estimator{timing: timing, errorM: timing.goodErrorM, random: rand.New(rand.NewPCG(seed, 0))}
	e.driftDirection = e.noise(1).Unit()
	return e
}

func (e *estimator) noise(sigma float64) geo.Vec {
	return geo.Vec{East: e.random.NormFloat64() * sigma, North: e.random.NormFloat64() * sigma}
}

// gaussMarkov advances first-order Gauss-Markov noise with time constant lagS.
func (e *estimator) gaussMarkov(v geo.Vec, sigma, lagS, dt float64) geo.Vec {
	return v.Scale(1 - dt/lagS).Add(e.noise(sigma * math.Sqrt(2*dt/lagS)))
}

func (e *estimator) update(b *body, dt time.Duration) {
	const windLagS = 18 // reaches 75% of the true wind in 25 s
	seconds := dt.Seconds()
	e.wander = e.gaussMarkov(e.wander, 0.1, 20, seconds)
	e.jitter = e.gaussMarkov(e.jitter, 0.02, 1, seconds)
	e.deadReckon(dt)
	if e.unaided == 0 {
		e.gateGlitch(dt)
	}
	if b.airborne() {
		e.wind = towards(e.wind, b.wind, seconds/windLagS)
	}

	e.heightM, e.climbMPS, e.groundM = b.heightM, b.climbMPS, b.groundM
	if e.timing.freezes && e.gaveUp() {
		e.velocity = geo.Vec{}
		return
	}
	e.position = b.position.Add(e.wander).Add(e.offset)
	e.velocity = b.velocity.Add(e.jitter).Add(e.driftSpeed)
}

func (e *estimator) deadReckon(dt time.Duration) {
	const fastestDriftMPS = 2
	if e.signalLost {
		e.regained = 0
	} else if e.unaided == 0 {
		return
	} else if e.regained += dt; e.valid() || e.regained >= e.timing.recovers {
		e.unaided, e.offset, e.driftSpeed = 0, geo.Vec{}, geo.Vec{}
		return
	}
	e.unaided += dt
	e.driftSpeed = e.driftDirection.Scale(min(e.timing.driftAccel*e.unaided.Seconds(), fastestDriftMPS))
	e.offset = e.offset.Add(e.driftSpeed.Scale(dt.Seconds()))
}

// gateGlitch is the innovation gate: it follows a small jump at once, and a large one if it persists.
func (e *estimator) gateGlitch(dt time.Duration) {
	const gateM, flagAfter, flagFor = 5, 1200 * time.Millisecond, 10 * time.Second
	e.glitchFlagFor = max(e.glitchFlagFor-dt, 0)
	if e.glitch.Sub(e.offset).Len() < gateM {
		e.offset, e.rejecting = towards(e.offset, e.glitch, dt.Seconds()), 0
		return
	}
	if e.rejecting += dt; e.rejecting >= flagAfter {
		e.glitchFlagFor = flagFor
	}
	if e.rejecting >= e.timing.acceptsJump {
		e.offset, e.rejecting = e.glitch, 0
	}
}

func (e *estimator) hasFix() bool   { return !e.signalLost || e.unaided < e.timing.fixDrops }
func (e *estimator) valid() bool    { return e.unaided < e.timing.invalid }
func (e *estimator) failsafe() bool { return e.unaided >= e.timing.failsafe }
func (e *estimator) gaveUp() bool   { return e.unaided >= e.timing.givesUp }

// accuracyM is the horizontal accuracy that the estimator claims.
func (e *estimator) accuracyM() float64 {
	t := e.unaided.Seconds()
	return 0.3 + max(e.errorM-e.timing.goodErrorM, 0)/2 + 0.035*t*t
}

// innovation is the position innovation test ratio, which fails above 1. It decays without GPS.
func (e *estimator) innovation() float32 {
	if e.rejecting > 0 {
		return float32(max(e.glitch.Sub(e.offset).Len()/3.75, 1.1))
	}
	return float32((0.02 + e.wander.Len()/5) / (1 + e.unaided.Seconds()))
}
