package mavlink

import (
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

func packReport(voltageMV uint16, currentCA int16, percent int8) message.Message {
	m := &common.MessageBatteryStatus{CurrentBattery: currentCA, BatteryRemaining: percent}
	for i := range m.Voltages {
		m.Voltages[i] = math.MaxUint16
	}
	m.Voltages[0] = voltageMV
	return m
}

func TestAWildSampleJustAfterARealStepIsNotBelieved(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hear(packReport(16600, 100, 99), packReport(16000, 1500, 99))
	for _, m := range []message.Message{packReport(5000, 30000, 1), packReport(15800, 3000, 99), packReport(15800, 3000, 99)} {
		b.hear(m)
		pack := b.Battery().Value
		require.InDelta(t, 15.9, pack.VoltageV, 0.11)
		require.InDelta(t, 22.5, pack.CurrentA, 7.6)
		require.InDelta(t, 0.99, pack.Remaining, 1e-9)
	}
}

func TestAWildSampleCountsOnlyOnceTheNextAgrees(t *testing.T) {
	position := func(latE7 int32) message.Message {
		return &common.MessageGlobalPositionInt{Lat: 470_000_000 + latE7, Lon: 80_000_000, Vx: 1000}
	}
	fix := func(errorMM uint32) message.Message {
		return &common.MessageGpsRawInt{FixType: common.GPS_FIX_TYPE_3D_FIX, HAcc: errorMM}
	}
	for name, c := range map[string]struct {
		usual, wild message.Message
		shows       func(*Vehicle) bool
	}{
		"voltage":                {packReport(16000, 1500, 80), packReport(14500, 1500, 80), func(v *Vehicle) bool { return v.Battery().Value.VoltageV < 15 }},
		"current":                {packReport(16000, 1500, 80), packReport(16000, 3000, 80), func(v *Vehicle) bool { return v.Battery().Value.CurrentA > 20 }},
		"current with no sensor": {packReport(16000, -1, 80), packReport(16000, 1500, 80), func(v *Vehicle) bool { return v.Battery().Value.CurrentA > 0 }},
		"charge":                 {packReport(16000, 1500, 80), packReport(16000, 1500, 1), func(v *Vehicle) bool { return v.Battery().Value.Remaining < 0.5 }},
		"position":               {position(0), position(800), func(v *Vehicle) bool { return v.Motion.Value.Point.Lat() > 47 }},
		"position error":         {fix(500), fix(9000), func(v *Vehicle) bool { return v.GNSS.Value.ErrorM > 1 }},
		"wind":                   {&common.MessageWindCov{WindX: 4}, &common.MessageWindCov{WindX: 40}, func(v *Vehicle) bool { return v.Wind.Value.Len() > 5 }},
		"wind with no estimate":  {&common.MessageWindCov{}, &common.MessageWindCov{WindX: 40}, func(v *Vehicle) bool { return v.Wind.Known }},
	} {
		t.Run(name, func(t *testing.T) {
			b := pinned(common.MAV_AUTOPILOT_PX4)
			b.hear(position(0), c.usual)
			for _, m := range []message.Message{c.usual, c.wild, c.usual, c.wild} {
				b.wait(100 * time.Millisecond)
				b.hear(m)
				require.False(t, c.shows(b.Vehicle))
			}
			b.hear(c.wild)
			require.True(t, c.shows(b.Vehicle))
		})
	}
}

func TestAStepIsNotBorneOutByAWildSample(t *testing.T) {
	const stepped, wild = 1, 50
	for name, c := range map[string]struct {
		report func(steps int32) message.Message
		steps  func(*Vehicle) float64
	}{
		"position": {
			func(n int32) message.Message {
				return &common.MessageGlobalPositionInt{Lat: 470_000_000 + 1000*n, Lon: 80_000_000}
			},
			func(v *Vehicle) float64 { return (v.Motion.Value.Point.Lat() - 47) * 1e4 },
		},
		"position error": {
			func(n int32) message.Message {
				return &common.MessageGpsRawInt{FixType: common.GPS_FIX_TYPE_3D_FIX, HAcc: uint32(500 + 5000*n)}
			},
			func(v *Vehicle) float64 { return (v.GNSS.Value.ErrorM - 0.5) / 5 },
		},
		"wind": {
			func(n int32) message.Message { return &common.MessageWindCov{WindX: float32(1 + 4*n)} },
			func(v *Vehicle) float64 { return (v.Wind.Value.Len() - 1) / 4 },
		},
		"home": {
			func(n int32) message.Message {
				return &common.MessageHomePosition{Latitude: 470_000_000 + 1000*n, Longitude: 80_000_000}
			},
			func(v *Vehicle) float64 { return (v.Home.Value.Point.Lat() - 47) * 1e4 },
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := pinned(common.MAV_AUTOPILOT_PX4)
			b.hear(c.report(0), c.report(0), c.report(stepped), c.report(wild))
			require.InDelta(t, 0, c.steps(b.Vehicle), 0.01)
			b.hear(c.report(stepped))
			require.InDelta(t, stepped, c.steps(b.Vehicle), 0.01)

			b.hear(c.report(4), c.report(16), c.report(64))
			require.InDelta(t, 64, c.steps(b.Vehicle), 0.01, "a reading that goes on changing is still heard")
		})
	}
}

