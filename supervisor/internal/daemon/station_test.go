package daemon

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

func fromStation(ms ...message.Message) []wire.Frame {
	encoder, data := wire.Encoder{System: 255, Component: 190}, []byte(nil)
	for _, m := range ms {
		data = encoder.Append(data, m)
	}
	return new(wire.Scanner).Scan(nil, data)
}

func paramSet(name string, value float32) *common.MessageParamSet {
	return &common.MessageParamSet{TargetSystem: puppetSystem, TargetComponent: mavlink.Component, ParamId: name, ParamValue: value, ParamType: common.MAV_PARAM_TYPE_REAL32}
}

func (h *harness) ask(ms ...message.Message) []wire.Frame {
	h.events <- link.Event{Frames: fromStation(ms...)}
	synctest.Wait()
	return h.pass(2 * puppetPeriod)
}

// askAndWait returns as soon as there is an echo. The puppet sends no heartbeat on request.
func (h *harness) askAndWait(set *common.MessageParamSet) []wire.Frame {
	sent := h.ask(set)
	for i := 0; i < 10 && len(messages[*common.MessageParamValue](sent)) == 0; i++ {
		sent = append(sent, h.pass(puppetPeriod)...)
	}
	return sent
}

func (h *harness) requireSet(name string, value, echo float32, says string) {
	h.Helper()
	sent := h.askAndWait(paramSet(name, value))
	values := messages[*common.MessageParamValue](sent)
	require.Len(h, values, 1)
	require.Equal(h, name, values[0].ParamId)
	require.Equal(h, echo, values[0].ParamValue)
	require.Equal(h, 1, timesSaid(sent, says), "%s", h.logged())
}

func (h *harness) readParam(name string) float32 {
	h.Helper()
	values := messages[*common.MessageParamValue](h.ask(&common.MessageParamRequestRead{TargetSystem: puppetSystem, ParamId: name, ParamIndex: -1}))
	require.Len(h, values, 1)
	return values[0].ParamValue
}

func (h *harness) restart() []wire.Frame {
	if h.stop != nil {
		require.NoError(h, h.stop())
	}
	h.start()
	return h.pass(4 * time.Second)
}

func (h *harness) reload() {
	h.hangups <- syscall.SIGHUP
	h.pass(6 * time.Second)
}

func TestParametersAreListedAtARadiosPaceAndOnlyWhenWeAreAsked(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.restart()
		forFleet, forAutopilot, notOurs := paramSet("FW_BUFFER_M", 20), paramSet("FW_BUFFER_M", 20), paramSet("RTL_ALT", 20)
		forFleet.TargetSystem, forAutopilot.TargetComponent, notOurs.TargetComponent = 0, 1, 0
		sent := h.ask(forFleet, forAutopilot, notOurs,
			&common.MessageParamRequestList{TargetSystem: puppetSystem + 1}, &common.MessageParamRequestList{TargetSystem: puppetSystem, TargetComponent: 1},
			&common.MessageParamRequestRead{TargetSystem: puppetSystem, ParamIndex: 900})
		require.Empty(t, messages[*common.MessageParamValue](sent))
		require.Empty(t, messages[*common.MessageStatustext](sent))

		sent = h.ask(slices.Repeat([]message.Message{&common.MessageParamRequestList{TargetSystem: puppetSystem}}, 50)...)
		require.LessOrEqual(t, len(messages[*common.MessageParamValue](sent)), 3)
		values := messages[*common.MessageParamValue](append(sent, h.pass(3*time.Second)...))
		require.Len(t, values, len(config.Parameters())+1)
		for i, value := range values {
			require.EqualValues(t, i, value.ParamIndex)
			require.Len(t, values, int(value.ParamCount))
		}
		require.Equal(t, values[2:3], messages[*common.MessageParamValue](h.ask(&common.MessageParamRequestRead{TargetSystem: puppetSystem, ParamIndex: 2})))
		require.Less(t, timesSaid(h.ask(slices.Repeat([]message.Message{paramSet("FW_NONE", 1)}, 200)...), "FW_NONE is not a parameter"), 20)
	})
}

