package airframe

import (
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Corner is a waypoint of a mission, with the legs that meet at it.
type Corner struct {
	At       orb.Point
	In, Out  geo.Vec // Out is zero where the aircraft stops
	EntryMPS float64 // at the start of In
	RiseM    float64 // along In
}

// Overrun is how far beyond a corner a hold would carry the aircraft, if it came at the worst moment.
type Overrun struct{ ApproachingM, TurningM float64 }

// Overrun returns that of a corner which is flown at no more than limitMPS.
func (b *Braking) Overrun(corner Corner, limitMPS float64) (overrun Overrun) {
	mission := &b.Cornering
	limitMPS = min(limitMPS, mission.SlopeMPS(corner.In.Len(), corner.RiseM))
	cornerMPS := min(mission.CornerMPS(corner.In, corner.Out), limitMPS)
	// A short leg is shared between speeding up and slowing down.
	peakMPS := mission.SpeedMPS((corner.In.Len()+mission.ApproachM(corner.EntryMPS, cornerMPS))/2, cornerMPS)
	mission.Slowing(min(peakMPS, limitMPS), cornerMPS, func(speedMPS, shortM float64) {
		overrun.ApproachingM = max(overrun.ApproachingM, b.RunM(speedMPS, 0)-shortM)
	})
	overrun.TurningM = max(b.RunM(cornerMPS, 0)-mission.AcceptM(), 0)
	return overrun
}
