package aircraft

import (
	"slices"
	"time"
)

// px4Action is what a failsafe does, by severity, numbered as its events number it.
type px4Action uint8

const (
	px4NoAction  px4Action = 0
	px4DoHold    px4Action = 5
	px4DoReturn  px4Action = 6
	px4DoLand    px4Action = 7
	px4DoDescend px4Action = 8
	px4Terminate px4Action = 10
)

// px4Reason is a failsafe's cause, numbered as its events number it.
type px4Reason uint8

const (
	px4Generic          px4Reason = 0
	px4RCLost           px4Reason = 1
	px4StationLost      px4Reason = 2
	px4BatteryCritical  px4Reason = 4
	px4BatteryEmergency px4Reason = 5
)

// What the values of each parameter select.
var (
	px4Actions          = map[int]px4Action{2: px4DoHold, 3: px4DoReturn, 4: px4Terminate, 5: px4DoLand}                  // GF_ACTION, COM_WIND_MAX_ACT
	px4LinkActions      = map[int]px4Action{1: px4DoHold, 2: px4DoReturn, 3: px4DoLand, 5: px4Terminate, 6: px4Terminate} // NAV_DLL_ACT, NAV_RCL_ACT
	px4CriticalActions  = map[int]px4Action{1: px4DoReturn, 2: px4DoLand, 3: px4DoReturn}                                 // COM_LOW_BAT_ACT
	px4EmergencyActions = map[int]px4Action{1: px4DoReturn, 2: px4DoLand, 3: px4DoLand}
)

// px4Failsafes are edge-triggered, so a cancelled one does not fire again while its cause lasts.
type px4Failsafes struct {
	action    px4Action
	cause     string
	reason    px4Reason
	holding   bool
	holdUntil time.Duration

	blind, stationLost, breached, windy bool
	withoutStation, withoutRC           bool // in a mode that is not exempt
	px4Battery
	nextCheck time.Duration
}

// began stores a condition and reports its rising edge.
func began(was *bool, is bool) bool {
	fresh := is && !*was
	*was = is
	return fresh
}

func (p *px4) watch() {
	const checkEvery = 200 * time.Millisecond
	p.publishStatus()
	p.watchPosition()
	p.watchLinks()
	if p.now >= p.nextCheck {
		p.nextCheck = p.now + checkEvery
		p.watchStation()
		p.watchBattery()
		p.watchFence()
		p.watchWind()
	}
	if p.holding && p.now >= p.holdUntil {
		p.holding = false
		if p.action != px4NoAction {
			p.announceAction()
		}
	}
	p.settleMode()
	p.steerByHand()
}

func (p *px4) watchPosition() {
	lost := p.estimator.failsafe() || p.estimator.accuracyM() > p.params.get("COM_POS_FS_EPH")
	if began(&p.blind, lost) && p.armed {
		p.event(eventPositionFailsafe, logFailsafe, modeArguments(p.intended, uint8(px4DoDescend))...)
	}
}

func (p *px4) watchStation() {
	const heartbeatLastsS = 2.3 // the GCS counts as connected this long, before COM_DL_LOSS_T starts
	wasLost := p.stationLost
	if began(&p.stationLost, p.station.silentFor(p.params.get("COM_DL_LOSS_T")+heartbeatLastsS, p.now)) {
		p.event(eventStationLost, logWarning)
	} else if wasLost && !p.stationLost {
		p.event(eventStationRegained, logInfo)
	}
}

// watchLinks also fires on entering a non-exempt mode, however long ago the link was lost.
func (p *px4) watchLinks() {
	exempt := p.spec.PX4v117 && p.isExempt("COM_DLL_EXCEPT")
	if began(&p.withoutStation, p.stationLost && !exempt) {
		p.raise(FailsafeGroundStation, px4StationLost, px4LinkActions[p.params.choice("NAV_DLL_ACT")])
	}
	if began(&p.withoutRC, p.pilot.lost && !p.isExempt("COM_RCL_EXCEPT")) {
		p.raise(FailsafeRC, px4RCLost, px4LinkActions[p.params.choice("NAV_RCL_ACT")])
	}
}

func (p *px4) isExempt(exceptions string) bool {
	const mission, otherAutoModes, offboard = 1, 2, 4
	bit := 0
	switch p.intended {
	case px4Mission:
		bit = mission
	case px4Hold, px4Return, px4Land, px4Orbit:
		bit = otherAutoModes
	case px4Offboard:
		bit = offboard
	}
	return p.params.choice(exceptions)&bit != 0
}

