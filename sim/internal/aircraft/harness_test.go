package aircraft

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	frame    = 50 * time.Millisecond
	homeAMSL = 489
)

var (
	testHome = geo.Place{Point: orb.Point{8.545594, 47.397742}, Height: homeAMSL}
	nan      = float32(math.NaN())
)

func north(m float64) geo.Vec { return geo.Vec{North: m} }

// northbound is a mission that is still in cruise long after any test is over.
func northbound(firmware Firmware, speedMPS float64) Spec {
	return Spec{Firmware: firmware, SpeedMPS: speedMPS, Mission: []Waypoint{{north(3000), 30}}}
}

// box is a wide field around home that ends top metres to the north.
func box(top float64) []geo.Vec {
	const south = -100
	return []geo.Vec{{East: -500, North: south}, {East: 500, North: south}, {East: 500, North: top}, {East: -500, North: top}}
}

// notched is a field whose first leg is cut, from edge metres to the north, by a
// notch 500 m deep. The northbound waypoint lies beyond the notch, and is legal.
func notched(edge float64) []geo.Vec {
	field := box(4000)
	notch := []geo.Vec{{East: 500, North: edge}, {East: -400, North: edge}, {East: -400, North: edge + 500}, {East: 500, North: edge + 500}}
	return slices.Insert(field, 2, notch...)
}

func forBoth(t *testing.T, test func(t *testing.T, firmware Firmware)) {
	for _, firmware := range []Firmware{PX4, ArduPilot} {
		t.Run(string(firmware), func(t *testing.T) { test(t, firmware) })
	}
}

// harness is a bare companion, 1/191, wired to an aircraft.
type harness struct {
	*Aircraft
	t       testing.TB
	encoder wire.Encoder
	scanner wire.Scanner
	inbox   []wire.Frame // since the last command or run
}

func newHarness(t testing.TB, spec Spec) *harness {
	spec.Home = testHome
	return &harness{Aircraft: New(spec), t: t, encoder: wire.Encoder{System: 1, Component: 191}}
}

// cruising is a harness that has settled into its first leg.
func cruising(t testing.TB, spec Spec) *harness {
	r := newHarness(t, spec)
	r.StartMission()
	r.until(func(s Truth) bool { return s.Position.Len() > 20*spec.SpeedMPS })
	return r
}

func (r *harness) listen() { r.inbox = r.scanner.Scan(r.inbox, r.Transmit(nil)) }

// run flies for a time and keeps what was heard.
func (r *harness) run(seconds float64) Truth {
	r.inbox = nil
	r.Step(time.Duration(seconds * float64(time.Second)))
	r.listen()
	return r.Truth()
}

// until flies until the condition holds, and returns the seconds that took.
func (r *harness) until(done func(Truth) bool) float64 {
	r.t.Helper()
	r.inbox = nil
	start := r.now
	for !done(r.Truth()) {
		if r.now-start > time.Hour {
			require.FailNow(r.t, "it never happened", "%+v", r.Truth())
		}
		r.Step(frame)
	}
	r.listen()
	return (r.now - start).Seconds()
}

// furthestNorth flies for a time and returns the greatest northing.
func (r *harness) furthestNorth(seconds float64) float64 {
	furthest, end := math.Inf(-1), r.now.Seconds()+seconds
	r.until(func(s Truth) bool {
		furthest = max(furthest, s.Position.North)
		return r.now.Seconds() >= end
	})
	return furthest
}

func (r *harness) tell(m message.Message) {
	r.listen()
	r.inbox = nil
	r.Receive(r.encoder.Append(nil, m))
	r.listen()
}

func (r *harness) long(cmd common.MAV_CMD, params ...float32) common.MAV_RESULT {
	var p [7]float32
	copy(p[:], params)
	r.tell(&common.MessageCommandLong{
		TargetSystem: 1, TargetComponent: 1, Command: cmd,
		Param1: p[0], Param2: p[1], Param3: p[2], Param4: p[3], Param5: p[4], Param6: p[5], Param7: p[6],
	})
	return last[*common.MessageCommandAck](r).Result
}

// reposition sends a sound DO_REPOSITION, after any edits.
func (r *harness) reposition(to geo.Vec, heightM float64, edits ...func(*common.MessageCommandInt)) common.MAV_RESULT {
	m := &common.MessageCommandInt{
		TargetSystem: 1, TargetComponent: 1, Command: common.MAV_CMD_DO_REPOSITION,
		Param1: -1, Param2: 1, Param4: nan, Z: float32(homeAMSL + heightM),
	}
	m.X, m.Y = r.degE7(to)
	for _, edit := range edits {
		edit(m)
	}
	r.tell(m)
	return last[*common.MessageCommandAck](r).Result
}

func (r *harness) stop() common.MAV_RESULT {
	if r.spec.Firmware == ArduPilot {
		return r.long(common.MAV_CMD_DO_SET_MODE, 1, 17)
	}
	return r.reposition(geo.Vec{}, math.NaN(), func(m *common.MessageCommandInt) { m.X, m.Y = math.MaxInt32, math.MaxInt32 })
}

func (r *harness) subscribe(hertz float32, ids ...uint32) {
	for _, id := range ids {
		require.Equal(r.t, accepted, r.long(common.MAV_CMD_SET_MESSAGE_INTERVAL, float32(id), 1e6/hertz))
	}
}

// all returns the autopilot's messages of one type from the inbox.
func all[M message.Message](r *harness) (found []M) {
	for _, f := range r.inbox {
		if m, ok := f.Message.(M); ok && f.Component == autopilotComponent {
			found = append(found, m)
		}
	}
	return found
}

func last[M message.Message](r *harness) M {
	r.t.Helper()
	found := all[M](r)
	require.NotEmpty(r.t, found, "no %T", *new(M))
	return found[len(found)-1]
}

func (r *harness) events() (ids []uint32) {
	for _, m := range all[*common.MessageEvent](r) {
		ids = append(ids, m.Id)
	}
	return ids
}

func (r *harness) status() common.MAV_STATE { return last[*common.MessageHeartbeat](r).SystemStatus }

func inMode(name string) func(Truth) bool { return func(s Truth) bool { return s.Mode == name } }
func down(s Truth) bool                   { return !s.Airborne }
func disarmed(s Truth) bool               { return !s.Armed }