func TestARefusedSetEchoesTheOldValueAndSaysWhy(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Authority = config.Observe
		h.cfg.Tree = h.write("idle.xml", `<root BTCPP_format="4"><BehaviorTree ID="idle"><ExecuteMission/></BehaviorTree></root>`)
		h.restart()
		h.requireSet("FW_BUFFER_M", 501, 10, "Refused: FW_BUFFER_M must be 1 to 500")
		h.requireSet("FW_BUFFER_M", float32(math.NaN()), 10, "must be 1 to 500")
		h.requireSet("FW_SLOW_ERR_M", 5, 3, "Refused: FW_HOLD_ERR_M must be above FW_SLOW_ERR_M")
		h.requireSet("FW_AUTHORITY", 1, 0, "needs a proven tree")
		integer := paramSet("FW_RESERVE_S", math.Float32frombits(60))
		integer.ParamType = common.MAV_PARAM_TYPE_INT32
		require.Equal(t, 1, timesSaid(h.askAndWait(integer), "must be sent as REAL32"))

		time.Sleep(3 * time.Second)
		h.requireSet("FW_BUFFER_M", 20, 10, "autopilot not heard")
		require.NoFileExists(t, filepath.Join(h.cfg.StateDir, changesName))
	})
}

func TestInFlightOnlyObserveIsAcceptedAndItHoldsAtOnce(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.restart()
		h.armed = true // and no heartbeat has said so yet
		h.requireSet("FW_BUFFER_M", 20, 10, "FW_BUFFER_M while armed")
		h.requireSet("FW_DRILL", 1, 0, "FW_DRILL while armed")
		h.requireSet("FW_AUTHORITY", 0, 0, "FW_AUTHORITY set to observe")
		h.requireSet("FW_AUTHORITY", 1, 0, "FW_AUTHORITY while armed")
		sent := h.flyAtFence()
		require.Zero(t, holds(sent))
		require.Equal(t, 1, timesSaid(sent, "would hold"))
		h.land()
		h.requireSet("FW_AUTHORITY", 0, 0, "FW_AUTHORITY set to observe")
		h.reload()
		require.Zero(t, h.readParam("FW_AUTHORITY"), "set on the ground, the next core inherits it")
		h.restart()
		require.Zero(t, h.readParam("FW_AUTHORITY"))
		h.requireExactReplay(h.records()[0])
	})
}

func TestObserveCancelsAWaitingChangeToCommand(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.restart()
		h.ask(paramSet("FW_AUTHORITY", 1), paramSet("FW_AUTHORITY", 0))
		h.pass(time.Second)
		require.Zero(t, h.readParam("FW_AUTHORITY"))
	})
}

// The ceiling is copied into the map, and a handover builds a core from an earlier config.
func TestAChangeHoldsForAFlightArmedAMomentLater(t *testing.T) {
	for _, wait := range []time.Duration{0, 8 * time.Second} {
		testDaemon(t, func(h *harness) {
			h.restart()
			h.hangups <- syscall.SIGHUP
			h.pass(time.Second)
			h.requireSet("FW_CEILING_M", 25, 25, "FW_CEILING_M set to 25, was 0")
			h.pass(wait)
			h.armed = true
			require.Positive(t, holds(h.pass(2*time.Second)), "the puppet flies at 30 m")
			require.NoError(t, h.stop())
			events := h.requireExactReplay(h.records()[0])
			require.True(t, slices.ContainsFunc(events, func(e core.Event) bool { return e.Cause == "ceiling" }))
		})
	}
}

func TestChangesLastUntilTheConfigChangesThatKey(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.restart()
		h.requireSet("FW_BUFFER_M", 20, 20, "set to 20")
		h.requireSet("FW_RETURN_FACTOR", 1.7, 1.7, "set to 1.7")
		h.restart()
		h.reload()
		require.EqualValues(t, 20, h.readParam("FW_BUFFER_M"))
		h.requireSet("FW_RESERVE_S", 45, 45, "set to 45")
		require.Subset(t, h.daemon.current.settings(), []web.Setting{
			{Key: "fence.buffer_m", Value: "20", Source: config.FromGroundStation}, {Key: "energy.reserve", Value: "45s", Source: config.FromGroundStation},
		})

		h.cfg.Fence.BufferM = 12
		h.reload()
		require.EqualValues(t, 12, h.readParam("FW_BUFFER_M"))
		h.cfg.Fence.BufferM = 10
		h.restart()
		require.EqualValues(t, 10, h.readParam("FW_BUFFER_M"), "a dropped change does not come back")
		require.Equal(t, 1.7, h.daemon.current.view.Config.Energy.ReturnFactor)

		h.cfg.GroundStation.AllowChanges = false
		h.reload()
		h.requireSet("FW_RETURN_FACTOR", 2, 1.3, "allow_changes is false")
		require.NoFileExists(t, filepath.Join(h.cfg.StateDir, changesName))
	})
}

