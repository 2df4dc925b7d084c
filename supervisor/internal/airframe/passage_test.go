package airframe

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

func TestACourseIsPricedAsItIsFlown(t *testing.T) {
	const speedMPS = 10
	north, east := energy.Leg{Way: geo.Vec{North: 300}, SpeedMPS: speedMPS}, energy.Leg{Way: geo.Vec{East: 300}, SpeedMPS: speedMPS}
	expect := func(wind geo.Vec, course Course) energy.Expected {
		m := Multicopter{Telemetry: &mavlink.DefaultSnapshot("ardupilot").Telemetry, Power: new(energy.Model), Air: new(energy.StatedAir(wind))}
		return m.Expect(&course)
	}
	var calm geo.Vec
	straight := Course{Legs: []energy.Leg{north, north}}
	whole := expect(calm, Course{Legs: []energy.Leg{{Way: north.Way.Scale(2), SpeedMPS: speedMPS}}})

	assert.InDelta(t, whole.TimeS, expect(calm, straight).TimeS, 0.1, "a waypoint on a straight line")
	assert.InDelta(t, whole.TimeS+3, expect(calm, Course{Legs: []energy.Leg{north, east}}).TimeS, 1.5, "a right angle")
	assert.InDelta(t, whole.TimeS-3, expect(calm, Course{Velocity: geo.Vec{North: speedMPS}, Legs: straight.Legs}).TimeS, 0.5, "already under way")
	assert.Less(t, expect(geo.Vec{North: 3}, straight).HoverS, expect(geo.Vec{North: -3}, straight).HoverS)

	level, below := straight, straight
	level.DescentM, below.DescentM, below.BelowHomeM = 40, 40, 15
	assert.InDelta(t, 20, expect(calm, below).TimeS-expect(calm, level).TimeS, 0.1, "15 m more at the landing speed")
}
