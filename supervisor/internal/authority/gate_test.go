package authority

import (
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

const now = time.Minute

var here = geo.Place{Point: orb.Point{8.5, 47.4}, Height: 530}

// openGate allows every command: a mission is hovering under a 100 m ceiling.
func openGate() *Gate {
	cfg := config.Default()
	cfg.Authority, cfg.Fence.CeilingM = config.Command, 100
	v := mavlink.NewVehicle(mavlink.Options{System: 1})
	v.Receive(0, wire.Frame{System: 1, Component: 1, Message: &common.MessageHeartbeat{Type: common.MAV_TYPE_QUADROTOR, Autopilot: common.MAV_AUTOPILOT_PX4}})
	v.Poll(0)
	v.Outgoing(nil)
	v.Status.Value = mavlink.Status{Armed: true, Mode: mavlink.ModeMission}
	s := &assess.Situation{
		Armed: true, Flying: true, StatusFresh: true, PositionFresh: true, Inside: true,
		Motion: mavlink.Motion{Place: here}, Ways: planner.Ways{AutopilotRTL: planner.AutopilotRTL{Clear: true, Chosen: true, Affordable: true}},
		Map: airspace.Build(&cfg, &missions.Contents{}, airspace.Source{Home: geo.Place{Point: here.Point, Height: 500}}),
	}
	g := NewGate(&cfg, v, s)
	g.status, g.order.heldMission = v.Status.Value, true
	return g
}

func (g *Gate) setStatus(mode mavlink.Mode, failsafe bool) {
	g.status.Mode, g.status.Failsafe = mode, failsafe
	g.vehicle.Status.Value = g.status
}

func TestAHoldThatCancelsPX4sTimedHoldOwesItsReturnEvenIfTheEventIsLost(t *testing.T) {
	const roundTrip = 1600 * time.Millisecond
	// With no failsafe, a heartbeat can still show our hold before the intended mode is next reported.
	for _, failsafe := range []bool{true, false} {
		g := openGate()
		g.vehicle.RoundTrip.Value = roundTrip
		hold := cause.Intent{Action: cause.Hold, Cause: cause.Position}
		require.Equal(t, Allowed, g.Send(now, mavlink.Command{Verb: mavlink.Hold}, hold, 0))
		for i, intended := range []mavlink.Mode{mavlink.ModeMission, mavlink.ModeHold} {
			at := now + roundTrip + time.Duration(i-1)*200*time.Millisecond
			g.vehicle.Status.Value.Mode, g.vehicle.Status.Value.Failsafe = mavlink.ModeHold, failsafe && intended != mavlink.ModeHold
			g.vehicle.Intended = mavlink.Reading[mavlink.Mode]{Value: intended, At: at, Known: true}
			g.Watch(at, hold)
		}
		require.Equal(t, failsafe, g.Filter(now+roundTrip, 0).Has(cause.FailsafeReturn))
	}
}

func TestAHoldThatHasNotSettledCountsAsAStopOnlyIfItIsNotAboutTo(t *testing.T) {
	for name, c := range map[string]struct {
		awayMPS, awayMPS2 float64
		stopped           bool
	}{
		"blown away":           {4, 0, true},
		"coming back":          {-4, 0, false},
		"braking as it passes": {4, -3, false},
	} {
		g := openGate()
		require.Equal(t, Allowed, g.Send(now, mavlink.Command{Verb: mavlink.Hold}, cause.Intent{Action: cause.Return, Cause: cause.Energy}, 0))
		g.control.owner = Supervisor
		later := now + 2*settleTimeout
		g.vehicle.Target = mavlink.Reading[geo.Place]{Value: geo.Place{Point: geo.Move(here.Point, geo.Vec{North: -2})}, At: later, Known: true}
		g.situation.Motion.Velocity.North, g.situation.Motion.Acceleration.North = c.awayMPS, c.awayMPS2
		require.Equal(t, c.stopped, g.Stopped(later), name)
	}
}

func TestALongHoldIsNoStopWhileTheAircraftFliesBackUpwind(t *testing.T) {
	for windMPS, stopped := range map[float64]bool{12: true, -12: false} {
		g := openGate()
		g.setStatus(mavlink.ModeHold, false)
		require.Equal(t, Allowed, g.Send(now, mavlink.Command{Verb: mavlink.Hold}, cause.Intent{Action: cause.Hold, Cause: cause.Fence}, 0))
		g.situation.Motion.Velocity.North, g.situation.Wind.North = 8, windMPS
		require.Equal(t, stopped, g.Stopped(now+2*settleTimeout), windMPS)
	}
}

// The manoeuvres keep to most of these rules by themselves, so only here does the gate
// meet each of them alone.
func TestEachRuleAloneWithholdsACommand(t *testing.T) {
	for _, c := range []struct {
		want  Refusal
		verb  mavlink.Verb
		spoil func(g *Gate)
	}{
		{Observing, mavlink.Hold, func(g *Gate) { g.cfg.Authority = config.Observe }},
		{Inhibited, mavlink.Hold, func(g *Gate) { g.inhibited = true }},
		{NotOurs, mavlink.Hold, func(g *Gate) { g.vehicle.Multicopter = false }},
		{NotOurs, mavlink.Hold, func(g *Gate) { g.vehicle.Ambiguous = true }},
		{NotFlying, mavlink.Land, func(g *Gate) { g.situation.Flying = false }},
		{Stale, mavlink.Land, func(g *Gate) { g.situation.StatusFresh = false }},
		{Stale, mavlink.Hold, func(g *Gate) { g.situation.PositionFresh = false }},
		{NotHeldByUs, mavlink.Resume, func(g *Gate) { g.order.heldMission = false }},
		{NotHeldByUs, mavlink.Resume, func(g *Gate) { g.setStatus(mavlink.ModeHold, true) }},
		{NotInMission, mavlink.SlowDown, func(g *Gate) { g.setStatus(mavlink.ModeHold, false) }},
		{PilotFlying, mavlink.Land, func(g *Gate) { g.setStatus(mavlink.ModeManual, false) }},
		{OtherProgram, mavlink.Reposition, func(g *Gate) { g.setStatus(mavlink.ModeGuided, false) }},
		{TakenOver, mavlink.Return, func(g *Gate) { g.muting.muted.Put(cause.Energy, true) }},
		{ModeUnexplained, mavlink.Hold, func(g *Gate) { g.control.owner = Undecided }},
		{Failsafe, mavlink.Hold, func(g *Gate) { g.setStatus(mavlink.ModeReturn, true) }},
		{Failsafe, mavlink.Hold, func(g *Gate) { g.setStatus(mavlink.ModeHold, true); g.failsafe.activeAt = now - 9*time.Second }},
		{NotNavigable, mavlink.Return, func(g *Gate) { g.situation.PositionBad = true }},
		{NotVetted, mavlink.Return, func(g *Gate) { g.situation.AutopilotRTL.Clear = false }},
		{NotVetted, mavlink.Reposition, func(g *Gate) { g.situation.Map.Ceiling = here.Height - 1 }},
		{NotStopped, mavlink.Reposition, func(g *Gate) { g.situation.Motion.Velocity.North = 2 }},
		{NotStopped, mavlink.Reposition, func(g *Gate) { g.situation.Motion.Acceleration.North = 2 }},
		{LandingNow, mavlink.Return, func(g *Gate) { g.situation.Landing = true }},
		{TakingOffNow, mavlink.Return, func(g *Gate) { g.situation.TakingOff = true }},
		{AnotherReturn, mavlink.Hold, func(g *Gate) { g.setStatus(mavlink.ModeReturn, false) }},
	} {
		t.Run(string(c.want), func(t *testing.T) {
			command := mavlink.Command{Verb: c.verb, SpeedMPS: 3, Target: geo.Place{Point: geo.Move(here.Point, geo.Vec{North: 50}), Height: here.Height}}
			intent := cause.Intent{Action: cause.Return, Cause: cause.Energy}
			g := openGate()
			require.Equal(t, Allowed, g.Send(now, command, intent, 0))
			require.NotEmpty(t, g.vehicle.Outgoing(nil))

			g = openGate()
			c.spoil(g)
			require.Equal(t, c.want, g.Send(now, command, intent, 0))
			require.Empty(t, g.vehicle.Outgoing(nil))
		})
	}
}

func TestAFailsafeIsGivenItsHoverOnlyWithMoreThanTheDescentLeft(t *testing.T) {
	for likelyS, want := range map[float64]Refusal{40: Failsafe, 29: Allowed} {
		g := openGate()
		g.vehicle.Status.Value.Mode, g.vehicle.Status.Value.Failsafe, g.failsafe.activeAt = mavlink.ModeReturn, true, now
		s := g.situation
		s.Lingering, s.LikelyLeftS, s.AutopilotRTL.Affordable, s.AutopilotRTL.MostS = true, likelyS, true, 30
		require.Equal(t, want, g.Standing(now, cause.Intent{Action: cause.Land, Cause: cause.EnergySpent}), likelyS)
	}
}
