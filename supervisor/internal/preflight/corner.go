package preflight

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
)

const (
	// The latency of a good link, with positions at 10 Hz.
	latencyS = 0.3
	// An aircraft lags its trajectory, and on a short leg it is still gaining speed. So on the way into a corner, the
	// stop that the guard predicts may lie beyond the waypoint by this distance, plus this time at the leg's speed.
	overrunM, overrunS = 3, 0.5
	// A leg this steep may reach its height first, and then speed up again as it turns.
	steepSlope = 0.15
)

// judgeCorner notes whether the end of a leg will be slowed for, or may be held. excusedM is the room that is not asked
// of an aircraft that began inside the buffer.
func (ch *checker) judgeCorner(legs []leg, i int, layer geofence.Layer, excusedM float64, f *fault) {
	l := &legs[i]
	corner := airframe.Corner{At: l.to.Point, In: geo.Offset(l.from.Point, l.to.Point), RiseM: float64(l.to.Height - l.from.Height)}
	braking := ch.airframe.Braking(&mavlink.Motion{Velocity: l.velocity}, latencyS, airframe.Stretch{})
	if i > 0 {
		before := &legs[i-1]
		corner.EntryMPS = min(braking.Cornering.CornerMPS(geo.Offset(before.from.Point, before.to.Point), corner.In), before.cruiseMPS)
	}
	if i+1 < len(legs) && legs[i+1].returning == l.returning { // a return begins from a stop
		corner.Out = geo.Offset(l.to.Point, legs[i+1].to.Point)
	}
	room := assess.Room{Layer: layer, Braking: &braking, BufferM: ch.cfg.Fence.BufferM, PositionErrorM: positionErrorM}
	speedMPS := l.cruiseMPS
	if !l.returning && ch.slowsForCorners {
		speedMPS = room.LimitMPS(corner, l.cruiseMPS)
	}
	overrun := braking.Overrun(corner, speedMPS)
	overrun.ApproachingM = max(overrun.ApproachingM, overrunM+overrunS*speedMPS)
	if math.Abs(float64(l.to.Height-l.from.Height)) > steepSlope*corner.In.Len() {
		overrun.TurningM = max(overrun.TurningM, overrun.ApproachingM)
	}
	switch spare := room.Spare(corner, overrun); {
	case spare.Metres+excusedM < 0:
		f.note(mayHold, spare)
	case speedMPS < l.cruiseMPS:
		f.limitMPS = speedMPS
		f.note(slowed, spare)
	}
}
