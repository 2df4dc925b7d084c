// Package authority decides whether a flight command may be sent. The order of rank
// is pilot, autopilot failsafe, supervisor, mission; docs/authority.md gives the rules
// that the A-numbers here refer to.
package authority

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	inhibitAboveUS = 1700
	// A failsafe that has hovered for this long is not going to escalate.
	failsafeHoldTime = 10 * time.Second
	// The speed in m/s, and acceleration in m/s², below which the aircraft has stopped.
	stopped = 1
	// In a strong wind a hold never settles, and waiting for it only spends energy.
	settleTimeout = 12 * time.Second
	// By this time after a return begins, the planner has priced it.
	returnPricedAfter = 500 * time.Millisecond
)

// Refusal says why a command may not be sent. The empty Refusal allows it.
type Refusal string

// The refusals.
const (
	Allowed         Refusal = ""
	Observing       Refusal = "A1: authority is observe"
	Inhibited       Refusal = "A1: the RC switch inhibits commands"
	NotOurs         Refusal = "A2: not known to be our multicopter"
	NotFlying       Refusal = "A2: not armed and in the air"
	Stale           Refusal = "A2: telemetry is stale"
	NotHeldByUs     Refusal = "A3: we did not hold this mission"
	NotInMission    Refusal = "A3: speed is changed only in a mission"
	PilotFlying     Refusal = "A4: the pilot is flying"
	OtherProgram    Refusal = "A4: another program was flying"
	TakenOver       Refusal = "A5: taken over"
	ModeUnexplained Refusal = "A5: the mode changed and we do not yet know why"
	Failsafe        Refusal = "A6: the autopilot's failsafe is acting"
	SetsOffFailsafe Refusal = "A6: leaving this mode would set off a failsafe"
	NotNavigable    Refusal = "A9: the position is unfit to navigate on"
	NotVetted       Refusal = "A9: the path is not known to be legal"
	NotStopped      Refusal = "A9: the aircraft has not stopped"
	LandingNow      Refusal = "A13: the aircraft is landing"
	TakingOffNow    Refusal = "A13: the aircraft is taking off"
	AnotherReturn   Refusal = "A13: someone else's return is under way"
)

// Gate is the only way for a flight command to reach the aircraft.
type Gate struct {
	cfg       *config.Config
	vehicle   *mavlink.Vehicle
	situation *assess.Situation
	inhibited bool
	flight
}

// NewGate returns the gate to a vehicle.
func NewGate(cfg *config.Config, vehicle *mavlink.Vehicle, situation *assess.Situation) *Gate {
	return &Gate{cfg: cfg, vehicle: vehicle, situation: situation}
}

// Send sends a command if every rule allows it. Attempts count from 0, and each passes
// the rules again.
func (g *Gate) Send(now time.Duration, command mavlink.Command, intent cause.Intent, attempt int) Refusal {
	refusal := g.Standing(now, intent)
	if refusal == Allowed {
		refusal = g.vet(now, command, attempt)
	}
	if refusal == Allowed {
		g.vehicle.Send(command, attempt >= 2)
		g.noteSent(now, command, intent)
	}
	return refusal
}

// Standing returns why we may not act on an intent at all, or Allowed.
func (g *Gate) Standing(now time.Duration, intent cause.Intent) Refusal {
	v, s := g.vehicle, g.situation
	status := v.Status.Value
	othersReturn := status.Mode == mavlink.ModeReturn && (!g.Ours() || status.Failsafe)

	switch {
	case g.cfg.Authority != config.Command:
		return Observing
	case g.inhibited:
		return Inhibited
	case !v.Commandable():
		return NotOurs
	case !s.Flying:
		return NotFlying
	case !s.StatusFresh || (!s.PositionFresh && intent.Cause != cause.PositionLost):
		return Stale
	case status.Mode == mavlink.ModeManual:
		return PilotFlying
	case g.muting.muted.Has(intent.Cause):
		return TakenOver
	case g.control.owner == Undecided:
		return ModeUnexplained
	case s.Landing:
		return LandingNow
	case s.TakingOff && intent.Action != cause.Land && intent.Cause != cause.Ceiling:
		return TakingOffNow
	case g.setsOffWorse(intent):
		return SetsOffFailsafe
	case othersReturn && g.mayReplaceReturn(now, intent):
		return Allowed
	case status.Failsafe && othersReturn, g.isFailsafeActing(now):
		return Failsafe
	case othersReturn && !cause.Airspace.Has(intent.Cause) && s.Causes&^g.muting.muted&(cause.Airspace|1<<cause.IllegalReturn|1<<cause.ReturnToNoLand) == 0:
		return AnotherReturn
	}
	return Allowed
}

