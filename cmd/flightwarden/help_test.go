package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestHelpNamesEachFieldThatACommandPrints(t *testing.T) {
	t.Chdir("../../config/examples/delivery")
	_, help, _ := run(t.Context(), "help", "json")
	for _, args := range [][]string{
		{"inspect", "sora.kml", "--at", "47.4,8.55"},
		{"check", "--config", "flightwarden.yaml", "--plan", "delivery.plan", "--offline"},
	} {
		_, stdout, stderr := run(t.Context(), append(args, "--json")...)
		var fields map[string]any
		require.NoError(t, json.Unmarshal([]byte(stdout), &fields), stderr)
		for field := range fields {
			require.Regexp(t, `(?m)^  (\w+, )*`+field+`\b`, help, args[0])
		}
	}
}

func TestHelpHasTheKeysOfAScenario(t *testing.T) {
	status, help, _ := run(t.Context(), "help", "scenarios")
	require.Zero(t, status)
	require.Contains(t, help, "vehicle.battery")
}
