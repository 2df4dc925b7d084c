package daemon

import (
	"errors"
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/check"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

// passFit is pass for a puppet that is fit to fly, with or without a ground station.
func (h *harness) passFit(d time.Duration, withStation bool) (sent []wire.Frame) {
	station := wire.Encoder{System: 255, Component: 190}
	for ; d > 0; d -= time.Second {
		h.answers = append(h.answers, &common.MessageSysStatus{VoltageBattery: 16800, BatteryRemaining: 100},
			&common.MessageParamValue{ParamId: "MPC_XY_CRUISE", ParamValue: 5, ParamType: common.MAV_PARAM_TYPE_REAL32})
		if withStation {
			h.events <- link.Event{Frames: new(wire.Scanner).Scan(nil, station.Append(nil, &common.MessageHeartbeat{Type: common.MAV_TYPE_GCS}))}
		}
		sent = append(sent, h.pass(time.Second)...)
	}
	return sent
}

func requireVerdicts(t require.TestingT, sent []wire.Frame, wantGoes, wantNoGoes int, why string) {
	noGoes := timesSaid(sent, "NO-GO: ")
	goes := timesSaid(sent, "GO: ") - noGoes
	require.Equal(t, [2]int{wantGoes, wantNoGoes}, [2]int{goes, noGoes}, why)
}

func TestTheVerdictIsSentWhenItChangesAndNeverInFlight(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.start()
		requireVerdicts(h, h.passFit(20*time.Second, true), 1, 0, "once it has settled")
		requireVerdicts(h, slices.Concat(h.passFit(6*time.Second, false), h.passFit(6*time.Second, true)), 0, 0, "a short gap")
		sent := h.passFit(15*time.Second, false)
		requireVerdicts(h, sent, 0, 1, "a change")
		require.Equal(t, 1, timesSaid(sent, "NO-GO: no ground station heard"))

		first := h.daemon.current
		h.hangups <- syscall.SIGHUP
		requireVerdicts(h, h.passFit(15*time.Second, false), 0, 0, "a new core")
		require.NotSame(t, first, h.daemon.current)
		requireVerdicts(h, h.passFit(10*time.Second, true), 1, 0, "a line that the last core said too")

		h.armed = true
		requireVerdicts(h, h.passFit(40*time.Second, false), 0, 0, "in flight")
		h.armed = false
		requireVerdicts(h, h.passFit(30*time.Second, true), 0, 0, "the same as before the flight")

		require.NoError(t, h.stop())
		for _, record := range h.records() {
			h.requireExactReplay(record)
		}
	})
}

func TestCheckAsksTheDaemonOfItsStateDir(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Web.Listen, h.cfg.Link = "off", "serial://"+h.dir+"/tty:57600"
		lock, err := statedir.Lock(h.cfg.StateDir)
		require.NoError(t, err)
		defer lock.Close()
		h.start()
		expect := func(wantGo bool, says string) {
			given, err := h.load()
			require.NoError(t, err)
			done := make(chan preflight.Report, 1)
			go func() {
				list, _ := check.Run(h.Context(), given, preflight.Flight{}, check.MustConnect)
				done <- list
			}()
			h.passFit(12*time.Second, true)
			list := <-done
			require.Contains(t, fmt.Sprint(list.Findings), says)
			require.Equal(t, wantGo, list.Go, list.Findings)
		}
		expect(true, "through the running daemon")
		h.cfg.Fence.BufferM = 20
		expect(true, "daemon's own fence.buffer_m: 10")
		h.write("field.geojson", field+"\n")
		expect(false, "other zone, site or tree files")

		require.NoError(t, h.stop())
		given, err := h.load()
		require.NoError(t, err)
		list, err := check.Run(h.Context(), given, preflight.Flight{}, check.IfConnected)
		require.NoError(t, err)
		require.False(t, list.Go)
		require.Contains(t, fmt.Sprint(list.Findings), "does not answer")
	})
}

func TestCheckGivesTheReasonThatTheDaemonsLinkIsDown(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Web.Listen = "off"
		lock, err := statedir.Lock(h.cfg.StateDir)
		require.NoError(t, err)
		defer lock.Close()
		h.start()
		h.events <- link.Event{Down: errors.New("there is no such device")}
		given, err := h.load()
		require.NoError(t, err)
		list, err := check.Run(h.Context(), given, preflight.Flight{}, check.MustConnect)
		require.NoError(t, err)
		require.False(t, list.Go)
		require.Contains(t, fmt.Sprint(list.Findings), "there is no such device")
		h.daemon.inTurn(func() { require.Contains(t, h.daemon.statusLine(time.Now()), "there is no such device") })
	})
}

// askToArm returns the daemon's answers to PX4's request, and all that it sent.
func (h *harness) askToArm(authoriser uint8, withStation bool) (results []common.MAV_RESULT, sent []wire.Frame) {
	h.answers = append(h.answers, &common.MessageCommandLong{Command: common.MAV_CMD_ARM_AUTHORIZATION_REQUEST, TargetSystem: authoriser})
	sent = h.passFit(time.Second, withStation)
	for _, ack := range messages[*common.MessageCommandAck](sent) {
		results = append(results, ack.Result)
	}
	return results, sent
}

func TestPX4MayArmOnlyOnAGoForTheAircraftAsItStands(t *testing.T) {
	testDaemon(t, func(h *harness) {
		expect := func(want common.MAV_RESULT, withStation bool, says string) {
			results, sent := h.askToArm(puppetSystem, withStation)
			require.Equal(t, []common.MAV_RESULT{want}, results, says)
			require.Equal(t, want != common.MAV_RESULT_ACCEPTED, timesSaid(sent, says) > 0, says)
		}
		h.start()
		h.passFit(2*time.Second, true)
		expect(common.MAV_RESULT_TEMPORARILY_REJECTED, true, "WAIT: ")
		h.passFit(20*time.Second, true)
		expect(common.MAV_RESULT_ACCEPTED, true, "NO-GO")
		results, _ := h.askToArm(puppetSystem+1, true)
		require.Empty(t, results, "another authoriser was asked")

		h.passFit(30*time.Second, false)
		expect(common.MAV_RESULT_DENIED, false, "NO-GO: no ground station heard")
		h.passFit(5*time.Second, true)
		expect(common.MAV_RESULT_ACCEPTED, true, "NO-GO")

		h.answers = append(h.answers, &common.MessageMissionCurrent{}, &common.MessageMissionCurrent{MissionId: 7})
		expect(common.MAV_RESULT_TEMPORARILY_REJECTED, true, "WAIT: ")

		require.NoError(t, h.stop())
		h.requireExactReplay(h.records()[0])
	})
}
