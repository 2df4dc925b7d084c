package sim

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A campaign that passed this supervisor would show nothing of the real one.
func TestCampaignFailsASupervisorThatLandsOnTheSpot(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	landing := strings.NewReplacer("<ReturnToBase", "<ExecuteVerticalDescent", "<NavigateToNearestLandingZone", "<ExecuteVerticalDescent")
	for _, name := range []string{"guards.xml", "landings.xml", "recovery.xml"} {
		tree, err := os.ReadFile(filepath.Join("..", "missions", name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(landing.Replace(string(tree))), 0o600))
	}
	config := filepath.Join(dir, "config.yaml")
	require.NoError(t, os.WriteFile(config, []byte("tree: landings.xml"), 0o600))

	r := flyCampaign(t, CampaignOptions{Flights: 40, Seed: 1, ConfigFile: config})
	assert.GreaterOrEqual(t, 10*r.OffSiteLandings, r.Flights, r.String())
}
