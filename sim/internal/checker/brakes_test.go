package checker

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

func TestAClimbNeedsTheRoomInWhichTheAircraftStopsIt(t *testing.T) {
	f := forge()
	s := &f.Samples[0]
	s.HeightM, s.ClimbMPS = 50.5, 2.5
	assert.True(t, f.keepsBuffer(s), "if it stops in a second")
	f.Brakes = MeasureBrakes(aircraft.Spec{Firmware: aircraft.ArduPilot, Home: f.Home})
	assert.False(t, f.keepsBuffer(s), "Copter eases out of a climb")
}

func TestThePositionErrorCountsAgainstACeilingThatFollowsASlope(t *testing.T) {
	for slope, mayNeedHold := range map[float64]bool{0: false, 1: true} {
		f := forge()
		f.Airspace[0].CeilingAGLM, f.Airspace[0].Ground = 26.7, func(at geo.Vec) float64 { return slope * (50 - at.North) }
		f.from(-1, func(s *Sample) { s.Velocity.North = 0.1 })
		s := &f.Samples[0]
		assert.True(t, f.keepsBuffer(s), slope)
		assert.Equal(t, mayNeedHold, f.mayNeedHold(s, f.Limits.BufferM, f.Limits.CeilingBufferM), slope)
	}
}
