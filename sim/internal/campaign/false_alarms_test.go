package campaign

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// A rate of 3% shows only over hundreds of flights. The unsupervised twin is cheap and tells which flights need no
// help, so only those are flown under the supervisor.
func TestFalseAlarmsStayRare(t *testing.T) {
	const draws, shards = 1000, 4
	c, outcomes := seeded(t), make([]outcome, draws)
	t.Run("flights", func(t *testing.T) {
		for shard := range shards {
			t.Run(fmt.Sprint(shard), func(t *testing.T) {
				t.Parallel()
				for i := shard; i < draws; i += shards {
					if needsNoHelp(t, c, c.Draw(i)) {
						var err error
						outcomes[i], err = c.fly(i)
						require.NoError(t, err)
					}
				}
			})
		}
	})
	r := c.report(slices.DeleteFunc(outcomes, func(o outcome) bool { return o.flown == 0 }))
	commanded := r.CautiousInterventions + r.NeedlessInterventions
	t.Logf("of %d flights that needed no help, %d were commanded and %d lost their mission", r.NeededNoHelp, commanded, r.MissionsLost)

	require.Greater(t, r.NeededNoHelp, draws/4)
	share := func(flights int) float64 { return float64(flights) / float64(r.NeededNoHelp) }
	assert.LessOrEqual(t, share(commanded), 0.03, "sound flights that were commanded")
	// The aim is 1%, which large campaigns miss. This keeps the miss from growing.
	assert.LessOrEqual(t, share(r.MissionsLost), 0.025, "sound flights that lost their mission")
}

func needsNoHelp(t *testing.T, c *Campaign, s scenario.Scenario) bool {
	t.Helper()
	twin := scenario.Fly(&flight.World{}, withoutTelemetry(s), scenario.Options{Unsupervised: true})
	require.NoError(t, twin.Err)
	known, err := flightSetup(s, "", c.loaded, farthestM(&twin))
	require.NoError(t, err)
	return evidence(known, twin).Cause() == ""
}
