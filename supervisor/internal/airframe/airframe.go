// Package airframe holds what the planner and the guards assume about how the aircraft flies.
package airframe

import (
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
)

// Airframe predicts an aircraft's manoeuvres.
type Airframe interface {
	// Cost returns the time and energy of a trip.
	Cost(*energy.Trip) energy.Cost
	// Expect returns the best estimate of what a course takes. It must have a leg.
	Expect(*Course) energy.Expected
	// StopM returns the autopilot's own stopping distance from a speed, in calm air.
	StopM(speedMPS float64) float64
	// Braking predicts how the aircraft would stop if it were told to hold in this motion.
	Braking(motion *mavlink.Motion, latencyS float64, stretch Stretch) Braking
}

// Multicopter is an Airframe that can hover, and so can stop, climb and land anywhere.
type Multicopter struct {
	Telemetry *mavlink.Telemetry
	Power     *energy.Model
	Air       *energy.Air
}

// Aircraft describes the multicopter to the energy model.
func (m *Multicopter) Aircraft() energy.Aircraft {
	p := &m.Telemetry.Params
	return energy.Aircraft{
		AccelMPS2: p.AccelMPS2, MaxTiltRad: p.MaxTiltRad, CreepS: p.Cornering.CreepS(),
		ClimbMPS: p.ClimbMPS, DescentMPS: p.DescentMPS, LandMPS: p.LandMPS, SlowBelowM: p.SlowBelowM,
		Power: m.Power, Air: *m.Air,
	}
}

// Cost implements Airframe.
func (m *Multicopter) Cost(trip *energy.Trip) energy.Cost {
	aircraft := m.Aircraft()
	return aircraft.Cost(trip)
}

// StopM implements Airframe.
func (m *Multicopter) StopM(speedMPS float64) float64 { return m.Telemetry.Params.StopM(speedMPS) }

// Braking implements Airframe. It takes no credit for drag, and counts the push of a tailwind as
// it is at half the present speed.
func (m *Multicopter) Braking(motion *mavlink.Motion, latencyS float64, stretch Stretch) Braking {
	t, velocity := m.Telemetry, motion.Velocity
	tailwindMPS := max(m.Air.Wind.Dot(velocity.Unit())-velocity.Len()/2, 0)
	return Braking{
		Brakes: t.BrakesFor(motion, m.Air.DragMPS2(tailwindMPS)), LatencyS: latencyS,
		CruiseMPS: min(t.MissionSpeedMPS(), t.Params.MaxSpeedMPS), stretch: stretch,
	}
}
