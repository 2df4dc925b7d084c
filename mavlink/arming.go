package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

const (
	// PX4 misses an answer that comes before it has begun to wait for one.
	armAnswerDelay = 100 * time.Millisecond
	// Leave to arm lasts this long, or for the second press of a two-step arming.
	armLeaveS, twoStepArmLeaveS = 1, 10

	// These are agreed with the script for Copter, flightwarden-arming.lua.
	armScriptParam   = "FWA_ENABLE"
	armScriptEdits   = "FWA_EDITS"
	armScriptPayload = 46191 // MAVLink leaves the types of TUNNEL above 32767 to private use
	armScriptPeriod  = 500 * time.Millisecond
)

var (
	px4ArmingParams    = []string{"COM_ARM_AUTH_REQ", "COM_ARM_AUTH_ID", "COM_ARM_AUTH_MET"}
	copterArmingParams = []string{armScriptParam, "ARMING_CHECK", "ARMING_SKIPCHK"} // the last two up to 4.6, and from 4.7
)

// Verdict is what the checks before flight say of the aircraft as it stands.
type Verdict uint8

// The verdicts.
const (
	Checking Verdict = iota
	Go
	NoGo
)

// Clearance is a verdict, with the chief reason for a no-go.
type Clearance struct {
	Verdict Verdict
	Reason  string
}

// refusal returns the line that says why the aircraft may not arm, or "" if it may.
func (c Clearance) refusal() string {
	switch c.Verdict {
	case Go:
		return ""
	case NoGo:
		return "NO-GO: " + c.Reason
	}
	return "WAIT: flightwarden is still checking"
}

// armingGate gives the verdict to an autopilot whose operator has set it to ask. It never arms or disarms.
type armingGate struct {
	asked  Reading[struct{}]
	feedAt time.Duration
	// Copter gives no sign of an upload, so the script counts them. It takes no verdict that does not echo its count.
	edits uint8
}

func (g *armingGate) hear(v *Vehicle, now time.Duration, m *common.MessageCommandLong) {
	// A request to another system is for another authoriser.
	if m.Command == common.MAV_CMD_ARM_AUTHORIZATION_REQUEST && m.TargetSystem == v.System && !g.asked.Known {
		g.asked.set(now, struct{}{})
	}
}

func (g *armingGate) hearEdits(v *Vehicle, now time.Duration, m *common.MessageNamedValueFloat) {
	if m.Name == armScriptEdits && uint8(m.Value) != g.edits {
		g.edits = uint8(m.Value)
		v.downloads.readAllAgain(now)
	}
}

// ServeArming answers PX4's request for leave to arm, and keeps Copter's script informed. It
// returns the reason if it refused a request, since PX4 does not tell the pilot.
func (v *Vehicle) ServeArming(now time.Duration, c Clearance) (refusal string) {
	g := &v.arming
	if v.IsPlanChanging() {
		c = Clearance{Verdict: Checking}
	}
	if _, hasScript := v.params.values[armScriptParam]; hasScript && !v.Status.Value.Armed && !v.encoder.V1 && now >= g.feedAt {
		g.feedAt = now + armScriptPeriod
		m := common.MessageTunnel{TargetSystem: v.System, TargetComponent: v.component, PayloadType: armScriptPayload}
		m.Payload[0], m.Payload[1] = uint8(c.Verdict), g.edits
		m.PayloadLength = uint8(2 + copy(m.Payload[2:], c.refusal()))
		v.send(&m)
	}
	if !g.asked.Known || now-g.asked.At < armAnswerDelay {
		return ""
	}
	g.asked.Known = false
	answer := common.MessageCommandAck{Command: common.MAV_CMD_ARM_AUTHORIZATION_REQUEST, TargetSystem: v.System, TargetComponent: v.component}
	switch c.Verdict {
	case Go:
		if answer.Result, answer.ResultParam2 = common.MAV_RESULT_ACCEPTED, armLeaveS; v.params.values["COM_ARM_AUTH_MET"] == 1 {
			answer.ResultParam2 = twoStepArmLeaveS
		}
	case NoGo:
		answer.Result, answer.Progress = common.MAV_RESULT_DENIED, uint8(common.MAV_ARM_AUTH_DENIED_REASON_NONE)
	case Checking:
		answer.Result = common.MAV_RESULT_TEMPORARILY_REJECTED
	}
	v.send(&answer)
	return c.refusal()
}

// ArmingGate is whether the autopilot is set to ask us before it arms.
type ArmingGate uint8

// The settings.
const (
	GateOff ArmingGate = iota
	GateOn
	GateElsewhere // PX4 asks another system
	GateSkipped   // Copter has the script, and skips the check that it feeds
)

// ArmingGate goes by the parameters that have been read.
func (s *VehicleSnapshot) ArmingGate() ArmingGate {
	const allChecks, auxiliaryCheck = 1 << 0, 1 << 17
	p := paramValues(s.RawParams)
	switch {
	case p["COM_ARM_AUTH_REQ"] == 0 && p[armScriptParam] == 0:
		return GateOff
	case s.IsPX4() && p["COM_ARM_AUTH_ID"] != float64(s.System):
		return GateElsewhere
	case int(p["ARMING_SKIPCHK"])&auxiliaryCheck != 0, int(p.or("ARMING_CHECK", allChecks))&(allChecks|auxiliaryCheck) == 0:
		return GateSkipped
	}
	return GateOn
}
