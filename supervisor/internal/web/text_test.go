package web

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
)

func TestTextListsOnlyTheSettingsThatSomeoneChose(t *testing.T) {
	state := State{Settings: []Setting{
		{"hold_timeout", "30s", config.FromFile},
		{"fence.ceiling_m", "120", config.FromFile},
		{"authority", "observe", config.FromGroundStation},
	}}
	var out strings.Builder
	require.NoError(t, state.WriteText(&out))
	require.NotContains(t, out.String(), "hold_timeout")
	require.Contains(t, out.String(), "fence.ceiling_m")
	require.Contains(t, out.String(), "ground station")
}

func TestTextHasNoNegativeZero(t *testing.T) {
	require.Equal(t, "0 m", Number(-0.3).in("m"))
}

func TestTextSaysWhereAOneWayFlightCanEnd(t *testing.T) {
	state := State{
		Aircraft: Aircraft{Autopilot: "PX4"}, Sites: []Site{{Name: "depot", Role: "base", Reach: Reachable, InUse: true}}, NoLandBelow: "lake",
		Energy: Energy{NoTurnBack: true, NoReturn: &NoReturn{InS: 45, Base: "depot"}},
		Course: Course{Route: &Route{Site: "depot", FlightS: 90}, WithinReach: &Reach{DistancesM: []Number{900, 400}}},
	}
	requireSaid := func(patterns ...string) {
		var out strings.Builder
		require.NoError(t, state.WriteText(&out))
		for _, pattern := range patterns {
			require.Regexp(t, pattern, out.String())
		}
	}
	requireSaid(`Above +no-land area lake`, `Turning back +not needed`, `no return +in 45 s, then a return goes on to depot`,
		`Within reach +400 m to 900 m`, `depot +reachable +0 s +base, in use`)
	state.Energy.NoReturn.Passed = true
	requireSaid(`no return +passed`)
	state.Action = "return"
	requireSaid(`Way down +90 s to land at depot`)
	state.Landing = &Landing{Position: &Point{8, 47}, FlightS: 30}
	requireSaid(`Touchdown +47.00000,8.00000 in 30 s`)
}
