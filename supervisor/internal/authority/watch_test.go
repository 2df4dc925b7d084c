package authority

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// moment is one tick: what telemetry shows by then, and what the gate should make of it.
type moment struct {
	afterMS  int
	mode     mavlink.Mode
	failsafe bool
	hold     bool // we order a hold first
	owner    Owner
	change   Change
}

func TestWhoIsFlying(t *testing.T) {
	const mission, hold, rtl, manual = mavlink.ModeMission, mavlink.ModeHold, mavlink.ModeReturn, mavlink.ModeManual
	ourHold := moment{afterMS: 100, hold: true, mode: hold, owner: Supervisor}
	for name, moments := range map[string][]moment{
		"our hold shows":                                {ourHold, {afterMS: 5000, mode: hold, owner: Supervisor}},
		"the pilot takes it from us":                    {ourHold, {afterMS: 1000, mode: hold, owner: Supervisor}, {afterMS: 100, mode: manual, change: Takeover}},
		"the pilot just after our hold":                 {ourHold, {afterMS: 100, mode: manual, owner: Undecided}, {afterMS: 1000, mode: manual, owner: Undecided}, {afterMS: 50, mode: manual, change: Takeover}},
		"our hold undoes the pilot, unseen for a while": {ourHold, {afterMS: 100, mode: manual, owner: Undecided}, {afterMS: 5000, mode: hold, owner: Supervisor}},
		"a failsafe takes it from us":                   {ourHold, {afterMS: 100, mode: rtl, failsafe: true, change: Displaced}},
		"a failsafe whose signs come late":              {{mode: rtl, owner: Undecided, change: Displaced}, {afterMS: 900, mode: rtl, owner: Undecided}, {afterMS: 50, mode: rtl, failsafe: true}},
		"a person's RTL":                                {{mode: rtl, owner: Undecided, change: Displaced}, {afterMS: 1000, mode: rtl, change: Takeover}},
		"a hold long after ours was lost":               {{hold: true, mode: mission}, {afterMS: 4000, mode: hold, owner: Undecided, change: Displaced}},
	} {
		t.Run(name, func(t *testing.T) {
			g, at, intent := openGate(), now, cause.Intent{Action: cause.Hold, Cause: cause.Fence}
			for i, m := range moments {
				if m.hold {
					require.Equal(t, Allowed, g.Send(at, mavlink.Command{Verb: mavlink.Hold}, intent, 0))
				}
				at += time.Duration(m.afterMS) * time.Millisecond
				g.vehicle.Status.Value.Mode, g.vehicle.Status.Value.Failsafe, g.vehicle.Status.At = m.mode, m.failsafe, at
				require.Equal(t, m.change, g.Watch(at, intent), "moment %d", i)
				require.Equal(t, m.owner, g.control.owner, "moment %d", i)
			}
			g.vehicle.Status.Value.Armed = false
			require.Equal(t, Released, g.Watch(at, intent))
			require.Zero(t, g.flight)
		})
	}
}

func TestALegThatUndoesAReturnBeforeItsModeShowsIsAnnounced(t *testing.T) {
	above, home := here, here
	above.Height, home.Point = here.Height+20, geo.Move(here.Point, geo.Vec{North: -600})
	for first, isUndone := range map[geo.Place]bool{home: true, here: false} {
		g, intent := openGate(), cause.Intent{Action: cause.Return, Cause: cause.Energy}
		g.setStatus(mavlink.ModeHold, false)
		g.vehicle.Target = mavlink.Reading[geo.Place]{Value: here, At: now, Known: true}
		require.Equal(t, Allowed, g.Send(now, mavlink.Command{Verb: mavlink.Reposition, Target: above}, intent, 0))
		at := now
		for _, target := range []geo.Place{first, above, above, above, above, above, above} {
			g.vehicle.Target.Value, g.vehicle.Target.At, g.vehicle.Status.At = target, at, at
			require.Equal(t, Unchanged, g.Watch(at, intent))
			at += 250 * time.Millisecond
		}
		require.True(t, g.Ours())
		require.Equal(t, isUndone, g.HasUndone(at))
	}
}

func TestOrdersThatCrossOnASlowLinkAreAllOurs(t *testing.T) {
	g, at, intent := openGate(), now, cause.Intent{Action: cause.Return, Cause: cause.Energy}
	for _, step := range []struct {
		sent  []mavlink.Verb
		shown mavlink.Mode
	}{
		{[]mavlink.Verb{mavlink.Return}, mavlink.ModeReturn},
		{[]mavlink.Verb{mavlink.Hold, mavlink.Return}, mavlink.ModeHold},
		{[]mavlink.Verb{mavlink.Hold}, mavlink.ModeReturn},
		{nil, mavlink.ModeHold},
	} {
		for _, verb := range step.sent {
			require.Equal(t, Allowed, g.Send(at, mavlink.Command{Verb: verb}, intent, 0))
		}
		at += 400 * time.Millisecond
		g.vehicle.Status.Value.Mode = step.shown
		require.Equal(t, Unchanged, g.Watch(at, intent))
		require.True(t, g.Ours())
	}
}

