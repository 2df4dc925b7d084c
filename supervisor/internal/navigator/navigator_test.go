package navigator

import (
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

var (
	start  = geo.Place{Point: orb.Point{8.5, 47.4}, Height: 530}
	corner = geo.Place{Point: geo.Move(start.Point, geo.Vec{North: 100}), Height: 550}
	site   = geo.Place{Point: geo.Move(corner.Point, geo.Vec{East: 100}), Height: 550}
)

// bench is a navigator with a real gate, and a Copter that obeys only when a test says so.
type bench struct {
	*Navigator
	now    time.Duration
	intent cause.Intent
	log    []string
}

func (b *bench) Sent(c mavlink.Command, _ int)                  { b.log = append(b.log, "sent "+c.Verb.String()) }
func (b *bench) Confirmed(mavlink.Command, time.Duration)       { b.log = append(b.log, "confirmed") }
func (b *bench) Refused(_ mavlink.Command, r authority.Refusal) { b.log = append(b.log, string(r)) }
func (b *bench) Failed(mavlink.Command)                         { b.log = append(b.log, "failed") }

func newBench(action cause.Action) *bench {
	cfg := config.Default()
	cfg.Authority = config.Command
	v := mavlink.NewVehicle(mavlink.Options{System: 1})
	v.Receive(0, wire.Frame{System: 1, Component: 1, Message: &common.MessageHeartbeat{Type: common.MAV_TYPE_QUADROTOR, Autopilot: common.MAV_AUTOPILOT_ARDUPILOTMEGA}})
	v.Poll(0)
	v.Status.Value = mavlink.Status{Armed: true, Mode: mavlink.ModeMission}
	s := &assess.Situation{
		Armed: true, Flying: true, StatusFresh: true, PositionFresh: true, Inside: true, FenceLoaded: true, Clearance: geofence.Clearance{Metres: 100},
		Motion: mavlink.Motion{Place: start, AboveHome: 30},
		Map:    airspace.Build(&cfg, &missions.Contents{}, airspace.Source{Home: geo.Place{Point: start.Point, Height: 500}}),
	}
	s.Legs.Route = airspace.Route{Site: airspace.Site{Name: "home"}, Height: 550, Points: []geo.Place{corner, site}}
	s.Diversion = s.Legs
	b := &bench{now: time.Minute, intent: cause.Intent{Action: action}}
	b.Navigator = New(&cfg, v, s, authority.NewGate(&cfg, v, s), b)
	b.gate.Watch(0, b.intent)
	return b
}

func (b *bench) tick(after time.Duration) {
	b.now += after
	b.vehicle.Status.At, b.vehicle.Acknowledged = b.now, mavlink.Reading[struct{}]{At: b.now, Known: true}
	b.Follow(b.gate.Watch(b.now, b.intent))
	b.Fly(b.now, b.intent)
}

// obey shows the order in telemetry, as if flown to its end, and returns the phase that follows.
func (b *bench) obey() phase {
	o, v := b.order, b.vehicle
	if o.Verb == mavlink.Reposition {
		b.situation.Motion.Place = o.Target
	}
	v.Status.Value.Mode = v.ModeAfter(o.Verb)
	v.Target = mavlink.Reading[geo.Place]{Value: b.situation.Motion.Place, At: b.now + time.Second, Known: true}
	b.tick(time.Second)
	b.tick(time.Millisecond)
	return b.phase()
}

func TestADiversionStopsClimbsFliesEachLegAndLands(t *testing.T) {
	b := newBench(cause.Divert)
	require.Equal(t, idle, b.phase())
	b.tick(0)
	require.Equal(t, stopping, b.phase())
	require.Equal(t, climbing, b.obey())
	require.Equal(t, onLeg, b.obey())
	require.Equal(t, onLeg, b.obey())
	require.Equal(t, site, b.order.Target)
	b.situation.Diversion.Points = []geo.Place{site}
	require.Equal(t, landing, b.obey())
}

func TestALegEndsInAStopWhenItIsNoLongerSound(t *testing.T) {
	for name, spoil := range map[string]func(*assess.Situation){
		"another site":   func(s *assess.Situation) { s.Legs.Site.Name = "meadow" },
		"blown off":      func(s *assess.Situation) { s.Clearance.Metres = 1 },
		"a new ceiling":  func(s *assess.Situation) { s.Map.Ceiling = 540 },
		"a bad position": func(s *assess.Situation) { s.PositionBad = true },
	} {
		b := newBench(cause.Return)
		b.tick(0)
		b.obey()
		require.Equal(t, onLeg, b.obey())
		spoil(b.situation)
		b.tick(time.Millisecond)
		require.Equal(t, stopping, b.phase(), name)
	}
}

func TestAReturnIsHandedToTheAutopilotAsSoonAsItsRTLIsLegal(t *testing.T) {
	b := newBench(cause.Return)
	b.tick(0)
	require.Equal(t, climbing, b.obey())
	b.situation.AutopilotRTL = planner.AutopilotRTL{Clear: true, Chosen: true}
	require.Equal(t, inRTL, b.obey())
}

func TestAnOrderIsRepeatedIfAnEarlierOneUndoesIt(t *testing.T) {
	b := newBench(cause.Return)
	b.situation.AutopilotRTL = planner.AutopilotRTL{Clear: true, Chosen: true}
	b.tick(0)
	require.Equal(t, inRTL, b.obey())
	b.situation.AutopilotRTL = planner.AutopilotRTL{Crosses: true}
	b.situation.Motion.Velocity.North = 5
	b.tick(time.Millisecond)
	b.tick(time.Millisecond) // the aircraft has yet to hear of the RTL
	require.Equal(t, confirmed, b.order.state)

	b.log, b.vehicle.Status.Value.Mode = nil, mavlink.ModeReturn
	b.tick(time.Second)
	b.tick(time.Second)
	require.Equal(t, []string{"sent hold"}, b.log)
}

func TestALegThatIsWithheldDoesNotRepeatItsStop(t *testing.T) {
	b := newBench(cause.Return)
	b.situation.Map.Ceiling = 540
	b.tick(0)
	b.obey()
	for range 10 {
		b.tick(time.Second)
	}
	require.Equal(t, []string{"sent hold", "confirmed", string(authority.NotVetted)}, b.log)
}

func TestLegsThatHaveNoEffectGiveWayToASafeRTLForGood(t *testing.T) {
	for want, autopilot := range map[phase]planner.AutopilotRTL{inRTL: {Clear: true}, stopping: {Crosses: true, HitsGround: true}} {
		b := newBench(cause.Return)
		b.situation.AutopilotRTL = autopilot
		b.tick(0)
		require.Equal(t, climbing, b.obey())
		for range maxAttempts + 1 {
			b.tick(2 * time.Second)
		}
		b.obey()
		require.Equal(t, want, b.obey())
		b.tick(restTime)
		require.Equal(t, want == inRTL, b.phase() == inRTL)
	}
}

func TestAHoldOutsideTheFenceFliesBackIn(t *testing.T) {
	b := newBench(cause.Hold)
	b.situation.Causes, b.situation.WayIn = cause.OutsideFence.Set(), corner
	b.tick(0)
	require.Equal(t, reentering, b.obey())
}

func TestACommandIsWithheldThenRetriedThenGivenARest(t *testing.T) {
	b := newBench(cause.Land)
	b.situation.PositionFresh = false
	b.tick(0)
	b.tick(time.Second)
	require.Equal(t, pending, b.order.state)

	b.situation.PositionFresh = true
	for range maxAttempts {
		b.tick(2 * time.Second)
		require.Equal(t, sent, b.order.state)
	}
	b.tick(2 * time.Second)
	require.Equal(t, failed, b.order.state)
	b.tick(restTime - time.Second)
	require.Equal(t, pending, b.order.state)
	b.tick(time.Second)
	b.obey()
	require.Equal(t, confirmed, b.order.state)
	require.Equal(t, slices.Concat([]string{string(authority.Stale)}, slices.Repeat([]string{"sent land"}, maxAttempts), []string{"failed", "sent land", "confirmed"}), b.log)
}

// The planner prices an RTL that is under way differently, and telemetry lags our orders. Its choice can so
// alternate with the mode.
func TestAnRTLThatWasStoppedGivesWayToLegs(t *testing.T) {
	b := newBench(cause.Return)
	b.situation.RoomToTurn = true
	b.situation.AutopilotRTL = planner.AutopilotRTL{Clear: true, Chosen: true}
	b.tick(0)
	require.Equal(t, inRTL, b.phase())
	b.situation.AutopilotRTL.Chosen = false
	b.tick(time.Millisecond)
	require.Equal(t, stopping, b.phase())
	b.situation.AutopilotRTL.Chosen = true
	require.Equal(t, climbing, b.obey())
}
