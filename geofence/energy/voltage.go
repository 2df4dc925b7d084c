package energy

import (
	"math"
	"time"
)

// These are the reasons why a cell's voltage departs from the discharge curve of its chemistry.
const (
	calibration = iota // of the voltmeter
	makeOfCell         // this make's own curve
	resistance         // the sag that comes and goes with the load
	quickPolarisation
	slowPolarisation
	errorKinds
)

const (
	calibrationV = 0.025
	// A make's curve crosses the usual one about this often, in shares of the pack.
	makeSpan = 0.25
	// Polarisation builds up and relaxes with time constants from seconds to minutes. These two stand for them.
	quickPolarisationS, slowPolarisationS = 20, 120
	// The doubts about the sag, in shares of that after take-off: how much of it comes late, and how far the
	// resistance drifts in a whole discharge as the pack warms.
	slowShare, driftShare = 0.1, 0.15
	// A reading is a mean over this long.
	readingTime = 2 * time.Second
)

// voltageErrors holds each of those, in volts. The sags are at the load of take-off.
type voltageErrors [errorKinds]float64

func (e *voltageErrors) dot(other *voltageErrors) (sum float64) {
	for i := range e {
		sum += e[i] * other[i]
	}
	return sum
}

// volts returns their sum at the loads of a reading.
func (e *voltageErrors) volts(r *reading) float64 {
	terms := r.terms()
	return e.dot(&terms)
}

// restingVoltage is that of one cell before the flight.
type restingVoltage struct{ cellV, doubtV float64 }

// reading is a cell's voltage, and what has been asked of the pack.
type reading struct {
	cellV, doubtV float64
	drawn         float64 // since take-off, as a share of the stated capacity
	// The current as a multiple of that at take-off: now, and as each polarisation has followed it.
	load, quickLoad, slowLoad float64
	sagV                      float64 // at take-off
}

func (r *reading) terms() voltageErrors {
	return voltageErrors{1, 1, -r.load, -r.quickLoad, -r.slowLoad}
}

// voltageFilter is the covariance of a Kalman filter of voltageErrors.
type voltageFilter struct {
	covariance [errorKinds]voltageErrors
	makesV     float64
	drawn      float64
	kept       float64 // the share of the make's departure that outlasted the last advance
	loaded     bool
}

func newVoltageFilter(chemistry Chemistry) voltageFilter {
	f := voltageFilter{makesV: cells[chemistry].makesV}
	f.covariance[calibration][calibration], f.covariance[makeOfCell][makeOfCell] = calibrationV*calibrationV, f.makesV*f.makesV
	return f
}

// advance widens the doubts by the charge drawn since the last reading.
func (f *voltageFilter) advance(r *reading) {
	c, step, sag := &f.covariance, math.Abs(r.drawn-f.drawn), r.sagV*r.sagV
	if !f.loaded {
		c[resistance][resistance], c[quickPolarisation][quickPolarisation], c[slowPolarisation][slowPolarisation] = sag, sag, slowShare*slowShare*sag
	}
	f.drawn, f.kept, f.loaded = r.drawn, math.Exp(-step/makeSpan), true
	for i := range c {
		c[i][makeOfCell] *= f.kept
		c[makeOfCell][i] *= f.kept
	}
	c[makeOfCell][makeOfCell] += (1 - f.kept*f.kept) * f.makesV * f.makesV
	c[resistance][resistance] += step * driftShare * driftShare * sag
}

// fade brings one estimate up to the last advance.
func (f *voltageFilter) fade(e *voltageErrors) { e[makeOfCell] *= f.kept }

// doubtResistance lets the resistance account for a step in the voltage.
func (f *voltageFilter) doubtResistance(stepV float64, r *reading) {
	const leastLoad = 0.1
	f.covariance[resistance][resistance] += math.Pow(stepV/max(r.load, leastLoad), 2)
}

// variance returns that of a reading about what is expected.
func (f *voltageFilter) variance(r *reading) float64 {
	var spread voltageErrors
	for i := range spread {
		spread[i] = f.covariance[i].volts(r)
	}
	return spread.volts(r) + r.doubtV*r.doubtV
}

// update takes a reading, and returns how far each volt of a miss should move the errors.
func (f *voltageFilter) update(r *reading) (gain voltageErrors, variance float64) {
	variance = f.variance(r)
	for i := range gain {
		gain[i] = f.covariance[i].volts(r) / variance
	}
	for i := range gain {
		for j := range gain {
			f.covariance[i][j] -= gain[i] * gain[j] * variance
		}
	}
	return gain, variance
}
