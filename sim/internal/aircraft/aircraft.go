// Package aircraft simulates a multicopter flown by PX4 or ArduPilot Copter, as
// a companion computer sees it over MAVLink: misleading acknowledgements,
// failsafes that a command cancels, and all.
//
// It has no clock or goroutine, so the same Spec and calls give the same bytes.
// It shares no decision code with the supervisor, whose mistakes it must expose.
//
// A firmware model (px4*.go, ardupilot*.go) turns commands and failsafes into a list of steps. The
// navigator shapes those into a jerk-limited reference trajectory, the position controller tracks it,
// and the body responds to thrust, drag and wind.
package aircraft

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	longestTick = 25 * time.Millisecond
	// A new aircraft has been switched on for long enough to be ready to fly.
	warmUp = time.Minute
)

// firmwareModel is everything that differs between PX4 and ArduPilot.
type firmwareModel interface {
	firmwareTraits() traits
	defaults() []param
	defaultStreams() []stream
	tuning() tuning
	boot()
	modeName() string

	// watch runs the failsafes, once a tick.
	watch()
	obey(command) common.MAV_RESULT
	selectMode(name string) (exists bool)
	takeSticks()
	sticksMoved()
	followSetpoints()
	startOrbit()
	pauseFlight()
	// flyer reports who is in control, ignoring failsafes.
	flyer() Flyer
	isReturning() bool
	// rtlSteps returns the path and speed of an RTL commanded now.
	rtlSteps() (steps []step, speedMPS float64)
	// fenceAllowsLaunch is the pre-arm fence check. It reports a failure to the GCS.
	fenceAllowsLaunch() bool
	armingChanged()
	isStation(system uint8, kind common.MAV_TYPE) bool

	// report builds a telemetry message, or nil when the firmware stays silent.
	report(id uint32) message.Message
	canStream(id uint32) common.MAV_RESULT
	missionItems() []item
	planChanged(kind common.MAV_MISSION_TYPE, oldCount int)
}

// traits are a firmware's measured behaviours that no parameter changes.
type traits struct {
	lowDrag, highDrag drag
	gains             gains
	gps               gpsTiming

	spoolUp      time.Duration // from arming to lift-off
	landDetected time.Duration // from touchdown
	disarms      time.Duration // from touchdown
	bootSilence  time.Duration
	bootPosition time.Duration

	bytewiseParams      bool
	planIDs             bool
	acceptsAnyComponent bool // it accepts commands addressed to any component ID
	announcesModes      bool // a change of mode sends an extra heartbeat

	amslFrame, aboveHomeFrame common.MAV_FRAME
}

// Aircraft is one simulated vehicle with its pilot and ground station.
type Aircraft struct {
	spec     Spec
	firmware firmwareModel
	traits   traits
	params   params

	now, bootedAt time.Duration

	body      body
	pack      pack
	estimator estimator
	nav       navigator
	link      link
	station   station
	pilot     pilot
	program   program
	sensors   sensors

	home      geo.Vec
	homeM     float64 // its height, which changes when it is reset on other ground
	mission   []Waypoint
	stops     map[int]Stop
	fence     []Shape
	rally     []Waypoint
	plans     [3]plan
	downloads []cursor
	routes    routes

	armed       bool
	flying      bool // the land detector's state, which lags a touchdown
	onGround    time.Duration
	failsafe    string
	cancelled   int
	skippedLand bool
	missionDone bool
	exhausted   bool
	struck      bool
}

// New returns a disarmed aircraft at home, ready to fly. It panics on an
// unknown Firmware.
func New(spec Spec) *Aircraft {
	spec.SystemID = cmp.Or(spec.SystemID, 1)
	a := &Aircraft{spec: spec, bootedAt: -warmUp, pack: newPack(spec.Battery), pilot: pilot{channels: IdleChannels}}
	a.station = station{encoder: wire.Encoder{System: stationSystem, Component: stationComponent}, alive: true}
	switch spec.Firmware {
	case PX4:
		a.firmware = &px4{Aircraft: a}
	case ArduPilot:
		a.firmware = &ardupilot{Aircraft: a}
	default:
		panic(fmt.Sprintf("aircraft: unknown firmware %q", spec.Firmware))
	}
	a.traits = a.firmware.firmwareTraits()
	a.params = newParams(a.firmware.defaults(), spec)
	a.body = newBody(spec.Airframe, a.traits, spec.Wind)
	a.body.ground = spec.Ground
	a.estimator = newEstimator(spec.Seed, a.traits.gps)
	a.nav = navigator{tuning: a.firmware.tuning(), gains: a.traits.gains}
	a.storeMission(spec.Mission, spec.Stops)
	a.UploadFence(spec.Fence)
	a.UploadRally(spec.Rally)
	a.boot()
	return a
}

func (a *Aircraft) boot() {
	a.link.restart(a.spec.SystemID)
	a.ForgetStreams()
	a.armed, a.flying, a.failsafe = false, false, ""
	a.nav.follow()
	a.firmware.boot()
}

