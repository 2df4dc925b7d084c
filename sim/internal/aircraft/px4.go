package aircraft

import (
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// px4Mode is HEARTBEAT.custom_mode: a main mode, and above it a sub-mode.
type px4Mode uint32

const (
	px4Altitude px4Mode = 2 << 16
	px4Position px4Mode = 3 << 16
	px4Orbit    px4Mode = 3<<16 | 1<<24
	px4Offboard px4Mode = 6 << 16
	px4Hold     px4Mode = 4<<16 | 3<<24
	px4Mission  px4Mode = 4<<16 | 4<<24
	px4Return   px4Mode = 4<<16 | 5<<24
	px4Land     px4Mode = 4<<16 | 6<<24
	// px4Descend, the blind descent, is reported as Land.
	px4Descend = px4Land | 1
)

func (m px4Mode) reported() uint32 { return uint32(m &^ 1) }

var px4ModeNames = map[px4Mode]string{
	px4Altitude: "Altitude", px4Position: "Position", px4Offboard: "Offboard", px4Hold: "Hold",
	px4Mission: "Mission", px4Return: "Return", px4Land: "Land", px4Descend: "Descend", px4Orbit: "Orbit",
}

type px4 struct {
	*Aircraft
	px4Failsafes
	px4Repositions

	mode, intended px4Mode
	afterLanding   px4Mode // the mode that disarming restores
	target         Waypoint
	targetLands    bool

	eventSeq uint16
}

func (p *px4) boot() {
	*p = px4{Aircraft: p.Aircraft, mode: px4Hold, intended: px4Hold, afterLanding: px4Hold, eventSeq: 65533}
}

func (p *px4) modeName() string { return px4ModeNames[p.mode] }

func (p *px4) isStation(_ uint8, kind common.MAV_TYPE) bool { return kind == common.MAV_TYPE_GCS }

func (p *px4) armingChanged() {
	p.px4Failsafes = px4Failsafes{}
	if p.armed {
		p.event(eventArmed, logInfo)
		p.enter(px4Hold)
		p.intended = px4Hold
	} else {
		p.event(eventDisarmed, logInfo)
		p.mode, p.intended = p.afterLanding, p.afterLanding
	}
	if p.estimator.valid() && p.home.Sub(p.estimator.position).Len() > 2 {
		p.resetHome()
		p.MoveHome(p.home)
	}
}

func (p *px4) planChanged(kind common.MAV_MISSION_TYPE, _ int) {
	switch {
	case p.intended != px4Mission || !p.armed || kind == rallyPlan:
	case !p.checkMission():
		// No failsafe is raised, so this looks like a pilot's choice of Hold.
		p.event(eventMissionAbandoned, logErrorUnrecorded)
		p.intended, p.afterLanding = px4Hold, px4Hold
		p.settleMode()
	case kind == missionPlan && p.mode == px4Mission:
		p.enter(px4Mission)
	}
}

func (p *px4) fenceAllowsLaunch() bool { return p.checkMission() }

// checkMission refuses a waypoint outside the fence, even one already passed and
// whatever GF_ACTION is. The legs between waypoints are not checked.
func (p *px4) checkMission() bool {
	i := slices.IndexFunc(p.mission, p.outsideFence)
	if i < 0 && p.spec.LandsAt != nil && p.outsideFence(Waypoint{At: *p.spec.LandsAt}) {
		i = len(p.mission)
	}
	if i >= 0 {
		item := i + 2 // counted from one, after the take-off
		p.event(eventWaypointOutside, logError, uint8(item), uint8(item>>8))
	}
	return i < 0
}

func (p *px4) takeSticks() {
	p.event(eventStickOverride, logInfo)
	p.intend(px4Position)
}

// sticksMoved switches from an auto mode to Position, as COM_RC_OVERRIDE does by default.
func (p *px4) sticksMoved() {
	if p.flying && slices.Contains([]px4Mode{px4Hold, px4Mission, px4Return, px4Land}, p.mode) {
		p.takeSticks()
	}
}

func (p *px4) selectMode(name string) bool {
	for mode, known := range px4ModeNames {
		if known == name && mode != px4Descend {
			p.request(mode)
			return true
		}
	}
	return false
}

func (p *px4) startOrbit() { p.request(px4Orbit) }

func (p *px4) pauseFlight() {
	nan := float32(math.NaN())
	p.obey(command{MessageCommandInt: common.MessageCommandInt{Command: common.MAV_CMD_DO_REPOSITION, Param1: -1, Param2: 1, Param4: nan, X: noCoordinate, Y: noCoordinate, Z: nan}})
}

func (p *px4) flyer() Flyer {
	switch {
	case p.mode == px4Position, p.mode == px4Altitude, p.mode == px4Orbit && p.pilot.isSteering():
		return BySticks
	case p.mode == px4Orbit:
		return ByMode
	case p.mode == px4Offboard:
		return ByProgram
	}
	return ByAutopilot
}

func (p *px4) followSetpoints() { p.request(px4Offboard) }

func (p *px4) obey(c command) common.MAV_RESULT {
	p.statusDue = p.now // every command has the status published
	switch c.Command {
	case common.MAV_CMD_DO_SET_MODE:
		if p.spec.PX4v117 {
			p.acknowledge(c, accepted)
		}
		mode := px4Mode(c.Param2) << 16
		if c.Param2 == 4 {
			mode |= px4Mode(c.Param3) << 24
		}
		return p.request(mode)
	case common.MAV_CMD_MISSION_START:
		return p.request(px4Mission)
	case common.MAV_CMD_NAV_RETURN_TO_LAUNCH:
		return p.request(px4Return)
	case common.MAV_CMD_NAV_LAND: // lands in place: the coordinates are ignored
		return p.request(px4Land)
	case common.MAV_CMD_DO_REPOSITION:
		return p.reposition(c)
	case common.MAV_CMD_DO_CHANGE_SPEED:
		if c.Param2 > 0 { // asking for the default is accepted too, and does nothing
			p.setSpeed(float64(c.Param2))
		}
		return accepted
	}
	return unsupported
}

func (p *px4) setSpeed(mps float64) { p.nav.speedMPS = min(mps, p.params.get("MPC_XY_VEL_MAX")) }

func (p *px4) request(mode px4Mode) common.MAV_RESULT {
	switch {
	case px4ModeNames[mode] == "":
		return denied
	case mode == px4Land, mode == px4Altitude:
	case p.blind, p.failsafe == FailsafeWind && mode != px4Return,
		mode == px4Mission && (len(p.mission) == 0 || !p.checkMission()), mode == px4Offboard && !p.program.streaming:
		p.event(eventModeUnavailable, logRefusal, modeArguments(mode)...)
		return rejected
	}
	p.intend(mode)
	return accepted
}

// intend sets the user-intended mode. Any request, even for the current mode, overrides a failsafe.
func (p *px4) intend(mode px4Mode) {
	if p.failsafe != "" {
		p.event(eventOverridden, logInfo)
	}
	p.intended, p.action = mode, px4NoAction
	if mode != px4Land && mode != px4Return {
		p.afterLanding = mode
	}
	p.settleMode()
}

// stopPoint is where PX4 expects to stop. It takes no account of acceleration,
// so an aircraft that is speeding up overshoots and flies back.
func (p *px4) stopPoint() geo.Vec {
	v := p.estimator.velocity
	return p.estimator.position.Add(v.Scale(v.Len()/(2*p.nav.tuning.horizontal.accel) + 0.6))
}

func (p *px4) enter(mode px4Mode) {
	var back []step
	if mode == px4Return { // this depends on the mode that is being left
		back, _ = p.rtlSteps()
	}
	p.mode, p.nav.speedMPS = mode, 0
	stop := Waypoint{p.stopPoint(), p.estimator.heightM}
	switch mode {
	case px4Hold:
		p.fly(step{kind: goTo, to: stop})
		p.flyPending()
	case px4Mission:
		p.setSpeed(p.plannedMPS()) // unlike Copter, it repeats the last one
		p.fly(p.missionFrom(stop)...)
	case px4Return:
		p.fly(back...)
	case px4Land:
		p.fly(step{kind: goTo, height: land, to: stop})
	case px4Descend:
		p.fly(step{kind: drift, height: holdClimb, climbMPS: -p.params.get("MPC_LAND_SPEED"), blindLanding: true})
	case px4Altitude:
		p.fly(step{kind: drift, height: holdClimb})
	case px4Position, px4Offboard, px4Orbit:
		brakes := limits{accel: p.params.get("MPC_ACC_HOR_MAX"), jerk: p.params.get("MPC_JERK_MAX")}
		p.fly(step{kind: glide, height: holdClimb, brakes: brakes})
	}
}

func (p *px4) missionFrom(stop Waypoint) []step {
	if len(p.mission) == 0 {
		return []step{{kind: goTo, to: stop}}
	}
	over := Waypoint{p.landingPlace(), p.mission[len(p.mission)-1].HeightM}
	if p.nav.item > len(p.mission) {
		over.HeightM = stop.HeightM
	}
	steps := p.missionSteps(landingSteps(over)...)
	if first := steps[0]; first.kind == cruise && first.to.HeightM > stop.HeightM+1 {
		first.kind, first.to.At, first.thenMPS = goTo, stop.At, 0 // regain the mission's height first
		steps = append([]step{first}, steps...)
	}
	return steps
}

// steerByHand applies stick, setpoint or orbit velocities in modes that have no destination.
func (p *px4) steerByHand() {
	switch s := p.nav.current(); {
	case !p.armed:
	case p.mode == px4Offboard:
		s.velocity = p.program.setpoint
	case p.mode == px4Orbit:
		s.velocity = p.program.circle.velocityAt(p.estimator.position).Add(p.pilot.velocity)
	case p.mode == px4Position, p.mode == px4Altitude:
		p.steerBySticks()
	case p.mode != px4Descend:
		// In the other modes, the reported target goes stale.
		p.target, p.targetLands = s.to, s.landing()
	}
}
