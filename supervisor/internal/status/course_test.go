package status

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

func north(metres float64) orb.Point { return geo.Move(orb.Point{8, 47}, geo.Vec{North: metres}) }

func wayTo(site airspace.Site) (way planner.Option) {
	way.Site, way.Points, way.TimeS = site, []geo.Place{site.Ground}, 60
	return way
}

// overVillage is a delivery to a destination 6 km north, half way there and above a no-land area.
func overVillage(t *testing.T, intent cause.Intent) *core.View {
	village, err := geofence.Circle(north(3000), 200)
	require.NoError(t, err)
	view := &core.View{Config: config.Default(), Intent: intent, Voice: alert.Doing}
	view.Telemetry.Status.Known, view.Telemetry.Multicopter = true, true
	view.Telemetry.Status.Value.Mode, view.Telemetry.Packs[0].Known = mavlink.ModeHold, true
	view.Telemetry.Params.DescentMPS, view.Telemetry.Params.LandMPS = 2, 1
	s := &view.Situation
	s.Map = airspace.Build(&view.Config, &missions.Contents{NoLand: []geofence.Zone{{Name: "village", Shape: village}}},
		airspace.Source{Home: geo.Place{Point: north(0)}, Near: north(3000), Destination: north(6000)})
	s.Flying, s.StatusFresh, s.PositionFresh, s.FenceLoaded, s.Inside = true, true, true, true, true
	s.Motion.Point, s.NoReturnS, s.HeightAGLM = north(3000), math.NaN(), 40
	s.LastGood = mavlink.Reading[geo.Place]{Value: s.Motion.Place, Known: true}
	s.Return = wayTo(s.Map.Sites[1])
	s.Onward = s.Return
	for i := range s.Reach {
		s.Reach[i] = 700
	}
	return view
}

func withRefuge(view *core.View) *core.View {
	view.Situation.Forced.Option = wayTo(view.Situation.Map.RefugeAt(north(2780)))
	return view
}

func inWords(view *core.View) web.State {
	state := web.State{Aircraft: Aircraft(view), Course: Course(view)}
	putInWords(view, &state)
	return state
}

func TestAReturnSaysWhereItEnds(t *testing.T) {
	view := overVillage(t, cause.Intent{Action: cause.Return, Cause: cause.GroundStation})
	s := &view.Situation
	require.Equal(t, []string{"Going to destination", "go to destination"}, []string{inWords(view).Headline, Aim(view)})
	listed := sites(view, route(view))
	require.Equal(t, []any{"home", false, "destination", true}, []any{listed[0].Role, listed[0].InUse, listed[1].Role, listed[1].InUse})

	s.Finishes = true
	require.Equal(t, []string{"Letting the mission finish", "let the mission finish"}, []string{inWords(view).Headline, Aim(view)})
	require.True(t, inWords(view).Route.Finishes)

	view.Intent.Cause = cause.FailsafeReturn
	require.Equal(t, "Going to destination", inWords(view).Headline)

	s.Finishes, s.Return, view.Voice = false, wayTo(s.Map.Sites[0]), alert.Would
	require.Equal(t, []string{"Would return home", "return"}, []string{inWords(view).Headline, Aim(view)})
}

func TestAMissionLeftToFinishIsStillSoInItsLastDescent(t *testing.T) {
	view := overVillage(t, cause.Intent{Action: cause.Return, Cause: cause.GroundStation})
	view.Situation.Landing, view.Situation.Motion.Point, view.Telemetry.Status.Value.Mode = true, north(6000), mavlink.ModeMission
	view.Voice, view.Refusal = alert.Would, authority.LandingNow
	require.Equal(t, "Would let the mission finish", inWords(view).Headline)
	view.Config.Authority = config.Command
	require.Equal(t, "Letting the mission finish", inWords(view).Headline)
	require.Empty(t, inWords(view).Withheld)

	view.Situation.Flying, view.Situation.Armed = false, true
	require.Equal(t, "Armed, on the ground", inWords(view).Headline)
}

func TestAForcedLandingGivesItsRefuge(t *testing.T) {
	view := withRefuge(overVillage(t, cause.Intent{Action: cause.Land, Cause: cause.NoSite}))
	state, refuge := inWords(view), web.Point(north(2780))
	require.Equal(t, "Flying to open ground", state.Headline)
	require.Contains(t, state.Reason, "Touchdown at 47.025")
	require.Equal(t, &web.Landing{Position: &refuge, Points: []web.Point{refuge}, FlightS: 60}, state.Landing)
	require.Len(t, state.WithinReach.DistancesM, len(planner.Reach{}))
	require.Equal(t, []string{"open ground", ""}, []string{Distress(view).Site, Distress(view).Over})

	view.Intent = cause.Intent{}
	require.Nil(t, inWords(view).Landing, "one that is only kept ready is not shown")
}