func TestAReportThatWasOvertakenUndoesNothing(t *testing.T) {
	const mission, land = 4<<16 | 4<<24, 4<<16 | 6<<24
	target := func(bootMS uint32, latE7 int32) message.Message {
		return &common.MessagePositionTargetGlobalInt{TimeBootMs: bootMS, LatInt: latE7, LonInt: 80_000_000}
	}
	staleBeat := &common.MessageHeartbeat{Type: common.MAV_TYPE_QUADROTOR, Autopilot: common.MAV_AUTOPILOT_PX4, CustomMode: mission}
	b := pinned(common.MAV_AUTOPILOT_PX4)
	b.hear(&common.MessageCurrentMode{CustomMode: mission})
	b.wait(time.Second)
	b.hear(target(9000, 480_000_000), &common.MessageCurrentMode{CustomMode: land}, target(8900, 470_000_000))
	b.Receive(b.now, wire.Frame{System: 1, Component: 1, Sequence: 250, Message: staleBeat}) // six before the others
	require.Equal(t, ModeLand, b.Status.Value.Mode)
	require.InDelta(t, 48, b.Target.Value.Point.Lat(), 0)

	b.hear(target(9100, 470_000_000), &common.MessageCurrentMode{CustomMode: mission})
	require.Equal(t, ModeMission, b.Status.Value.Mode)
	require.InDelta(t, 47, b.Target.Value.Point.Lat(), 0)
}

func TestAHeartbeatIsDoubtedOnlyOnALinkThatReordersPositions(t *testing.T) {
	const auto, brake = 3, 17
	beat := func(mode uint32) message.Message {
		return &common.MessageHeartbeat{Type: common.MAV_TYPE_QUADROTOR, Autopilot: common.MAV_AUTOPILOT_ARDUPILOTMEGA, CustomMode: mode}
	}
	for secondBootMS, want := range map[uint32]Mode{9400: ModeMission, 8600: ModeHold} {
		b := pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA)
		b.hear(&common.MessageGlobalPositionInt{TimeBootMs: 9000}, &common.MessageGlobalPositionInt{TimeBootMs: secondBootMS}, beat(auto), beat(brake))
		b.wait(400 * time.Millisecond)
		b.hear(beat(auto))
		require.Equal(t, want, b.Status.Value.Mode)

		b.wait(time.Second)
		b.hear(beat(auto))
		require.Equal(t, ModeMission, b.Status.Value.Mode, "a real change shows in the next heartbeat")
	}
}
