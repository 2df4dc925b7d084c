package mavlink

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// No multicopter changes its velocity faster, short of a crash.
	maxAccelerationMPS2 = 20
	// An estimate steps by less than these from one sample to the next.
	heightNoiseM, velocityNoiseMPS = 1, 1
	// HomeDriftM is how far home may shift, as an estimate settles, without having been moved.
	HomeDriftM = 3
)

// outlierFilter drops a single sample that disagrees with the last one accepted. A real change
// shows in the next sample too, and so is delayed by only one.
type outlierFilter struct{ lastDisagreed bool }

func (f *outlierFilter) drops(disagrees bool) bool {
	first := disagrees && !f.lastDisagreed
	f.lastDisagreed = disagrees
	return first
}

// canFollow reports whether an aircraft could reach this height and velocity from an earlier
// sample. A jump sideways is left to the caller, as one of those often lasts for seconds.
func (m *Motion) canFollow(last *Motion, step time.Duration) bool {
	changeMPS := velocityNoiseMPS + maxAccelerationMPS2*step.Seconds()
	// Only the size of the climb rate is used, because old firmware gives it the wrong sign.
	riseM := heightNoiseM + (math.Abs(last.ClimbMPS)+changeMPS/2)*step.Seconds()
	return m.Velocity.Sub(last.Velocity).Len() <= changeMPS && math.Abs(m.ClimbMPS-last.ClimbMPS) <= changeMPS &&
		math.Abs(float64(m.Height-last.Height)) <= riseM && math.Abs(float64(m.AboveHome-last.AboveHome)) <= riseM
}

// SameHome reports whether two places are too near for home to have been moved between them.
func SameHome(a, b Place) bool {
	return geo.DistanceM(a.Point, b.Point) < HomeDriftM && math.Abs(float64(a.Height-b.Height)) < HomeDriftM
}

// decodeHome accepts a new home at once if it is at the aircraft, as on arming. Any other move needs a second
// sample.
func (v *Vehicle) decodeHome(now time.Duration, home Place) {
	expected := !v.Home.Known || SameHome(home, v.Home.Value) || SameHome(home, v.Motion.Value.Place)
	if geo.Valid(home.Point) && !v.decoder.homes.drops(!expected) {
		v.Home.set(now, home)
	}
}
