// Package energy estimates the energy needed to fly to a landing site, and the energy left in the battery.
// Both are in seconds of hover, so that the same comparison works with a current sensor and with only a
// percentage.
package energy

import "math"

const gravityMPS2 = 9.80665

// Effort is how an aircraft is flying.
type Effort struct {
	ClimbMPS    float64
	AirspeedMPS float64
	// WorkMPS is the power that goes into drag, into gaining speed and into the thrust for a
	// manoeuvre, as the rate of climb that would take as much.
	WorkMPS float64
}

func (e Effort) climbing(climbMPS float64) Effort {
	e.ClimbMPS = climbMPS
	return e
}

// Load holds each term of the power model, integrated over a flight. The zero Load is no flight.
type Load [terms]float64

// Power is a sum of terms: hover, climb, descent, the lift that comes with speed, and work.
const terms = 5

// Add adds some seconds of an effort.
func (l *Load) Add(e Effort, seconds float64) {
	const halfLiftMPS = 6 // about a rotor's downwash
	lift := e.AirspeedMPS * e.AirspeedMPS / (e.AirspeedMPS*e.AirspeedMPS + halfLiftMPS*halfLiftMPS)
	for i, term := range [terms]float64{1, max(e.ClimbMPS, 0), max(-e.ClimbMPS, 0), lift, e.WorkMPS} {
		l[i] += term * seconds
	}
}

func (l *Load) dot(m *Load) (sum float64) {
	for i := range l {
		sum += l[i] * m[i]
	}
	return sum
}

const (
	// Measurement noise of one second's power, as a fraction of it. It is set high because gusts last several seconds.
	scatter = 0.25
	// How far hover power may drift in a second, as when a payload is released.
	drift = 0.002
	// Before this, the samples are mostly of the motors spinning up.
	learningS = 5
	// Below this share of hover power the motors are idling on the ground, as at a stop on a delivery.
	airborneShare = 0.25
)

// Model learns an aircraft's power in flight, with a Kalman filter. The zero value begins from a typical multicopter.
type Model struct {
	recalled   Load // the curve to begin from instead, if it is not zero
	watts      Load
	covariance [terms]Load
	learntS    float64
}

// NewModel returns a Model that begins from the curve of the aircraft's latest flights. It doubts that curve as much as
// it would a typical one, so it learns as quickly if the aircraft has changed.
func NewModel(history History) Model { return Model{recalled: history.Performance().Power} }

// Curve returns the power of each term as a fraction of that in a hover, or zero until that has been learnt.
func (m *Model) Curve() (curve Load) {
	if hoverW := m.HoverW(); hoverW > 0 {
		for i, watts := range m.watts {
			curve[i] = watts / hoverW
		}
	}
	return curve
}

// Observe takes the mean power over some seconds of an effort.
func (m *Model) Observe(e Effort, powerW, seconds float64) {
	var h Load
	h.Add(e, 1)
	// The first readings may be of motors that were still spinning up, and a model scaled to those would never recover.
	const spinUpRise = 1.5
	if m.watts == (Load{}) || m.learntS < learningS && powerW > spinUpRise*m.watts.dot(&h) {
		m.learntS = 0
		m.begin(new(typical.around(m.recalled)), &h, powerW)
	}
	if powerW < airborneShare*m.HoverW() {
		return
	}
	m.learntS += seconds
	scaleW := max(m.watts[0], powerW/4)
	m.covariance[0][0] += drift * drift * scaleW * scaleW * seconds

	var gain Load
	for i := range gain {
		gain[i] = m.covariance[i].dot(&h)
	}
	variance := gain.dot(&h) + scatter*scatter*scaleW*scaleW/seconds
	limitW := 3 * math.Sqrt(variance) // limits the effect of an outlier
	innovationW := min(max(powerW-m.watts.dot(&h), -limitW), limitW)
	// Every doubt is a share of the hover power, and so follows it. Otherwise the low readings of a
	// spin-up would seem the most exact of the flight.
	growth := max(1+gain[0]*innovationW/variance/scaleW, 0.5)
	for i := range gain {
		m.watts[i] += gain[i] * innovationW / variance
		for j := range gain {
			m.covariance[i][j] = (m.covariance[i][j] - gain[i]*gain[j]/variance) * growth * growth
		}
	}
}

// begin scales a prior to the aircraft that drew powerW for one second's load.
func (m *Model) begin(p *prior, second *Load, powerW float64) {
	hoverW := powerW / max(p.mean.dot(second), 0.5)
	for i := range m.watts {
		m.watts[i] = p.mean[i] * hoverW
		for j := range m.watts {
			m.covariance[i][j] = p.covariance(i, j) * hoverW * hoverW
		}
	}
}

// Reweigh keeps the shape of the curve but doubts its scale again, as the aircraft may now carry another load.
func (m *Model) Reweigh() {
	const loadSigma = 0.2
	for i := range m.watts {
		for j := range m.watts {
			m.covariance[i][j] += loadSigma * loadSigma * m.watts[i] * m.watts[j]
		}
	}
}

// HoverW returns the power in a hover, or NaN until that has been learnt.
func (m *Model) HoverW() float64 {
	if m.learntS < learningS || m.watts[0] <= 0 {
		return math.NaN()
	}
	return m.watts[0]
}

// HoverS returns the energy of a load in seconds of hover, and the standard deviation of that.
func (m *Model) HoverS(l *Load) (hoverS, sigmaS float64) {
	hoverW := m.HoverW()
	if math.IsNaN(hoverW) {
		const leastRecalledShare = 0.8 // each term of a stored curve is bounded, but not their sum
		return max(new(typical.around(m.recalled).mean).dot(l), leastRecalledShare*typical.mean.dot(l)), 0
	}
	var spread Load
	for i := range spread {
		spread[i] = m.covariance[i].dot(l)
	}
	const leastShare = 0.7 // no multicopter flies on less than this much of its hover power
	return max(m.watts.dot(l)/hoverW, leastShare*l[0]), math.Sqrt(max(spread.dot(l), 0)) / hoverW
}
