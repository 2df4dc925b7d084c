package assess

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

func TestALandingWaitsForTheFenceOnlyWithEnergyAndThrustToSpare(t *testing.T) {
	restarted := Situation{PositionFresh: true}
	for why, mayWait := range map[cause.Cause]bool{cause.NoSite: true, cause.EnergySpent: false, cause.ThrustLost: false} {
		assert.Equal(t, mayWait, restarted.MayAwaitRefuge(cause.Intent{Action: cause.Land, Cause: why}), why.String())
	}
}