func (p *px4) outsideFence(w Waypoint) bool {
	if limit := p.params.get("GF_MAX_HOR_DIST"); limit > 0 && w.At.Sub(p.home).Len() > limit {
		return true
	}
	if limit := p.params.get("GF_MAX_VER_DIST"); limit > 0 && w.HeightM > limit {
		return true
	}
	// PX4 stores a shape that home itself breaches, but never enforces it.
	return slices.ContainsFunc(p.fence, func(s Shape) bool { return s.forbids(w.At) && !s.forbids(p.home) })
}

func (p *px4) watchFence() {
	at := Waypoint{p.estimator.position, p.estimator.heightM}
	if p.params.choice("GF_PREDICT") != 0 {
		at.At = p.stopPoint()
	}
	if !began(&p.breached, p.flying && !p.blind && p.outsideFence(at)) {
		return
	}
	const latencyS = 0.24 // a fence action has more latency than a command
	action := px4Actions[p.params.choice("GF_ACTION")]
	if action != px4NoAction {
		p.nav.delay(latencyS)
	}
	if p.raise(FailsafeFence, px4Generic, action) && p.mode == px4Hold {
		p.fly(step{kind: goTo, to: at}) // back to where the breach was noticed, just outside
	}
}

func (p *px4) watchWind() {
	limit := p.params.get("COM_WIND_MAX")
	if began(&p.windy, p.spec.WindEstimate && limit > 0 && p.estimator.wind.Len() > limit) {
		p.raise(FailsafeWind, px4Generic, px4Actions[p.params.choice("COM_WIND_MAX_ACT")])
	}
}

// raise starts a failsafe, unless one as severe is acting or the aircraft is
// landing by request.
func (p *px4) raise(cause string, reason px4Reason, action px4Action) bool {
	if !p.armed || action <= p.action || p.intended == px4Land && action < px4DoLand {
		return false
	}
	if action == px4Terminate {
		p.disarm()
		return true
	}
	delayS := p.params.get("COM_FAIL_ACT_T")
	p.cause, p.reason = cause, reason
	wasHolding := p.holding && p.action != px4NoAction
	p.action = action
	p.holding = action > px4DoHold && delayS > 0 && p.mode != px4Return && p.mode.reported() != uint32(px4Land)
	if p.holding && !wasHolding {
		p.holdUntil = p.now + time.Duration(delayS*float64(time.Second))
	}
	switch {
	case !p.holding:
		p.announceAction()
	case reason == px4Generic:
		p.event(eventGenericHold, logFailsafe, modeArguments(p.intended, uint8(action), uint8(delayS))...)
	default:
		p.event(eventFailsafeHold, logFailsafe, modeArguments(p.intended, uint8(action), uint8(delayS), 0, uint8(reason))...)
	}
	p.settleMode()
	return true
}

func (p *px4) announceAction() {
	id := uint32(eventFailsafeAction)
	if p.reason == px4Generic {
		id = eventGenericFailsafe
	}
	p.event(id, logFailsafe, modeArguments(p.intended, uint8(p.action), uint8(p.reason))...)
}

// settleMode enters the intended mode, or the failsafe's. Re-entering the current mode does nothing,
// so selecting Hold does not stop a reposition.
func (p *px4) settleMode() {
	mode := p.intended
	p.failsafe = p.cause
	switch {
	case p.blind && p.armed && mode != px4Altitude:
		p.failsafe = FailsafePosition
		if mode == px4Position && p.action == px4NoAction {
			mode = px4Altitude
		} else {
			mode = px4Descend
		}
	case p.action == px4NoAction:
		p.failsafe = ""
	case p.action == px4DoHold, p.holding:
		mode = px4Hold
	case p.action == px4DoReturn:
		mode = px4Return
	default:
		mode = px4Land
	}
	if mode != p.mode {
		p.enter(mode)
	}
}

// batteryFailsafe acts on a new warning level: 1 is low, then critical and emergency.
func (p *px4) batteryFailsafe(level int) {
	switch choice := p.params.choice("COM_LOW_BAT_ACT"); level {
	case 1:
		p.event(eventBatteryLow, logWarning)
	case 2:
		p.raise(FailsafeBattery, px4BatteryCritical, px4CriticalActions[choice])
	case 3:
		p.raise(FailsafeBattery, px4BatteryEmergency, px4EmergencyActions[choice])
	}
}
