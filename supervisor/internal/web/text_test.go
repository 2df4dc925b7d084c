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