func TestAStraightDescentSaysWhatItIsOver(t *testing.T) {
	for name, change := range map[string]func(*core.View){
		"with no refuge":            func(v *core.View) { v.Situation.Forced = planner.ForcedLanding{Over: "village"} },
		"with no thrust for one":    func(v *core.View) { v.Intent.Cause = cause.ThrustLost },
		"by its last good position": func(v *core.View) { v.Situation.PositionBad, v.Situation.Motion.Point = true, north(5000) },
	} {
		view := withRefuge(overVillage(t, cause.Intent{Action: cause.Land, Cause: cause.NoSite}))
		change(view)
		state := inWords(view)
		require.Equal(t, []string{"Landing now", "land at once in no-land area village"}, []string{state.Headline, Aim(view)}, name)
		require.Contains(t, state.Reason, "Above no-land area village.", name)
		require.False(t, state.Landing.Moves(), name)
		message, err := json.Marshal(Distress(view))
		require.NoError(t, err)
		require.Contains(t, string(message), `"over":"village","time_to_land_s":20`, name)
	}
}

func TestTheAreaBelowIsNamedOnlyInFlightOverIt(t *testing.T) {
	s := &overVillage(t, cause.Intent{}).Situation
	require.Equal(t, "village", noLandBelow(s))
	s.Flying = false
	require.Empty(t, noLandBelow(s))
	s.Flying, s.LastGood.Value.Point = true, north(2700)
	require.Empty(t, noLandBelow(s))
}

func TestALandingWithoutItsReserveDoesNotShowEnergyAsOK(t *testing.T) {
	view := overVillage(t, cause.Intent{Action: cause.Land, Cause: cause.NoSite})
	view.Situation.Landing = true
	for marginS, want := range map[float64]string{20: web.OK, -20: web.Degraded} {
		view.Situation.MarginS = marginS
		require.Equal(t, want, guards(view)[2].State)
	}
}

func TestNoReachIsShownThatIsUnknownOrCannotBeFlown(t *testing.T) {
	require.Nil(t, withinReach(overVillage(t, cause.Intent{Action: cause.Land, Cause: cause.ThrustLost})))
	view := overVillage(t, cause.Intent{})
	require.NotNil(t, withinReach(view))
	view.Situation.Reach[0] = math.NaN()
	require.Nil(t, withinReach(view))
}

func TestTheCountdownsOfAOneWayFlight(t *testing.T) {
	view := overVillage(t, cause.Intent{})
	s := &view.Situation
	require.Nil(t, Energy(view).NoReturn)
	require.False(t, Energy(view).NoTurnBack)

	s.TurnBackS, s.NoReturnS = math.Inf(1), 45
	require.True(t, Energy(view).NoTurnBack)
	require.Equal(t, &web.NoReturn{InS: 45, Base: "destination"}, Energy(view).NoReturn)
	s.NoReturnS = math.Inf(-1) // the wind allows no way home
	require.Equal(t, &web.NoReturn{Passed: true, Base: "destination"}, Energy(view).NoReturn)

	view.Intent.Action = cause.Return
	require.Nil(t, Energy(view).NoReturn)
	require.False(t, Energy(view).NoTurnBack)
}

func TestAReturnToASiteThatIsTooFarIsRed(t *testing.T) {
	view := overVillage(t, cause.Intent{Action: cause.Return, Cause: cause.Energy})
	s := &view.Situation
	s.Return = wayTo(s.Map.Sites[0])
	s.Return.LeastS, s.Return.HoverS, s.Return.MostS, s.LikelyLeftS = 300, 320, 340, 200
	state := inWords(view)
	require.Equal(t, []any{"Heading for home, which is too far", web.Emergency}, []any{state.Headline, state.Level})
}

func TestAMaydayFromBeforeARestartIsShownWhereTheAircraftLay(t *testing.T) {
	view := overVillage(t, cause.Intent{})
	view.Situation.Flying = false
	view.Telemetry.GNSS.Known, view.Telemetry.GNSS.At = true, view.Now
	here := north(3000)
	view.Telemetry.Motion.Value.Point = here
	shown := func(lay orb.Point, hasFix bool) *web.Distress {
		var kept emergency
		kept.restore(Downed{mayday, "Thrust lost", north(0), lay})
		view.Telemetry.GNSS.Value.Fix = hasFix
		kept.follow(0, view)
		state := inWords(view)
		kept.show(&state)
		return state.Distress
	}
	require.Equal(t, mayday, shown(here, true).Call)
	require.Contains(t, shown(north(9000), false).String(), "9000 m from home on a bearing of 360 degrees, last good before a restart")
	require.Nil(t, shown(north(9000), true), "it has been taken elsewhere")
}

func TestAMaydayIsKeptUntilTheNextFlight(t *testing.T) {
	view := overVillage(t, cause.Intent{Action: cause.Land, Cause: cause.NoSite})
	s := &view.Situation
	s.Armed = true
	var kept emergency
	shown := func() *web.Distress {
		kept.follow(0, view)
		state := inWords(view)
		kept.show(&state)
		return state.Distress
	}
	require.False(t, shown().Down)

	s.Armed, s.Flying, view.Intent, s.Map.Source.Home.Point = false, false, cause.Intent{}, north(3000)
	require.True(t, shown().Down)
	require.InDelta(t, 3000, float64(shown().DistanceM), 1, "although the autopilot has moved home")
	s.Armed = true
	require.Equal(t, "MAYDAY", shown().Call)

	s.Flying = true
	require.Nil(t, shown())
	s.Armed, s.Flying = false, false
	require.Nil(t, shown())
}