// setsOffWorse reports whether any command would set off a failsafe that does more harm than
// flying on. The fence is worth a return or a landing, but a hold that might have been resumed is not.
func (g *Gate) setsOffWorse(intent cause.Intent) bool {
	atFence := g.situation.Causes&cause.Airspace != 0
	switch g.vehicle.LeavingSetsOff() {
	case mavlink.FailsafeStopsMotors:
		return true
	case mavlink.FailsafeLands:
		return intent.Action > cause.Slow && intent.Action < cause.Land && !atFence
	case mavlink.FailsafeReturns:
		return intent.Action == cause.Hold && !atFence
	}
	return false
}

// mayReplaceReturn holds the cases in which we replace even a failsafe's return, once it has been priced (A6).
func (g *Gate) mayReplaceReturn(now time.Duration, intent cause.Intent) bool {
	s := g.situation
	hasBetterWay := intent.Action >= cause.Divert || !s.AutopilotRTL.Chosen && s.Return.Legal() && s.Return.Within(s.LikelyLeftS)
	fallsShort := now-g.modeAt >= returnPricedAfter && !s.AutopilotRTL.Affordable && hasBetterWay
	// Over its site, the RTL's price is the descent. With no more than that left, it cannot be given time to hover.
	lingers := s.Lingering && (!g.isFailsafeActing(now) || s.LikelyLeftS <= s.AutopilotRTL.MostS)
	return intent.Action >= cause.Return && (fallsShort || lingers || (s.Causes &^ g.muting.muted).Has(cause.FailsafeDetour))
}

// vet holds the rules that depend on the command itself.
func (g *Gate) vet(now time.Duration, command mavlink.Command, attempt int) Refusal {
	s, status := g.situation, g.vehicle.Status.Value
	switch command.Verb {
	case mavlink.Hold, mavlink.Land:
		return Allowed
	case mavlink.SlowDown, mavlink.SpeedUp:
		if status.Mode != mavlink.ModeMission {
			return NotInMission
		}
		return Allowed
	}
	switch {
	case !s.Navigable():
		return NotNavigable
	case command.Verb == mavlink.Return && !s.AutopilotRTL.IsUsable():
		return NotVetted
	case command.Verb == mavlink.Return:
		return Allowed
	case g.Foreign():
		return OtherProgram
	case command.Verb == mavlink.Resume && (!g.order.heldMission || status.Failsafe || g.vehicle.Params.RestartsMission):
		return NotHeldByUs
	case command.Verb == mavlink.Resume:
		return Allowed
	case !s.MayFlyTo(command.Target):
		return NotVetted
	case attempt == 0 && !g.Stopped(now):
		return NotStopped
	}
	return Allowed
}

// Stopped reports whether a leg may start from here.
func (g *Gate) Stopped(now time.Duration) bool {
	motion := &g.situation.Motion
	// One that flies into the wind is not being carried by it. After a gale, PX4 first goes back to where it was blown off.
	fliesUpwind := motion.Velocity.Dot(g.situation.Wind.Unit()) < -2*stopped
	heldLong := g.Ours() && g.order.Verb == mavlink.Hold && now-g.order.sentAt > settleTimeout && !fliesUpwind
	if target, fresh := g.vehicle.Target.Fresh(now, echoTime); fresh && heldLong {
		// One that is making its way back to where it was held, or braking as it passes there, will yet stop.
		closingMPS := motion.Velocity.Dot(geo.Offset(motion.Point, target.Point).Unit())
		heldLong = closingMPS < stopped && -motion.Acceleration.Dot(motion.Velocity.Unit()) < stopped
	}
	// Acceleration counts too: an aircraft that is turning back passes through zero speed.
	return heldLong || max(motion.Velocity.Len(), math.Abs(motion.ClimbMPS), motion.Acceleration.Len()) < stopped
}

// readSwitch keeps the switch's last known position while RC is lost.
func (g *Gate) readSwitch() (moved bool) {
	if g.cfg.InhibitChannel == 0 {
		return false
	}
	us := g.vehicle.RadioUS.Value[g.cfg.InhibitChannel-1]
	if inhibited := us > inhibitAboveUS; us != 0 && inhibited != g.inhibited {
		g.inhibited = inhibited
		return true
	}
	return false
}
