package mavlink

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// A custom mode holds the main mode in its third byte and the sub-mode in its fourth.
const (
	px4MainAuto     = 4
	px4MainOffboard = 6

	px4Takeoff  = 2
	px4Hold     = 3
	px4Mission  = 4
	px4Return   = 5
	px4Land     = 6
	px4PrecLand = 9
)

// Event ids are hashes of their names, and so the same in every version.
const (
	px4EventFailsafeHold     = 30481910
	px4EventFailsafeAction   = 26528394
	px4EventFailsafeGeneric  = 31382480
	px4EventFailsafePosition = 29547634
	px4EventOverridden       = 17738815
)

// px4 learns of a failsafe from whichever comes first: an event, a mode that is not
// the intended one, or the 1 Hz heartbeat.
type px4 struct {
	critical   bool
	unintended bool
	event      Reading[struct{}]
}

func (*px4) name() string { return "PX4" }

func (*px4) streams() []stream {
	return []stream{
		{id: idOf[*common.MessageCurrentMode](), rateHz: 5},
		{id: idOf[*common.MessageEstimatorStatus](), rateHz: 4},
		{id: idOf[*common.MessageWindCov](), rateHz: 1},
	}
}

var px4Params = paramList(px4BrakingParams, px4FenceParams, px4BatteryParams, []string{
	"MPC_ACC_HOR", "MPC_XY_CRUISE", "MPC_XY_VEL_MAX", "MPC_Z_V_AUTO_UP", "MPC_Z_V_AUTO_DN", "MPC_LAND_SPEED", "MPC_LAND_ALT1",
	"RTL_RETURN_ALT", "RTL_LAND_DELAY", "RTL_TYPE",
}, px4AuditParams)

func (*px4) params() []string { return px4Params }

func (*px4) paramValue(m *common.MessageParamValue) float64 {
	if m.ParamType == common.MAV_PARAM_TYPE_REAL32 {
		return float64(m.ParamValue)
	}
	return float64(int32(math.Float32bits(m.ParamValue))) // integers are copied bit for bit
}

func (*px4) performance(p paramValues) Performance {
	accelMPS2, topMPS := p.positive("MPC_ACC_HOR", 3), p.positive("MPC_XY_VEL_MAX", 12)
	cruiseMPS := min(p.positive("MPC_XY_CRUISE", 5), topMPS)
	return Performance{
		CruiseMPS: cruiseMPS, ReturnMPS: cruiseMPS, MaxSpeedMPS: topMPS,
		ClimbMPS: p.positive("MPC_Z_V_AUTO_UP", 3), DescentMPS: p.positive("MPC_Z_V_AUTO_DN", 1.5),
		LandMPS: p.positive("MPC_LAND_SPEED", 0.7), SlowBelowM: p.or("MPC_LAND_ALT1", 10),
		ReturnHeight: geo.AboveHome(p.or("RTL_RETURN_ALT", 30)), LoiterS: p.positive("RTL_LAND_DELAY", 0),
		AccelMPS2: accelMPS2, ResumesAfterFailsafe: true,
		Brakes: px4Brakes(p), BatterySetup: px4BatterySetup(p), FenceSetup: px4FenceSetup(p),
	}
}

func (x *px4) decode(t *Telemetry, now time.Duration, m message.Message) {
	status := &t.Status.Value
	switch m := m.(type) {
	case *common.MessageHeartbeat:
		t.Status.set(now, Status{Armed: isArmed(m), Mode: px4Mode(m.CustomMode)})
		x.critical = isAlarmed(m)
	case *common.MessageCurrentMode:
		status.Mode = px4Mode(m.CustomMode)
		x.unintended = m.IntendedCustomMode != 0 && m.IntendedCustomMode != m.CustomMode
	case *common.MessageEvent:
		switch m.Id {
		case px4EventFailsafeHold, px4EventFailsafeAction, px4EventFailsafeGeneric, px4EventFailsafePosition:
			x.event.set(now, struct{}{})
		case px4EventOverridden:
			*x = px4{}
			t.Overridden.set(now, struct{}{})
		}
	case *common.MessageEstimatorStatus:
		errorM := float64(m.PosHorizAccuracy)
		t.Estimator.set(now, Estimator{
			Valid: m.Flags&common.ESTIMATOR_POS_HORIZ_ABS != 0, TestRatio: float64(m.PosHorizRatio), VarianceM2: errorM * errorM,
		})
	case *common.MessageWindCov:
		if wind := (geo.Vec{East: float64(m.WindY), North: float64(m.WindX)}); wind.Len() > 0 {
			t.Wind.set(now, wind)
		}
	}
	_, announced := x.event.Fresh(now, 3*heartbeatPeriod/2)
	status.Failsafe = status.Armed && (x.critical || x.unintended || announced)
	status.Alarm = status.Failsafe
}

func px4Mode(custom uint32) Mode {
	main, sub := custom>>16&0xff, custom>>24
	switch {
	case main == px4MainOffboard:
		return ModeGuided
	case main != px4MainAuto:
		return ModeManual
	}
	switch sub {
	case px4Takeoff:
		return ModeTakeoff
	case px4Hold:
		return ModeHold
	case px4Mission:
		return ModeMission
	case px4Return:
		return ModeReturn
	case px4Land, px4PrecLand:
		return ModeLand
	}
	return ModeManual
}

func (*px4) sendsItemsInAnyOrder() bool { return false }

// hold is a reposition to nowhere. Selecting Hold mode would not stop a go-to, which
// already runs in that mode.
func (*px4) hold(v *Vehicle) message.Message {
	m := v.repositionCommand(Place{Height: geo.AMSL(unknown)}, true)
	m.X, m.Y = math.MaxInt32, math.MaxInt32
	return m
}

// holding needs more than the mode, for the same reason.
func (*px4) holding(t *Telemetry, sentAt time.Duration) bool {
	motion, p := t.Motion.Value, t.Performance
	speedMPS := motion.Velocity.Len()
	// A go-to whose target is near looks like a stop, but has not changed it.
	if !t.Target.Since(sentAt) || t.targetChangedAt < sentAt && speedMPS >= 1 {
		return t.Motion.At > sentAt+time.Second && speedMPS < 1 && math.Abs(motion.ClimbMPS) < 0.5
	}
	const slackM = 5
	stopM := p.StopM(speedMPS)
	return geo.DistanceM(motion.Point, t.Target.Value.Point) < 1.5*stopM+slackM &&
		math.Abs(float64(t.Target.Value.Height-motion.Height)) < slackM
}

func (*px4) setMode(v *Vehicle, mode Mode) message.Message {
	sub := map[Mode]float32{ModeMission: px4Mission, ModeReturn: px4Return, ModeLand: px4Land}[mode]
	return v.commandLong(common.MAV_CMD_DO_SET_MODE, float32(common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED), px4MainAuto, sub)
}

func (*px4) reposition(v *Vehicle, target Place) message.Message {
	return v.repositionCommand(target, true)
}

func (*px4) repositionMode() Mode { return ModeHold }

func (*px4) ownReturn(t *Telemetry, p paramValues, from Place) (Place, bool) {
	over := t.Home.Value
	if rally, distanceM := t.nearestRally(from.Point); distanceM < geo.DistanceM(from.Point, over.Point) {
		over = rally
	}
	over.Height = max(from.Height, t.Performance.ReturnHeight.Over(over.Height))
	// Other return types may follow the mission, and a negative delay hovers for ever.
	return over, p.or("RTL_TYPE", 0) == 0 && p.or("RTL_LAND_DELAY", 0) >= 0
}
