package supervisor

import (
	"fmt"
	"os"
	"path/filepath"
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

func TestCheckGoesByEarlierFlightsOnlyAsFarAsTheyAreCredible(t *testing.T) {
	plan, err := missions.LoadPlan("../missions/testdata/mission.waypoints")
	require.NoError(t, err)
	check := func(packs string) Checklist {
		cfg := config.Default()
		cfg.StateDir, cfg.Battery.Endurance = t.TempDir(), time.Hour
		if packs != "" {
			require.NoError(t, os.WriteFile(filepath.Join(cfg.StateDir, "packs.json"), []byte(packs), 0o600))
		}
		setup, err := Load(cfg)
		require.NoError(t, err)
		list, err := Check(t.Context(), setup, Flight{Plan: &plan}, Offline)
		require.NoError(t, err)
		return list
	}
	flown := func(performance string) string {
		return `{"version": 1, "discharges": [{"cells": 4, "capacity_mah": 5000, "held": [1, 1], ` + performance + `}]}`
	}
	typical, draggy := check(""), check(flown(`"slip_mps": 2`))
	require.Greater(t, draggy.Plan.HoverS, typical.Plan.HoverS)
	require.Contains(t, fmt.Sprint(draggy.Findings), "by earlier flights")
	require.NotContains(t, fmt.Sprint(typical.Findings), "earlier flights")
	require.Greater(t, check(flown(`"slip_mps": 15, "power": [1, -5, -5, -5, -1]`)).Plan.HoverS, 0.7*typical.Plan.HoverS)

	damaged := check(flown(`"slip_mps": 200`))
	require.Equal(t, typical.Plan.HoverS, damaged.Plan.HoverS)
	require.Contains(t, fmt.Sprint(damaged.Findings), "packs.json: discharge 1: slip_mps must be")
}
