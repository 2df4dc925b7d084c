package mavlink

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Event ids are hashes of their names, and so the same in every version.
const (
	px4EventFailsafeHold        = 30481910
	px4EventFailsafeAction      = 26528394
	px4EventFailsafeGeneric     = 31382480
	px4EventFailsafePosition    = 29547634
	px4EventFailsafeGenericHold = 21279712
	px4EventOverridden          = 17738815
	px4EventTrafficHold         = 18578544
	px4EventTrafficReturn       = 27441269
	px4EventTrafficLand         = 23921860
)

const (
	// An event and the mode that it announces arrive within this of each other.
	px4EventWindow = 3 * heartbeatPeriod / 2
	// Nothing marks the end of a hold for traffic.
	px4TrafficHoldTime = 10 * time.Second
)

// px4 learns of a failsafe from whichever comes first: an event, a mode that is not
// the intended one, or the 1 Hz heartbeat.
type px4 struct {
	critical   bool
	unintended bool
	event      Reading[struct{}]
	mode       flightMode
	traffic    Reading[Mode] // the mode that it chose to avoid another aircraft, which raises no failsafe
}

func (*px4) name() string { return "PX4" }

func (*px4) streams() []stream {
	return []stream{
		{id: idOf[*common.MessageCurrentMode](), rateHz: 5},
		{id: idOf[*common.MessageEstimatorStatus](), rateHz: 4},
		{id: idOf[*common.MessageWindCov](), rateHz: 1},
	}
}

var px4Params = paramList(px4BrakingParams, px4FenceParams, px4BatteryParams, px4ReturnParams, []string{
	"MPC_ACC_HOR", "MPC_XY_CRUISE", "MPC_XY_VEL_MAX", "MPC_Z_V_AUTO_UP", "MPC_Z_V_AUTO_DN", "MPC_LAND_SPEED", "MPC_LAND_ALT1",
}, px4FailsafeParams, px4ArmingParams, px4AuditParams)

func (*px4) params() []string { return px4Params }

func (*px4) paramValue(m *common.MessageParamValue) float64 {
	if m.ParamType == common.MAV_PARAM_TYPE_REAL32 {
		return float64(m.ParamValue)
	}
	return float64(int32(math.Float32bits(m.ParamValue))) // integers are copied bit for bit
}

func (*px4) interpret(p paramValues) Params {
	accelMPS2, topMPS := p.positive("MPC_ACC_HOR", 3), p.positive("MPC_XY_VEL_MAX", 12)
	cruiseMPS := min(p.positive("MPC_XY_CRUISE", 5), topMPS)
	return Params{
		CruiseMPS: cruiseMPS, MaxSpeedMPS: topMPS,
		ClimbMPS: p.positive("MPC_Z_V_AUTO_UP", 3), DescentMPS: p.positive("MPC_Z_V_AUTO_DN", 1.5),
		LandMPS: p.positive("MPC_LAND_SPEED", 0.7), SlowBelowM: p.or("MPC_LAND_ALT1", 10),
		AccelMPS2: accelMPS2, WaitsOnTrack: true, ReturnSetup: px4Returning(p, cruiseMPS), FailsafeSetup: px4FailsafeSetup(p),
		Brakes: px4Brakes(p), BatterySetup: px4BatterySetup(p), FenceSetup: px4FenceSetup(p),
	}
}

func (x *px4) decode(t *Telemetry, now time.Duration, m message.Message) {
	switch m := m.(type) {
	case *common.MessageHeartbeat:
		t.Status.set(now, Status{Armed: isArmed(m)})
		x.critical = isAlarmed(m)
		x.mode = px4Modes[px4ModeOf(m.CustomMode)]
	case *common.MessageCurrentMode:
		x.mode = px4Modes[px4ModeOf(m.CustomMode)]
		x.unintended = m.IntendedCustomMode != 0 && m.IntendedCustomMode != m.CustomMode
		t.Intended.set(now, px4Modes[px4ModeOf(m.IntendedCustomMode)].Mode)
	case *common.MessageEvent:
		x.decodeEvent(t, now, m)
	case *common.MessageEstimatorStatus:
		errorM := float64(m.PosHorizAccuracy)
		t.Estimator.set(now, Estimator{
			Valid: m.Flags&common.ESTIMATOR_POS_HORIZ_ABS != 0, TestRatio: float64(m.PosHorizRatio), VarianceM2: errorM * errorM,
		})
	case *common.MessageWindCov:
		t.decodeWind(now, geo.Vec{East: float64(m.WindY), North: float64(m.WindX)})
	}
	decodePX4Braking(t, now, m)
	x.updateStatus(t, now)
}