func TestARepeatThatCrossesAFailsafeOwesItsAction(t *testing.T) {
	g, intent := openGate(), cause.Intent{Action: cause.Hold, Cause: cause.Fence}
	show := func(afterMS int, mode mavlink.Mode, failsafe bool) Change {
		g.vehicle.Status.Value.Mode, g.vehicle.Status.Value.Failsafe = mode, failsafe
		return g.Watch(now+time.Duration(afterMS)*time.Millisecond, intent)
	}
	for attempt := range 2 {
		require.Equal(t, Allowed, g.Send(now, mavlink.Command{Verb: mavlink.Hold}, intent, attempt))
	}
	show(200, mavlink.ModeHold, false)
	require.Equal(t, Displaced, show(250, mavlink.ModeReturn, true))
	show(450, mavlink.ModeHold, false)
	require.Equal(t, Unchanged, show(2000, mavlink.ModeHold, false))
	require.True(t, g.Filter(now+2*time.Second, 0).Has(cause.FailsafeReturn))
}

func TestAPauseJustAfterAFailsafeIsNotTheHoldThatHasAlreadyShown(t *testing.T) {
	g, intent := openGate(), cause.Intent{Action: cause.Hold, Cause: cause.Fence}
	require.Equal(t, Allowed, g.Send(now, mavlink.Command{Verb: mavlink.Hold}, intent, 0))
	for i, mode := range []mavlink.Mode{mavlink.ModeHold, mavlink.ModeReturn, mavlink.ModeHold} {
		g.vehicle.Status.Value.Mode, g.vehicle.Status.Value.Failsafe = mode, mode == mavlink.ModeReturn
		g.Watch(now+time.Duration(i)*300*time.Millisecond, intent)
	}
	require.False(t, g.Ours())
	require.Zero(t, g.Filter(now+time.Second, 0))
}

func TestACauseThatComesUpAfterAChangeOfModeIsNotOverruledByIt(t *testing.T) {
	g := openGate()
	g.vehicle.Status.Value.Mode = mavlink.ModeHold
	require.Equal(t, Displaced, g.Watch(now, cause.Intent{}))
	g.Filter(now, cause.Fence.Set())
	later := now + failsafeSignsDelay
	require.Equal(t, Takeover, g.Watch(later, cause.Intent{Action: cause.Hold, Cause: cause.Fence}))
	require.Equal(t, cause.Fence.Set(), g.Filter(later, cause.Fence.Set()))
}

func TestAReturnIsNotCalledIllegalUntilItIsKnownWhoBeganIt(t *testing.T) {
	g, illegal := openGate(), cause.IllegalReturn.Set()
	g.vehicle.Status.Value.Mode = mavlink.ModeReturn
	g.Watch(now, cause.Intent{})
	require.Zero(t, g.Filter(now, illegal))
	require.Equal(t, Takeover, g.Watch(now+failsafeSignsDelay, cause.Intent{}))
	require.Equal(t, illegal, g.Filter(now+failsafeSignsDelay, illegal))
}

func TestAnOverruledCauseIsMutedUntilItHasBeenClearForAWhile(t *testing.T) {
	var m muting
	m.active = cause.Fence.Set()
	m.overrule(now, cause.Wind)
	require.Equal(t, cause.Fence.Set()|cause.OutsideFence.Set()|cause.Wind.Set(), m.muted)
	m.follow(now+cause.MuteTime-time.Second, cause.OutsideFence.Set())
	m.follow(now+cause.MuteTime, 0)
	require.Equal(t, cause.Fence.Set()|cause.OutsideFence.Set(), m.muted)
	m.follow(now+2*cause.MuteTime, 0)
	require.Zero(t, m.muted)
}

func TestTheModesThatLaunchAFlightOverruleNothing(t *testing.T) {
	byRule := cause.Intent{Action: cause.Return, Cause: cause.RuleReturn}
	for flownS, isOverruled := range map[float64]bool{0: false, 60: true} {
		g := openGate()
		g.situation.Flying, g.situation.FlightTimeS = false, flownS
		g.setStatus(mavlink.ModeManual, false)
		g.Filter(now, byRule.Cause.Set())
		g.vehicle.Status.Value.Mode = mavlink.ModeMission
		require.Equal(t, Takeover, g.Watch(now, byRule))
		require.Equal(t, isOverruled, g.Overruled().Has(cause.RuleReturn))
	}
}
