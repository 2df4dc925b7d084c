package mavlink

import (
	"math"
	"strings"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// The signs of a failsafe and the mode change it causes arrive within this time, in either order.
const copterOnsetWindow = 1200 * time.Millisecond

// arduPilot infers why the mode changed, because Copter does not report it. MAV_STATE is CRITICAL even for a
// failsafe that only warns, and stays normal on a fence breach.
type arduPilot struct {
	mode     Reading[uint32] // At is when it was entered
	onset    Reading[failsafeReason]
	critical bool
	breached bool
	failsafe bool
}

func (*arduPilot) name() string { return "ArduPilot" }

func (*arduPilot) streams() []stream {
	return append([]stream{
		{id: idOf[*ardupilotmega.MessageEkfStatusReport](), rateHz: 4},
		{id: idOf[*common.MessageFenceStatus](), rateHz: 2},
		{id: idOf[*common.MessageMissionCurrent](), rateHz: 2},
		{id: idOf[*ardupilotmega.MessageWind](), rateHz: 1},
	}, copterFenceStreams...)
}

var copterParams = paramList([]string{planeParam}, copterBrakingParams, copterFenceParams, copterBatteryParams, copterReturnParams, []string{
	// Up to Copter 4.6, in centimetres.
	"WPNAV_SPEED", "WPNAV_SPEED_UP", "WPNAV_SPEED_DN", "WPNAV_ACCEL", "LAND_SPEED", "LAND_SPEED_HIGH", "LAND_ALT_LOW",
	// From Copter 4.7, in metres.
	"WP_SPD", "WP_SPD_UP", "WP_SPD_DN", "WP_ACC", "LAND_SPD_MS", "LAND_SPD_HIGH_MS", "LAND_ALT_LOW_M",
}, copterFailsafeParams, copterStationParams, []string{clockSourcesParam}, copterArmingParams, copterAuditParams)

func (*arduPilot) params() []string { return copterParams }

func (*arduPilot) paramValue(m *common.MessageParamValue) float64 { return float64(m.ParamValue) }

// metric reads a parameter under its 4.7 name or its older one. Zero means "not set".
func (p paramValues) metric(inMetres, inCentimetres string, fallback float64) float64 {
	return p.positive(inMetres, p.positive(inCentimetres, 100*fallback)/100)
}

func (*arduPilot) interpret(p paramValues) Params {
	cruiseMPS := p.metric("WP_SPD", "WPNAV_SPEED", 10)
	return Params{
		CruiseMPS: cruiseMPS, MaxSpeedMPS: math.Inf(1),
		ClimbMPS:   p.metric("WP_SPD_UP", "WPNAV_SPEED_UP", 2.5),
		DescentMPS: p.metric("LAND_SPD_HIGH_MS", "LAND_SPEED_HIGH", p.metric("WP_SPD_DN", "WPNAV_SPEED_DN", 1.5)),
		LandMPS:    p.metric("LAND_SPD_MS", "LAND_SPEED", 0.5), SlowBelowM: p.metric("LAND_ALT_LOW_M", "LAND_ALT_LOW", 10),
		ReturnSetup: copterReturn(p, cruiseMPS), FailsafeSetup: copterFailsafeSetup(p),
		AccelMPS2: p.metric("WP_ACC", "WPNAV_ACCEL", 2.5),
		Brakes:    copterBrakes(p), BatterySetup: copterBatterySetup(p), FenceSetup: copterFenceSetup(p),
		clockIgnoresGNSS: int(p.or(clockSourcesParam, clockFromGNSS))&clockFromGNSS == 0,
	}
}

func (x *arduPilot) decode(t *Telemetry, now time.Duration, m message.Message) {
	switch m := m.(type) {
	case *common.MessageHeartbeat:
		if !x.mode.Known || m.CustomMode != x.mode.Value {
			x.failsafe, t.failsafeSigns.reason = false, reasonUnknown
			x.mode.set(now, m.CustomMode)
		}
		x.raise(now, &x.critical, isAlarmed(m), reasonUnknown)
		t.Status.set(now, Status{Armed: isArmed(m)})
	case *common.MessageFenceStatus:
		x.raise(now, &x.breached, m.BreachStatus != 0, reasonOther)
	case *common.MessageStatustext:
		// The only sign of a second failsafe while the status is still critical.
		if reason := copterFailsafeText(m.Text); reason != reasonUnknown {
			x.noteOnset(now, reason)
		}
		switch m.Text {
		case "GCS Failsafe - Continuing Pilot Control":
			t.Skipped.set(now, t.Params.stationLossMode)
		case "GCS Failsafe": // one that brakes changes no mode if Copter is already in Brake
			x.failsafe = x.failsafe || t.Params.stationLossMode == ModeHold && t.Status.Value.Mode == ModeHold
		}
	case *ardupilotmega.MessageEkfStatusReport:
		// The report's "variance" is a test ratio; the filter's covariance is not sent.
		t.Estimator.set(now, Estimator{
			Valid: m.Flags&ardupilotmega.EKF_POS_HORIZ_ABS != 0, TestRatio: float64(m.PosHorizVariance), VarianceM2: unknown,
		})
	case *ardupilotmega.MessageWind:
		// Without drag parameters, the EKF reports 0 in any wind.
		sin, cos := math.Sincos(float64(m.Direction) * math.Pi / 180)
		t.decodeWind(now, geo.Vec{East: sin, North: cos}.Scale(-float64(m.Speed)))
	}
	decodeCopterFence(t, now, m)
	x.updateStatus(t)
}

func (x *arduPilot) raise(now time.Duration, flag *bool, raised bool, reason failsafeReason) {
	if raised && !*flag {
		x.noteOnset(now, reason)
	}
	*flag = raised
}

func (x *arduPilot) noteOnset(now time.Duration, reason failsafeReason) {
	if earlier, recent := x.onset.Fresh(now, copterOnsetWindow); recent {
		reason = max(reason, earlier)
	}
	x.onset.set(now, reason)
}

// copterFailsafeText returns the reason in a text that announces a failsafe's action.
func copterFailsafeText(text string) failsafeReason {
	switch text = strings.ToLower(text); {
	case !strings.Contains(text, "failsafe"), strings.Contains(text, "cleared"), strings.Contains(text, "continuing"):
		return reasonUnknown
	case strings.HasPrefix(text, "gcs failsafe"), strings.HasPrefix(text, "radio failsafe"):
		return reasonLink
	}
	return reasonOther
}

func (x *arduPilot) updateStatus(t *Telemetry) {
	t.enter(copterModes[x.mode.Value])
	status := &t.Status.Value
	canBeFailsafe := status.Mode == ModeReturn || status.Mode == ModeLand || status.Mode == ModeHold && (x.breached || t.Params.brakes)
	// A failsafe onset explains at most one mode change, or adds its reason to the active failsafe. A fence breach
	// with the Brake action causes no mode change if Copter is already in Brake.
	brakedAgain := status.Mode == ModeHold && x.breached && t.Params.fenceBrakes
	if x.onset.Known && (x.failsafe || brakedAgain || canBeFailsafe && (x.onset.At-x.mode.At).Abs() < copterOnsetWindow) {
		x.failsafe, x.onset.Known = true, false
		t.failsafeSigns.reason = max(t.failsafeSigns.reason, x.onset.Value)
	}
	// Copter can be set to stay in avoidance once the traffic has gone, and then only hovers.
	status.Failsafe, status.Alarm = x.failsafe || status.Mode == ModeAvoid && x.critical, x.critical
	if status.Mode == ModeMission && t.Plan.isReturn(t.Plan.Current) {
		status.Mode = ModeReturn // an RTL mission item is flown in Auto
	}
}

func (x *arduPilot) hold(v *Vehicle) message.Message { return x.setMode(v, ModeHold) }

func (*arduPilot) holding(*Vehicle, time.Duration) bool { return true }

func (*arduPilot) setMode(v *Vehicle, mode Mode) message.Message {
	custom := map[Mode]float32{ModeHold: copterBrake, ModeMission: copterAuto, ModeReturn: copterRTL, ModeLand: copterLand}[mode]
	return v.commandLong(common.MAV_CMD_DO_SET_MODE, float32(common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED), custom)
}

// reposition asks for a change of mode only when it needs one, so that a later leg
// cannot take the aircraft from a pilot who has just moved the switch.
func (*arduPilot) reposition(v *Vehicle, target Place) message.Message {
	if target.Height == 0 {
		target.Height = 0.01 // exactly zero is refused
	}
	return v.repositionCommand(target, v.Status.Value.Mode != ModeGuided)
}

func (*arduPilot) repositionMode() Mode { return ModeGuided }
