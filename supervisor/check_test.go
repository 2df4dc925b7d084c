package supervisor

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/missions"
)

func TestCheckHoldsAPlanToTheConfigsFiles(t *testing.T) {
	plan, err := missions.LoadPlan("../missions/testdata/mission.waypoints")
	require.NoError(t, err)
	field := []string{"../missions/testdata/field.poly"}
	for wantGo, fence := range map[bool][2][]string{true: {field, nil}, false: {nil, field}} {
		cfg := config.Default()
		cfg.Battery.Endurance = time.Hour
		cfg.Fence.KeepIn, cfg.Fence.KeepOut = config.ZoneFiles(fence[0]...), config.ZoneFiles(fence[1]...)
		setup, err := Load(cfg)
		require.NoError(t, err)
		list, err := Check(t.Context(), setup, Flight{Plan: &plan}, Offline)
		require.NoError(t, err)
		require.Equal(t, wantGo, list.Go, list.Findings)
	}
}