func TestADamagedFileOfChangesMeansObserve(t *testing.T) {
	testDaemon(t, func(h *harness) {
		require.NoError(t, os.WriteFile(filepath.Join(h.cfg.StateDir, changesName), []byte(`{"version":1,"chan`), 0o600))
		require.Equal(t, 1, timesSaid(h.restart(), "Saved parameters damaged"))
		h.requireSet("FW_BUFFER_M", 20, 20, "set to 20")
		h.restart()
		require.Zero(t, h.readParam("FW_AUTHORITY"))
		h.requireSet("FW_AUTHORITY", 1, 1, "set to command")
		require.Positive(t, holds(h.flyAtFence()))
	})
}

func TestADamagedFileOfChangesIsAWarningUntilAuthorityIsSet(t *testing.T) {
	testDaemon(t, func(h *harness) {
		require.NoError(t, os.WriteFile(filepath.Join(h.cfg.StateDir, changesName), []byte("{"), 0o600))
		h.restart()
		h.requireSet("FW_BUFFER_M", 20, 20, "set to 20")
		require.Contains(t, h.warnings(), "parameters.json was damaged")
		h.requireSet("FW_AUTHORITY", 1, 1, "set to command")
		require.NotContains(t, h.warnings(), "damaged")
	})
}

func TestAnUnsignedStationMayTightenWhatTheConfigGivesButNotLoosenIt(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Authority, h.cfg.Fence.CeilingM, h.cfg.Fence.BufferM = config.Observe, 100, 20
		given, err := h.load()
		require.NoError(t, err)
		h.startWith(given.WithSources(config.Sources{"authority": config.FromFile}))
		h.pass(4 * time.Second)
		h.requireSet("FW_AUTHORITY", 1, 0, "Refused: config limits FW_AUTHORITY to 0")
		h.requireSet("FW_CEILING_M", 0, 100, "Refused: config limits FW_CEILING_M to 100")
		h.requireSet("FW_CEILING_M", 101, 100, "Refused")
		h.requireSet("FW_BUFFER_M", 19, 20, "Refused")
		h.requireSet("FW_CEILING_M", 60, 60, "set to 60")
		h.requireSet("FW_CEILING_M", 100, 100, "set to 100")
		h.requireSet("FW_MAX_WIND_MPS", 12, 12, "set to 12") // the config leaves it open
		require.NoError(t, h.stop())
		h.requireExactReplay(h.records()[0])
	})
}

func TestAStoredChangeBeyondTheConfigIsDropped(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Fence.CeilingM = 100
		stored := `{"version":1,"changes":[{"key":"fence.ceiling_m","value":0,"over":100}]}`
		require.NoError(t, os.WriteFile(filepath.Join(h.cfg.StateDir, changesName), []byte(stored), 0o600))
		require.Equal(t, 1, timesSaid(h.restart(), "Config overrules"))
		require.EqualValues(t, 100, h.readParam("FW_CEILING_M"))
	})
}

func TestAuthorityLoweredInFlightOutlastsARestartButNotTheFlight(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.restart()
		h.armed = true
		h.pass(5 * time.Second)
		h.requireSet("FW_AUTHORITY", 0, 0, "observe until disarmed")
		h.restart()
		require.Zero(t, holds(h.flyAtFence()))
		require.Equal(t, 1, timesSaid(h.land(), "FW_AUTHORITY is back to command"))
		require.Positive(t, holds(h.flyAtFence()))
		require.NoFileExists(t, filepath.Join(h.cfg.StateDir, changesName))
	})
}
