package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

const (
	// PX4 misses an answer that comes before it has begun to wait for one.
	armAnswerDelay = 100 * time.Millisecond
	// How long an arm authorisation is valid. Two-step arming needs time for the second press.
	armValidS, twoStepArmValidS = 1, 10

	// These must match Copter's Lua script, flightwarden-arming.lua.
	armScriptParam   = "FWA_ENABLE"
	armScriptEdits   = "FWA_EDITS"
	armScriptPayload = 46191 // MAVLink leaves the types of TUNNEL above 32767 to private use
	armScriptPeriod  = 500 * time.Millisecond
)

var (
	px4ArmingParams    = []string{"COM_ARM_AUTH_REQ", "COM_ARM_AUTH_ID", "COM_ARM_AUTH_MET"}
	copterArmingParams = []string{armScriptParam, "ARMING_CHECK", "ARMING_SKIPCHK"} // the last two up to 4.6, and from 4.7
)

// Verdict is the current result of the preflight checks.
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

// armingGate reports the verdict to an autopilot that is configured to ask for it. It never arms or disarms.
type armingGate struct {
	asked  Reading[struct{}]
	feedAt time.Duration
	// Copter does not announce uploads, so the script counts them. It ignores a verdict that does not echo the
	// current count.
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

// ServeArming answers PX4's arm authorisation request and sends the verdict to Copter's script. If it denies a
// request it returns the reason, because PX4 does not show that to the pilot.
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
		if answer.Result, answer.ResultParam2 = common.MAV_RESULT_ACCEPTED, armValidS; v.params.values["COM_ARM_AUTH_MET"] == 1 {
			answer.ResultParam2 = twoStepArmValidS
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
	GateSkipped   // Copter runs the script, but its auxiliary authorisation check is disabled
)

// ArmingGate derives the setting from the parameters read so far.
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
