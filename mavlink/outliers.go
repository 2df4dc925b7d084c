package mavlink

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// No multicopter changes its velocity faster, short of a crash.
	maxAccelerationMPS2 = 20
	// An estimate steps by less than these from one sample to the next.
	heightNoiseM, positionNoiseM, velocityNoiseMPS = 1, 2, 1
	// HomeDriftM is how far home may shift, as an estimate settles, without having been moved.
	HomeDriftM = 3
)

// outlierFilters has one filter for each reading that a single wild sample would otherwise leave its mark on (A8).
type outlierFilters struct {
	motions   outlierFilter[Motion]
	homes     outlierFilter[Place]
	winds     outlierFilter[geo.Vec]
	receivers [2]outlierFilter[GNSS]
	packs     [MaxPacks]packFilter
}

// outlierFilter holds back a sample that disagrees with the last one accepted. A real change shows in the next
// sample too, and so is delayed by only one. A reading that goes on changing is delayed by two, and never goes stale.
type outlierFilter[T any] struct {
	held    T
	dropped int // in a row
}

// drops reports whether to leave out a sample that is neither expected nor borne out by the one held back.
func (f *outlierFilter[T]) drops(sample T, isExpected bool, canFollow func(sample, earlier T) bool) bool {
	const mostDropped = 2
	if isExpected || f.dropped == mostDropped || f.dropped > 0 && canFollow(sample, f.held) {
		f.dropped = 0
		return false
	}
	f.held, f.dropped = sample, f.dropped+1
	return true
}

// packFilter is an outlierFilter for a pack. Its figures really do step several times in a row at every take-off,
// so any of those samples may be the wild one.
type packFilter struct {
	held   Battery
	isHeld bool
}

// next returns what to believe after a sample, if that is anything new.
func (f *packFilter) next(last *Battery, sample Battery) (believed Battery, isNew bool) {
	before := *f
	if sample.canFollow(last) || before.isHeld && sample.canFollow(&before.held) {
		f.isHeld = false
		return sample, true
	}
	*f = packFilter{held: sample, isHeld: true}
	held := &before.held
	sample.VoltageV = median(last.VoltageV, held.VoltageV, sample.VoltageV)
	sample.CurrentA = median(last.CurrentA, held.CurrentA, sample.CurrentA)
	sample.Remaining = median(last.Remaining, held.Remaining, sample.Remaining)
	sample.ConsumedMAh = median(last.ConsumedMAh, held.ConsumedMAh, sample.ConsumedMAh)
	return sample, before.isHeld
}

// median is unknown only if two of the figures are.
func median(a, b, c float64) float64 {
	figures := [...]float64{a, b, c}
	slices.Sort(figures[:])
	return figures[1]
}

// canFollow reports whether an aircraft could reach this place and velocity from an earlier sample.
func (m Motion) canFollow(last Motion) bool {
	step := (m.Uptime - last.Uptime).Abs()
	changeMPS := velocityNoiseMPS + maxAccelerationMPS2*step.Seconds()
	// Only the size of the climb rate is used, because old firmware gives it the wrong sign.
	riseM := heightNoiseM + (math.Abs(last.ClimbMPS)+changeMPS/2)*step.Seconds()
	runM := positionNoiseM + (last.Velocity.Len()+changeMPS/2)*step.Seconds()
	return geo.DistanceM(m.Point, last.Point) <= runM && m.Velocity.Sub(last.Velocity).Len() <= changeMPS && math.Abs(m.ClimbMPS-last.ClimbMPS) <= changeMPS &&
		math.Abs(float64(m.Height-last.Height)) <= riseM && math.Abs(float64(m.AboveHome-last.AboveHome)) <= riseM
}

// canFollow reports whether a pack's figures are close to its last ones. A figure that appears from nowhere
// is not, since it would be taken for a sensor that the pack does not have.
func (b *Battery) canFollow(last *Battery) bool {
	const voltageShare, chargeStep, currentShare, currentNoiseA = 0.05, 0.05, 0.5, 2
	isNear := func(figure, before, step float64) bool {
		return math.IsNaN(figure) || math.Abs(figure-before) <= step
	}
	stepMAh := chargeStep * cmp.Or(b.CapacityMAh, math.Inf(1))
	return isNear(b.VoltageV, last.VoltageV, voltageShare*b.VoltageV) && isNear(b.Remaining, last.Remaining, chargeStep) &&
		isNear(b.CurrentA, last.CurrentA, currentShare*min(b.CurrentA, last.CurrentA)+currentNoiseA) &&
		isNear(b.ConsumedMAh, last.ConsumedMAh, stepMAh)
}

// canFollow is false of a fix whose error has suddenly grown. The loss of a fix is never held back.
func (g GNSS) canFollow(last GNSS) bool {
	return !g.Fix || !(g.ErrorM > 2*last.ErrorM+positionNoiseM)
}

// decodeWind takes the autopilot's estimate, which is zero if it has none.
func (t *Telemetry) decodeWind(now time.Duration, wind geo.Vec) {
	last, recent := t.Wind.Fresh(now, sourceTimeout)
	isEstimate := wind.Len() > 0
	if !t.outliers.winds.drops(wind, !isEstimate || recent && isSameWind(wind, last), isSameWind) && isEstimate {
		t.Wind.set(now, wind)
	}
}

func isSameWind(a, b geo.Vec) bool {
	const gustMPS = 3
	return a.Sub(b).Len() <= gustMPS
}

// SameHome reports whether two places are too near for home to have been moved between them.
func SameHome(a, b Place) bool {
	return geo.DistanceM(a.Point, b.Point) < HomeDriftM && math.Abs(float64(a.Height-b.Height)) < HomeDriftM
}

// decodeHome accepts a new home at once if it is at the aircraft, as on arming. Any other move needs a second
// sample.
func (v *Vehicle) decodeHome(now time.Duration, home Place) {
	expected := !v.Home.Known || SameHome(home, v.Home.Value) || SameHome(home, v.Motion.Value.Place)
	if geo.Valid(home.Point) && !v.outliers.homes.drops(home, expected, SameHome) {
		v.Home.set(now, home)
	}
}
