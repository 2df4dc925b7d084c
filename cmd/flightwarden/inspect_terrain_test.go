package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestInspectGivesTheGroundsHeightOrNull(t *testing.T) {
	tile := write(t, "N47E008.hgt", strings.Repeat("\x01\xf4", 1201*1201))
	status, stdout, stderr := run(t.Context(), "inspect", tile, "--at", "47.5,8.5", "--at", "46.5,8.5", "--json")
	require.Zero(t, status, stderr)
	require.Contains(t, stdout, `"elevations_m":[500,null]`)

	status, _, stderr = run(t.Context(), "inspect", write(t, "N47E008.hgt", "short"))
	require.Equal(t, exitBadInput, status)
	require.Contains(t, stderr, "N47E008.hgt")
}
