package mavlink

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// PX4's hold carries on from its trajectory, whose acceleration runs ahead of the aircraft's. These figures are
// from a flight of PX4 1.17 that was held as it set off from a waypoint.
func TestASurgeAddsToTheAccelerationThatShows(t *testing.T) {
	const speedMPS, measuredMPS2, ranM = 3.1, 2.7, 14.2
	b := px4Brakes(paramValues{"MPC_ACC_HOR": 5})
	assert.Greater(t, b.Level.RunM(speedMPS, b.Surged(measuredMPS2)), ranM)
	assert.InDelta(t, 5, b.Surged(4), 1e-9, "never beyond the autopilot's limit")
	assert.InDelta(t, b.SurgeMPS2, b.Surged(-0.4), 1e-9, "slowing down earns nothing")
	b.SurgeMPS2 = 0
	assert.Zero(t, b.Surged(measuredMPS2))
}
