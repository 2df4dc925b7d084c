package mavlink

import (
	"math"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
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

// The figures are from PX4 1.17, as it set off from a hover.
func TestTheSetpointsLeadCountsFromTheMomentOfSettingOff(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	leadMPS := func(setpointMPS float32, gainMPS2 float64) float64 {
		b.hear(&common.MessageGlobalPositionInt{Lat: 470_000_000, Lon: 80_000_000, Vx: 59}, &common.MessagePositionTargetGlobalInt{Vx: setpointMPS})
		return b.setpointLeadMPS(&Motion{Velocity: geo.Vec{North: 0.59}, Acceleration: geo.Vec{North: gainMPS2}})
	}
	assert.InDelta(t, 0.66, leadMPS(1.25, 1.8), 1e-6)
	assert.Zero(t, leadMPS(1.25, 0.3), "a hover only corrects its position")
	assert.Zero(t, leadMPS(0.2, 1.8), "a setpoint that lags earns nothing")
	assert.Zero(t, leadMPS(float32(math.NaN()), 1.8))
}