// Step advances time.
func (a *Aircraft) Step(dt time.Duration) {
	for ; dt > 0; dt -= longestTick {
		a.tick(min(dt, longestTick))
	}
}

func (a *Aircraft) tick(dt time.Duration) {
	a.now += dt
	seconds := dt.Seconds()
	a.estimator.update(&a.body, dt)
	if a.running() {
		a.hearStation()
		a.runProgram()
		a.firmware.watch()
	}

	motorsOn := a.armed && !a.pack.flat && !a.struck
	var wanted thrust
	if motorsOn {
		wanted = a.nav.steer(a.estimator.state, a.body.dragAccel(), a.body.windAccel(), seconds)
	}
	if a.nav.dropKg > 0 {
		a.body.drop(clamp(a.spec.Airframe.PayloadKg-a.body.droppedKg, 0, a.nav.dropKg))
		a.nav.dropKg = 0
	}
	wasAirborne := a.body.airborne()
	a.body.move(wanted, seconds)
	if motorsOn && wasAirborne && !a.body.airborne() {
		a.detectStrike()
	}
	a.pack.supply(a.body.powerW(), seconds)
	a.exhausted = a.exhausted || a.pack.flat && a.body.airborne()
	a.detectLanding(dt)

	if a.running() {
		a.stream()
		a.repeatCounts()
	}
}

func (a *Aircraft) uptime() time.Duration { return a.now - a.bootedAt }
func (a *Aircraft) running() bool         { return a.uptime() >= 0 }

func (a *Aircraft) arm() {
	a.armed, a.missionDone, a.onGround = true, false, -a.traits.spoolUp
	a.nav.ref = reference{state: a.estimator.state}
	a.nav.jumpTo(0)
	a.firmware.armingChanged()
}

// resetHome puts home on the ground under the aircraft. Heights that were given above home move with it.
func (a *Aircraft) resetHome() {
	riseM := a.body.groundM - a.homeM
	a.home, a.homeM = a.estimator.position, a.body.groundM
	for _, points := range [...][]Waypoint{a.mission, a.rally} {
		for i := range points {
			points[i].HeightM += riseM
		}
	}
}

func (a *Aircraft) disarm() {
	if s := a.nav.current(); s.inMission && s.landing() && s.stage == 0 {
		a.missionDone, a.nav.item = true, 0
	}
	a.armed, a.flying, a.failsafe = false, false, ""
	a.nav.follow()
	a.firmware.armingChanged()
}

func (a *Aircraft) detectLanding(dt time.Duration) {
	switch {
	case !a.armed:
	case a.body.airborne():
		a.flying, a.onGround = true, 0
	default:
		a.onGround += dt
		a.flying = a.flying && a.onGround < a.traits.landDetected
		if a.onGround >= a.traits.disarms && !a.isAtStop() {
			a.disarm()
		}
	}
}

// fly replaces the navigator's steps. While disarmed, a mode change moves nothing.
// Only its mission takes it off again from a stop.
func (a *Aircraft) fly(steps ...step) {
	if !a.flying && a.nav.stage > 0 && len(steps) > 0 && !steps[0].inMission {
		steps = []step{{kind: idle}}
	}
	if a.armed {
		a.nav.follow(steps...)
		a.nav.delay(a.nav.gains.reactS)
	}
}

// nearestRally returns the nearest rally point that is allowed, or an infinite distance.
func (a *Aircraft) nearestRally(from geo.Vec, allowed func(Waypoint) bool) (rally Waypoint, distanceM float64) {
	distanceM = math.Inf(1)
	for _, point := range a.rally {
		if d := point.At.Sub(from).Len(); d < distanceM && allowed(point) {
			rally, distanceM = point, d
		}
	}
	return rally, distanceM
}

// Truth returns the simulator's true state.
func (a *Aircraft) Truth() Truth {
	t := Truth{
		Position: a.body.position, HeightM: a.body.heightM, GroundM: a.body.groundM, Struck: a.struck,
		Velocity: a.body.velocity, ClimbMPS: a.body.climbMPS, TiltMPS2: a.body.thrust.sideways,
		Armed: a.armed, Airborne: a.body.airborne(),
		Landing: a.body.airborne() && a.nav.current().landing(), TouchdownMPS: a.body.touchdownMPS,
		Mode: a.firmware.modeName(), Failsafe: a.failsafe, Cancelled: a.cancelled, SkippedLand: a.skippedLand, MissionDone: a.missionDone,
		Passed: min(max(a.nav.item-1, 0), len(a.mission)), AtStop: a.isAtStop(), DroppedKg: a.body.droppedKg,
		Exhausted: a.exhausted, Home: a.home, Flyer: a.firmware.flyer(),
	}
	if a.failsafe != "" && t.Flyer != BySticks {
		t.Flyer = ByFailsafe
	}
	a.showRoutes(&t)
	a.pack.showTruth(&t)
	return t
}
