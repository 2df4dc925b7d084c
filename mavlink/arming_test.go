package mavlink

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// copterBindings stands in for Copter, by its documentation of these calls. Each step prints the check's state.
const copterBindings = `
local now, inbox, armed, enabled, state = 0, {}, false, 1, "unset"
function millis() return now end
param = {add_table = function() return true end, add_param = function() return true end, get = function(_, name) return name == "MAV_SYSID" and 1 or nil end}
function Parameter() return {get = function() return enabled end} end
arming = {get_aux_auth_id = function() return 0 end, is_armed = function() return armed end,
  set_aux_auth_passed = function() state = "passed" end, set_aux_auth_failed = function(_, _, why) state = why end}
gcs = {send_named_float = function(_, name, value) print(name .. "=" .. value) end}
mavlink = {init = function() end, register_rx_msgid = function() end, receive_chan = function() return table.remove(inbox, 1) end}
local update = dofile("../config/package/flightwarden-arming.lua")
local function step(ms, message) now = now + ms; inbox[1] = message; update(); print(state) end
`

// asReceived returns our feed as Copter hands it to a script: a checksum, the header, and a whole payload.
func asReceived(t *testing.T, c Clearance, system, edits byte) string {
	b := pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
	b.hear(&common.MessageHeartbeat{Autopilot: common.MAV_AUTOPILOT_ARDUPILOTMEGA, Type: common.MAV_TYPE_QUADROTOR})
	b.ServeArming(0, c)
	require.Empty(t, sent[*common.MessageTunnel](b.wait(0)), "nothing is fed to a Copter with no script")
	b.hear(&common.MessageParamValue{ParamId: armScriptParam, ParamValue: 1}, &common.MessageNamedValueFloat{Name: armScriptEdits, Value: float32(edits)})
	b.downloads = downloads{} // as if the lists had been read again
	b.ServeArming(0, c)
	frame := b.Outgoing(nil)
	require.Len(t, sent[*common.MessageTunnel](new(wire.Scanner).Scan(nil, frame)), 1)
	frame[5] = system
	var text strings.Builder
	for _, char := range append(append([]byte{0, 0}, frame[:len(frame)-2]...), make([]byte, 133)...) {
		fmt.Fprintf(&text, `\%03d`, char)
	}
	return `"` + text.String() + `"`
}

func TestCoptersScriptFollowsTheVerdict(t *testing.T) {
	lua, err := exec.LookPath("lua5.3")
	if err != nil {
		t.Skip("no lua5.3 on PATH")
	}
	const unheard, waiting = "flightwarden not heard (FWA_ENABLE)", "WAIT: flightwarden is still checking"
	program, want := copterBindings, ""
	for _, step := range [][2]string{
		{"step(100)", unheard},
		{"step(100, " + asReceived(t, Clearance{}, 1, 0) + ")", waiting},
		{"step(100, " + asReceived(t, Clearance{NoGo, "mission breaks the fence"}, 1, 0) + ")", "NO-GO: mission breaks the fence"},
		{"step(100, " + asReceived(t, Clearance{Verdict: Go}, 2, 0) + ")", "NO-GO: mission breaks the fence"},
		{"step(100, " + asReceived(t, Clearance{Verdict: Go}, 1, 0) + ")", "passed"},
		{`step(100, ("\0"):rep(9) .. "\44" .. ("\0"):rep(20))`, waiting},
		{"step(100, " + asReceived(t, Clearance{Verdict: Go}, 1, 0) + ")", "FWA_EDITS=1\n" + waiting},
		{"step(100, " + asReceived(t, Clearance{Verdict: Go}, 1, 1) + ")", "passed"},
		{"step(3100)", unheard},
		{"enabled = 0; step(100)", "passed"},
		{"enabled, armed = 1, true; step(100)", "passed"},
		{"armed = false; step(4000)", "passed"},
		{"step(2000)", unheard},
	} {
		program, want = program+step[0]+"\n", want+step[1]+"\n"
	}
	got, err := exec.CommandContext(t.Context(), lua, "-e", program).CombinedOutput()
	require.NoError(t, err, "%s", got)
	require.Equal(t, want, string(got))
}

func TestTheArmingGateIsReadFromTheParameters(t *testing.T) {
	for _, c := range []struct {
		firmware string
		params   map[string]float64
		want     ArmingGate
	}{
		{"PX4", map[string]float64{"COM_ARM_AUTH_ID": 1}, GateOff},
		{"PX4", map[string]float64{"COM_ARM_AUTH_REQ": 1, "COM_ARM_AUTH_ID": 10}, GateElsewhere},
		{"PX4", map[string]float64{"COM_ARM_AUTH_REQ": 1, "COM_ARM_AUTH_ID": 1}, GateOn},
		{"ArduPilot", map[string]float64{"FWA_ENABLE": 0}, GateOff},
		{"ArduPilot", map[string]float64{"FWA_ENABLE": 1, "ARMING_CHECK": 1}, GateOn},
		{"ArduPilot", map[string]float64{"FWA_ENABLE": 1, "ARMING_CHECK": 8}, GateSkipped},
		{"ArduPilot", map[string]float64{"FWA_ENABLE": 1, "ARMING_SKIPCHK": -1}, GateSkipped},
	} {
		s := DefaultSnapshot(c.firmware)
		s.System, s.RawParams = 1, c.params
		require.Equal(t, c.want, s.ArmingGate(), c)
	}
}

func TestOnlyADateThatGNSSVouchesForIsKnown(t *testing.T) {
	date := time.Date(2026, time.June, 1, 12, 0, 0, 0, time.UTC)
	clock, fix := &common.MessageSystemTime{TimeUnixUsec: uint64(date.UnixMicro())}, common.MessageGpsRawInt{FixType: common.GPS_FIX_TYPE_3D_FIX}
	b := pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
	b.hear(clock)
	require.Zero(t, b.Date(b.now), "there is no fix")
	b.hear(&fix, clock)
	require.Equal(t, date, b.Date(b.now))
	b.hear(&common.MessageParamValue{ParamId: clockSourcesParam, ParamValue: 2})
	require.Zero(t, b.Date(b.now), "it takes its date from a ground station")

	b = pinned(common.MAV_AUTOPILOT_PX4)
	fix.TimeUsec = uint64(date.Add(48 * time.Hour).UnixMicro())
	b.hear(&fix, clock, clock)
	require.Zero(t, b.Date(b.now), "the receiver says otherwise")
}