func (x *px4) decodeEvent(t *Telemetry, now time.Duration, m *common.MessageEvent) {
	// The cause follows the mode, the action and, in a timed hold, its length.
	const causeAt, causeInHoldAt, rcLoss, stationLoss = 5, 7, 1, 2
	failsafe := func(cause uint8) {
		x.event.set(now, struct{}{})
		if t.failsafeSigns.reason = reasonOther; cause == rcLoss || cause == stationLoss {
			t.failsafeSigns.reason = reasonLink
		}
	}
	switch m.Id {
	case px4EventFailsafeHold:
		failsafe(m.Arguments[causeInHoldAt])
	case px4EventFailsafeAction:
		failsafe(m.Arguments[causeAt])
	case px4EventFailsafeGeneric, px4EventFailsafeGenericHold, px4EventFailsafePosition:
		failsafe(0)
	case px4EventTrafficHold:
		x.traffic.set(now, ModeHold)
	case px4EventTrafficReturn:
		x.traffic.set(now, ModeReturn)
	case px4EventTrafficLand:
		x.traffic.set(now, ModeLand)
	case px4EventOverridden:
		*x = px4{mode: x.mode}
		t.Overridden.set(now, struct{}{})
	}
}

func (x *px4) updateStatus(t *Telemetry, now time.Duration) {
	t.enter(x.mode)
	status := &t.Status.Value
	_, announced := x.event.Fresh(now, px4EventWindow)
	if avoidedFor := now - x.traffic.At; status.Mode != x.traffic.Value && avoidedFor > px4EventWindow ||
		x.traffic.Value == ModeHold && avoidedFor > px4TrafficHoldTime {
		x.traffic.Known = false
	}
	status.Alarm = status.Armed && (x.critical || x.unintended || announced)
	status.Failsafe = status.Alarm || status.Armed && x.traffic.Known
	if !status.Alarm {
		t.failsafeSigns.reason = reasonUnknown
	}
}

// hold sends DO_REPOSITION with no coordinates. Selecting Hold mode would not stop a go-to, which already runs
// in that mode.
func (*px4) hold(v *Vehicle) message.Message {
	m := v.repositionCommand(Place{Height: geo.AMSL(unknown)}, true)
	m.X, m.Y = math.MaxInt32, math.MaxInt32
	return m
}

// holding checks the target and the speed, because Hold mode alone could also be a go-to.
func (*px4) holding(v *Vehicle, sentAt time.Duration) bool {
	motion := &v.Motion.Value
	speedMPS := motion.Velocity.Len()
	// A go-to with a nearby target looks like a stop, so the target must also have changed.
	if !v.Target.Since(sentAt) || v.targetChangedAt < sentAt && speedMPS >= 1 {
		return v.Motion.At > sentAt+time.Second && speedMPS < 1 && math.Abs(motion.ClimbMPS) < 0.5
	}
	// PX4 accepted the command at some time between sending and now, so both motions are tried.
	return v.isStopFrom(&v.heldFrom) || v.isStopFrom(motion)
}

// isStopFrom reports whether the target is one that PX4 would choose to stop a motion:
// straight ahead, and within braking distance.
func (t *Telemetry) isStopFrom(motion *Motion) bool {
	const slackM, spread = 4, 0.3
	target, heading := t.Target.Value, motion.Velocity.Unit()
	way := geo.Offset(motion.Point, target.Point)
	aheadM := min(max(way.Dot(heading), 0), 1.5*t.Params.StopM(motion.Velocity.Len()))
	return way.Sub(heading.Scale(aheadM)).Len() < slackM+spread*aheadM && math.Abs(float64(target.Height-motion.Height)) < slackM+1
}

func (*px4) setMode(v *Vehicle, mode Mode) message.Message {
	chosen := map[Mode]px4Mode{ModeMission: px4Mission, ModeReturn: px4Return, ModeLand: px4Land}[mode]
	return v.commandLong(common.MAV_CMD_DO_SET_MODE, float32(common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED), float32(chosen.main), float32(chosen.sub))
}

func (*px4) reposition(v *Vehicle, target Place) message.Message {
	return v.repositionCommand(target, true)
}

func (*px4) repositionMode() Mode { return ModeHold }
