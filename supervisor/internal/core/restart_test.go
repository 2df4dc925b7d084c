package core

import (
	"fmt"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/navigator"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
)

func newCore(t *testing.T) *Core {
	c, err := New(Options{Config: config.Default(), Files: &missions.Contents{}, Tree: policy.Shipped(), BuildsMaps: true})
	require.NoError(t, err)
	return c
}

// hover is a PX4 in a mission, as telemetry shows it.
type hover struct {
	disarmed, noPosition bool
	uptime               time.Duration
	latE7                int32
	packMV               uint16
}

func (h hover) feed(c *Core, d time.Duration) (events []Event) {
	beat := &common.MessageHeartbeat{Autopilot: common.MAV_AUTOPILOT_PX4, Type: common.MAV_TYPE_QUADROTOR, CustomMode: 4<<24 | 4<<16}
	if !h.disarmed {
		beat.BaseMode = common.MAV_MODE_FLAG_SAFETY_ARMED
	}
	for end := c.now + d; c.now < end; {
		messages := []message.Message{beat, &common.MessageExtendedSysState{LandedState: common.MAV_LANDED_STATE_IN_AIR}}
		if !h.noPosition {
			messages = append(messages, &common.MessageGlobalPositionInt{TimeBootMs: uint32((h.uptime + c.now).Milliseconds()), Lat: 47e7 + h.latE7, Lon: 8e7, Alt: 430e3, RelativeAlt: 30e3})
		}
		if h.packMV > 0 {
			messages = append(messages, &common.MessageSysStatus{VoltageBattery: h.packMV, CurrentBattery: -1, BatteryRemaining: -1})
		}
		var frames []wire.Frame
		for _, m := range messages {
			frames = append(frames, wire.Frame{System: 1, Component: 1, Message: m})
		}
		events = append(events, c.Step(Input{Now: c.now + 100*time.Millisecond, Frames: frames}).Events...)
	}
	return events
}

func TestARestartResumesOnlyTheSameFlight(t *testing.T) {
	first := newCore(t)
	hover{uptime: time.Minute}.feed(first, 5*time.Second)
	require.Equal(t, NoRestart, first.View().Restart)
	for name, c := range map[string]struct {
		hover
		want RestartState
	}{
		"the same flight":      {hover{uptime: 70 * time.Second}, RestartResumed},
		"landed":               {hover{uptime: 70 * time.Second, disarmed: true}, RestartDiscarded},
		"a rebooted autopilot": {hover{uptime: time.Second}, RestartDiscarded},
		"much later":           {hover{uptime: 10 * time.Minute}, RestartDiscarded},
		"too far away":         {hover{uptime: 70 * time.Second, latE7: 1e6}, RestartDiscarded},
		"no position yet":      {hover{noPosition: true}, RestartWaiting},
	} {
		next := newCore(t)
		require.NoError(t, next.Inherit(first.Bequest()))
		require.Equal(t, RestartWaiting, next.View().Restart)
		c.feed(next, 4*time.Second)
		require.Equal(t, c.want, next.View().Restart, name)
	}
}

func TestANewCoreLetsAFlownPackRestBeforeJudgingIt(t *testing.T) {
	parked := hover{disarmed: true, packMV: 29900} // seven cells overfull, or eight well used
	first, next := newCore(t), newCore(t)
	hover{packMV: 31000}.feed(first, 5*time.Second)
	parked.feed(first, 10*time.Second)
	require.NoError(t, next.Inherit(first.Bequest()))
	parked.feed(next, 100*time.Second)
	require.False(t, next.View().Situation.Notices.Has(notice.CellsInDoubt))
	parked.feed(next, 20*time.Second)
	require.True(t, next.View().Situation.Notices.Has(notice.CellsInDoubt))
}

func TestARestartThatWaitsTooLongSaysSoAndKeepsItsCheckpoint(t *testing.T) {
	first, next := newCore(t), newCore(t)
	hover{uptime: time.Minute}.feed(first, 5*time.Second)
	require.NoError(t, next.Inherit(first.Bequest()))
	require.Contains(t, fmt.Sprint(hover{noPosition: true}.feed(next, 8*time.Second)), "telemetry lost")
	require.JSONEq(t, string(first.Checkpoint()), string(next.Checkpoint()))
	hover{uptime: 70 * time.Second}.feed(next, 3*time.Second)
	require.Equal(t, RestartResumed, next.View().Restart)
}

// A planner that counted on such an RTL would choose one base while our legs flew to another.
func TestAnRTLThatWasGivenUpIsNotCountedOnAfterARestart(t *testing.T) {
	home := wire.Frame{System: 1, Component: 1, Message: &common.MessageHomePosition{Latitude: 47e7 + 1e4, Longitude: 8e7, Altitude: 400e3}}
	for _, givenUp := range []bool{false, true} {
		first, next := newCore(t), newCore(t)
		hover{uptime: time.Minute}.feed(first, 5*time.Second)
		first.navigator.Restore(first.now, navigator.Checkpoint{RTLGivenUp: givenUp}, authority.Unchanged)
		require.NoError(t, next.Inherit(first.Bequest()))
		later := hover{uptime: 70 * time.Second}
		later.feed(next, 3*time.Second)
		next.Step(Input{Now: next.now, Frames: []wire.Frame{home}})
		later.feed(next, 3*time.Second)
		require.Equal(t, !givenUp, next.assessor.AutopilotRTL.Chosen)
	}
}
