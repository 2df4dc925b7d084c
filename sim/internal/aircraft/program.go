package aircraft

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// program is an Offboard or Guided setpoint source, and the circle for Orbit or Circle mode.
type program struct {
	streaming bool
	setpoint  geo.Vec

	reselects     bool
	reselectAfter time.Duration
	inChargeAt    time.Duration

	circle Circle
}

// Circle is flown clockwise, at the present height.
type Circle struct {
	Centre            geo.Vec
	RadiusM, SpeedMPS float64
}

// velocityAt makes for the circle, and then goes round it.
func (c Circle) velocityAt(at geo.Vec) geo.Vec {
	const closingM = 10
	out := at.Sub(c.Centre)
	radial := geo.Vec{North: 1}
	if out.Len() > 0 {
		radial = out.Unit()
	}
	outwards, around := math.Sincos(math.Atan((c.RadiusM - out.Len()) / closingM))
	return radial.Scale(outwards).Add(geo.Vec{East: radial.North, North: -radial.East}.Scale(around)).Scale(c.SpeedMPS)
}

// Orbit selects PX4's Orbit, or Copter's Circle.
func (a *Aircraft) Orbit(circle Circle) {
	a.program.circle = circle
	a.handOver(a.firmware.startOrbit)
}

// StreamSetpoints has another program select Offboard or Guided and fly a
// velocity. It keeps streaming until the operator next commands the aircraft,
// so on ArduPilot it overrides any reposition. Only the first call selects the mode.
func (a *Aircraft) StreamSetpoints(velocity geo.Vec) {
	a.program.setpoint = velocity
	if !a.program.streaming {
		a.program.streaming = true
		a.selectSetpoints()
	}
}

// ReselectSetpoints makes that program reselect its mode, this long after each time it loses it.
func (a *Aircraft) ReselectSetpoints(after time.Duration) {
	a.program.reselects, a.program.reselectAfter = true, after
}

func (a *Aircraft) selectSetpoints() {
	mode := a.firmware.modeName()
	a.program.inChargeAt = a.now
	a.firmware.followSetpoints()
	a.announceMode(mode)
}

// runProgram reselects the program's mode when due, and centres the sticks after MoveSticks.
func (a *Aircraft) runProgram() {
	if a.pilot.isSteering() && a.now >= a.pilot.letGoAt {
		a.pilot.centreSticks()
	}
	switch p := &a.program; {
	case !p.reselects || !p.streaming || !a.flying:
	case a.firmware.flyer() == ByProgram:
		p.inChargeAt = a.now
	case a.now-p.inChargeAt > p.reselectAfter:
		a.selectSetpoints()
	}
}
